"""What a search knows of one square, in a sentence."""

from itertools import islice

from tuigrid.games.maze.search import FRONTIER, GIVEN_UP, ON_PATH, Search
from tuigrid.games.maze.solvers.ranking import figure

_STATES = {FRONTIER: "waiting", ON_PATH: "on the stack", GIVEN_UP: "a dead end"}


def about_square(search: Search, square: int) -> str:
    """Such as `3,4 is waiting: g 12, h 5, f 17, parent 3,3.`"""
    maze, mark = search.maze, search.marks[square]
    if not maze.blocks[square]:
        return f"{maze.name(square)} is a wall."
    facts, state = [], "not reached yet"
    if mark or search.parents[square]:
        state = _STATES.get(mark or FRONTIER, "visited")
        numbers = search.numbers(square)._asdict().items()
        facts += [f"{name} {figure(value)}" for name, value in numbers if value is not None]
        parents = [f"parent {maze.name(each)}" for each in islice(search.lineage(square), 1, 2)]
        facts += parents or ["no parent"]
    if maze.costs:
        facts.append(f"costs {maze.costs[square]}")
    return f"{maze.name(square)} is {state}{': ' if facts else ''}{', '.join(facts)}."
