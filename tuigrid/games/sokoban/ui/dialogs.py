"""Sokoban's dialogs: a win, the coach's answers, and its menus."""

from collections.abc import Callable, Sequence
from functools import partial

from tuigrid.core.encoding import LOCAL_ENCODINGS, decode
from tuigrid.core.text import count
from tuigrid.games.sokoban.bookmarks import Bookmark, SokobanSession
from tuigrid.games.sokoban.coach.coach import GaveUp
from tuigrid.games.sokoban.coach.jobs import Improvement
from tuigrid.games.sokoban.generator.grades import GRADES
from tuigrid.games.sokoban.level import SavedGame
from tuigrid.games.sokoban.notation import is_reverse_game
from tuigrid.games.sokoban.rules import Position
from tuigrid.games.sokoban.sources import TUTORIAL, Selection, Source
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.games.sokoban.ui.skins import Skin
from tuigrid.session.events import By
from tuigrid.storage.records import Record, best
from tuigrid.ui.dialogs.common import Choice, Menu, Prompt, Question
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Gap, Need, Part, Picture, Row, Text

_WAYS = {"L": "left", "U": "up", "R": "right", "D": "down"}


def victory(
    record: Record,
    earlier: Sequence[Record] | None,
    selection: Selection,
    choices: Sequence[Choice],
) -> Question:
    """The result against the best. `earlier` is None where no records are kept."""
    parts: list[Part] = [Text(record.title, bold=True, most=1), Gap()]
    for stat in ("moves", "pushes"):
        value, holder = record.stats[stat], best(earlier or (), stat)
        if holder and value == holder.stats[stat]:
            verdict = Span("equals your best", "muted")
        elif holder and (value > holder.stats[stat] or record.assisted):
            verdict = Span(f"your best is {holder.stats[stat]}", "muted")
        elif record.assisted or earlier is None:
            verdict = Span("")
        else:
            was = f", was {holder.stats[stat]}" if holder else ""
            verdict = Span(f"★ new best{was}", "accent")
        parts.append(Row(Span(f"{value:>5} ", bold=True), Span(f"{stat:<9}"), verdict))
    if record.assisted and earlier is not None:
        parts += Gap(), Text("Solved with help, so it sets no record.", "muted")
    if (par := selection.level.par) is not None:
        over = int(record.stats["pushes"]) - par
        off = f"{count(abs(over), 'push')} {'over' if over > 0 else 'under'} par."
        parts += Gap(), Text(off if over else "On par.")
    if selection.source == TUTORIAL and not selection.neighbour(1):
        words = "That was the last lesson. Next are the graded packs, endless levels, and "
        parts += Gap(), Text(words + "classic collections under Get more levels.")
    return Question("Level complete", parts, *choices, tone="good")


def improvement(mine: str, found: Improvement, watch: Callable[[str], None]) -> Question:
    """A solution beside the shortest that were found."""
    by_moves, by_pushes, moves_proved, pushes_proved = found

    def size(moves: str) -> tuple[int, int]:
        return len(moves), sum(map(str.isupper, moves))

    def row(label: str, moves: str, proved: bool = False) -> Row:
        figures = "{:>5} {:>6}".format(*size(moves))
        return Row(
            Span(f"{label:<14}"),
            Span(figures, bold=True),
            Span("  the optimum" if proved else "", "good"),
        )

    parts = [
        Row(Span(" " * 14 + "moves pushes", "muted")),
        row("Yours", mine),
        row("Fewest moves", by_moves, moves_proved),
        row("Fewest pushes", by_pushes, pushes_proved),
    ]
    choices = []
    if size(by_moves) < size(mine):
        choices.append(Choice("Fewer moves", partial(watch, by_moves), "m"))
    if size(by_pushes)[1] < size(mine)[1]:
        choices.append(Choice("Fewer pushes", partial(watch, by_pushes), "p"))
    ending = Text("Watch one?" if choices else "Nothing shorter was found.", "muted")
    return Question("Shorter solutions", [*parts, Gap(), ending], *choices, Choice("Close"))


def gave_up(advice: GaveUp, look_back: Callable[[], None]) -> Question:
    seconds, longer = advice.seconds, advice.seconds * 6
    words = f"It found no way to win in {seconds:g} seconds, and no proof that there is none."
    choices = [Choice(f"Try {longer:g} s", partial(advice.try_for, longer), "t")]
    if advice.can_look_back:
        choices.append(Choice("Look back", look_back, "f"))
    return Question("The solver gave up", words, *choices, Choice("Close"))


def way_back(session: SokobanSession, moment: int, proved: bool, skin: Skin, rows: int) -> Question:
    position, moves = Position(session.start.board), session.timeline.played
    position.play(moves[:moment])
    scene, back = BoardScene(position.rows(), skin), count(len(moves) - moment, "move")
    words = f"The level could still be won {back} ago. The solver could not tell after that."
    if proved:
        step = position.board.offsets[moves[moment]]
        scene.facing = moves[moment].lower()
        scene.marks = {position.player + step: "fault", position.player + 2 * step: "hint"}
        words = f"Move {moment + 1} lost the level: pushing this box {_WAYS[moves[moment]]}."
    body = [Text(words), Gap(), Picture(scene, rows).needed(Need.MUCH)]
    go = Choice(f"Go back {back}", partial(session.seek, moment))
    return Question("Rescue", body, go, Choice("Stay here"))


def bookmarks(
    marks: Sequence[Bookmark], add: Callable[[], None], go: Callable[[Bookmark], None]
) -> Menu:
    choices = [Choice("Bookmark this position", add, "m")]
    for mark in reversed(marks):
        pushes = count(sum(map(str.isupper, mark.moves)), "push")
        choices.append(Choice(f"Move {len(mark.moves)}", partial(go, mark), detail=pushes))
    return Menu("Bookmarks", choices, 1)


def endless(begin: Callable[[str], None]) -> Menu:
    choices = [
        Choice(name.title(), partial(begin, name), detail=f"{grade.pushes[0]} pushes or more")
        for name, grade in GRADES.items()
    ]
    return Menu("Endless levels", choices)


def export_formats(choose: Callable[[str, bool], None]) -> Menu:
    """`choose` gets the suffix, and whether to add the player's own solutions."""
    choices = [
        Choice("XSB", partial(choose, ".xsb", False), detail="levels and notes"),
        Choice(".sok", partial(choose, ".sok", False), detail="and the file's solutions"),
        Choice(".sok with your solutions", partial(choose, ".sok", True)),
        Choice("SLC", partial(choose, ".slc", False), detail="XML"),
    ]
    return Menu("Export this collection as", choices)


def solution_choices(
    selection: Selection,
    own: Sequence[SavedGame],
    watch: Callable[[str, By], None],
    import_all: Callable[[], None],
) -> list[Choice]:
    source, collection, level = selection
    choices = []
    for game in own:
        detail = count(len(game.moves), "move")
        choices.append(Choice(game.title, partial(watch, game.moves, By.OWN_RECORD), detail=detail))
    for game in level.games:
        detail = "reverse mode: skipped" if is_reverse_game(game.moves) else "in the file"
        then = partial(watch, game.moves, By.IMPORT)
        choices.append(Choice(game.title or "Solution", then, detail=detail))
    if source.kind in ("file", "library") and any(each.games for each in collection.levels):
        choices.append(Choice("Import all the file's solutions", import_all))
    return choices


def encodings(
    source: Source, then: Callable[[Source], object], show: Callable[[Prompt[Source]], None]
) -> Menu:
    def named(text: str) -> Source:
        decode(b"    ", text)
        return source._replace(encoding=text)

    def ask() -> None:
        about = "Any name that Python knows, such as koi8-r."
        show(Prompt("Encoding", about, then, named))

    known = {"": "Guess", "utf-8": "Unicode", **LOCAL_ENCODINGS}
    choices = [
        Choice(label, partial(then, source._replace(encoding=name or None)), detail=name)
        for name, label in known.items()
    ]
    now = source.encoding or ""
    chosen = list(known).index(now) if now in known else len(known)
    return Menu("Encoding", [*choices, Choice("Another…", ask)], chosen)
