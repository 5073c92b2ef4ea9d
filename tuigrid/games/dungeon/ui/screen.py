"""The dungeon's screen: its keys, its buttons and its dialogs."""

from collections.abc import Iterable
from datetime import date
from functools import partial

from textual import events

from tuigrid.core.clock import Alarm
from tuigrid.core.dice import fresh_seed
from tuigrid.core.geometry import Direction
from tuigrid.games.dungeon.describe import describe, outlook, words_of
from tuigrid.games.dungeon.rules import Setup
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.spec import GAME, SPEC, run_asked_for, slot_of, unfinished
from tuigrid.games.dungeon.turns.moves import (
    DOWN,
    DRINK,
    KICK,
    LANTERN,
    NEW_LAYOUT,
    UP,
    WAIT,
)
from tuigrid.games.dungeon.turns.words import Description
from tuigrid.games.dungeon.ui import dialogs, sidebar
from tuigrid.games.dungeon.ui.chart import ChartScene, Minimap
from tuigrid.games.dungeon.ui.cursor import Cursor
from tuigrid.games.dungeon.ui.scene import ZOOMS, FloorScene
from tuigrid.games.dungeon.ui.walker import Walker
from tuigrid.games.dungeon.world.gear import REWARDS
from tuigrid.games.dungeon.world.loot import GOODS, MISSILES
from tuigrid.games.dungeon.world.squares import STEPS, point, square_at
from tuigrid.games.dungeon.world.tables import MAX_SEED, NEWEST, PRIZE
from tuigrid.session.events import Ended, Event, Moved, Restarted
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.dialogs.common import Choice, Prompt, notice, whole_number
from tuigrid.ui.input.actions import Binding, action, actions, directions
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.screens.page import Figure, Status
from tuigrid.ui.sidebar.parts import Button, Buttons, Part

_FLASH = 0.6
_SUPPLY_KEYS = [
    (Binding(f"use_{n}", str(n), f"Use {n}", f"Use or throw what the pack numbers {n}"), n - 1)
    for n in range(1, 7)
]
_FREE_PLAY = GameScreen.is_free_play


class DungeonScreen(GameScreen[Setup, Run, str]):
    SPEC = SPEC
    ABOUT = (
        f"The {PRIZE} is on floor 10. Walk into a monster to attack it, and step off any "
        "square that one marks. There is no undo. Click to travel, fight or trade, and click "
        "yourself to wait or take stairs. Hover or right-click to look."
    )
    SIDEBAR = (30, 32, 42)
    health = Figure(0)
    depth = Figure(1)
    turn = Figure(0)
    scene: FloorScene | ChartScene
    scene_for = staticmethod(FloorScene)
    replay_sidebar = staticmethod(sidebar.for_replay)

    def __init__(
        self, seed: int | None = None, rules: str | None = None, *, day: date | None = None
    ) -> None:
        """It continues the latest saved run that fits what is given, or else starts one."""
        super().__init__(day)
        self._asked = seed, rules
        self._table = rules or NEWEST
        """The rules for the next new run: the newest, until the player asks for others."""
        self._flash: Alarm | None = None
        self.cursor = Cursor()
        self.walker = Walker(self, self.cursor)

    @staticmethod
    def replay_rate(moves: int) -> float:
        return 20

    @property
    def run(self) -> Run:
        return self.session.state

    def start(self) -> None:
        if self.day:
            self.begin(self.slots.of_the_day())
        else:
            self.open(run_asked_for(self.store, *self._asked))

    def open(self, setup: Setup) -> None:
        self.put_down()
        self.begin(self.slots.open(slot_of(setup), setup))
        if self.session.moves:
            self.session.touch()  # it is now the latest

    # What is shown

    def follow(self, event: Event | None) -> None:
        run = self.run
        self.health, self.depth, self.turn = run.hero.health, run.depth, run.turn
        if event is None or isinstance(event, Restarted):
            self.walker.revealed = False
            self.cursor.clear()
            self.scene = self._floor_scene = FloorScene(self.session)
            self.scene.zoom = zoom if (zoom := self.store.setting(GAME, "zoom", 0)) in ZOOMS else 0
        elif isinstance(event, Moved):
            self.cursor.clear()
            self.walker.key.halted = run.alarmed or any(run.adjacent())
            if self._flash:
                self._flash.cancel()
            self._flash = self.timers.after(_FLASH, self._fade) if run.flashes else None

    def _fade(self) -> None:
        self._flash = None

    def show_board(self) -> None:
        scene, run = self._floor_scene, self.run
        scene.route = (
            () if self.playback or run.over else self.cursor.trail(run, self.walker.revealed)
        )
        scene.cursor = point(self.cursor.placed) if self.cursor.placed else None
        scene.revealed, scene.flashing = self.walker.revealed, self._flash is not None

    def _examined(self) -> Description | None:
        square = self.cursor.square
        return describe(self.run, square, self.walker.revealed) if square else None

    def sidebar(self) -> Iterable[Part]:
        run, found, assisted = self.run, self._examined(), self.session.assisted
        layout = sidebar.Layout(run, self.app.size.height)
        kind = "with help" if assisted else "daily" if self.day else run.rules.name
        yield from layout.top(kind, self.depth, self.turn, self.health)
        if found and (found.odds or self.cursor.placed):
            yield from layout.looking(found, assisted)
        else:
            minimap = Minimap(run, self.walker.revealed, self.action_map)
            yield from layout.playing(minimap, self._buttons(), assisted, self.examine)

    def _buttons(self) -> list[Part]:
        if self.run.over:
            return [Buttons(self.action_summary, Button(self.action_new, "New run"))]
        drink = Button(self.action_drink, f"Drink {self._potions()}")
        pack = Button(
            self.action_pack, f"{'Throw' if self._is_deep() else 'Read'} {self._others()}"
        )
        rows: list[Part] = [
            Buttons(self.action_explore, self.action_fight, Button(self.action_descend, "Stairs")),
            Buttons(drink, pack, Button(self.action_map, lit=self._charted())),
        ]
        if self._is_deep():
            hero = self.run.hero
            kick = Button(self.action_kick, f"Kick {hero.winded or ''}".strip())
            lantern = Button(self.action_lantern, lit=hero.lantern)
            rows.append(Buttons(kick, self.action_rest, lantern))
        return rows

    def status(self) -> Status:
        run = self.run
        if self.cursor.aiming:
            return self.cursor.prompt(), "accent"
        if found := self._examined():
            return f"{found.name}: {' '.join(found.odds[:2]) or found.about}", "info"
        if run.over:
            return f"{run.fate}. Press enter for the summary.", "accent"
        if warning := words_of(run).danger(run):
            return warning, "bad"
        if self._charted():
            back = "tab hides it again" if self.walker.revealed else "m goes back"
            return f"The whole floor. Click a place to travel there; {back}.", "muted"
        return outlook(run), "muted"

    # Taking turns

    def handle_keypress(self, event: events.Key) -> None:
        self.walker.key.pressed(event.key, self.timers.now())
        super().handle_keypress(event)
        self.walker.key.handled()

    def pointer(self, pointer: Pointer) -> None:
        scene, square = self.scene, None
        if cell := pointer.square:
            square = scene.square_under(cell) if isinstance(scene, ChartScene) else square_at(*cell)
        if pointer.kind == "hover":
            self.cursor.hovered = square
        elif pointer.kind == "press" and pointer.right and self.cursor.aiming:
            self.cursor.clear()
        elif pointer.kind == "press" and square is not None:
            (self.examine if pointer.right else self.walker.go)(square)

    @actions(directions())
    def move(self, direction: Direction) -> None:
        if self.cursor.aiming == KICK:
            self.walker.go(self.run.hero.square + STEPS[direction.letter])
        elif self._is_looking():
            self.cursor.shift(self.run, direction)
        else:
            self.walker.act(direction.letter)

    @action("x", "Explore", "Explore; press again to hurry", footer=1, passive=True)
    def action_explore(self) -> None:
        self.walker.explore()

    def _sees_foes(self) -> bool:
        return bool(self.run.in_view)

    @action("f", "Fight", "Attack or approach the nearest monster", footer=2, ready=_sees_foes)
    def action_fight(self) -> None:
        self.walker.obey(self.walker.orders.fight())

    @action(".", "Wait", "Wait a turn", footer=5)
    def action_wait(self) -> None:
        self.walker.act(WAIT)

    def _knows_stairs(self) -> bool:
        return bool(self.run.floor.seen >> self.run.floor.down & 1)

    @action(">", "Down", "Take or go to the stairs down", footer=3, ready=_knows_stairs)
    def action_descend(self) -> None:
        self.walker.obey(self.walker.orders.stairs(DOWN))

    @action("<", "Up", "Take or go to the stairs up")
    def action_ascend(self) -> None:
        self.walker.obey(self.walker.orders.stairs(UP))

    def _potions(self) -> int:
        return self.run.hero.carries("potion")

    def _others(self) -> int:
        return sum(self.run.hero.pack.values()) - self._potions()

    def _use(self, supply: str) -> None:
        if supply in REWARDS:
            self.show_dialog(notice(*REWARDS[supply]))
        elif supply not in MISSILES:
            self.walker.act(GOODS[supply].move)
        elif not self.run.hero.carries(supply):
            self.set_status(f"You have no {GOODS[supply].name.lower()}.", "muted")
        elif not self.run.over:
            self._chart(False)
            self.cursor.aim(self.run, supply)

    @action("i", "Pack", "What you carry", footer=2)
    def action_pack(self) -> None:
        self.show_dialog(dialogs.pack(self.run, self._use))

    @actions(_SUPPLY_KEYS)
    def use(self, place: int) -> None:
        for supply in self.run.laws.supplies[place : place + 1]:
            self._use(supply)

    @action("q", "Drink", "Drink a potion", footer=5, ready=_potions)
    def action_drink(self) -> None:
        self.walker.act(DRINK)

    # The deep rules' own moves

    def _is_deep(self) -> bool:
        return self.run.rules.laws == "deep"

    def _can_kick(self) -> bool:
        return not self.run.hero.winded and any(self.run.adjacent())

    @action(
        "c", "Kick", "Kick a monster back two squares", footer=3, when=_is_deep, ready=_can_kick
    )
    def action_kick(self) -> None:
        self.cursor.aim(self.run, KICK)
        if not self._can_kick() or len(list(self.run.adjacent())) == 1:
            self.action_go_there()

    def _is_hurt(self) -> bool:
        return self.run.hero.health < self.run.hero.max_health

    @action(
        "e", "Rest", "Rest, which turns oil into health", footer=5, when=_is_deep, ready=_is_hurt
    )
    def action_rest(self) -> None:
        self.walker.obey(self.walker.orders.rest())

    @action("o", "Lantern", "Shut or open the lantern", footer=6, when=_is_deep)
    def action_lantern(self) -> None:
        self.walker.act(LANTERN)

    def _can_choose(self) -> bool:
        return self.walker.on_offer and not self._is_looking()

    @action("enter", "Choose", "On an altar, chest or rack: choose", footer=1, when=_can_choose)
    def action_choose(self) -> None:
        self.walker.choose()

    # Looking

    def examine(self, square: int) -> None:
        self.cursor.placed, self.scene = square or None, self._floor_scene

    @action(";", "Look", "Look; press again for the next thing", footer=2)
    def action_look(self) -> None:
        self.scene = self._floor_scene
        self.cursor.advance(self.run, self.walker.revealed)

    def _is_looking(self) -> bool:
        return self.cursor.placed is not None

    @action("enter", "Go", "While looking: go there, or throw", footer=1, when=_is_looking)
    def action_go_there(self) -> None:
        square = self.cursor.square
        if square and (self.cursor.aiming or square != self.run.hero.square):
            self.walker.go(square)
        self.cursor.clear()

    @action("escape", "Done", "Stop looking or aiming", footer=1, when=_is_looking)
    def action_stop_looking(self) -> None:
        self.cursor.clear()

    def _charted(self) -> bool:
        return self.scene is not self._floor_scene

    def _chart(self, shown: bool) -> None:
        self.scene = ChartScene(self.run, self.walker.revealed) if shown else self._floor_scene
        self.cursor.clear()

    @action("m", "Map", "The map of the floor", footer=4)
    def action_map(self) -> None:
        self._chart(not self._charted())

    @action("escape", "Close", "Close the map", footer=1, when=_charted)
    def action_close_map(self) -> None:
        self._chart(False)

    @action("z", "Zoom", "Larger or smaller squares", footer=4, passive=True)
    def action_zoom(self) -> None:
        scene = self._floor_scene
        if self.appearance.plain:
            self.set_status("Characters have one size.", "muted")
        elif not self._charted():
            side = ZOOMS[(ZOOMS.index(scene.zoom or scene.fitting) + 1) % len(ZOOMS)]
            # The size that fits is kept as 0, so that it follows the terminal's size again.
            scene.zoom = 0 if side == scene.fitting else side
            self.store.save(GAME, "zoom", scene.zoom)
            self.set_status(f"Zoom {ZOOMS.index(side) + 1} of {len(ZOOMS)}.", "muted")
        self.scene = scene

    @action("v pageup", "Messages", "Earlier messages")
    def action_messages(self) -> None:
        self.show_dialog(dialogs.messages(self.run))

    @action("b", "Scores", "The best runs")
    def action_scores(self) -> None:
        table = self.session.start.table
        self.show_dialog(dialogs.scores(table, self.store.records(GAME, table)))

    # Help

    @action("t", "Hint", footer=6)
    def action_hint(self) -> None:
        from tuigrid.games.dungeon.bot import advise

        def show() -> None:
            move, why, _ = advise(self.run)
            if self.cursor.propose(move):
                why += " Press enter."
            elif move in STEPS:
                why += f" Move {Direction(move).name.lower()}."
            self.set_status(why, "info")

        if not self.run.over:
            self.before_helping("Show a hint?", "Show", show)

    @action("tab", "Reveal", "Reveal the whole floor (counts as help)")
    def action_reveal(self) -> None:
        def toggle() -> None:
            self.walker.revealed = not self.walker.revealed
            self._chart(self.walker.revealed)

        self.before_helping("Reveal the floor?", "Reveal", toggle)

    @action("space", "New layout", "A new layout for this floor (counts as help)", when=_FREE_PLAY)
    def action_new_layout(self) -> None:
        self.before_helping(
            "Make a new layout?", "New layout", partial(self.walker.act, NEW_LAYOUT)
        )

    # Beginning and ending

    @action("n", "New", "A new run, or another saved one", footer=6, when=_FREE_PLAY)
    def action_new(self) -> None:
        others = [run for run in unfinished(self.store) if run.setup != self.session.start]

        def play(setup: Setup) -> None:
            self._table = setup.table
            self.open(setup)

        self.show_dialog(dialogs.new_run(self._table, others, play))

    @action("g", "Seed", "See this run's seed, or play another", when=_FREE_PLAY)
    def action_seed(self) -> None:
        table, seed = self.session.start
        about = "The same seed gives the same floors. The run that you leave is kept."

        def play(seed: int) -> None:
            self.open(Setup(table, seed))

        self.show_dialog(Prompt("Play a seed", about, play, whole_number(0, MAX_SEED), str(seed)))

    def ended(self, event: Ended) -> None:
        from tuigrid.games.dungeon import files

        self._story = files.story(self.run, event.record)
        self._story_is_at = files.keep_story(self._story, event.record)
        self.action_summary()

    def _is_over(self) -> bool:
        return self.run.over

    @action("enter", "Summary", "How the finished run went", footer=1, when=_is_over)
    def action_summary(self) -> None:
        table, record = self.session.start.table, self.session.record
        choices = [Choice("Close")]
        if not self.day:
            fresh = Setup(self._table, fresh_seed())
            choices.append(Choice("New run", partial(self.open, fresh), "n"))
        choices.append(
            Choice("Copy story", partial(self.copy, self._story, "the story of the run"), "c")
        )
        roomy, records = (
            self.app.size.height >= 32 and not self.appearance.plain,
            self.store.records(GAME, table),
        )
        if record:
            self.show_dialog(
                dialogs.ending(self.run, record, records, self._story_is_at, roomy, *choices)
            )


SCREEN = DungeonScreen
