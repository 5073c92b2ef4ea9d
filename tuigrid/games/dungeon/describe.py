"""What is on each square as far as the hero knows, and words for it."""

from tuigrid.games.dungeon.classic import descriptions as classic
from tuigrid.games.dungeon.deep import descriptions as deep
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.turns.describer import Describer, Description
from tuigrid.games.dungeon.world.gear import RELICS
from tuigrid.games.dungeon.world.loot import GOODS, TRAPS, Item
from tuigrid.games.dungeon.world.rule_sets import FLOORS, PRIZE
from tuigrid.games.dungeon.world.squares import members

_STANDS = {
    "altar": Description("Altar", "Step on it to choose one relic of three, or pay for others."),
    "chest": Description("Chest", "Step on it to choose a relic, a gain in stats or supplies."),
    "rack": Description("Weapon rack", "Step on it to choose your weapon."),
}


def describer_of(run: Run) -> Describer:
    return deep.DESCRIBER if run.rule_set.is_deep else classic.DESCRIBER


def items_known(run: Run, revealed: bool) -> dict[int, str]:
    """What lies or stands on each square, by the name of its sprite."""
    floor, terrain = run.floor, run.floor.terrain
    things = floor.fixtures() | (floor.traps if revealed else {})
    things |= dict.fromkeys(members(terrain.boulders), "boulder")
    things |= dict.fromkeys(members(terrain.cracked), "cracked")
    things |= dict.fromkeys(members(terrain.braziers), "brazier")
    return {at: thing for at, thing in things.items() if revealed or floor.seen >> at & 1}


def things_known(run: Run, revealed: bool) -> dict[int, str]:
    """The same, under the monsters and the hero."""
    monsters = {m.square: m.kind for m in (run.floor.monsters if revealed else run.in_view)}
    return items_known(run, revealed) | monsters | {run.hero.square: "hero"}


def pack_contents(run: Run) -> str:
    return ", ".join(f"{GOODS[name].name} x{n}" for name, n in run.hero.pack.items() if n)


def relic_names(run: Run) -> str:
    return ", ".join(RELICS[relic].name for relic in run.hero.relics)


def _item(run: Run, item: Item) -> Description:
    if item.kind in GOODS:
        return Description(str(item), describer_of(run).effect(run, item.kind))
    if item.kind == "prize":
        warded = "Warded while the Warden stands."
        return Description(str(item), warded if run.floor.guardian else "Take it, and win.")
    yours = getattr(run.hero, item.kind)
    verdict = "you will take it" if item.amount >= yours else "it is worth 1 gold"
    return Description(str(item), f"Your {item.kind} is +{yours}, so {verdict}.")


def describe(run: Run, square: int, revealed: bool = False, missile: str = "") -> Description:
    """With a `missile`, it is what a throw there would do."""
    if missile and (throw := describer_of(run).throw):
        return throw(run, missile, square)
    found, peril = _topmost(run, square, revealed), describer_of(run).peril(run, square)
    if peril and peril != found:
        return found._replace(odds=(f"{peril.name}: {peril.about}", *found.odds))
    return found


def remembered(kind: str) -> Description:
    return Description(kind.title(), "It was asleep here when you last saw it.")


def _topmost(run: Run, square: int, revealed: bool) -> Description:
    floor, hero, words = run.floor, run.hero, describer_of(run)
    if not revealed and not floor.seen >> square & 1:
        return Description("Darkness", "You have not seen this square.")
    for monster in floor.monsters if revealed else run.in_view:
        if monster.square == square:
            return words.monster(run, monster)
    thing = floor.fixtures().get(square)
    if square == hero.square:
        verb = "take the stairs" if thing in ("up", "down") else "wait"
        verb = "choose" if square in floor.offers else verb
        return Description(hero.name, f"You. Click here to {verb}.")
    if thing == "gold":
        return Description("Gold", "A pile of coins. Merchants take them.")
    if square in floor.items:
        return _item(run, floor.items[square])
    if thing in _STANDS:
        return _STANDS[thing]
    if thing == "gate" and floor.vault:
        return Description(floor.vault.name, floor.vault.hint)
    if thing == "merchant":
        return Description("Merchant", "Walk up to trade. CHA lowers the prices.")
    if thing == "up":
        return Description(
            "Stairs up", f"To floor {run.depth - 1}." if run.depth > 1 else "The way you came in."
        )
    if thing == "down":
        return Description(
            "Stairs down", f"To floor {run.depth + 1}." if run.depth < FLOORS else "Flooded."
        )
    if square in floor.traps and (thing or revealed):
        return Description(TRAPS[floor.traps[square]], words.trap(floor.traps[square]))
    if not floor.ground >> square & 1:
        return Description("Wall", "Solid rock.")
    return words.ground(run, square)


def _unvisited(run: Run) -> list[str]:
    """What the hero has seen and could still gain by. A floor has an altar or a merchant."""
    floor, left = run.floor, []
    if any(o.stand == "altar" and floor.seen >> at & 1 for at, o in floor.offers.items()):
        left.append("the altar")
    affordable = any(run.mechanics.price(run, ware) <= run.hero.gold for ware in floor.stock)
    if affordable and floor.seen >> floor.merchant & 1:
        left.append("the merchant")
    unopened = any(offer.stand == "chest" for offer in floor.offers.values())
    if floor.vault and floor.seen >> floor.vault.gate & 1 and unopened:
        left.append("the vault")
    return left


def outlook(run: Run) -> str:
    """A line on what to do next, when nothing is urgent."""
    floor = run.floor
    if run.hero.square == floor.down and run.depth < FLOORS and not floor.guardian:
        if run.rule_set.is_deep and (left := _unvisited(run)):
            return f"Stairs down (>). Still on this floor: {' and '.join(left)}."
        return "Stairs down. Press > or click yourself to take them."
    if floor.prize & floor.seen and not (floor.guardian or run.in_view):
        return f"The {PRIZE} is unguarded. Step on it to win."
    tip = describer_of(run).tip(run)
    return tip or "Arrows, wasd or hjkl move. Click to travel, or press x to explore."


def what_is_left(run: Run) -> str:
    """When exploring has come to its end."""
    if run.rule_set.is_deep and (left := _unvisited(run)):
        return f"Still on this floor: {' and '.join(left)}. Look (;), or go on (>)."
    return "Nothing is left to find here. Press > to go to the stairs."
