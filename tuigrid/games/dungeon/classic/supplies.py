"""Drinking potions and reading scrolls."""

from tuigrid.core.message import Message
from tuigrid.games.dungeon.classic.hero_attacks import wound
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.hero import Hero
from tuigrid.games.dungeon.world.loot import GOODS
from tuigrid.games.dungeon.world.squares import apart, around, set_of


def fire_damage(hero: Hero) -> int:
    return hero.intelligence + hero.level


def sleep_turns(hero: Hero) -> int:
    return hero.intelligence // 3


def use(run: RunState, supply: str) -> Message | None:
    """Use a supply from the pack, or return the reason why the hero cannot."""
    if not run.hero.carries(supply):
        return Message("You have no {item}.", item=GOODS[supply].name)
    if supply in ("fire", "sleep") and not run.in_view:
        return Message("There is no monster in view.")
    if supply == "potion" and run.hero.health == run.hero.max_health and not run.hero.venom:
        return Message("You are not hurt.")
    run.hero.pack[supply] -= 1
    _EFFECTS[supply](run)
    return None


def _drink(run: RunState) -> None:
    hero = run.hero
    healed = min(run.dice.roll(6, run.depth), hero.max_health - hero.health)
    hero.health, hero.venom = hero.health + healed, 0
    run.flash(hero.square, "heal", healed)
    run.log(Message("The potion heals {healed}.", healed=healed), "good")


def _read_fire(run: RunState) -> None:
    damage = fire_damage(run.hero)
    run.log(Message("Fire roars from the scroll: {damage}!", damage=damage), "accent")
    for monster in run.in_view:
        if damage >= monster.health:
            run.log(Message("The {monster} burns away.", monster=monster.name), "good")
        wound(run, monster, damage)


def _read_sleep(run: RunState) -> None:
    run.log(Message("A hush falls. Your foes sleep."), "info")
    for monster in run.in_view:
        monster.charmed = sleep_turns(run.hero) + 1  # The extra turn is the one spent reading.
        if monster.state == "poised":
            monster.state = "hunting"


def _read_escape(run: RunState) -> None:
    floor, here = run.floor, run.hero.square
    run.arrive(max(floor.up, floor.down, key=lambda stairs: apart(stairs, here)))
    for monster in floor.monsters:
        monster.trail = 0
    run.log(Message("The world folds. You are on the stairs."), "info")


def _read_mapping(run: RunState) -> None:
    run.floor.seen |= around(run.floor.ground)
    run.floor.spotted |= set_of(run.floor.traps)
    run.log(Message("The floor's plan inks itself in."), "info")


_EFFECTS = {
    "potion": _drink,
    "fire": _read_fire,
    "sleep": _read_sleep,
    "escape": _read_escape,
    "mapping": _read_mapping,
}
