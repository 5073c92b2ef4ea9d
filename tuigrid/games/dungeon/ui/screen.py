"""The dungeon's screen: taking turns by key and by mouse, travel, looking, help and endings."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import partial

from textual import events

from tuigrid.core.clock import Alarm
from tuigrid.core.dice import fresh_seed
from tuigrid.core.geometry import Direction
from tuigrid.games.dungeon.describe import Description, danger, describe
from tuigrid.games.dungeon.rules import Setup
from tuigrid.games.dungeon.spec import GAME, SPEC, slot_of, unfinished
from tuigrid.games.dungeon.turns import travel
from tuigrid.games.dungeon.run import DOWN, NEW_LAYOUT, PURCHASES, UP, WAIT, Run
from tuigrid.games.dungeon.classic.supplies import can_trade
from tuigrid.games.dungeon.ui import dialogs, sidebar
from tuigrid.games.dungeon.ui.chart import ChartScene, Minimap
from tuigrid.games.dungeon.ui.held_key import HeldKey
from tuigrid.games.dungeon.ui.painter import zone_of
from tuigrid.games.dungeon.ui.scene import ZOOMS, FloorScene, things_known
from tuigrid.games.dungeon.world.loot import GOODS, SCROLLS
from tuigrid.games.dungeon.world.squares import HEIGHT, STEPS, WIDTH, apart, point, square_at
from tuigrid.games.dungeon.world.tables import FLOORS, MAX_SEED, PRIZE
from tuigrid.session.events import Ended, Event, Moved, Restarted
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.dialogs.common import Choice, Prompt, whole_number
from tuigrid.ui.input.actions import action, actions, directions
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.screens.page import Figure, Status
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Need, Part, Row

_PACE = 40  # steps a second
_FLASH = 0.6
_FREE_PLAY = GameScreen.is_free_play


class DungeonScreen(GameScreen[Setup, Run, str]):
    SPEC = SPEC
    ABOUT = (
        f"The {PRIZE} is on floor 10. Walk into a monster to attack it. Only potions and new "
        "levels heal you, and there is no undo. Click to travel, fight or trade, and click "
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
        """With no seed it continues the latest run, under these rules if they are given."""
        super().__init__(day)
        self._asked, self._key = (seed, rules), HeldKey()
        self._flash: Alarm | None = None
        self.looking: int | None = None
        """The square under the keyboard's cursor."""
        self._hovered: int | None = None

    @staticmethod
    def replay_rate(moves: int) -> float:
        return 20

    @property
    def run(self) -> Run:
        return self.session.state

    def start(self) -> None:
        seed, table = self._asked
        if self.day:
            self.begin(self.slots.of_the_day())
            return
        saved = (
            [run.setup for run in unfinished(self.store, 20 if table else 1)]
            if seed is None
            else []
        )
        fresh = Setup(table or "normal", fresh_seed() if seed is None else seed)
        self.open(next((setup for setup in saved if table in (None, setup.table)), fresh))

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
            self.revealed, self.looking, self._hovered = False, None, None
            self.scene = self._floor_scene = FloorScene(self.session)
            self.scene.zoom = zoom if (zoom := self.store.setting(GAME, "zoom", 0)) in ZOOMS else 0
        elif isinstance(event, Moved):
            self._hovered, self._key.halted = None, run.alarmed or any(run.adjacent())
            if self._flash:
                self._flash.cancel()
            self._flash = self.timers.after(_FLASH, self._fade) if run.flashes else None

    def _fade(self) -> None:
        self._flash = None

    def show_board(self) -> None:
        scene, run = self._floor_scene, self.run
        aim = None if self.playback or run.over else self.looking or self._hovered
        scene.route = (travel.route(run, 1 << aim, revealed=self.revealed) if aim else None) or ()
        scene.cursor = point(self.looking) if self.looking else None
        scene.revealed, scene.flashing = self.revealed, self._flash is not None

    def _examined(self) -> Description | None:
        square = self.looking or self._hovered
        return describe(self.run, square, self.revealed) if square else None

    def sidebar(self) -> Iterable[Part]:
        run, hero, height = self.run, self.run.hero, self.app.size.height
        roomy, found, assisted = height >= 34, self._examined(), self.session.assisted
        found = found if found and (found.odds or self.looking) else None

        def gap(need: Need) -> list[Part]:
            return [Gap().needed(need)] if roomy else []

        yield Heading(f"Dungeon Level {self.depth}", "accent")
        if roomy:
            kind = "with help" if assisted else "daily" if self.day else run.rules.name
            yield Row(Span(zone_of(self.depth).name, "muted"), right=(Span(kind, "faint"),))
        yield from gap(Need.PADDING)
        name = Span(hero.name, bold=True), Span(" LVL ", "muted"), Span(str(hero.level), bold=True)
        yield Row(*name, right=(Span("Turn ", "muted"), Span(str(self.turn), bold=True)))
        yield from (*sidebar.vitals(run, self.health), *gap(Need.PADDING))
        yield from (*sidebar.figures(run), *gap(Need.GAP), sidebar.progress(run))
        if found:
            yield from sidebar.card(found)
        else:
            if roomy:
                yield Minimap(run, self.revealed, self.action_map).needed(Need.SOME)
            for row in self._buttons():
                yield from (*gap(Need.LITTLE), row)
            yield from gap(Need.LITTLE)
        yield Heading("Messages (with help)" if assisted and not roomy else "Messages")
        yield sidebar.messages(run, 1 if found else 5 if height > 40 else 4)
        if run.in_view and not found:
            yield Heading("In view").needed(Need.LITTLE)
            # No longer than the room under the messages, so that the buttons stay where they are.
            yield sidebar.Foes(run, 4 if height > 40 else 3, self.examine)

    def _buttons(self) -> list[Part]:
        if self.run.over:
            return [Buttons(self.action_summary, Button(self.action_new, "New run"))]
        drink = Button(self.action_drink, f"Drink {self._potions()}")
        read = Button(self.action_pack, f"Read {self._scrolls()}")
        return [
            Buttons(self.action_explore, self.action_fight, Button(self.action_descend, "Stairs")),
            Buttons(drink, read, Button(self.action_map, lit=self._charted())),
        ]

    def status(self) -> Status:
        run = self.run
        if found := self._examined():
            return f"{found.name}: {' '.join(found.odds[:2]) or found.about}", "info"
        if run.over:
            return f"{run.fate}. Press enter for the summary.", "accent"
        if warning := danger(run):
            return warning, "bad"
        if self._charted():
            back = "tab hides it again" if self.revealed else "m goes back"
            return f"The whole floor. Click a place to travel there; {back}.", "muted"
        if run.hero.square == run.floor.down and run.depth < FLOORS:
            return "Stairs down. Press > or click yourself to take them.", "muted"
        if run.in_view:
            return "Walk into a monster to attack, or press f. Press ; for the odds.", "muted"
        return "Arrows, wasd or hjkl move. Click to travel, or press x to explore.", "muted"

    # Taking turns

    def handle_keypress(self, event: events.Key) -> None:
        self._key.pressed(event.key, self.timers.now())
        super().handle_keypress(event)
        self._key.held = False

    def _may_act(self) -> bool:
        if self._key.blocked and (self.run.in_view or self.run.alarmed):
            self.set_status("Danger: a held key stops here. Press it again to go on.", "accent")
        return not (self._key.blocked or self.run.over)

    def act(self, move: str) -> None:
        if self._may_act():
            self.looking = None
            if move in STEPS and self.run.hero.square + STEPS[move] == self.run.floor.merchant:
                self._trade()
            else:
                self.session.play(move)

    def _travel(self, steps: Iterator[None], shopping: bool = False) -> None:
        """The first step is taken at once. Any key stops the rest, and enter skips to the end."""
        run, self.looking = self.run, None

        def arrived() -> None:
            self._key.halted = True
            if shopping and can_trade(run) and not run.alarmed and not run.over:
                self._trade()

        if self.appearance.still:
            self.glide(steps, _PACE, arrived)
        else:
            playback = self.play_back(steps, _PACE, arrived)
            playback.step()
            playback.resume()

    def _may_set_off(self) -> bool:
        if monster := travel.attacker(self.run):
            self.set_status(f"The {monster.name} is upon you. Fight (f), or step away.", "bad")
        return self._may_act() and not monster

    def _go(self, square: int) -> None:
        """Do what a click there means: wait, climb, step, attack, trade or travel."""
        run = self.run
        if square == run.hero.square:
            self.act({run.floor.up: UP, run.floor.down: DOWN}.get(square, WAIT))
        elif apart(square, run.hero.square) == 1:
            self.act(travel.first_move(run, [square]))
        elif not (route := travel.route_towards(run, square, revealed=self.revealed)):
            self.set_status("You know of no way there.", "muted")
        elif any(run.adjacent()) or any(monster.square == square for monster in run.in_view):
            self.act(travel.first_move(run, route))
        elif not run.over:
            shopping = route[-1] == run.floor.merchant
            self._travel(
                travel.walk(run, route[:-1] if shopping else route, self.session.play), shopping
            )

    def _trade(self, chosen: int = 0) -> None:
        def buy(place: int) -> None:
            self.act(PURCHASES[place])
            if not self.run.alarmed and not self.run.over:
                self._trade(place)

        self.show_dialog(dialogs.shop(self.run, buy, chosen))

    def pointer(self, pointer: Pointer) -> None:
        scene, square = self.scene, None
        if cell := pointer.square:
            square = scene.square_under(cell) if isinstance(scene, ChartScene) else square_at(*cell)
        if pointer.kind == "hover":
            self._hovered = square
        elif pointer.kind == "press" and square is not None:
            (self.examine if pointer.right else self._go)(square)

    @actions(directions())
    def move(self, direction: Direction) -> None:
        if self.looking is None:
            self.act(direction.letter)
        else:
            x, y = point(self.looking).step(direction)
            self.looking = square_at(min(max(x, 1), WIDTH - 1), min(max(y, 0), HEIGHT - 1))

    @action("x", "Explore", "Explore; press again to hurry", footer=1, passive=True)
    def action_explore(self) -> None:
        run = self.run

        def exploring() -> Iterator[None]:
            yield from travel.explore(run, self.session.play)
            if not run.alarmed and not run.over and not travel.unexplored(run):
                words = "Nothing is left to find here. Press > to go to the stairs."
                self.set_status(words, "good")

        if self.playback:
            if not self._key.held:
                self.playback.skip()
            return
        self.interrupt()
        if self._may_set_off() and travel.unexplored(run):
            self._travel(exploring())
        elif self._may_set_off() and run.hero.square != run.floor.down:
            self._take_stairs(DOWN)

    def _sees_foes(self) -> bool:
        return bool(self.run.in_view)

    @action("f", "Fight", "Attack or approach the nearest monster", footer=2, ready=_sees_foes)
    def action_fight(self) -> None:
        if move := travel.attack_move(self.run, revealed=self.revealed):
            self.act(move)
        else:
            self.set_status("There is no monster in reach.", "muted")

    @action(".", "Wait", "Wait a turn", footer=5)
    def action_wait(self) -> None:
        self.act(WAIT)

    def _take_stairs(self, move: str) -> None:
        run = self.run
        stairs = run.floor.down if move == DOWN else run.floor.up
        if stairs == run.hero.square:
            self.act(move)
            self._key.halted = True
        elif not (route := travel.route(run, 1 << stairs, revealed=self.revealed)):
            self.set_status("You have not found the way down yet. Press x to explore.", "muted")
        elif self._may_set_off():
            self._travel(travel.walk(run, route, self.session.play))

    def _knows_stairs(self) -> bool:
        return bool(self.run.floor.seen >> self.run.floor.down & 1)

    @action(">", "Down", "Take or go to the stairs down", footer=3, ready=_knows_stairs)
    def action_descend(self) -> None:
        self._take_stairs(DOWN)

    @action("<", "Up", "Take or go to the stairs up")
    def action_ascend(self) -> None:
        self._take_stairs(UP)

    def _potions(self) -> int:
        return self.run.hero.carries("potion")

    def _scrolls(self) -> int:
        return sum(map(self.run.hero.carries, SCROLLS))

    @action("i", "Pack", "Potions and scrolls", footer=2, ready=_scrolls)
    def action_pack(self) -> None:
        self.show_dialog(dialogs.pack(self.run, self.act))

    @action("q", "Drink", "Drink a potion", footer=5, ready=_potions)
    def action_drink(self) -> None:
        self.act(GOODS["potion"].move)

    # Looking

    def examine(self, square: int) -> None:
        self.looking, self.scene = square or None, self._floor_scene

    @action(";", "Look", "Look; press again for the next thing", footer=2)
    def action_look(self) -> None:
        """Each press goes on to the next thing: monsters first, then the rest, nearest first."""
        run, here = self.run, self.run.hero.square
        foes = [monster.square for monster in run.in_view]
        others = (at for at in things_known(run, self.revealed) if at not in (*foes, here))
        order = [*foes, *sorted(others, key=lambda at: apart(at, here)), here]
        index = order.index(self.looking) + 1 if self.looking in order else 0
        self.examine(order[index % len(order)])

    def _is_looking(self) -> bool:
        return self.looking is not None

    @action("enter", "Go", "While looking: go there", footer=1, when=_is_looking)
    def action_go_there(self) -> None:
        square, self.looking = self.looking, None
        if square and square != self.run.hero.square:
            self._go(square)

    @action("escape", "Done", "Stop looking", footer=1, when=_is_looking)
    def action_stop_looking(self) -> None:
        self.looking = None

    def _charted(self) -> bool:
        return self.scene is not self._floor_scene

    def _chart(self, shown: bool) -> None:
        self.scene = ChartScene(self.run, self.revealed) if shown else self._floor_scene
        self.looking = self._hovered = None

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

    def _with_help(self, title: str, verb: str, then: Callable[[], object]) -> None:
        def accept() -> None:
            self.session.mark_helped()
            then()

        if self.session.assisted or self.run.over:
            then()
        else:
            self.confirm(
                title, "This marks the run as assisted, so it will set no record.", verb, accept
            )

    @action("t", "Hint", footer=6)
    def action_hint(self) -> None:
        from tuigrid.games.dungeon.bot import advise

        def show() -> None:
            move, why, _ = advise(self.run)
            self.set_status(
                f"{why} Move {Direction(move).name.lower()}." if move in STEPS else why, "info"
            )

        if not self.run.over:
            self._with_help("Show a hint?", "Show", show)

    @action("tab", "Reveal", "Reveal the whole floor (counts as help)")
    def action_reveal(self) -> None:
        def toggle() -> None:
            self.revealed = not self.revealed
            self._chart(self.revealed)

        self._with_help("Reveal the floor?", "Reveal", toggle)

    @action("space", "New layout", "A new layout for this floor (counts as help)", when=_FREE_PLAY)
    def action_new_layout(self) -> None:
        self._with_help("Make a new layout?", "New layout", partial(self.act, NEW_LAYOUT))

    # Beginning and ending

    @action("n", "New", "A new run, or another saved one", footer=6, when=_FREE_PLAY)
    def action_new(self) -> None:
        others = [run for run in unfinished(self.store) if run.setup != self.session.start]
        self.show_dialog(dialogs.new_run(self.session.start.table, others, self.open))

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
            choices.append(Choice("New run", partial(self.open, Setup(table, fresh_seed())), "n"))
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
