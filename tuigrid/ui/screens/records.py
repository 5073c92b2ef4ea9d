"""The records screen: progress, streaks, a trend and every finished game, for each game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from textual.app import ComposeResult

from tuigrid.storage.statistics import day_streak, win_streak
from tuigrid.storage.store import APP
from tuigrid.ui.dialogs.common import LIST_KEYS
from tuigrid.ui.entry import Game, read_replay
from tuigrid.ui.input.actions import Action
from tuigrid.ui.screens.page import ActionScreen
from tuigrid.ui.screens.replay import ReplayScreen
from tuigrid.ui.sidebar.lines import Line, Span, fit, spread
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import (
    Button,
    Buttons,
    Gap,
    Heading,
    Meter,
    Part,
    Row,
    Rows,
    Stats,
    Text,
)
from tuigrid.ui.sidebar.trend import Trend


class RecordsScreen(ActionScreen):
    NAME = "Records"
    ABOUT = (
        "Every game you have finished can be watched, and saved as a file from there. "
        "★ marks the best on its board, and + a game played with help."
    )
    ACTIONS = (
        Action("next_game", "right l d tab", "Next game", footer=3, method="turn", argument=1),
        Action("previous_game", "left h a shift+tab", "Previous game", method="turn", argument=-1),
        *LIST_KEYS[:-1],
        Action("accept", "enter space", "Watch", "Watch the chosen game", footer=1),
        Action("bests", "b", "Bests", "Show only the bests, or every game", footer=2),
        Action("open", "o", "Open", "Watch a replay file", footer=4),
    )

    def __init__(self, games: Sequence[Game]) -> None:
        super().__init__()
        self.games, self.only_bests = games, False
        self._page, self._footer = Panel("page", "backdrop", (0, 2)), Panel("footer", "backdrop")

    def compose(self) -> ComposeResult:
        names, last = [game.name for game in self.games], self.store.setting(APP, "last", "")
        self.action_game(names.index(last) if last in names else 0)
        yield from (self._footer, self._page)

    def draw(self) -> None:
        self._page.parts = tuple(self._content())
        self._footer.parts = (Row(), self.footer())

    def available(self, name: str) -> bool:
        return bool(self.listed) if name == "accept" else True

    def _content(self) -> Iterable[Part]:
        game, records = self.game, self.records
        yield Gap()
        yield Buttons(*(Button(g.title, "game", n, g is game) for n, g in enumerate(self.games)))
        yield Gap()
        yield Meter(
            "Progress",
            self._progress.text,
            self._progress.share,
            self.appearance.legible(game.colour),
        )
        yield Stats(*self._figures)
        yield Gap()
        if self._trend:
            better = "higher" if game.measure.highest else "lower"
            yield Heading(f"{game.measure.label} in recent games ({better} is better)").optional()
            rows = max(min(self.app.size.height // 4 - 1, 10), 2)
            yield Trend(self._trend, game.measure, game.colour, rows).optional()
            yield Gap()
        yield Heading("Bests" if self.only_bests else "Games, latest first")
        if self.listed:
            yield Rows(len(self.listed), self._row, self.chosen)
        else:
            yield Text(
                "No best yet." if records else f"Finish a game of {game.title} to see it here.",
                "muted",
            )

    def _row(self, index: int, width: int) -> Line:
        record = self.listed[index]
        starred = id(record) in self._starred
        mark = Span(
            "★ " if starred else "+ " if record.assisted else "  ", "accent" if starred else "muted"
        )
        title = fit([Span(record.title)], max((width - 14) * 2 // 5, 1))
        result = Span(" " + record.result, "text" if record.won else "muted")
        return spread((mark, *title, result), (Span(f"{record.day} ", "muted"),), width)

    def _list(self) -> None:
        wanted = (
            r for r in reversed(self.records) if id(r) in self._starred or not self.only_bests
        )
        self.listed, self.chosen = list(wanted), 0
        self.rewind()

    def action_game(self, index: int) -> None:
        self.game = game = self.games[index]
        self.records = records = self.store.records(game.name)
        self._progress, self._trend = game.progress(self.store), game.measure.trend(records)
        self._starred = set(map(id, game.measure.bests(records)))
        days = day_streak((record.day for record in records), self.shell.clock.wall().date())
        wins = win_streak(records)
        self._figures = (
            ("Won", f"{sum(record.won for record in records)} of {len(records)}"),
            ("Wins in a row", f"{wins.now} (best {wins.longest})"),
            ("Days in a row", f"{days.now} (best {days.longest})"),
        )
        self._list()

    def action_turn(self, way: int) -> None:
        self.action_game((self.games.index(self.game) + way) % len(self.games))

    def action_bests(self) -> None:
        self.only_bests = not self.only_bests
        self._list()

    def action_shift(self, places: int) -> None:
        self.chosen = max(min(self.chosen + places, len(self.listed) - 1), 0)
        self.rewind()

    def action_choose(self, index: int) -> None:
        self.chosen = index
        self.action_accept()

    def action_accept(self) -> None:
        record = self.listed[self.chosen]
        self.app.push_screen(ReplayScreen(self.game, record, self.game.replay(record)))

    def action_open(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        def watch(path: Path) -> None:
            self.app.push_screen(ReplayScreen(*read_replay(path, self.games)))

        pick_to_open(self, "Open a replay", watch)
