"""Making one save of two, when an import or another copy of the app has the same slot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tuigrid.core.errors import InputError
from tuigrid.session.saves import Migration, SavedGame, migrated
from tuigrid.storage.declared import checked, plain
from tuigrid.storage.store import Joined


def moves_made(game: SavedGame) -> tuple[int, ...]:
    """A finished game ranks last, since its record keeps it."""
    return bool(game.moves) and not game.ended, game.cursor, len(game.moves)


@dataclass(frozen=True)
class Merging:
    """A game's policy. A save that none of this covers is a setting, and the later one wins.

    Each function raises InputError for what it cannot read.
    """

    distance: Callable[[SavedGame], tuple[int, ...]] = moves_made
    """Of two games, the one that has got further is kept."""
    absorb: Callable[[SavedGame, SavedGame], SavedGame] | None = None
    """Adds to the game that is kept whatever the other has, such as bookmarks."""
    spare: str = ""
    """A slot for the game that is not kept, if that slot is free."""
    lists: Mapping[str, Callable[[Any, Any], object]] = field(default_factory=dict)
    """For the keys that begin so: one value from the later and the earlier."""
    files: Mapping[str, Callable[[bytes, bytes], bytes]] = field(default_factory=dict)
    """For the files of these names: one content from that here and that imported."""

    def join(self, key: str, later: Any, earlier: Any, migrations: Sequence[Migration]) -> Joined:
        try:
            for prefix, join in self.lists.items():
                if key.startswith(prefix):
                    return Joined(plain(join(later, earlier)))
            games = [migrated(checked(v, dict[str, Any]), migrations) for v in (later, earlier)]
            kept, other = sorted(games, key=self.distance, reverse=True)
            whole = self.absorb(kept, other) if self.absorb else kept
        except InputError:
            return Joined(later)
        value = plain(whole) if whole != kept else later if kept is games[0] else earlier
        carried_on = kept.start == other.start and kept.moves.startswith(other.moves)
        if other.cursor and not (self.absorb or other.ended or carried_on):
            return Joined(value, plain(other), self.spare)
        return Joined(value)
