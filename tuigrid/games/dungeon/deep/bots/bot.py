"""The bot, which uses terrain, intent and items; and playing any policy to the end of a run."""

from collections.abc import Callable

from tuigrid.games.dungeon.deep.bots import routine
from tuigrid.games.dungeon.deep.bots.tactics import Fight
from tuigrid.games.dungeon.turns import travel
from tuigrid.games.dungeon.turns.moves import DRINK, PURCHASES, WAIT
from tuigrid.games.dungeon.turns.state import RunState
from tuigrid.games.dungeon.turns.travel import EXPLORE, Act, Advice
from tuigrid.games.dungeon.world.breeds import Habit, has
from tuigrid.games.dungeon.world.gear import REWARDS, WEAPONS, Relic
from tuigrid.games.dungeon.world.squares import apart, beside, set_of

_LIKED = (
    *("might", Relic.SEXTONS_BELL, Relic.LEECH_TOOTH, Relic.PHOENIX_PLUME, Relic.DANCERS_SASH),
    *(Relic.EMBER_RING, Relic.TALLOW_CHARM, Relic.SALAMANDER_SCALE, "physic", Relic.IRON_KNUCKLE),
    *(Relic.THORN_MAIL, Relic.MULES_SHOE, Relic.STORM_BEAD, Relic.RED_TORC, Relic.PATIENT_STONE),
    *(Relic.BELLOWS, Relic.EEL_SKIN, Relic.PLAGUE_MASK, Relic.JUGGLERS_GLOVE, "vigour", "grace"),
    *("lamplight", Relic.RAMS_HORN, Relic.FELT_BOOTS, "arson", "tricks", Relic.OWLS_EYE),
    *(Relic.NIGHT_CLOAK, Relic.BURNING_GLASS),
)
_NEAR, _STALEMATE = 4, 14


def _choose(run: RunState) -> Advice | None:
    if not (offer := run.floor.offers.get(run.hero.square)):
        return None
    liked = (*_LIKED, run.hero.weapon_name.lower(), *offer.rewards)
    best = min(offer.rewards, key=liked.index)
    reason = f"Take {REWARDS[best].name}: it is of most use in most fights."
    return Advice(PURCHASES[offer.rewards.index(best)], reason)


def _raid(run: RunState) -> Advice | None:
    floor, hero = run.floor, run.hero
    vault, fit = floor.vault, hero.health > 0.8 * hero.max_health and hero.oil > 100
    if vault and fit:
        lures = vault.squares & (beside(~floor.seen) | set_of(floor.offers)) & ~travel.perils(run)
        return routine.go(run, lures, "You are fit enough to try the vault.")
    return None


def advise(run: RunState) -> Advice:
    hero, here = run.hero, run.hero.square
    threats = [
        monster
        for monster in routine.hunters(run)
        if apart(monster.square, here) == 1
        or not (has(monster, Habit.SWIMS) or has(monster, Habit.SHUNS_LIGHT))
    ]
    close = any(apart(m.square, here) <= _NEAR for m in routine.quarry(run))
    in_harm = run.laws.harmful(run) >> here & 1
    if not in_harm and (advice := routine.relight(run)):
        return advice
    if not (threats or in_harm) and (advice := _choose(run) or routine.rest(run)):
        return advice
    if threats or close or in_harm:
        return Fight(run).best()
    if 3 * hero.health < hero.max_health and hero.carries("potion"):
        return Advice(DRINK, "Drink: you have no oil to rest with.")
    wanted = ("oil",) * (hero.oil < 200) + ("whetstone", "potion", "firebomb", "rivets", "knife")
    return (
        routine.close_in(run)
        or routine.explore(run)
        or routine.shop(run, wanted)
        or _raid(run)
        or routine.press_on(run)
    )


POLICIES: dict[str, Callable[[RunState], Advice]] = {
    "bot": advise,
    "simple": routine.simple,
    "mindless": routine.mindless,
}


def play(run: RunState, act: Act, policy: str, weapon: str | None) -> None:
    """A policy that has gone round in circles for a while barges through, as `mindless` would."""
    if weapon:
        rack = next(at for at, offer in run.floor.offers.items() if offer.stand == "rack")
        act(travel.first_move(run, [rack]))
        act(PURCHASES[list(WEAPONS).index(weapon)])
    idle, standing = 0, None

    def calm() -> bool:
        return not any(apart(m.square, run.hero.square) <= _NEAR for m in routine.hunters(run))

    while not run.over:
        now = (
            run.floor.seen,
            run.hero.experience,
            sum(m.health for m in run.in_view[:1] if m.health < m.max_health),
        )
        idle, standing = (idle + 1 if now == standing and not run.flashes else 0), now
        stuck = idle // _STALEMATE
        if stuck % 3 == 2:
            advice = routine.explore(run) or routine.press_on(run)
        else:
            advice = routine.mindless(run) if stuck % 3 else POLICIES[policy](run)
        turn = run.turn
        if advice.move == EXPLORE:
            all(calm() and not routine.quarry(run) for _ in travel.explore(run, act))
        elif advice.route and len(advice.route) > 1:
            all(calm() and not _beside_quarry(run) for _ in travel.walk(run, advice.route, act))
        if run.turn == turn and (advice.move == EXPLORE or not act(advice.move)):
            act(WAIT)


def _beside_quarry(run: RunState) -> bool:
    return any(apart(m.square, run.hero.square) <= _NEAR for m in routine.quarry(run))
