"""Ten ways to carve a maze. Each leaves a spanning tree of the cells, and none recurses.

A generator changes the quarry's blocks and yields the square that it is working on, so the same
code makes a maze at full speed and shows it being made. Seeded mazes depend on the order in which
each one draws from `random`.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tuigrid.core.message import Message
from tuigrid.games.maze.grid import OPEN, WALL, Grid

BUSY = 2  # a block that a generator has not finished with
Random = Callable[[], float]


class Quarry(Grid):
    """Solid rock of `across` by `down` cells. A cell is a block at odd x and odd y.

    The frame is one block thick and the border another, so two steps from any cell is in range.
    """

    blocks: bytearray

    def __init__(self, across: int, down: int) -> None:
        width, height = 2 * across + 1, 2 * down + 1
        super().__init__(width, height, bytearray((width + 2) * (height + 2)))
        self.across, self.down = across, down

    def cell(self, column: int, row: int) -> int:
        return (2 * row + 2) * self.stride + 2 * column + 2

    def row(self, row: int) -> range:
        return range(self.cell(0, row), self.cell(self.across, row), 2)

    def any_cell(self, random: Random) -> int:
        return self.cell(int(random() * self.across), int(random() * self.down))

    def cell_map(self) -> bytearray:
        """1 at every cell, and 0 elsewhere."""
        cells = bytearray(len(self.blocks))
        for row in map(self.row, range(self.down)):
            cells[row.start : row.stop : 2] = b"\1" * self.across
        return cells


def depth_first(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks, fresh, leap = quarry.blocks, quarry.cell_map(), 2 * quarry.stride
    here, stack = quarry.cell(0, 0), array("i")
    blocks[here], fresh[here] = BUSY, 0
    while True:
        options = []  # spelled out: this loop is most of the time that a maze takes
        if fresh[here - leap]:
            options.append(here - leap)
        if fresh[here + leap]:
            options.append(here + leap)
        if fresh[here - 2]:
            options.append(here - 2)
        if fresh[here + 2]:
            options.append(here + 2)
        if options:
            there = options[int(random() * len(options))]
            blocks[there] = blocks[(here + there) >> 1] = BUSY
            fresh[there] = 0
            stack.append(here)
        elif stack:
            there = stack.pop()
            blocks[here] = blocks[(here + there) >> 1] = OPEN
        else:
            blocks[here] = OPEN
            return
        here = there
        yield here


def prim(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks, fresh, steps = quarry.blocks, quarry.cell_map(), quarry.steps
    frontier = [quarry.any_cell(random)]
    fresh[frontier[0]] = 0
    while frontier:
        index = int(random() * len(frontier))
        here, frontier[index] = frontier[index], frontier[-1]
        frontier.pop()
        if joins := [step for step in steps if blocks[here + 2 * step] == OPEN]:
            blocks[here + joins[int(random() * len(joins))]] = OPEN
        blocks[here] = OPEN
        for step in steps:
            if fresh[there := here + 2 * step]:
                fresh[there], blocks[there] = 0, BUSY
                frontier.append(there)
        yield here


def _root(parents: array[int] | list[int], member: int) -> int:
    """Union-find, with path halving."""
    while (parent := parents[member]) != member:
        parents[member] = parents[parent]
        member = parents[member]
    return member


def kruskal(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks, across, total = quarry.blocks, quarry.across, quarry.across * quarry.down
    parents = array("i", range(total))
    walls = array("i", range(2 * total))  # each cell's right wall, then its lower one
    for last in range(2 * total - 1, -1, -1):
        index = int(random() * (last + 1))
        (number, lower), walls[index] = divmod(walls[index], 2), walls[last]
        row, column = divmod(number, across)
        if row + 1 < quarry.down if lower else column + 1 < across:
            one, other = _root(parents, number), _root(parents, number + (across if lower else 1))
            if one != other:
                parents[max(one, other)] = min(one, other)
                here, step = quarry.cell(column, row), quarry.stride if lower else 1
                blocks[here] = blocks[here + step] = blocks[here + 2 * step] = OPEN
                yield here + step


def wilson(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks, cells = quarry.blocks, quarry.cell_map()
    leaps = [2 * step for step in quarry.steps]
    blocks[quarry.cell(quarry.across // 2, quarry.down // 2)] = OPEN
    for row in range(quarry.down):
        for here in quarry.row(row):
            if blocks[here]:
                continue
            walk, blocks[here] = array("i", [here]), BUSY
            while True:
                if not cells[there := here + leaps[int(random() * 4)]]:
                    continue
                if blocks[there] == BUSY:  # the walk has met itself: rub out the loop
                    while walk[-1] != there:
                        blocks[walk.pop()] = blocks[walk.pop()] = WALL
                elif blocks[there] == WALL:
                    blocks[there] = blocks[between := (here + there) >> 1] = BUSY
                    walk.append(between)
                    walk.append(there)
                else:
                    break
                here = there
                yield here
            for square in (*walk, (here + there) >> 1):
                blocks[square] = OPEN
            yield here


def eller(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks, across, stride = quarry.blocks, quarry.across, quarry.stride
    parents = list(range(across))  # which of this row's cells are already joined
    for number in range(quarry.down):
        row, last = quarry.row(number), number == quarry.down - 1
        for column, here in enumerate(row):
            blocks[here] = OPEN
            if column:
                left, own = _root(parents, column - 1), _root(parents, column)
                if left != own and (last or random() < 0.5):
                    parents[own], blocks[here - 1] = left, OPEN
            yield here
        if last:
            return
        groups: dict[int, list[int]] = {}
        for column in range(across):
            groups.setdefault(_root(parents, column), []).append(column)
        parents = list(range(across))
        for columns in groups.values():
            certain = columns[int(random() * len(columns))]
            for column in columns:
                if column == certain or random() < 0.3:
                    parents[column] = certain
                    blocks[row[column] + stride] = OPEN
                    blocks[row[column] + 2 * stride] = BUSY
                    yield row[column] + stride


def hunt_and_kill(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks, fresh, steps = quarry.blocks, quarry.cell_map(), quarry.steps
    hunted = 0
    # The first fresh cell in reading order always touches the maze, so no hunt looks back.
    while (hunted := fresh.find(1, hunted)) >= 0:
        here = hunted
        if joins := [step for step in steps if blocks[here + 2 * step]]:
            blocks[here + joins[int(random() * len(joins))]] = OPEN
        while True:
            blocks[here], fresh[here] = OPEN, 0
            yield here
            if not (options := [step for step in steps if fresh[here + 2 * step]]):
                break
            step = options[int(random() * len(options))]
            blocks[here + step] = OPEN
            here += 2 * step


def growing_tree(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks, fresh, steps = quarry.blocks, quarry.cell_map(), quarry.steps
    here = quarry.any_cell(random)
    active, blocks[here], fresh[here] = [here], BUSY, 0
    while active:
        if random() < 0.25:
            index = int(random() * len(active))
            active[index], active[-1] = active[-1], active[index]
        here = active[-1]
        if options := [step for step in steps if fresh[here + 2 * step]]:
            step = options[int(random() * len(options))]
            blocks[here + step] = OPEN
            here += 2 * step
            blocks[here], fresh[here] = BUSY, 0
            active.append(here)
        else:
            blocks[active.pop()] = OPEN
        yield here


def sidewinder(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks = quarry.blocks
    for number in range(quarry.down):
        row, begun = quarry.row(number), 0
        for column, here in enumerate(row):
            blocks[here] = OPEN
            if column + 1 < len(row) and (number == 0 or random() < 0.5):
                blocks[here + 1] = OPEN
            elif number:
                blocks[row[begun + int(random() * (column + 1 - begun))] - quarry.stride] = OPEN
                begun = column + 1
            yield here


def binary_tree(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks = quarry.blocks
    for number in range(quarry.down):
        for column, here in enumerate(quarry.row(number)):
            blocks[here] = OPEN
            if number or column:
                upward = not column or (number and random() < 0.5)
                blocks[here - (quarry.stride if upward else 1)] = OPEN
            yield here


def division(quarry: Quarry, random: Random) -> Iterator[int]:
    blocks, stride, inner = quarry.blocks, quarry.stride, quarry.width - 2
    for y in range(1, quarry.height - 1):
        first = quarry.square((1, y))
        blocks[first : first + inner] = b"\1" * inner
    rooms = [(quarry.cell(0, 0), quarry.across, quarry.down)]
    while rooms:
        corner, across, down = rooms.pop()
        if min(across, down) < 2:
            continue
        if down > across or (down == across and random() < 0.5):
            cut = 1 + int(random() * (down - 1))
            wall, along, length = corner + (2 * cut - 1) * stride, 1, across
            rooms += (wall + stride, across, down - cut), (corner, across, cut)
        else:
            cut = 1 + int(random() * (across - 1))
            wall, along, length = corner + 2 * cut - 1, stride, down
            rooms += (wall + 1, across - cut, down), (corner, cut, down)
        door = wall + 2 * along * int(random() * length)
        for square in range(wall, wall + (2 * length - 1) * along, along):
            if square != door:
                blocks[square] = WALL
                yield square


def braid(quarry: Quarry, random: Random, share: float) -> Iterator[int]:
    """Knock a wall out of about `share` of the dead ends, which makes loops."""
    blocks, cells, steps = quarry.blocks, quarry.cell_map(), quarry.steps
    up, down = steps[:2]
    for row in range(quarry.down):
        for here in quarry.row(row):
            ways = blocks[here + up] + blocks[here + down] + blocks[here - 1] + blocks[here + 1]
            if ways == 1 and random() < share:
                walls = [s for s in steps if cells[here + 2 * s] and not blocks[here + s]]
                blocks[here + walls[int(random() * len(walls))]] = OPEN
                yield here


class Generator(NamedTuple):
    title: Message
    about: Message
    carve: Callable[[Quarry, Random], Iterator[int]]


GENERATORS = {
    "dfs": Generator(
        Message("Depth-first"),
        Message("Tunnels on until stuck, then backs up: long, winding passages."),
        depth_first,
    ),
    "prim": Generator(
        Message("Prim"), Message("Grows from anywhere on its edge: many short dead ends."), prim
    ),
    "kruskal": Generator(
        Message("Kruskal"),
        Message("Removes random walls between parts that are not yet joined."),
        kruskal,
    ),
    "wilson": Generator(
        Message("Wilson"),
        Message("Random walks with their loops rubbed out: every maze is as likely."),
        wilson,
    ),
    "eller": Generator(
        Message("Eller"), Message("Carves a row at a time, remembering only the last."), eller
    ),
    "hunt-and-kill": Generator(
        Message("Hunt-and-kill"),
        Message("Wanders until stuck, then hunts for an unvisited cell."),
        hunt_and_kill,
    ),
    "growing-tree": Generator(
        Message("Growing tree"),
        Message("Carves from its newest cell, and now and then a random one."),
        growing_tree,
    ),
    "sidewinder": Generator(
        Message("Sidewinder"),
        Message("Carves runs along each row, with one way up from each run."),
        sidewinder,
    ),
    "binary-tree": Generator(
        Message("Binary tree"),
        Message("Opens each cell up or left on the toss of a coin."),
        binary_tree,
    ),
    "division": Generator(
        Message("Recursive division"),
        Message("Splits each room with a wall that has one door."),
        division,
    ),
}
