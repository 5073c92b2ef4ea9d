"""The dungeon's screen: a run with its sidebar, saving, help, and beginning and ending."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from tuigrid.core import paths
from tuigrid.core.dice import fresh_seed
from tuigrid.core.errors import InputError
from tuigrid.core.files import make_folder, write_whole
from tuigrid.games.dungeon import saves, shelf
from tuigrid.games.dungeon.shelf import GAME
from tuigrid.games.dungeon.turns.run import DOWN, NEW_LAYOUT, UP, Run
from tuigrid.games.dungeon.ui.chart import Minimap
from tuigrid.games.dungeon.ui.painter import zone_of
from tuigrid.games.dungeon.ui.play import PlayScreen
from tuigrid.games.dungeon.ui.sidebar import Foes, card, figures, messages, progress, vitals
from tuigrid.games.dungeon.world.loot import GOODS, SCROLLS
from tuigrid.games.dungeon.world.tables import MAX_SEED, PRIZE, RULES
from tuigrid.ui.input.actions import HINT, MOVES, NEW, RESTART, Action
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Part, Row


class DungeonScreen(PlayScreen):
    ABOUT = (
        f"The {PRIZE} is on floor 10. Walk into a monster to attack it. Only potions and new "
        "levels heal you, and there is no undo. Click to travel, fight or trade, and click "
        "yourself to wait or take stairs. Hover or right-click to look."
    )
    SIDEBAR = (30, 32, 42)
    ACTIONS = (
        *MOVES,
        Action("explore", "x", "Explore", "Explore; press again to hurry", 1, passive=True),
        Action("fight", "f", "Fight", "Attack or approach the nearest monster", 2),
        Action("wait", ".", "Wait", "Wait a turn", 5),
        Action("descend", ">", "Down", "Take or go to the stairs down", 3, False, "stairs", DOWN),
        Action("ascend", "<", "Up", "Take or go to the stairs up", 0, False, "stairs", UP),
        Action("look", ";", "Look", "Look; press again for the next thing", 2),
        Action("pack", "i", "Pack", "Potions and scrolls", 2),
        Action("drink", "q", "Drink", "Drink a potion", 5, False, "use", GOODS["potion"].move),
        Action("map", "m", "Map", "The map of the floor", 4),
        HINT._replace(footer=6),
        Action("zoom", "z", "Zoom", "Larger or smaller squares", 4, passive=True),
        Action("messages", "v pageup", "Messages", "Earlier messages"),
        Action("scores", "b", "Scores", "The best runs"),
        Action("reveal", "tab", "Reveal", "Reveal the whole floor (counts as help)"),
        Action("new_layout", "space", "New layout", "A new layout for this floor (counts as help)"),
        NEW._replace(help="A new run, or another saved one", footer=6),
        Action("seed", "g", "Seed", "See this run's seed, or play another"),
        RESTART._replace(help="Start this seed again", footer=0),
        Action("go_there", "enter", "Go", "While looking: go there", 1),
        Action("stop_looking", "escape", "Done", "Stop looking", 1),
        Action("close_map", "escape", "Close", "Close the map", 1, method="map"),
        Action("summary", "enter", "Summary", "How the finished run went", 1),
    )

    def __init__(self, seed: int | None = None, rules: str | None = None) -> None:
        """With no seed it continues the latest run, under these rules if they are given."""
        super().__init__()
        self._asked = seed, rules
        self._show_summary: Callable[[], object] = self.redraw

    def start(self) -> None:
        seed, rules = self._asked
        if seed is None:
            for run in shelf.runs(self.store, 20 if rules else 1):
                if run.rules in RULES and rules in (None, run.rules):
                    seed, rules = run.seed, run.rules
                    break
        self.open(fresh_seed() if seed is None else seed, rules or "normal")

    def open(self, seed: int, rules: str) -> None:
        self.flush()
        saved = self.store.load(GAME, shelf.slot(rules, seed, self.daily), saves.from_json)
        self.begin(saved or Run(seed, rules))
        if saved:
            self.changed()  # it is now the latest

    @property
    def _slot(self) -> str:
        return shelf.slot(self.run.rules.name, self.run.seed, self.daily)

    def save(self) -> None:
        if not self.run.over:
            self.store.save(GAME, self._slot, saves.to_json(self.run))

    def available(self, name: str) -> bool:
        if self.daily and name in ("new", "new_layout", "seed"):
            return False
        return super().available(name)

    def sidebar(self) -> Iterable[Part]:
        run, hero, height = self.run, self.run.hero, self.app.size.height
        roomy, found = height >= 34, self.examined()
        found = found if found and (found.odds or self.looking) else None
        yield Heading(f"Dungeon Level {run.depth}", "accent")
        if roomy:
            rules = "with help" if run.assisted else "daily" if self.daily else run.rules.name
            yield Row(Span(zone_of(run.depth).name, "muted"), right=(Span(rules, "faint"),))
            yield Gap().optional(7)
        yield Row(
            Span(hero.name, bold=True),
            Span(" LVL ", "muted"),
            Span(str(hero.level), bold=True),
            right=(Span("Turn ", "muted"), Span(str(run.turn), bold=True)),
        )
        yield from vitals(run)
        yield from [Gap().optional(6)] * roomy
        yield from figures(run)
        yield from [Gap()] * roomy
        yield progress(run)
        if found:
            yield from card(found)
        else:
            if roomy:
                yield Minimap(run, self.revealed).optional(2)
            yield from self._buttons(roomy)
        yield Heading("Messages" + " (with help)" * (run.assisted and not roomy))
        yield messages(run, 1 if found else 4 + (height > 40))
        if run.in_view and not found:
            yield Heading("In view").optional(3)
            # No longer than the room under the messages, so that the buttons stay where they are.
            yield Foes(run, 3 + (height > 40), "examine")

    def _buttons(self, roomy: bool) -> Iterable[Part]:
        run, gap = self.run, [Gap().optional(4)] * roomy
        potions, scrolls = run.hero.carries("potion"), sum(map(run.hero.carries, SCROLLS))
        yield from gap
        if run.over:
            yield Buttons(
                Button("Summary", "summary"), Button("New run", "new", enabled=not self.daily)
            )
            yield from gap
            return
        yield Buttons(
            Button("Explore", "explore"),
            Button("Fight", "fight", enabled=bool(run.in_view)),
            Button("Stairs", "descend", enabled=bool(run.floor.seen >> run.floor.down & 1)),
        )
        yield from gap
        yield Buttons(
            Button(f"Drink {potions}", "drink", enabled=potions > 0),
            Button(f"Read {scrolls}", "pack", enabled=scrolls > 0),
            Button("Map", "map", lit=self.charted),
        )
        yield from gap

    def action_pack(self) -> None:
        from tuigrid.games.dungeon.ui import dialogs

        self.app.push_screen(dialogs.pack(self.run, self.act))

    def action_messages(self) -> None:
        from tuigrid.games.dungeon.ui import dialogs

        self.app.push_screen(dialogs.Messages(self.run))

    def action_scores(self) -> None:
        from tuigrid.games.dungeon.ui import dialogs

        rules = self.run.rules.name
        rows = dialogs.score_rows(self.store.records(GAME, rules), None, 10)
        self.app.push_screen(dialogs.WideDialog(f"Best runs, {rules} rules", list(rows)))

    # Help

    def _with_help(self, title: str, verb: str, then: Callable[[], object]) -> None:
        from tuigrid.ui.dialogs.common import confirm

        def accept() -> None:
            self.run.assisted = True
            self.changed()
            then()

        if self.run.assisted or self.run.over:
            then()
        else:
            text = "This marks the run as assisted, so it will set no record."
            self.app.push_screen(confirm(title, text, verb, accept))

    def action_reveal(self) -> None:
        def toggle() -> None:
            self.revealed = self.charted = not self.revealed
            self.looking = None

        self._with_help("Reveal the floor?", "Reveal", toggle)

    def action_new_layout(self) -> None:
        self._with_help("Make a new layout?", "New layout", partial(self.act, NEW_LAYOUT))

    def action_hint(self) -> None:
        from tuigrid.games.dungeon.bot import advise

        def show() -> None:
            move, why, _ = advise(self.run)
            way = {"u": "up", "d": "down", "l": "left", "r": "right"}.get(move)
            self.say(f"{why} Move {way}." if way else why, "info")

        if not self.run.over:
            self._with_help("Show a hint?", "Show", show)

    # Beginning and ending

    def action_restart(self) -> None:
        """What help has shown of this seed cannot be unseen, so the mark stays."""
        from tuigrid.ui.dialogs.common import confirm

        def restart() -> None:
            run = Run(self.run.seed, self.run.rules.name)
            run.assisted = self.run.assisted
            self.begin(run)
            self.changed()

        if self.run.over or not self.run.turn:
            restart()
        else:
            text = f"{self.run.hero.name}'s run, on floor {self.run.depth}, will be lost."
            self.app.push_screen(confirm("Give up this run?", text, "Give up", restart))

    def action_seed(self) -> None:
        from tuigrid.ui.dialogs.common import Prompt, whole_number

        play = partial(self.open, rules=self.run.rules.name)
        about = "The same seed gives the same floors. The run that you leave is kept."
        seed = whole_number(0, MAX_SEED)
        self.app.push_screen(Prompt("Play a seed", about, play, seed, str(self.run.seed)))

    def action_new(self) -> None:
        from tuigrid.ui.dialogs.common import Choice, Menu

        choices = [
            Choice(f"New run, {name} rules", partial(self.open, fresh_seed(), name))
            for name in RULES
        ]
        about = [f"{rules.about} The run that you leave is kept." for rules in RULES.values()]
        for rules, seed, name, depth in shelf.runs(self.store):
            if rules in RULES and shelf.slot(rules, seed) != self._slot:
                choices.append(
                    Choice(f"Continue {name}, floor {depth}", partial(self.open, seed, rules))
                )
                about.append(f"Seed {seed}, {rules} rules. The run that you leave is kept.")
        self.app.push_screen(
            Menu("New run", choices, list(RULES).index(self.run.rules.name), about)
        )

    def ended(self) -> None:
        from tuigrid.games.dungeon import files
        from tuigrid.games.dungeon.ui import dialogs
        from tuigrid.ui.dialogs.common import Choice, Dialog

        run = self.run
        record = self.keep(files.record_of(run))
        self.store.forget(GAME, self._slot)
        story = files.story(run, str(record.day))
        path = paths.home() / GAME / f"{record.day}-{record.identity[:6]}.txt"
        try:
            make_folder(path.parent)
            write_whole(path, story)
            note = f"Its story is in {GAME}/{path.name}, in your tuigrid data folder."
        except InputError as error:
            note = f"Its story {error.cause}. You can still copy it."
        again = partial(self.open, fresh_seed(), run.rules.name)
        choices = (
            Choice("Close"),
            *([] if self.daily else [Choice("New run", again, "n")]),
            Choice("Copy story", partial(self.copy, story, "the story of the run"), "c"),
        )

        def summary() -> Dialog:
            roomy = self.app.size.height >= 32 and not self.appearance.plain
            records = self.store.records(GAME, run.rules.name)
            return dialogs.ending(run, record, records, note, roomy, *choices)

        self._show_summary = lambda: self.app.push_screen(summary())
        self.shell.ring()
        self.action_summary()

    def action_summary(self) -> None:
        self._show_summary()
