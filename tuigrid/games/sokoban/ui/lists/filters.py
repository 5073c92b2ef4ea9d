"""The browser's menus for narrowing and ordering a list of levels."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from tuigrid.core.text import narrow
from tuigrid.games.sokoban.library.index import ORDERS, Bounds, Query, Showing
from tuigrid.ui.dialogs.common import Choice, Menu, Prompt

_MOST = 99_999
_MEASURES = {"side": "Longer side", "boxes": "Boxes"}


def parse_bounds(text: str) -> Bounds | None:
    if not text:
        return None
    found = re.fullmatch(r"([0-9]{0,5}) *(-?) *([0-9]{0,5})", narrow(text))
    if found and (found[2] or not found[3]):
        least = int(found[1] or 0)
        if least <= (most := int(found[3] or _MOST) if found[2] else least):
            return least, most
    raise ValueError("Type a number, or a range such as 4-8, 10- or -6.")


def _written(bounds: Bounds | None) -> str:
    if bounds is None:
        return ""
    least, most = bounds
    return str(least) if least == most else f"{least or ''}-{most if most < _MOST else ''}"


def described(query: Query) -> str:
    """Its filters and order, in a few words."""
    words: list[str] = [query.showing] if query.showing != "all" else []
    words += (f"{name} {_written(b)}" for name in _MEASURES if (b := getattr(query, name)))
    return ", ".join([*words, *([f"by {query.order}"] if query.order != "collection" else [])])


def filter_menu(
    query: Query, then: Callable[[Query], object], show: Callable[[Prompt[Any]], None]
) -> Menu:
    def measure(name: str) -> Choice:
        def change(bounds: Any) -> None:
            then(query._replace(**{name: bounds}))

        label, now = _MEASURES[name], _written(getattr(query, name))
        about = "A number, or a range such as 4-8. Leave it empty for any."
        ask = partial(show, Prompt(label, about, change, parse_bounds, now))
        return Choice(f"{label}…", ask, detail=now or "any")

    kinds = get_args(Showing)
    choices = [Choice(kind.title(), partial(then, query._replace(showing=kind))) for kind in kinds]
    plain = query._replace(showing="all", side=None, boxes=None)
    choices += *map(measure, _MEASURES), Choice("No filter", partial(then, plain))
    return Menu("Filter", choices, kinds.index(query.showing))


def sort_menu(query: Query, then: Callable[[Query], object]) -> Menu:
    choices = [Choice(name.title(), partial(then, query._replace(order=name))) for name in ORDERS]
    return Menu("Sort by", choices, list(ORDERS).index(query.order))
