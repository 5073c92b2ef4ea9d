"""Mouse play: walking to a square, and pushing one box anywhere in the fewest pushes."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from tuigrid.games.sokoban.rules import Board, Position


class Push(NamedTuple):
    box: int
    letter: str


def walks(board: Board, boxes: Set[int], start: int, end: int = -1) -> dict[int, str]:
    """Each square the player can walk to, with the last step there. It stops early at `end`."""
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


def pushes_in(board: Board, player: int, moves: str) -> list[Push]:
    """The pushes of moves in their true case."""
    pushes = []
    for letter in moves:
        player += board.offsets[letter]
        if letter.isupper():
            pushes.append(Push(player, letter))
    return pushes


def spelled(board: Board, boxes: Set[int], player: int, pushes: Iterable[Push]) -> str:
    """Pushes as LURD, with the shortest walk to each."""
    boxes, moves = set(boxes), []
    for box, letter in pushes:
        step = board.offsets[letter]
        moves += [walk(board, boxes, player, box - step) or "", letter]
        boxes ^= {box, box + step}
        player = box
    return "".join(moves)


class BoxRoutes:
    """Every square that one box can be pushed to while the others stay put."""

    def __init__(self, position: Position, box: int) -> None:
        self.board, self.box, self._player = position.board, box, position.player
        self._others = frozenset(position.boxes - {box})
        board, free = self.board, self.board.floor - self._others
        pushes = [(letter, board.offsets[letter]) for letter in "LURD"]
        blocks = _Blocks(free, box, [step for _, step in pushes])
        reached = walks(board, position.boxes, position.player)
        # A state is where the box is and the push that brought it there.
        self._before: dict[tuple[int, str], tuple[int, str]] = {}
        self.targets: dict[int, str] = {}
        frontier = [(box, "")]
        for state in frontier:
            square, last = state
            for letter, step in sorted(pushes, key=lambda push: push[0] != last):  # straight first
                following, behind = (square + step, letter), square - step
                if following in self._before or square + step not in free or behind not in free:
                    continue
                if (
                    blocks.joined(square, square - board.offsets[last], behind)
                    if last
                    else behind in reached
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
        return spelled(self.board, self._others | {self.box}, self._player, pushes[::-1])


class _Blocks:
    """Biconnected components (Hopcroft and Tarjan), which answer in constant time whether the
    player can get round a box. A flood fill for each push would take minutes on a large board."""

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
        self._block: dict[int, int] = {}  # of the edge from each square to its parent
        for square, above in parent.items():
            self._block[square] = square if low[square] >= order[above] else self._block[above]

    def joined(self, square: int, first: int, second: int) -> bool:
        """Whether two neighbours of `square` are connected without it."""
        blocks = (self._block[max(square, n, key=self._order.__getitem__)] for n in (first, second))
        return next(blocks) == next(blocks)
