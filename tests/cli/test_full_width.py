"""What an East Asian input method types counts as the plain characters."""

import pytest

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        ("sokoban verify hall.xsb --moves", "2r"),
        ("sokoban solve hall.xsb --after", "r"),
        ("sokoban solve hall.xsb --level", "1-1"),
        ("sokoban solve hall.xsb --time-limit", "9.5"),
        ("maze solve maze.txt --from", "2,1"),
        ("daily --results --date", "2026-03-14"),
    ],
)
def test_an_option_takes_full_width_forms(command, tmp_path, monkeypatch, words, typed):
    def answer(value):
        result = command(*words.split(), value, "--json")
        assert result.status == 0, result.err
        return [row | {"seconds": 0} for row in result.rows]

    monkeypatch.chdir(tmp_path)
    (tmp_path / "hall.xsb").write_text("######\n#@$ .#\n######")
    (tmp_path / "maze.txt").write_text("#####\n#S E#\n#####")
    assert answer(typed.translate(WIDE)) == answer(typed) != []
