"""A strategy: the settings of one feature-space search."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple


class Feature(IntEnum):
    """What is counted in a position. Each has an advisor, which backs hauls that improve it."""

    STEPS = 0  # steps of the plan still to do; with sinks, boxes still on the floor
    REGIONS = 1  # separate parts of the floor
    BRIDGES = 2  # ways round a wall that boxes have closed
    MISPLACED = 3  # boxes off the squares aimed at
    DISTANCE = 4  # pushes to those squares
    OPENING = 5  # only an advisor: backs any haul of a box that fences a corral
    SCORE = 6  # only an advisor: backs any haul that lowers the score


class Weights(NamedTuple):
    """What each feature adds to a score. The last two only rank a position's hauls."""

    steps: int = 0
    regions: int = 0
    bridges: int = 0
    misplaced: int = 0
    distance: int = 0
    length: int = 0
    noise: int = 0


class Strategy(NamedTuple):
    weights: Weights
    cells: tuple[Feature, ...]
    advisors: tuple[Feature, ...]
    # What a haul costs, in score, when no advisor backs it.
    penalty: int = 1 << 32
    # How many turns in four go to the cell of the best position.
    focus: int = 2
    # Pull from the goals, instead of pushing from the start.
    backward: bool = False
    # Give each box a target of its own when measuring distance, instead of the nearest.
    matched: bool = False
    # Lengthen only this many of a box's hauls, the shortest first: 1 moves it a square at a time.
    # 0 is for no such limit.
    reach: int = 0
    # A search the other way, run first. With sinks, its best line, reversed, is the plan.
    # Without, its best position is the aim.
    scout: Strategy | None = None
    # For a scout: targets at least this far from where it starts are sinks, which swallow a box.
    sink_distance: int | None = None
    # What a haul costs, in score, for each doubling of the times that its cell has tried it.
    curiosity: int = 0
    # What a rut costs, in score, times the square of the doublings of its visits.
    ruts: int = 0
    # How many cells compete for a turn. The one that began with the best score wins.
    rivals: int = 1
    # After a haul that set no record, others come first if their box is this near or newly
    # reached. 0 is for no such rule.
    nearby: int = 0
    # What the remaining hauls then cost, in score.
    faraway: int = 1 << 36
    # Turns that it may go without bettering its best position, on a level of ordinary size.
    patience: int = 30
    seed: int = 0
    # An earlier line is chosen, as the best of so many drawn by lot.
    entrants: int = 1
    # The share of the earlier line, in hundredths, that is replayed before the search begins.
    head_start: int = 0
    # How many chasers running may fail to narrow a rally's gap.
    misses: int = 3
    # For a chaser: it replays no haul within `radius` of so many `places` of the gap.
    places: int = 1
    radius: int = 2
