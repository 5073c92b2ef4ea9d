"""New stages from a seed. One is given out only after the bot has won it."""

from collections.abc import Callable
from functools import lru_cache

from tuigrid.core.dice import Dice
from tuigrid.games.tanks.bot import simulate
from tuigrid.games.tanks.fight.units import BOSSES
from tuigrid.games.tanks.measures import (
    BRICK,
    CAMPAIGN,
    ENEMIES,
    GRASS,
    ICE,
    ROAD,
    SIDE,
    STONE,
    WATER,
)
from tuigrid.games.tanks.stage import Stage, doubled, with_usual_pieces

BOSS_EVERY = 7
_TILES = SIDE // 2
_MIDDLE = _TILES // 2
_STRENGTHS = {"easy": 4, "normal": 10, "hard": 16}  # how many enemies are more than basic
_FIRST_WAVE = 8
_THEMES = {"Forest": GRASS, "River": WATER, "Winter": ICE, "Granite": STONE}
# Whether a tile is in a plan's walls, by its distance from the middle column and its row.
_PLANS: dict[str, Callable[[int, int], bool]] = {
    "Streets": lambda off, y: off % 3 != 0 and y % 3 != 0,
    "Rings": lambda off, y: max(off, abs(y - 5)) % 2 == 0,
    "Terraces": lambda off, y: y % 3 == 2,
    "Lanes": lambda off, y: off % 2 == 1 and y % 5 != 0,
    "Arrows": lambda off, y: (off + y) % 4 < 2,
    "Diamonds": lambda off, y: (off + abs(y - 5)) % 3 == 1,
}


@lru_cache(maxsize=2)
def generate(seed: int, difficulty: str = "normal", wave: int = 0) -> Stage:
    """For endless mode, each `wave` from 1 is stronger than the last, and some have a boss."""
    dice = Dice("tanks stage", seed, wave)
    strength = min(_FIRST_WAVE + wave // 2, ENEMIES) if wave else _STRENGTHS[difficulty]
    turn, rest = divmod(wave, BOSS_EVERY)
    boss = list(BOSSES)[(turn - 1) % len(BOSSES)] if wave and not rest else ""
    while True:
        title, rows = _field(dice)
        stage = Stage(rows, title, _mix(dice, strength), boss)
        if not stage.problems():
            if simulate(stage, seed, difficulty, rules=CAMPAIGN).outcome == "won":
                return stage
            strength = max(strength - 1, 0)  # so that the search soon ends


def _field(dice: Dice) -> tuple[str, tuple[str, ...]]:
    """The left half is a plan of walls with patches of the theme's ground. The right mirrors it."""
    theme, plan = dice.pick(list(_THEMES)), dice.pick(list(_PLANS))
    half = [[ROAD] * (_MIDDLE + 1) for _ in range(_TILES)]
    for y in range(1, _TILES - 2):
        for x in range(1, _MIDDLE + 1):
            if _PLANS[plan](_MIDDLE - x, y) and dice.chance(0.85):
                half[y][x] = STONE if dice.chance(0.12) else BRICK
    for ground in (GRASS, *[_THEMES[theme]] * 3):
        left, top = dice.below(_MIDDLE), dice.between(2, _TILES - 6)
        for row in half[top : top + dice.between(1, 1 if ground == STONE else 3)]:
            row[left : left + 2] = [ground] * 2
    half[-3][-2:] = BRICK, STONE  # no shot comes straight down on the base
    return f"{theme} {plan}", with_usual_pieces(doubled(["".join(r + r[-2::-1]) for r in half]))


def _mix(dice: Dice, strength: int) -> tuple[int, ...]:
    mix = [ENEMIES - strength, 0, 0, 0]
    for _ in range(strength):
        mix[dice.between(1, 3)] += 1
    return tuple(mix)
