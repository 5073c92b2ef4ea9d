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
