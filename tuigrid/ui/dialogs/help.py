"""The help for any screen: how to play, and every action with its keys."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label

from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.input.actions import Action, action
from tuigrid.ui.input.key_table import KeyTable
from tuigrid.ui.sidebar.lines import Line, Span, fit, spread, wrap


def command(table: KeyTable, listed: Action, perform: Callable[[Action], None]) -> Choice:
    """A row that names an action, shows its keys and performs it."""
    words, keys = listed.binding.help or listed.binding.label, "  ".join(table.labels(listed))
    return Choice(words, partial(perform, listed), detail=keys)


def _importance(listed: Action) -> tuple[bool, int, bool]:
    """What applies now comes first, and within a section the main keys, those of the footer."""
    return not listed.offered, listed.binding.section, not listed.binding.footer


class Help(Menu):
    """Choosing a row performs it."""

    def __init__(
        self, name: str, about: str, table: KeyTable, perform: Callable[[Action], None]
    ) -> None:
        listed = [each for each in table.actions if each.binding.name != "help"]
        listed.sort(key=_importance)
        choices = [command(table, each, perform) for each in listed]
        super().__init__(f"{name}: help", choices, width=74)
        self._how, self._names = about, [each.binding.name for each in listed]

    def content(self) -> Iterable[Widget]:
        return Label(Content(self._how), id="how"), *super().content()

    def rows_wanted(self, width: int) -> int:
        return len(wrap(self._how, width - 2)) + 1 + len(self.choices)

    def row(self, index: int, width: int) -> Line:
        choice = self.choices[index]
        left = *fit([Span(str(choice.detail), "accent", bold=True)], 15), Span(f" {choice.label}")
        if index != self.rows.highlighted:
            return left
        return spread(left, (Span(self._names[index], "muted"),), width)  # for settings.toml

    @action("? f1", "Close")
    def action_help(self) -> None:
        self.action_close()
