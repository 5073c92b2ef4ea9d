"""What each family of laws must be able to say about a run."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.bestiary import Monster

Figures = Sequence[Sequence[tuple[str, object]]]


class Description(NamedTuple):
    name: str
    about: str
    odds: tuple[str, ...] = ()


class Describer(NamedTuple):
    monster: Callable[[RunState, Monster], Description]
    warning: Callable[[RunState, Monster], tuple[str, bool]]
    """A word for the list of monsters in view, and whether it means danger."""
    ground: Callable[[RunState, int], Description]
    """Of a square with nothing on it."""
    trap: Callable[[str], str]
    effect: Callable[[RunState, str], str]
    """Of one of `GOODS`."""
    danger: Callable[[RunState], str]
    """A warning about the next turn, if there is one to give."""
    tip: Callable[[RunState], str]
    """What is worth knowing now, if anything is."""
    figures: Callable[[RunState], Figures]
    """The sidebar's rows about fighting and gear."""
    peril: Callable[[RunState, int], Description | None] = lambda run, square: None
    """What would hurt on a square next turn, whatever lies there."""
    throw: Callable[[RunState, str, int], Description] | None = None
    """What a missile would do on a square, under laws that have any."""
