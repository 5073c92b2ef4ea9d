"""A move is the square pressed, a start is presses on a dark board, and a state is what is lit."""

from collections.abc import Sequence

from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError
from tuigrid.core.geometry import Point
from tuigrid.core.message import Message
from tuigrid.session.rules import Ending, Outcome, Result, Rules

SQUARES = {f"{x},{y}": Point(x, y) for y in range(5) for x in range(5)}


def shuffle(dice: Dice) -> list[Point]:
    return [dice.pick(list(SQUARES.values())) for _ in range(9)]  # an odd count never cancels out


class LightsOut(Rules[list[Point], set[Point], Point]):
    def begin(self, start: list[Point]) -> set[Point]:
        return {at for at in SQUARES.values() if sum(at.distance(move) <= 1 for move in start) % 2}

    def apply(self, state: set[Point], move: Point) -> set[Point]:
        return state ^ self.begin([move])

    take_back = apply  # a second press cancels the first
    undoable = timed = True

    def outcome(self, state: set[Point]) -> Outcome:
        return Outcome.PLAYING if state else Outcome.WON

    def result(self, ending: Ending[list[Point], set[Point]]) -> Result:
        text = Message("Solved in {moves} moves", moves=ending.moves)
        return Result("5x5", "5x5", text, {"moves": ending.moves})

    def write_start(self, start: list[Point]) -> str:
        return self.write_moves(start, start)

    def read_start(self, text: str) -> list[Point]:
        return self.read_moves([], text)

    def write_moves(self, start: list[Point], moves: Sequence[Point]) -> str:
        return " ".join(f"{move.x},{move.y}" for move in moves)

    def read_moves(self, start: list[Point], text: str) -> list[Point]:
        if any(name not in SQUARES for name in text.split()):
            raise InputError(Message("squares run from 0,0 to 4,4"))
        return [SQUARES[name] for name in text.split()]
