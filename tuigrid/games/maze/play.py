"""Which maze is being walked: a saved one, one that has been opened, or a new one of some kind."""

from collections.abc import Callable

from tuigrid.core.dice import fresh_seed
from tuigrid.core.jobs import Work, job
from tuigrid.core.message import Message
from tuigrid.games.maze import jobs
from tuigrid.games.maze.flood import ExitDistances
from tuigrid.games.maze.recipe import DEFAULT_SIZE, Recipe
from tuigrid.games.maze.rules import Course, MazeSession, Walk
from tuigrid.session.events import Began, Ended, Event, Restarted
from tuigrid.session.play import Play, Setting
from tuigrid.session.saves import Kept
from tuigrid.storage.records import Record

_RECENT = 20


class MazePlay(Play[Course, Walk, str]):
    fog = Setting(False)
    recipe, fitted = Recipe(*DEFAULT_SIZE), True
    """The kind of maze that is made next, and whether it is resized to the window."""
    ranked: list[Record]
    """The records that this walk is ranked against."""

    def prepare(self) -> None:
        self.fit_to_window: Callable[[Recipe], Recipe] = lambda recipe: recipe
        self._previous: Course | None = None
        self._carving: tuple[Recipe, Work] | None = None

    @property
    def carving(self) -> Recipe | None:
        """The maze that a job is carving now, if there is one."""
        recipe, work = self._carving or (None, None)
        return recipe if work is self.jobs.foreground else None

    def new_game(self) -> None:
        """A new maze of the same kind. At first that is the kind last played, if it is quick."""
        if not self.begun and (last := self.keeper.latest()):
            course = self.keeper.start_of(last)
            if course and course.recipe and jobs.is_quick(course.recipe):
                self.recipe, self.fitted = course.recipe, course.fitted
        self.make(self.recipe._replace(seed=fresh_seed()), self.fitted)

    def make(self, recipe: Recipe, fitted: bool) -> None:
        """Carve a maze and walk it. A large one is carved by a job."""
        recipe = self.fit_to_window(recipe) if fitted else recipe

        def carved(answer: tuple[str, ExitDistances]) -> None:
            course = Course.coded(answer[0], recipe.title, recipe, fitted)
            course.exit_distances = answer[1]
            self.open(course)

        if jobs.is_quick(recipe):
            self.open(Course(recipe.make(), recipe.title, recipe, fitted))
        else:
            label = Message("Carving {across}x{down} cells", across=recipe.across, down=recipe.down)
            self._carving = recipe, self.jobs.wait_for(label, job(jobs.carve, recipe), carved)

    def open(self, course: Course) -> None:
        """Walk on from where this maze was left. One that was finished begins again."""
        self.close_game()
        session = self.keeper.open(course)
        if session.over:
            session.restart()
        self.begin(session)

    def begin(self, session: MazeSession) -> None:
        if self.begun and self.session.start.key != session.start.key:
            self._previous = self.session.start
        super().begin(session)

    def recent(self) -> list[Kept]:
        """The mazes that were walked last, finished or not."""
        self.flush()
        return self.keeper.recent(_RECENT)

    def reopen(self, kept: Kept) -> bool:
        """Open one of the `recent` mazes. Returns False if its save turns out to be damaged."""
        if course := self.keeper.start_of(kept):
            self.keeper.prefer(kept)  # of two walks in one maze, `open` takes the later
            self.open(course)
        return course is not None

    def resume_previous(self) -> bool:
        """The maze before this one may be finished, or may have no step and so no save."""
        if self._previous:
            self.open(self._previous)
            return True
        others = (kept for kept in self.recent() if kept.game.slot != self.session.start.key)
        return any(map(self.reopen, others))

    def mark_helped(self) -> None:
        """Studying a maze after its exit has been reached is not help."""
        if not self.session.over:
            self.session.mark_helped()

    def measure(self) -> None:
        """Find how far each block is from the exit, which the progress and the hints need."""
        session, course = self.session, self.session.start

        def measured(distances: ExitDistances) -> None:
            course.exit_distances = distances
            session.state.set_exit_distances(distances, session.timeline.played)

        if course.exit_distances:
            return
        if course.maze.width * course.maze.height <= 4 * jobs.QUICK:
            measured(ExitDistances.of(course.maze))
        elif not self.jobs.foreground:
            measuring = job(jobs.measure, course.code)
            self.jobs.wait_for(Message("Measuring the maze"), measuring, measured)

    def follow(self, event: Event) -> None:
        course = self.session.start
        if isinstance(event, Began):
            if course.recipe:
                self.recipe, self.fitted = course.recipe, course.fitted
            self.measure()
        if isinstance(event, Began | Restarted | Ended):
            self.ranked = self.records(course.board(self.session.again))
