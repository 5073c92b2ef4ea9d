"""An endless supply of strategies, bred from the repertoire.

Whether a search succeeds on a hard level is largely luck, so many short ones beat a few long ones.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from tuigrid.games.sokoban.solver.strategy import Feature, Strategy


def variations(repertoire: Sequence[Strategy]) -> Iterator[Strategy]:
    """The same ones, in the same order, on every run."""
    dice = Random(0)
    while True:
        yield vary(dice.choice(repertoire), repertoire, dice)


def vary(strategy: Strategy, repertoire: Sequence[Strategy], dice: Random) -> Strategy:
    backward = dice.random() < 0.33
    regions = strategy.weights.regions
    scout = strategy.scout
    if scout:
        scouts = [other.scout for other in repertoire if other.scout]
        has_sinks = scout.sink_distance is not None
        scout = dice.choice([s for s in scouts if (s.sink_distance is not None) == has_sinks])
        scout = scout._replace(
            weights=scout.weights._replace(noise=1),
            backward=not backward,
            sink_distance=dice.choice((0, 1, 2, 2, 3, 3, 5)) if has_sinks else None,
            curiosity=dice.choice((0, 1 << 34)),
            rivals=dice.choice((1, 1, 3)),
            seed=dice.randrange(59),
        )
    return strategy._replace(
        cells=dice.choice((strategy.cells, strategy.cells[:2])),
        advisors=dice.choice((strategy.advisors, tuple(Feature))),
        penalty=dice.choice((strategy.penalty, strategy.penalty, strategy.penalty, 0)),
        focus=dice.randrange(4),
        backward=backward,
        scout=scout,
        curiosity=dice.choice((regions // 4, regions, regions, regions, 4 * regions, 1 << 34)),
        rivals=dice.choice((1, 3, 6)),
        seed=dice.randrange(59),
    )
