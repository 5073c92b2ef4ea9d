"""Warnings that are instant and never wrong: dead squares, and frozen boxes.

They miss subtler losses, which the solver finds in the background.
"""

from collections.abc import Iterable, Set
from functools import cached_property
from typing import NamedTuple

from tuigrid.core.message import Message, plural
from tuigrid.games.sokoban.rules import Board

# How many boxes are looked at round one push. Leaving some out can only miss a deadlock.
_MOST_BOXES = 300
_IN_A_CORNER = Message("that box is stuck in a corner")
_AGAINST_A_WALL = Message("that box cannot get from this wall to a goal")
_ON_A_DEAD_SQUARE = Message("no goal can be reached from that square")


class Deadlock(NamedTuple):
    boxes: frozenset[int]
    reason: Message


def dead_squares(board: Board) -> frozenset[int]:
    """Where a box could never reach a goal, even with every other box gone."""
    live, frontier = set(board.goals), list(board.goals)
    for square in frontier:
        for step in (1, -1, board.width, -board.width):
            pulled = square + step
            if pulled not in live and pulled in board.floor and pulled + step in board.floor:
                live.add(pulled)
                frontier.append(pulled)
    return board.floor - live


class DeadlockDetector:
    """Follows one board's boxes, and looks only at what has moved since it last looked."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._boxes: frozenset[int] = frozenset()
        self._found: Deadlock | None = None

    @cached_property
    def dead(self) -> frozenset[int]:
        return dead_squares(self.board)

    def check(self, boxes: Set[int]) -> Deadlock | None:
        if boxes != self._boxes:
            suspects = boxes - self._boxes | (self._found.boxes & boxes if self._found else set())
            if self._found and not self._found.boxes <= boxes:
                suspects = boxes  # the last deadlock is undone, but it may have hidden another
            self._boxes, self._found = frozenset(boxes), self._examine(boxes, suspects)
        return self._found

    def _examine(self, boxes: Set[int], suspects: Set[int]) -> Deadlock | None:
        board = self.board
        if stranded := frozenset(suspects & self.dead):
            if len(stranded) > 1:
                reason = plural(
                    "{count} box can never reach a goal",
                    "{count} boxes can never reach a goal",
                    len(stranded),
                )
                return Deadlock(stranded, reason)
            (box,) = stranded
            walled = [not {box - s, box + s} <= board.floor for s in (1, board.width)]
            if all(walled):
                return Deadlock(stranded, _IN_A_CORNER)
            if any(walled):
                return Deadlock(stranded, _AGAINST_A_WALL)
            return Deadlock(stranded, _ON_A_DEAD_SQUARE)
        frozen = self._frozen(self._touching(boxes, suspects))
        if loose := frozen - board.goals:
            guilty = frozenset(self._touching(frozen, loose))
            reason = plural(
                "{count} box is blocked for good",
                "{count} boxes block each other for good",
                len(guilty),
            )
            return Deadlock(guilty, reason)
        return None

    def _touching(self, boxes: Set[int], seeds: Iterable[int]) -> set[int]:
        frontier = sorted(seeds)
        found, most = set(frontier), len(frontier) + _MOST_BOXES
        for box in frontier:
            for near in (box - 1, box + 1, box - self.board.width, box + self.board.width):
                if near in boxes and near not in found and len(found) < most:
                    found.add(near)
                    frontier.append(near)
        return found

    def _frozen(self, boxes: set[int]) -> set[int]:
        """Return the frozen boxes: take away each box that could move, until no other can."""
        floor, dead, width = self.board.floor, self.dead, self.board.width
        unchecked = list(boxes)
        while unchecked:
            box = unchecked.pop()
            for step in (1, width) if box in boxes else ():
                ends = {box - step, box + step}
                if ends <= floor and ends.isdisjoint(boxes) and not ends <= dead:
                    boxes.remove(box)
                    unchecked += boxes & {box - 1, box + 1, box - width, box + width}
                    break
        return boxes
