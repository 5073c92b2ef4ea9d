"""A record as a small text file that plays on another machine. docs/formats.md describes it."""

import json
import re

from tuigrid.core.errors import InputError
from tuigrid.core.text import split_lines
from tuigrid.storage.declared import parsed
from tuigrid.storage.records import Record

VERSION = 2
SUFFIX = ".replay"


def write_replay(record: Record) -> str:
    fields = record.to_json() | {"check": record.identity}
    lines = (f"{name}: {json.dumps(value)}\n" for name, value in fields.items())
    return f"tuigrid replay {VERSION}\n" + "".join(lines)


def parse_replay(text: str, source: str) -> Record:
    lines = [(n, line.strip()) for n, line in enumerate(split_lines(text), 1) if line.strip()]
    if not lines or not (heading := re.fullmatch(r"tuigrid replay ([0-9]{1,9})", lines[0][1])):
        raise InputError("not a replay: it does not start with 'tuigrid replay'", source)
    if int(heading[1]) > VERSION:
        cause = f"this replay is of format {heading[1]}, which needs a newer tuigrid"
        raise InputError(cause, source)
    fields = {}
    for number, line in lines[1:]:
        name, _, value = line.partition(":")
        try:
            fields[name] = parsed(value)
        except InputError:
            raise InputError(
                "the replay is damaged: this line is unreadable", source, number
            ) from None
    try:
        record = Record.from_json(fields)
    except InputError as error:
        raise InputError(f"the replay is damaged: {error}", source) from None
    if fields.get("check") != record.identity:
        raise InputError("the replay is damaged: its content does not match its check", source)
    return record
