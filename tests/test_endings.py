"""However the app ends, it saves, leaves no child, and says why."""

import os
import re
import signal
import sys
import termios
from pathlib import Path

import pytest

from tests.driver import playing
from tests.processes import children_of, ends
from tests.terminal import QUIT, RIGHT, TUIGRID, Terminal
from tuigrid import catalog
from tuigrid.app import Tuigrid
from tuigrid.session.keeper import Keeper
from tuigrid.storage.store import Store

FAULTY = """
from tuigrid.cli import main
from tuigrid.games.sokoban.ui.screen import SokobanScreen
from textual._xterm_parser import XTermParser
def fail_at(owner, name, when):
    real = getattr(owner, name)
    setattr(owner, name, lambda *given: 1 / 0 if when(*given) else real(*given))
fail_at({})
main(["sokoban"])
"""
FAULTS = {
    "an action": 'SokobanScreen, "_step", lambda screen, *move: screen.moves',
    "a frame": 'SokobanScreen, "show_board", lambda screen: screen.moves > 1',
    "the reader of keys": 'XTermParser, "feed", lambda parser, text: "d" in text',
}


def saved_moves():
    with Store() as store:
        return "".join(save.value["moves"] for save in store.saves() if "/level/" in save.key)


@pytest.mark.parametrize("place", FAULTS)
def test_a_fault_saves_restores_the_terminal_and_names_a_log(place):
    with Terminal([sys.executable, "-c", FAULTY.format(FAULTS[place])], (200, 30)) as terminal:
        terminal.expect("Moves 0")
        terminal.type(RIGHT)
        terminal.until(lambda: b"History" in terminal.output and "Moves 1" in terminal.text)
        terminal.type("d")
        assert terminal.exit_status() == 70
        assert termios.tcgetattr(terminal.tty) == terminal.modes_at_start
        afterwards = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert "Traceback" not in afterwards and saved_moves().startswith("r")
    assert "ZeroDivisionError" in Path(re.search(r"are in (\S+)", afterwards)[1]).read_text()


CLOSING_FAULTS = {
    "a screen": "SokobanScreen.on_unmount",
    "the app": "Tuigrid.on_unmount",
    "the store": "Store.close",
}


@pytest.mark.parametrize("place", FAULTS)
@pytest.mark.parametrize("closing", CLOSING_FAULTS)
def test_a_fault_during_closing_does_not_hide_the_first(place, closing):
    second = "from tuigrid.app import Store, Tuigrid\n"
    second += f"{CLOSING_FAULTS[closing]} = lambda self: {{}}['second fault']\nmain("
    program = FAULTY.format(FAULTS[place]).replace("main(", second)
    with Terminal([sys.executable, "-c", program], (200, 30)) as terminal:
        terminal.expect("Moves 0")
        terminal.type(RIGHT)
        terminal.expect("Moves 1")
        terminal.type("d")
        assert terminal.exit_status() == 70
        afterwards = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert "ZeroDivisionError" in Path(re.search(r"are in (\S+)", afterwards)[1]).read_text()


@pytest.mark.parametrize("first", ["the test's", "the app's"])
async def test_a_test_reports_the_first_fault_and_not_one_during_closing(first, monkeypatch):
    monkeypatch.setattr(Tuigrid, "on_unmount", lambda app: {}["second fault"], raising=False)
    with pytest.raises(ZeroDivisionError):
        async with playing() as user:
            if first == "the app's":
                user.app.fail(ZeroDivisionError())
                await user.settle()
                raise AssertionError("the app has stopped")
            raise ZeroDivisionError


def test_nothing_is_drawn_once_the_terminal_is_given_back():
    """The key moves the home screen's highlight, and then its game fails to load."""
    program = "import sys, tuigrid.cli; sys.modules[sys.argv.pop()] = None; tuigrid.cli.main()"
    with Terminal([sys.executable, "-c", program, "tuigrid.games.dungeon.ui.screen"]) as terminal:
        terminal.expect("Dungeon")
        terminal.type("4")
        assert terminal.exit_status() == 70
        afterwards = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert "details are in" in afterwards and not re.search(r"\x1b\[\d+;\d+H", afterwards)


def test_a_fault_in_a_command_names_a_log(command, home, monkeypatch):
    monkeypatch.setattr(catalog, "specs", lambda: 1 / 0)
    result = command("records")
    (log,) = (home / "logs").iterdir()
    assert result.status == 70 and str(log) in result.err and "1 / 0" in log.read_text()


def test_bytes_that_are_not_text_are_ignored():
    with Terminal([*TUIGRID, "sokoban"]) as terminal:
        terminal.expect("Moves 0")
        os.write(terminal.fd, b"\xa3\xe4d")
        terminal.expect("Moves 1")
        terminal.type(QUIT)
        assert terminal.exit_status() == 0


@pytest.mark.parametrize("ending", ["closed", "closed, under a shell", "stalled"])
def test_it_ends_and_saves_when_its_terminal_takes_no_more(ending):
    shell = ["sh", "-c", 'trap "" HUP; "$@"; :', "sh"] * ("shell" in ending)
    with Terminal([*shell, *TUIGRID, "tanks", "--seed", 1]) as terminal:
        terminal.expect("Help")
        (app,) = children_of(terminal.process.pid) if shell else [terminal.process.pid]
        terminal.type("f")
        terminal.expect("Time 0:01")
        if ending == "stalled":
            termios.tcflow(terminal.tty, termios.TCOOFF)
            os.kill(app, signal.SIGTERM)
        else:
            os.dup2(os.open(os.devnull, os.O_RDONLY), terminal.fd)
        assert ends(app)
    with Store() as store:
        assert Keeper(catalog.spec("tanks"), store).current().game.cursor >= 30


def test_a_job_ends_with_the_app():
    with Terminal([*TUIGRID, "maze", "--size", "2000x2000"]) as terminal:
        terminal.until(lambda: children_of(terminal.process.pid))
        (child,) = children_of(terminal.process.pid)
        terminal.process.send_signal(signal.SIGHUP)
        assert terminal.exit_status() == 0 and ends(child, patience=2)
