"""Strategies drawn by lot. tools/sokoban_solver_tuning.py learns the odds, and writes the file.

The file holds tables by name. A table gives each setting one value, or lots for several. A setting
is a field of a Strategy or of its Weights, such as "nearby", or its scout's, as "scout nearby".
"""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from random import Random
from typing import Any

from tuigrid.games.sokoban.solver.strategies.strategy import Feature, Strategy, Weights

Table = dict[str, dict[str, float] | str | int]
Settings = dict[str, str | int]

FILE = os.path.join(os.path.dirname(__file__), "odds.json")  # pathlib would delay each hint
_SCOUT = "scout "

with open(FILE, "rb") as _file:
    TABLES: dict[str, Table] = json.load(_file)


class Lottery:
    def __init__(self, seed: str, tables: Mapping[str, Table] = TABLES) -> None:
        self.dice, self._tables = Random(seed), tables

    def settings(self, table: str, trust: float = 1) -> Settings:
        """The lots are raised to the power `trust`, so with less of it the odds are more even."""
        return {
            name: self.dice.choices([*lots], [count**trust for count in lots.values()])[0]
            if isinstance(lots, dict)
            else lots
            for name, lots in self._tables[table].items()
        }

    def strategy(self, table: str, trust: float = 1) -> Strategy:
        """A table with the setting "table" only chooses another."""
        settings = self.settings(table, trust)
        if "table" in settings:
            return self.strategy(str(settings["table"]))
        return strategy_of(settings | {"seed": self.dice.randrange(59)})


def strategy_of(settings: Settings) -> Strategy:
    fields: dict[str, Any] = {name: _parsed(name, value) for name, value in settings.items()}
    scouts = {name: fields.pop(name) for name in settings if name.startswith(_SCOUT)}
    weights = Weights(**{name: fields.pop(name) for name in Weights._fields if name in fields})
    strategy = Strategy(weights, **fields)
    if not scouts:
        return strategy
    inherited: Settings = {"backward": not strategy.backward, "seed": strategy.seed}
    own = {name.removeprefix(_SCOUT): settings[name] for name in scouts}
    return strategy._replace(scout=strategy_of(own | inherited))


def _parsed(name: str, value: str | int) -> object:
    if name.endswith(("cells", "advisors")):
        return tuple(Feature[word.upper()] for word in str(value).split())
    return bool(int(value)) if name.endswith(("backward", "matched")) else int(value)
