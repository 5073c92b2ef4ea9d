"""The strategies for each kind of level, which tools/sokoban_solver_tuning.py breeds and writes."""

import json
import os
from typing import Any

from tuigrid.games.sokoban.solver.strategies.kinds import Kind
from tuigrid.games.sokoban.solver.strategies.strategy import Feature, Named, Strategy, Weights

FILE = os.path.join(os.path.dirname(__file__), "specialists.json")  # pathlib would delay each hint


def _strategy(settings: dict[str, Any]) -> Strategy:
    """The file names features, and leaves out the settings that have their defaults."""
    typed: dict[str, Any] = {
        "weights": Weights(**settings["weights"]),
        "cells": tuple(Feature[name] for name in settings["cells"]),
        "advisors": tuple(Feature[name] for name in settings["advisors"]),
        "scout": _strategy(settings["scout"]) if "scout" in settings else None,
    }
    return Strategy(**settings | typed)


def _read() -> dict[Kind, tuple[Named, ...]]:
    with open(FILE, "rb") as file:
        return {
            kind: tuple(
                Named(row["name"], row["suits"], _strategy(row["settings"])) for row in rows
            )
            for kind, rows in json.load(file).items()
        }


SPECIALISTS = _read()
