"""The list of mazes that were played last. It is all that the home screen reads."""

from typing import Any, NamedTuple

from tuigrid.games.maze.grid import GAME
from tuigrid.storage.store import Store


class Recent(NamedTuple):
    key: str
    title: str
    steps: int
    progress: float

    @property
    def under_way(self) -> bool:
        return self.steps > 0 and self.progress < 1


def recent(store: Store) -> list[Recent]:
    """The latest first."""

    def read(value: Any) -> list[Recent]:
        found = [Recent(str(k), str(title), int(n), float(share)) for k, title, n, share in value]
        if not all(0 <= entry.progress <= 1 for entry in found):
            raise ValueError("out of range")
        return found

    return store.load(GAME, "recent", read) or []
