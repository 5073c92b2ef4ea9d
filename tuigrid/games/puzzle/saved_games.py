"""Which puzzle is played: each size keeps its own game, and the last one replaced is kept too."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tuigrid.core.dice import Dice, fresh_seed
from tuigrid.core.message import Words
from tuigrid.core.text import narrow
from tuigrid.games.puzzle import GAME
from tuigrid.games.puzzle.notation import is_moves, read_scramble
from tuigrid.games.puzzle.rules import Board, Deal, parse_board, playable, scramble, tiles_of
from tuigrid.session.session import Session
from tuigrid.session.slots import Slots
from tuigrid.session.spec import Notes
from tuigrid.storage.declared import Count, Seconds, checked

PuzzleSession = Session[Deal, Board, int]
Size = tuple[int, int]
_Side = Annotated[int, Meta(ge=2, le=10)]
_SIZED = re.compile(r"(\d{1,9})[x×](\d{1,9})\s+", re.IGNORECASE)
_SEED = re.compile(r"(?:seed\s+)?(-?\d{1,40})", re.IGNORECASE)


class PuzzleNotes(Notes):
    seed: int | None = None
    """None for a board that was given."""
    shortest: Count | None = None
    """The fewest moves from the start, once that is known."""
    plan: list[int] = []
    """A way to the goal from here, the next move last."""
    plan_is: Literal["shortest", "good", "stale"] = "stale"
    """It is `stale` if a search might well better it."""
    splits: list[Seconds] = []
    """The time at which each row was finished."""


class Latest(Struct):
    """The game last played, for the home card."""

    width: _Side
    height: _Side
    placed: Count
    title: Words


class _FirstFormat(Struct):
    start: str
    moves: str
    cursor: Count
    seconds: Seconds
    before_restart: Seconds
    plan: str


def one_clock_and_notes(save: dict[str, Any]) -> dict[str, Any]:
    """Format 1 hid the time from before a restart, and wrote its plan in letters."""
    old = checked(save, _FirstFormat)
    start = parse_board(old.start)
    here = start.after(tiles_of(start, old.moves)[: old.cursor])
    notes = {name: save.get(name) for name in ("seed", "shortest", "plan_is")}
    notes["plan"] = tiles_of(here, old.plan)[::-1]
    return save | {"seconds": old.seconds + old.before_restart, "notes": notes}


def daily_seed(day: date) -> int:
    """Of a 4x4 board. Never change this: players compare their results for a date."""
    return Dice("daily puzzle", day.isoformat()).below(10**9)


def _is_begun(session: PuzzleSession) -> bool:
    return bool(session.timeline.moves) or session.assisted


class SavedPuzzles:
    def __init__(self, slots: Slots[Deal, Board, int]) -> None:
        self._slots, self._store = slots, slots.store

    def shuffled(self, size: Size, seed: int) -> PuzzleSession:
        return self.given(scramble(*size, seed), seed)

    def given(self, board: Board, seed: int | None = None) -> PuzzleSession:
        """The saved game, if it is on this board and there is more to it."""
        slot = self._slot(board.size)
        session = self._slots.open(slot, Deal(board))
        if not (self._slots.daily or _is_begun(session)):
            replaced = self._slots.load("replaced")
            session = (replaced and replaced.start == session.start and self.replaced()) or session
        if session.over and not self._slots.daily:
            session = self._slots.new(slot, Deal(board))
        if not session.timeline.moves and seed is not None:
            session.notes(PuzzleNotes).seed = seed
        return self._ranked(session)

    def typed(self, text: str, size: Size) -> PuzzleSession:
        """A seed or a scramble, which may follow a size; or a board."""
        text = rest = narrow(text).strip()
        if sized := _SIZED.match(text):
            size, rest = (int(sized[1]), int(sized[2])), text[sized.end() :]
        if seed := _SEED.fullmatch(rest):
            return self.shuffled(size, int(seed[1]))
        if is_moves(rest):
            return self.given(playable(read_scramble(*size, rest)))
        return self.given(playable(parse_board(text)))

    def left_at(self, size: Size) -> PuzzleSession:
        saved = self._slots.load(self._slot("{}x{}".format(*size)))
        return (
            self._ranked(saved) if saved and not saved.over else self.shuffled(size, fresh_seed())
        )

    def make_room_for(self, session: PuzzleSession) -> bool:
        """Keep the unfinished game that this replaces, if there is one, and record it as a DNF."""
        old = self._slots.load(session.slot)
        if old and _is_begun(old) and not old.over and old.start != session.start:
            self._store.save(GAME, "replaced", old.saved())
            if old.timeline.moves and not old.again:
                self._store.add_records(old.as_record())
            return True
        return False

    def replaced(self) -> PuzzleSession | None:
        if session := self._slots.load("replaced"):
            self._store.forget(GAME, "replaced")
            session.slot = self._slot(session.start.board.size)
        return session and self._ranked(session)

    def _slot(self, size: str) -> str:
        return f"daily:{self._slots.daily}" if self._slots.daily else f"game:{size}"

    def _ranked(self, session: PuzzleSession) -> PuzzleSession:
        """A given board, or a second go at a shuffle, says nothing about its size."""
        board = session.start.board
        starts = (
            record.start.partition(";")[0] for record in self._store.records(GAME, board.size)
        )
        if not session.over:
            session.again |= session.notes(PuzzleNotes).seed is None or str(board) in starts
        return session
