"""The hero's floor as the board view sees it, close up."""

from collections.abc import Hashable, Iterable, Sequence

from tuigrid.core.geometry import Point
from tuigrid.games.dungeon.rules import DungeonSession
from tuigrid.games.dungeon.run import Run
from tuigrid.games.dungeon.ui import painter
from tuigrid.games.dungeon.ui.painter import BRIGHTEST, Look
from tuigrid.games.dungeon.ui.sprites import SPRITES
from tuigrid.games.dungeon.world.floor import SYMBOLS
from tuigrid.games.dungeon.world.sight import SIGHT
from tuigrid.games.dungeon.world.squares import HEIGHT, WIDTH, around, point
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import GLYPH, Scale, Tile
from tuigrid.ui.terminal.palette import Appearance

ZOOMS = (2, 4, 6, 8, 12)
_ROW = (1 << WIDTH) - 1
_LIT_ROOM = 4
_TORCH = {
    dy * WIDTH + dx: max(
        min(round(BRIGHTEST + 1.4 - 1.15 * (dx * dx + dy * dy) ** 0.5), BRIGHTEST), 1
    )
    for dy in range(-SIGHT, SIGHT + 1)
    for dx in range(-SIGHT, SIGHT + 1)
}


def things_known(run: Run, revealed: bool) -> dict[int, str]:
    """What is drawn on each square, by the name of its sprite."""
    floor = run.floor
    things = {
        at: thing for at, thing in floor.fixtures().items() if revealed or floor.seen >> at & 1
    }
    if revealed:
        things |= dict.fromkeys(floor.traps, "trap")
    things |= {m.square: m.kind for m in (floor.monsters if revealed else run.in_view)}
    return things | {run.hero.square: "hero"}


class FloorScene(Scene):
    """A bare square's look is one number, which is quicker."""

    width, height = WIDTH, HEIGHT

    def __init__(self, session: DungeonSession) -> None:
        self._session = session
        self.zoom = 0
        """Pixels a square; 0 for the largest at which the torchlight fits."""
        self.fitting = 2
        self.revealed, self.flashing = False, True
        self.route: Sequence[int] = ()
        self._facing_left = False

    def prepare(self) -> None:
        run = self.run = self._session.state
        floor, revealed = run.floor, self.revealed
        if self.edition != (floor.depth, floor.layout):
            self.edition = floor.depth, floor.layout
            self._zone, self._glow = painter.zone_of(run.depth), around(floor.lit)
            self._ground: dict[int, int] = {}
        here = run.hero.square
        self._known = around(floor.ground) if revealed else floor.seen
        # A scroll repaints everything, so the edge of sight is kept in view only for a monster.
        self.reach = SIGHT if run.in_view else SIGHT - 2
        self._least_light = 2 if revealed else 0
        if run.moves and run.moves[-1] in "lr":
            self._facing_left = run.moves[-1] == "l"
        self._over = {at: Look(0, 0, mark="route") for at in self.route}
        for at, thing in things_known(run, revealed).items():
            self._over[at] = Look(0, 0, thing, SYMBOLS[thing])
        self._over[here] = self._over[here]._replace(mirrored=self._facing_left)
        for monster in floor.monsters if revealed else run.in_view:
            asleep = monster.charmed or monster.state == "asleep"
            self._over[monster.square] = self._over[monster.square]._replace(
                mirrored=monster.square % WIDTH > here % WIDTH,
                health=8 * monster.health // monster.max_health,
                mark="asleep" if asleep else "poised" if monster.state == "poised" else "",
            )
        if self.flashing:
            self._add_flashes()

    def _add_flashes(self) -> None:
        totals: dict[tuple[int, str], int] = {}
        for at, kind, amount in self.run.flashes:
            totals[at, kind] = totals.get((at, kind), 0) + amount
        for (at, kind), amount in totals.items():
            look = self._over.get(at, Look(0, 0))
            if (kind == "missile") != bool(look.thing) and look.mark != "poised":
                slain = kind == "hit" and not self.run.floor.monster_at(at)
                note = (
                    "miss" if kind == "miss" else f"{'-+'[kind == 'heal']}{amount}" * bool(amount)
                )
                self._over[at] = look._replace(mark="slain" if slain else kind, note=note)

    def _ground_at(self, square: int) -> int:
        floor = self.run.floor
        y, x = divmod(square, WIDTH)
        if floor.ground >> square & 1:
            scatter = (((square + floor.depth) * 40503) ** 2 >> 11) % 31
            plain = painter.SLAB if (x + y) % 2 else painter.FLOOR
            return {1: painter.CRACKED, 2: painter.MOSSY}.get(scatter, plain)
        if floor.lit >> square + WIDTH & 1 and x % 3 == 0:
            return painter.SCONCE
        return painter.FACE if floor.ground >> square + WIDTH & 1 else painter.TOP

    def look(self, x: int, y: int) -> Hashable:
        return self.row(y, range(x, x + 1))[0]

    def row(self, y: int, xs: range) -> Sequence[Hashable]:
        start, run = y * WIDTH, self.run
        if not (known := self._known >> start & _ROW):
            return [0] * len(xs)
        visible, glow, bones = (
            s >> start & _ROW for s in (run.visible, self._glow, self.run.floor.bones)
        )
        looks: list[Hashable] = []
        for x in xs:
            if not known >> x & 1:
                looks.append(0)
                continue
            at, light = start + x, self._least_light
            ground = self._ground.get(at) or self._ground.setdefault(at, self._ground_at(at))
            if bones >> x & 1:
                ground = painter.BONES
            if visible >> x & 1:
                light = max(_TORCH[at - run.hero.square], _LIT_ROOM * (glow >> x & 1), light)
            elif not light and painter.SLAB <= ground <= painter.MOSSY:
                ground = painter.FLOOR  # memory keeps no detail, and a scroll sends fewer bytes
            over = self._over.get(at)
            looks.append(Look(ground, light, *over[2:]) if over else ground * 8 + light)
        return looks

    def tile(self, look: Look | int, scale: Scale, appearance: Appearance) -> Tile:
        look = Look(*divmod(look, 8)) if isinstance(look, int) else look
        return painter.paint(look, scale, self._zone, appearance)

    def scale(self, room: Scale, appearance: Appearance) -> Scale:
        fitting = (side for side in ZOOMS if side * (2 * SIGHT + 0.5) <= min(room))
        self.fitting = max(fitting, default=2)
        side = self.zoom or self.fitting
        return GLYPH if appearance.plain else Scale(side, side)

    def focus(self) -> Point:
        return self.cursor or point(self.run.hero.square)

    def beacons(self) -> Iterable[tuple[Point, int]]:
        return [(point(m.square), SPRITES[m.kind].colour) for m in self.run.in_view]
