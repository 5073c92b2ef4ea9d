"""Walking many steps for one command, by what the hero knows, and stopping at danger."""

from collections.abc import Callable, Iterator

from tuigrid.games.dungeon.turns.hunting import threat
from tuigrid.games.dungeon.turns.run import Run
from tuigrid.games.dungeon.world.bestiary import Monster
from tuigrid.games.dungeon.world.squares import LETTERS, apart, beside, members, path, set_of

Act = Callable[[str], bool]


def route(run: Run, goals: int, *, revealed: bool = False) -> list[int] | None:
    """Over known ground, round known traps, and round monsters where that is not much farther."""
    floor, here = run.floor, run.hero.square
    ground = floor.ground if revealed else floor.ground & floor.seen
    traps = (square for square in floor.traps if floor.spotted >> square & 1)
    safe = ground & ~set_of((floor.merchant, *traps, *_warded(run)))
    direct = path(here, goals & ground, safe)
    if direct and any(monster.square in direct[:-1] for monster in run.in_view):
        detour = path(here, goals & ground, safe & ~set_of(m.square for m in run.in_view))
        return detour if detour and len(detour) <= len(direct) + 6 else direct
    return direct


def _warded(run: Run) -> list[int]:
    floor = run.floor
    return [at for at, item in floor.items.items() if item.kind == "prize" and floor.guarded]


def first_move(run: Run, squares: list[int]) -> str:
    return LETTERS[squares[0] - run.hero.square]


def _treasure(run: Run) -> int:
    floor = run.floor
    lures = (monster.square for monster in floor.monsters if monster.state == "disguised")
    return set_of((*floor.items, *lures)) & floor.seen & ~set_of(_warded(run))


def _frontier(run: Run) -> int:
    floor = run.floor
    edge = floor.ground & floor.seen & beside(~floor.seen)
    return edge & ~set_of((floor.merchant, *_warded(run))) & ~floor.spotted


def unexplored(run: Run) -> list[int] | None:
    """The way to the nearest treasure that has been seen, or else to the edge of the known."""
    treasure = _treasure(run)
    return (route(run, treasure) if treasure else None) or route(run, _frontier(run))


def walk(run: Run, squares: list[int], act: Act) -> Iterator[None]:
    """Take each step by `act`, until the hero is alarmed or something stands in the way."""
    for square in squares:
        if any(monster.square == square for monster in run.in_view):
            return
        if not act(LETTERS[square - run.hero.square]):
            return
        if run.alarmed or run.over or run.hero.square != square:
            return
        yield None


def explore(run: Run, act: Act) -> Iterator[None]:
    """Gather treasure and uncover the floor. Stops as `walk` does, and on sighting the merchant."""
    floor = run.floor
    met = floor.seen >> floor.merchant & 1
    while squares := unexplored(run):
        goal, known, items = squares[-1], floor.seen, set_of(floor.items)
        fetching = _treasure(run) >> goal & 1
        for _ in walk(run, squares, act):
            if floor.merchant and not met and floor.seen >> floor.merchant & 1:
                run.log("A merchant! Walk up to trade.", "info")
                return
            yield None
            if run.hero.square == goal:
                break
            if floor.seen != known:
                if floor.seen & ~known & items or not (fetching or beside(1 << goal) & ~floor.seen):
                    break
                known = floor.seen
        else:
            return


def route_towards(run: Run, square: int, *, revealed: bool = False) -> list[int] | None:
    """To a square; or, for one in a wall or in the dark, to the nearest known ground."""
    known = members(run.floor.ground & run.floor.seen)
    nearest = min(known, key=lambda other: apart(other, square))
    return route(run, 1 << square, revealed=revealed) or route(run, 1 << nearest, revealed=revealed)


def attack_move(run: Run, *, revealed: bool = False) -> str | None:
    """At the neighbour that is most worth killing, or else towards the nearest monster."""

    def worth(monster: Monster) -> float:
        return 0 if monster.charmed else threat(run, monster).mean / monster.health

    for monster in sorted(run.adjacent(), key=worth, reverse=True) or run.in_view:
        if squares := route(run, 1 << monster.square, revealed=revealed):
            return first_move(run, squares)
    return None


def attacker(run: Run) -> Monster | None:
    """A monster that would strike if the hero set off."""
    return next(
        (m for m in run.adjacent() if not m.charmed and m.state in ("hunting", "poised")), None
    )
