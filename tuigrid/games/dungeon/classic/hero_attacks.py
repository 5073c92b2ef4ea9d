"""The hero's blows, and what a kill leaves behind."""

from tuigrid.core.message import Message
from tuigrid.games.dungeon.classic import monsters
from tuigrid.games.dungeon.classic.combat import hero_blow
from tuigrid.games.dungeon.turns.finds import drop
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.bestiary import Monster, Trait
from tuigrid.games.dungeon.world.loot import Item
from tuigrid.session.cues import Cue


def attack(run: RunState, monster: Monster) -> None:
    blow = hero_blow(run.dice, run.hero, monster)
    if not blow.damage:
        run.log(Message("You miss the {monster}.", monster=monster.name), "muted")
        run.flash(monster.square, "miss")
        run.cue(Cue.MISS)
        monsters.rouse(run, monster)
        return
    if blow.damage >= monster.health and blow.critical:
        run.log(Message("Critical! You kill the {monster}.", monster=monster.name), "good")
    elif blow.damage >= monster.health:
        run.log(Message("You kill the {monster}.", monster=monster.name), "good")
    elif blow.critical:
        run.log(
            Message(
                "Critical! You hit the {monster}: {damage}.",
                monster=monster.name,
                damage=blow.damage,
            )
        )
    else:
        run.log(
            Message("You hit the {monster}: {damage}.", monster=monster.name, damage=blow.damage)
        )
    wound(run, monster, blow.damage)


def wound(run: RunState, monster: Monster, damage: int) -> None:
    monster.health -= damage
    run.flash(monster.square, "hit", damage)
    run.cue(Cue.HIT if monster.health > 0 else Cue.KILL)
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
        run.log(Message("The ward about the Sunstone fades."), "accent")
    hero.experience += run.rule_set.kill_experience * run.depth
    while hero.experience >= run.rule_set.experience_for(hero.level):
        hero.gain_level(run.dice, run.rule_set)
        run.flash(hero.square, "heal")
        run.cue(Cue.LEVEL_UP)
        run.log(
            Message("You reach level {level}, and are whole again!", level=hero.level), "accent"
        )
