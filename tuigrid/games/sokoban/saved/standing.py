"""Where the player stands with each level: solved, begun, or a favourite."""

from dataclasses import replace
from typing import NamedTuple

from tuigrid.games.sokoban.rules import Board, verify
from tuigrid.games.sokoban.saved import copies
from tuigrid.games.sokoban.sources import GAME
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store

_FAVOURITE = "favourite:"


class Standing(NamedTuple):
    """Levels by their identity. `won` says of each level whether it was ever won without help."""

    won: dict[str, bool]
    begun: set[str]
    favourites: set[str]

    @classmethod
    def of(cls, store: Store) -> "Standing":
        known, wins = copies.identities(store), won(store)
        begun = {known.get(key, key) for key in copies.begun(store)} - wins.keys()
        marked = (name.removeprefix(_FAVOURITE) for name in store.keys(GAME, _FAVOURITE))
        return cls(wins, begun, {each for each in marked if is_favourite(store, each)})


def won(store: Store) -> dict[str, bool]:
    """Map the identity of each level that was won to whether it was won without help."""
    known, found = copies.identities(store), dict[str, bool]()
    for key, unaided in store.boards_won(GAME).items():
        identity = known.get(key, key)
        found[identity] = unaided or found.get(identity, False)
    return found


def is_favourite(store: Store, identity: str) -> bool:
    return store.setting(GAME, _FAVOURITE + identity, False)


def toggle_favourite(store: Store, identity: str) -> bool:
    """Unmarking is saved too, so that a merge does not bring the mark back."""
    store.save(GAME, _FAVOURITE + identity, now := not is_favourite(store, identity))
    return now


def records_of(store: Store, board: Board) -> list[Record]:
    """The wins on every copy of a level, with their moves as they would be on this one."""
    found = store.records(GAME, board.key)
    for key, copy in copies.copies_of(store, board).items():
        for record in store.records(GAME, key) if key != board.key else ():
            moves = copies.fitted(record.moves, copy, board)
            if (verdict := verify(board, moves)).status == "solved":
                stats = {"moves": verdict.moves, "pushes": verdict.pushes}
                found.append(replace(record, moves=moves, stats=stats))
    return found
