"""`tuigrid sokoban solve`."""

import json

import pytest
from click.testing import CliRunner

from tuigrid.core.errors import InputError
from tuigrid.games.sokoban.cli.solve import solve_command

EASY = "#######\n#@$  .#\n#######\n"
LOST = "######\n#@.$ #\n######\n"
BROKEN = "######\n#@$$.#\n######\n"


@pytest.fixture
def run(tmp_path):
    def run(levels, *arguments):
        (tmp_path / "levels.xsb").write_text("\n".join(levels))
        arguments = [str(tmp_path / "levels.xsb"), *arguments]
        return CliRunner().invoke(solve_command, arguments, catch_exceptions=False)

    return run


def rows(result, *keys):
    return [tuple(json.loads(line)[key] for key in keys) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_level_gets_a_row_in_order(run, jobs):
    result = run([EASY, LOST, BROKEN, EASY], "--json", "--jobs", jobs)
    assert rows(result, "number", "status", "solution", "moves", "pushes") == [
        (1, "solved", "RRR", 3, 3),
        (2, "unsolvable", None, None, None),
        (3, "invalid", None, None, None),
        (4, "solved", "RRR", 3, 3),
    ]
    assert result.exit_code == 1


def test_the_table_says_why_a_level_is_invalid(run):
    result = run([EASY, BROKEN])
    assert result.stdout.splitlines()[1].split()[-1] == "RRR"
    assert "Level 2: line 5: 2 boxes but 1 goal" in result.stderr


def test_a_range_that_is_all_solved_ends_with_status_0(run):
    result = run([LOST, EASY, EASY, LOST], "--json", "--level", "2-3", "--optimal")
    assert (rows(result, "number"), result.exit_code) == ([(2,), (3,)], 0)


def test_after_takes_moves_as_people_write_them(run):
    assert rows(run([EASY], "--json", "--after", "2r l"), "solution") == [("rR",)]


@pytest.mark.parametrize(
    ("levels", "arguments", "message"),
    [
        ([EASY], ["--level", "2"], "there is no level 2"),
        ([EASY], ["--level", "one"], "--level: 'one' is not a level or a range"),
        ([EASY, EASY], ["--level", "2-1"], "not a level or a range"),
        ([EASY], ["--after", "ru"], "--after: move 2, 'u', cannot be made"),
        ([EASY], ["--after", "rx"], "--after: 'x' at position 2"),
        ([EASY, EASY], ["--after", "r"], "choose it with --level"),
        ([BROKEN], [], "no level can be played"),
    ],
)
def test_bad_input_is_explained(run, levels, arguments, message):
    with pytest.raises(InputError, match=message):
        run(levels, *arguments)


@pytest.mark.parametrize(
    "option", ["--time-limit=0", "--time-limit=nan", "--jobs=0", "--memory-limit=0"]
)
def test_limits_must_make_sense(run, option):
    assert run([EASY], option).exit_code == 2
