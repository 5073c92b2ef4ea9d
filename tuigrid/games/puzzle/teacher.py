"""The hint that teaches: the next move by the human method, and the reason for it."""

from tuigrid.games.puzzle.rules import Board
from tuigrid.games.puzzle.solver.lines import Lesson, lessons


class Teacher:
    """It keeps its plan while that is followed, since a step may undo part of the last."""

    def __init__(self) -> None:
        self._plan: dict[Board, tuple[int, Lesson]] = {}

    def advice(self, board: Board) -> tuple[int, Lesson]:
        """The tile to slide on an unfinished board, and the lesson that it is part of."""
        if board not in self._plan:
            self._plan, here = {}, board
            for lesson in lessons(board):
                for tile in lesson.moves:
                    self._plan[here] = tile, lesson  # the later visit wins, so it never goes round
                    here = here.after([tile])
        return self._plan[board]
