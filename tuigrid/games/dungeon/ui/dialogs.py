"""The pack, the merchant, the message history, the score table and the end of a run."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import cast

from tuigrid.core.text import count
from tuigrid.games.dungeon.turns.run import Run
from tuigrid.games.dungeon.ui.card import Portrait
from tuigrid.games.dungeon.world.floor import SYMBOLS
from tuigrid.games.dungeon.world.loot import GOODS, SUPPLIES, effect, price
from tuigrid.storage.records import Record
from tuigrid.ui.dialogs.common import Choice, Dialog, Menu
from tuigrid.ui.sidebar.lines import Line, Span
from tuigrid.ui.sidebar.parts import Centred, Gap, Heading, Part, Picture, Row, Text
from tuigrid.ui.terminal.palette import Colour


class _Goods(Menu):
    WIDTH = 48  # leaves the sidebar readable at 80 columns


def pack(run: Run, act: Callable[[str], object]) -> Menu | Dialog:
    hero = run.hero
    if not (carried := [supply for supply in SUPPLIES if hero.carries(supply)]):
        return Dialog("Pack", "Your pack is empty. Walk over potions and scrolls to take them.")
    choices = [
        Choice(
            f"{key}  {GOODS[name].name}", partial(act, GOODS[name].move), key, f"x{hero.pack[name]}"
        )
        for name in carried
        for key in [str(SUPPLIES.index(name) + 1)]
    ]
    return _Goods("Pack", choices, about=[effect(name, run.depth, hero) for name in carried])


def shop(run: Run, buy: Callable[[int], object], chosen: int) -> Menu:
    hero, stock = run.hero, run.floor.stock
    choices, about = [], []
    for place, good in enumerate(stock):
        cost = price(good, run.depth, hero)
        choices.append(
            Choice(
                GOODS[good].name,
                partial(buy, place),
                detail=f"{'✗ ' * (cost > hero.gold)}{cost} gold",
            )
        )
        short = f" You need {cost - hero.gold} more gold." * (cost > hero.gold)
        about.append(effect(good, run.depth, hero) + short)
    choices.append(Choice("Leave"))
    about.append(f"Prices are for CHA {hero.charisma}." if stock else "Sold out.")
    return _Goods(f"Merchant: you have {hero.gold} gold", choices, min(chosen, len(stock)), about)


class Messages(Menu):
    WIDTH = 64

    def __init__(self, run: Run) -> None:
        self.journal = run.journal
        super().__init__("Messages", [Choice(str(m)) for m in run.journal], len(run.journal) - 1)

    def _row(self, index: int, width: int) -> Line:
        return (Span(self.choices[index].label, cast("Colour", self.journal[index].tone)),)


def score_rows(records: Sequence[Record], latest: Record | None, most: int) -> Iterable[Part]:
    """The best unassisted runs, with the latest in its place even if that is lower down."""
    fair = (record for record in records if not record.assisted)
    ranked = list(enumerate(sorted(fair, key=lambda record: -record.stats.get("score", 0)), 1))
    shown = ranked[:most] + [(place, r) for place, r in ranked[most:] if r == latest]
    for place, record in shown:
        ink: Colour = "accent" if record == latest else "text"
        yield Row(
            Span(f"{place:>2} ", "muted"),
            Span(f"{record.stats.get('score', 0):>6,.0f} ", ink, bold=True),
            Span(f"{record.title.split(',')[0]:<8}", ink),
            Span(record.result, "good" if record.won else "muted"),
        )
    if not shown:
        yield Text("No finished run without help yet.", "muted")


class WideDialog(Dialog):
    WIDTH = 60


def ending(
    run: Run, record: Record, records: Sequence[Record], note: str, roomy: bool, *choices: Choice
) -> Dialog:
    hero, killers = run.hero, (m.kind for m in run.in_view if run.fate.endswith(m.name))
    thing = "prize" if run.won else next(killers, "")
    kills = count(sum(run.kills.values()), "kill")
    parts: list[Part] = (
        [Picture(Portrait(thing, SYMBOLS[thing]), 8), Gap()] if thing and roomy else []
    )
    parts += [
        Centred(Span(record.result, bold=True)),
        Centred(Span(f"{hero.name}, level {hero.level}: {kills}, {hero.gold:,} gold", "muted")),
        Centred(
            Span(f"Score {record.stats['score']:,}", "accent", bold=True),
            Span(", with help, so it sets no record" * run.assisted, "muted"),
        ),
        Gap(),
        Heading(f"Best runs, {run.rules.name} rules"),
        *score_rows(records, record, 5),
        Gap(),
        Text(note, "muted", most=3).optional(),
    ]
    title = "Victory" if run.won else "You died"
    return WideDialog(title, parts, *choices, ink="good" if run.won else "bad")
