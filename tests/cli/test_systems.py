"""Commands behave alike on every system. `make wine` runs these as Windows, where they differ."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import tuigrid

TUIGRID = [sys.executable, "-m", "tuigrid"]
LEVEL = "#####\n#@$.#\n#####\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(tuigrid.__file__).parent.parent))
    for name in ("PYTHONIOENCODING", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)


def run(*arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE):
    command = [*TUIGRID, *arguments]
    return subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, timeout=120)


def test_brackets_in_a_file_name_are_not_a_pattern():
    Path("set[1].xsb").write_text(LEVEL + "Title: Named\n")
    Path("set1.xsb").write_text(LEVEL + "Title: Matched\n")
    assert run("sokoban", "convert", "set[1].xsb", "out.sok").returncode == 0
    assert "Named" in Path("out.sok").read_text()


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell expands it")
def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    Path("a.xsb").write_text(LEVEL + "Title: At home\n")
    assert b"At home" in run("sokoban", "list", "~/a.xsb").stdout


@pytest.mark.parametrize("command", ["list many.xsb --json", "convert many.xsb -"])
def test_a_closed_pipe_ends_a_command_quietly(command):
    Path("many.xsb").write_text((LEVEL + "\n") * 5000)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*TUIGRID, "sokoban", *command.split()], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_chinese_title_survives_redirection(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    Path("a.xsb").write_text(LEVEL + "Title: 推箱子\n", encoding="utf-8")
    with open("out.txt", "wb") as out:
        run("sokoban", "list", "a.xsb", stdout=out)
    assert "推箱子" in Path("out.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("title", ["Con", "nul", "CON.2", "Console"])
def test_a_title_that_names_a_device_is_kept_in_the_library(command, home, title):
    Path("a.sok").write_text(f"Collection: {title}\n\n{LEVEL}")
    assert command("sokoban", "add", "a.sok").status == 0
    (kept,) = home.rglob("*.sok")
    assert title.strip() in kept.name and LEVEL in kept.read_text()


def test_the_null_device_is_not_asked_whether_to_replace_a_file():
    Path("a.xsb").write_text(LEVEL)
    Path("out.sok").write_text("old")
    with open(os.devnull) as nothing:
        result = run("sokoban", "convert", "a.xsb", "out.sok", stdin=nothing)
    assert (result.returncode, Path("out.sok").read_text()) == (2, "old")
    assert b"add --force" in result.stderr and b"Replace" not in result.stderr


def test_the_null_device_is_no_terminal_to_play_in():
    result = run("maze", stdout=subprocess.DEVNULL)
    assert result.returncode == 2 and b"needs a terminal" in result.stderr
