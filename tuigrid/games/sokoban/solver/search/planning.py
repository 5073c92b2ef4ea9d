"""From a scout's best line to a packing plan."""

from __future__ import annotations

from itertools import pairwise

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.tree import Tree
from tuigrid.games.sokoban.solver.search.plan import Plan

Step = tuple[int, int]


def plan_from(tree: Tree, node: int, aim: Destination, room_gap: int) -> Plan:
    steps, loose = _steps(tree, node)
    return Plan(aim, steps, loose, _rooms(aim.floor, steps, room_gap))


def _rooms(floor: Floor, steps: list[Step], gap: int) -> list[int]:
    """Each step's room. Squares share one if a parked box, or a walk of `gap` steps, joins them."""
    if not gap:
        return [0] * len(steps)
    links: dict[int, set[int]] = {to: set() for _, to in steps}
    for source, to in steps:
        near = {to}
        for _ in range(gap):
            near |= {s + step for s in near for step in floor.step if not floor.wall[s + step]}
        for other in (near | {source}) & links.keys():
            links[to].add(other)
            links[other].add(to)
    room_at: dict[int, int] = {}
    rooms = 0
    for first in links:
        found = [] if first in room_at else [first]
        for square in found:
            if square not in room_at:
                room_at[square] = rooms
                found += links[square]
        rooms += bool(found)
    return [room_at[to] for _, to in steps]


def _steps(tree: Tree, node: int) -> tuple[list[Step], int]:
    """A scout's line, reversed, as a plan's steps, and how many of them it left in no order."""
    line = []
    while node >= 0:
        line.append(tree.boxes(node))
        node = tree.parent(node)
    moves = [
        (box, to)
        for before, after in pairwise(line)
        for box, to in enumerate(after)
        if to != before[box]
    ]
    moved = {box for box, _ in moves}
    steps = [(0, square) for box, square in enumerate(line[0]) if box not in moved]
    loose = len(steps)
    parked: dict[int, int] = {}
    for (box, to), (following, _) in pairwise([*moves, (-1, 0)]):
        if following != box and parked.get(box) != to:
            steps.append((parked.get(box, 0), to))
            parked[box] = to
    return steps, loose
