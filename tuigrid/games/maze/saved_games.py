"""The mazes that were played last, as the store keeps them."""

from typing import NamedTuple

from msgspec import Struct

from tuigrid.core.message import Words
from tuigrid.games.maze.grid import GAME
from tuigrid.games.maze.notation import read_costs, write_costs
from tuigrid.games.maze.recipe import Recipe
from tuigrid.games.maze.rules import Course, MazeSession
from tuigrid.storage.declared import Count, Share, checked
from tuigrid.storage.store import Store

KEPT = 20


class Recent(NamedTuple):
    key: str
    title: Words
    steps: Count
    progress: Share
    has_redo: bool = False

    @property
    def under_way(self) -> bool:
        return (self.steps > 0 or self.has_redo) and self.progress < 1


class _SavedCourse(Struct, omit_defaults=True):
    maze: str
    title: Words
    recipe: Recipe | None
    fit: bool
    costs: str = ""


def slot_of(key: str) -> str:
    return f"walk:{key}"


def recent(store: Store) -> list[Recent]:
    """The latest first."""
    return store.load(GAME, "recent", list[Recent]) or []


def joined_recent(later: object, earlier: object) -> list[Recent]:
    """Of a maze that is in both, the entry of the walk that a merge keeps."""
    entries: dict[str, Recent] = {}
    for entry in (*checked(later, list[Recent]), *checked(earlier, list[Recent])):
        both = entries.get(entry.key, entry), entry
        entries[entry.key] = max(both, key=lambda each: (each.under_way, each.steps))
    return list(entries.values())


def load_course(store: Store, key: str) -> Course | None:
    def restore(saved: _SavedCourse) -> Course:
        recipe = Recipe.checked(*saved.recipe) if saved.recipe else None
        course = Course.coded(saved.maze, saved.title, recipe, saved.fit)
        course.maze.costs = read_costs(course.maze, saved.costs)
        return course

    return store.restore(GAME, f"maze:{key}", _SavedCourse, restore)


def remember(store: Store, session: MazeSession) -> None:
    """Put a maze first among the recent. Of those not under way, only the last few stay."""
    course, earlier = session.start, recent(store)
    if course.key not in (entry.key for entry in earlier) or not (course.recipe or course.kept):
        costs, course.kept = write_costs(course.maze), True
        saved = _SavedCourse(course.code, course.title, course.recipe, course.fitted, costs)
        store.save(GAME, f"maze:{course.key}", saved)
    entries = [
        Recent(
            course.key,
            course.title,
            session.moves,
            session.state.progress,
            session.timeline.can_redo,
        )
    ]
    entries += (entry for entry in earlier if entry.key != course.key)
    room = max(KEPT, sum(entry.under_way for entry in earlier))  # an import may have brought more
    unfinished = [entry for entry in entries if entry.under_way][:room]
    kept = [entry for n, entry in enumerate(entries) if n < 3 or entry in unfinished]
    store.save(GAME, "recent", kept)
    for entry in set(entries).difference(kept):
        store.forget(GAME, f"maze:{entry.key}")
        store.forget(GAME, slot_of(entry.key))
