"""What screens need from the app: the store, the clock, the looks, and keys in order."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Coroutine, Sequence
from typing import Any

from textual import events
from textual.app import App
from textual.filter import LineFilter, Monochrome

from tuigrid.storage.store import APP, Store
from tuigrid.ui.clock import Clock
from tuigrid.ui.input.keymap import Keymap
from tuigrid.ui.screens.page import ActionScreen
from tuigrid.ui.terminal import filters, themes

_DOUBLE_CLICK = 0.35
SWITCHES = {"ascii": False, "still": False, "sound": False}


class TypingScreen:
    """For a screen of Textual's widgets, which still needs typed text in order."""

    ready: asyncio.Event

    def typed(self, event: events.Key | events.Paste) -> bool:
        """False leaves the event to the widgets."""
        raise NotImplementedError


class Shell(App[None]):
    TITLE = "tuigrid"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # see finder.py

    def __init__(
        self,
        store: Store,
        clock: Clock | None = None,
        *,
        ascii: bool = False,
        theme: str | None = None,
        css_path: Sequence[Any] = (),
    ) -> None:
        """`ascii` and `theme` override the remembered settings for this run."""
        super().__init__(css_path=list(css_path))
        self.store, self.clock = store, clock or Clock()
        self.jobs: set[asyncio.Task[None]] = set()
        self.keymap = Keymap.load()
        self._last_press: tuple[object, int, float] = None, 0, 0
        self.switches = {name: store.setting(APP, name, off) for name, off in SWITCHES.items()}
        self.switches["ascii"] |= ascii
        for name, builtin in self.available_themes.items():
            if builtin.ansi:  # the art needs to know its colours
                self.unregister_theme(name)
        for own in themes.THEMES:
            self.register_theme(own)
        name = theme or store.setting(APP, "theme", themes.DEFAULT)
        self.theme = name if name in self.available_themes else themes.DEFAULT
        self._derive_looks()

    def _derive_looks(self) -> None:
        theme, ascii_only = self.current_theme, self.switches["ascii"]
        few_colours = self.console.color_system in ("standard", "windows")
        plain = ascii_only or self.no_color or few_colours
        self.appearance = themes.appearance_of(theme, plain=plain, still=self.switches["still"])
        self.surface_filters: list[LineFilter] = [filters.AsciiOnly()] if ascii_only else []
        if self.no_color or few_colours:
            colours = filters.NoColour() if self.no_color else filters.SixteenColours()
            colours.dark = theme.dark
            self.surface_filters.append(colours)
        elif self.console.color_system == "256":
            self.surface_filters.append(filters.ManyColours())
        self._widget_filters = [filters.NoControls(), *self.surface_filters]

    def get_line_filters(self) -> Sequence[LineFilter]:
        builtin = (f for f in super().get_line_filters() if not isinstance(f, Monochrome))
        return [*builtin, *self._widget_filters]

    def choose(self, setting: str, value: str | bool) -> None:
        """Change and remember the theme, or one of SWITCHES."""
        self.store.save(APP, setting, value)
        if isinstance(value, str):
            self.theme = value
        else:
            self.switches[setting] = value
        self._derive_looks()
        for screen in self.screen_stack:
            if isinstance(screen, ActionScreen):
                screen.restyle()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run a coroutine that outlives the input that began it. Its failure is the app's."""

        def done(task: asyncio.Task[None]) -> None:
            self.jobs.discard(task)
            if not task.cancelled() and task.exception():
                self.call_later(task.result)

        task = asyncio.create_task(work)
        self.jobs.add(task)
        task.add_done_callback(done)
        return task

    async def on_unmount(self) -> None:
        for task in self.jobs:
            if not task.cancelling():
                task.cancel()
        await asyncio.gather(*self.jobs, return_exceptions=True)

    def on_app_blur(self) -> None:
        if self.screen_stack and isinstance(self.screen, ActionScreen):
            self.screen.blurred()

    def ring(self) -> None:
        """The terminal's bell, if sound is on."""
        if self.switches["sound"]:
            self.bell()

    async def on_event(self, event: events.Event) -> None:
        """Keys and pastes are handled here, one at a time.

        Textual's bindings and handlers each have their own queue, which reorders a burst and
        lets the keys after one that opens a dialog reach the board.
        """
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            screen = self.screen if self.screen_stack else None
            if isinstance(screen, ActionScreen | TypingScreen):
                if not screen.ready.is_set():
                    with contextlib.suppress(TimeoutError):  # it may have failed to start
                        await asyncio.wait_for(screen.ready.wait(), 10)
                        await self.on_event(event)
                    return
                self.app_focus = True
                if isinstance(screen, ActionScreen):
                    screen.take(event)
                    return
                if screen.typed(event):
                    return
        if isinstance(event, events.MouseDown) and self.screen_stack and self._echoes(event):
            return
        await super().on_event(event)

    def _echoes(self, press: events.MouseDown) -> bool:
        """The second half of a double click must not land on the screen that the first opened."""
        if press.is_forwarded:
            return False
        cell, screen, when = self._last_press
        self._last_press = now = press.screen_offset, id(self.screen), self.clock.now()
        return cell == now[0] and screen != now[1] and 0 < now[2] - when < _DOUBLE_CLICK
