"""Drinking, reading and buying. Each returns why not, if it is refused."""

from tuigrid.games.dungeon.turns.attacks import wound
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.loot import GOODS, fire_damage, price, sleep_turns
from tuigrid.games.dungeon.world.squares import apart, around, set_of


def use(run: RunState, supply: str) -> str | None:
    if not run.hero.carries(supply):
        return f"You have no {GOODS[supply].name}."
    if supply in ("fire", "sleep") and not run.in_view:
        return "There is no monster in view."
    if supply == "potion" and run.hero.health == run.hero.max_health and not run.hero.venom:
        return "You are not hurt."
    run.hero.pack[supply] -= 1
    _EFFECTS[supply](run)
    return None


def _drink(run: RunState) -> None:
    hero = run.hero
    healed = min(run.dice.roll(6, run.depth), hero.max_health - hero.health)
    hero.health, hero.venom = hero.health + healed, 0
    run.flash(hero.square, "heal", healed)
    run.log(f"The potion heals {healed}.", "good")


def _burn(run: RunState) -> None:
    damage = fire_damage(run.hero)
    run.log(f"Fire roars from the scroll: {damage}!", "accent")
    for monster in run.in_view:
        if damage >= monster.health:
            run.log(f"The {monster.name} burns away.", "good")
        wound(run, monster, damage)


def _lull(run: RunState) -> None:
    run.log("A hush falls. Your foes sleep.", "info")
    for monster in run.in_view:
        monster.charmed = sleep_turns(run.hero) + 1  # this turn is spent reading
        if monster.state == "poised":
            monster.state = "hunting"


def _escape(run: RunState) -> None:
    floor, here = run.floor, run.hero.square
    run.arrive(max(floor.up, floor.down, key=lambda stairs: apart(stairs, here)))
    for monster in floor.monsters:
        monster.trail = 0
    run.log("The world folds. You are on the stairs.", "info")


def _chart(run: RunState) -> None:
    run.floor.seen |= around(run.floor.ground)
    run.floor.spotted |= set_of(run.floor.traps)
    run.log("The floor's plan inks itself in.", "info")


_EFFECTS = {"potion": _drink, "fire": _burn, "sleep": _lull, "escape": _escape, "mapping": _chart}


def can_trade(run: RunState) -> bool:
    return bool(run.floor.merchant) and apart(run.floor.merchant, run.hero.square) == 1


def buy(run: RunState, place: int) -> str | None:
    hero, stock = run.hero, run.floor.stock
    if not can_trade(run) or place >= len(stock):
        return "That is not for sale here."
    if (cost := price(stock[place], run.depth, hero)) > hero.gold:
        return f"That costs {cost} gold, and you have {hero.gold}."
    good = stock.pop(place)
    hero.gold -= cost
    if good == "whetstone":
        hero.weapon += 1
    elif good == "rivets":
        hero.armour += 1
    else:
        hero.pack[good] = hero.carries(good) + 1
    run.log(f"You buy the {GOODS[good].name} for {cost}.", "good")
    return None
