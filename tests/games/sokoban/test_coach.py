import contextlib
import json
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.sokoban.confirming import confirms
from tests.games.sokoban.plays import STEP_ASIDE, TOO_SOON, play_of, walk
from tests.games.sokoban.solver.test_solve import CHECKERED
from tuigrid.core.dice import Dice
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.games.sokoban import read_collection, solve, sources, verify
from tuigrid.games.sokoban.coach.coach import Coach
from tuigrid.games.sokoban.coach.deadlock import DeadlockDetector
from tuigrid.games.sokoban.coach.explaining import explain
from tuigrid.games.sokoban.coach.hints import ladder
from tuigrid.games.sokoban.coach.jobs import improve, notebook_of, think, usable_cores
from tuigrid.games.sokoban.coach.memory import Memory
from tuigrid.games.sokoban.coach.plan import Plan
from tuigrid.games.sokoban.coach.reasons import in_brief
from tuigrid.games.sokoban.coach.review import Trail
from tuigrid.games.sokoban.notation import parse_moves
from tuigrid.games.sokoban.rules import Board, Position
from tuigrid.games.sokoban.saved.trail import Help, TrailNotes
from tuigrid.games.sokoban.solver import Result
from tuigrid.storage.store import Store

TUTORIAL = sources.TUTORIAL.read().levels


def board(drawn):
    return Board.from_rows(drawn.split("|"))


def wander(level, seed, steps):
    position, dice = Position(level), Dice(seed)
    return position, "".join(
        position.move(dice.pick("lurd")) or "" for _ in range(steps) if not position.won
    )


def fewest_moves(start):
    """By plain breadth-first search; None if the position cannot be won."""
    level = start.board
    queue, seen = deque([(start.player, frozenset(start.boxes), 0)]), set()
    while queue:
        player, boxes, moves = queue.popleft()
        if boxes == level.goals:
            return moves
        for step in set(level.offsets.values()):
            there, beyond = player + step, player + 2 * step
            pushed = boxes ^ {there, beyond} if there in boxes else boxes
            legal = there in level.floor and len(pushed) == len(boxes) and pushed <= level.floor
            if legal and (there, pushed) not in seen:
                seen.add((there, pushed))
                queue.append((there, pushed, moves + 1))
    return None


@pytest.mark.parametrize(
    ("drawn", "boxes", "reason"),
    [
        ("#####|#$ .#|# @ #|#####", 1, "stuck in a corner"),
        ("######|# $  #|# @. #|#    #|######", 1, "from this wall"),
        ("########|#.$$ @.#|#      #|########", 2, "2 boxes in red block"),
        ("######|#@   #|# ** #|# *$ #|#   .#|######", 4, "4 boxes in red block"),
    ],
)
def test_a_deadlock_names_its_boxes_and_its_reason(drawn, boxes, reason):
    found = DeadlockDetector(board(drawn)).check(board(drawn).boxes)
    assert len(found.boxes) == boxes and reason in str(in_brief(found, board(drawn)))


def test_boxes_frozen_on_their_goals_are_no_deadlock():
    level = board("#######|#** @ #|#  $. #|#     #|#######")
    assert DeadlockDetector(level).check(level.boxes) is None


@given(
    st.text("     #", min_size=20, max_size=20),
    st.permutations(range(20)),
    st.text("lurd", max_size=30),
)
def test_a_warning_is_never_false_and_comes_the_moment_it_applies(squares, order, letters):
    squares = list(squares)
    for at, piece in zip(order, "@$.**", strict=False):
        squares[at] = piece
    rows = ["#" * 7, *("#" + "".join(squares[n : n + 5]) + "#" for n in range(0, 20, 5)), "#" * 7]
    with contextlib.suppress(InputError):
        position = Position(Board.from_rows(rows))
        detector = DeadlockDetector(position.board)
        for letter in letters:
            position.move(letter)
            fresh = DeadlockDetector(position.board).check(position.boxes)
            assert bool(detector.check(position.boxes)) == bool(fresh)
        if warning := detector.check(position.boxes):
            assert confirms(position.board, position.boxes, position.player, warning)
            assert fewest_moves(position) is None


def warnings_along_solutions(levels):
    for level in levels:
        for game in level.games:
            letters = parse_moves(game.moves).played
            if verify(level.board(), letters).status == "solved":
                position, detector = Position(level.board()), DeadlockDetector(level.board())
                yield from (
                    detector.check(position.boxes) for m in letters if position.move(m).isupper()
                )


def test_no_warning_shows_along_a_bundled_solution():
    levels = [level for source in sources.bundled() for level in source.read().levels]
    assert set(warnings_along_solutions(levels)) == {None}


def test_no_warning_shows_along_a_known_solution(corpus):
    levels = read_collection(corpus / "sokoban" / "original_extra_solutions.sok").levels
    assert set(warnings_along_solutions(levels)) == {None}


@pytest.mark.parametrize("level", TUTORIAL, ids=lambda level: level.title)
def test_following_hints_wins_from_random_winnable_positions(level):
    winnable = 0
    for seed in range(12):
        position, moves = wander(level.board(), seed, 2 * seed)
        result = solve(level.board(), moves)
        if result.status == "solved":
            winnable += 1
            plan, dice = Plan(level.board(), moves, result.solution), Dice(seed)
            for _ in range(result.pushes):
                if not position.won:
                    if (stray := position.move(dice.pick("lurd"))) and stray.isupper():
                        position.take_back(stray)  # walking about keeps the plan
                    hint = ladder(plan, position, [])[-1]
                    assert hint.box in position.boxes
                    position.play(plan.next_stage(position)[1].moves)
                    assert hint.path[-1] in position.boxes
            assert position.won
    assert winnable


@pytest.mark.parametrize("number", [4, 7, 10, 12, 14, 17])
def test_rescue_lands_on_the_last_winnable_position(number):
    level, rescued = TUTORIAL[number - 1].board(), 0
    for seed in range(6):
        position, moves = wander(level, seed, 80)
        found = explain(level, moves, 60)
        assert verify(level, moves[: found.winnable] + found.solution).status == "solved"
        assert bool(found.lost_at) == (fewest_moves(position) is None)
        if found.lost_at:
            rescued += 1
            after = Position(level)
            after.play(moves[: found.lost_at])
            assert fewest_moves(after) is None
    assert rescued


def test_rescue_says_when_the_level_never_could_be_won():
    found = explain(board("#####|#$ .#|# @ #|#####"), "l", 5)
    assert (found.status, found.lost_by, found.lost_at) == ("lost", 0, None)


@pytest.mark.parametrize("number", [2, 6, 11, 13])
def test_shortening_a_small_level_finds_the_optimum(number):
    level = TUTORIAL[number - 1].board()
    detours = (wander(level, seed, 14)[1] for seed in range(99))
    mine = next(d + r.solution for d in detours if (r := solve(level, d)).status == "solved")
    found = improve(lambda best: None, level.rows, [mine], 600)
    by_moves, by_pushes = verify(level, found.by_moves), verify(level, found.by_pushes)
    assert found.moves_proved and found.pushes_proved
    assert by_moves.status == by_pushes.status == "solved"
    assert by_moves.moves == fewest_moves(Position(level)) < len(mine)
    assert by_pushes.pushes == solve(level, optimal=True).pushes


async def reviewed(play):
    """The turning points that a new coach finds, as after opening the level."""
    advice = []
    Coach(play.session, play.jobs, play.coach_memory(), advice.append).review()
    while not advice:
        await play.jobs.foreground.task
    return advice[0].points


def mirrored(drawn):
    return "\n".join(row[::-1] for row in drawn.split("|"))


async def test_turning_points_are_saved_and_follow_the_level_into_a_mirrored_copy():
    with Store() as store:
        play = play_of(store, STEP_ASIDE.replace("|", "\n"))
        trail, level = Trail(play.session), play.session.start.board
        walk(play, TOO_SOON)
        play.session.restart()
        walk(play, "rdD")
        stage = Plan(level, "rdD", solve(level, "rdD").solution).stages[0]
        trail.note_help(stage, Message("Hint"))
        play.session.restart()
        walk(play, "l")  # which empties the redo
        play.close_game()
        play = play_of(store, mirrored(STEP_ASIDE))
        lost, helped = await reviewed(play)
        assert (helped.moves, helped.sequel.words) == ("ldD", Message("Hint"))
        assert (lost.moves, lost.sequel.found.reason.kind) == ("rdr", "goal-order")
        path = [level.point(square) for square in (helped.sequel.box, *helped.sequel.path)]
        assert [level.square(at._replace(x=6 - at.x)) for at in path] == list(stage.path)
        assert play.session.assisted


async def test_a_wins_turning_points_last_until_the_next_game_has_a_move():
    with Store() as store:
        play = play_of(store, STEP_ASIDE.replace("|", "\n"))
        Trail(play.session)
        walk(play, TOO_SOON)
        play.session.restart()
        walk(play, solve(play.session.start.board).solution)
        assert play.open(play.selection)
        assert [point.moves for point in await reviewed(play)] == ["ldl"]
        assert not play.session.assisted
        walk(play, "l")
        assert await reviewed(play) == []


def test_saved_turning_points_that_cannot_be_played_are_left_out():
    with Store() as store:
        session = play_of(store, STEP_ASIDE.replace("|", "\n")).session
        notes, words = session.notes(TrailNotes), Message("Hint")
        notes.abandoned, notes.helps = ["UU"], [Help("UU", 1, words), Help(TOO_SOON, 2, words)]
        assert Trail(session).lines == Trail(session).turning_points([], []) == []


def test_the_first_plan_outlasts_later_ones_and_one_that_does_not_win_is_set_aside():
    level = board("#######|#     #|# $  .#|#@    #|#######")
    with Store() as store:
        memory = Memory(level, store)
        for walks in range(7):
            memory.keep_plan("ud" * walks, "uRRR")
        notes, wins = json.loads(Memory(level, store).for_job())
        assert not notes and [len(moves) for moves in wins] == [4, 12, 14, 16]
        store.save("sokoban", f"plans:{level.key}", [["", "uRR"]])
        assert Memory(level, store).plan_through(Position(level)) is None and store.notices


def test_the_coach_hands_on_what_a_search_has_learnt():
    learnt = []

    def report(news):
        if isinstance(news, list) and news:
            learnt.extend(news)
            memory.keep_notes(json.loads(json.dumps(news)))
            raise KeyboardInterrupt

    with Store() as store:
        memory = Memory(CHECKERED, store)
        with pytest.raises(KeyboardInterrupt):
            think(report, CHECKERED.rows, "", 600, False, 1)
        notes = notebook_of(CHECKERED, memory.for_job()).notes
    assert [note[:4] for note in notes] == [note[:4] for note in learnt]


def test_the_coach_plays_a_polished_solution(monkeypatch):
    level = board("#######|#     #|# $  .#|#@    #|#######")
    clumsy = Result("solved", "uurrlldRdrrrlllluurrlldrRR")
    monkeypatch.setattr("tuigrid.games.sokoban.solver.solve", lambda *given, **named: clumsy)
    assert think(lambda share: None, level.rows, "", 5, True).solution == "uRRR"


@pytest.mark.parametrize(
    ("platform", "present", "used"),
    [("linux", 2, 2), ("darwin", 2, 2), ("linux", 16, 4), ("win32", 2, 1), ("win32", 1, 1)],
)
def test_a_core_is_kept_free_only_where_jobs_have_ordinary_priority(platform, present, used):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.sched_getaffinity", lambda _: set(range(present)), raising=False)
        patch.setattr("os.cpu_count", lambda: present)
        patch.setattr("sys.platform", platform)
        assert usable_cores() == used
