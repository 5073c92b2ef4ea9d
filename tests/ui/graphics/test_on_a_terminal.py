"""The real app on a scripted terminal. What it sends is decoded, and compared with the scene."""

import json
import os
import re
import signal

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.pixel_terminal import CELL, FEATURES, KITTY, NAME, XTERM, PixelTerminal
from tests.terminal import DOWN, QUIT, RIGHT, TUIGRID
from tests.ui.graphics.pictured import afresh
from tuigrid.core.geometry import Point
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.games.tanks.spec import SPEC
from tuigrid.session.keeper import Keeper
from tuigrid.storage.store import Store
from tuigrid.ui.graphics.pictures import Graphics
from tuigrid.ui.terminal import themes

LEVEL = ("########", "#@$  . #", "#  $ . #", "########")
PUSHED = ("########", "# @$ . #", "#  $ . #", "########")
TMUX = {NAME: "\x1bP>|tmux 3.3a\x1b\\", FEATURES: "\x1b[?1;2;4c"}
PASSTHROUGH = TMUX | {"\x1b" + NAME: KITTY[NAME], "a=q": KITTY["a=q"]}
BOTH = pytest.mark.parametrize("answers", [KITTY, XTERM], ids=["kitty", "sixel"])


@pytest.fixture
def sokoban(tmp_path):
    def start(answers, *options, rows=LEVEL, **more):
        (level := tmp_path / "level.xsb").write_text("\n".join(rows))
        terminal = PixelTerminal([*TUIGRID, "sokoban", level, *options], answers, **more)
        terminal.expect(r"Moves +0")
        return terminal

    return start


def drawn(rows, facing="d", view=(53, 22), cell=(10, 20)):
    """The board by itself, with no terminal in the way."""
    scene, usual = BoardScene(rows), themes.appearance_of(themes.THEMES[0], plain=False, still=True)
    scene.facing = facing
    return afresh(scene, usual._replace(graphics=Graphics(cell)), view)


def error(shot, wanted):
    """The mean difference in the cell that is most unlike, from 0 to 255."""
    whole = Image.new("RGBA", shot.size)
    whole.paste(wanted)
    difference = ImageChops.difference(shot, whole).split()
    return max(ImageStat.Stat(band.reduce((10, 20))).extrema[0][1] for band in difference)


def comes_to_show(terminal, wanted):
    """Sixel has fewer colours. A piece out of place differs by 60 or more."""
    terminal.until(lambda: not terminal.read(0.1) and error(terminal.pixels(), wanted) < 20, 20)


def has_no_pictures(terminal):
    return not re.search(rb"\x1b_G|\x1bP[\d;]*q|[\xf1-\xf4]", terminal.output)


@BOTH
def test_the_board_is_right_after_a_push_a_dialog_a_click_and_new_sizes(sokoban, answers):
    with sokoban(answers) as terminal:
        comes_to_show(terminal, drawn(LEVEL)[0])
        terminal.type(RIGHT)
        pushed, camera = drawn(PUSHED, "r")
        comes_to_show(terminal, pushed)
        assert error(terminal.pixels(), drawn(LEVEL)[0]) > 60

        terminal.type("g")
        terminal.expect("╰")
        lines = terminal.text.split("\n")
        top, bottom = (next(y for y, line in enumerate(lines) if c in line) for c in "╭╰")
        card = (
            lines[top].index("╭") * 10,
            top * 20,
            lines[top].index("╮") * 10 + 10,
            bottom * 20 + 20,
        )
        (covered := pushed.copy()).paste((0, 0, 0, 0), card)
        comes_to_show(terminal, covered)
        terminal.type("\x1b")
        comes_to_show(terminal, pushed)

        x, y = camera.cell_of(Point(2, 2))
        terminal.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")
        stepped = ("########", "#  $ . #", "# @$ . #", "########")
        comes_to_show(terminal, drawn(stepped)[0])

        terminal.resize(100, 30)
        comes_to_show(terminal, drawn(stepped, view=(73, 28))[0])
        terminal.cell = 8, 16
        terminal.resize(100, 30)
        comes_to_show(terminal, drawn(stepped, view=(73, 28), cell=(8, 16))[0])

        assert terminal.drain(0.5) == 0
        terminal.type(QUIT)
        assert terminal.exit_status() == 0
        assert terminal.pixels().getbbox() is None and not terminal.images


@BOTH
def test_suspending_leaves_no_picture_and_resuming_draws_again(sokoban, answers):
    with sokoban(answers) as terminal:
        comes_to_show(terminal, drawn(LEVEL)[0])
        terminal.process.send_signal(signal.SIGTSTP)
        terminal.until(lambda: b"\x1b[?1049l" in terminal.output)
        assert terminal.pixels().getbbox() is None and not terminal.images
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.process.send_signal(signal.SIGCONT)
        comes_to_show(terminal, drawn(LEVEL)[0])


@pytest.mark.parametrize("manner", [{"late": 1.2}, {"pieces": 1}, {"pieces": 3}], ids=str)
def test_late_and_broken_up_answers_switch_the_board_and_press_no_key(sokoban, manner):
    with sokoban(KITTY, **manner) as terminal:
        assert "late" not in manner or ("▀" in terminal.text and has_no_pictures(terminal))
        comes_to_show(terminal, drawn(LEVEL)[0])
        assert re.search(r"Moves +0", terminal.text) and "╭" not in terminal.text


@pytest.mark.parametrize(
    ("answers", "options"),
    [
        ({}, ()),
        (KITTY | {NAME: "\x1bP>|kitty(0.26.5)\x1b\\"}, ()),
        (TMUX, ()),
        (XTERM, ("--graphics", "blocks")),
        (XTERM, ("--ascii",)),
    ],
    ids=["silent", "old kitty", "tmux without passthrough", "told not to", "ascii"],
)
def test_no_byte_of_a_picture_goes_where_it_is_not_known_to_be_safe(sokoban, answers, options):
    with sokoban(answers, *options) as terminal:
        terminal.drain(0.2)
        terminal.type(DOWN)
        terminal.expect(r"Moves +1")
        terminal.type(QUIT)
        assert terminal.exit_status() == 0 and has_no_pictures(terminal)


def test_the_option_overrides_a_silent_terminal(sokoban):
    with sokoban({}, "--graphics=sixel") as terminal:
        comes_to_show(terminal, drawn(LEVEL)[0])


def test_inside_tmux_pictures_are_passed_through_and_nothing_is_placed(sokoban):
    with sokoban(PASSTHROUGH) as terminal:
        terminal.type(RIGHT)
        comes_to_show(terminal, drawn(PUSHED, "r")[0])
        assert terminal.passed_through and not terminal.placements
        assert not re.search(rb"(?<!\x1b)\x1b_G", terminal.output)


def test_a_tank_stops_when_its_key_is_let_go(home):
    with PixelTerminal([*TUIGRID, "tanks", "--seed", 1], KITTY) as terminal:
        terminal.expect("Hold an arrow")
        terminal.type("\x1b[119;1;119u\x1b[119;1:2;119u")
        terminal.until(lambda: "Ready" not in terminal.text)
        terminal.type("\x1b[119;2:3u")  # with shift down by now
        terminal.expect("Time +0:01")
        terminal.type(QUIT)
        assert terminal.exit_status() == 0
    with Store(home) as store:
        keeper = Keeper(SPEC, store)
        session = keeper.resume(keeper.current())
    assert [letter for tick in session.timeline.played for _, letter in tick] == ["u", "s"]


@pytest.mark.parametrize(
    ("answers", "graphics", "key_release"),
    [
        (KITTY, "kitty", True),
        (XTERM | {CELL: "\x1b[6;20;10t"}, "sixel", False),
        (PASSTHROUGH, "kitty", False),
    ],
    ids=["kitty", "sixel", "tmux"],
)
def test_the_doctor_asks_the_terminal(answers, graphics, key_release, home):
    cell = (0, 0) if CELL in answers else (10, 20)
    with PixelTerminal([*TUIGRID, "doctor", "--json"], answers, (400, 9), cell) as terminal:
        assert terminal.exit_status() == 0
        found = json.loads(terminal.text.replace("\n", ""))
    assert (found["graphics"], found["key_release"]) == (graphics, key_release)
    assert (found["colours"], found["data_folder"]) == (1 << 24, str(home))


def test_the_doctor_answers_with_no_terminal(command, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    (found,) = command("doctor", "--json").rows
    assert (found["graphics"], found["colours"], found["key_release"]) == ("blocks", 2, False)
    assert "NO_COLOR is set" in command("doctor").out
