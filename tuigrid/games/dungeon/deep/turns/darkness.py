"""The lantern burning down, and the Grue that comes for a hero who stays in the dark."""

from tuigrid.core.message import Message
from tuigrid.games.dungeon.deep.turns import light, monsters
from tuigrid.games.dungeon.deep.turns.harm import Cause, harm
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.breeds import Habit, has, spawn
from tuigrid.games.dungeon.world.gear import Relic
from tuigrid.games.dungeon.world.hero import Hero
from tuigrid.games.dungeon.world.sight import within

WARNING_TURNS = 4  # The hero is warned this many turns before a Grue comes.
_GRUE_GLOOM, _GRUE_DISTANCE = 12, 6
_GLARE_DAMAGE = 4
_BRAZIER_OIL, _BRAZIER_REACH = 30, 2


def gloom_limit(hero: Hero) -> int:
    """Return the hero's `gloom` at which a Grue comes."""
    return _GRUE_GLOOM * (2 if Relic.OWLS_EYE in hero.relics else 1)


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
    if not hero.oil and (
        near := terrain.braziers & within(_BRAZIER_REACH, hero.square) & run.visible
    ):
        brazier = 1 << near.bit_length() - 1
        terrain.braziers ^= brazier
        terrain.ash |= brazier
        hero.oil, hero.lantern, run.alarmed = _BRAZIER_OIL, True, True
        run.log(Message("You drain the brazier into your lantern."), "good")


def _gather_gloom(run: RunState) -> None:
    """Count the turns in the dark, and send one Grue at a time. Light burns a Grue."""
    hero, floor, lit = run.hero, run.floor, light.is_lit(run)
    grues = [m for m in floor.monsters if has(m, Habit.SHUNS_LIGHT) and m.state != "asleep"]
    hero.gloom = max(hero.gloom - 1, 0) if lit else hero.gloom + (not grues)
    if hero.gloom == gloom_limit(hero) - WARNING_TURNS and not (lit or grues):
        run.alarmed = True
        run.log(Message("Something stirs in the dark."), "bad")
    elif hero.gloom >= gloom_limit(hero):
        hero.gloom, run.alarmed = hero.gloom // 2, True
        monsters.bring(run, spawn("grue", 0, "hunting"), _GRUE_DISTANCE)
        run.log(Message("A Grue has your scent. Find light!"), "bad")
    for grue in grues:
        if (floor.glow | (run.visible if hero.lantern else 0)) >> grue.square & 1:
            harm(run, grue, _GLARE_DAMAGE, Cause.LIGHT)
