"""Something to tell the user, held as an id and its arguments until a view puts it into words."""

from __future__ import annotations

import re
from dataclasses import dataclass

# `{name}`, `{name!r}` for a value in quotes, or `{name:,}`, `{name:g}`, `{name:.1f}`, `{name:.0%}`.
PLACEHOLDER = re.compile(r"\{(\w+)(!r)?(?::(,?(?:\.\d)?[fg%]?))?\}")
# A stored message may come from someone else's file, so its words are kept within bounds.
_MOST_PLACEHOLDERS, _LONGEST_ARGUMENT = 20, 10_000


@dataclass(init=False)
class Message:
    """`Message("Move {number} is not possible", number=3)`. `str` gives its words.

    As in gettext, the id is the whole English sentence with named placeholders, and is always a
    literal. Only a view or the command line calls `str`, and no code reads the words back.
    """

    id: str
    arguments: dict[str, str | int | float | Message | list[str | Message]]
    plural_id: str = ""
    """The id to use when the argument `count` is not 1."""

    def __init__(self, id: str, /, **arguments: Argument) -> None:
        self.id, self.arguments, self.plural_id = id, arguments, ""

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        is_plural = self.plural_id and self.arguments.get("count") != 1
        values = {name: _worded(value) for name, value in self.arguments.items()}

        def fill(found: re.Match[str]) -> str:
            name, quoted, style = found.groups()
            try:
                return repr(values[name]) if quoted else format(values[name], style or "")
            except (KeyError, ValueError, OverflowError):
                return found[0]

        return PLACEHOLDER.sub(fill, self.plural_id if is_plural else self.id, _MOST_PLACEHOLDERS)


Words = Message | str
"""A plain `str` is shown as it is: a user's title, the system's error, or English from old data."""
Argument = Words | int | float | list[Words]


def plural(singular_id: str, plural_id: str, count: int, /, **arguments: Argument) -> Message:
    """`plural("{count} box", "{count:,} boxes", 3)`."""
    message = Message(singular_id, count=count, **arguments)
    message.plural_id = plural_id
    return message


def _worded(value: Argument) -> str | int | float:
    if isinstance(value, int | float):
        return value
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text[:_LONGEST_ARGUMENT]
