"""An endless supply of strategies, bred from the repertoire.

Whether a search succeeds on a hard level is largely luck, so many short ones beat a few long ones.
"""

from __future__ import annotations

from random import Random

from tuigrid.games.sokoban.solver.repertoire import REPERTOIRE
from tuigrid.games.sokoban.solver.strategy import Feature, Strategy

_SCOUTED = [strategy for strategy in REPERTOIRE if strategy.scout]
_SCOUTS = [strategy.scout for strategy in REPERTOIRE if strategy.scout]
_CHASERS = [strategy for strategy in REPERTOIRE if strategy.rendezvous]
_ABOVE_ALL = 1 << 34


def variation(dice: Random) -> Strategy:
    """One strategy's weights, another's scout, and the other settings by chance."""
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
    return _vary(parent, dice)._replace(backward=backward, scout=scout)


def chaser(dice: Random, backward: bool) -> Strategy:
    """A strategy for heading to a position that a search the other way has reached."""
    return _vary(dice.choice(_CHASERS), dice)._replace(backward=backward, scout=None)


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
