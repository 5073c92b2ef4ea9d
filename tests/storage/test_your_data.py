"""Export, import, records and replay files on the command line."""

import json
from dataclasses import replace

import pytest

from tuigrid.storage.records import Record
from tuigrid.storage.replay_file import parse_replay, write_replay
from tuigrid.storage.store import Store

WIN = Record(
    *("sokoban", "key", "推 [/]", "######\n#@$ .#\n######", "RR", 1, True, "Solved", False),
    stats={"moves": 2, "pushes": 2},
    date="2026-03-14T12:00:00+00:00",
    daily="2026-03-14",
)
SLOWER = replace(WIN, moves="RlrR", stats={"moves": 4, "pushes": 2}, daily="")


@pytest.fixture
def exported(command, home, tmp_path, monkeypatch):
    """An export from one machine; the test then runs on another."""
    with Store() as store:
        store.add_records(WIN)
        store.save("maze", "older", "there")
    (home / "library").mkdir()
    (home / "library" / "set.sok").write_text("there")
    (home / "tables").mkdir()
    (home / "tables" / "cache").write_text("rebuilt")
    assert command("export", tmp_path / "all.json").status == 0
    monkeypatch.setenv("TUIGRID_HOME", str(tmp_path / "other"))
    return tmp_path / "all.json"


def test_import_merges_and_loses_nothing(command, exported, tmp_path, home, monkeypatch):
    with Store() as store:
        store.add_records(SLOWER)
        store.save("maze", "older", "here, and later")
    library = tmp_path / "other" / "library"
    library.mkdir()
    (library / "set.sok").write_text("here")
    assert command("import", exported, "--json").rows == [{"records": 1, "saves": 0, "files": 1}]
    assert command("import", exported, "--json").rows == [{"records": 0, "saves": 0, "files": 0}]
    assert {p.name: p.read_text() for p in library.iterdir()} == {
        "set.sok": "here",
        "set 2.sok": "there",
    }
    assert command("export", tmp_path / "back.json").status == 0
    monkeypatch.setenv("TUIGRID_HOME", str(home))
    assert "kept beside it as set 2.sok" in command("import", tmp_path / "back.json").err
    assert sorted(p.read_text() for p in (home / "library").iterdir()) == ["here", "there"]
    sokoban = command("records", "--json").rows[0]
    assert (sokoban["played"], [best["moves"] for best in sokoban["bests"]]) == (2, [2])
    with Store() as store:
        assert store.load("maze", "older", str) == "here, and later"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tuigrid": 4}, "newer tuigrid"),
        ({"tuigrid": None}, "not a tuigrid export"),
        ({"saves": [{"game": 1}]}, "entry 1 of its saves"),
        ({"files": [{"name": "../escape", "base64": ""}]}, "not a file that tuigrid keeps"),
        ({"files": [{"name": "/escape", "base64": ""}]}, "not a file that tuigrid keeps"),
        ({"files": [{"name": "tuigrid.db", "base64": ""}]}, "not a file that tuigrid keeps"),
    ],
)
def test_a_bad_export_is_refused_before_anything_changes(command, exported, change, cause):
    exported.write_text(json.dumps(json.loads(exported.read_text()) | change))
    result = command("import", exported)
    assert (result.status, "all.json" in result.err, cause in result.err) == (2, True, True)
    with Store() as store:
        assert not store.records()


def test_export_does_not_replace_a_file_unasked(command, exported):
    assert "--force" in command("export", exported).err


def test_the_days_results_can_be_printed(command):
    with Store() as store:
        store.add_records(WIN)
    lines = command("daily", "--results", "--date", "2026-03-14").out.splitlines()
    assert lines[:2] == ["tuigrid daily 2026-03-14 Sokoban: Solved", "Maze: not finished"]
    assert "no daily 'tanks'" in command("daily", "tanks").err


def test_a_replay_survives_being_mailed():
    assert parse_replay(write_replay(WIN).replace("\n", " \r\n\r\n"), "") == WIN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not a replay"),
        (write_replay(WIN).replace("replay 2", "replay 3"), "newer tuigrid"),
        (write_replay(WIN).replace("RR", "RL"), "does not match its check"),
        (write_replay(WIN)[:40], "line 3: the replay is damaged"),
        (write_replay(replace(WIN, rules=7)), "version 7 of the rules of Sokoban"),
        (write_replay(replace(WIN, moves="RU")), "move 2 is not possible"),
        (write_replay(replace(WIN, game="chess")), "'chess'"),
    ],
    ids=lambda value: value[:24],
)
def test_a_replay_that_cannot_be_played_is_refused_clearly(command, tmp_path, text, cause):
    (tmp_path / "a.replay").write_text(text)
    result = command("replay", tmp_path / "a.replay")
    assert (result.status, "a.replay" in result.err, cause in result.err) == (2, True, True)
