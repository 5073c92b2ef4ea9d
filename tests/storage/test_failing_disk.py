"""Whatever the disk does, what was saved is still there, and the user is told."""

import contextlib
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from dataclasses import replace
from itertools import count

import pytest

from tests.driver import playing
from tests.terminal import RIGHT, TUIGRID, Terminal
from tuigrid import catalog
from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError
from tuigrid.session.saves import Shelf
from tuigrid.storage import safeguards, tables
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store

WIN = Record("g", "b", "", "", "rr", 1, True, "", False, {"moves": 9}, "2026-01-01T10:00:00+00:00")
WINS = [replace(WIN, title=f"win {number:04}", moves="r" * 200) for number in range(300)]
FAULTS = {
    "full": (sqlite3.SQLITE_FULL, "database or disk is full"),
    "lock": (sqlite3.SQLITE_BUSY, "database is locked"),
    "read-only": (sqlite3.SQLITE_READONLY, "attempt to write a readonly database"),
}


@pytest.fixture
def disk(monkeypatch):
    """After `disk.writes` more writes to the file, each fails with `disk.fault`."""

    class Disk:
        writes, fault, refused = 10**9, "full", 0

    def apply(connection, *arguments, real=tables.apply):
        if connection.execute("PRAGMA database_list").fetchone()[2]:
            Disk.writes -= 1
            if Disk.writes < 0:
                Disk.refused += 1
                error = sqlite3.OperationalError(FAULTS[Disk.fault][1])
                error.sqlite_errorcode = FAULTS[Disk.fault][0]
                raise error
        return real(connection, *arguments)

    def write_whole(path, *arguments, real=safeguards.write_whole, **options):
        if Disk.writes < 0 and Disk.fault != "lock":
            raise InputError(Disk.fault)
        real(path, *arguments, **options)

    monkeypatch.setattr(tables, "apply", apply)
    monkeypatch.setattr(safeguards, "write_whole", write_whole)
    return Disk


@pytest.fixture
def filled(home):
    with Store() as store:
        store.add_records(*WINS)
        store.save("g", "long", "x" * 20_000)
    (home / "records.log").write_text("")  # so that only the store's own file has the records
    return home / "tuigrid.db"


def is_whole():
    with Store() as store:
        return store.records("g")[:300] == WINS and store.load("g", "long", str) == "x" * 20_000


def won():
    with Store() as store:
        return store.wins("sokoban")


@pytest.mark.parametrize("fault", FAULTS)
async def test_each_write_of_a_win_fails_in_turn_and_is_made_good_at_exit(disk, home, fault):
    for allowed in count():
        shutil.rmtree(home, ignore_errors=True)
        disk.writes, disk.fault, disk.refused = 10**9, fault, 0
        with Store() as store:
            store.add_records(WIN)
        disk.writes = allowed
        async with playing(catalog.screen("sokoban")) as user:
            await user.walk("rrr")
            with Store() as meanwhile:
                assert meanwhile.records("g") == [WIN]
            disk.writes = 10**9
        assert won() == 1
        if not disk.refused:
            break
    assert allowed > 3


async def test_a_timer_tries_again(disk):
    async with playing(catalog.screen("sokoban")) as user:
        disk.writes = 0
        await user.walk("rrr")
        await user.press("escape")
        await user.advance(5)
        assert user.shows("Not saving") and not won()
        disk.writes = 10**9
        await user.advance(2)
        assert won() and not user.shows("Not saving")


async def test_quitting_says_first_what_would_be_lost(disk):
    async with playing(catalog.screen("sokoban")) as user:
        disk.writes = 0
        await user.press("right", "ctrl+q")
        assert "disk is full" in user.dialog and user.app.return_code is None
        await user.press("ctrl+q")
        assert user.app.return_code == 0


def test_a_command_that_cannot_store_its_work_fails(disk, command, tmp_path):
    (tmp_path / "a.sok").write_text("#####\n#@$.#\n#####\n\nSolution\nR\n")
    disk.writes = 0
    result = command("sokoban", "add", tmp_path / "a.sok")
    assert result.status == 2 and "disk is full" in result.err


# It ends without warning at the given statement of SQL, or replacing of a file.
KILLED = """
import itertools, os, sqlite3, sys
from tuigrid.cli import main
steps, connect, replace = itertools.count(-int(sys.argv[1])), sqlite3.connect, os.replace
def step(sql="COMMIT"):
    if sql.startswith(("BEGIN", "COMMIT")) and next(steps) == 0:
        os._exit(9)
def traced(*arguments, **options):
    (connection := connect(*arguments, **options)).set_trace_callback(step)
    return connection
sqlite3.connect, os.replace = traced, lambda *names: (step(), replace(*names))
main(sys.argv[2:])
"""


def test_an_import_killed_at_each_write_in_turn_loses_nothing(filled, command, home, tmp_path):
    (home / "library").mkdir()
    (own := home / "library" / "My levels.sok").write_text("#####\n#@$.#\n#####\n")
    with Store() as store:
        store.add_records(replace(WIN, date="2027-01-01T00:00:00+00:00"))
        store.save("g", "new", 1)
    command("export", tmp_path / "all.json")
    with contextlib.closing(sqlite3.connect(filled)) as connection, connection:
        connection.execute("DELETE FROM records WHERE date > '2027'")
        connection.execute("DELETE FROM saves WHERE key = 'new'")
    own.write_text("######\n#@ $.#\n######\n")
    for step in count():
        ran = [sys.executable, "-c", KILLED, str(step), "import", tmp_path / "all.json"]
        status = subprocess.run(ran, capture_output=True).returncode
        assert is_whole() and "#@ $.#" in own.read_text()
        if status != 9:
            break
    assert status == 0 and step >= 3 and "#@$.#" in own.read_text()


def spoil(file, damage):
    data = bytearray(file.read_bytes())
    page = data.index(b"win 0150") // 4096 * 4096
    match damage:
        case "bit":
            data[data.index(b"win 0150")] ^= 0x80
        case "quiet bit":
            data[data.index(b"win 0150")] ^= 0x01
        case "header":
            data[:4096] = bytes(4096)
        case "roots":
            data[4096:16384] = b"\xff" * 12288
        case "leaf":
            data[page : page + 4096] = b"\xff" * 4096
        case "truncated":
            del data[page + 100 :]
    file.write_bytes(data)
    return [win for win in WINS if f'"{win.title}"'.encode() in data]


@pytest.mark.parametrize("damage", ["bit", "header", "roots", "leaf", "truncated"])
def test_a_damaged_store_gives_up_every_row_that_can_be_read(filled, damage):
    readable = spoil(filled, damage)
    with Store() as store:
        assert sorted(store.records("g"), key=lambda win: win.title) == readable
        assert len(readable) > 100 and "damaged" in str(store.take_notices()[0])


def test_no_flipped_bit_crashes_the_store_or_costs_more_than_a_page(filled, home):
    sound, dice = filled.read_bytes(), Dice("bits")
    for _ in range(60):
        shutil.rmtree(home)
        home.mkdir()
        data = bytearray(sound)
        # Most of the structure is at the head of a page.
        data[dice.below(len(data) // 4096) * 4096 + dice.below(24)] ^= 1 << dice.below(8)
        filled.write_bytes(data)
        with Store() as store:
            assert len(store.records()) > 285


@pytest.mark.parametrize("damage", ["bit", "quiet bit"])
async def test_damage_is_told_twice_and_the_good_backup_stays(filled, command, tmp_path, damage):
    export = "export", tmp_path / "all.json", "--force"
    assert command(*export).status == 0
    good = (tmp_path / "all.json").read_text()
    spoil(filled, damage)
    for _ in range(2):
        result = command(*export)
        assert result.status == 2 and "import it first" in result.err
    assert (tmp_path / "all.json").read_text() == good
    assert command("import", tmp_path / "all.json", "--json").rows[0]["records"] == 1
    assert command(*export).status == 0
    async with playing() as user:
        assert "A damaged record" in user.dialog
    async with playing() as user:
        assert not user.shows("damaged")


async def test_the_good_backup_stays_after_the_app_has_told_of_the_damage(
    filled, command, tmp_path
):
    command(*(export := ("export", tmp_path / "all.json", "--force")))
    spoil(filled, "truncated")
    async with playing() as user:
        assert "damaged" in user.dialog
    assert "import it first" in command(*export).err


def test_a_backup_outlasts_a_data_folder_that_has_gone(filled, command, tmp_path):
    command(*(export := ("export", tmp_path / "all.json", "--force")))
    good = (tmp_path / "all.json").read_text()
    shutil.rmtree(filled.parent)
    assert "kept as all-earlier.json" in command(*export).err
    assert (tmp_path / "all-earlier.json").read_text() == good


def test_a_rescue_killed_at_each_write_in_turn_still_rescues(filled):
    readable = spoil(filled, "leaf")
    damaged = filled.read_bytes()
    for step in count():
        shutil.rmtree(filled.parent)
        filled.parent.mkdir()
        filled.write_bytes(damaged)
        ran = subprocess.run(
            [sys.executable, "-c", KILLED, str(step), "records"], capture_output=True
        )
        with Store() as store:
            assert len(store.records("g")) == len(readable) and store.kept_notices
        if ran.returncode != 9:
            break
    assert step > 8


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace an open file")
def test_a_running_copy_follows_the_store_that_another_has_mended(filled):
    with Store() as running:
        running.records("g")
        spoil(filled, "leaf")
        with Store() as other:
            assert other.take_notices()
        running.save("g", "afterwards", 1)
    with Store() as store:
        assert store.load("g", "afterwards", int) == 1


async def test_catching_up_keeps_what_another_copy_saved_meanwhile(disk):
    sokoban = catalog.screen("sokoban")
    async with playing(sokoban) as late:
        disk.writes = 0
        await late.press("right", "m")
        await late.advance(1)
        disk.writes = 10**9
        async with playing(sokoban) as other:
            await other.press("right", "right", "m")
    async with playing(sokoban) as user:
        for shelf in (Shelf.BOOKMARKS, Shelf.OPEN):
            kept = user.screen.play.saved_level.on(shelf)
            assert {each.game.moves for each in kept} == {"r", "rR"}


def test_a_store_that_cannot_be_read_exports_nothing(filled, command, tmp_path, monkeypatch):
    def connect(target, *arguments, real=sqlite3.connect, **options):
        if target != ":memory:":
            error = sqlite3.OperationalError("unable to open database file")
            error.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
            raise error
        return real(target, *arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", connect)
    (tmp_path / "all.json").write_text("good")
    result = command("export", tmp_path / "all.json", "--force")
    assert result.status == 2 and "unable to open" in result.err
    assert (tmp_path / "all.json").read_text() == "good"


@pytest.mark.skipif(os.name != "posix", reason="needs ulimit")
def test_an_export_to_a_pipe_needs_no_room_on_the_disk(home):
    with Store() as store:
        store.add_records(*(replace(WIN, title=str(n), moves="r" * 2000) for n in range(2000)))
    line = 'ulimit -f 1000; "$0" -m tuigrid export -'
    ran = subprocess.run(["sh", "-c", line, sys.executable], capture_output=True)
    assert (ran.returncode, ran.stdout.count(b'"rules"')) == (0, 2000)


WINS_AND_DIES = """
import json, os, sys
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store
store = Store()
store.add_records(Record.from_json(json.loads(sys.argv[1])))
store.save("g", "in progress", 1)
os._exit(9)
"""


@pytest.mark.parametrize("damage", ["log", "emptied", "deleted"])
def test_a_finished_game_survives_what_sqlite_would_lose_in_silence(home, damage):
    subprocess.run([sys.executable, "-c", WINS_AND_DIES, json.dumps(WIN.to_json())])
    file, wal = home / "tuigrid.db", home / "tuigrid.db-wal"
    data = wal.read_bytes()
    if damage == "log":
        wal.write_bytes(data := data[:100] + b"damaged!" + data[108:])
    elif damage == "emptied":
        file.write_bytes(b"")
    else:
        file.unlink()
    with Store() as store:
        assert store.records() == [WIN]
        assert "may have been lost" in str(store.take_notices()[0])
    assert data in [aside.read_bytes() for aside in home.glob("*.damaged-*")]
    with Store() as store:
        assert store.records() == [WIN] and not store.take_notices()


@pytest.mark.parametrize("damage", ["quiet bit", "leaf", "truncated"])
def test_records_that_damage_has_cost_come_back_from_their_log(filled, home, damage):
    (home / "records.log").unlink()
    Store().close()  # which writes the log anew, as it does for an earlier release's store
    assert len(spoil(filled, damage)) < len(WINS)
    with Store() as store:
        assert sorted(store.records(), key=lambda win: win.title) == WINS and store.notices


def test_a_store_is_mended_where_sqlite_forbids_changes_to_its_schema(filled, monkeypatch):
    """As in the defensive mode of Apple's build, the pragma has no effect."""

    def connect(*arguments, real=sqlite3.connect, **options):
        def authorise(action, name, *_):
            ignored = action == sqlite3.SQLITE_PRAGMA and name == "writable_schema"
            return sqlite3.SQLITE_IGNORE if ignored else sqlite3.SQLITE_OK

        (connection := real(*arguments, **options)).set_authorizer(authorise)
        return connection

    readable = spoil(filled, "roots")
    monkeypatch.setattr(sqlite3, "connect", connect)
    with Store() as store:
        assert len(store.records("g")) == len(readable) > 100 and not store.not_saving


async def test_a_large_store_is_searched_for_damage_once_the_app_has_started(filled):
    with Store() as store:
        store.save("g", "large", "x" * 1_000_000)
    spoil(filled, "leaf")
    async with playing() as user:
        assert not user.shows("damaged")
        await user.advance(1)
        await user.finish_jobs()
        assert "could still be read" in user.dialog


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_moves_made_while_the_store_is_locked_are_there_at_the_next_start(home, command):
    with Terminal([*TUIGRID, "sokoban"]) as terminal:
        terminal.expect("Moves 0")
        with contextlib.closing(sqlite3.connect(home / "tuigrid.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            terminal.type(RIGHT + RIGHT)
            terminal.expect("Moves 2")
            terminal.process.send_signal(signal.SIGTERM)
            assert terminal.exit_status() == 0
    assert [row["moves"] for row in command("saves", "--json").rows] == [2]
    assert not list(home.glob("unsaved-*"))


def test_a_damaged_file_of_unsaved_play_is_set_aside(home):
    home.mkdir()
    (home / "unsaved-1.json").write_text('[["put", ["too few"]]]')
    with Store() as store:
        assert "unsaved-1.damaged" in str(store.take_notices()[0]) and not store.not_saving
