"""Watching a finished game of any kind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from tuigrid.core.files import write_whole
from tuigrid.storage.records import Record
from tuigrid.storage.replay_file import SUFFIX, write_replay
from tuigrid.ui.entry import Game, Reel
from tuigrid.ui.input.actions import Action
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.sidebar.lines import Line, Span, bar
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Part, Stats, Text
from tuigrid.ui.terminal.palette import Appearance, Colour


class _SeekBar(Part):
    def __init__(self, step: int, length: int) -> None:
        self.step, self.length = step, length

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        done, rest = bar(self.step / max(self.length, 1), width, "info", appearance)
        cells = [(letter, span.ink) for span in (done, rest) for letter in span.text]
        steps = (round(x * self.length / max(width - 1, 1)) for x in range(width))
        pairs = zip(cells, steps, strict=True)
        return [tuple(Span(*cell, action="seek", argument=step) for cell, step in pairs)]


class ReplayScreen(GameScreen):
    NAME = "Replay"
    ABOUT = "A finished game. Click the bar, or use the arrows, to go to any moment."
    ACTIONS = (
        Action("watch", "space", "Play", footer=1),
        Action("step_back", "left h ,", "Back one", footer=4, method="shift", argument=-1),
        Action("step_on", "right l .", "On one", footer=4, method="shift", argument=1),
        Action("leap_back", "up k pageup", "Back a tenth", method="leap", argument=-1),
        Action("leap_on", "down j pagedown", "On a tenth", method="leap", argument=1),
        Action("restart", "r home", "Start", "Go to the start", 3, method="seek", argument=0),
        Action("save", "ctrl+s", "Save", "Save this replay as a file", 3, True),
    )

    def __init__(self, game: Game, record: Record, reel: Reel) -> None:
        super().__init__()
        self.game, self.record, self.reel, self.step = game, record, reel, 0

    def start(self) -> None:
        self.scene = self.reel.scene
        self.action_watch()

    def sidebar(self) -> Iterable[Part]:
        yield Heading(f"{self.game.title} replay", "accent")
        yield Text(self.record.title, bold=True, most=2)
        yield Text(self.record.result + ", with help" * self.record.assisted, "muted", most=3)
        yield Text(str(self.record.day), "muted").optional()
        yield Gap()
        yield Stats(("Step", f"{self.step}/{self.reel.length}"))
        yield _SeekBar(self.step, self.reel.length)
        yield Gap()
        yield Buttons(
            Button("Start", "seek", 0),
            Button("End", "seek", self.reel.length),
            Button("Save", "save"),
        )
        yield Gap()
        yield from self.reel.sidebar()

    def status(self) -> tuple[str, Colour]:
        return (f"{self.record.result}." if self.step == self.reel.length else ""), "good"

    def _wind(self, step: int) -> None:
        self.step = min(max(step, 0), self.reel.length)
        self.reel.seek(self.step)
        self.scene = self.reel.scene

    def _steps(self) -> Iterator[None]:
        while self.step < self.reel.length:
            self._wind(self.step + 1)
            yield None

    def action_watch(self) -> None:
        if self.step == self.reel.length:
            self._wind(0)
        self.play(self._steps(), self.reel.rate)

    def action_playback_stop(self) -> None:
        self.action_back()

    def action_seek(self, step: int) -> None:
        self._wind(step)

    def action_shift(self, steps: int) -> None:
        self._wind(self.step + steps)

    def action_leap(self, way: int) -> None:
        self.action_shift(way * max(self.reel.length // 10, 1))

    def action_save(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_save

        def write(path: Path) -> None:
            write_whole(path, write_replay(self.record))
            self.say(f"Saved {path.name}. Watch it with: tuigrid replay FILE", "good")

        pick_to_save(
            self, "Save the replay", f"{self.record.game}-{self.record.day}{SUFFIX}", write
        )
