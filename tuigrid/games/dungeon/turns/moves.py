"""The moves, as they are written: a letter, or for one that is aimed, a letter and a square."""

import re

from tuigrid.games.dungeon.world.squares import STEPS, point, square_at

WAIT, UP, DOWN, NEW_LAYOUT = ".", "<", ">", "n"
DRINK, REST, LANTERN, KICK = "q", "e", "o", "c"
PURCHASES = "ABCDEF"  # Each takes one place in a merchant's stock, or among the rewards on offer.
OFFERING = PURCHASES[3]  # On an altar, the place after the three relics pays for others.
COMMON = frozenset((*STEPS, WAIT, UP, DOWN, NEW_LAYOUT, *PURCHASES))
TARGET = r"\(([1-7]?[0-9]),([1-3]?[0-9])\)"
_AIMED = re.compile(f"(.){TARGET}")


def aimed(letter: str, square: int) -> str:
    """Write a move that is aimed at a square, such as `k(12,7)`."""
    return "{}({},{})".format(letter, *point(square))


def target_of(move: str) -> int | None:
    """Return the square that a move is aimed at, if it is aimed."""
    found = _AIMED.fullmatch(move)
    return square_at(int(found[2]), int(found[3])) if found else None
