"""The help for any screen: how to play, and every action with its keys."""

from collections.abc import Iterable
from functools import partial

from tuigrid.ui.dialogs.common import LIST_KEYS, Choice, Menu
from tuigrid.ui.input.actions import Action
from tuigrid.ui.screens.page import ActionScreen
from tuigrid.ui.sidebar.lines import Line, Span, fit, spread
from tuigrid.ui.sidebar.parts import Gap, Part, Rows, Text


def command(screen: ActionScreen, action: Action) -> Choice:
    """A row that names an action, shows its keys and performs it."""
    keys = "  ".join(screen.key_labels(action))
    return Choice(action.help or action.label, partial(screen.perform, action.name), detail=keys)


class Help(Menu):
    """Choosing a row performs it."""

    ACTIONS = (*LIST_KEYS, Action("help", "? f1", "Close", method="close"))
    WIDTH = 74

    def __init__(self, screen: ActionScreen) -> None:
        actions = sorted(screen.table(), key=lambda action: not screen.available(action.name))
        actions = [action for action in actions if action.name != "help"]
        choices = [command(screen, action) for action in actions]
        super().__init__(f"{screen.NAME}: help", choices)
        self.how = screen.ABOUT
        self.names = [action.name for action in actions]

    def content(self) -> Iterable[Part]:
        yield Text(self.how).optional()
        yield Gap().optional(0)
        yield Rows(len(self.choices), self._row, self.chosen)

    def _row(self, index: int, width: int) -> Line:
        choice = self.choices[index]
        keys = fit([Span(choice.detail, "accent", bold=True)], 15)
        name = self.names[index] if index == self.chosen else ""  # for settings.toml
        return spread(
            (*keys, Span(" " + choice.label)), (Span(name, "muted"),) if name else (), width
        )
