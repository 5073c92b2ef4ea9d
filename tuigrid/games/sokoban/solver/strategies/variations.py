"""The order of the strategies: the named ones, and then variations on them without end.

Whether a search succeeds on a hard level is largely luck, so many short ones beat a few long ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from random import Random

from tuigrid.games.sokoban.solver.strategies.kinds import Kind
from tuigrid.games.sokoban.solver.strategies.mutations import mutated
from tuigrid.games.sokoban.solver.strategies.repertoire import OPENERS
from tuigrid.games.sokoban.solver.strategies.specialists import SPECIALISTS
from tuigrid.games.sokoban.solver.strategies.strategy import Feature, Strategy

_OPENERS = [each.strategy for each in OPENERS]
_ALL_SPECIALISTS = [each.strategy for kind in SPECIALISTS.values() for each in kind]
_SCOUTED = [strategy for strategy in _OPENERS if strategy.scout]
_SCOUTS = [strategy.scout for strategy in _OPENERS if strategy.scout]
_CHASERS = [strategy for strategy in _OPENERS if strategy.rendezvous]
_ABOVE_ALL = 1 << 34
_BEFORE_SPECIALISTS = 5
_SPECIAL_SHARE = 0.6
_NEARBY = 3
_HASTY_SCOUT = 8
_PATIENCE = 80


def strategies_for(kind: Kind, dice: Random, first: bool, is_small: bool) -> Iterator[Strategy]:
    """The `first` process on a level begins with the named ones.

    On a small level the openers cost little, so all of them go before the specialists.
    """
    specialists = [each.strategy for each in SPECIALISTS[kind]]
    if first:
        early = len(_OPENERS) if is_small else _BEFORE_SPECIALISTS
        yield from map(_hasty, _OPENERS[1:early])
        yield from specialists
        yield from (_hasty(opener)._replace(nearby=_NEARBY) for opener in _OPENERS[early:])
    for number in count(1):
        if dice.random() < _SPECIAL_SHARE:
            parent = dice.choice(specialists if dice.random() < 0.8 else _ALL_SPECIALISTS)
            strategy = mutated(parent._replace(seed=dice.randrange(59)), dice, dice.randint(1, 4))
        else:
            strategy = variation(dice)._replace(nearby=dice.choice((0, _NEARBY, _NEARBY)))
        # Every fourth waits twice as long, every sixteenth four times, and so on.
        scale = 1 << ((number & -number).bit_length() - 1) // 2
        scout = strategy.scout and strategy.scout._replace(patience=scale * strategy.scout.patience)
        yield strategy._replace(patience=scale * strategy.patience, scout=scout)


def _hasty(opener: Strategy) -> Strategy:
    """Curious, and with a quick scout, so that a hint comes sooner."""
    scout = opener.scout and opener.scout._replace(patience=_HASTY_SCOUT)
    return opener._replace(curiosity=opener.weights.regions, scout=scout)


def variation(dice: Random) -> Strategy:
    """One opener's weights, another's scout, and the other settings by chance."""
    parent = dice.choice(_SCOUTED)
    backward = dice.random() < 0.25
    has_sinks = parent.scout is not None and parent.scout.sink_distance is not None
    scout = dice.choice([s for s in _SCOUTS if (s.sink_distance is not None) == has_sinks])
    scout = scout._replace(
        weights=scout.weights._replace(noise=1),
        backward=not backward,
        sink_distance=dice.choice((0, 1, 2, 2, 3, 3, 5)) if has_sinks else None,
        curiosity=dice.choice((0, _ABOVE_ALL)),
        rivals=dice.choice((1, 1, 3)),
        seed=dice.randrange(59),
    )
    return _vary(parent, dice)._replace(backward=backward, scout=scout, patience=_PATIENCE)


def chaser(dice: Random, leader: Strategy, backward: bool) -> Strategy:
    """A strategy for heading to a position that a search the other way has reached."""
    follows_a_plan = leader.scout and not leader.rendezvous
    if follows_a_plan or dice.random() < 0.4:
        leader = _vary(dice.choice(_CHASERS), dice)._replace(nearby=leader.nearby)
    return leader._replace(backward=backward, scout=None, seed=dice.randrange(59))


def _vary(parent: Strategy, dice: Random) -> Strategy:
    weights, regions = parent.weights, parent.weights.regions
    if dice.random() < 0.4:
        weights = weights._replace(crowding=regions // dice.choice((1, 2, 4)))
    return parent._replace(
        weights=weights,
        cells=dice.choice((parent.cells, parent.cells[:2])),
        advisors=dice.choice((parent.advisors, tuple(Feature))),
        penalty=dice.choice((parent.penalty, parent.penalty, parent.penalty, 0)),
        focus=dice.randrange(4),
        curiosity=dice.choice((regions // 4, regions, regions, regions, 4 * regions, _ABOVE_ALL)),
        rivals=dice.choice((1, 3, 6)),
        seed=dice.randrange(59),
    )
