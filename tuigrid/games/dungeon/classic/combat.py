"""Rolling one blow, and working out the odds of the same blow."""

from typing import NamedTuple

from tuigrid.core.dice import Dice
from tuigrid.games.dungeon.turns.state import Odds
from tuigrid.games.dungeon.world.bestiary import Monster
from tuigrid.games.dungeon.world.hero import Hero


class Blow(NamedTuple):
    damage: int
    """A miss does 0."""
    critical: bool = False


def _damage(roll: int, attacker: Hero | Monster, target: Hero | Monster) -> int:
    return max(roll + attacker.strength + attacker.weapon - target.defence, 1)


def _survivable(damage: int, hero: Hero) -> int:
    """Halve a blow that is above the hero's maximum health."""
    return damage // 2 if damage > hero.max_health else damage


def hero_blow(dice: Dice, hero: Hero, monster: Monster) -> Blow:
    roll = dice.roll(20)
    if roll < 20 and hero.strength + roll <= monster.defence:
        return Blow(0)
    return Blow(_damage(dice.roll(8), hero, monster) * (1 + (roll == 20)), roll == 20)


def monster_blow(dice: Dice, monster: Monster, hero: Hero, extra: int = 0, times: int = 1) -> Blow:
    if monster.strength + dice.roll(20) <= hero.defence:
        return Blow(0)
    return Blow(_survivable(_damage(dice.roll(8) + extra, monster, hero) * times, hero), times > 1)


def hero_odds(hero: Hero, monster: Monster) -> Odds:
    faces = min(max(20 + hero.strength - monster.defence, 1), 20)
    damages = [_damage(roll, hero, monster) for roll in range(1, 9)]
    return Odds(faces / 20, damages[0], damages[-1], (faces + 1) / 20 * sum(damages) / 8)


def monster_odds(monster: Monster, hero: Hero, extra: int = 0, times: int = 1) -> Odds:
    chance = min(max(20 + monster.strength - hero.defence, 0), 20) / 20
    damages = [_survivable(_damage(n + extra, monster, hero) * times, hero) for n in range(1, 9)]
    return Odds(chance, min(damages), max(damages), chance * sum(damages) / 8)


def attack_range(hero: Hero) -> tuple[int, int]:
    return hero.strength + 1, hero.strength + 20


def damage_range(hero: Hero) -> tuple[int, int]:
    """Return the hero's least and most damage, before the target's defence is taken off."""
    return hero.strength + hero.weapon + 1, hero.strength + hero.weapon + 8
