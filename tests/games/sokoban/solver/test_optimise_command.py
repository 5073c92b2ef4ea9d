"""`tuigrid sokoban optimise`."""

import json

import pytest
from click.testing import CliRunner

from tuigrid.core.errors import InputError
from tuigrid.games.sokoban import read_collection
from tuigrid.games.sokoban.cli import group
from tuigrid.games.sokoban.optimiser import Optimised, optimising

ROOM = "#######\n#     #\n# $  .#\n#@    #\n#######\n"
SOLVED = ROOM + "\nSolution\nrluRRR\n"
NUDGE = "#######\n#     #\n# ### #\n#  .$@#\n#######\n"
LOST = "######\n#@.$ #\n######\n"
BROKEN = "######\n#@$$.#\n######\n"


@pytest.fixture
def run(tmp_path):
    def run(levels, *arguments, command="optimise"):
        (tmp_path / "levels.sok").write_text("\n".join(levels))
        arguments = [command, str(tmp_path / "levels.sok"), *map(str, arguments)]
        return CliRunner().invoke(group, arguments, catch_exceptions=False)

    return run


def rows(result, *keys):
    return [tuple(json.loads(line)[key] for key in keys) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("command", ["optimise", "optimize"])
def test_each_level_gets_a_row(run, command):
    result = run([SOLVED, LOST, BROKEN, NUDGE], "--json", command=command)
    assert rows(result, "number", "solution", "moves", "pushes", "optimal", "was") == [
        (1, "uRRR", 4, 3, True, "6/3"),
        (2, None, None, None, False, None),
        (3, None, None, None, False, None),
        (4, "L", 1, 1, True, "1/1"),
    ]
    assert "Level 2: no solution is known" in result.stderr and result.exit_code == 1


def test_the_result_is_kept_and_is_the_next_start(run):
    assert run([SOLVED]).exit_code == 0
    listed = run([SOLVED], "--json", command="solutions")
    assert rows(listed, "solution", "by") == [("uRRR", "optimiser"), ("rluRRR", "import")]
    assert rows(run([ROOM], "--json"), "was") == [("4/3",)]


def test_given_moves_are_for_one_level_and_must_win(run):
    assert rows(run([LOST, ROOM], "--level", 2, "--moves", "rlu3R", "--json"), "was") == [("6/3",)]
    with pytest.raises(InputError, match="choose it with --level"):
        run([ROOM, ROOM], "--moves", "uRRR")
    with pytest.raises(InputError, match=r"--moves.*move 2, 'd', cannot be made"):
        run([ROOM], "--moves", "rd")


def test_an_illegal_solution_in_the_file_is_named_and_left_out(run):
    result = run([ROOM + "\nSolution\nuRRRRR\n"], "--json")
    assert "Level 1, line 8" in result.stderr and "move 5" in result.stderr
    assert rows(result, "solution") == [("uRRR",)]


def test_the_output_has_every_level_and_solution_and_the_new_one(run, tmp_path):
    out = tmp_path / "out.sok"
    run([SOLVED, BROKEN, NUDGE], "--level", 1, "--output", out)
    games = [[game.plain for game in level.games] for level in read_collection(out).levels]
    assert games == [["rluRRR", "uRRR"], [], []]
    for path, cause in (out, "--force"), (tmp_path / "a.xsb", ".sok"), (out / "b.sok", "folder"):
        with pytest.raises(InputError, match=cause):
            run([SOLVED], "--output", path)


def test_an_interruption_loses_nothing(run, tmp_path, monkeypatch):
    def interrupted(board, known, *, progress, **limits):
        progress(Optimised("uRRR", 4, 3))
        raise KeyboardInterrupt

    monkeypatch.setattr(optimising, "optimise", interrupted)
    result = run([SOLVED, NUDGE], "--json", "--output", tmp_path / "out.sok")
    assert rows(result, "solution", "optimal") == [("uRRR", False)] and result.exit_code
    assert read_collection(tmp_path / "out.sok").level(1).games[1].plain == "uRRR"
