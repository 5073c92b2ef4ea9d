"""The pack, rewards, the merchant, the message history, the score table and the end of a run."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from tuigrid.core.errors import InputError
from tuigrid.core.message import Words
from tuigrid.core.text import count
from tuigrid.games.dungeon.deep.turns import trade
from tuigrid.games.dungeon.describe import describer_of
from tuigrid.games.dungeon.rules import hero_name
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.spec import SPEC
from tuigrid.games.dungeon.turns.moves import OFFERING, PURCHASES
from tuigrid.games.dungeon.ui.card import Portrait
from tuigrid.games.dungeon.ui.sidebar import relic_names
from tuigrid.games.dungeon.world.bestiary import NAMES
from tuigrid.games.dungeon.world.gear import REWARDS, WEAPONS
from tuigrid.games.dungeon.world.loot import GOODS, ware_name
from tuigrid.games.dungeon.world.rule_sets import RULE_SETS
from tuigrid.session.saves import Kept
from tuigrid.storage.records import Record
from tuigrid.ui.dialogs.common import Choice, Menu, Question
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Centred, Gap, Heading, Need, Part, Picture, Row, Text
from tuigrid.ui.terminal.palette import Colour

_NARROW, _WIDE, _WIDER = 48, 60, 72  # A narrow dialog leaves the sidebar readable at 80 columns.


def pack_contents(run: Run) -> str:
    return ", ".join(f"{GOODS[good].name} x{n}" for good, n in run.hero.pack.items() if n)


def pack(run: Run, use: Callable[[str], object]) -> Menu | Question:
    """List the pack. `use` is given a key of `GOODS`, or of `REWARDS` for a weapon or a relic."""
    hero, choices, about = run.hero, [], []
    for n, name in enumerate(run.mechanics.supplies, 1):
        if hero.carries(name):
            label = f"{n}  {GOODS[name].name}"
            choices.append(Choice(label, partial(use, name), str(n), f"x{hero.pack[name]}"))
            about.append(describer_of(run).effect(run, name))
    for key in (hero.weapon_kind, *hero.relics) if run.rule_set.is_deep else ():
        choices.append(Choice(f"   {REWARDS[key].name}", partial(use, key), ink="info"))
        about.append(REWARDS[key].about)
    if not choices:
        return Question("Pack", "Your pack is empty. Walk over potions and scrolls to take them.")
    # The menu opens past the potion, since drinking has a key of its own.
    first = int(hero.carries("potion") > 0 and len(choices) > 1)
    return Menu("Pack", choices, first if run.rule_set.is_deep else 0, about=about, width=_NARROW)


def offer(run: Run, take: Callable[[int], object]) -> Menu | Question:
    """Show the offer underfoot: three rewards described together, or the rack's list of weapons."""
    offer = run.floor.offers[run.hero.square]
    rewards = [REWARDS[key] for key in offer.rewards]
    if offer.stand == "rack":
        rows = [
            Choice(f"{n}  {REWARDS[key].name}", partial(take, n - 1), str(n), weapon.gist)
            for n, (key, weapon) in enumerate(WEAPONS.items(), 1)
        ]
        return Menu("Choose a weapon", rows, about=[each.about for each in rewards], width=_NARROW)
    parts: list[Part] = []
    choices = []
    for place, (name, short_name, about) in enumerate(rewards):
        parts += Heading(name, "accent"), Text(about), Gap()
        choices.append(Choice(short_name, partial(take, place), str(place + 1)))
    if cost := trade.offering_price(run):
        parts += Text(f"Three others cost {cost} gold. You have {run.hero.gold}.", "muted"), Gap()
        if cost <= run.hero.gold:
            choices.append(Choice("Others", partial(take, PURCHASES.index(OFFERING)), "4"))
    return Question("Choose one", parts[:-1], *choices, Choice("Later"), width=_WIDER)


def shop(run: Run, wares: Sequence[str | None], buy: Callable[[int], object], chosen: int) -> Menu:
    """List a merchant's wares. `buy` is given a place in `wares`, where None is a sold ware."""
    hero, stock = run.hero, run.floor.stock
    choices, about = [], list[Words]()
    for place, good in enumerate(wares):
        if not good:
            choices.append(Choice("Sold", partial(buy, place), ink="faint"))
            about.append("It is yours.")
            continue
        cost, effect = run.mechanics.price(run, good), describer_of(run).effect(run, good)
        lacking = cost - hero.gold
        detail = f"✗ {cost} gold" if lacking > 0 else f"{cost} gold"
        choices.append(Choice(ware_name(good), partial(buy, place), detail=detail))
        about.append(f"{effect} You need {lacking} more gold." if lacking > 0 else effect)
    choices.append(Choice("Leave"))
    about.append(f"Prices are for CHA {hero.charisma}." if stock else "Sold out.")
    return Menu(f"Merchant: you have {hero.gold} gold", choices, chosen, about, _NARROW)


def messages(run: Run) -> Menu:
    rows = [Choice(entry.words, ink=entry.tone) for entry in run.journal]
    return Menu("Messages", rows, len(rows) - 1, width=64)


def new_run(
    rule_set: str,
    begin: Callable[[str], object],
    others: Sequence[Kept],
    resume: Callable[[Kept], object],
) -> Menu:
    note = "The run that you leave is kept."
    choices = [
        Choice(f"New run, {rules.title} rules", partial(begin, name))
        for name, rules in RULE_SETS.items()
    ]
    about = [f"{each.about} {note}" for each in RULE_SETS.values()]
    for kept in others:
        progress = kept.game.summary.progress
        choices.append(Choice(f"Continue {kept.title}", partial(resume, kept), detail=progress))
        about.append(f"{kept.game.summary.title}. {note}")
    return Menu("New run", choices, list(RULE_SETS).index(rule_set), about, _WIDE)


def _hero_of(record: Record) -> str:
    """Return the hero's name, or nothing for an imported record whose start cannot be read."""
    try:
        return hero_name(SPEC.rules_of(record.rules).read_start(record.start))
    except InputError:
        return ""


def score_rows(records: Sequence[Record], latest: Record | None, most: int) -> Iterable[Part]:
    """List the best runs without help, with the latest in its place even if that is lower down."""
    fair = (record for record in records if not record.assisted)
    ranked = list(enumerate(sorted(fair, key=lambda record: -record.stats.get("score", 0)), 1))
    shown = ranked[:most] + [(place, r) for place, r in ranked[most:] if r == latest]
    for place, record in shown:
        ink: Colour = "accent" if record == latest else "text"
        yield Row(
            Span(f"{place:>2} ", "muted"),
            Span(f"{record.stats.get('score', 0):>6,.0f} ", ink, bold=True),
            Span(f"{_hero_of(record):<8}", ink),
            Span(str(record.result), "good" if record.won else "muted"),
        )
    if not shown:
        yield Text("No finished run without help yet.", "muted")


def scores(rule_set: str, records: Sequence[Record]) -> Question:
    title = f"Best runs, {RULE_SETS[rule_set].title} rules"
    return Question(title, list(score_rows(records, None, 10)), width=_WIDE)


def ending(
    run: Run, record: Record, records: Sequence[Record], note: str, roomy: bool, *choices: Choice
) -> Question:
    hero, killer = run.hero, run.killer.monster_kind if run.killer else ""
    thing = "prize" if run.won else killer
    tactic = f"{NAMES[killer].bare}: {describer_of(run).tactic(killer)}" if killer else ""
    held = ", ".join(
        filter(None, (pack_contents(run), f"{hero.oil} oil" if hero.oil else "", relic_names(run)))
    )
    kills = count(sum(run.kills.values()), "kill")
    parts: list[Part] = [Picture(Portrait(thing), 8), Gap()] if thing and roomy else []
    parts += [
        Centred(Span(str(record.result), bold=True)),
        Centred(Span(f"{hero.name}, level {hero.level}: {kills}, {hero.gold:,} gold", "muted")),
        Centred(
            Span(f"Score {record.stats['score']:,}", "accent", bold=True),
            Span(", with help, so it sets no record" if record.assisted else "", "muted"),
        ),
        Gap(),
        Text(tactic, "muted"),
        Text(f"You still held: {held or 'nothing'}.", most=4),
        Gap(),
        Heading(f"Best runs, {run.rule_set.title} rules"),
        *score_rows(records, record, 5 if roomy else 3),
        Gap(),
        Text(note, "muted", most=3).needed(Need.MUCH),
    ]
    title = "Victory" if run.won else "You died"
    return Question(title, parts, *choices, tone="good" if run.won else "bad", width=_WIDE)
