"""The lantern burning down, and the Grue that comes for a hero who stays in the dark."""

from tuigrid.core.message import Message
from tuigrid.games.dungeon.deep.turns import light, monsters
from tuigrid.games.dungeon.deep.turns.harm import Cause, harm
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.breeds import Habit, has, spawn
from tuigrid.games.dungeon.world.gear import Relic
from tuigrid.games.dungeon.world.hero import Hero
from tuigrid.games.dungeon.world.sight import within

WARNING = 4  # turns before a Grue comes
_PATIENCE, _GLARE, _DREGS = 12, 4, 30


def patience(hero: Hero) -> int:
    """The gloom at which a Grue comes."""
    return _PATIENCE * (2 if Relic.OWLS_EYE in hero.relics else 1)


def take_turn(run: RunState) -> None:
    _burn_oil(run)
    _gather_gloom(run)


def _burn_oil(run: RunState) -> None:
    hero, terrain = run.hero, run.floor.terrain
    if hero.lantern:
        hero.oil = max(hero.oil - 1, 0)
        hero.lantern = bool(hero.oil)
        if hero.oil in (0, light.LOW_OIL):
            run.alarmed = True
            run.log(
                Message("Your lantern burns low.")
                if hero.oil
                else Message("Your lantern goes out!"),
                "bad",
            )
    if not hero.oil and (near := terrain.braziers & within(2, hero.square) & run.visible):
        brazier = 1 << near.bit_length() - 1
        terrain.braziers ^= brazier
        terrain.ash |= brazier
        hero.oil, hero.lantern, run.alarmed = _DREGS, True, True
        run.log(Message("You drain the brazier into your lantern."), "good")


def _gather_gloom(run: RunState) -> None:
    """Only one Grue hunts at a time. Light burns it."""
    hero, floor, lit = run.hero, run.floor, light.is_lit(run)
    grues = [m for m in floor.monsters if has(m, Habit.SHUNS_LIGHT) and m.state != "asleep"]
    hero.gloom = max(hero.gloom - 1, 0) if lit else hero.gloom + (not grues)
    if hero.gloom == patience(hero) - WARNING and not (lit or grues):
        run.alarmed = True
        run.log(Message("Something stirs in the dark."), "bad")
    elif hero.gloom >= patience(hero):
        hero.gloom, run.alarmed = hero.gloom // 2, True
        monsters.bring(run, spawn("grue", 0, "hunting"), 6)
        run.log(Message("A Grue has your scent. Find light!"), "bad")
    for grue in grues:
        if (floor.glow | (run.visible if hero.lantern else 0)) >> grue.square & 1:
            harm(run, grue, _GLARE, Cause.LIGHT)
