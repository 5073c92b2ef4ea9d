from pathlib import Path

import pytest

from tests.driver import playing
from tuigrid import catalog


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a[1] set.xsb").write_text("#####\n#@$.#\n#####\nTitle: Found")
    (tmp_path / "b\u202etxt.exe").touch()


@pytest.mark.parametrize("typed", ["a*", "**a", "x" * 300, "~nobody-here/x", "a[1] set.xsb/x"])
async def test_a_name_that_is_no_file_gets_a_message(typed):
    async with playing(catalog.screen("sokoban")) as user:
        await user.pick("o", typed)
        cause = user.screen.query_one("Dialog").border_subtitle  # in the system's own words
        assert cause and user.shows(cause)


async def test_enter_takes_the_suggestion_that_is_shown():
    async with playing(catalog.screen("sokoban")) as user:
        await user.press("o")
        await user.app.workers.wait_for_complete()
        await user.press("a", "[")
        await user.app.workers.wait_for_complete()
        await user.settle()
        assert user.text.count("a[1] set.xsb") == 2
        assert user.shows("btxt.exe") and "\u202e" not in user.text
        await user.press("enter")
        await user.settle()
        assert user.shows("Found")


@pytest.mark.parametrize("error", [PermissionError, FileNotFoundError, OSError])
async def test_a_folder_that_cannot_be_read_does_not_end_the_app(error, tmp_path, monkeypatch):
    (tmp_path / "shut").mkdir()
    stat, iterdir = Path.stat, Path.iterdir

    def refuse(method, name):
        def refusing(path, **options):
            if name(path) == "shut":
                raise error(13, "Permission denied")
            return method(path, **options)

        return refusing

    monkeypatch.setattr(Path, "stat", refuse(stat, lambda path: path.parent.name))
    monkeypatch.setattr(Path, "iterdir", refuse(iterdir, lambda path: path.name))
    async with playing(catalog.screen("sokoban")) as user:
        await user.pick("o", "shut")
        while any(not worker.is_finished for worker in user.app.workers):
            await user.settle()
        await user.press("escape")
        assert user.app.failure is None and user.shows("Moves 0")


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("a c left b", "abc"),
        ("a b c ctrl+u x y", "xy"),
        ("b c home a end d", "abcd"),
        ("a b c left left delete x", "axc"),
        ("a [ right backspace", "a[1] set.xs"),
    ],
)
async def test_a_burst_edits_the_name_in_order(keys, name):
    async with playing(catalog.screen("sokoban")) as user:
        await user.press("o", *keys.split())
        await user.pilot.pause()
        field = user.screen.query_one("Input")
        assert field.value == name and field.has_focus


@pytest.mark.parametrize(
    "keys",
    [
        "s u b enter i n enter",
        "down enter down enter",
        "s u b enter end enter",
        "s u b / i n tab tab enter",
    ],
)
async def test_a_burst_goes_through_a_folder_and_on_into_the_game(keys, tmp_path, monkeypatch):
    (inner := tmp_path / "top" / "sub").mkdir(parents=True)
    (inner / "inner.xsb").write_text("######\n#@$ .#\n######\nTitle: Inside")
    monkeypatch.chdir(inner.parent)
    async with playing(catalog.screen("sokoban")) as user:
        await user.press("o", *keys.split(), "right")
        await user.pilot.pause()
        assert user.shows("Inside") and user.played == "R"


async def test_a_click_on_a_file_names_it_for_saving_and_the_buttons_work(tmp_path):
    async with playing(catalog.screen("maze")) as user:
        await user.press("ctrl+s")
        await user.app.workers.wait_for_complete()
        await user.pilot.pause()
        await user.click("a[1] set.xsb")
        await user.pilot.pause()
        assert user.screen.query_one("Input").value == "a[1] set.xsb"
        await user.press("ctrl+u", *"new.txt")
        await user.pilot.click("#select")
        await user.pilot.pause()
        assert "S" in (tmp_path / "new.txt").read_text()
        await user.press("o", "shift+tab", "enter")
        await user.pilot.pause()
        assert user.shows("Steps 0") and not user.screen.query("Input")
