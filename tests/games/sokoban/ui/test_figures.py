"""Titles and figures are shown whole, whatever they hold."""

import pytest

from tests.driver import playing
from tuigrid.games.sokoban import read_collection

HALL = "######\n#@$ .#\n######"
YARD = "########\n#      #\n#@$   .#\n#      #\n########"


@pytest.mark.parametrize("title", ["①", "²"])
async def test_a_title_that_only_looks_like_a_number_is_text(levels, tmp_path, title):
    async with playing(levels(f"{HALL}\nTitle: {title}")) as user:
        assert user.shows(title)
        await user.press("b")
        assert user.shows(f"1 {title}") and not user.shows(f"Level {title}")
    (folder := tmp_path / "folder").mkdir()
    for name, own in (("a.xsb", title), ("b.xsb", "7")):
        (folder / name).write_text(f"{HALL}\nTitle: {own}", "utf-8")
    assert [level.title for level in read_collection(folder).levels] == [title, "b.xsb"]


@pytest.mark.parametrize(
    ("turns", "best"), [(5, "54 moves, 14 pushes"), (275, "2754/554"), (1000, "10004/2004")]
)
async def test_a_long_best_is_not_cut_at_80_columns(levels, command, tmp_path, turns, best):
    (tmp_path / "won.sok").write_text(f"{YARD}\n\nSolution\nR{turns}(RurrdLulld)RRR")
    command("sokoban", "add", tmp_path / "won.sok", "--mine")
    async with playing(levels(YARD), size=(80, 24)) as user:
        assert user.shows(f"Best {best}")
