"""Playing a run: moves by key and by mouse, travel, looking, and the held-key guard."""

from __future__ import annotations

from collections.abc import Iterator

from textual import events

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.dungeon.describe import Description, describe
from tuigrid.games.dungeon.shelf import GAME
from tuigrid.games.dungeon.turns import travel
from tuigrid.games.dungeon.turns.hunting import threat
from tuigrid.games.dungeon.turns.run import DOWN, PURCHASES, UP, WAIT, Run
from tuigrid.games.dungeon.turns.supplies import can_trade
from tuigrid.games.dungeon.ui.chart import ChartScene
from tuigrid.games.dungeon.ui.scene import ZOOMS, FloorScene, things_known
from tuigrid.games.dungeon.world.squares import (
    HEIGHT,
    STEPS,
    WIDTH,
    apart,
    members,
    point,
    square_at,
)
from tuigrid.games.dungeon.world.tables import FLOORS
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.clock import Alarm
from tuigrid.ui.input.actions import Action
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.terminal.palette import Colour

_PACE = 40  # steps a second
_REPEAT = 0.1  # a key that comes again sooner than this is being held
_FLASH = 0.6
_TURN_TAKING = ("move_", "wait", "fight", "explore", "descend", "ascend", "drink", "new_layout")


class PlayScreen(GameScreen):
    GAME = GAME
    NAME = "Dungeon"
    run: Run
    scene: FloorScene | ChartScene

    def __init__(self) -> None:
        super().__init__()
        self.revealed = self.charted = False
        self.looking: int | None = None
        """The square under the keyboard's cursor."""
        self._hovered: int | None = None
        self._zoom = 0
        self._flash: Alarm | None = None
        self._last_key, self._held, self._halted = ("", 0.0), False, False

    def begin(self, run: Run) -> None:
        self.stop_playback()
        self.run, self.revealed, self.charted = run, False, False
        self.looking = self._hovered = None
        self._zoom = zoom if (zoom := self.store.setting(GAME, "zoom", 0)) in ZOOMS else 0
        self.scene = FloorScene(run)

    def ended(self) -> None:
        """The run has just come to its end."""
        raise NotImplementedError

    def draw(self) -> None:
        run, kind = self.run, ChartScene if self.charted else FloorScene
        if not isinstance(self.scene, kind) or self.scene.floor is not run.floor:
            self.scene = kind(run)
        if isinstance(scene := self.scene, ChartScene):
            scene.revealed = self.revealed
        else:
            scene.zoom, scene.cursor = self._zoom, point(self.looking) if self.looking else None
            aim = None if self.playback or run.over else self.looking or self._hovered
            route = self._route(aim) if aim else None
            scene.follow(self.revealed, route or (), self._flash is not None)
        super().draw()

    def examined(self) -> Description | None:
        square = self.looking or self._hovered
        return describe(self.run, square, self.revealed) if square else None

    def status(self) -> tuple[str, Colour]:
        run = self.run
        if found := self.examined():
            return f"{found.name}: {' '.join(found.odds[:2]) or found.about}", "info"
        if run.over:
            return f"{run.fate}. Press enter for the summary.", "accent"
        near = [m for m in run.adjacent() if not m.charmed]
        if sum(threat(run, monster).most for monster in near) >= run.hero.health:
            return "The next turn could kill you. Drink (q), read a scroll (i), or run.", "bad"
        if poised := [monster for monster in near if monster.state == "poised"]:
            return f"The {poised[0].name} is winding up. Step away!", "bad"
        if self.charted:
            back = "tab hides it again" if self.revealed else "m goes back"
            return f"The whole floor. Click a place to travel there; {back}.", "muted"
        if run.hero.square == run.floor.down and run.depth < FLOORS:
            return "Stairs down. Press > or click yourself to take them.", "muted"
        if run.in_view:
            return "Walk into a monster to attack, or press f. Press ; for the odds.", "muted"
        return "Arrows, wasd or hjkl move. Click to travel, or press x to explore.", "muted"

    # A held key

    def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key):
            (key, then), now = self._last_key, self.shell.clock.now()
            self._held = event.key == key and now - then < _REPEAT
            self._last_key, self._halted = (event.key, now), self._halted and self._held
        super().take(event)
        self._held = False

    def trigger(self, action: Action) -> None:
        if self.looking or not (
            self._held and self._halted and action.name.startswith(_TURN_TAKING)
        ):
            super().trigger(action)
        elif self.run.in_view or self.run.alarmed:
            self.say("Danger: a held key stops here. Press it again to go on.", "accent")

    def available(self, name: str) -> bool:
        if name in ("go_there", "stop_looking"):
            return self.looking is not None
        if name == "close_map":
            return self.charted
        if name == "summary":
            return self.run.over
        return super().available(name)

    # Making moves

    def act(self, move: str) -> None:
        run = self.run
        if run.over:
            return
        self.looking = None
        if move in STEPS and run.hero.square + STEPS[move] == run.floor.merchant:
            self.trade()
            return
        if not run.act(move):
            self.say(run.journal[-1].text, "muted")
        self._moved()
        self._settle()

    def _moved(self) -> None:
        run, self._hovered = self.run, None
        self._halted = run.alarmed or any(run.adjacent())
        if self._flash:
            self._flash.stop()
        self._flash = self.shell.clock.after(self, _FLASH, self._fade) if run.flashes else None
        self.changed()

    def _fade(self) -> None:
        self._flash = None
        self.redraw()

    def _settle(self) -> None:
        if self.run.over:
            self.ended()

    def _journey(self, steps: Iterator[None], shopping: bool = False) -> None:
        """The first step is taken at once. Any key stops the rest, and enter skips to the end."""
        run = self.run

        def watched() -> Iterator[None]:
            for _ in steps:
                self._moved()
                yield None
            self._moved()

        def arrived() -> None:
            self._halted = True
            self._settle()
            if shopping and can_trade(run) and not run.alarmed and not run.over:
                self.trade()

        self.looking, walking = None, watched()
        if self.appearance.still:
            self.glide(walking, _PACE, arrived)
        else:
            self.play(walking, _PACE, arrived)
            if self.playback:
                self.playback.step()
            if self.playback:
                self.playback.resume()

    def _route(self, square: int) -> list[int] | None:
        return travel.route(self.run, 1 << square, revealed=self.revealed)

    def _threatened(self) -> bool:
        for monster in self.run.adjacent():
            if not monster.charmed and monster.state in ("hunting", "poised"):
                self.say(f"The {monster.name} is upon you. Fight (f), or step away.", "bad")
                return True
        return self.run.over

    def go(self, square: int) -> None:
        """Do what a click there means: wait, climb, step, attack, trade or travel."""
        run = self.run
        if square == run.hero.square:
            self.act({run.floor.up: UP, run.floor.down: DOWN}.get(square, WAIT))
        elif apart(square, run.hero.square) == 1:
            self.act(travel.first_move(run, [square]))
        elif not (route := self._route(square) or self._route_near(square)):
            self.say("You know of no way there.", "muted")
        elif any(run.adjacent()) or any(monster.square == square for monster in run.in_view):
            self.act(travel.first_move(run, route))
        elif not run.over:
            shopping = route[-1] == run.floor.merchant
            self._journey(travel.walk(run, route[:-1] if shopping else route), shopping)

    def _route_near(self, square: int) -> list[int] | None:
        """A click on a wall or in the dark leads to the nearest known ground."""
        known = self.run.floor.ground & self.run.floor.seen
        return self._route(min(members(known), key=lambda other: apart(other, square)))

    def trade(self, chosen: int = 0) -> None:
        from tuigrid.games.dungeon.ui.dialogs import shop

        def buy(place: int) -> None:
            self.act(PURCHASES[place])
            if not self.run.alarmed and not self.run.over:
                self.trade(place)

        self.app.push_screen(shop(self.run, buy, chosen))

    def pointer(self, pointer: Pointer) -> None:
        square = self._square_under(pointer.square) if pointer.square else None
        if pointer.kind == "hover":
            self._hovered = square
        elif pointer.kind == "press" and square is not None:
            if pointer.right:
                self.action_examine(square)
            else:
                self.go(square)

    def _square_under(self, cell: Point) -> int:
        if not isinstance(self.scene, ChartScene):
            return square_at(*cell)
        things, floor = things_known(self.run, self.revealed), self.run.floor
        return max(
            self.scene.chart.squares_in(cell) or [0],
            key=lambda at: (
                at in (floor.up, floor.down) and at in things,
                at in things,
                floor.ground >> at & 1,
            ),
        )

    def action_move(self, direction: Direction) -> None:
        if self.looking is None:
            self.act(direction.letter)
        else:
            x, y = point(self.looking).step(direction)
            self.looking = square_at(min(max(x, 1), WIDTH - 1), min(max(y, 0), HEIGHT - 1))

    def action_wait(self) -> None:
        self.act(WAIT)

    def action_use(self, move: str) -> None:
        self.act(move)

    def action_fight(self) -> None:
        run = self.run
        foes = sorted(
            run.adjacent(), key=lambda m: -threat(run, m).mean * (not m.charmed) / m.health
        )
        foes = foes or run.in_view
        if route := next(filter(None, (self._route(monster.square) for monster in foes)), None):
            self.act(travel.first_move(run, route))
        else:
            self.say("There is no monster in reach.", "muted")

    def action_explore(self) -> None:
        if self.playback and not self._held:
            self.playback.skip()
        elif not self.playback:
            self.interrupt()
            if self._threatened():
                return
            if travel.unexplored(self.run):
                self._journey(self._exploring())
            elif self.run.hero.square != self.run.floor.down:
                self.action_stairs(DOWN)

    def _exploring(self) -> Iterator[None]:
        yield from travel.explore(self.run)
        if not self.run.alarmed and not self.run.over and not travel.unexplored(self.run):
            self.say("Nothing is left to find here. Press > to go to the stairs.", "good")

    def action_stairs(self, move: str) -> None:
        run = self.run
        stairs = run.floor.down if move == DOWN else run.floor.up
        if stairs == run.hero.square:
            self.act(move)
            self._halted = True
        elif not (route := self._route(stairs)):
            self.say("You have not found the way down yet. Press x to explore.", "muted")
        elif not self._threatened():
            self._journey(travel.walk(run, route))

    # Looking

    def action_look(self) -> None:
        """Each press goes on to the next thing: monsters first, then the rest, nearest first."""
        run, here = self.run, self.run.hero.square
        foes = [monster.square for monster in run.in_view]
        others = (at for at in things_known(run, self.revealed) if at not in (*foes, here))
        order = [*foes, *sorted(others, key=lambda at: apart(at, here)), here]
        index = order.index(self.looking) + 1 if self.looking in order else 0
        self.action_examine(order[index % len(order)])

    def action_examine(self, square: int) -> None:
        self.looking, self.charted = square or None, False

    def action_stop_looking(self) -> None:
        self.looking = None

    def action_go_there(self) -> None:
        square, self.looking = self.looking, None
        if square and square != self.run.hero.square:
            self.go(square)

    def action_map(self) -> None:
        self.charted, self.looking, self._hovered = not self.charted, None, None

    def action_zoom(self) -> None:
        if self.appearance.plain:
            self.say("Characters have one size.", "muted")
        elif isinstance(self.scene, FloorScene):
            side = ZOOMS[(ZOOMS.index(self._zoom or self.scene.fitting) + 1) % len(ZOOMS)]
            # The size that fits is kept as 0, so that it follows the terminal's size again.
            self._zoom = 0 if side == self.scene.fitting else side
            self.store.save(GAME, "zoom", self._zoom)
            self.say(f"Zoom {ZOOMS.index(side) + 1} of {len(ZOOMS)}.", "muted")
        self.charted = False
