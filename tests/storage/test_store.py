import sqlite3
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from tuigrid.storage import database, tables
from tuigrid.storage.records import Record
from tuigrid.storage.statistics import MOVES
from tuigrid.storage.store import Store

WIN = Record("g", "b", "", "", "rr", 1, True, "", False, {"moves": 9}, "2026-01-01T10:00:00+00:00")


def test_two_copies_merge_bests_and_the_later_setting_wins():
    with Store() as first, Store() as second:
        first.add_records(WIN)
        second.add_records(replace(WIN, stats={"moves": 5}), WIN)
        first.save("g", "level", "early")
        second.save("g", "level", "late")
    with Store() as store:
        assert len(store.records("g")) == 2
        assert MOVES.best(store.records("g", "b")).stats == {"moves": 5}
        assert store.load("g", "level", str) == "late"


def test_help_and_losses_set_no_record():
    others = [
        replace(WIN, stats={"moves": 1}, **how) for how in ({"assisted": True}, {"won": False})
    ]
    assert MOVES.best([*others, WIN]) == WIN


@pytest.mark.parametrize("damage", ["header", "page", "truncated"])
def test_a_damaged_store_is_set_aside_whole(home, damage):
    with Store() as store:
        store.save("g", "key", "x" * 20_000)
    file = home / "tuigrid.db"
    data = file.read_bytes()
    broken = {
        "header": b"not a database" + data[14:],
        "page": data[:4096] + b"\xff" * 4096 + data[8192:],
        "truncated": data[:9000],
    }[damage]
    file.write_bytes(broken)
    with Store() as store:
        assert "set aside" in str(store.take_notices()[0])
        store.save("g", "key", 1)
        assert not store.not_saving
    assert broken in [aside.read_bytes() for aside in home.glob("*.damaged-*")]


def test_a_store_from_a_newer_release_is_left_untouched(home):
    Store().close()
    file = home / "tuigrid.db"
    connection = sqlite3.connect(file)
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    before, files = file.read_bytes(), set(home.iterdir())
    with Store() as store:
        store.save("g", "key", 1)
        assert "newer" in str(store.not_saving) and store.load("g", "key", int) == 1
    assert file.read_bytes() == before and set(home.iterdir()) == files


def test_a_migration_keeps_what_was_stored(monkeypatch):
    with Store() as store:
        store.add_records(WIN)
    monkeypatch.setattr(tables, "MIGRATIONS", (*tables.MIGRATIONS, ("CREATE TABLE later (x)",)))
    with Store() as store:
        assert store.records("g") == [WIN]
        assert store._database.read("SELECT count(*) FROM later") == [(0,)]


def test_with_nowhere_to_write_it_plays_on_and_catches_up_later(home):
    home.write_text("a file where the folder should be")
    with Store() as store:
        store.add_records(WIN)
        assert store.not_saving and store.records("g") == [WIN]
        home.unlink()
        store.save("g", "key", 1)
        assert not store.not_saving
    with Store() as store:
        assert store.records("g") == [WIN]


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = 1", "readonly")]
)
def test_a_full_or_read_only_disk_loses_nothing_that_was_there(monkeypatch, pragma, cause):
    with Store() as store:
        store.add_records(WIN)
    connect = sqlite3.connect

    def restricted(target, *arguments, **options):
        connection = connect(target, *arguments, **options)
        if target != ":memory:":
            connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", restricted)
    with Store() as store:
        store.save("g", "key", "x" * 50_000)
        assert cause in store.not_saving
        assert store.records("g") == [WIN] and len(store.load("g", "key", str)) == 50_000


def test_a_save_of_the_wrong_shape_is_set_aside():
    with Store() as store:
        store.save("g", "key", [1, 2])
        assert store.load("g", "key", dict[str, str]) is None
        assert store.take_notices()
        assert [(save.game, save.value) for save in store.saves()] == [("damaged", "[1, 2]")]


def test_a_fault_in_the_code_that_reads_a_save_is_not_taken_for_damage():
    with Store() as store:
        store.save("g", "key", {"moves": "rr"})
        with pytest.raises(KeyError):
            store.restore("g", "key", dict[str, str], lambda value: value["movse"])
        assert store.keys("g", "") == ["key"] and not store.take_notices()


def test_a_network_folders_address_has_no_authority_for_sqlite_to_refuse(tmp_path):
    address = database.sqlite_address(PureWindowsPath(r"\\server\pupils\a b\tuigrid.db"))
    assert address == "file:////server/pupils/a%20b/tuigrid.db"
    assert database.sqlite_address(PurePosixPath("/a/b.db")) == "file:///a/b.db"
    with pytest.raises(sqlite3.OperationalError, match="unable to open"):  # not "invalid authority"
        sqlite3.connect(f"{address}?mode=ro", uri=True)
