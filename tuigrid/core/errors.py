"""The one error that users are meant to see."""

from __future__ import annotations

from tuigrid.core.text import clean


class InputError(ValueError):
    """Something the user gave cannot be used. Reads as `source, line N: cause`."""

    def __init__(self, cause: str, source: object = "", line: int | None = None) -> None:
        self.cause, self.source, self.line = cause, str(source), line
        place = ", ".join(filter(None, [self.source, f"line {line}" if line else ""]))
        super().__init__(clean(f"{place}: {cause}" if place else cause))

    def at(self, source: object) -> InputError:
        """The same error, naming the file that it came from."""
        return type(self)(self.cause, source, self.line)


class LimitError(InputError):
    """The input is beyond one of the stated limits."""
