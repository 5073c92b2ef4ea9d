"""A level's two games in progress, forward and reverse, which follow it into any copy."""

import contextlib
from dataclasses import dataclass, replace
from functools import partial

from msgspec import structs

from tuigrid.core.clock import Clock
from tuigrid.core.errors import InputError
from tuigrid.core.message import Words
from tuigrid.games.sokoban import level
from tuigrid.games.sokoban.notation import Moves, is_reverse_game, parse_moves
from tuigrid.games.sokoban.reverse import (
    ReverseRules,
    first_walk,
    read_reverse,
    write_reverse,
)
from tuigrid.games.sokoban.rules import Board, Position, TitledBoard
from tuigrid.games.sokoban.saved import copies
from tuigrid.games.sokoban.saved.bookmarks import Bookmark, SokobanNotes, SokobanSession
from tuigrid.games.sokoban.saved.solutions import maker_of
from tuigrid.games.sokoban.sources import GAME
from tuigrid.games.sokoban.spec import SPEC
from tuigrid.session.events import Event, Saved
from tuigrid.session.saves import SavedGame, load_save, migrated
from tuigrid.session.slots import Slots
from tuigrid.storage.declared import checked, plain
from tuigrid.storage.store import Store

_REVERSE = replace(SPEC, rules=[ReverseRules()])
_FORMAT = len(SPEC.migrations) + 1


@dataclass(frozen=True)
class Game:
    """A level has one game each way. It is filed under the copy that was opened last."""

    store: Store
    board: Board
    pulling: bool = False

    def session(self, title: Words, clock: Clock, daily: str = "") -> SokobanSession:
        store, board, slot = self.store, self.board, self._slot(self.board.key)
        others = [self._slot(key) for key in copies.copies_of(store, board) if key != board.key]
        if any(store.text(GAME, other) for other in others) and (whole := self.saved()):
            copies.register(store, board)
            store.save(GAME, slot, whole)
            for other in others:
                store.forget(GAME, other)
        elif store.text(GAME, slot):
            copies.register(store, board)

        def note_copy(event: Event) -> None:
            if isinstance(event, Saved):
                copies.register(store, board)

        slots = Slots(_REVERSE if self.pulling else SPEC, store, clock, daily)
        (session := slots.open(slot, TitledBoard(board, title))).subscribe(note_copy)
        return session

    def saved(self) -> SavedGame | None:
        """The games on all the copies, as one on this. The store is not changed."""
        whole = None
        for key, copy in copies.copies_of(self.store, self.board).items():
            fit = partial(self._fitted, copy)
            if game := load_save(self.store, GAME, self._slot(key), SPEC.migrations, fit):
                whole = _joined(whole, game)
        return whole

    def positions(self) -> list[level.SavedGame]:
        """The game and its bookmarks, for a file."""
        if not (game := self.saved()):
            return []
        lines = [("Bookmark", Moves(m.moves, len(m.moves)), m.assisted) for m in _marks(game)]
        if not (game.ended and game.cursor == len(game.moves)):
            helped = game.assisted or game.redo_assisted
            lines.insert(0, ("Saved game", Moves(game.moves, game.cursor), helped))
        return [
            level.SavedGame(
                f"Reverse {title.lower()}" if self.pulling else title,
                write_reverse(moves) if self.pulling else moves.marked,
                notes=f"Made by: {'solver' if helped else 'you'}",
            )
            for title, moves, helped in lines
            if moves.letters
        ]

    def take_up(self, games: list[level.SavedGame]) -> None:
        """The player's unfinished games from a file: the furthest, and the rest as bookmarks."""
        whole = self.saved()
        for game in (game for game in games if is_reverse_game(game.moves) == self.pulling):
            with contextlib.suppress(InputError):
                whole = _joined(whole, self._read(game))
        if whole and whole != self.saved():
            copies.register(self.store, self.board)
            self.store.save(GAME, self._slot(self.board.key), whole)

    def _slot(self, key: str) -> str:
        return copies.PLAYED[self.pulling] + key

    def _read(self, game: level.SavedGame) -> SavedGame:
        if self.pulling:
            letters, cursor = read_reverse(self.board, game.moves)
        else:
            letters, cursor = parse_moves(game.moves)
            letters = Position(self.board).play(letters)
        helped, cursor = maker_of(game, mine=True) != "you", min(cursor, len(letters))
        if game.title.lower().endswith("bookmark"):
            notes = plain(SokobanNotes([Bookmark(letters, helped)]))
            return SavedGame(format=_FORMAT, moves="", cursor=0, notes=notes)
        return SavedGame(format=_FORMAT, moves=letters, cursor=cursor, assisted=helped)

    def _fitted(self, source: Board, game: SavedGame) -> SavedGame:
        def fit(moves: str) -> str:
            letters = parse_moves(moves).letters
            return copies.fitted(letters, source, self.board, pulling=self.pulling)

        moves, walked = fit(game.moves), len(first_walk(game.moves))
        shift = len(moves) - len(game.moves)
        marks = [mark._replace(moves=fit(mark.moves)) for mark in _marks(game)]
        start = walked if shift else 0  # a moment within a walk that has changed is the start
        return structs.replace(
            game,
            start="",
            moves=moves,
            cursor=game.cursor + shift if game.cursor >= max(start, 1) else 0,
            joined=[index + shift for index in game.joined if index > start],
            notes=plain(SokobanNotes(marks)),
        )


def _marks(game: SavedGame) -> list[Bookmark]:
    return checked(game.notes, SokobanNotes).bookmarks


def _joined(first: SavedGame | None, second: SavedGame) -> SavedGame:
    """The further, with the other as a bookmark, as when two data folders are merged."""
    if first is None:
        return second
    value = SPEC.merging.join("", plain(first), plain(second), SPEC.migrations).value
    return migrated(value, SPEC.migrations)
