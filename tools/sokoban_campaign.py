"""Make the campaign packs in levels/sokoban: generate many levels, and keep a varied few."""

import math
from itertools import islice

from tuigrid.games.sokoban.files.writing import write_collection
from tuigrid.games.sokoban.generator.making import AUTHOR, Generated, generate
from tuigrid.games.sokoban.level import Collection
from tuigrid.games.sokoban.sources import BUNDLED

PACK = 24
# For each difficulty: how many to choose from, and the packs that they fill, easier first.
PLAN = {
    "easy": (600, ["Loading bay", "Stockroom"]),
    "medium": (300, ["Cellar", "Dockside"]),
    "hard": (120, ["Foundry", "Vault"]),
}


def traits(level: Generated) -> list[float]:
    board = level.board
    goals = [board.point(goal) for goal in board.goals]
    spread = sum(a.distance(b) for a in goals for b in goals) / len(goals) ** 2
    walking = len(level.solution) / level.pushes
    shape = [board.width, board.height, len(board.floor), len(goals), spread]
    return [*shape, walking, level.pushes, level.box_changes, level.line_changes]


def varied(levels: list[Generated], wanted: int) -> list[Generated]:
    """Each next pick is the one least like any so far."""
    columns = list(zip(*map(traits, levels), strict=True))
    spans = [max(column) - min(column) or 1 for column in columns]
    points = {level: [t / s for t, s in zip(traits(level), spans, strict=True)] for level in levels}
    picked = [max(levels, key=effort)]
    while len(picked) < wanted:
        picked.append(
            max(levels, key=lambda a: min(math.dist(points[a], points[b]) for b in picked))
        )
    return picked


def effort(level: Generated) -> int:
    return level.pushes + 2 * level.line_changes + 4 * level.box_changes


def main() -> None:
    number = 0
    for difficulty, (pool, names) in PLAN.items():
        chosen = varied(list(islice(generate("campaign", difficulty), pool)), PACK * len(names))
        chosen.sort(key=effort)
        for index, name in enumerate(names):
            number += 1
            pack = chosen[index * PACK : (index + 1) * PACK]
            levels = tuple(made.level(n, f"{name} {n}") for n, made in enumerate(pack, 1))
            notes = f"Generated levels, {difficulty}. Each par is the fewest pushes possible."
            path = BUNDLED / f"{number:02}-{name.lower().replace(' ', '-')}.sok"
            path.write_text(write_collection(Collection(levels, name, AUTHOR, notes)), "utf-8")


if __name__ == "__main__":
    main()
