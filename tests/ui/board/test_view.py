from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tuigrid.core.geometry import Point, stroke
from tuigrid.ui.board.camera import Camera
from tuigrid.ui.board.painter import BlockPainter
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import Tile
from tuigrid.ui.terminal.themes import THEMES, appearance_of

APPEARANCE = appearance_of(THEMES[0], plain=False, still=False)
points = st.builds(Point, st.integers(0, 11), st.integers(0, 8))


class Patchwork(Scene):
    width, height = 12, 9

    def __init__(self, side):
        self.sides, self.lit, self.followed = (side,), set(), Point(0, 0)

    def look(self, x, y):
        return 0xFFFFFF if (x, y) in self.lit else x << 8 | y

    def tile(self, look, scale, appearance):
        return Tile(scale, look)

    def focus(self):
        return self.followed


class View:
    def __init__(self, scene, width, height):
        self.scene, self.painter = scene, BlockPainter(scene, APPEARANCE)
        self.camera = Camera(width, height, self.painter.cell)

    def update(self):
        self.camera.aim(self.scene, self.scene.scale(self.camera.room, APPEARANCE))
        return self.painter.update(self.camera)


def picture(view):
    return [view.painter.cells(y, 0, view.camera.columns) for y in range(view.camera.rows)]


@given(st.integers(1, 7), st.integers(1, 50), st.integers(1, 24), st.lists(points, max_size=6))
def test_every_cell_that_changes_is_reported(side, width, height, visits):
    scene = Patchwork(side)
    view = View(scene, width, height)
    view.update()
    for point in visits:
        before = picture(view)
        scene.lit ^= {point}
        scene.followed = point
        runs, after = view.update(), picture(view)
        assert all(len(row) == width for row in after)
        if runs is not None:
            for y, left, right in runs:
                before[y][max(left, 0) : right] = after[y][max(left, 0) : right]
            assert before == after


@given(st.integers(2, 7), points)
def test_the_followed_square_is_in_view_and_a_click_on_it_finds_it(side, point):
    scene = Patchwork(side)
    view = View(scene, 30, 12)
    scene.followed = point
    view.update()
    x, y = view.camera.cell_of(point)
    assert picture(view)[y][x][1] == scene.look(*point)
    assert view.camera.square_at(x, y) == point


def test_a_label_over_another_keeps_the_paper_and_takes_none_of_the_ink():
    class Labelled(Patchwork):
        def tile(self, look, scale, appearance):
            tile = Tile(scale, 0x000040).box(0, 1, 2, 1, 0x000080)
            return (
                tile.label(0, 0, "a", 0xFF0000).label(1, 0, "b", 0xFF0000, 7).label(0, 0, "cd", 1)
            )

    view = View(Labelled(2), 24, 9)
    view.update()
    assert picture(view)[0][:2] == [("c", 1, 0x000060), ("d", 1, 7)]


@given(points, points)
def test_a_stroke_has_no_gaps(start, end):
    line = stroke(start, end)
    assert (line[0], line[-1]) == (start, end)
    assert all(a.distance(b) == 1 for a, b in pairwise(line))
