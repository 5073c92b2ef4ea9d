"""The map editor's brushes, and the sidebar's palette of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tuigrid.ui.input.actions import Call
from tuigrid.ui.sidebar.lines import Line, Span, fit, on
from tuigrid.ui.sidebar.parts import Part
from tuigrid.ui.terminal.palette import Appearance


class Brush(NamedTuple):
    """`swatch` is two ASCII characters, shown in `colour`. A `piece` can be dragged, not filled."""

    symbol: str
    label: str
    swatch: str
    colour: int
    piece: bool = False


class Palette(Part):
    def __init__(
        self, brushes: Sequence[Brush], chosen: int, choose: Callable[[int], object]
    ) -> None:
        self.brushes, self.chosen, self.choose = brushes, chosen, choose

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        lines: list[Line] = []
        for index, brush in enumerate(self.brushes):
            lit = index == self.chosen
            entry = (
                Span(f"{index + 1}{'▶' if lit else ' '}", "accent" if lit else "muted"),
                Span(brush.swatch, "backdrop", brush.colour),
                Span(f" {brush.label}", bold=lit),
            )
            line = on(
                fit(entry, width // 2), "raised" if lit else "panel", Call(self.choose, index)
            )
            lines += [line] if index % 2 == 0 else [lines.pop() + line]
        return lines
