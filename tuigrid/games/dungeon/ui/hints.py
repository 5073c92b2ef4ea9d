"""Saying how to make the move that a hint advises."""

from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.turns.moves import DRINK, PURCHASES, WAIT, target_of
from tuigrid.games.dungeon.world.loot import GOODS

_STEPS = {"u": "Move up.", "d": "Move down.", "l": "Move left.", "r": "Move right."}


def how_to(run: Run, move: str) -> str:
    """Say which key makes a move. An aimed move is taken to be under the cursor already."""
    if move in _STEPS:
        return _STEPS[move]
    if target_of(move):
        return "Press enter."
    if move in PURCHASES:
        return "Press enter." if run.hero.square in run.floor.offers else "Walk into the merchant."
    numbers = {GOODS[supply].move: str(n) for n, supply in enumerate(run.mechanics.supplies, 1)}
    key = move if move == DRINK else numbers.get(move, move)  # Any other move is its own key.
    return "Press the . key." if key == WAIT else f"Press {key}."
