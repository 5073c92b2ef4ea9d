"""A battle in words and numbers: the sidebar, the tally and the high scores."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tuigrid.core.text import duration
from tuigrid.games.tanks.fight.battle import Battle
from tuigrid.games.tanks.fight.units import BONUS_POINTS, BONUS_TICKS, KINDS, Player
from tuigrid.games.tanks.measures import ENEMIES, MOST_STARS, SECOND
from tuigrid.games.tanks.ui.card import Parade
from tuigrid.games.tanks.ui.sprites import BONUS_COLOURS
from tuigrid.games.tanks.ui.tank_art import KIND_COLOURS, PLAYER_COLOURS
from tuigrid.storage.records import Record
from tuigrid.ui.sidebar.lines import Line, Span, still
from tuigrid.ui.sidebar.parts import Gap, Heading, Log, Meter, Part, Row, Stats, Text
from tuigrid.ui.terminal.palette import Appearance, Colour

TIMER_ROWS = 2
TOP = 10
_SHORT = {"shield": "Shield", "freeze": "Freeze", "wall": "Wall"}


class Lives(Stats):
    """A player's lives, as a number and in the tank's colour, and the stars on the gun."""

    def __init__(self, player: Player, seat: int, alone: bool) -> None:
        super().__init__(("Lives" if alone else f"P{seat + 1} Lives", player.lives))
        self.player, self.colour = player, PLAYER_COLOURS[seat]

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        lives, stars = self.player.lives, self.player.stars
        left = (
            *super().lines(width, appearance)[0],
            Span(" " + "▲" * lives, appearance.legible(self.colour)),
        )
        gun = Span("★" * stars, "accent"), Span("·" * (MOST_STARS - stars), "faint")
        return Row(*left, right=(Span("Gun ", "muted"), *gun)).lines(width, appearance)


def standing(battle: Battle) -> Iterable[Part]:
    for seat, player in enumerate(battle.players):
        yield Lives(player, seat, len(battle.players) == 1)
    yield Meter("Enemies", battle.enemies_left, battle.enemies_left / ENEMIES, "bad")
    yield Stats(("Score", battle.score), ("Time", duration(battle.fought / SECOND)))


def timers(battle: Battle, appearance: Appearance) -> Iterable[Part]:
    """It keeps rows for them, so that the buttons below seldom move."""
    shield = max((player.tank.shield for player in battle.players if player.tank), default=0)
    running = {name: left for name, left in {"shield": shield, **battle.timers}.items() if left}
    for name, left in running.items():
        ink = appearance.legible(BONUS_COLOURS[name])
        yield Meter(_SHORT[name], f"{-(-left // SECOND)}s", left / BONUS_TICKS[name], ink)
    yield from [Row()] * (TIMER_ROWS - len(running))


class Roster(Part):
    """Each kind of enemy as it looks on the field, and how many have been destroyed."""

    spare = 10

    def __init__(self, battle: Battle) -> None:
        self.kills = tuple(map(sum, zip(*(player.kills for player in battle.players), strict=True)))

    def lines(self, width: int, appearance: Appearance) -> list[Line]:
        return _roster(self.kills, width, appearance)


@lru_cache(maxsize=4)
def _roster(kills: tuple[int, ...], width: int, appearance: Appearance) -> list[Line]:
    lines = Heading("Destroyed").lines(width, appearance)
    if not appearance.plain:
        lines += (), *still(Parade(), width, 3, appearance._replace(backdrop=appearance.panel))
    column = width // len(KINDS)
    margin = Span(" " * (width % column // 2))
    names = (Span(kind.name.replace("oured", "our").center(column), "muted") for kind in KINDS)
    counts = (Span(str(n).center(column), "text" if n else "faint", bold=True) for n in kills)
    return [*lines, (margin, *names), (margin, *counts), ()]


def events(battle: Battle) -> Iterable[Part]:
    yield Heading("Events")
    yield Log(battle.events or [("Nothing yet", "faint")])


def tally(
    battle: Battle, record: Record, table: Sequence[Record], appearance: Appearance
) -> list[Part]:
    """`table` is the high scores, with this battle's run among them."""
    players = battle.players

    def row(mark: Span, label: str, counts: Sequence[int], each: int) -> Row:
        ink: Colour = "text" if any(counts) else "faint"
        numbers = "".join(f"{number:>4}" for number in counts)
        return Row(
            mark,
            Span(f"{label:<11}", ink),
            Span(numbers, ink, bold=True),
            Span(f" × {each}", "muted"),
            right=(Span(f"{sum(counts) * each:,}", ink),),
        )

    parts: list[Part] = [Text(record.title, bold=True, most=1), Gap()]
    if len(players) > 1:
        parts.append(Row(Span(" " * 13 + "  P1  P2", "muted")))
    for number, kind in enumerate(KINDS):
        mark = Span("▼ ", appearance.legible(KIND_COLOURS[kind.name]))
        parts.append(row(mark, kind.label, [p.kills[number] for p in players], kind.points))
    parts.append(row(Span("★ ", "accent"), "Bonuses", [p.bonuses for p in players], BONUS_POINTS))
    parts.append(Gap())
    stage = f"This stage, in {duration(record.stats['seconds'])}"
    parts.append(Row(Span(stage, "muted"), right=(Span(f"{record.stats['score']:,}"),)))
    runs = [other.stats["run"] for other in table[:TOP]]
    verdict = Span("")
    if battle.score and record.stats["run"] in runs:
        place = runs.index(record.stats["run"]) + 1
        verdict = Span(f"  high score no. {place}", "muted")
        verdict = verdict if place > 1 else Span("  ★ new best", "accent")
    parts.append(
        Row(Span("Score", bold=True), verdict, right=(Span(f"{battle.score:,}", bold=True),))
    )
    return parts


def score_table(table: Sequence[Record], current: int) -> list[Part]:
    if not table:
        return [Text("No scores yet. Finish a stage to set one.", "muted")]
    parts: list[Part] = [Row(Span("      Score  Stage", "muted"), right=(Span("Date", "muted"),))]
    for place, record in enumerate(table[:TOP], 1):
        stats = record.stats
        ink: Colour = "accent" if stats["run"] == current else "text"
        reached = f"{stats['stage'] or '':>6} {'clear' if record.won else 'lost'}"
        cells = Span(f"{place:>2} ", "muted"), Span(f"{stats['total']:>8,}", ink, bold=True)
        parts.append(Row(*cells, Span(f" {reached}", ink), right=(Span(str(record.day), "muted"),)))
    return parts
