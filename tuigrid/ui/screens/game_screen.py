"""The screen that every game builds on: board, sidebar, status line, saving, playback, jobs."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.reactive import reactive

from tuigrid.core.errors import InputError
from tuigrid.storage.records import Record
from tuigrid.storage.store import APP
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import Scale
from tuigrid.ui.board.view import BoardView, Pointer
from tuigrid.ui.clock import Alarm
from tuigrid.ui.input.actions import CANCEL, EVERYWHERE, PLAYBACK, Action
from tuigrid.ui.screens.page import ActionScreen, Footer
from tuigrid.ui.screens.playback import Playback
from tuigrid.ui.sidebar.lines import Line, Span, bar
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import Gap, Meter, Part, Row, Stats, Text
from tuigrid.ui.terminal.palette import Colour

_SAVE_DELAY = 0.4
_FOLD_BELOW = (80, 20)


class GameScreen(ActionScreen):
    """A game sets `scene` in `start`, describes its `sidebar`, and writes `action_*` methods.

    Actions, clicks and playback redraw by themselves. Call `changed` when there is something
    new to `save`, and `redraw` after a timer of your own.
    """

    SIDEBAR: ClassVar[tuple[int, int, int]] = (27, 30, 36)
    """Its width from 80, 110 and 160 columns."""

    sidebar_parts: reactive[Sequence[Part]] = reactive((), repaint=False, init=False)
    footer_parts: reactive[Sequence[Part]] = reactive((), repaint=False, init=False)
    scene: Scene

    def __init__(self) -> None:
        super().__init__()
        self.playback: Playback | None = None
        self.daily = ""
        """The date, if this is a daily game."""
        self._gliding = False
        self._folded: tuple[object, ...] = ()
        self._message: tuple[str, Colour] = ("", "text")
        self._job: asyncio.Task[None] | None = None
        self._job_label, self._job_share = "", -1.0
        self._answer: Callable[[], None] | None = None
        self._save_alarm: Alarm | None = None
        self._sidebar, self._footer = Panel("sidebar"), Panel("footer", "backdrop")

    # What a game provides

    def start(self) -> None:
        """Load or make the game, and set `scene`. The store and the app's size are at hand."""
        raise NotImplementedError

    def sidebar(self) -> Iterable[Part]:
        raise NotImplementedError

    def save(self) -> None:
        """Write the game to the store. Called soon after `changed`, and on leaving."""

    def pointer(self, pointer: Pointer) -> None:
        """The mouse on the board."""

    def status(self) -> tuple[str, Colour]:
        """What the status line says when nothing has been said."""
        return "", "muted"

    # What a game uses

    def say(self, text: str, ink: Colour = "text") -> None:
        """Put a line under the board, until the next action. About 75 characters fit."""
        self._message = text, ink
        self.redraw()

    def changed(self) -> None:
        self._sidebar.rewind()
        if self._save_alarm is None:
            self._save_alarm = self.shell.clock.after(self, _SAVE_DELAY, self.flush)
        self.redraw()

    def flush(self) -> None:
        """Save now, if anything has changed."""
        if self._save_alarm is not None:
            self._save_alarm.stop()
            self._save_alarm = None
            was = self.store.not_saving
            self.save()
            if self.store.not_saving != was:
                self.redraw()

    def keep(self, record: Record) -> Record:
        """Date a finished game and store it."""
        now = self.shell.clock.wall().isoformat(timespec="seconds")
        record = replace(record, date=now, daily=self.daily)
        self.store.add_records(record)
        return record

    def copy(self, text: str, what: str) -> None:
        self.app.copy_to_clipboard(text)
        self.say(f"Copied {what}.", "good")

    def play(
        self, steps: Iterable[float | None], rate: float, then: Callable[[], None] | None = None
    ) -> None:
        """Play steps with pause, step, speed and skip. Any move stops it where it is."""
        self.stop_playback()

        def ended() -> None:
            self.playback, self._gliding = None, False
            self.guarded(then or self.redraw)

        self.playback = Playback(self.shell.clock, self, steps, rate, self.redraw, ended)
        self.playback.resume()

    def glide(
        self, steps: Iterable[float | None], rate: float, then: Callable[[], None] | None = None
    ) -> None:
        """Animate something already decided. The next input, or reduced motion, completes it."""
        self.play(steps, rate, then)
        self._gliding = True
        if self.appearance.still:
            self.stop_playback()

    def stop_playback(self) -> None:
        if playback := self.playback:
            if self._gliding:
                playback.finish()
            else:
                playback.stop()
                self.playback = None

    @property
    def working(self) -> bool:
        return self._job is not None

    def work(
        self,
        label: str,
        function: str,
        arguments: dict[str, Any],
        then: Callable[[Any], None],
        *,
        seconds: float | None = None,
        failed: Callable[[str], None] | None = None,
    ) -> None:
        """Run a job (see `core.jobs`) in place of any other, then pass on its result.

        The status line shows `label`, with a bar if the job reports a share from 0 to 1.
        """
        from tuigrid.core.jobs import JobError, run_job

        def progress(share: float) -> None:
            self._job_share = share
            self.redraw()

        def complain(why: str) -> None:
            self.say(f"{label} failed: {why}.", "bad")

        async def run() -> None:
            try:
                result = await run_job(function, arguments, on_progress=progress, seconds=seconds)
            except (JobError, InputError) as error:
                self._answer = partial(failed or complain, str(error))
            else:
                self._answer = partial(then, result)
            self._job = None
            self._deliver()

        self.stop_work()
        self._job_label, self._job_share = label, -1
        self._job = self.shell.spawn(run())
        self.redraw()

    def _deliver(self) -> None:
        """A job's answer waits while another screen or a dialog is on top."""
        if self._answer and self.is_active:
            answer, self._answer = self._answer, None
            self.guarded(answer)

    def stop_work(self) -> None:
        self._answer = None
        if self._job is not None:
            self._job.cancel()
            self._job = None
            self.redraw()

    # The platform's side

    @classmethod
    def table(cls) -> Sequence[Action]:
        return (*PLAYBACK, CANCEL, *cls.ACTIONS, *EVERYWHERE)

    def available(self, name: str) -> bool:
        if name.startswith("playback_"):
            return self.playback is not None and not self._gliding
        return self.working if name == "cancel" else True

    def footer(self) -> Footer:
        footer = super().footer()
        if self.playback and self.playback.paused:
            footer.entries = [
                (
                    action._replace(label="Resume") if action.name == "playback_pause" else action,
                    key,
                )
                for action, key in footer.entries
            ]
        return footer

    def interrupt(self) -> None:
        self._message = "", "text"
        self.stop_playback()

    def compose(self) -> ComposeResult:
        self.start()
        self.board = BoardView(self.scene, self.appearance, self._pointer)
        self._fold()
        yield self._footer.data_bind(parts=GameScreen.footer_parts)
        yield self._sidebar.data_bind(parts=GameScreen.sidebar_parts)
        yield self.board

    def draw(self) -> None:
        tight = self._fold()
        self.board.show(self.scene, self.appearance)
        parts = tuple(self.sidebar())
        status = self._status_line(parts)
        if tight:
            said = Text(status.left[0].text, status.left[0].ink, most=3)
            parts += Gap().optional(7), said, Row(*status.right)
        self.sidebar_parts = (Gap().optional(9), *parts)
        self.footer_parts = (self.footer(),) if tight else (status, self.footer())
        for news in self.store.take_notices():
            self.tell("Saved games", news)

    def _fold(self) -> bool:
        """Lay out for the terminal's size. True if the status line has moved to the sidebar."""
        width, height = self.app.size
        shown = width >= _FOLD_BELOW[0] and height >= _FOLD_BELOW[1]
        beside = self.SIDEBAR[(width >= 110) + (width >= 160)]
        rooms = (Scale(width - beside, 2 * (height - rows)) for rows in (1, 2))
        tight = (
            shown
            and self.scene.snug
            and len({self.scene.scale(r, self.appearance) for r in rooms}) > 1
        )
        if (shown, beside, tight) != self._folded:
            self._folded = shown, beside, tight
            self._sidebar.display, self._sidebar.styles.width = shown, beside
            self._footer.styles.height = 1 if tight else 2
        return tight

    def _status_line(self, parts: Sequence[Part]) -> Row:
        text, ink = self._message if self._message[0] else self.status()
        right: Line = ()
        if self.working and self._job_label:
            text, ink = f"{self._job_label}…", "info"
            right = (
                bar(self._job_share, 16, "info", self.appearance) if self._job_share >= 0 else ()
            )
        elif self.playback and not self._gliding:
            state = "Paused" if self.playback.paused else f"▶ {self.playback.speed:g}×"
            right = (Span(state, "info", bold=True),)
        if why := self.store.not_saving:
            right = (Span("Not saving", "bad", None, True, "read", f"Not saving: {why}."),)
            if ink == "muted" and not self._message[0]:
                text, ink = f"Not saving: {why}.", "bad"
        if not self._sidebar.display and ink == "muted":  # keep the main figures in sight
            stats = [p.stat if isinstance(p, Meter) else p for p in parts]
            values = (value for p in stats if isinstance(p, Stats) for value in p.values)
            text = "  ".join(f"{label} {value}" for label, value in values)
        long = len(text) > self.app.size.width - 12
        return Row(Span(text, ink, None, False, "read" if long else "", text), right=right)

    def _pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "press":
            self.interrupt()
        if self.is_active:
            self.guarded(self.pointer, pointer)

    def on_screen_resume(self) -> None:
        self._deliver()
        if self.GAME and not self.daily and self.store.setting(APP, "last", "") != self.GAME:
            self.store.save(APP, "last", self.GAME)

    def on_screen_suspend(self) -> None:
        if self.playback and not self._gliding:
            self.playback.pause()
        self.flush()
        self.redraw()

    def on_unmount(self) -> None:
        self.stop_work()
        self.flush()

    def action_back(self) -> None:
        self.flush()  # before the screen underneath reads the store
        super().action_back()

    def action_read(self, text: str) -> None:
        self.tell(self.NAME, text)

    def action_cancel(self) -> None:
        self.stop_work()
        self.say("Cancelled.", "muted")

    def action_playback_pause(self) -> None:
        if self.playback:
            (self.playback.resume if self.playback.paused else self.playback.pause)()

    def action_playback_step(self) -> None:
        if self.playback:
            self.playback.step()

    def action_playback_faster(self) -> None:
        if self.playback:
            self.playback.change_speed(1)

    def action_playback_slower(self) -> None:
        if self.playback:
            self.playback.change_speed(-1)

    def action_playback_skip(self) -> None:
        if self.playback:
            self.playback.skip()

    def action_playback_stop(self) -> None:
        self.interrupt()
