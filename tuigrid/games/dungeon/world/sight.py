"""Line of sight. It is symmetric: whatever the hero can see can see the hero.

A square is in sight if the straight line to it crosses no rock. Where the line passes exactly
between two squares it may take either side, and that choice is the same from both ends.
"""

from functools import lru_cache

from tuigrid.games.dungeon.world.squares import WIDTH, around, members, point, set_of

SIGHT = 6
_CENTRE = SIGHT * WIDTH + SIGHT
"""Sight is worked out once round this square, and then shifted to the viewer's square."""
_OFFSETS = [
    (dx, dy)
    for dy in range(-SIGHT, SIGHT + 1)
    for dx in range(-SIGHT, SIGHT + 1)
    if dx * dx + dy * dy <= SIGHT * (SIGHT + 1)
]
_DISC = set_of(_CENTRE + dy * WIDTH + dx for dx, dy in _OFFSETS)


def _between(dx: int, dy: int, lean: int) -> list[int]:
    """Return the offsets on the line to `dx, dy`. `lean`, 0 or 1, picks a side at each tie."""
    steps = max(abs(dx), abs(dy))
    half = steps - lean
    return [
        (2 * dy * n + half) // (2 * steps) * WIDTH + (2 * dx * n + half) // (2 * steps)
        for n in range(1, steps)
    ]


def _shadows(lean: int) -> dict[int, int]:
    """Return, for each square of the disc, the set of squares that rock there would hide."""
    shadows = dict.fromkeys(members(_DISC), 0)
    for dx, dy in _OFFSETS:
        for offset in _between(dx, dy, lean):
            shadows[_CENTRE + offset] |= 1 << _CENTRE + dy * WIDTH + dx
    return shadows


_LEFT, _RIGHT = _shadows(0), _shadows(1)


@lru_cache(maxsize=4096)
def _from_centre(ground: int) -> int:
    left = right = 0
    # A line that enters rock does so at rock that touches open ground.
    for rock in members(around(ground) & _DISC & ~ground):
        left |= _LEFT[rock]
        right |= _RIGHT[rock]
    clear = ground & ~(left & right)
    return clear | around(clear) & _DISC & ~ground


def in_sight(ground: int, square: int) -> int:
    """Return the open squares that can be seen from `square`, and the walls that they touch."""
    return _from_centre(ground << _CENTRE >> square & _DISC) << square >> _CENTRE


@lru_cache
def _disc(radius: int) -> int:
    near = ((dx, dy) for dx, dy in _OFFSETS if dx * dx + dy * dy <= radius * (radius + 1))
    return set_of(_CENTRE + dy * WIDTH + dx for dx, dy in near)


def within(radius: int, square: int) -> int:
    """Return a disc of squares round `square`. The radius is at most `SIGHT`."""
    return _disc(radius) << square >> _CENTRE


def flight(start: int, end: int) -> list[int]:
    """Return the squares that a missile crosses, without the two ends."""
    (x, y), (to_x, to_y) = point(start), point(end)
    return [start + offset for offset in _between(to_x - x, to_y - y, 0)]
