import io

import pytest

from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.notation import parse_moves
from tuigrid.games.sokoban.rules import verify

FILE = """First
######
#@$ .#
######
Author: Ann

Solution
2r

Backwards
[r]l

#######
#@$ $.#
#######
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "set.sok").write_text(FILE)
    return tmp_path / "set.sok"


def test_list_gives_every_level_playable_or_not(command, file):
    result = command("sokoban", "list", file, "--json")
    assert result.status == 0
    assert result.rows[0] == {
        "number": 1,
        "title": "First",
        "author": "Ann",
        "width": 6,
        "height": 3,
        "boxes": 1,
        "board": ["######", "#@$ .#", "######"],
        "error": None,
        "line": 2,
    }
    assert result.rows[1]["error"] == "line 13: 2 boxes but 1 goal"


def test_a_dash_reads_standard_input(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FILE.encode())))
    assert "First" in command("sokoban", "list", "-").out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"milk, eggs", "not a Sokoban"),
        (b"", "empty"),
        (b"\x89PNG\0\0\0\1\2", "not text"),
        (b"PK\3\4x", "zip"),
    ],
)
@pytest.mark.parametrize("verb", ["list", "verify", "play"])
def test_a_file_that_holds_no_levels_is_refused_by_name(command, file, verb, content, cause):
    file.write_bytes(content)
    result = command("sokoban", verb, file)
    assert result.status == 2 and "set.sok" in result.err and cause in result.err


@pytest.mark.parametrize(
    ("moves", "status", "expected"),
    [("rr", 0, ("solved", 2, 2)), ("Rl", 1, ("unfinished", 2, 1)), ("Ru", 1, ("illegal", 1, 1))],
)
def test_verify_replays_the_moves_given(command, file, moves, status, expected):
    result = command("sokoban", "verify", file, "--level", 1, "--moves", moves, "--json")
    (row,) = result.rows
    assert (result.status, (row["status"], row["moves"], row["pushes"])) == (status, expected)


def test_verify_checks_the_files_solutions_and_says_what_it_skips(command, file):
    result = command("sokoban", "verify", file, "--json")
    assert (result.status, [row["status"] for row in result.rows]) == (0, ["solved"])
    assert "reverse-mode" in result.err


@pytest.mark.parametrize(("level", "cause"), [(2, "line 13: 2 boxes"), (3, "no level 3")])
def test_asking_for_a_level_that_cannot_be_played_says_why(command, file, level, cause):
    result = command("sokoban", file, "--level", level)
    assert result.status == 2 and cause in result.err


@pytest.mark.parametrize("source", sources.bundled(), ids=lambda source: source.name)
def test_every_bundled_level_is_won_by_its_solution(source):
    levels = source.read().levels
    assert len(levels) >= (15 if source.name < "07" else 12)
    for level in levels:
        assert verify(level.board(), parse_moves(level.games[0].moves).played).status == "solved"
