"""What the line under the board says."""

from tuigrid.core.text import count
from tuigrid.games.puzzle.notes import PuzzleNotes, PuzzleSession
from tuigrid.games.puzzle.rules import Board, stopwatch_time
from tuigrid.ui.screens.page import Status

GOAL: Status = "This is the goal. Any move, or a click, goes back to your board.", "info"


def won(session: PuzzleSession) -> Status:
    result = f"Solved in {count(session.moves, 'move')}, {stopwatch_time(session.seconds)}"
    shortest = session.notes(PuzzleNotes).shortest
    fewest = f" The fewest possible is {shortest}." if shortest else ""
    return f"{result}{', with help' if session.assisted else ''}.{fewest}", "good"


def plan(notes: PuzzleNotes, opening: str) -> Status:
    kind = "the fewest possible" if notes.plan_is == "shortest" else "may not be the shortest"
    return f"{opening} {count(len(notes.plan), 'move')} to go ({kind}).", "info"


def hint(board: Board, tile: int, inverted: bool) -> str:
    way = board.way(tile)
    if inverted:
        return f"Move the gap {way.opposite.name.lower()}."
    return f"Slide the marked tile {way.name.lower()}."


def how_to_move(session: PuzzleSession, waiting_for_mouse: bool) -> Status:
    if waiting_for_mouse:
        return "Point at the gap, and it follows the mouse.", "muted"
    start = "Click a tile in line with the gap, or use the arrows."
    return "" if session.timeline.moves else start, "muted"
