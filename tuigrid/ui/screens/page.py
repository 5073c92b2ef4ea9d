"""A screen run by a table of named actions. Every screen and dialog in tuigrid is one."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events
from textual.screen import Screen

from tuigrid.core.errors import InputError
from tuigrid.ui.input.actions import EVERYWHERE, Action, key_label
from tuigrid.ui.sidebar.lines import Line, Span, width_of
from tuigrid.ui.sidebar.panel import Panel, Surface
from tuigrid.ui.sidebar.parts import Part
from tuigrid.ui.terminal.palette import Appearance

if TYPE_CHECKING:
    from tuigrid.storage.store import Store
    from tuigrid.ui.app import Shell

_USUAL = {action.name for action in EVERYWHERE}


class Footer(Part):
    """The main keys, each clickable. Those ranked lowest give way when the line is full."""

    def __init__(self, entries: Sequence[tuple[Action, str]]) -> None:
        self.entries = entries

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        entries = list(self.entries)
        while entries and sum(len(a.label) + len(key) + 3 for a, key in entries) - 2 > width:
            entries.remove(max(reversed(entries), key=lambda entry: entry[0].footer))
        left: list[Span] = []
        right: list[Span] = []
        for action, key in entries:
            click: dict[str, Any] = {"action": "trigger", "argument": action}
            (right if action.name in _USUAL else left).extend(
                (
                    Span(key, "accent", bold=True, **click),
                    Span(f" {action.label}", **click),
                    Span("  "),
                )
            )
        right = right[:-1]
        left = left if right else left[:-1]
        return [(*left, Span(" " * (width - width_of(left + right))), *right)]


class ActionScreen(Screen[None]):
    """Input calls `action_*` methods, which change state; `draw` then shows it, once a frame.

    An action may raise InputError: the user is shown the message.
    """

    GAME: ClassVar[str] = ""
    NAME: ClassVar[str] = "tuigrid"
    ABOUT: ClassVar[str] = ""
    """How to play, at the top of the help."""
    ACTIONS: ClassVar[Sequence[Action]] = ()
    ALLOW_SELECT = False
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()
        self._draw_due = False

    @property
    def shell(self) -> Shell:
        return cast("Shell", self.app)

    @property
    def store(self) -> Store:
        return self.shell.store

    @property
    def appearance(self) -> Appearance:
        return self.shell.appearance

    @classmethod
    def table(cls) -> Sequence[Action]:
        """Where actions share a key, the first that is available takes it."""
        return (*cls.ACTIONS, *EVERYWHERE)

    def available(self, name: str) -> bool:
        """Whether an action applies now. If not, its key and its footer entry are withdrawn."""
        return True

    def draw(self) -> None:
        """Bring the reactive state up to date with the game."""

    def paste(self, text: str) -> None:
        """Text from the terminal's paste."""

    def blurred(self) -> None:
        """The terminal has lost the focus."""

    def offered(self) -> list[Action]:
        return [action for action in self.table() if self.available(action.name)]

    def key_labels(self, action: Action) -> list[str]:
        return [key_label(key) for key in self._keys[action.name]]

    def footer(self) -> Footer:
        entries: dict[str, Action] = {}
        for action in self.table():
            if action.footer and (keys := self._keys[action.name]) and self.available(action.name):
                entries.setdefault(key_label(keys[0]), action)
        return Footer([(action, key) for key, action in entries.items()])

    @cached_property
    def _keys(self) -> dict[str, tuple[str, ...]]:
        """Each action's keys. One that the user has chosen is taken from its usual owner."""
        keymap, table = self.shell.keymap, self.table()
        keys = {action.name: keymap.keys(self.GAME, action) for action in table}
        chosen = [action for action in table if keymap.is_chosen(self.GAME, action)]
        taken = {key for a in chosen for key in keys[a.name] if key not in a.keys.split()}
        for action in table:
            if action not in chosen:
                keys[action.name] = tuple(key for key in keys[action.name] if key not in taken)
        return keys

    @cached_property
    def _by_key(self) -> dict[str, list[Action]]:
        actions: dict[str, list[Action]] = {}
        for action in self.table():
            for key in self._keys[action.name]:
                actions.setdefault(key, []).append(action)
        return actions

    def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Paste):
            self.perform("pasted", event.text)
            return
        names = [event.key]
        if event.is_printable and event.character and not event.key.startswith(("ctrl+", "alt+")):
            names += [event.character, event.character.lower()]  # Caps Lock changes nothing
        for name in names:
            for action in self._by_key.get(name, ()):
                if self.available(action.name):
                    self.trigger(action)
                    return

    def trigger(self, action: Action) -> None:
        arguments = () if action.argument is None else (action.argument,)
        self._act(action.method or action.name, *arguments, passive=action.passive)

    def perform(self, name: str, *arguments: Any) -> None:
        """Run an action by name, as a click does. It need not be in the table."""
        if name == "trigger":
            self.trigger(*arguments)
        elif self.available(name):
            listed = next((action for action in self.table() if action.name == name), None)
            if listed and not arguments:
                self.trigger(listed)
            else:
                self._act(name, *arguments, passive=bool(listed and listed.passive))

    def _act(self, name: str, *arguments: Any, passive: bool = False) -> None:
        if not passive:
            self.interrupt()
        self.guarded(getattr(self, f"action_{name}"), *arguments)

    def interrupt(self) -> None:
        """Called before any action that is not passive."""

    def guarded(self, call: Any, *arguments: Any) -> None:
        """Call something that may refuse the user's input, then redraw."""
        try:
            call(*arguments)
        except InputError as error:
            self.tell("That did not work", str(error))
        self.redraw()

    def tell(self, title: str, text: str) -> None:
        from tuigrid.ui.dialogs.common import notice

        self.app.push_screen(notice(title, text))

    def redraw(self) -> None:
        """Ask for a `draw`. A burst of changes gets one."""
        if not self._draw_due and self.ready.is_set():
            self._draw_due = self.call_later(self._draw_now)

    def _draw_now(self) -> None:
        self._draw_due = False
        if self.is_attached and self in self.app.screen_stack:
            self.draw()

    def restyle(self) -> None:
        """The theme or a display setting has changed."""
        self.redraw()
        for widget in self.walk_children():
            if isinstance(widget, Surface):
                widget.repaint()
        self.refresh()

    def rewind(self) -> None:
        for panel in self.walk_children(Panel):
            panel.rewind()

    def on_mount(self) -> None:
        self.ready.set()
        self.draw()

    def on_unmount(self) -> None:
        # Textual keeps the drawn lines of its last thousand widgets: 2 MB for each dialog closed.
        self._styles_cache.clear()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def action_pasted(self, text: str) -> None:
        self.paste(text)

    def action_paste(self) -> None:
        """Terminals do not hand over the clipboard, so this has only what was copied in here."""
        if self.app.clipboard:
            self.paste(self.app.clipboard)
        else:
            self.tell("Paste", "Use your terminal's paste: often ctrl+shift+v, or cmd+v.")

    def action_help(self) -> None:
        from tuigrid.ui.dialogs.help import Help

        self.app.push_screen(Help(self))

    def action_settings(self) -> None:
        from tuigrid.ui.dialogs.settings import Settings

        self.app.push_screen(Settings())

    def action_palette(self) -> None:
        from tuigrid.ui.dialogs.command_palette import Finder

        self.app.push_screen(Finder(self))

    def action_back(self) -> None:
        self.app.pop_screen()

    def action_quit(self) -> None:
        self.app.exit()
