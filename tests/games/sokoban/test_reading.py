import csv
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuigrid.core.errors import InputError, LimitError
from tuigrid.games.sokoban.files.reading import parse_collection, read_collection
from tuigrid.games.sokoban.notation import Moves, parse_moves

ONE = "#####\n#@$.#\n#####"
ROWS = tuple(ONE.split("\n"))
SLC = """<?xml version="1.0" encoding="{}"?>
<!DOCTYPE SokobanLevels SYSTEM "SokobanLev.dtd">
<SokobanLevels><Title>{}</Title><LevelCollection Copyright="Ann">
<Level Id="One"><L>#####</L><L>#@$.#</L><L>#####</L></Level>
<Level Id="Two" Copyright="Bo & Cy"><L> ####</L><L>##@$.#</L><L> ####</L></Level>
</LevelCollection></SokobanLevels>"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["", "\n", "\n\x1a"])
def test_line_ends_and_marks_change_nothing(tmp_path, newline, encoding, ending):
    path = tmp_path / "two"
    path.write_bytes(f"{ONE}\n\n{ONE}{ending}".replace("\n", newline).encode(encoding))
    assert [level.board().rows for level in read_collection(path).levels] == [ROWS, ROWS]


@pytest.mark.parametrize(
    "drawn",
    [
        "WWWWW\nWpb.W\nWWWWW",
        "\t#####\n\t#@$.#\n\t#####",
        "> > #####\n> > #@$.#\n> > #####",
        "__#####--\n\xa0\xa0#@$.#  \n--#####\n-----",
        "5#|#@$.#|5#|",
        "2(2#)#|\n#@$.#\n5#",
        "# is a wall\n@ is you\n-------\n\n" + ONE,
        "#########\n# LEVELS #\n#########\n\n" + ONE,
        "Comment:\n#####\n#@ .#\n\n#####\nComment-End:\n" + ONE,
    ],
)
def test_every_spelling_of_a_board_reads_the_same(drawn):
    assert [level.board().rows for level in parse_collection(drawn).levels] == [ROWS]


def test_empty_rows_and_rows_without_walls_stay_in_the_board():
    (level,) = parse_collection(f"  *\n-\n{ONE}").levels
    assert level.board().rows == ("  *", "", *ROWS)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("A\n\n{0}\nnote\n\nB\n{0}", ["A", "B"]),
        ("; 1\n{0}\nTitle: A\n\n; 2\n{0}\n\nTitle: B", ["A", "B"]),
        ("{0}\nTitle: A\n\n{0}", ["A", ""]),
        ("Title: A\nAuthor: x\n{0}\n\nTitle: B\nAuthor: y\n{0}", ["A", "B"]),
        ("about\nthis set\n{0}\n; 1\n\n{0}\n; 2", ["1", "2"]),
        ("// notes\n\n'A'\n{0}\n\n;; 44 'B'\n\n{0}", ["A", "44 'B'"]),
        (";a\n;Level 3\n{0}\n;Level 4\n;about it\n{0}", ["Level 3", "Level 4"]),
        (":: hidden\n#50 (3)\n\n{0}\n\nRRR\n\n{0}", ["#50 (3)", ""]),
        ("A\n{0}\n-----\n{0}\n\nLulu\n{0}", ["A", "", "Lulu"]),
        ("{0}\nTitle: [/] x [bold]\x1b[2J", ["[/] x [bold]"]),
    ],
)
def test_titles_go_to_the_right_boards(text, titles):
    assert [level.title for level in parse_collection(text.format(ONE)).levels] == titles


def test_the_files_author_is_the_default():
    collection = parse_collection(f"Set: Mine\nAuthor: Ann\n\n{ONE}\n\n{ONE}\nAuthor: Bo")
    assert [collection.title, *(level.author for level in collection.levels)] == [
        "Mine",
        "Ann",
        "Bo",
    ]


def test_one_bad_level_costs_none_of_the_others():
    bad = ["#######\n#@$ $.#\n#######", "######\n#@$.x#\n######", "####\n#@$.\n####", "999999999#"]
    levels = parse_collection("\n\n".join([ONE, *bad, ONE])).levels
    assert [level.error for level in levels] == [
        None,
        "line 5: 2 boxes but 1 goal",
        "line 10: unknown character 'x' in column 5",
        "line 14: the wall is open: the player can walk out at column 4",
        "line 17: the board is larger than the limit of 255x255",
        None,
    ]


def test_groups_nested_too_deep_name_the_limit():
    with pytest.raises(InputError, match="limit of 100"):
        parse_collection("(" * 10_000 + "#" + ")" * 10_000).first_playable()


def test_moves_may_be_counted_grouped_and_broken_anywhere():
    (level,) = parse_collection(f"{ONE}\n\nBest\n2(u l)1\n0R*d\n\nSolution: r").levels
    assert [game.title for game in level.games] == ["Best", "Solution"]
    assert parse_moves(level.games[0].moves) == Moves("ulul" + "R" * 10 + "d", 14)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("1000001r", "1,000,000"),
        ("9" * 5000 + "r", "1,000,000"),
        ("999(999(999(r)))", "1,000,000"),
        ("rx", "'x' at position 2"),
        ("[r]u", "reverse"),
        ("(r", "never closed"),
        ("r3", "nothing to repeat"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_moves_are_refused_with_the_cause(moves, cause):
    with pytest.raises(InputError, match=cause):
        parse_moves(moves)


@pytest.mark.parametrize(("encoding", "title"), [("ISO-8859-1", "Été"), ("GBK", "推箱子")])
def test_slc_opens_whatever_it_declares(tmp_path, encoding, title):
    (tmp_path / "set.txt").write_bytes(SLC.format(encoding, title).encode(encoding))
    collection = read_collection(tmp_path / "set.txt")
    assert collection.title == title
    assert [(level.title, level.author, level.rows[0]) for level in collection.levels] == [
        ("One", "Ann", "#####"),
        ("Two", "Bo & Cy", " ####"),
    ]


def test_slc_cut_short_keeps_its_whole_levels():
    collection = parse_collection(SLC.format("utf-8", "T")[:-70])
    assert len(collection.levels) == 1 and "line 5: broken XML" in str(collection.skipped[0])


def test_slc_with_entities_is_refused():
    with pytest.raises(InputError, match="entities"):
        parse_collection('<!DOCTYPE SokobanLevels [<!ENTITY a "b">]><SokobanLevels/>')


def test_a_folder_and_its_zip_read_alike_in_natural_order(tmp_path):
    files = {"screen.10": ONE, "screen.2": ONE, "README": "Have fun", ".hidden": ONE}
    (tmp_path / "set").mkdir()
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        for name, text in files.items():
            (tmp_path / "set" / name).write_text(text)
            archive.writestr(name, text)
    for collection in map(read_collection, [tmp_path / "set", tmp_path / "set.zip"]):
        assert [level.title for level in collection.levels] == ["screen.2", "screen.10"]
        assert "README: not a Sokoban level file" in str(collection.skipped[0])


def test_a_zip_is_held_to_the_limit_unpacked(tmp_path):
    with zipfile.ZipFile(
        tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("a", bytes(50_000_001))
    with pytest.raises(LimitError, match="50 MB"):
        read_collection(tmp_path / "big.zip")


@given(st.text("#@$.*+ -_|\n\t0239()WpbB;>:lurdx") | st.text())
def test_any_text_gives_levels_or_a_clear_error(text):
    try:
        levels = parse_collection(text, "any.txt").levels
    except InputError as error:
        assert str(error).startswith("any.txt")
    else:
        assert all(
            level.error.startswith("line ") if level.error else level.board() for level in levels
        )


def test_every_corpus_file_gives_the_result_in_its_index(corpus, command):
    with open(corpus / "sokoban" / "index.tsv", encoding="utf-8") as index:
        for entry in csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE):
            result = command("sokoban", "list", corpus / "sokoban" / entry["file"], "--json")
            playable = sum(row["error"] is None for row in result.rows)
            outcome = "refusal" if result.status == 2 and entry["file"] in result.err else playable
            assert str(outcome) in entry["playable_levels"].split(" or "), entry["file"]
