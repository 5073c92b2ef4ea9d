"""Strategies drawn by lot, a setting at a time, from a table of odds."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any

from tuigrid.games.sokoban.solver.strategies.strategy import Strategy, Weights

# For each setting: its values, and how many lots each has. A setting is a field of a Strategy or
# of its Weights, such as "nearby", or one of its scout's, such as "scout nearby".
Odds = Mapping[str, Mapping[Any, int]]
_SCOUT = "scout "


def draw(odds: Odds, dice: Random) -> dict[str, Any]:
    settings = {name: dice.choices([*lots], [*lots.values()])[0] for name, lots in odds.items()}
    return settings | {"seed": dice.randrange(59)}


def strategy_of(settings: Mapping[str, Any]) -> Strategy:
    """A scout with sinks makes a plan, and any other is met."""
    weights = Weights(**{name: settings[name] for name in Weights._fields if name in settings})
    fields = {name: settings[name] for name in Strategy._fields if name in settings}
    strategy = Strategy(weights, **fields)
    scouts = {name[len(_SCOUT) :]: settings[name] for name in settings if name.startswith(_SCOUT)}
    if not scouts:
        return strategy
    scout = strategy_of(scouts | {"backward": not strategy.backward, "seed": strategy.seed})
    return strategy._replace(scout=scout, rendezvous=scout.sink_distance is None)
