"""The classic laws in words."""

import math

from tuigrid.core.text import count
from tuigrid.games.dungeon.classic.combat import attack_range, damage_range, hero_odds
from tuigrid.games.dungeon.classic.monsters import fight_cost, threat
from tuigrid.games.dungeon.classic.supplies import fire_damage, sleep_turns
from tuigrid.games.dungeon.turns.describer import Describer, Description, Figures
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.bestiary import KINDS, Monster

_TRAPS = {
    "spikes": "Wounds whoever steps on it. Travel goes round.",
    "darts": "Poisons whoever steps on it. Travel goes round.",
    "gong": "Wakes the whole floor. Travel goes round.",
}


def _warning(run: RunState, monster: Monster) -> tuple[str, bool]:
    if monster.charmed:
        return "asleep", False
    if monster.state == "poised":
        return "winding up", True
    if (share := fight_cost(run, monster) / max(run.hero.health, 1)) > 0.5:
        return "deadly" if share > 1 else "dangerous", True
    return "" if monster.state == "hunting" else monster.state, False


def _monster(run: RunState, monster: Monster) -> Description:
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


def _danger(run: RunState) -> str:
    near = [monster for monster in run.adjacent() if not monster.charmed]
    if sum(threat(run, monster).most for monster in near) >= run.hero.health:
        return "The next turn could kill you. Drink (q), read a scroll (i), or run."
    poised = [monster for monster in near if monster.state == "poised"]
    return f"The {poised[0].name} is winding up. Step away!" if poised else ""


def _effect(run: RunState, good: str) -> str:
    hero = run.hero
    return {
        "potion": f"Heals {run.depth}d6 on this floor, and cures venom.",
        "fire": f"Burns every monster in view for {fire_damage(hero)} (INT + LVL).",
        "sleep": f"Monsters in view sleep for {sleep_turns(hero)} turns (INT / 3), even if struck.",
        "escape": "Carries you to the stairs farthest from here, and shakes off pursuit.",
        "mapping": "Shows this floor's plan, treasure and traps.",
        "whetstone": f"Makes your {hero.weapon_name} +{hero.weapon + 1}.",
        "rivets": f"Makes your {hero.armour_name} +{hero.armour + 1}.",
    }[good]


def _ground(run: RunState, square: int) -> Description:
    name = "Bones" if run.floor.bones >> square & 1 else "Floor"
    lit = run.floor.lit >> square & 1
    return Description(
        name, "A lit room: no Grue will enter." if lit else "Dark, as Grues like it."
    )


def _tip(run: RunState) -> str:
    return "Walk into a monster to attack, or press f. Press ; for the odds." if run.in_view else ""


def _figures(run: RunState) -> Figures:
    hero = run.hero
    attack, damage = ("{}-{}".format(*each(hero)) for each in (attack_range, damage_range))
    return (
        (("ATT", attack), ("DEF", hero.defence), ("DMG", damage)),
        (("WPN", f"{hero.weapon_name} +{hero.weapon}"),),
        (("ARM", f"{hero.armour_name} +{hero.armour}"),),
    )


DESCRIBER = Describer(
    _monster, _warning, _ground, _TRAPS.__getitem__, _effect, _danger, _tip, _figures
)
