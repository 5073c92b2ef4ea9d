"""The hero's blows, and what a kill leaves behind."""

from tuigrid.games.dungeon.classic import monsters
from tuigrid.games.dungeon.classic.combat import hero_blow
from tuigrid.games.dungeon.turns.finds import drop
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.bestiary import Monster, Trait
from tuigrid.games.dungeon.world.loot import Item
from tuigrid.games.dungeon.world.rule_sets import PRIZE


def attack(run: RunState, monster: Monster) -> None:
    damage, critical = hero_blow(run.dice, run.hero, monster)
    if not damage:
        run.log(f"You miss the {monster.name}.", "muted")
        run.flash(monster.square, "miss")
        monsters.rouse(run, monster)
        return
    opening = "Critical! " if critical else ""
    if damage >= monster.health:
        run.log(f"{opening}You kill the {monster.name}.", "good")
    else:
        run.log(f"{opening}You hit the {monster.name}: {damage}.")
    wound(run, monster, damage)


def wound(run: RunState, monster: Monster, damage: int) -> None:
    monster.health -= damage
    run.flash(monster.square, "hit", damage)
    if monster.health > 0:
        monsters.rouse(run, monster)
        return
    floor, hero = run.floor, run.hero
    floor.monsters = [other for other in floor.monsters if other is not monster]
    floor.bones |= 1 << monster.square
    run.kills[monster.kind] = run.kills.get(monster.kind, 0) + 1
    drop(run, Item("gold", monster.gold), monster.square)
    drop(run, Item("potion", monster.potions), monster.square)
    if monster.has(Trait.GUARDIAN):
        run.log(f"The ward about the {PRIZE} fades.", "accent")
    hero.experience += run.rule_set.kill_experience * run.depth
    while hero.experience >= run.rule_set.experience_for(hero.level):
        hero.gain_level(run.dice, run.rule_set)
        run.flash(hero.square, "heal")
        run.log(f"You reach level {hero.level}, and are whole again!", "accent")
