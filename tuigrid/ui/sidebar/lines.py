"""Lines of styled, clickable text. Users' words go through here as text, never as markup."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from tuigrid.core.text import clean
from tuigrid.ui.board.painter import Cell, Viewport
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.terminal.palette import Appearance, Colour


class Span(NamedTuple):
    """A run of text. Clicking it performs `action` on the screen, with `argument` if it has one."""

    text: str
    ink: Colour = "text"
    paper: Colour | None = None
    bold: bool = False
    action: str = ""
    argument: Any = None


Line = tuple[Span, ...]


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def shorten(text: str, width: int) -> str:
    text = clean(text[: 4 * max(width, 0) + 40])
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fit(line: Iterable[Span], width: int, filler: Span | None = None) -> Line:
    """Exactly `width` cells: cut with an ellipsis, or padded in the manner of `filler`."""
    spans = []
    for span in line:
        if width <= 0:
            break
        text = shorten(span.text, width)
        spans.append(span if text == span.text else span._replace(text=text))
        width -= cell_len(text)
    if width > 0:
        spans.append((filler or Span(""))._replace(text=" " * width))
    return tuple(spans)


def spread(left: Line, right: Line, width: int) -> Line:
    """One at each end. The left gives way."""
    room = width - width_of(right)
    return (*fit(left, room - 1), Span(" "), *right) if room > 1 else fit(right, width)


def centred(line: Line, width: int) -> Line:
    return fit((Span(" " * ((width - width_of(line)) // 2)), *line), width)


def on(line: Line, paper: Colour, action: str = "", argument: Any = None) -> Line:
    """The line on a background, and clickable, wherever it has no such thing of its own."""
    return tuple(
        Span(
            *span[:2],
            paper if span.paper is None else span.paper,
            span.bold,
            *(span[4:] if span.action else (action, argument)),
        )
        for span in line
    )


def wrap(text: str, width: int) -> list[str]:
    """Break at spaces, or anywhere in a word that is too long, counting cells."""
    width = max(width, 2)
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in clean(paragraph).split():
            if cell_len(line) + cell_len(word) + 1 <= width and line:
                line += " " + word
            else:
                *whole, rest = chop_cells(word, width) or [""]
                lines += [line, *whole] if line else whole
                line = rest
        lines.append(line)
    return lines


def bar(share: float, width: int, colour: Colour, appearance: Appearance) -> Line:
    """A progress bar. It is full only when the work is, and empty only when none is done."""
    filled = width if share >= 1 else 0 if share <= 0 else min(round(share * width), width - 1) or 1
    done, rest = ("#", "-") if appearance.plain else ("━", "━")
    return Span(done * filled, colour), Span(rest * (width - filled), "faint")


def cell_runs(cells: Iterable[Cell]) -> list[Cell]:
    """Join neighbouring cells that can share their colours: escape codes cost more than text."""
    runs: list[Cell] = []
    text, ink, paper = "", -1, -1
    for character, cell_ink, cell_paper in cells:
        if cell_paper == paper and (cell_ink == ink or character == " "):
            text += character
        elif cell_paper == paper and text.isspace():
            text, ink = text + character, cell_ink
        else:
            if text:
                runs.append((text, ink, paper))
            text, ink, paper = character, cell_ink, cell_paper
    return [*runs, (text, ink, paper)] if text else runs


def still(scene: Scene, width: int, height: int, appearance: Appearance) -> list[Line]:
    """A scene as a picture among text: a preview, a minimap, the art on a card."""
    if width < 1 or height < 1:
        return []
    view = Viewport(scene, width, height, appearance)
    view.signed = False
    view.update()
    return [tuple(Span(*run) for run in cell_runs(view.cells(y, 0, width))) for y in range(height)]
