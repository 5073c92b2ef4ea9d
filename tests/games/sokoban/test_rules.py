from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from tuigrid.core.errors import InputError
from tuigrid.games.sokoban.reverse import ReverseRules
from tuigrid.games.sokoban.rules import Board, Position, TitledBoard, Verdict, verify
from tuigrid.games.sokoban.spec import SPEC
from tuigrid.games.sokoban.steering import BoxRoutes, walk
from tuigrid.session.cues import Cue
from tuigrid.session.events import Cued
from tuigrid.session.session import Session

HALL = Board.from_rows(["########", "#  .   #", "# $ #$ #", "#.@ *  #", "#      #", "########"])
moves = st.text("lurd", max_size=60)


def board(drawn):
    return Board.from_rows(drawn.split("|"))


def test_a_goal_under_the_player_counts():
    assert verify(board("######|#    #|#+$  #|######"), "urrdL") == Verdict("solved", 5, 1)


def test_two_boxes_cannot_be_pushed():
    position = Position(board("######|#@$*.#|######"))
    assert position.move("R") is None
    assert (position.rows()[1], position.moves) == ("#@$*.#", 0)


def test_a_box_is_never_pulled():
    position = Position(board("######|#.$@ #|######"))
    assert position.move("R") == "r"
    assert position.rows()[1] == "#.$ @#"


def test_a_box_that_starts_on_its_goal_counts():
    assert verify(board("######|#.$@*#|######"), "L").status == "solved"


def test_a_level_that_starts_complete_is_won_by_bringing_a_box_back():
    ring = board("######|#    #|#@*  #|######")
    assert [verify(ring, line).status for line in ("", "u", "R", "RurrdL")] == [
        *["unfinished"] * 3,
        "solved",
    ]


def test_what_lies_outside_the_players_walls_is_decoration():
    assert verify(board("#####  *|#@$.# $|#####"), "R").status == "solved"


@pytest.mark.parametrize(
    ("drawn", "cause"),
    [
        ("#######|#@$ $.#|#######", "2 boxes but 1 goal$"),
        ("######|#@$#.#|######", "1 box but 0 goals within the player's walls"),
        ("#####|# $.#|#####", "no player"),
        ("######|#@@$.#|######", "2 players"),
        ("###|#@#|###", "no boxes"),
        ("#####|#@$.#|## ##", "line 3: the wall is open.*column 3"),
        ("######|#@$.x#|######", "line 2: unknown character 'x' in column 5"),
        ("#" * 256, "255x255"),
    ],
)
def test_a_broken_board_is_refused_with_its_cause(drawn, cause):
    with pytest.raises(InputError, match=cause):
        board(drawn)


@given(moves)
def test_undo_inverts_any_moves_and_redo_repeats_them(letters):
    session = Session(SPEC, TitledBoard(HALL))
    seen = [session.state.rows()]
    seen += [
        session.state.rows() for letter in letters if session.play(session.state.spelled(letter))
    ]
    for cursor in [*reversed(range(len(seen))), *range(len(seen))]:
        session.seek(cursor)
        assert (session.state.rows(), session.state.moves) == (seen[cursor], cursor)


def fewest_pushes(position, box):
    """By plain search over every step of the player."""
    free, fewest = position.board.floor - (position.boxes - {box}), {}
    queue, seen = deque([(position.player, box, 0)]), set()
    while queue:
        player, at, pushes = queue.popleft()
        if (player, at) not in seen:
            seen.add((player, at))
            fewest.setdefault(at, pushes)
            for step in (1, -1, position.board.width, -position.board.width):
                if player + step == at and at + step in free:
                    queue.append((at, at + step, pushes + 1))
                elif player + step != at and player + step in free:
                    queue.appendleft((player + step, at, pushes))
    return fewest


@given(st.text("    #", min_size=30, max_size=30), st.permutations(range(30)))
def test_a_clicked_box_reaches_every_square_it_can_in_the_fewest_pushes(squares, order):
    squares = list(squares)
    for at, piece in zip(order, "@***", strict=False):
        squares[at] = piece
    rows = ["#" * 8, *("#" + "".join(squares[n : n + 6]) + "#" for n in range(0, 30, 6)), "#" * 8]
    try:
        start = Board.from_rows(rows)
    except InputError:  # the player is walled off from every box
        return
    for box in start.boxes:
        routes, expected = BoxRoutes(Position(start), box), fewest_pushes(Position(start), box)
        assert set(routes.targets) == set(expected) - {box}
        for target in routes.targets:
            position = Position(start)
            position.play(routes.moves_to(target))
            assert (position.boxes, position.pushes) == (
                start.boxes - {box} | {target},
                expected[target],
            )


def test_a_walk_goes_round_boxes():
    assert walk(HALL, HALL.boxes, HALL.player, HALL.player + 3) == "rdrru"


def cues(drawn, letters, spec=SPEC):
    session, events = Session(spec, TitledBoard(board(drawn))), []
    session.subscribe(events.append)
    for letter in letters:
        session.play(letter)
    return [tuple(event.cues) for event in events if isinstance(event, Cued)]


def test_a_step_a_push_and_a_push_onto_a_goal_each_have_their_cues():
    assert cues("########|#@ $ ..#|#    $ #|########", "rRRd") == [
        (Cue.STEP,),
        (Cue.PUSH,),
        (Cue.PUSH, Cue.PLACED),
        (Cue.STEP,),
    ]


def test_a_box_is_placed_in_reverse_when_it_is_pulled_to_where_it_starts():
    reverse = structs.replace(SPEC, rules=[ReverseRules()])
    assert cues("########|#@ $ . #|########", "rrrLL", reverse)[-3:] == [
        (Cue.STEP,),
        (Cue.PUSH,),
        (Cue.PUSH, Cue.PLACED),
    ]
