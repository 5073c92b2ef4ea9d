"""Reading and writing collections for a game in play. A large one shows progress."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tuigrid.core.clock import Clock
from tuigrid.core.jobs import Jobs
from tuigrid.core.text import count
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.level import Collection
from tuigrid.games.sokoban.sources import Selection, Source
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store


@dataclass(frozen=True)
class Librarian:
    store: Store
    jobs: Jobs
    clock: Clock
    open: Callable[[Selection], bool]
    """Plays a level, and says whether it had been left won."""
    tell: Callable[[str], object]
    complain: Callable[[str], object]

    def carry_on(self, number: int | None = None) -> None:
        """With the collection last played."""

        def show(found: tuple[Source, Collection, str]) -> None:
            source, collection, problem = found
            self.begin(source, collection, number)
            if problem:
                self.complain(problem)

        last = sources.last_played(self.store)
        reading = partial(sources.read_or_tutorial, last)
        self.jobs.read(f"Reading {last.label}", reading, show, slow=last.is_slow)

    def begin(
        self, source: Source, collection: Collection | None = None, number: int | None = None
    ) -> None:
        """At that level; or where the player left off, going on if it was won."""
        collection = collection or source.read()
        if number and number <= len(collection.levels):
            self.open(Selection(source, collection, collection.level(number)))
            return
        selection = sources.select(self.store, source, collection)
        if self.open(selection) and not number and (following := selection.neighbour(1)):
            self.open(following)
        if number:
            self.complain(f"There is no level {number} here.")

    def read(self, source: Source) -> None:
        def show(collection: Collection) -> None:
            self.open(sources.select(self.store, source, collection))

        self.jobs.read(f"Reading {source.label}", source.read_in_full, show, slow=source.is_slow)

    def export(self, selection: Selection, mine: bool, path: Path) -> None:
        """With the player's own bests, if `mine`."""
        from tuigrid.games.sokoban import library

        source, collection, _ = selection
        chosen = library.with_own_solutions(self.store, collection) if mine else collection
        writing = partial(library.export, chosen, path)
        self.jobs.read("Writing", writing, self.tell, slow=source.is_slow)

    def import_solutions(self, selection: Selection) -> None:
        from tuigrid.games.sokoban import library

        def keep(records: list[Record]) -> None:
            library.mark_solved(self.store, records)
            self.open(selection)
            solved = count(len(records), "level")
            self.tell(f"The file solves {solved}: marked as solved with help.")

        checking = partial(library.solution_records, selection.collection, self.clock)
        self.jobs.read("Checking the solutions", checking, keep, slow=selection.source.is_slow)
