"""The tuning script and the benchmark of the solver's parts work on the present solver."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import sokoban_parts
from tests.games.sokoban.solver.test_solve import WAREHOUSE
from tools import sokoban_solver_tuning as tuning
from tuigrid.games.sokoban.solver.strategies import odds


def test_the_odds_are_as_the_script_writes_them():
    assert Path(odds.FILE).read_text() == tuning.written(odds.TABLES)


def test_a_value_that_wins_more_than_its_share_of_the_time_gains_lots():
    tables = {"table": {"setting": {"good": 50, "bad": 50}, "fixed": 3}}
    draws = [
        tuning.Draw("table", {"setting": value}, seconds=1, won=value == "good")
        for value in ["good", "bad"] * 20
    ]
    tuning.learn(tables, {"level": draws}, {"level": 1})
    assert tables["table"]["setting"]["good"] > 70 and tables["table"]["fixed"] == 3


def test_the_script_sifts_levels_and_tunes_on_them(tmp_path, pytestconfig):
    def run(*arguments):
        command = [sys.executable, tuning.__file__, *map(str, arguments)]
        return subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)

    file, levels, tuned = tmp_path / "a.xsb", tmp_path / "levels.json", tmp_path / "odds.json"
    file.write_text("\n".join(WAREHOUSE.rows))
    levels.write_text(run("sift", file, "--hard", 0))
    assert run("sift", "--odd", file, "--hard", 0) == levels.read_text()
    assert json.loads(run("sift", "--even", file, "--hard", 0)) == {}
    assert run("sift", "--odd", file, "--even", file, "--hard", 0) == levels.read_text()
    shutil.copy(odds.FILE, tuned)
    said = run("tune", levels, "--odds", tuned, "--minutes", 0, "--visits", 6, "--seconds", 100)
    tables = json.loads(tuned.read_text())
    assert (
        said.startswith("6 of 6 won")
        and tables != odds.TABLES
        and tables.keys() == odds.TABLES.keys()
    )


@pytest.mark.parametrize(
    "part", [*sokoban_parts.EDITS, *sokoban_parts.TABLES, *sokoban_parts.SETTINGS]
)
def test_each_part_can_be_switched_off(part, tmp_path):
    solver = Path(odds.FILE).parents[1]
    copy = shutil.copytree(solver, tmp_path / "solver", ignore=shutil.ignore_patterns("*.so"))
    sokoban_parts.switch_off(part, copy)
    if part in sokoban_parts.EDITS:
        file, _, new = sokoban_parts.EDITS[part]
        assert new in (source := (copy / file).read_text()) and ast.parse(source)
    else:
        assert json.loads((copy / "strategies/odds.json").read_text()) != odds.TABLES
