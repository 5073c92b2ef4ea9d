"""Stored data is declared as types, and msgspec checks it against them."""

import json
from typing import Annotated, Any, TypeVar

import msgspec

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message

T = TypeVar("T")
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=10**9)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


def parsed(text: str) -> Any:
    """Parse JSON with Python's `json`, since msgspec refuses a file name that is not UTF-8."""
    try:
        return json.loads(text)
    except (ValueError, TypeError, RecursionError):
        raise InputError(Message("it is not JSON")) from None


def checked(value: Any, kind: type[T]) -> T:
    """A value from JSON, as the declared type. An InputError says where it does not fit."""
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except (msgspec.ValidationError, RecursionError) as error:
        raise InputError(str(error)) from None


def plain(value: object) -> Any:
    """A declared value in JSON's own types."""
    return msgspec.to_builtins(value, str_keys=True)
