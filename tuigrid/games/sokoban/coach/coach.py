"""The coach of one session: warnings, hints in steps, rescue and solving."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from tuigrid.core.jobs import Job, Jobs, job
from tuigrid.core.message import Message
from tuigrid.games.sokoban.coach.deadlock import Deadlock, DeadlockDetector
from tuigrid.games.sokoban.coach.jobs import Answer, look_back, think
from tuigrid.games.sokoban.coach.plan import Hint, Plan
from tuigrid.games.sokoban.coach.rescue import Rescue
from tuigrid.games.sokoban.rules import SokobanSession
from tuigrid.session.events import Event, Moved, Restarted

T = TypeVar("T")
SECONDS = 10.0
_GRACE = 20  # seconds beyond its own limit before a job is stopped from outside


class MovesToMake(NamedTuple):
    """The moves of one box's journey, or of the `whole` solution."""

    letters: str
    whole: bool


class GaveUp(NamedTuple):
    """The solver ran out of time. `try_for` asks it again, for that many seconds."""

    seconds: float
    try_for: Callable[[float], None]
    can_look_back: bool


class WayBack(NamedTuple):
    """The level could be won after `moment` moves. With None, it is lost from the start.

    `proved` means that the next move lost the level.
    """

    moment: int | None
    proved: bool


Advice = MovesToMake | GaveUp | WayBack


class Coach:
    """Gives its answers to `advise`, at once or when the solver has finished."""

    def __init__(
        self, session: SokobanSession, jobs: Jobs, advise: Callable[[Advice], object]
    ) -> None:
        self._session, self._jobs, self._advise = session, jobs, advise
        self.detector = DeadlockDetector(session.start.board)
        self.hint: Hint | None = None
        self.shows_path = False
        self._plan: Plan | None = None
        self._wanted: Callable[[Plan], None] | None = None  # what the running search is for
        session.subscribe(self._follow)

    @property
    def deadlock(self) -> Deadlock | None:
        return self.detector.check(self._session.state.boxes)

    def give_hint(self) -> None:
        """The first hint shows which box, the second where it goes, and the third moves it."""
        self._with_plan(self._next_hint)

    def solve(self) -> None:
        self._with_plan(self._whole_solution)

    def rescue(self, seconds: float = 0, *, lost: bool = False) -> None:
        seconds, moves = seconds or SECONDS, self._played

        def answered(found: Rescue) -> None:
            if found.moment is not None and found.solution is not None:
                self._plan = Plan(self._session.start.board, moves[: found.moment], found.solution)
                self._session.mark_helped()
            elif not found.proved:
                self._advise(GaveUp(seconds, partial(self.rescue, lost=lost), False))
                return
            self._advise(WayBack(found.moment, found.proved))

        is_lost = lost or self.deadlock
        label = (
            Message("This position is lost. Looking back") if is_lost else Message("Looking back")
        )
        self._wanted = None
        self._ask_solver(label, job(look_back, self._rows, moves, seconds), seconds, answered)

    @property
    def _rows(self) -> list[str]:
        return list(self._session.start.board.rows)

    @property
    def _played(self) -> str:
        return "".join(self._session.timeline.played)

    def _follow(self, event: Event) -> None:
        """A walk keeps the hint and the search. Any other change of position cancels both."""
        timeline = self._session.timeline
        if isinstance(event, Moved) and event.single and timeline.last.islower():
            return
        if isinstance(event, Moved | Restarted):
            self.hint = None
            self._jobs.cancel_foreground()

    def _ask_solver(
        self, label: Message, asked: Job[T], seconds: float, then: Callable[[T], object]
    ) -> None:
        self._jobs.wait_for(label, asked, then, seconds=seconds + _GRACE)

    def _with_plan(self, then: Callable[[Plan], None], seconds: float = 0) -> None:
        """Call `then` at once if the player is on the plan, or else when there is a new plan."""
        seconds, after, position = seconds or SECONDS, self._played, self._session.state

        def answered(answer: Answer) -> None:
            if answer.status == "solved":
                self._plan = Plan(position.board, after, answer.solution)
                then(self._plan)
            elif answer.status == "unsolvable":
                self.rescue(lost=True)
            else:
                self._advise(GaveUp(seconds, partial(self._with_plan, then), position.pushes > 0))

        if self._plan and self._plan.covers(position):
            then(self._plan)
        elif self.deadlock:
            self.rescue()
        elif not self._jobs.foreground or self._wanted != then:
            self._wanted = then
            thinking = job(think, self._rows, after, seconds, then == self._whole_solution)
            self._ask_solver(Message("Thinking"), thinking, seconds, answered)

    def _next_hint(self, plan: Plan) -> None:
        hint = plan.hint(self._session.state)
        self._session.mark_helped()
        if self.hint and self.shows_path:
            self._advise(MovesToMake(hint.moves, whole=False))
        else:
            self.hint, self.shows_path = hint, self.hint is not None

    def _whole_solution(self, plan: Plan) -> None:
        self._session.mark_helped()
        self.hint = None
        self._advise(MovesToMake(plan.solution(self._session.state), whole=True))
