"""A small, whole picture among text."""

from tuigrid.games.puzzle.pictures import Picture
from tuigrid.ui.board.painter import cell_runs
from tuigrid.ui.sidebar.lines import Line, Span, Target, centred
from tuigrid.ui.sidebar.parts import Part
from tuigrid.ui.terminal.palette import Appearance


class Thumbnail(Part):
    """Keep it from frame to frame: it remembers its lines. A click performs `action`."""

    def __init__(self, picture: Picture, rows: int, action: Target) -> None:
        self.picture, self.rows, self.action = picture, rows, action
        self._drawn: dict[tuple[int, int], list[Line]] = {}

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        if (width, self.rows) not in self._drawn:
            image = self.picture.image
            zoom = min(width / image.width, 2 * self.rows / image.height)
            across, rows = max(round(image.width * zoom), 1), max(round(image.height * zoom / 2), 1)
            pixels = self.picture.fitted(across, 2 * rows)
            lines = []
            for upper, lower in zip(pixels[::2], pixels[1::2], strict=True):
                runs = cell_runs(("▀", *pair) for pair in zip(upper, lower, strict=True))
                lines.append(centred(tuple(Span(*run, action=self.action) for run in runs), width))
            self._drawn[width, self.rows] = lines
        return self._drawn[width, self.rows]
