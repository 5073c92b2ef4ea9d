"""Make the themed packs in levels/sokoban.

    sokoban_packs.py grow FOLDER SEEDS       add candidates to FOLDER, a file a theme
    sokoban_packs.py choose FOLDER           write the packs from them

A theme draws a building, and says what may change in it. Each candidate climbs from a random
furnishing towards more effort for the solver. Searches count nodes, so with one version of the
solver a seed gives one level. The packs were chosen from 39 seeds.
"""

import json
import math
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError
from tuigrid.games.sokoban import Board, solve, write_collection
from tuigrid.games.sokoban.coach.deadlock import DeadlockDetector
from tuigrid.games.sokoban.generator.making import AUTHOR
from tuigrid.games.sokoban.level import Collection, Level, SavedGame, plain_rows
from tuigrid.games.sokoban.metrics import metrics_of
from tuigrid.games.sokoban.sources import BUNDLED
from tuigrid.games.sokoban.steering import pushes_in

Square = tuple[int, int]
Squares = frozenset[Square]
Symmetry = Callable[[int, int], set[Square]]
NODES, STEPS = 3000, 350
BOXES = (4, 5, 6, 7, 8, 9, 10, 12)
PACK = (4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 10, 12)
FIRST_PACK = 7
# Symmetries about the origin, each giving the squares that must match one.
ALONE: Symmetry = lambda x, y: {(x, y)}  # noqa: E731
UP_DOWN: Symmetry = lambda x, y: {(x, y), (x, -y)}  # noqa: E731
LEFT_RIGHT: Symmetry = lambda x, y: {(x, y), (-x, y)}  # noqa: E731
HALF_TURN: Symmetry = lambda x, y: {(x, y), (-x, -y)}  # noqa: E731
BOTH_WAYS: Symmetry = lambda x, y: {(x, y), (-x, y), (x, -y), (-x, -y)}  # noqa: E731
PINWHEEL: Symmetry = lambda x, y: {(x, y), (-y, x), (-x, -y), (y, -x)}  # noqa: E731


@dataclass(frozen=True)
class Building:
    """Walls may come and go in `loose`, and boxes start in `yard`. `doors` are placed boxes."""

    floor: Squares
    goals: Squares
    loose: Squares
    yard: Squares
    walls_match: Symmetry
    boxes_match: Symmetry = ALONE
    doors: Squares = frozenset()
    boxes: Squares = frozenset()
    player: Square = (0, 0)

    def board(self) -> Board:
        def symbol(x: int, y: int) -> str:
            if (x, y) not in self.floor:
                return "#" if block(x - 1, x + 1, y - 1, y + 1) & self.floor else " "
            piece = 2 if (x, y) == self.player else (x, y) in self.boxes | self.doors
            return (".*+" if (x, y) in self.goals | self.doors else " $@")[piece]

        xs, ys = (range(min(each) - 1, max(each) + 2) for each in zip(*self.floor, strict=True))
        return Board.from_rows(plain_rows(tuple("".join(symbol(x, y) for x in xs) for y in ys)))


def block(left: int, right: int, top: int, bottom: int) -> Squares:
    return frozenset(product(range(left, right + 1), range(top, bottom + 1)))


def beside(x: int, y: int) -> set[Square]:
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def matched(squares: Iterable[Square], symmetry: Symmetry) -> Squares:
    return frozenset(twin for square in squares for twin in symmetry(*square))


def pattern(dice: Dice, within: Squares, total: int, symmetry: Symmetry, joined: bool) -> Squares:
    """About `total` squares, symmetrical, and side by side if `joined`."""
    found: Squares = frozenset()
    for _ in range(200):
        near = within & {n for square in found for n in beside(*square)} if joined else None
        more = found | symmetry(*dice.pick(sorted(near or within)))
        found = more if len(more) <= total and more <= within else found
    return found


def goal_room(dice: Dice, boxes: int) -> Building:
    """A store with one door, and a yard before it."""
    half = 2 if boxes > 9 and dice.chance(0.5) else 1
    depth = -(-boxes // (2 * half + 1))
    store = block(-depth - 2, -1, -half, half)
    goals = frozenset(sorted(store, key=lambda at: (at[0], -abs(at[1]), at[1]))[:boxes])
    length, reach = 4 + boxes // 3 + dice.below(2), dice.pick([2, 3] if boxes < 7 else [3, 3, 4])
    yard = block(1, length, -reach, reach)
    yard -= matched([(dice.pick([1, length]), reach)], UP_DOWN)
    doors = dice.pick([{(0, 0)}, {(0, 0)}, {(0, -1), (0, 1)}])
    return Building(store | yard | doors, goals, yard, yard, UP_DOWN)


def parking(dice: Dice, boxes: int) -> Building:
    """A cramped room whose goals lie in everyone's way."""
    across, down = (3, 2) if boxes < 7 else dice.pick([(3, 3), (4, 2)]) if boxes < 10 else (4, 3)
    room = block(-across, across, -down, down)
    room |= block(-dice.pick([1, 2]), 0, -down - 1, -down)
    room = matched(room - block(across - dice.below(2), across, down, down), LEFT_RIGHT)
    room -= matched(block(-across, -across + dice.below(2), down, down), LEFT_RIGHT)
    goals = pattern(dice, block(-2, 2, -down + 1, down - 1), boxes, LEFT_RIGHT, joined=True)
    return Building(room, goals, room - goals, room, LEFT_RIGHT)


def corridors(dice: Dice, boxes: int) -> Building:
    """Streets one square wide, with a few bays to turn in."""
    xs = dice.pick([(0, 3), (0, 4), (2, 5)] if boxes < 7 else [(0, 3, 6), (2, 5), (0, 2, 5)])
    ys = dice.pick([(0, 3), (1, 3)] if boxes < 9 else [(0, 2, 4), (1, 4), (0, 4)])
    whole = block(-xs[-1], xs[-1], -ys[-1], ys[-1])
    streets = frozenset((x, y) for x, y in whole if abs(x) in xs or abs(y) in ys)
    inner = streets & block(1 - xs[-1], xs[-1] - 1, 1 - ys[-1], ys[-1] - 1)
    symmetry = dice.pick([LEFT_RIGHT, HALF_TURN])
    goals = pattern(dice, inner, boxes, symmetry, joined=True)
    bays = pattern(dice, whole - streets, 8, symmetry, joined=False)
    return Building(streets | bays, goals, whole - goals, streets, symmetry)


def symmetrical(dice: Dice, boxes: int) -> Building:
    """Walls, goals and boxes all share one symmetry."""
    boxes += boxes % 2
    symmetry = dice.pick([PINWHEEL, BOTH_WAYS]) if boxes % 4 == 0 else HALF_TURN
    reach = 3 if boxes < 8 else dice.pick([3, 4]) if boxes < 12 else 4
    cut = dice.pick([2 * reach - 1, 2 * reach - 2, reach + 2])
    room = frozenset(at for at in block(-reach, reach, -reach, reach) if sum(map(abs, at)) <= cut)
    middle = room & block(1 - reach, reach - 1, 1 - reach, reach - 1) - {(0, 0)}
    goals = pattern(dice, middle, boxes, symmetry, joined=dice.chance(0.4))
    return Building(room, goals, room - goals, room - goals, symmetry, symmetry)


def one_way(dice: Dice, boxes: int) -> Building:
    """Two halls and a tunnel that its goals will plug. A door's box gives way in one direction."""
    door = {(-2, -4), (-2, -3), (-1, -3), (0, -3), (1, -3), (-1, -2), (0, -2), (1, -2), (2, -2)}
    two, width = boxes > 6 or dice.chance(0.3), 5 if boxes < 9 else dice.pick([5, 6])
    symmetry = HALF_TURN if two else ALONE
    halls = block(-width, -3, -2, 2) | block(3, width, -2, 2)
    porch = block(-3, -3, -4, -3)
    tunnel = block(-2, 2, 0, 0)
    doors = matched([(-1, -3)], symmetry)
    goals = pattern(dice, tunnel, 2 + dice.below(2), HALF_TURN, joined=True)
    goals |= pattern(dice, halls, boxes - len(doors) - len(goals), HALF_TURN, joined=True)
    floor = halls | tunnel | matched(door | porch, symmetry)
    wings = matched(block(-width - 1, -3, -2, 3 if two else 2), HALF_TURN) - goals
    return Building(floor, goals, wings, halls | tunnel, HALF_TURN, doors=doors)


THEMES = {
    "Packing": (goal_room, "One store room to fill: the order of packing is the puzzle."),
    "Parking": (parking, "The goals are in the way. Park boxes, and come back for them."),
    "Corridors": (corridors, "Narrow streets, with few places to turn a box or get round it."),
    "Symmetry": (symmetrical, "Each level is symmetrical, and its solution is not."),
    "One way": (one_way, "A box on a goal is a door: pass it one way, and close it behind you."),
}


# Seeds that were left out for their looks.
PASSED_OVER = {"Parking": {17, 26}, "Corridors": {35}, "Symmetry": {1}, "One way": {15}}


def changed(dice: Dice, old: Building) -> Building:
    """With a wall, a box or the player moved."""
    free = sorted(old.yard & old.floor - old.boxes - {old.player})
    if dice.chance(0.35):
        squares = old.walls_match(*dice.pick(sorted(old.loose)))
        if squares <= old.loose and not squares & {*old.boxes, old.player}:
            return replace(old, floor=old.floor ^ squares)
    if dice.chance(0.1):
        return replace(old, player=dice.pick(free))
    lifted = old.boxes_match(*dice.pick(sorted(old.boxes)))
    return replace(old, boxes=old.boxes - lifted | old.boxes_match(*dice.pick(free)))


def judged(building: Building) -> dict | None:
    """The level and its figures, unless it is untidy, or the solver cannot win it."""
    floor = building.floor
    if not building.boxes <= floor - {building.player} or building.player not in floor:
        return None
    if any(len(beside(*square) & floor) < 2 for square in floor - building.goals):
        return None
    try:
        board = building.board()
    except InputError:
        return None
    if len(board.floor) < len(floor) or DeadlockDetector(board).check(board.boxes):
        return None
    result = solve(board, time_limit=None, node_limit=NODES)
    if result.status != "solved":
        return None
    figures = metrics_of(board, result.solution)
    pushes = pushes_in(board, board.player, result.solution)
    stops = [box + board.offsets[way] for box, way in pushes]
    # Boxes that are left somewhere, and fetched again later.
    parked = sum(box != stops[n - 1] and box in stops[:n] for n, (box, _) in enumerate(pushes) if n)
    boxes, placed = len(board.boxes), len(building.boxes & building.goals)
    effort = 3 * math.log2(result.nodes + 2) + (figures.box_lines + 3 * parked) / math.sqrt(boxes)
    return {
        "rows": board.rows,
        "solution": result.solution,
        "effort": effort - 2 * placed,
        "nodes": result.nodes,
        "parked": parked,
        "boxes": boxes,
        "floor": len(floor),
        **figures._asdict(),
    }


def furnished(dice: Dice, building: Building) -> tuple[Building, dict] | None:
    """A start that can be won: boxes leave their goals a few at a time."""
    spare = sorted(building.yard & building.floor - building.goals)
    best, found = replace(building, boxes=building.goals, player=dice.pick(spare)), None
    for _ in range(12 * len(building.goals)):
        if not (placed := sorted(best.boxes & best.goals)):
            break
        lifted, put = (best.boxes_match(*dice.pick(each)) for each in (placed, spare))
        trial = replace(best, boxes=best.boxes - lifted | put)
        if figures := judged(trial):
            best, found = trial, figures
    return (best, found) if found and len(best.boxes & best.goals) <= 1 else None


def needs_its_doors(building: Building) -> bool:
    shut = replace(building, floor=building.floor - building.doors, doors=frozenset())
    try:
        return solve(shut.board(), time_limit=None, node_limit=10 * NODES).status == "unsolvable"
    except InputError:
        return True


def grown(name: str, seed: int) -> dict | None:
    dice = Dice("packs", name, seed)
    boxes = BOXES[seed % len(BOXES)]
    buildings = (THEMES[name][0](dice, boxes) for _ in range(12))
    starts = (furnished(dice, b) for b in buildings if len(b.goals | b.doors) >= boxes - 1)
    if not (start := next(filter(None, starts), None)):
        return None
    best, figures = start
    steps = 0
    for _ in range(20 * STEPS):
        if steps < STEPS and (found := judged(trial := changed(dice, best))):
            steps += 1
            if found["effort"] >= figures["effort"]:
                best, figures = trial, found
    if best.doors and not needs_its_doors(best):
        return None
    return figures | {"seed": seed}


def grow(folder: Path, rounds: range) -> None:
    folder.mkdir(exist_ok=True)
    for seed, name in product(rounds, THEMES):
        if level := grown(name, seed):
            with open(folder / f"{name}.jsonl", "a") as file:
                print(json.dumps(level), file=file)


def unlikeness(first: dict, second: dict) -> float:
    """By their figures, and by how little of their drawings agree when laid centre on centre."""

    def squares(level: dict) -> set[tuple[int, int, str]]:
        rows = level["rows"]
        width = max(map(len, rows))
        return {
            (x - width // 2, y - len(rows) // 2, symbol)
            for y, row in enumerate(rows)
            for x, symbol in enumerate(row)
            if symbol != " "
        }

    ours, theirs = squares(first), squares(second)
    figures = ("boxes", "floor", "pushes", "box_lines", "box_changes")
    apart = sum(abs(math.log(first[name] / second[name])) for name in figures) / len(figures)
    return len(ours ^ theirs) / len(ours | theirs) + apart


def chosen(name: str, candidates: list[dict]) -> list[dict]:
    """For each place, a level of about its size, by its effort and its unlikeness to the rest."""
    pack: list[dict] = []
    left = [level for level in candidates if level["seed"] not in PASSED_OVER.get(name, ())]
    for boxes in sorted(PACK, reverse=True):

        def merit(level: dict, boxes: int = boxes) -> float:
            nearest = min((unlikeness(level, other) for other in pack), default=0)
            slight = max(5 - level["pushes"] / level["boxes"], 0)  # few pushes a box
            return level["effort"] + 30 * nearest - 6 * slight - 15 * abs(level["boxes"] - boxes)

        pack.append(max(left, key=merit))
        left.remove(pack[-1])
    return sorted(pack, key=lambda level: (level["boxes"], level["effort"]))


def choose(folder: Path) -> None:
    for number, (name, (_, about)) in enumerate(THEMES.items(), FIRST_PACK):
        candidates = list(map(json.loads, (folder / f"{name}.jsonl").read_text().splitlines()))
        levels = []
        for place, level in enumerate(chosen(name, candidates), 1):
            rows, games = tuple(level["rows"]), (SavedGame("Solution", level["solution"]),)
            levels.append(Level(rows, place, f"{name} {place}", AUTHOR, games=games))
            print(name, place, {key: level[key] for key in ("seed", "boxes", "pushes", "nodes")})
        text = write_collection(
            Collection(tuple(levels), name, AUTHOR, f"{about} Generated levels.")
        )
        (BUNDLED / f"{number:02}-{name.lower().replace(' ', '-')}.sok").write_text(text, "utf-8")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["grow", folder, seeds]:
            grow(Path(folder), range(int(seeds)))
        case ["choose", folder]:
            choose(Path(folder))
        case _:
            sys.exit(__doc__)
