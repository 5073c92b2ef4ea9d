"""Ten ways to carve a maze. Each leaves a spanning tree of the cells, and none recurses.

A generator changes the grid's blocks and yields the square that it is working on, so the same code
makes a maze at full speed and shows it being made. Seeded mazes depend on the order in which each
generator draws from `random`.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tuigrid.core.message import Message
from tuigrid.games.maze.grid import OPEN, WALL, Grid

BUSY = 2  # a block that a generator has not finished with
Random = Callable[[], float]


class CellGrid(Grid):
    """A grid of `across` by `down` cells, all wall at first. A cell is a block at odd x and y.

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
        """Return a layer with 1 at every cell, and 0 elsewhere."""
        cells = bytearray(len(self.blocks))
        for row in map(self.row, range(self.down)):
            cells[row.start : row.stop : 2] = b"\1" * self.across
        return cells


def depth_first(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks, unvisited, leap = grid.blocks, grid.cell_map(), 2 * grid.stride
    here, stack = grid.cell(0, 0), array("i")
    blocks[here], unvisited[here] = BUSY, 0
    while True:
        options = []  # unrolled, since this loop takes most of the time
        if unvisited[here - leap]:
            options.append(here - leap)
        if unvisited[here + leap]:
            options.append(here + leap)
        if unvisited[here - 2]:
            options.append(here - 2)
        if unvisited[here + 2]:
            options.append(here + 2)
        if options:
            there = options[int(random() * len(options))]
            blocks[there] = blocks[(here + there) // 2] = BUSY
            unvisited[there] = 0
            stack.append(here)
        elif stack:
            there = stack.pop()
            blocks[here] = blocks[(here + there) // 2] = OPEN
        else:
            blocks[here] = OPEN
            return
        here = there
        yield here


def prim(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks, unvisited, steps = grid.blocks, grid.cell_map(), grid.steps
    frontier = [grid.any_cell(random)]
    unvisited[frontier[0]] = 0
    while frontier:
        index = int(random() * len(frontier))
        here, frontier[index] = frontier[index], frontier[-1]
        frontier.pop()
        if joins := [step for step in steps if blocks[here + 2 * step] == OPEN]:
            blocks[here + joins[int(random() * len(joins))]] = OPEN
        blocks[here] = OPEN
        for step in steps:
            if unvisited[there := here + 2 * step]:
                unvisited[there], blocks[there] = 0, BUSY
                frontier.append(there)
        yield here


def _root(parents: array[int] | list[int], member: int) -> int:
    """Return the root of a member's set in a union-find forest, halving the path on the way."""
    while (parent := parents[member]) != member:
        parents[member] = parents[parent]
        member = parents[member]
    return member


def kruskal(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks, across, total = grid.blocks, grid.across, grid.across * grid.down
    parents = array("i", range(total))
    walls = array("i", range(2 * total))  # each cell's right wall, then its lower one
    for last in range(2 * total - 1, -1, -1):
        index = int(random() * (last + 1))
        (number, lower), walls[index] = divmod(walls[index], 2), walls[last]
        row, column = divmod(number, across)
        if row + 1 < grid.down if lower else column + 1 < across:
            one, other = _root(parents, number), _root(parents, number + (across if lower else 1))
            if one != other:
                parents[max(one, other)] = min(one, other)
                here, step = grid.cell(column, row), grid.stride if lower else 1
                blocks[here] = blocks[here + step] = blocks[here + 2 * step] = OPEN
                yield here + step


def wilson(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks, cells = grid.blocks, grid.cell_map()
    leaps = [2 * step for step in grid.steps]
    blocks[grid.cell(grid.across // 2, grid.down // 2)] = OPEN
    for row in range(grid.down):
        for here in grid.row(row):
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
                    blocks[there] = blocks[between := (here + there) // 2] = BUSY
                    walk.append(between)
                    walk.append(there)
                else:
                    break
                here = there
                yield here
            for square in (*walk, (here + there) // 2):
                blocks[square] = OPEN
            yield here


def eller(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks, across, stride = grid.blocks, grid.across, grid.stride
    parents = list(range(across))  # which of this row's cells are already joined
    for number in range(grid.down):
        row, last = grid.row(number), number == grid.down - 1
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


def hunt_and_kill(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks, unvisited, steps = grid.blocks, grid.cell_map(), grid.steps
    hunted = 0
    # The first fresh cell in reading order always touches the maze, so no hunt looks back.
    while (hunted := unvisited.find(1, hunted)) >= 0:
        here = hunted
        if joins := [step for step in steps if blocks[here + 2 * step]]:
            blocks[here + joins[int(random() * len(joins))]] = OPEN
        while True:
            blocks[here], unvisited[here] = OPEN, 0
            yield here
            if not (options := [step for step in steps if unvisited[here + 2 * step]]):
                break
            step = options[int(random() * len(options))]
            blocks[here + step] = OPEN
            here += 2 * step


def growing_tree(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks, unvisited, steps = grid.blocks, grid.cell_map(), grid.steps
    here = grid.any_cell(random)
    active, blocks[here], unvisited[here] = [here], BUSY, 0
    while active:
        if random() < 0.25:
            index = int(random() * len(active))
            active[index], active[-1] = active[-1], active[index]
        here = active[-1]
        if options := [step for step in steps if unvisited[here + 2 * step]]:
            step = options[int(random() * len(options))]
            blocks[here + step] = OPEN
            here += 2 * step
            blocks[here], unvisited[here] = BUSY, 0
            active.append(here)
        else:
            blocks[active.pop()] = OPEN
        yield here


def sidewinder(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks = grid.blocks
    for number in range(grid.down):
        row, begun = grid.row(number), 0
        for column, here in enumerate(row):
            blocks[here] = OPEN
            if column + 1 < len(row) and (number == 0 or random() < 0.5):
                blocks[here + 1] = OPEN
            elif number:
                blocks[row[begun + int(random() * (column + 1 - begun))] - grid.stride] = OPEN
                begun = column + 1
            yield here


def binary_tree(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks = grid.blocks
    for number in range(grid.down):
        for column, here in enumerate(grid.row(number)):
            blocks[here] = OPEN
            if number or column:
                upward = not column or (number and random() < 0.5)
                blocks[here - (grid.stride if upward else 1)] = OPEN
            yield here


def division(grid: CellGrid, random: Random) -> Iterator[int]:
    blocks, stride, inner = grid.blocks, grid.stride, grid.width - 2
    for y in range(1, grid.height - 1):
        first = grid.square((1, y))
        blocks[first : first + inner] = b"\1" * inner
    rooms = [(grid.cell(0, 0), grid.across, grid.down)]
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


def braid(grid: CellGrid, random: Random, share: float) -> Iterator[int]:
    """Knock a wall out of about `share` of the dead ends, which makes loops."""
    blocks, cells, steps = grid.blocks, grid.cell_map(), grid.steps
    up, down = steps[:2]
    for row in range(grid.down):
        for here in grid.row(row):
            ways = blocks[here + up] + blocks[here + down] + blocks[here - 1] + blocks[here + 1]
            if ways == 1 and random() < share:
                walls = [s for s in steps if cells[here + 2 * s] and not blocks[here + s]]
                blocks[here + walls[int(random() * len(walls))]] = OPEN
                yield here


class Generator(NamedTuple):
    title: Message
    about: Message
    carve: Callable[[CellGrid, Random], Iterator[int]]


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
