"""Random rooms with goals in them, and small changes to them. Squares are bits, as in `pulls`."""

from typing import NamedTuple

from tuigrid.core.dice import Dice
from tuigrid.games.sokoban.generator.pulls import STRIDE

_STEPS = (1, -1, STRIDE, -STRIDE)


class Room(NamedTuple):
    bounds: tuple[int, ...]
    floor: frozenset[int]
    goals: frozenset[int]


def mask(squares: frozenset[int]) -> int:
    return sum(1 << square for square in squares)


def _connected(floor: frozenset[int], start: int) -> frozenset[int]:
    found = [start]
    for square in found:
        found += [square + s for s in _STEPS if square + s in floor and square + s not in found]
    return frozenset(found)


def _is_open_hall(floor: frozenset[int]) -> bool:
    """Four by three squares of bare floor add positions to search, and no interest."""
    shapes = [[y * STRIDE + x for y in range(h) for x in range(w)] for w, h in ((4, 3), (3, 4))]
    return any(
        all(corner + part in floor for part in shape) for corner in floor for shape in shapes
    )


def build(dice: Dice, width: int, height: int, boxes: int) -> Room:
    """Small overlapping halls and passages, until about two thirds of the space is floor."""
    bounds = tuple(y * STRIDE + x for y in range(height) for x in range(width))
    while True:
        floor: frozenset[int] = frozenset()
        for _ in range(60):
            w, h = dice.pick(((2, 2), (3, 2), (2, 3), (3, 1), (1, 3), (3, 3)))
            corner = dice.below(height - h + 1) * STRIDE + dice.below(width - w + 1)
            wider = floor | {corner + y * STRIDE + x for y in range(h) for x in range(w)}
            if len(floor) < 0.64 * len(bounds) and not _is_open_hall(wider):
                floor = wider
        floor = _connected(floor, dice.pick(sorted(floor)))
        if len(floor) >= 0.55 * len(bounds):
            squares = sorted(floor)
            dice.shuffle(squares)
            return Room(bounds, floor, frozenset(squares[:boxes]))


def vary(dice: Dice, room: Room) -> Room:
    """Move a goal, or turn a square or two between wall and floor."""
    while True:
        floor, goals = room.floor, room.goals
        if dice.chance(0.35):
            goals = goals ^ {dice.pick(sorted(goals)), dice.pick(sorted(floor - goals))}
        else:
            floor = floor ^ {dice.pick(room.bounds) for _ in range(dice.between(1, 2))}
        if goals <= floor:
            floor = _connected(floor, min(goals))
            if goals <= floor and len(floor) > 3 * len(goals) and not _is_open_hall(floor):
                return Room(room.bounds, floor, goals)
