"""Dialogs: a question with buttons, a list to choose from, and a line to type."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from tuigrid.core.text import clean
from tuigrid.ui.input.actions import Action
from tuigrid.ui.screens.page import ActionScreen
from tuigrid.ui.sidebar.lines import Line, Span, shorten, spread, wrap
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Part, Row, Rows, Text
from tuigrid.ui.terminal.palette import Colour

_MOST_LINES = 14
_CLOSE = (Action("close", "escape", "Close"), Action("quit", "ctrl+q ctrl+c", "Quit"))
LIST_KEYS = (
    Action("list_up", "up k w shift+tab", "Up", method="shift", argument=-1),
    Action("list_down", "down j s tab", "Down", method="shift", argument=1),
    Action("list_page_up", "pageup", "Page up", method="shift", argument=-10),
    Action("list_page_down", "pagedown", "Page down", method="shift", argument=10),
    Action("list_first", "home", "First", method="shift", argument=-(10**9)),
    Action("list_last", "end", "Last", method="shift", argument=10**9),
    Action("accept", "enter space", "Choose"),
)


class Modal(ActionScreen):
    """A card over the screen below. Escape, its cross or a click outside closes it."""

    WIDTH: ClassVar[int] = 48

    def __init__(self, title: str, ink: Colour = "accent") -> None:
        super().__init__()
        self.heading, self.ink = title, ink
        self._panel = Panel(margin=(0, 1))
        self._card = Vertical(self._panel, id="card")

    def content(self) -> Iterable[Part]:
        raise NotImplementedError

    @classmethod
    def table(cls) -> Sequence[Action]:
        return (*cls.ACTIONS, *_CLOSE)

    def compose(self) -> ComposeResult:
        yield self._card

    def draw(self) -> None:
        close = Span(" × ", "muted", action="close")
        title = Row(Span(self.heading, self.ink, bold=True), right=(close,))
        self._panel.parts = (title, Gap(), *self.content())
        room = self.app.size
        width = min(self.WIDTH, room.width)
        wanted = self.rows_wanted(width - 2)
        self._card.styles.width, self._card.styles.height = width, min(wanted + 2, room.height)
        # Over the board, where it fits, so that the sidebar can still be read.
        below = [s for s in self.app.screen_stack if not isinstance(s, Modal)][-1]
        sidebars = [panel.outer_size.width for panel in below.query("#sidebar") if panel.display]
        beside = sum(sidebars) if width + sum(sidebars) <= room.width else 0
        self._card.styles.offset = (-(beside // 2), 0)

    def rows_wanted(self, width: int) -> int:
        return self._panel.get_content_height(self.app.size, self.app.size, width)

    def finish(self, then: Callable[..., object] | None = None, *arguments: Any) -> None:
        """Close, then carry on in the screen underneath."""
        if self.is_active:
            self.app.pop_screen()
            below = self.app.screen
            if then is not None and isinstance(below, ActionScreen):
                below.guarded(then, *arguments)

    def action_close(self) -> None:
        self.finish()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self._card.region.contains(event.screen_x, event.screen_y):
            self.action_close()


class Choice(NamedTuple):
    """A button or a row that closes its dialog and calls `then`. `key` chooses it at once."""

    label: str
    then: Callable[[], object] | None = None
    key: str = ""
    detail: str = ""


class _Chooser(Modal):
    def __init__(self, title: str, choices: Sequence[Choice], chosen: int, ink: Colour) -> None:
        super().__init__(title, ink)
        self.choices, self.chosen = choices, chosen

    def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key):
            for choice in self.choices:
                if choice.key and choice.key in (event.key, event.character):
                    self.finish(choice.then)
                    return
        super().take(event)

    def action_shift(self, places: int) -> None:
        self.chosen = max(min(self.chosen + places, len(self.choices) - 1), 0)
        self.rewind()

    def action_accept(self) -> None:
        self.action_choose(self.chosen)

    def action_choose(self, index: int) -> None:
        self.finish(self.choices[index].then if self.choices else None)


class Dialog(_Chooser):
    """Words or parts above a row of buttons. The first button is the default."""

    ACTIONS = (
        Action("button_left", "left shift+tab", "Left", method="shift", argument=-1),
        Action("button_right", "right tab", "Right", method="shift", argument=1),
        Action("accept", "enter", "Choose"),
    )

    def __init__(
        self, title: str, body: str | Sequence[Part], *choices: Choice, ink: Colour = "accent"
    ) -> None:
        super().__init__(title, choices or (Choice("OK"),), 0, ink)
        self.body = [Text(body, most=_MOST_LINES)] if isinstance(body, str) else body

    def content(self) -> Iterable[Part]:
        yield from self.body
        yield Gap()
        yield Buttons(
            *(
                Button(f"{label} ({key})" if key else label, "choose", index, index == self.chosen)
                for index, (label, _, key, _) in enumerate(self.choices)
            )
        )


def notice(title: str, text: str) -> Modal:
    """Words too long for a dialog become a list that scrolls."""
    if len(wrap(text[:2000], Dialog.WIDTH - 4)) <= _MOST_LINES:
        return Dialog(title, text)
    return Menu(title, list(map(Choice, wrap(text[:200_000], Menu.WIDTH - 9))))


def confirm(title: str, text: str, verb: str, then: Callable[[], object]) -> Dialog:
    """Ask before something that cannot be taken back. Enter declines."""
    return Dialog(title, text, Choice("Cancel", key="n"), Choice(verb, then, "y"))


class Menu(_Chooser):
    """A list to choose from, with a line about the chosen row if `about` has one for each."""

    ACTIONS: ClassVar[Sequence[Action]] = LIST_KEYS
    WIDTH = 52

    def __init__(
        self, title: str, choices: Sequence[Choice], chosen: int = 0, about: Sequence[str] = ()
    ) -> None:
        super().__init__(title, choices, chosen, "accent")
        self.about = about

    def content(self) -> Iterable[Part]:
        yield Rows(len(self.choices), self._row, self.chosen)
        if self.about:
            yield Gap()
            lines = Text(self.about[self.chosen], "muted", most=3).lines(
                self.WIDTH - 4, self.appearance
            )
            yield from (Row(*line) for line in [*lines, (), (), ()][:3])

    def _row(self, index: int, width: int) -> Line:
        return choice_row(self.choices[index], width)


def choice_row(choice: Choice, width: int) -> Line:
    detail = Span(shorten(choice.detail or choice.key, width // 2) + " ", "muted")
    return spread((Span(choice.label),), (detail,), width)


class Prompt(Modal):
    """Asks for a line of text. If `parse` raises ValueError, it says why and stays open.

    It edits the line itself: keys sent on to a Textual `Input` would lose their place in a burst.
    """

    ACTIONS: ClassVar[Sequence[Action]] = (Action("accept", "enter", "OK"),)
    LONGEST = 2000

    def __init__(
        self,
        title: str,
        about: str,
        then: Callable[[Any], object],
        parse: Callable[[str], Any] = str,
        text: str = "",
    ) -> None:
        super().__init__(title)
        self.about, self.then, self.parse = about, then, parse
        self.text, self.caret, self.problem = text, len(text), ""
        self.fresh = True  # the offered text is selected: typing replaces it

    def content(self) -> Iterable[Part]:
        yield Text(self.about, "muted")
        yield self.field()
        yield Text(self.problem, "bad", most=4)
        yield Gap()
        yield Buttons(Button("OK", "accept", lit=True), Button("Cancel", "close"))

    def field(self) -> Part:
        start = max(self.caret - (self.WIDTH - 8) // (1 if self.text.isascii() else 2), 0)
        before, after = self.text[start : self.caret], self.text[self.caret :] + " "
        return Row(
            Span("> ", "accent", "raised"),
            Span(before, "backdrop", "info") if self.fresh else Span(before, "text", "raised"),
            Span(after[0], "backdrop", "accent"),
            Span(after[1:].ljust(self.WIDTH - 7 - len(before)), "text", "raised"),
        )

    def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Paste) or event.is_printable:
            typed = event.text if isinstance(event, events.Paste) else event.character or ""
            self._replace(self.caret, self.caret, clean(typed[: self.LONGEST]))
        elif event.key == "backspace":
            self._replace(max(self.caret - 1, 0), self.caret, "")
        elif event.key == "delete":
            self._replace(self.caret, self.caret + 1, "")
        elif event.key == "ctrl+u":
            self._replace(0, self.caret, "")
        elif event.key in ("left", "right", "home", "end"):
            places = {"left": -1, "right": 1, "home": -self.LONGEST, "end": self.LONGEST}
            self.caret = min(max(self.caret + places[event.key], 0), len(self.text))
        else:
            super().take(event)
            return
        self.fresh = False
        self.redraw()

    def _replace(self, start: int, stop: int, text: str) -> None:
        if self.fresh:
            start, stop = 0, len(self.text)
        self.text = (self.text[:start] + text + self.text[stop:])[: self.LONGEST]
        self.caret, self.problem = min(start + len(text), len(self.text)), ""

    def action_accept(self) -> None:
        try:
            value = self.parse(self.text.strip())
        except ValueError as error:
            self.problem = str(error)
        else:
            self.finish(self.then, value)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """A `parse` for Prompt."""

    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ValueError(f"Type a whole number from {least} to {most}.")
        return int(text)

    return parse
