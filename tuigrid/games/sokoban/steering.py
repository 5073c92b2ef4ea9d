"""Mouse play: walking to a square, and taking one box anywhere in the fewest pushes or pulls."""

from collections.abc import Iterable, Set
from copy import copy
from typing import NamedTuple

from tuigrid.games.sokoban.rules import Board, Position


class Push(NamedTuple):
    box: int
    letter: str


def walks(board: Board, boxes: Set[int], start: int, end: int = -1) -> dict[int, str]:
    """Map each square that the player can walk to, to the last step there. Stop early at `end`."""
    came, frontier = {start: ""}, [start]
    steps = [(letter, board.offsets[letter]) for letter in "lurd"]
    for square in frontier:
        if square == end:
            break
        for letter, step in steps:
            near = square + step
            if near not in came and near in board.floor and near not in boxes:
                came[near] = letter
                frontier.append(near)
    return came


def walk(board: Board, boxes: Set[int], start: int, end: int) -> str | None:
    """The shortest walk that moves no box, or None."""
    came = walks(board, boxes, start, end)
    if end not in came:
        return None
    letters = []
    while end != start:
        letters.append(came[end])
        end -= board.offsets[came[end]]
    return "".join(reversed(letters))


def movable(position: Position) -> set[int]:
    """The boxes that the player can walk to and push, or pull."""
    board, side = position.board, 1 if position.pulling else -1
    reached, free = walks(board, position.obstacles, position.player), board.floor - position.boxes
    return {
        box
        for box in position.boxes
        for step in (1, -1, board.width, -board.width)
        if (stand := box + side * step) in reached and {stand, box + step} <= free
        if stand + step in free or not position.pulling
    }


def pushes_in(board: Board, player: int, moves: str) -> list[Push]:
    """Return the pushes among moves that are in their true case."""
    pushes = []
    for letter in moves:
        player += board.offsets[letter]
        if letter.isupper():
            pushes.append(Push(player, letter))
    return pushes


def moves_for_pushes(board: Board, boxes: Set[int], player: int, pushes: Iterable[Push]) -> str:
    """Write pushes as LURD, with the shortest walk to each."""
    boxes, moves = set(boxes), []
    for box, letter in pushes:
        step = board.offsets[letter]
        moves += [walk(board, boxes, player, box - step) or "", letter]
        boxes ^= {box, box + step}
        player = box
    return "".join(moves)


class BoxRoutes:
    """Every square that one box can be pushed to, or pulled to, while the others stay put."""

    def __init__(self, position: Position, box: int) -> None:
        self.box, self._position = box, position
        board, free = position.board, position.board.floor - (position.boxes - {box})
        self._side = side = 1 if position.pulling else -1  # where the player stands, along a push
        pushes = [(letter, board.offsets[letter]) for letter in "LURD"]
        components = _Biconnected(free, box, [step for _, step in pushes])
        reached = walks(board, position.obstacles, position.player)
        # A state is where the box is and the push that brought it there.
        self._before: dict[tuple[int, str], tuple[int, str]] = {}
        self.targets: dict[int, str] = {}
        frontier = [(box, "")]
        for state in frontier:
            square, last = state
            for letter, step in sorted(pushes, key=lambda push: push[0] != last):  # straight first
                following, stand = (square + step, letter), square + side * step
                if following in self._before or not {square + step, stand, stand + step} <= free:
                    continue
                if (
                    components.connects(square, square + side * board.offsets[last], stand)
                    if last
                    else stand in reached
                ):
                    self._before[following] = state
                    self.targets.setdefault(*following)
                    frontier.append(following)
        self.targets.pop(box, None)

    def moves_to(self, target: int) -> str:
        """The walks and pushes that take the box to one of `targets`."""
        pushes, state = [], (target, self.targets[target])
        while state[1]:
            letter, state = state[1], self._before[state]
            pushes.append(Push(state[0], letter))
        position, moves = copy(self._position), []
        position.boxes, board = set(position.boxes), position.board
        for box, letter in reversed(pushes):
            stand = box + self._side * board.offsets[letter]
            way = walk(board, position.obstacles, position.player, stand) or ""
            moves.append(position.play(way + letter))
        return "".join(moves)


class _Biconnected:
    """Biconnected components (Hopcroft and Tarjan) of the floor that is free of other boxes.

    They say in constant time whether the player can get round a box. A flood fill for each push
    would take minutes on a large board.
    """

    def __init__(self, free: Set[int], root: int, steps: list[int]) -> None:
        self._order = order = {root: 0}
        low, parent = {root: 0}, {root: root}
        stack = [(root, iter(steps))]
        while stack:
            square, untried = stack[-1]
            for step in untried:
                near = square + step
                if near in order:
                    low[square] = min(low[square], order[near])
                elif near in free:
                    order[near] = low[near] = len(order)
                    parent[near] = square
                    stack.append((near, iter(steps)))
                    break
            else:
                stack.pop()
                low[parent[square]] = min(low[parent[square]], low[square])
        # For each square, the component of the edge to its parent.
        self._block: dict[int, int] = {}
        for square, above in parent.items():
            self._block[square] = square if low[square] >= order[above] else self._block[above]

    def connects(self, square: int, first: int, second: int) -> bool:
        """Whether two neighbours of `square` are connected without it."""
        blocks = (self._block[max(square, n, key=self._order.__getitem__)] for n in (first, second))
        return next(blocks) == next(blocks)
