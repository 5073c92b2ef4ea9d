"""The coach on screen: warnings, hints in steps, rescue, solving, and shortening a win."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from tuigrid.core.text import count
from tuigrid.games.sokoban.attempt import Attempt
from tuigrid.games.sokoban.coach.deadlock import Deadlock, DeadlockDetector
from tuigrid.games.sokoban.coach.plan import Hint, Plan
from tuigrid.games.sokoban.notation import Moves
from tuigrid.games.sokoban.rules import Position
from tuigrid.games.sokoban.sources import GAME
from tuigrid.games.sokoban.ui.play import PLAYING, WATCH_RATE, PlayScreen
from tuigrid.games.sokoban.ui.scene import BoardScene, Mark
from tuigrid.games.sokoban.ui.victory import improvement
from tuigrid.ui.dialogs.common import Choice, Dialog, Menu
from tuigrid.ui.input.actions import HINT, SOLVE, Action
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Part, Picture, Text
from tuigrid.ui.terminal.palette import Colour

COACHED = (
    *PLAYING,
    HINT._replace(help="Hint: which box, then where, then do it"),
    SOLVE._replace(help="Solve from here, or shorten a win"),
    Action("rescue", "f", "Rescue", "Find the last moment when the level could be won"),
    Action("warnings", "!", "Warnings", "Deadlock warnings on or off", passive=True),
    Action("shading", ";", "Shading", "Shade the squares that a box can never leave", passive=True),
)
_JOBS = "tuigrid.games.sokoban.coach.jobs:"
SECONDS = 10.0
_GRACE = 20  # seconds beyond its own limit before a job is stopped from outside


class CoachScreen(PlayScreen):
    def begin(self, attempt: Attempt) -> None:
        super().begin(attempt)
        self.stop_work()
        self._lookout = DeadlockDetector(attempt.board)
        self._plan: Plan | None = None
        self._hint: Hint | None = None
        self._told_where = False
        self._wanted: Callable[[Plan], None] | None = None  # what the running search is for
        self._warns = self.store.setting(GAME, "warnings", True)
        self._shade(self.store.setting(GAME, "shading", False))

    def _shade(self, shaded: bool) -> None:
        self._shading: dict[int, Mark] = dict.fromkeys(self._lookout.dead, "dead") if shaded else {}
        self._shaded = shaded

    @property
    def deadlock(self) -> Deadlock | None:
        return self._lookout.check(self.attempt.position.boxes)

    def moved(self, *, walked: bool = False) -> None:
        """A walk keeps the hint and the search; anything else has left their position."""
        super().moved(walked=walked)
        if not walked:
            self._hint = None
            self.stop_work()

    def marks(self) -> dict[int, Mark]:
        marks = dict(self._shading)
        if self._warns and (deadlock := self.deadlock):
            marks |= dict.fromkeys(deadlock.boxes, "fault")
        if hint := self._hint:
            if self._told_where:
                marks |= dict.fromkeys(hint.path, "path")
                marks[hint.path[-1]] = "hint"
            marks[hint.box] = "hint"
        return marks | super().marks()

    def status(self) -> tuple[str, Colour]:
        if self.attempt.position.won:
            return "Level complete", "good"
        if self._warns and (deadlock := self.deadlock):
            return f"Deadlock: {deadlock.reason}. Undo, or Rescue.", "bad"
        if self._hint and self._told_where:
            return (
                "Hint: push it along the trail to the marked square. Hint again to do it.",
                "info",
            )
        return (
            ("Hint: move the marked box next. Hint again to see where.", "info")
            if self._hint
            else ("", "muted")
        )

    def coach_buttons(self) -> Iterable[Part]:
        if self._warns and self.deadlock:
            last = Button("Rescue", "rescue", lit=True)
        else:
            last = Button("Coach", "coach")
        yield Buttons(Button("Hint", "hint"), Button("Solve", "solve"), last)
        yield Gap().optional(6)

    def _consult(self, label: str, job: str, seconds: float, then: Callable[[Any], None]) -> None:
        question = {
            "rows": self.attempt.board.rows,
            "moves": self.attempt.played,
            "seconds": seconds,
        }
        self.work(label, _JOBS + job, question, then, seconds=seconds + _GRACE)

    def _with_plan(self, then: Callable[[Plan], None], seconds: float = 0) -> None:
        """At once if the player is still on the plan; else when the solver has made one."""
        seconds = seconds or SECONDS
        after = self.attempt.played

        def answered(answer: tuple[str, str]) -> None:
            status, solution = answer
            if status == "solved":
                self._plan = Plan(self.attempt.board, after, solution)
                then(self._plan)
            elif status == "unsolvable":
                self._rescue(lost=True)
            else:
                look_back = (
                    [Choice("Look back", self._rescue, "f")] if self.attempt.position.pushes else []
                )
                self._gave_up(seconds, partial(self._with_plan, then), *look_back)

        if self._plan and self._plan.covers(self.attempt.position):
            then(self._plan)
        elif self.deadlock:
            self._rescue(lost=True)
        elif not self.working or self._wanted != then:
            self._wanted = then
            self._consult("Thinking", "think", seconds, answered)

    def _gave_up(self, seconds: float, again: Callable[[float], None], *others: Choice) -> None:
        longer = seconds * 6
        words = f"It found no way to win in {seconds:g} seconds, and no proof that there is none."
        more = Choice(f"Try {longer:g} s", partial(again, longer), "t")
        self.app.push_screen(Dialog("The solver gave up", words, more, *others, Choice("Close")))

    def _next_hint(self, plan: Plan) -> None:
        hint = plan.hint(self.attempt.position)
        self.attempt.assisted = True
        self.changed()
        if self._hint and self._told_where:
            self.carry_out(hint.moves)
        else:
            self._hint, self._told_where = hint, self._hint is not None

    def _play_out(self, plan: Plan) -> None:
        solution = plan.solution(self.attempt.position)
        self.attempt.keep_line(self.attempt.played + solution)
        self.attempt.assisted, self._hint = True, None
        self.play(self.steps(solution, joined=False), WATCH_RATE, self.settle)

    def _rescue(self, seconds: float = 0, *, lost: bool = False) -> None:
        seconds = seconds or SECONDS
        moves = self.attempt.played

        def answered(answer: tuple[int | None, str | None, bool]) -> None:
            moment, solution, proved = answer
            if moment is None or solution is None:
                if proved:
                    self.tell("No way to win", "This level cannot be won, even from the start.")
                else:
                    self._gave_up(seconds, partial(self._rescue, lost=lost))
                return
            self._plan = Plan(self.attempt.board, moves[:moment], solution)
            self.attempt.assisted = True
            self.changed()
            if moment == len(moves):
                self.say("Nothing is lost: the level can still be won from here.", "good")
            else:
                self.app.push_screen(self._way_back(moves, moment, proved))

        label = "This position is lost. Looking back" if lost else "Looking back"
        self._wanted = None
        self._consult(label, "look_back", seconds, answered)

    def _way_back(self, moves: str, moment: int, proved: bool) -> Dialog:
        position = Position(self.attempt.board)
        position.play(moves[:moment])
        scene = BoardScene(position.rows(), self.skin)
        back = count(len(moves) - moment, "move")
        words = f"The level could still be won {back} ago. The solver could not tell after that."
        if proved:
            step = position.board.offsets[moves[moment]]
            scene.facing = moves[moment].lower()
            scene.marks = {position.player + step: "fault", position.player + 2 * step: "hint"}
            way = {"L": "left", "U": "up", "R": "right", "D": "down"}[moves[moment]]
            words = f"Move {moment + 1} lost the level: pushing this box {way}."
        rows = min(self.app.size.height - 12, 20)
        body = [Text(words), Gap(), Picture(scene, rows).optional()]
        go = Choice(f"Go back {back}", partial(self.action_jump, moment))
        return Dialog("Rescue", body, go, Choice("Stay here"))

    def _improve(self) -> None:
        mine = self.attempt.played

        def answered(answer: tuple[str, str, bool, bool]) -> None:
            self.app.push_screen(
                improvement(mine, *answer, lambda moves: self.replay(Moves(moves, len(moves))))
            )

        self._consult("Searching near your solution", "improve", 6, answered)

    def action_hint(self) -> None:
        if self.may_move():
            self._with_plan(self._next_hint)

    def action_solve(self) -> None:
        if self.attempt.position.won:
            self._improve()
        else:
            self._with_plan(self._play_out)

    def action_rescue(self) -> None:
        if self.may_move():
            self._rescue(lost=self.deadlock is not None)

    def action_warnings(self) -> None:
        self._warns = not self._warns
        self.store.save(GAME, "warnings", self._warns)
        self.say(f"Warnings are {'on' if self._warns else 'off'}.")

    def action_shading(self) -> None:
        self._shade(not self._shaded)
        self.store.save(GAME, "shading", self._shaded)
        self.say(
            "A box on a shaded square can never reach a goal."
            if self._shaded
            else "Shading is off."
        )

    def action_coach(self) -> None:
        choices = [
            Choice("Can I still win? If not, rescue me", self.action_rescue, "f"),
            Choice(f"Turn warnings {'off' if self._warns else 'on'}", self.action_warnings, "!"),
            Choice(
                f"{'Unshade' if self._shaded else 'Shade'} dead squares", self.action_shading, ";"
            ),
        ]
        self.app.push_screen(Menu("Coach", choices))
