from dataclasses import replace
from datetime import date

import pytest

from tuigrid.storage.records import Record
from tuigrid.storage.statistics import Measure, day_streak, win_streak

WIN = Record("g", "a", "", "", "", 1, True, "", False, {"moves": 9})
LOSS, HELPED = replace(WIN, won=False), replace(WIN, assisted=True)


@pytest.mark.parametrize(("today", "now"), [(8, 2), (9, 2), (10, 0)])
def test_a_streak_of_days_lives_until_a_whole_day_is_missed(today, now):
    days = [date(2026, 1, day) for day in (1, 2, 2, 3, 7, 8)]
    assert day_streak(days, date(2026, 1, today)) == (now, 3)


def test_a_loss_or_help_ends_a_streak_of_wins():
    assert win_streak([WIN, WIN, LOSS, WIN]) == (1, 2)
    assert win_streak([WIN, HELPED]) == (0, 1)
    assert win_streak([]) == (0, 0)


def test_each_board_has_its_own_best():
    fewer, other = replace(WIN, stats={"moves": 4}), replace(WIN, board="b")
    records = [WIN, fewer, other, replace(LOSS, stats={"moves": 20})]
    assert Measure("moves", "").bests(records) == [fewer, other]
    assert Measure("moves", "", highest=True, wins_only=False).bests(records) == [records[3], other]
