"""A strategy: the settings of one feature-space search."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple


class Feature(IntEnum):
    """What is counted in a position. Each has an advisor, which backs hauls that improve it."""

    STEPS = 0  # steps of the plan still to do; with sinks, boxes still on the floor
    REGIONS = 1  # separate parts of the floor
    BRIDGES = 2  # ways round a wall that boxes have closed
    STRANDED = 3  # boxes that the plan would wall off
    BLOCKERS = 4  # pairs of boxes where one keeps the other from a target
    MISPLACED = 5  # boxes off the squares aimed at
    DISTANCE = 6  # pushes to those squares
    CROWDING = 7  # walls and boxes that touch a misplaced box
    OPENING = 8  # only an advisor: backs any haul of a box that fences a corral
    SCORE = 9  # only an advisor: backs any haul that lowers the score


class Weights(NamedTuple):
    """What each feature adds to a score. The last two only rank a position's hauls."""

    steps: int = 0
    regions: int = 0
    bridges: int = 0
    stranded: int = 0
    blockers: int = 0
    misplaced: int = 0
    distance: int = 0
    crowding: int = 0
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
    # A search the other way, run first. Its best line, reversed, is the plan.
    scout: Strategy | None = None
    # Aim at the scout's best position, instead of following its line.
    rendezvous: bool = False
    # For a scout: targets at least this far from where it starts are sinks, which swallow a box.
    sink_distance: int | None = None
    # What a haul costs, in score, for each doubling of the times that its cell has tried it.
    curiosity: int = 0
    # How many cells compete for a turn. The one that began with the best score wins.
    rivals: int = 1
    # After a haul that set no record, others come first if their box is this near or newly
    # reached. 0 is for no such rule.
    nearby: int = 0
    # What the remaining hauls then cost, in score.
    faraway: int = 1 << 36
    # Goals more than this many steps apart are in different rooms, which are packed side by side.
    # 0 makes one room of them all.
    room_gap: int = 0
    # Put off any haul that leaves its box in a tunnel.
    tunnels: bool = False
    # Turns that it may go without bettering its best position, on a level of ordinary size.
    patience: int = 30
    seed: int = 0
    # How often a stalled search starts again, with the boxes and targets that it left put first.
    retries: int = 0
    # What such a square is worth, in score, for each time that it was left.
    blame: int = 0
    # With a radius, a retry first replays the best line, but for its hauls this near to a box or
    # target that was left. It does not count as a retry if it leaves fewer.
    repair: int = 0


class Named(NamedTuple):
    name: str
    suits: str
    strategy: Strategy
