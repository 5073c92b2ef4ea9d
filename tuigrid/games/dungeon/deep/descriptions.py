"""The deep rules in words: the odds, what will happen next, and what is worth knowing now."""

import math
from dataclasses import replace

from tuigrid.core.text import count
from tuigrid.games.dungeon.deep.turns import (
    darkness,
    ground,
    growth,
    hero_attacks,
    light,
    monster_attacks,
    monsters,
    shoves,
    throws,
)
from tuigrid.games.dungeon.deep.turns.harm import Body, Cause, is_unaware, suffered
from tuigrid.games.dungeon.turns.describer import Describer, Description, Figures
from tuigrid.games.dungeon.turns.orders import rest_length
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.world.bestiary import Monster
from tuigrid.games.dungeon.world.breeds import BREEDS, Effect, Habit, attack_of, has
from tuigrid.games.dungeon.world.gear import RELICS, Relic
from tuigrid.games.dungeon.world.hero import FLASK, REST_OIL
from tuigrid.games.dungeon.world.loot import GOODS, MISSILES, TRAPS
from tuigrid.games.dungeon.world.squares import STEPS, apart, beside, members, set_of, towards
from tuigrid.games.dungeon.world.terrain import Feature

_FEATURES = {
    Feature.BOULDER: ("Boulder", f"Push it to fill a pit, or on to a monster for {shoves.CRUSH}."),
    Feature.BRAZIER: ("Brazier", f"Walk into it to spill fire over {shoves.SPILL} squares beyond."),
    Feature.DOOR: ("Door", "It shuts behind you, and stops sight, noise and gas. It burns."),
    Feature.CHASM: ("Chasm", f"A monster that falls dies. You drop a floor, for {ground.DROP}."),
    Feature.BRIDGE: ("Bridge", "It burns, and then it falls."),
    Feature.WATER: ("Water", "Whoever stands in it strikes half as hard, and cannot burn."),
    Feature.GRASS: (
        "Tall grass",
        "It hides whoever is in it beyond 2 squares. Fire runs through it.",
    ),
    Feature.ASH: ("Ash", "There is nothing left here to burn."),
}
_TRAPS = {
    "spikes": f"Deals {ground.SPIKES}.",
    "flame": "Bursts into flame.",
    "vent": "Lets out gas.",
    "snare": f"Holds for {ground.SNARE_TURNS - 1} turns.",
}
_LISTED = 4  # of those that a throw would catch
_TEACHING = 2  # the floors on which tips explain the terrain


def _marked_for(run: RunState, monster: Monster, square: int) -> int:
    """What its marked attack would deal the hero there. A charge strikes from where it stops."""
    attack = attack_of(monster)
    if attack and attack.effect is Effect.CHARGE and monster.marks >> square & 1:
        monster = replace(monster, square=square - towards(monster.square, square))
    return monster_attacks.threat(run, monster).most


def _next_move(run: RunState, monster: Monster) -> str:
    attack = attack_of(monster)
    if monster.marks and attack:
        return f"Next: {attack.name} for {_marked_for(run, monster, run.hero.square)}."
    if monster.reeling:
        return f"It reels for {count(monster.reeling, 'turn')}."
    seen = light.watchers(run) >> monster.square & 1
    if monster.state == "asleep":
        return f"Asleep: {light.waking_chance(run) * seen:.0%} a turn to wake."
    if monster.state == "wandering":
        return "Next: it notices you." if seen else "It has not noticed you."
    if monster.state == "fleeing" or (has(monster, Habit.SHUNS_LIGHT) and light.is_lit(run)):
        return "Next: it runs, if it can."
    if patient := monsters.patient_of(run.floor, monster):
        return f"Next: heals the {patient.name}."
    if (
        attack
        and not monster.delay
        and seen
        and monster_attacks.aim(run, monster, attack, run.hero.square)
    ):
        return "Next: it takes aim."
    if attack and monster.delay and not BREEDS[monster.kind].bite:
        return "Next: it reloads."
    if apart(monster.square, run.hero.square) > 1:
        return "Next: it comes closer."
    return "Next: it bursts." if has(monster, Habit.BURSTS) else "Next: it strikes."


def _monster(run: RunState, monster: Monster) -> Description:
    breed, damage = BREEDS[monster.kind], hero_attacks.damage_to(run, monster)
    odds = [_next_move(run, monster)]
    needed = math.ceil(monster.health / damage)
    odds.append(f"You deal {damage}: {f'{needed} blows kill' if needed > 1 else '1 blow kills'}.")
    if hero_attacks.is_screened(run, monster):
        odds.append("Her brood halves that.")
    if breed.bite:
        bite = monster_attacks.bite_damage(run, monster, run.hero.square, run.in_view)
        odds.append(f"It deals {bite}; you dodge {monster_attacks.dodge(run.hero):.0%}.")
    elif (attack := attack_of(monster)) and not monster.marks:
        odds.append(
            f"Its {attack.name} deals {monster_attacks.heavy_damage(run, monster, attack)}."
        )
    name = f"{monster.name} {monster.health}/{monster.max_health}"
    return Description(name, breed.tactic, tuple(odds))


def _warning(run: RunState, monster: Monster) -> tuple[str, bool]:
    if monster.marks and (attack := attack_of(monster)):
        return f"{attack.name.split()[0]}!", True
    if monster.reeling:
        return "reeling", False
    return {"hunting": "", "wandering": "unaware"}.get(monster.state, monster.state), False


def _peril(run: RunState, square: int) -> Description | None:
    terrain, bit = run.floor.terrain, 1 << square & run.visible
    if markers := [monster for monster in run.floor.monsters if monster.marks & bit]:
        damage = sum(_marked_for(run, monster, square) for monster in markers)
        return Description("Marked", f"The {markers[0].name} strikes here next turn, for {damage}.")
    if terrain.fire & bit:
        after = f"then {ground.SMOULDER} for {ground.BURNING_TURNS} turns"
        return Description("Fire", f"{ground.FLAMES} a turn, {after}. It spreads to grass and gas.")
    if terrain.gas & bit:
        return Description("Gas", f"{ground.FUMES} a turn. A flame sets the whole cloud off.")
    return None


def _ground(run: RunState, square: int) -> Description:
    if peril := _peril(run, square):
        return peril
    if feature := run.floor.terrain.feature_at(square):
        return Description(*_FEATURES[feature])
    if run.floor.glow >> square & 1:
        return Description("Floor", "It is lit: no Grue comes here, and you can be seen.")
    return Description("Floor", "Dark but for your lantern.")


def _trap(trap: str) -> str:
    return f"{_TRAPS[trap]} Lure or kick a monster on to it."


def _effect(run: RunState, good: str) -> str:
    hero = run.hero
    if good in RELICS:
        return RELICS[Relic(good)].about
    return {
        "potion": f"Heals {growth.potion_strength(hero)}, and stops burning.",
        "oil": f"{FLASK} turns of light. Resting burns {REST_OIL} for each point of health.",
        "knife": f"Thrown, it deals {throws.knife_damage(hero)}; more to the unaware or reeling.",
        "firebomb": "Sets five squares alight. Fire runs through grass and gas.",
        "fumes": f"A growing cloud that deals {ground.FUMES} a turn, and that a flame sets off.",
        "spark": f"Deals {throws.spark_damage(hero, False)} and stuns; in water, double, "
        "to the whole pool.",
        "pearl": "Carries you to where it lands, out of any web.",
        "whetstone": "Each of your blows is 1 harder.",
        "rivets": "DEF +1: each heavy attack does 1 less.",
    }[good]


def _throw(run: RunState, missile: str, square: int) -> Description:
    name, about = GOODS[missile].name, _effect(run, missile)
    if refusal := throws.why_not(run, missile, square):
        return Description(name, f"{refusal} {about}")
    area, odds = throws.area(run, missile, square), []
    bodies: list[Body] = [run.hero, *run.in_view]
    for body in bodies if missile != "pearl" else ():
        if area >> body.square & 1:
            who = f"{body.name} loses" if isinstance(body, Monster) else "You lose"
            damage = min(throws.damage_to(run, missile, square, body), body.health)
            odds.append(f"{who} {damage} of {body.health}.")
    shown = (
        odds
        if len(odds) <= _LISTED
        else [*odds[: _LISTED - 1], f"And {len(odds) - _LISTED + 1} more."]
    )
    return Description(name, about, tuple(shown))


def _ways_out(run: RunState, last: str) -> str:
    """Only those that the hero has."""
    hero, kickable = run.hero, any(not has(m, Habit.BOSS) for m in run.adjacent())
    ways = {
        "drink (q)": hero.carries("potion"),
        "kick (c)": kickable and not hero.winded,
        "throw (i)": any(map(hero.carries, MISSILES)),
    }
    open_ways = ", ".join(way for way, possible in ways.items() if possible)
    return (f"{open_ways} or {last}." if open_ways else f"{last}!").capitalize()


def _answers(run: RunState, markers: list[Monster]) -> list[str]:
    """To the attacks that are marked on the hero: "step off", "kill it", both or neither."""
    taken = set_of(monster.square for monster in run.in_view) | 1 << run.floor.merchant
    safe = run.floor.footing & ~(taken | run.floor.marked)
    swings = [hero_attacks.swing(run, step) for step in STEPS.values()]
    off = any(safe >> swing.square & 1 for swing in swings)
    hits = (hit for swing in swings for hit in swing.hits)
    kill = any([m] == markers and damage >= m.health for m, damage in hits)
    return ["step off"] * off + ["kill it"] * kill


def _fate(run: RunState) -> str:
    return "burn your plume" if Relic.PHOENIX_PLUME in run.hero.relics else "kill you"


def jump_warning(run: RunState) -> str:
    """What a jump into a chasm would do."""
    health = run.hero.health
    if health <= ground.DROP:
        return f"The fall deals {ground.DROP}, and you have {health} health. It will {_fate(run)}."
    return f"You will land on the next floor, and lose {ground.DROP} of your {health} health."


def _lingering(run: RunState, flames: int) -> int:
    """What fire and gas would deal a hero who stayed put, with the `flames` of an attack."""
    hero, terrain, bit = run.hero, run.floor.terrain, 1 << run.hero.square
    alight = hero.burning and not terrain.water & bit
    fire = ground.FLAMES if (terrain.fire | terrain.catching()) & bit else 0
    burns = flames or suffered(run, hero, fire or (ground.SMOULDER if alight else 0), Cause.FIRE)
    fumes = ground.FUMES if (terrain.gas | terrain.billowing(run.floor.ground)) & bit else 0
    return burns + suffered(run, hero, fumes, Cause.GAS)


def _danger(run: RunState) -> str:
    hero, terrain, bit = run.hero, run.floor.terrain, 1 << run.hero.square
    markers = [monster for monster in run.floor.monsters if monster.marks & bit]
    biters = (m for m in run.adjacent() if m.state == "hunting" and not m.reeling)
    heavy = sum(_marked_for(run, monster, hero.square) for monster in markers)
    effects = {attack.effect for monster in markers if (attack := attack_of(monster))}
    flames = suffered(run, hero, ground.FLAMES, Cause.FIRE) if Effect.FIRE in effects else 0
    flames *= not terrain.water & bit
    worst = (
        heavy
        + _lingering(run, flames)
        + sum(
            monster_attacks.bite_damage(run, m, hero.square, run.in_view)
            for m in biters
            if BREEDS[m.kind].bite
        )
    )
    fate = _fate(run)
    if markers:
        who = f"{len(markers)} attacks" if markers[1:] else f"The {markers[0].name}"
        strikes = "strike" if markers[1:] else "strikes"
        cost = f"{heavy}{' and fire' if flames else ' and a web' if Effect.WEB in effects else ''}"
        deadly = worst >= hero.health
        if not (answers := _answers(run, markers)):
            does = f"this will {fate}" if deadly else f"{cost} next turn"
            return f"No way off: {does}. {_ways_out(run, 'fight')}"
        does = f"will {fate}" if deadly else f"{strikes} next turn, for {cost}"
        way = "Step off the marked squares" if answers == ["step off"] else " or ".join(answers)
        return f"{who} {does}. {way.capitalize()}!"
    if worst >= hero.health:
        return f"The next turn could {fate}. {_ways_out(run, 'run')}"
    if light.harmful(run) & bit:
        what = "Fire" if (terrain.fire | terrain.catching()) & bit else "Gas"
        return f"{what} will hurt you here. Move!"
    if not light.is_lit(run) and hero.gloom >= darkness.patience(hero) - darkness.WARNING:
        way = "Open your lantern (o)." if hero.oil else "Find a brazier, oil or the stairs."
        return f"A Grue comes in {count(darkness.patience(hero) - hero.gloom, 'turn')}. {way}"
    return ""


def _kick_tip(run: RunState) -> str:
    floor, taken = run.floor, set_of(monster.square for monster in run.in_view)
    for monster in run.adjacent() if not run.hero.winded else ():
        square, obstacle = shoves.landing(run, monster, monster.square - run.hero.square, taken)
        moved = square != monster.square and not ground.flies(monster)
        if moved and floor.terrain.chasm >> square & 1:
            return f"A kick (c) would send the {monster.name} into the chasm."
        if moved and square in floor.traps:
            trap = TRAPS[floor.traps[square]].lower()
            return f"A kick (c) would land the {monster.name} on the {trap}."
        if has(monster, Habit.BURSTS):
            return f"A kick (c) would burst the {monster.name} where it lands."
        if (
            obstacle
            and run.depth <= _TEACHING
            and monster.health > hero_attacks.damage_to(run, monster)
        ):
            return f"A kick (c) would slam the {monster.name}, and leave it reeling."
    return ""


def _tip(run: RunState) -> str:
    hero, floor = run.hero, run.floor
    if hero.square in floor.offers:
        return "Press enter, or click yourself, to choose. It takes a turn."
    if not run.turn:
        return "A weapon rack is beside you. Step on it, or press x to explore."
    if hero.held:
        return f"You are held for {count(hero.held, 'turn')}. You can still strike, kick and throw."
    if kick := _kick_tip(run):
        return kick
    for monster in run.in_view:
        if monster.reeling:
            does = (
                "her brood shields her"
                if hero_attacks.is_screened(run, monster)
                else "blows do double"
            )
            return f"The {monster.name} reels for {count(monster.reeling, 'turn')}: {does}."
    if run.in_view:
        monster = next((m for m in run.in_view if not is_unaware(m)), run.in_view[0])
        if monster.state == "asleep" and run.depth <= _TEACHING:
            if not hero.lantern:
                return "A sleeper takes double, and seldom wakes in the dark. Creep up and strike."
            return "A sleeper takes double. It wakes to light: shut your lantern (o) to creep."
        return f"{monster.name}: {BREEDS[monster.kind].tactic}"
    if hero.oil <= light.LOW_OIL:
        return "Your oil is low. Find a flask, or make for the stairs."
    if 4 * hero.health < 3 * hero.max_health and not growth.why_not_rest(run):
        turns = rest_length(hero)
        return f"Rest (e) would heal {turns}, for {turns * REST_OIL} of your {hero.oil} oil."
    if run.depth <= _TEACHING:
        for square in members(beside(1 << hero.square) | 1 << hero.square):
            if square in floor.traps:
                return f"{TRAPS[floor.traps[square]]}: {_trap(floor.traps[square])}"
            if (feature := floor.terrain.feature_at(square)) and square != floor.down:
                return "{}: {}".format(*_FEATURES[feature])
    return ""


def _figures(run: RunState) -> Figures:
    hero = run.hero

    def gear(name: str, bonus: int) -> str:
        return f"{name} +{bonus}" if bonus else name

    return (
        (
            ("ATT", hero_attacks.power(run)),
            ("DEF", hero.armour),
            ("Dodge", f"{monster_attacks.dodge(hero):.0%}"),
        ),
        (
            ("WPN", gear(hero.weapon_name, hero.weapon)),
            ("ARM", gear(hero.armour_name, hero.armour)),
        ),
    )


DESCRIBER = Describer(
    _monster, _warning, _ground, _trap, _effect, _danger, _tip, _figures, _peril, _throw
)
