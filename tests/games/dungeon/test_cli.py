import pytest

from tuigrid.games.dungeon import Run, floor_rows, simulate


def test_map_prints_a_floor_for_each_seed(command):
    arguments = ["dungeon", "map", "--seed", "7", "--rules", "normal"]
    rows = command(*arguments, "--count", 2, "--floor", 3, "--json").rows
    assert rows == [{"seed": s, "floor": 3, "rows": floor_rows(s, 3, "normal")} for s in (7, 8)]
    assert command(*arguments).out.split("\n")[1:46] == floor_rows(7, 1, "normal")


def test_commands_and_python_default_to_the_deep_rules(command):
    (floor,) = command("dungeon", "map", "--seed", 7, "--json").rows
    assert floor["rows"] == floor_rows(7) == Run(7).floor.rows() == floor_rows(7, 1, "deep")
    (run,) = command(
        *["dungeon", "simulate", "--seed", "7", "--runs", "1", "--policy", "simple", "--json"]
    ).rows
    assert run["moves"] == simulate(7, policy="simple").moves == simulate(7, "deep", "simple").moves


def test_simulate_reports_each_run_won_or_lost(command):
    result = command("dungeon", "simulate", "--runs", 2, "--seed", 5, "--rules", "hard", "--json")
    run, row = simulate(6, "hard"), result.rows[1]
    assert result.status == 0
    assert (row["seed"], row["won"], row["floor"], row["turns"]) == (
        6,
        run.won,
        run.depth,
        run.turn,
    )


@pytest.mark.parametrize(
    "arguments",
    ["map --floor 11", "simulate --runs 0", "play --rules easy", "play --seed " + "9" * 21],
)
def test_a_bad_option_is_named(command, arguments):
    result = command("dungeon", *arguments.split())
    assert result.status == 2 and arguments.split()[1] in result.err
