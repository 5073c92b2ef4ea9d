"""Small random changes to a strategy, for the search's variations and for tuning."""

from __future__ import annotations

from random import Random
from typing import Any

from tuigrid.games.sokoban.solver.strategies.strategy import Feature, Strategy, Weights

_ABOVE_ALL = 1 << 34
_HEAVIEST = 1 << 26
_COUNTED = [feature for feature in Feature if feature < Feature.OPENING]


def mutated(strategy: Strategy, dice: Random, changes: int) -> Strategy:
    """Each change goes to its scout, about one time in three."""
    for _ in range(changes):
        if strategy.scout and dice.random() < 0.35:
            strategy = strategy._replace(scout=_changed(strategy.scout, dice, is_scout=True))
        else:
            strategy = _changed(strategy, dice, is_scout=False)
    return made_whole(strategy)


def made_whole(strategy: Strategy) -> Strategy:
    """With its scout going the other way, and no two settings at odds."""
    if not (scout := strategy.scout):
        return strategy._replace(rendezvous=False, room_gap=0)
    has_sinks = scout.sink_distance is not None
    scout = scout._replace(backward=not strategy.backward, matched=scout.matched and not has_sinks)
    rendezvous = strategy.rendezvous and not has_sinks
    gap = 0 if rendezvous else strategy.room_gap
    return strategy._replace(scout=scout, rendezvous=rendezvous, room_gap=gap)


def _changed(strategy: Strategy, dice: Random, is_scout: bool) -> Strategy:
    weights, unit = strategy.weights, max(strategy.weights.regions, 4)
    options: dict[str, list[Any]] = {
        "cells": [_toggled(strategy.cells, dice.choice(_COUNTED))],
        "advisors": [_toggled(strategy.advisors, dice.choice(list(Feature))), tuple(Feature)],
        "penalty": [0, 0, unit // 4, unit, 1 << 32],
        "focus": [0, 1, 2, 3, 4],
        "matched": [not strategy.matched],
        "reach": [0, 0, 0, 1, 4],
        "curiosity": [0, unit // 16, unit // 4, unit, 4 * unit, _ABOVE_ALL],
        "rivals": [1, 2, 3, 6],
        "nearby": [0, 1, 2, 3, 5],
        "faraway": [unit, 4 * unit, 1 << 36],
        "tunnels": [not strategy.tunnels],
        "patience": [4, 8, 15, 30, 60, 120],
    }
    if is_scout and strategy.sink_distance is not None:
        options["sink_distance"] = [0, 1, 2, 3, 5]
    elif not is_scout:
        options |= {"backward": [not strategy.backward], "room_gap": [0, 1, 2, 3]}
    if dice.random() < 0.4:
        return strategy._replace(weights=_reweighed(weights, dice, is_scout))
    if dice.random() < 0.2:
        blame = max(dice.choice([abs(w) for w in weights if w] or [4]) // dice.choice((1, 2, 4)), 1)
        retries, repair = dice.choice((0, 2, 5, 12)), dice.choice((0, 1, 2, 3, 4))
        return strategy._replace(retries=retries, blame=dice.choice((0, blame)), repair=repair)
    name = dice.choice([*options, "nearby"])
    return strategy._replace(**{name: dice.choice(options[name])})


def _reweighed(weights: Weights, dice: Random, is_scout: bool) -> Weights:
    """One weight is scaled, dropped, or made about as heavy as another."""
    name = dice.choice(Weights._fields[:-1])
    weight, other = getattr(weights, name), abs(dice.choice([w for w in weights if w] or [1]))
    # A scout may be drawn away from where it starts, as well as kept near.
    sign = dice.choice((-1, 1)) if is_scout and name in ("misplaced", "distance", "length") else 1
    options = [0, weight * 2, weight // 2, weight * 8, weight // 8] if weight else []
    options += [sign * other, sign * (other // 4), sign * (other // 16)]
    return weights._replace(**{name: max(min(dice.choice(options), _HEAVIEST), -_HEAVIEST)})


def _toggled(features: tuple[Feature, ...], feature: Feature) -> tuple[Feature, ...]:
    return tuple(sorted(set(features) ^ {feature}))
