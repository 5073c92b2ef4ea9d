"""The copies of a level that have been played, and fitting moves from one copy to another.

Moves are stored under the key of the exact copy that they were made on. A `copy:` save ties that
key to the level's identity, and holds the board.
"""

from tuigrid.games.sokoban.reverse import first_walk
from tuigrid.games.sokoban.rules import Board
from tuigrid.games.sokoban.sources import GAME
from tuigrid.games.sokoban.steering import walk
from tuigrid.session.saves import Shelf
from tuigrid.storage.store import Store


def link(board: Board, key: str = "") -> dict[str, object]:
    """Return the save that ties a copy's key to the level's identity."""
    return {f"copy:{board.identity}:{key or board.key}": board.rows}


def register(store: Store, board: Board) -> None:
    """Store the board as a copy of its level. Call this when there is progress on the board."""
    store.save_all(GAME, {k: v for k, v in link(board).items() if store.text(GAME, k) is None})


def copies_of(store: Store, board: Board) -> dict[str, Board]:
    """Return every played copy of a level by its key. `board` is always among them."""
    found = {board.key: board}
    for name in store.keys(GAME, f"copy:{board.identity}:"):
        key = name.rpartition(":")[2]
        if key not in found and (copy := store.restore(GAME, name, list[str], Board.from_rows)):
            found[key] = copy
    return found


def identities(store: Store) -> dict[str, str]:
    """Map each copy's key to its level's identity."""
    names = (name.split(":") for name in store.keys(GAME, "copy:"))
    return {name[-1]: name[1] for name in names}


def begun(store: Store) -> set[str]:
    """Return the keys of the copies that have a game in progress."""
    slots = (key.split("/") for key in store.keys(GAME, Shelf.OPEN.prefix()))
    return {parts[-2] for parts in slots}


def fitted(moves: str, source: Board, target: Board, *, pulling: bool = False) -> str:
    """Turn moves that were made on `source` to fit `target`, another copy of the level.

    The moves must be in their true case. The first walk is redone if the player starts elsewhere.
    """
    if source.key == target.key:
        return moves
    theirs, ours = source.form, target.form
    back = ours.turn.inverse
    moves = back.letters(theirs.turn.letters(moves))
    if theirs.player == ours.player or not moves:
        return moves
    opening = first_walk(moves)
    right, down = (target.offsets[letter] for letter in back.letters("rd"))
    start = right * (theirs.player.x - ours.player.x) + down * (theirs.player.y - ours.player.y)
    end = target.player + start + sum(target.offsets[letter] for letter in opening)
    way = walk(target, frozenset() if pulling else target.boxes, target.player, end)
    return (way or "") + moves[len(opening) :]
