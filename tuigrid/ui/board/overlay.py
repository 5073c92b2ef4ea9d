"""The characters that lie over a board, whatever paints it: signs, beacons and the banner."""

from tuigrid.ui.board.camera import Camera
from tuigrid.ui.board.painter import Cell
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.terminal.palette import Appearance

Overlay = dict[int, dict[int, Cell]]  # by row, then column


def overlay_of(scene: Scene, camera: Camera, appearance: Appearance) -> Overlay:
    overlay: Overlay = {}

    def write(x: int, y: int, text: str, ink: int, paper: int) -> None:
        if 0 <= y < camera.rows:
            cells = overlay.setdefault(y, {})
            cells.update({at: (letter, ink, paper) for at, letter in enumerate(text, x)})

    for (x, y), arrow, _, dy in camera.signs():
        write(x - abs(dy), y, f" {arrow} " if dy else arrow, appearance.accent, appearance.raised)
    for square, colour in scene.beacons():
        x, y = camera.cell_of(square)
        edge = min(max(x, 0), camera.columns - 1), min(max(y, 0), camera.rows - 1)
        if edge != (x, y):
            arrow = "▲" if y < 0 else "▼" if y > edge[1] else "◀" if x < 0 else "▶"
            write(*edge, arrow, appearance.backdrop, colour)
    if scene.banner:
        text = f"   {scene.banner}   "
        x, y = (camera.columns - len(text)) // 2, (camera.rows - 1) // 2
        for row, words in enumerate((" " * len(text), text, " " * len(text)), y - 1):
            write(x, row, words, appearance.backdrop, appearance.accent)
    return overlay
