"""Who makes a move, and what a Session tells its listeners."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tuigrid.storage.records import Record


class By(Enum):
    PLAYER = auto()
    """By key or by mouse."""
    OWN_RECORD = auto()
    """From a game that the player finished without help."""
    SOLVER = auto()
    """Or by a hint, a bot or any other program."""
    IMPORT = auto()
    """Pasted, or read from a file."""

    @property
    def helps(self) -> bool:
        return self in (By.SOLVER, By.IMPORT)


@dataclass(frozen=True)
class Moved:
    """Moves were made, redone or taken back. `single` is one move, just played."""

    single: bool = False


@dataclass(frozen=True)
class Refused:
    reason: str


@dataclass(frozen=True)
class Restarted:
    pass


@dataclass(frozen=True)
class Helped:
    """The game is now *with help*."""


@dataclass(frozen=True)
class Ticked:
    """The clock has reached another second, or has stopped."""


@dataclass(frozen=True)
class Saved:
    pass


@dataclass(frozen=True)
class Ended:
    """`earlier` holds the board's records before this one."""

    record: Record
    earlier: Sequence[Record]
    given_up: bool = False


Event = Moved | Refused | Restarted | Helped | Ticked | Saved | Ended
