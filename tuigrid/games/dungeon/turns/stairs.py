"""Going from one floor to another."""

from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.rule_sets import FLOORS, PRIZE


def climb(run: RunState, down: bool) -> str | None:
    """Returns why not, if it is refused."""
    if run.hero.square != (run.floor.down if down else run.floor.up):
        return f"There are no stairs {'down' if down else 'up'} here."
    depth = run.depth + (1 if down else -1)
    if depth < 1:
        return f"You will not leave without the {PRIZE}."
    if depth > FLOORS:
        return "These stairs are flooded. There is no deeper floor."
    if down and (guardian := run.floor.guardian):
        return f"The stairs are warded while the {guardian.name} stands."
    enter(run, depth, "descend" if down else "climb")
    return None


def enter(run: RunState, depth: int, verb: str) -> None:
    down = depth > run.depth
    if fresh := depth > len(run.floors):
        run.floors.append(run.mechanics.dig(run.seed, depth, run.rule_set, 0))
    run.floor = run.floors[depth - 1]
    run.arrive(run.floor.up if down else run.floor.down)
    run.log(f"You {verb} to floor {depth}.", "info")
    if fresh and (greeting := run.mechanics.greeting(run.floor)):
        run.log(greeting, "accent")
    if fresh and depth == FLOORS:
        run.log(f"The {PRIZE} is near, and so is its Warden.", "accent")
    elif fresh and (guardian := run.floor.guardian):
        run.log(f"The {guardian.name} keeps the stairs of this floor.", "accent")
    elif fresh and run.floor.merchant:
        run.log("Somewhere, coins clink.", "muted")
