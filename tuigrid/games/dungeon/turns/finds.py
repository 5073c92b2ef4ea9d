"""Things that change hands: picked up, dropped, bought and stolen."""

import re

from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.bestiary import Monster
from tuigrid.games.dungeon.world.loot import Item, ware_name
from tuigrid.games.dungeon.world.rule_sets import PRIZE
from tuigrid.games.dungeon.world.squares import apart, rings, set_of


def take(run: RunState, item: Item) -> None:
    hero = run.hero
    if item.kind == "gold":
        hero.gold += item.amount
        # A trail of coins is one line, so that it does not push a fight out of the log.
        earlier = run.journal and re.fullmatch(
            r"You find ([0-9]{1,9}) gold\.", run.journal[-1].text
        )
        if earlier:
            run.journal.pop()
        run.log(f"You find {item.amount + (int(earlier[1]) if earlier else 0)} gold.", "accent")
    elif item.kind == "prize":
        run.won, run.fate = True, f"Won the {PRIZE}"
        run.log(f"You lift the {PRIZE}, and the dark gives way!", "accent")
    elif item.kind not in ("weapon", "armour"):
        hero.receive(item.kind, item.amount)
        run.log(f"You take a {item}.", "info")
    elif item.amount < getattr(hero, item.kind):
        hero.gold += 1
        run.log(f"You scrap the {item} for 1 gold.", "muted")
    else:
        setattr(hero, item.kind, item.amount)
        setattr(hero, f"{item.kind}_name", item.name)
        run.log(f"You {'wield' if item.kind == 'weapon' else 'put on'} the {item}.", "good")


def drop(run: RunState, item: Item, square: int) -> None:
    """On the nearest square that has nothing on it."""
    floor = run.floor
    if item.amount:
        free = floor.footing & ~set_of((run.hero.square, *floor.fixtures(), *floor.traps))
        if nearest := rings(square, free, floor.ground)[-1] & free:
            floor.items[nearest.bit_length() - 1] = item


def can_trade(run: RunState) -> bool:
    return bool(run.floor.merchant) and apart(run.floor.merchant, run.hero.square) == 1


def buy(run: RunState, place: int) -> str | None:
    hero, stock = run.hero, run.floor.stock
    if not can_trade(run) or place >= len(stock):
        return "That is not for sale here."
    if (cost := run.mechanics.price(run, stock[place])) > hero.gold:
        return f"That costs {cost} gold, and you have {hero.gold}."
    good = stock.pop(place)
    hero.gold -= cost
    hero.receive(good)
    run.log(f"You buy the {ware_name(good)} for {cost}.", "good")
    return None


def steal(run: RunState, monster: Monster) -> None:
    hero, monster.state = run.hero, "fleeing"
    if hero.carries("potion") and (not hero.gold or run.dice.chance(0.5)):
        hero.pack["potion"] -= 1
        monster.potions += 1
        run.log(f"The {monster.name} runs off with a potion!", "bad")
    else:
        taken = (hero.gold + 1) // 2
        hero.gold -= taken
        monster.gold += taken
        run.log(f"The {monster.name} runs off with {taken} gold!", "bad")
