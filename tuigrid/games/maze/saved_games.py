"""Mazes with their names, and keeping them and their walks in the store."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from tuigrid.core import paths
from tuigrid.core.text import count, duration
from tuigrid.games.maze.code import decode, encode, key_of
from tuigrid.games.maze.grid import GAME, RULES_VERSION, Maze
from tuigrid.games.maze.recent import Recent, recent
from tuigrid.games.maze.recipe import Recipe
from tuigrid.games.maze.walk import Walk
from tuigrid.storage.records import Record
from tuigrid.storage.store import Store

KEPT = 20


@dataclass
class Course:
    """A maze to play. One that was generated has its recipe, and is `fitted` to the window."""

    maze: Maze
    title: str
    recipe: Recipe | None = None
    fitted: bool = False

    @cached_property
    def code(self) -> str:
        return encode(self.maze)

    @cached_property
    def key(self) -> str:
        return key_of(self.code)

    def board(self, walk: Walk) -> str:
        """A first go at a generated maze is ranked against others of its kind."""
        return self.recipe.kind if self.recipe and not walk.again else self.key

    def record(self, walk: Walk) -> Record:
        stats = {"seconds": round(walk.seconds, 1), "steps": walk.steps}
        if walk.bearings:
            stats["shortest"] = walk.bearings.shortest
        return Record(
            game=GAME,
            board=self.board(walk),
            title=self.title,
            start=self.code,
            moves=walk.played,
            rules=RULES_VERSION,
            won=True,
            result=f"Out in {count(walk.steps, 'step')}, {duration(stats['seconds'])}",
            assisted=walk.assisted,
            stats=stats,
        )

    def to_json(self) -> dict[str, Any]:
        return {"maze": self.code, "title": self.title, "recipe": self.recipe, "fit": self.fitted}

    @classmethod
    def from_json(cls, value: Any) -> Course:
        recipe = Recipe.checked(*value["recipe"]) if value["recipe"] else None
        course = cls(decode(value["maze"]), str(value["title"]), recipe, bool(value["fit"]))
        course.code = value["maze"]
        return course


def load_course(store: Store, key: str) -> Course | None:
    return store.load(GAME, f"maze:{key}", Course.from_json)


def load_walk(store: Store, course: Course, slot: str) -> Walk:
    return store.load(GAME, slot, partial(Walk.from_json, course.maze)) or Walk(course.maze)


def remember(store: Store, course: Course, walk: Walk) -> None:
    """Put a maze first among the recent. Of those not under way, only the last few stay."""
    earlier = recent(store)
    if course.key not in (entry.key for entry in earlier):
        store.save(GAME, f"maze:{course.key}", course.to_json())
    store.save(GAME, f"walk:{course.key}", walk.to_json())
    entries = [Recent(course.key, course.title, walk.steps, walk.progress)]
    entries += (entry for entry in earlier if entry.key != course.key)
    kept = [entry for n, entry in enumerate(entries) if n < 3 or entry.under_way][:KEPT]
    store.save(GAME, "recent", kept)
    for entry in set(entries).difference(kept):
        store.forget(GAME, f"maze:{entry.key}")
        store.forget(GAME, f"walk:{entry.key}")


def gallery() -> dict[str, Path]:
    """The drawn mazes that come with the game, by title."""
    files = sorted((paths.LEVELS / GAME).glob("*.txt"))
    return {path.stem.partition("-")[2].replace("-", " ").capitalize(): path for path in files}
