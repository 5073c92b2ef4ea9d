"""Saying what a file's bare digits mean, beside a preview of the stage that they give."""

from collections.abc import Callable
from dataclasses import replace

from textual import events

from tuigrid.games.tanks import constants as c
from tuigrid.games.tanks.legend import GROUND_NAMES, GROUNDS, SYMBOLS, UnknownDigitError
from tuigrid.games.tanks.stage import DigitGrid, Stage
from tuigrid.games.tanks.ui.terrain import CLAY, FROST, SEA
from tuigrid.ui.dialogs.common import Choice, Question
from tuigrid.ui.input.actions import Call
from tuigrid.ui.screens.page import Page
from tuigrid.ui.sidebar.lines import Line, Span
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import Part
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import Appearance

_COLOURS = dict(zip(GROUNDS, (p.INK, CLAY, p.MOSS, p.MIST, SEA, FROST), strict=True))
_COLOURS |= {c.BASE: p.ORANGE, c.ENEMY: p.RED, c.PLAYER: p.GOLD}
_SYMBOLS = {block: symbol for symbol, block in SYMBOLS.items()}
_ANY_DIGIT = "6=road,7=road,8=road,9=road"


class _Preview(Part):
    """The field at a pixel a block, with a button for each digit in it."""

    def __init__(self, digits: DigitGrid) -> None:
        self.digits = digits

    def change(self, digit: str) -> None:
        if digit in self.digits.used:
            grounds, legend = list(GROUNDS), self.digits.legend
            following = grounds[(grounds.index(legend[digit]) + 1) % len(grounds)]
            self.digits = self.digits._replace(legend={**legend, digit: following})

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        def pixels(upper: str, lower: str) -> Span:
            if appearance.plain:
                return Span(_SYMBOLS.get(lower, lower))
            return Span("▀", _COLOURS[upper], _COLOURS[lower])

        beside: list[Line] = [
            (Span("Press a digit, or", "muted"),),
            (Span("click it.", "muted"),),
            (),
        ]
        for digit, block in self.digits.used.items():
            label, change = f" {digit}  {GROUND_NAMES[block]!s:<6}", Call(self.change, digit)
            swatch = pixels(block, block)
            beside.append((swatch, swatch, Span(" "), Span(label, "text", "raised", True, change)))
        rows = self.digits.blocks()
        beside += [()] * (len(rows) // 2 - len(beside))
        return [
            (*map(pixels, upper, lower), Span("  "), *words)
            for upper, lower, words in zip(rows[::2], rows[1::2], beside, strict=True)
        ]


class LegendDialog(Question):
    def __init__(self, stage: Stage, then: Callable[[Stage], object]) -> None:
        def use() -> None:
            then(replace(stage, rows=preview.digits.blocks(), digits=preview.digits))

        assert stage.digits
        preview = self._preview = _Preview(stage.digits)
        super().__init__(
            "What the digits mean", [preview], Choice("Use", use), Choice("Cancel"), width=51
        )
        self._body = Panel(self._click, "body")

    def _click(self, target: Callable[[], object]) -> None:
        target()
        self.changed()

    async def handle_input(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Key):
            self._preview.change(event.character or "")
        return await super().handle_input(event)


def read_or_ask(page: Page, read: Callable[[str], Stage], then: Callable[[Stage], object]) -> None:
    """Call `read` with a legend. If a digit has no default meaning, ask the user for one first."""
    try:
        stage = read("")
    except UnknownDigitError:
        if not (stage := read(_ANY_DIGIT)).digits:
            raise
        page.show_dialog(LegendDialog(stage, then))
    else:
        then(stage)
