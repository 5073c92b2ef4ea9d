"""A bar chart of recent results."""

from collections.abc import Sequence

from tuigrid.storage.statistics import Measure
from tuigrid.ui.sidebar.lines import Line, Span
from tuigrid.ui.sidebar.parts import Part
from tuigrid.ui.terminal.palette import Appearance, mix


class Trend(Part):
    """The latest values that fit, oldest on the left, from zero. The best is picked out."""

    def __init__(self, values: Sequence[float], measure: Measure, colour: int, height: int) -> None:
        self.values, self.measure, self.colour, self.height = values, measure, colour, height

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        values = self.values[-max((width - 8) // 2, 1) :]
        top = max(*values, 1e-9)
        labels = {0: self.measure.show(top), self.height - 1: self.measure.show(0)}
        margin = max(map(len, labels.values()))
        pitch = min(max((width - margin - 2) // len(values), 2), 6)
        best = (max if self.measure.highest else min)(values)
        colour = appearance.legible(self.colour)
        lines: list[Line] = []
        for row in range(self.height):
            spans = [Span(f"{labels.get(row, ''):>{margin}} ", "muted"), Span("│", "faint")]
            for value in values:
                halves = max(round(2 * self.height * value / top), 1) - 2 * (self.height - 1 - row)
                ink = colour if value == best else mix(colour, appearance.backdrop, 0.5)
                if halves >= 2 and not appearance.plain:
                    spans.append(Span(" " * (pitch - 1), ink, ink))
                else:
                    glyph = (
                        " "
                        if halves < 1
                        else "▄"
                        if not appearance.plain
                        else "#"
                        if halves > 1
                        else "."
                    )
                    spans.append(Span(glyph * (pitch - 1), ink))
                spans.append(Span(" "))
            lines.append(tuple(spans))
        return lines
