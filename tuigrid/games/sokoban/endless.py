"""Generated levels: the day's, and collections that grow while their last level is played."""

from collections.abc import Callable
from datetime import date

from tuigrid.core.dice import fresh_seed
from tuigrid.core.jobs import Job, Jobs, Work, job
from tuigrid.core.progress import Report
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.sources import Selection, Source
from tuigrid.storage.store import Store


def make_level(report: Report, seed: str, difficulty: str, number: int, title: str) -> str:
    """One level, as .sok text."""
    from tuigrid.core.dice import Dice
    from tuigrid.games.sokoban.files.writing import level_text
    from tuigrid.games.sokoban.generator.grades import GRADES
    from tuigrid.games.sokoban.generator.making import make

    made = make(Dice("sokoban", seed, difficulty, number - 1), GRADES[difficulty], report)
    return level_text(made.level(number, title))


def daily_job(day: date) -> Job[str]:
    """Never change this: players compare their results for a date."""
    return job(make_level, f"daily {day}", "medium", 1, f"Daily {day}")


def daily_selection(text: str) -> Selection:
    return _last_of(Source("daily", "daily", text=text))


def _last_of(source: Source) -> Selection:
    collection = source.read()
    return Selection(source, collection, collection.levels[-1])


class Endless:
    def __init__(self, jobs: Jobs, store: Store) -> None:
        self._jobs, self._store = jobs, store
        self._preparing: Work | None = None

    def begin(self, difficulty: str, then: Callable[[Selection], object]) -> None:
        source = Source("endless", difficulty, text=f"Collection: Endless {difficulty}\n")
        if place := sources.place_in(self._store, source):
            then(sources.select(self._store, place.source))
        else:
            self.wait_for_next(source, 1, then)

    def wait_for_next(
        self, source: Source, number: int, then: Callable[[Selection], object]
    ) -> None:
        self._stop()
        making = _next_job(source, number)
        self._jobs.wait_for("Making a level", making, lambda text: then(_grown(source, text)))

    def prepare(self, selection: Selection, grown: Callable[[Selection], object]) -> None:
        """On the last level of an endless collection, start on another, behind the game."""
        source, collection, level = selection
        self._stop()
        if source.kind == "endless" and level.number == len(collection.levels):
            self._preparing = self._jobs.start(
                "Making a level",
                _next_job(source, level.number + 1),
                lambda text: grown(_grown(source, text)._replace(level=level)),
                failed=lambda why: None,  # going on to the next level will try again
            )

    def _stop(self) -> None:
        if self._preparing:
            self._preparing.cancel()


def _next_job(source: Source, number: int) -> Job[str]:
    title = f"{source.name.title()} {number}"
    return job(make_level, str(fresh_seed()), source.name, number, title)


def _grown(source: Source, text: str) -> Selection:
    return _last_of(source._replace(text=f"{source.text}\n{text}"))
