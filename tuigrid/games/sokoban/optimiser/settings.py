"""What one pass of the vicinity search minimises, and how it chooses positions."""

from typing import NamedTuple

FIRST = 1 << 30
"""A cost is its first measure times this, plus its second."""


class Aim(NamedTuple):
    """What a move and a push cost. A push is also a move."""

    move: int
    push: int

    def cost(self, moves: int, pushes: int) -> int:
        return moves * self.move + pushes * self.push


FEWEST_MOVES = Aim(FIRST, 1)
FEWEST_PUSHES = Aim(1, FIRST)


class Beam(NamedTuple):
    """`width` positions go on at each cost, for each number of strays up to `strays`.

    The last group holds all that stray more. The rest are points of a position's rank, in which
    less is better.
    """

    width: int
    strays: int
    first: int  # for each unit of the first measure, spent or still to come by the anchor
    second: int
    height: int  # for each push that it is behind its anchor
    stray: int
    distance: int  # for each square between the player and the anchor's
    noise: int
    seed: int


class Schedule(NamedTuple):
    """How passes follow each other. tools/sokoban_optimiser_tuning.py compares other values.

    Each pass draws its `Beam` from the tuples, since each setting finds what the others miss.
    """

    strays: tuple[int, ...] = (2, 3, 4)
    first: tuple[int, ...] = (2,)
    height: tuple[int, ...] = (4, 6, 8, 12)
    stray: tuple[int, ...] = (2, 4, 8)
    distance: tuple[int, ...] = (1, 2)
    noise: tuple[int, ...] = (2, 6, 12)
    # The width is multiplied by `growth` after a pass that saves less than this share.
    least_gain: float = 0.005
    growth: float = 1.7
    # The share of passes that first make a solution for the other aim, to be joined with the best.
    detours: float = 0.15
    # The most runs of pushes in a block that is reordered.
    span: int = 6
