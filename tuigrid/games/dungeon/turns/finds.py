"""Things that change hands: picked up, dropped, bought and stolen."""

from tuigrid.core.message import Message
from tuigrid.games.dungeon.turns.state import End, RunState
from tuigrid.games.dungeon.world.bestiary import Monster
from tuigrid.games.dungeon.world.loot import Item, ware_name
from tuigrid.games.dungeon.world.squares import apart, rings, set_of
from tuigrid.session.cues import Cue


def take(run: RunState, item: Item) -> None:
    hero = run.hero
    run.cue(Cue.BONUS)
    if item.kind == "gold":
        hero.gold += item.amount
        run.journal.add_gold(item.amount)
    elif item.kind == "prize":
        run.end = End.WON
        run.log(Message("You lift the Sunstone, and the dark gives way!"), "accent")
    elif item.kind not in ("weapon", "armour"):
        hero.receive(item.kind, item.amount)
        run.log(Message("You take a {item}.", item=item.name), "info")
    elif item.amount < getattr(hero, item.kind):
        hero.gold += 1
        run.log(Message("You scrap the {item} for 1 gold.", item=item.name), "muted")
    elif item.kind == "weapon":
        hero.weapon, hero.weapon_kind = item.amount, item.gear
        run.log(Message("You wield the {item}.", item=item.name), "good")
    else:
        hero.armour, hero.armour_kind = item.amount, item.gear
        run.log(Message("You put on the {item}.", item=item.name), "good")


def drop(run: RunState, item: Item, square: int) -> None:
    """Put an item on the nearest square that has nothing on it."""
    floor = run.floor
    if item.amount:
        free = floor.footing & ~set_of((run.hero.square, *floor.fixtures(), *floor.traps))
        if nearest := rings(square, free, floor.ground)[-1] & free:
            floor.items[nearest.bit_length() - 1] = item


def can_trade(run: RunState) -> bool:
    return bool(run.floor.merchant) and apart(run.floor.merchant, run.hero.square) == 1


def buy(run: RunState, place: int) -> Message | None:
    """Buy the ware at that place in the merchant's stock, or return the reason why not."""
    hero, stock = run.hero, run.floor.stock
    if not can_trade(run) or place >= len(stock):
        return Message("That is not for sale here.")
    if (cost := run.mechanics.price(run, stock[place])) > hero.gold:
        return Message("That costs {cost} gold, and you have {gold}.", cost=cost, gold=hero.gold)
    good = stock.pop(place)
    hero.gold -= cost
    hero.receive(good)
    run.cue(Cue.BONUS)
    run.log(Message("You buy the {item} for {cost}.", item=ware_name(good), cost=cost), "good")
    return None


def steal(run: RunState, monster: Monster) -> None:
    hero, monster.state = run.hero, "fleeing"
    if hero.carries("potion") and (not hero.gold or run.dice.chance(0.5)):
        hero.pack["potion"] -= 1
        monster.potions += 1
        run.log(Message("The {monster} runs off with a potion!", monster=monster.name), "bad")
    else:
        gold = (hero.gold + 1) // 2
        hero.gold -= gold
        monster.gold += gold
        run.log(
            Message("The {monster} runs off with {gold} gold!", monster=monster.name, gold=gold),
            "bad",
        )
