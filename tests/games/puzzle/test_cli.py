import io

import pytest

from tuigrid.games.puzzle import parse_board, scramble


@pytest.fixture
def stdin(monkeypatch):
    return lambda data: monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_solve_lists_the_tiles_to_move(command):
    result = command("puzzle", "solve", "1 2 3/4 0 6/7 5 8", "--json")
    (row,) = result.rows
    assert result.status == 0 and isinstance(row["seconds"], float)
    assert (row["status"], row["tiles"], row["moves"], row["optimal"]) == (
        "solved",
        [5, 8],
        2,
        True,
    )
    assert command("puzzle", "solve", "1 2 3/4 0 6/7 5 8").out.endswith("5 8\n")


def test_solve_reads_a_board_a_line_and_says_which_cannot_be_solved(command, stdin):
    stdin("# mine\r\n1 2/3 0\r\n\r\n2 1/3 0\r\n".encode("utf-16"))
    result = command("puzzle", "solve", "-", "--json")
    assert result.status == 1
    assert [(row["status"], row["moves"]) for row in result.rows] == [
        ("solved", 0),
        ("unsolvable", None),
    ]


def test_a_bad_line_is_named_before_anything_is_solved(command, stdin):
    stdin(b"1 2/3 0\n1 2/3 3\n")
    result = command("puzzle", "solve", "-")
    assert (result.status, result.out) == (2, "")
    assert "standard input, line 2: a 2x2 board" in result.err


def test_optimal_gives_up_at_the_time_limit(command):
    result = command(
        "puzzle", "solve", scramble(6, 6, 1), "--optimal", "--time-limit", 0.05, "--json"
    )
    assert (result.status, result.rows[0]["status"]) == (1, "gave-up")


def test_scramble_prints_the_boards_of_consecutive_seeds(command):
    result = command("puzzle", "scramble", "--size", "4x3", "--seed", 5, "--count", 3)
    boards = list(map(parse_board, result.out.splitlines()))
    assert boards == [scramble(4, 3, seed) for seed in (5, 6, 7)]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--board", "2 1/3 0"], "--board: this board cannot be solved"),
        (["--board", "1 2/3 0"], "already solved"),
        (["--board", "1 2/0 3", "--size", "3x3"], "the board that was given is 2x2"),
        (["--board", "1 2/0 3", "--seed", "1"], "not both"),
        (["--size", "11x2"], "from 2 to 10"),
        (["gone.png"], "gone.png: no such file"),
    ],
)
def test_play_refuses_with_the_reason(command, arguments, reason):
    result = command("puzzle", *arguments)
    assert result.status == 2 and reason in result.err
