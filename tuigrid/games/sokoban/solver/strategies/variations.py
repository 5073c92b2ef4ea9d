"""The order of the strategies: a few openers, and then named and drawn ones without end.

Whether a search succeeds on a hard level is largely luck, so many short ones beat a few long ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from random import Random

from tuigrid.games.sokoban.solver.strategies.kinds import Kind
from tuigrid.games.sokoban.solver.strategies.mutations import mutated
from tuigrid.games.sokoban.solver.strategies.odds import draw, strategy_of
from tuigrid.games.sokoban.solver.strategies.repertoire import OPENERS
from tuigrid.games.sokoban.solver.strategies.specialists import SPECIALISTS
from tuigrid.games.sokoban.solver.strategies.strategy import Strategy
from tuigrid.games.sokoban.solver.strategies.tables import CHASERS, MEETERS, PACKERS

_OPENERS = [each.strategy for each in OPENERS]
_EARLY_OPENERS = 5  # with the first, which is the prover
_NEARBY = 3
_MEETERS_A_ROUND = {"settled": 2, "scattered": 2, "haulage": 1}
_HASTY_SCOUT = 8
_LARGE = 2500  # boxes times squares


def strategies_for(kind: Kind, dice: Random, first: bool, size: int) -> Iterator[Strategy]:
    """Only the `first` process on a level takes the named ones as they are.

    Where boxes start near their goals, meeters win most. On a large level of that kind there is
    time for few strategies, so the openers wait.
    """
    is_for_meeters = kind != "haulage" and size >= _LARGE
    early = 1 if is_for_meeters else _EARLY_OPENERS
    specialists = [each.strategy for each in SPECIALISTS[kind]]
    late = [_hasty(opener)._replace(nearby=_NEARBY) for opener in _OPENERS[early:]]
    if first:
        yield from map(_hasty, _OPENERS[1:early])
    named = iter(specialists + late if first else ())
    meeters = _MEETERS_A_ROUND[kind] * (2 if is_for_meeters else 1)
    for number in count(1):
        # Every fourth round waits twice as long, every sixteenth four times, and so on.
        scale = 1 << ((number & -number).bit_length() - 1) // 2
        for odds in [MEETERS] * meeters + [PACKERS]:
            yield _patient(strategy_of(draw(odds, dice)), scale)
        yield next(named, None) or _patient(_variation(2 * specialists + late, dice), scale)
        if kind == "haulage" and (strategy := next(named, None)):
            yield strategy


def chaser(dice: Random, leader: Strategy, backward: bool) -> Strategy:
    """A strategy for heading to a position that a search the other way has reached."""
    return strategy_of(draw(CHASERS, dice))._replace(backward=backward, patience=leader.patience)


def _hasty(opener: Strategy) -> Strategy:
    """Curious, and with a quick scout, so that a hint comes sooner."""
    scout = opener.scout and opener.scout._replace(patience=_HASTY_SCOUT)
    return opener._replace(curiosity=opener.weights.regions, scout=scout)


def _variation(parents: list[Strategy], dice: Random) -> Strategy:
    return mutated(dice.choice(parents)._replace(seed=dice.randrange(59)), dice, dice.randint(1, 4))


def _patient(strategy: Strategy, scale: int) -> Strategy:
    scout = strategy.scout and _patient(strategy.scout, scale)
    return strategy._replace(patience=scale * strategy.patience, scout=scout)
