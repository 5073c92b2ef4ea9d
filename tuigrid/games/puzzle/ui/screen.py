"""The puzzle screen: which board, the sidebar, saving, records and the clipboard."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from tuigrid.core.dice import Dice, fresh_seed
from tuigrid.core.sizes import Sizes
from tuigrid.core.text import count, duration
from tuigrid.games.puzzle import GAME, pictures
from tuigrid.games.puzzle.attempt import Attempt
from tuigrid.games.puzzle.rules import LEAST_SIDE, MOST_SIDE, Board, parse_board, playable
from tuigrid.games.puzzle.ui import sidebar
from tuigrid.games.puzzle.ui.dressing import SWITCHES, DressedScreen
from tuigrid.games.puzzle.ui.play import in_place
from tuigrid.storage.records import Record
from tuigrid.ui.input.actions import (
    COPY,
    HINT,
    MOVES,
    NEW,
    OPEN,
    PASTE,
    REDO,
    RESTART,
    SOLVE,
    UNDO,
    Action,
)
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, History, Meter, Part, Row, Stats
from tuigrid.ui.terminal.palette import Colour

SIZE = Sizes(LEAST_SIDE, MOST_SIDE)
_DAILY_SIZE = (4, 4)
_SIZES = ((2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 4), (5, 5), (6, 6), (8, 8), (10, 10))
_OTHER_BOARDS = ("new", "previous", "size", "go", "paste", "pasted")


class PuzzleScreen(DressedScreen):
    ABOUT = (
        "Slide the tiles until the picture is whole, with the gap at the bottom right. An arrow "
        "moves a tile that way into the gap. Click any tile in the gap's row or column to slide "
        "the whole run."
    )
    ACTIONS = (
        *MOVES,
        UNDO,
        REDO._replace(footer=5),
        RESTART,
        HINT._replace(help="Mark the next tile to slide"),
        SOLVE._replace(help="Watch it solved from here"),
        NEW._replace(help="A new shuffle", footer=2),
        Action("previous", "p", "Previous", "Bring back the game that this replaced"),
        Action("size", "f", "Size", "Choose the board's size", footer=5),
        Action("go", "g", "Seed", "Play a seed or a board"),
        Action("goal", "v", "Goal", "Show the goal", footer=4),
        Action("numbers", "i", "Numbers", "Numbers on the tiles", 4, True, "switch", "numbers"),
        Action("bare", "m", "Numbers only", "", 0, True, "switch", "numbers only"),
        Action("invert", "!", "Invert the arrows", "", 0, True, "switch", "inverted"),
        Action("browse", "b", "Pictures", "Choose a picture", 5, True),
        Action("picture", "z", "Next picture", "The next picture", passive=True),
        OPEN._replace(help="Open a picture of your own"),
        COPY._replace(help="Copy the board as it stands"),
        Action("copy_start", "C", "Copy the board as it began", passive=True),
        PASTE._replace(help="Paste a board or a seed to play it"),
    )

    def __init__(
        self,
        size: tuple[int, int] | None = None,
        seed: int | None = None,
        board: Board | None = None,
        picture: Mapping[str, str] | None = None,
    ) -> None:
        """What is not given is as it was left. `picture` comes from `read_picture`."""
        super().__init__()
        self._asked = size, seed, board, picture
        self.records: list[Record] = []
        self._bests = ""

    @classmethod
    def of_the_day(cls, day: date) -> PuzzleScreen:
        screen = cls(_DAILY_SIZE, Dice("daily puzzle", day.isoformat()).below(10**9))
        screen.daily = day.isoformat()
        return screen

    def start(self) -> None:
        size, seed, board, copy = self._asked
        self.switches = {name: self.store.setting(GAME, name, False) for name in SWITCHES}
        if copy is not None:
            self._choose(pictures.add(self.store, copy))
        elif self.daily:
            day = date.fromisoformat(self.daily).toordinal()
            self.picture = pictures.built_in(pictures.BUILT_IN[day % len(pictures.BUILT_IN)])
        else:
            self.picture = pictures.find(self.store, self.store.setting(GAME, "picture", ""))
        if size is None and seed is None:
            size = self.store.load(GAME, "latest", _size_of)
        size = size or (3, 3)
        if board is not None:
            self._begin(self._resumed(Attempt(board)))
        elif seed is not None:
            self._begin(self._resumed(Attempt.shuffled(*size, seed)))
        else:
            self._begin(self._left_at(*size))

    # Which board

    def _slot(self, size: str) -> str:
        return f"daily:{self.daily}" if self.daily else f"game:{size}"

    def _resumed(self, fresh: Attempt) -> Attempt:
        """The saved game, if it is on the same board and there is more to it."""
        saved = self.store.load(GAME, self._slot(fresh.start.size), Attempt.from_json)
        if saved and saved.start == fresh.start and (self.daily or not saved.board.solved):
            return saved
        return fresh

    def _left_at(self, width: int, height: int) -> Attempt:
        saved = self.store.load(GAME, self._slot(f"{width}x{height}"), Attempt.from_json)
        if saved and not saved.board.solved:
            return saved
        return Attempt.shuffled(width, height, fresh_seed())

    def _leave(self) -> None:
        self.interrupt()
        self.come_to_rest()
        self.save()

    def _begin(self, attempt: Attempt) -> None:
        self.attempt, self._bests = attempt, ""
        self._note_records(self.store.records(GAME, attempt.group))
        self._dress()
        self.changed()
        if attempt.board.solved:
            self.find_optimum()
        self.shell.clock.after(self, 2, self._prepare)

    def _prepare(self) -> None:
        start = self.attempt.start
        if max(start.width, start.height) <= 4 and len(start.tiles) > 9:
            self.build_tables()

    def _note_records(self, records: list[Record]) -> None:
        self.records, self._standings = records, sidebar.standings(records)

    def save(self) -> None:
        self.count_time()
        board = self.attempt.board
        self.store.save(GAME, self._slot(board.size), self.attempt.to_json())
        if not self.daily:
            card = {"width": board.width, "height": board.height, "placed": board.placed}
            self.store.save(GAME, "latest", card | {"title": self._title})

    def won(self) -> None:
        shared = self.picture.key in pictures.BUILT_IN and not self.switches["numbers only"]
        record = self.attempt.record(self._title, self.picture.key if shared else "")
        start = str(self.attempt.start)
        if any(r.start.partition(";")[0] == start for r in self.store.records(GAME, record.board)):
            record = replace(record, board=start)  # a second go says nothing about the size
        self._bests = sidebar.new_bests(record, self.store.records(GAME, record.board))
        self.keep(record)
        self._note_records(self.store.records(GAME, self.attempt.group))
        self.flush()
        self.shell.ring()
        self.find_optimum()

    def available(self, name: str) -> bool:
        return not self.daily if name in _OTHER_BOARDS else super().available(name)

    def action_new(self) -> None:
        self._take_up(Attempt.shuffled(self.scene.width, self.scene.height, fresh_seed()))

    def action_previous(self) -> None:
        if earlier := self.store.load(GAME, "replaced", Attempt.from_json):
            self.store.forget(GAME, "replaced")
            self._take_up(earlier)
        else:
            self.say("No unfinished game has been replaced.", "muted")

    def action_size(self) -> None:
        from tuigrid.ui.dialogs.common import Choice, Menu, Prompt

        def resize(size: tuple[int, int]) -> None:
            self._leave()
            self._begin(self._left_at(*size))

        def ask() -> None:
            about = "Tiles across and down, each from 2 to 10."
            prompt = Prompt("Size", about, resize, SIZE.parse, self.attempt.start.size)
            self.app.push_screen(prompt)

        choices = [
            Choice(f"{w}x{h}", partial(resize, (w, h)), detail=count(w * h - 1, "tile"))
            for w, h in _SIZES
        ]
        now = self.scene.width, self.scene.height
        chosen = _SIZES.index(now) if now in _SIZES else len(_SIZES)
        self.app.push_screen(Menu("Size", [*choices, Choice("Another size…", ask, "f")], chosen))

    def action_go(self) -> None:
        from tuigrid.ui.dialogs.common import Prompt

        about = "A seed such as 7, a size and a seed such as 4x4 7, or a board: 1 2 3/4 5 6/7 0 8"
        self.app.push_screen(Prompt("Play a seed or a board", about, self._take_up, self._shared))

    def paste(self, text: str) -> None:
        self._take_up(self._shared(text))

    def _shared(self, text: str) -> Attempt:
        pattern = r"(?:(\d{1,9})[x×](\d{1,9})\s+)?(?:seed\s+)?(-?\d{1,40})"
        if seeded := re.fullmatch(pattern, text.strip()[:200], re.IGNORECASE):
            width, height = int(seeded[1] or self.scene.width), int(seeded[2] or self.scene.height)
            return Attempt.shuffled(width, height, int(seeded[3]))
        return Attempt(playable(parse_board(text)))

    def _take_up(self, attempt: Attempt) -> None:
        """The unfinished game of that size, which this replaces, can be brought back."""
        self._leave()
        old = self._left_at(attempt.start.width, attempt.start.height)
        self._begin(self._resumed(attempt))
        if old.timeline.moves and old.start != attempt.start:
            self.store.save(GAME, "replaced", old.to_json())
            self.say("The game that this replaces is kept: p brings it back.", "muted")

    def action_copy(self) -> None:
        self.copy(str(self.attempt.board), "the board")

    def action_copy_start(self) -> None:
        self.copy(str(self.attempt.start), "the board as it began")

    def action_more(self) -> None:
        from tuigrid.ui.dialogs.common import Choice, Menu

        choices = [
            Choice(action.help or action.label, partial(self.trigger, action), detail=detail)
            for action in self.offered()
            if action.name in ("previous", "bare", "invert", "go", "copy", "copy_start")
            for detail in [("off", "on")[self.switches[action.argument]] if action.argument else ""]
        ]
        self.app.push_screen(Menu("More", choices))

    # The sidebar

    def sidebar(self) -> Iterable[Part]:
        attempt, timeline, won = self.attempt, self.attempt.timeline, self.attempt.board.solved
        plain = self.appearance.plain
        yield Heading("Solved", "good") if won else Heading(self._heading(), "accent")
        origin = "Given board" if attempt.seed is None else f"Seed {attempt.seed}"
        yield Row(
            Span(attempt.start.size, bold=True, action="size"),
            right=(Span(self.daily or origin, "muted", action="go"),),
        )
        yield Gap()
        if not won:
            yield in_place(attempt.board)
        yield Stats(("Moves", attempt.moves), ("Time", duration(attempt.seconds)))
        if won:
            yield from sidebar.verdict(attempt, self.good_length, self._bests)
        yield from self._standings
        if self.building is not None:
            yield Meter("Solver", f"{self.building:.0%}", self.building, "info")
        yield Gap()
        yield from self._buttons()
        self._thumbnail.rows = min(self.app.size.height - 28, 16)
        if self._thumbnail.rows >= 6 and self.scene.picture and not plain:
            yield Gap()
            yield self._thumbnail
        yield Gap()
        yield Heading("History" + " (with help)" * attempt.assisted)
        yield History(timeline.moves, timeline.cursor, cells=3)

    def _heading(self) -> str:
        return "Daily puzzle" if self.daily else "Puzzle" if self.appearance.plain else self._title

    def _buttons(self) -> Iterable[Part]:
        def button(label: str, action: str, lit: bool = False, wanted: bool = True) -> Button:
            return Button(label, action, None, lit, wanted and self.available(action))

        timeline, won = self.attempt.timeline, self.attempt.board.solved
        pictured = self.scene.picture is not None and not self.appearance.plain
        yield Buttons(
            button("Undo", "undo", wanted=timeline.cursor > 0),
            button("Redo", "redo", wanted=timeline.cursor < len(timeline.moves)),
            button("Restart", "restart"),
        )
        yield Gap().optional(6)
        new = button("New", "new", won and not self.daily)
        yield Buttons(button("Hint", "hint"), button("Solve", "solve"), new)
        yield Gap().optional(6)
        yield Buttons(button("Size", "size"), button("Pictures", "browse"), button("Open", "open"))
        yield Gap().optional(6)
        yield Buttons(
            button("Goal", "goal", self.showing_goal),
            button("Numbers", "numbers", pictured and self.switches["numbers"], pictured),
            button("More", "more"),
        )

    def status(self) -> tuple[str, Colour]:
        attempt = self.attempt
        if attempt.board.solved:
            result = f"Solved in {count(attempt.moves, 'move')}, {duration(attempt.seconds)}"
            fewest = f" The fewest possible is {attempt.shortest}." if attempt.shortest else ""
            return f"{result}{', with help' * attempt.assisted}.{fewest}", "good"
        if self.showing_goal:
            return "This is the goal. Any move, or a click, goes back to your board.", "info"
        start = "Click a tile in line with the gap, or use the arrows."
        return self.advice() or ("" if attempt.timeline.moves else start, "muted")


def _size_of(value: Any) -> tuple[int, int]:
    return SIZE.parse(f"{value['width']}x{value['height']}")
