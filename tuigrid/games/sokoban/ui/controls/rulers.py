"""Coordinates along the top and the left of the board. They are text, whatever paints the board."""

from string import ascii_uppercase

from tuigrid.core.geometry import Point
from tuigrid.games.sokoban.ui.controls import LevelScreen
from tuigrid.games.sokoban.ui.scene import SessionScene
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import Row

_WIDTH = 4
_SIDES = "top", "left", "bottom", "right"  # the last two are blank


def names_of(point: Point) -> tuple[str, str]:
    """Columns are A to Z and then AA, and rows count from 1."""
    first, last = divmod(point.x, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last], str(point.y + 1)


class Rulers:
    """Rulers name the level's own squares, however the view is turned. The player's are lit."""

    def __init__(self, screen: LevelScreen) -> None:
        self._screen = screen
        self._panels: list[Panel] = []
        self._drawn_for: object = None

    def show(self, scene: SessionScene | None) -> None:
        if scene and not self._panels:
            self._panels = [Panel(self._screen.perform, None, "backdrop", 0) for _ in _SIDES]
            for panel, side in zip(self._panels, _SIDES, strict=True):
                panel.styles.split = side
            self._screen.mount(*self._panels)
        if self._panels:
            self._lay_out(scene)
            self._drawn_for = self._view()
        if scene:
            scene.on_prepare = self._follow_camera
            self._draw(scene)

    def _lay_out(self, scene: SessionScene | None) -> None:
        """The rulers fill the empty margins, so that their labels lie against the board."""
        screen, (top, left, bottom, right) = self._screen, self._panels
        across = down = 0
        if scene:
            (width, height), cell = screen.app.size, screen.board.camera.cell
            room = width - screen.sidebar_width - _WIDTH, height - screen.footer.size.height - 1
            camera = screen.board.camera_for(max(room[0], 1), max(room[1], 1))
            across, down = max(-camera.left // cell.width, 0), max(-camera.top // cell.height, 0)
        self._margins = across, down
        top.display = left.display = scene is not None
        bottom.display, right.display = down > 0, across > 0
        top.styles.height, left.styles.width = 1 + down, _WIDTH + across
        bottom.styles.height, right.styles.width = down, across

    def _view(self) -> object:
        camera = self._screen.board.camera
        return camera.left, camera.top, camera.room

    def _follow_camera(self) -> None:
        """The wheel scrolls the board without a new frame, so the rulers must ask for one."""
        if self._view() != self._drawn_for:
            self._screen.request_frame()

    def _draw(self, scene: SessionScene) -> None:
        camera, swapped = self._screen.board.camera, scene.turn.swapped
        across, down = self._margins
        player = Point(scene.player % scene.width, scene.player // scene.width)

        def label(point: Point, upright: bool) -> Span:
            text = names_of(scene.unturned(point))[upright != swapped]
            lit = point[upright] == player[upright]
            return Span(text, "accent" if lit else "muted", bold=lit)

        top, used = [Span(" " * (_WIDTH + across))], 0
        for x in camera.across():
            name = label(Point(x, 0), upright=False)
            gap = camera.cell_of(Point(x, 0)).x - len(name.text) // 2 - used
            if gap >= (used > 0):
                top += Span(" " * gap), name
                used += gap + len(name.text)
        rows = {camera.cell_of(Point(0, y)).y: label(Point(0, y), True) for y in camera.down()}
        names = (rows.get(y, Span("")) for y in range(camera.rows))
        self._panels[0].show([*[Row()] * down, Row(*top)])
        self._panels[1].show(
            [Row(name._replace(text=name.text.rjust(_WIDTH + across - 1))) for name in names]
        )
