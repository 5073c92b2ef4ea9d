import os

import pytest

from tuigrid.core.encoding import decode
from tuigrid.core.errors import InputError, LimitError
from tuigrid.core.files import is_slow_to_read, read_bytes, write_whole
from tuigrid.core.text import clean, split_lines

TITLES = {
    "gbk": ["推箱子第一关", "仓库", "Box箱子"],
    "big5": ["推箱子第一關", "倉庫番", "簡單"],
    "shift_jis": ["倉庫番", "はじめの一歩", "ステージ", "迷路", "表示"],
    "cp1252": ["François", "Größe", "Été", "© 2001", "“Noël” – déjà", "ÅÄÖ"],
    "cp1251": ["Склад", "Евгений", "Первый уровень"],
    "cp1250": ["Łódź", "Żółta skrzynia"],
    "cp949": ["창고지기", "첫 번째 단계"],
    **{name: ["迷宫 é"] for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
}


@pytest.mark.parametrize(("encoding", "title"), [(e, t) for e in TITLES for t in TITLES[e]])
def test_a_title_tells_the_encoding(encoding, title):
    text = f"#####\n#@$.#\n#####\nTitle: {title}\n"
    assert decode(text.encode(encoding)) == text


def test_a_named_encoding_overrides_the_guess_and_is_held_to():
    assert decode("Склад".encode("cp1251"), "cp1251") == "Склад"
    with pytest.raises(InputError, match="line 2: this is not utf-8"):
        decode(b"a\n\xff", "utf-8")
    for name in ("klingon", "hex"):
        with pytest.raises(InputError, match="no text encoding"):
            decode(b"a", name)


def test_text_loses_everything_that_could_steer_a_terminal():
    assert clean("a\x1b[31mb\x1b]0;title\x07c\x9b1md\x1b\u202e\te") == "abcd e"


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(LimitError, match="huge: larger than the limit of 50 MB"):
        read_bytes(tmp_path / "huge")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        write_whole(tmp_path / "file", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_lines_end_at_lf_crlf_or_cr():
    assert split_lines("a\r\nb\r\rc\r\r\nd\x0ce\n") == ["a", "b", "", "c", "d\x0ce", ""]


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_pipe_or_a_large_file_is_slow_to_read_and_so_is_its_folder(tmp_path):
    (tmp_path / "small").write_bytes(bytes(1000))
    assert not any(map(is_slow_to_read, [tmp_path, tmp_path / "small", tmp_path / "missing"]))
    (tmp_path / "large").write_bytes(bytes(300_000))
    assert is_slow_to_read(tmp_path / "large") and is_slow_to_read(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    assert is_slow_to_read(tmp_path / "pipe")
