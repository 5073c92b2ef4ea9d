"""What a game's rules must say, for a Session to play, save, record and replay it."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message, Words
from tuigrid.session.cues import Cue

Start = TypeVar("Start")
State = TypeVar("State")
Move = TypeVar("Move")


class Outcome(Enum):
    PLAYING = auto()
    WON = auto()
    LOST = auto()


class IllegalMoveError(InputError):
    """The rules refuse a move. Its message, if it has one, is shown to the player."""


class Ending(NamedTuple, Generic[Start, State]):
    """How a game finished. If its outcome is still PLAYING, it was given up."""

    start: Start
    state: State
    moves: int
    seconds: float
    again: bool
    """Whether the player knew this start before."""


class Result(NamedTuple):
    """Games of one `board` are ranked together by their `stats`. `text` says how it ended."""

    board: str
    title: Words
    text: Words
    stats: Mapping[str, float]


class Rules(Protocol[Start, State, Move]):
    """Rules read no clock and no file, and take all their chance from the start.

    A *start* settles a game: a level, a shuffle or a seed. A *state* is where that game has got
    to. Once released, a version never changes what a move does: new rules go beside it.
    """

    version: int = 1
    timed: bool = False
    """Whether the time taken is part of the result."""
    undoable: bool = False
    """Whether there is a `take_back`."""
    most_moves: int = 1_000_000
    """No more than `read_moves` will read."""

    def begin(self, start: Start) -> State: ...

    def apply(self, state: State, move: Move) -> State:
        """The next state, which may be this one changed in place. Raises IllegalMoveError."""

    def outcome(self, state: State) -> Outcome: ...

    def result(self, ending: Ending[Start, State]) -> Result: ...

    def write_start(self, start: Start) -> str: ...

    def read_start(self, text: str) -> Start:
        """Like every `read_`, it raises InputError for what it cannot read."""

    def write_moves(self, start: Start, moves: Sequence[Move]) -> str: ...

    def read_moves(self, start: Start, text: str) -> Sequence[Move]: ...

    def take_back(self, state: State, move: Move) -> State:
        """The state before `move`, which was the last."""
        raise TypeError("these rules have no undo")

    def cues(self, state: State, move: Move) -> Sequence[Cue]:
        """What happened in `move`, which has just led to `state`."""
        return (Cue.STEP,)

    def at_stake(self, state: State) -> bool:
        """With no undo: whether enough has happened for giving up to be a loss."""
        return True

    def write_saved_start(self, start: Start) -> str:
        """For a save, which may hold more of the start than a record does, such as its title."""
        return self.write_start(start)

    def read_saved_start(self, text: str) -> Start:
        return self.read_start(text)

    def write_state(self, state: State) -> object:
        """A declared value to save, or None if playing the moves again restores the state."""
        return None

    def read_state(self, start: Start, moves: Sequence[Move], value: Any) -> State:
        raise InputError(Message("these rules save no state"))
