"""Who makes a move, and what a Session and a Play tell their listeners."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from tuigrid.core.message import Words
from tuigrid.session.cues import Cue
from tuigrid.storage.records import Record

Tone = Literal["muted", "info", "good", "bad"]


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


class Moved(Struct, frozen=True):
    """Moves were made, redone or taken back. `single` is one move, just played."""

    single: bool = False


class Refused(Struct, frozen=True):
    reason: Words


class Cued(Struct, frozen=True):
    """Something happened that the player may hear. Undo, redo and a replay's leaps are silent."""

    cues: Sequence[Cue]


class Restarted(Struct, frozen=True):
    pass


class Helped(Struct, frozen=True):
    """The game is now *with help*."""


class Ticked(Struct, frozen=True):
    """The clock has reached another second, or has stopped."""


class Ended(Struct, frozen=True):
    """`earlier` holds the board's records before this one."""

    record: Record
    earlier: Sequence[Record]
    given_up: bool = False


class Began(Struct, frozen=True):
    """A Play has a new session, which may be a game that was saved."""


class Remarked(Struct, frozen=True):
    """A Play has something to tell the player, such as that a level was skipped."""

    message: Words
    tone: Tone


Event = Moved | Refused | Cued | Restarted | Helped | Ticked | Ended | Began | Remarked
