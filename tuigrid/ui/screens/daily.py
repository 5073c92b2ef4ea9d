"""The daily games: today's cards, their results, and the home card that leads to them."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from functools import partial

from tuigrid.core.text import count
from tuigrid.storage.statistics import daily_line, daily_result
from tuigrid.storage.store import APP, Store
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.entry import Game, Progress
from tuigrid.ui.input.actions import COPY
from tuigrid.ui.screens.cards import CHOOSING, Card, CardScreen
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.terminal import palette
from tuigrid.ui.terminal.palette import Appearance, darker, mix

DAILY = "daily"
_DIGITS = (
    "### .#. ### ### #.# ### ### ### ### ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "#.# .#. ### .## ### ### ### ..# ### ###",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..#",
    "### ### ### ### ..# ### ### .#. ### ###",
)


class _Calendar(Scene):
    """One square that fills the card: the day's leaf, against a dawn sky."""

    width = height = 1

    def __init__(self, day: date) -> None:
        self.day = day

    def look(self, x: int, y: int) -> date:
        return self.day

    def scale(self, room: Scale, appearance: Appearance) -> Scale:
        return room

    def tile(self, look: date, scale: Scale, appearance: Appearance) -> Tile:
        if appearance.plain:
            return Tile.glyph(f"[ {look} ]", appearance.legible(palette.VIOLET), None, scale)
        sky = Tile(scale)
        for y in range(scale.height):
            dawn = mix(darker(palette.VIOLET, 0.55), palette.ORANGE, (y / scale.height) ** 2 * 0.8)
            sky.box(0, y, scale.width, 1, dawn)
        rows = [".".join(row.split()[int(digit)] for digit in f"{look.day:02}") for row in _DIGITS]
        zoom = max((scale.height - 5) // 7, 1)
        number = Tile.sprite(rows, {"#": palette.SLATE}).resized((7 * zoom, 5 * zoom))
        top = 1 + (scale.height > 8) * zoom
        leaf = Tile((7 * zoom + 6, top + 5 * zoom + 2), palette.SNOW).box(
            0, 0, 99, top, palette.RED
        )
        leaf.stamp(number, 3, top + 1).dot(2, 0, palette.INK).dot(7 * zoom + 3, 0, palette.INK)
        return sky.stamp(leaf)


def daily_card(games: Sequence[Game], store: Store, today: date) -> Card:
    offered = [game for game in games if game.daily]
    done = len(store.dailies_done(today.isoformat()))
    progress = Progress(f"{done}/{len(offered)} today", done / max(len(offered), 1))
    blurb = "The same games for everyone"
    screen = partial(DailyScreen, games)
    return Card(DAILY, "Daily", blurb, palette.VIOLET, _Calendar(today), progress, screen)


class DailyScreen(CardScreen):
    NAME = "Daily"
    ABOUT = "One of each game for every date, the same on every machine. Your first finish counts."
    ACTIONS = (*CHOOSING, COPY._replace(label="Copy results", footer=1))

    def __init__(self, games: Sequence[Game], first: str = "", day: date | None = None) -> None:
        """`first` names a game to open straight away."""
        super().__init__(hidden=bool(first))
        self._games, self._first, self._day = [g for g in games if g.daily], first, day
        self._lines: dict[str, str] = {}
        self._copied = False

    @property
    def day(self) -> date:
        return self._day or self.shell.clock.wall().date()

    def cards(self) -> Sequence[Card]:
        cards, self._lines, self._copied = [], {}, False
        for game in self._games:
            assert game.daily
            blurb, progress = f"The daily game of {self.day}", Progress("Not finished", 0)
            if record := daily_result(self.store.records(game.name), self.day):
                self._lines[game.name] = daily_line(game.title, record)
                progress = Progress(("✓ " if record.won else "") + record.result, 1)
            screen = partial(game.daily, self.day)
            cards.append(
                Card(game.name, game.title, blurb, game.colour, game.art(), progress, screen)
            )
        return cards

    def status(self, card: Card) -> Span:
        if self._copied:
            return Span(f"Copied {count(len(self._lines), 'result')}.", "good")
        return Span(self._lines.get(card.name) or f"{card.blurb}.", "muted")

    def available(self, name: str) -> bool:
        return bool(self.grid and self._lines) if name == "copy" else super().available(name)

    def interrupt(self) -> None:
        self._copied = False

    def on_mount(self) -> None:
        self.store.save(APP, "last", DAILY)
        for game in self._games:
            if game.name == self._first and game.daily:
                self.app.push_screen(game.daily(self.day))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(self._lines.values()))
        self._copied = True
