"""Shorter solutions, found by searching the positions near known ones."""

import heapq
import time
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from tuigrid.games.sokoban.coach.deadlock import dead_squares
from tuigrid.games.sokoban.rules import Board, Position
from tuigrid.games.sokoban.steering import Push, pushes_in, spelled

State = tuple[frozenset[int], int]  # the boxes and the player
_FIRST_VICINITY = 300
_MOST_SQUARES = 12_000_000  # boxes held over all states, which bounds the memory
_OTHER_BOX = 4  # moving on with one box strays less than starting on another


class Shortest(NamedTuple):
    """`complete` means that every position was searched, so both are the best there are."""

    by_moves: str
    by_pushes: str
    complete: bool


class _OutOfRoomError(Exception):
    pass


def pushes_of(moves: str) -> int:
    return sum(map(str.isupper, moves))


class _Search:
    def __init__(self, board: Board, deadline: float) -> None:
        self.board, self.deadline = board, deadline
        self.live = board.floor - dead_squares(board)
        self.steps = [(letter, board.offsets[letter]) for letter in "LURD"]
        self.known: dict[State, list[tuple[State, int, Push]]] = {}
        self.held = 0

    def following(self, state: State) -> list[tuple[State, int, Push]]:
        """Each state one push on, with the moves that it takes."""
        if time.monotonic() > self.deadline or self.held > _MOST_SQUARES:
            raise _OutOfRoomError
        if state not in self.known:
            boxes, player = state
            found, distance, frontier = [], {player: 1}, [player]
            for square in frontier:
                for letter, step in self.steps:
                    near = square + step
                    if near in boxes:
                        if near + step in self.live and near + step not in boxes:
                            pushed = boxes ^ {near, near + step}, near
                            found.append((pushed, distance[square], Push(near, letter)))
                    elif near in self.board.floor and near not in distance:
                        distance[near] = distance[square] + 1
                        frontier.append(near)
            self.known[state] = found
            self.held += len(found) * (len(boxes) + 12)
        return self.known[state]

    def vicinity(self, solutions: Sequence[str], size: int) -> tuple[set[frozenset[int]], bool]:
        """The box arrangements nearest the solutions, and whether that is all of them."""
        order = count()
        queue: list[tuple[int, int, State, int]] = []
        for solution in solutions:
            position = Position(self.board)
            for letter in " " + solution:
                if letter == " " or (position.move(letter) or "").isupper():
                    state = frozenset(position.boxes), position.player
                    queue.append((0, next(order), state, -1))
                    self.following(state)
        seen: set[State] = set()
        size += len(queue)
        while queue and len(seen) < size:
            strayed, _, state, last = heapq.heappop(queue)
            if state not in seen:
                seen.add(state)
                for pushed, _, (box, letter) in self.following(state):
                    cost = strayed + (1 if box == last else _OTHER_BOX)
                    heapq.heappush(
                        queue, (cost, next(order), pushed, box + self.board.offsets[letter])
                    )
        return {boxes for boxes, _ in seen}, not queue

    def best(self, allowed: set[frozenset[int]], move_cost: int, push_cost: int) -> str:
        """Dijkstra's search, kept to the allowed arrangements."""
        board, order = self.board, count()
        before: dict[State, tuple[State, Push]] = {}
        start = board.boxes, board.player
        # The start goes unrecorded: a level that starts complete may have to come back to it.
        queue = [
            (moves * move_cost + push_cost, next(order), pushed, (board.boxes, -1), push)
            for pushed, moves, push in self.following(start)
        ]
        heapq.heapify(queue)
        while True:
            cost, _, state, parent, push = heapq.heappop(queue)
            if state in before or state[0] not in allowed:
                continue
            before[state] = parent, push
            if state[0] == board.goals:
                break
            for pushed, moves, push in self.following(state):
                further = cost + moves * move_cost + push_cost
                heapq.heappush(queue, (further, next(order), pushed, state, push))
        pushes = []
        while state in before:
            state, push = before[state]
            pushes.append(push)
        return spelled(board, board.boxes, board.player, pushes[::-1])


def shorten(board: Board, solutions: Sequence[str], seconds: float) -> Shortest:
    """Never longer than the best of `solutions`. The vicinity widens until time runs out."""
    search = _Search(board, time.monotonic() + seconds)
    by_pushes = min(solutions, key=lambda moves: (pushes_of(moves), len(moves)))
    by_moves = min(solutions, key=lambda moves: (len(moves), pushes_of(moves)))
    by_moves = spelled(board, board.boxes, board.player, pushes_in(board, board.player, by_moves))
    size, complete = _FIRST_VICINITY, False
    try:
        while not complete:
            allowed, whole = search.vicinity(sorted({by_moves, by_pushes}), size)
            by_moves = search.best(allowed, 1 << 24, 1)
            by_pushes = search.best(allowed, 1, 1 << 24)
            size, complete = size * 3, whole
    except _OutOfRoomError:
        pass
    return Shortest(by_moves, by_pushes, complete)
