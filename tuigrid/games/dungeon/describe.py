"""Words for whatever is on a square, as far as the hero knows."""

import math
from typing import NamedTuple

from tuigrid.core.text import count
from tuigrid.games.dungeon.classic.combat import hero_odds
from tuigrid.games.dungeon.classic.hunting import threat, toll
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.world.bestiary import KINDS, Monster
from tuigrid.games.dungeon.world.loot import GOODS, TRAPS, Item, effect
from tuigrid.games.dungeon.world.tables import FLOORS

_TRAPS = {
    "spikes": "Wounds whoever steps on it. Travel goes round.",
    "darts": "Poisons whoever steps on it. Travel goes round.",
    "gong": "Wakes the whole floor. Travel goes round.",
}


class Description(NamedTuple):
    name: str
    about: str
    odds: tuple[str, ...] = ()


def warning(run: Run, monster: Monster) -> tuple[str, bool]:
    """A word for the list of monsters in view, and whether it means danger."""
    if monster.charmed:
        return "asleep", False
    if monster.state == "poised":
        return "winding up", True
    if (share := toll(run, monster) / max(run.hero.health, 1)) > 0.5:
        return "deadly" if share > 1 else "dangerous", True
    return monster.state * (monster.state != "hunting"), False


def _monster(run: Run, monster: Monster) -> Description:
    yours, its = hero_odds(run.hero, monster), threat(run, monster)
    blows = count(math.ceil(monster.health / yours.mean), "blow")
    hits = f"{its.least}-{its.most}" if its.most > its.least else its.most
    return Description(
        f"{monster.name} {monster.health}/{monster.max_health}",
        KINDS[monster.kind].tactic,
        (
            f"You hit {yours.chance:.0%} for {yours.least}-{yours.most}.",
            f"It hits {its.chance:.0%} for {hits}.",
            f"About {blows} to kill.",
        ),
    )


def _item(run: Run, item: Item) -> Description:
    if item.kind in GOODS:
        return Description(str(item), effect(item.kind, run.depth, run.hero))
    if item.kind == "prize":
        warded = "Warded while the Warden stands."
        return Description(str(item), warded if run.floor.guarded else "Take it, and win.")
    yours = getattr(run.hero, item.kind)
    verdict = "you will take it" if item.amount >= yours else "it is worth 1 gold"
    return Description(str(item), f"Your {item.kind} is +{yours}, so {verdict}.")


def describe(run: Run, square: int, revealed: bool = False) -> Description:
    floor, hero = run.floor, run.hero
    if not revealed and not floor.seen >> square & 1:
        return Description("Darkness", "You have not seen this square.")
    for monster in floor.monsters if revealed else run.in_view:
        if monster.square == square:
            return _monster(run, monster)
    thing = floor.fixtures().get(square)
    if square == hero.square:
        verb = "take the stairs" if thing in ("up", "down") else "wait"
        return Description(hero.name, f"You. Click here to {verb}.")
    if thing == "gold":
        return Description("Gold", "A pile of coins. Merchants take them.")
    if square in floor.items:
        return _item(run, floor.items[square])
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
        return Description(TRAPS[floor.traps[square]], _TRAPS[floor.traps[square]])
    if not floor.ground >> square & 1:
        return Description("Wall", "Solid rock.")
    name = "Bones" if floor.bones >> square & 1 else "Floor"
    lit = floor.lit >> square & 1
    return Description(
        name, "A lit room: no Grue will enter." if lit else "Dark, as Grues like it."
    )


def danger(run: Run) -> str:
    """A warning about the next turn, if there is one to give."""
    near = [monster for monster in run.adjacent() if not monster.charmed]
    if sum(threat(run, monster).most for monster in near) >= run.hero.health:
        return "The next turn could kill you. Drink (q), read a scroll (i), or run."
    poised = [monster for monster in near if monster.state == "poised"]
    return f"The {poised[0].name} is winding up. Step away!" if poised else ""
