from itertools import product

import pytest

from tests.games.dungeon.arena import Scripted, arena, at, hero, monster, play
from tuigrid.core.dice import Dice
from tuigrid.games.dungeon.classic import combat
from tuigrid.games.dungeon.world.bestiary import roll_monster
from tuigrid.games.dungeon.world.hero import STATS, roll_hero
from tuigrid.games.dungeon.world.loot import Item, price, roll_gear
from tuigrid.games.dungeon.world.rule_sets import RULE_SETS

CLASSIC = RULE_SETS["classic"]


def d6(*faces):
    return [(6, face) for face in faces]


def stats(who):
    return [getattr(who, stat) for stat in STATS]


def test_stats_are_6_plus_2d6_and_health_is_10_plus_a_die_of_con():
    new = roll_hero(Scripted(*d6(1, 1, 6, 6, 2, 3, 4, 4, 5, 1), (11, 7)), CLASSIC)
    assert (stats(new), new.health, new.max_health) == ([8, 18, 11, 14, 12], 17, 17)
    assert (new.weapon_kind, new.weapon, new.armour_kind, new.armour) == ("club", 1, "rags", 1)


def test_under_normal_rules_strength_and_dexterity_add_up_to_28():
    heroes = [roll_hero(Dice(seed), RULE_SETS["normal"]) for seed in range(50)]
    assert {(h.strength, h.dexterity) for h in heroes} == {(13, 15), (14, 14), (15, 13)}


def test_a_level_adds_d6_to_each_stat_and_to_health_and_heals():
    who = hero(health=1)
    who.gain_level(Scripted(*d6(1, 2, 3, 4, 5, 6)), CLASSIC)
    assert (stats(who), who.health, who.max_health) == ([13, 14, 15, 16, 18], 46, 46)


def test_con_adds_health_with_each_level_under_normal_rules():
    who = hero(constitution=18)
    who.gain_level(Scripted(*[(1, 1)] * 5, (6, 2)), RULE_SETS["normal"])
    assert who.max_health == 40 + 2 + 3


@pytest.mark.parametrize(("before", "level"), [(0, 1), (1, 2), (90, 2), (91, 3)])
def test_a_level_takes_more_than_ten_to_the_level(before, level):
    run = arena("@G", experience=before, strength=99)
    play(run, "r")
    assert (run.hero.experience, run.hero.level) == (before + 10, level)


@pytest.mark.parametrize(
    ("defence", "rolls", "damage"),
    [
        (15, [(20, 3)], 0),
        (15, [(20, 4), (8, 8)], 8 + 12 + 1 - 15),
        (15, [(20, 4), (8, 1)], 1),
        (15, [(20, 20), (8, 8)], 12),
        (99, [(20, 19)], 0),
        (99, [(20, 20), (8, 8)], 2),
    ],
)
def test_the_heros_blow(defence, rolls, damage):
    target = monster(dexterity=defence - 1)
    assert combat.hero_blow(Scripted(*rolls), hero(), target).damage == damage


@pytest.mark.parametrize(
    ("strength", "rolls", "damage"),
    [
        (5, [(20, 8)], 0),
        (5, [(20, 9), (8, 1)], 1),
        (13, [(20, 20), (8, 4)], 5),
        (48, [(20, 1), (8, 4)], 40),
        (48, [(20, 1), (8, 5)], 20),
    ],
)
def test_a_monsters_blow_is_halved_above_the_heros_maximum_health(strength, rolls, damage):
    assert (
        combat.monster_blow(Scripted(*rolls), monster(strength=strength), hero()).damage == damage
    )


@pytest.mark.parametrize("power", [1, 9, 16, 40])
def test_the_odds_are_those_of_every_possible_roll(power):
    me, it = hero(), monster(strength=power, dexterity=power)
    rolls = list(product(product([20], range(1, 21)), product([8], range(1, 9))))
    for odds, blow, pair in (
        (combat.hero_odds, combat.hero_blow, (me, it)),
        (combat.monster_odds, combat.monster_blow, (it, me)),
    ):
        damages = [blow(Scripted(*roll), *pair).damage for roll in rolls]
        assert odds(*pair).chance == pytest.approx(sum(map(bool, damages)) / 160)
        assert odds(*pair).mean == pytest.approx(sum(damages) / 160)


def test_the_ranges_on_show():
    assert (combat.attack_range(hero()), combat.damage_range(hero())) == ((13, 32), (14, 21))


def test_the_grue():
    grue = roll_monster(Scripted(*d6(1, 2, 3, 4, 5, 6), (17, 9), (4, 3)), CLASSIC, "grue", 4, 0)
    assert (grue.strength, grue.dexterity, grue.health) == (4, 8, 19)
    assert (grue.weapon, grue.armour, grue.gold) == (4, 4, 12)


def test_a_potion_heals_a_d6_for_each_floor():
    run = arena("@", health=1, pack={"potion": 1})
    run.floor.depth, run.dice = 3, Scripted(*d6(1, 2, 6))
    assert play(run, "q").hero.health == 10
    assert not run.act("q")


def test_gear_is_a_die_of_floor_plus_two_and_named_for_its_depth():
    assert roll_gear(Scripted((7, 6)), "weapon", 5).amount == 6
    names = [{roll_gear(Dice(n), "armour", depth).gear for n in range(40)} for depth in (5, 6)]
    assert names[0] == {"cloth", "patchwork", "leather"}
    assert names[1] == {"chain", "scale", "plate", "mithril", "adamantium"}


@pytest.mark.parametrize(("bonus", "held"), [(2, ("club", 3, 1)), (3, ("dagger", 3, 0))])
def test_gear_is_taken_if_as_good_and_else_is_worth_one_gold(bonus, held):
    run = arena("@.", weapon=3)
    run.floor.items[at(1)] = Item("weapon", bonus, "dagger")
    who = play(run, "r").hero
    assert (who.weapon_kind, who.weapon, who.gold) == held


def test_charisma_lowers_prices():
    assert [price("potion", 4, hero(charisma=n)) for n in (8, 13, 18, 60)] == [60, 50, 40, 20]
