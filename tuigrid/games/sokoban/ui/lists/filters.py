"""The browser's menus for narrowing and ordering a list of levels."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message
from tuigrid.core.text import narrow
from tuigrid.games.sokoban.library.index import Bounds, Query, Showing
from tuigrid.ui.dialogs.common import Choice, Menu, Prompt

_MOST = 99_999
# Each has its label in a menu, and its words in the status line.
_MEASURES = {"side": ("Longer side", "side"), "boxes": ("Boxes", "boxes")}
_SHOWING: dict[Showing, tuple[str, str]] = {
    "all": ("All", ""),
    "unsolved": ("Unsolved", "unsolved"),
    "begun": ("Begun", "begun"),
    "solved": ("Solved", "solved"),
    "favourites": ("Favourites", "favourites"),
}
_ORDERS = {
    "collection": ("Collection", ""),
    "title": ("Title", "by title"),
    "author": ("Author", "by author"),
    "size": ("Size", "by size"),
    "boxes": ("Boxes", "by boxes"),
}


def parse_bounds(text: str) -> Bounds | None:
    if not text:
        return None
    found = re.fullmatch(r"([0-9]{0,5}) *(-?) *([0-9]{0,5})", narrow(text))
    if found and (found[2] or not found[3]):
        least = int(found[1] or 0)
        if least <= (most := int(found[3] or _MOST) if found[2] else least):
            return least, most
    raise InputError(Message("Type a number, or a range such as 4-8, 10- or -6."))


def _written(bounds: Bounds | None) -> str:
    if bounds is None:
        return ""
    least, most = bounds
    return str(least) if least == most else f"{least or ''}-{most if most < _MOST else ''}"


def described(query: Query) -> str:
    """Return the query's filters and order in a few words."""
    words = [_SHOWING[query.showing][1]]
    for name, (_, measure) in _MEASURES.items():
        if bounds := getattr(query, name):
            words.append(f"{measure} {_written(bounds)}")
    return ", ".join(filter(None, [*words, _ORDERS[query.order][1]]))


def filter_menu(
    query: Query, then: Callable[[Query], object], show: Callable[[Prompt[Any]], None]
) -> Menu:
    def measure(name: str) -> Choice:
        def change(bounds: Any) -> None:
            then(query._replace(**{name: bounds}))

        label, now = _MEASURES[name][0], _written(getattr(query, name))
        about = "A number, or a range such as 4-8. Leave it empty for any."
        ask = partial(show, Prompt(label, about, change, parse_bounds, now))
        return Choice(f"{label}…", ask, detail=now or "any")

    choices = [
        Choice(label, partial(then, query._replace(showing=kind)))
        for kind, (label, _) in _SHOWING.items()
    ]
    plain = query._replace(showing="all", side=None, boxes=None)
    choices += *map(measure, _MEASURES), Choice("No filter", partial(then, plain))
    return Menu("Filter", choices, list(_SHOWING).index(query.showing))


def sort_menu(query: Query, then: Callable[[Query], object]) -> Menu:
    choices = [
        Choice(label, partial(then, query._replace(order=name)))
        for name, (label, _) in _ORDERS.items()
    ]
    return Menu("Sort by", choices, list(_ORDERS).index(query.order))
