"""What easy, medium and hard mean."""

from typing import NamedTuple


class Grade(NamedTuple):
    """Ranges include both ends. `work` is the positions to search before settling for a level."""

    sizes: tuple[tuple[int, int], ...]
    boxes: tuple[int, ...]
    pushes: tuple[int, int]
    box_changes: int
    work: int


GRADES = {
    "easy": Grade(((5, 5), (6, 4), (6, 5), (7, 4)), (2, 2, 3), (12, 20), 4, 5_000),
    "medium": Grade(((6, 5), (6, 6), (7, 5), (8, 5)), (3, 3, 4), (25, 38), 9, 80_000),
    "hard": Grade(((7, 6), (8, 6), (7, 7), (8, 5)), (4, 4, 5), (45, 120), 16, 1_500_000),
}
