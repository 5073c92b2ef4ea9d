"""Turning the bytes of a text file into text. chardet says which encoding they are in."""

import re

from tuigrid.core.errors import InputError
from tuigrid.core.message import Message

LOCAL_ENCODINGS = {
    "cp1252": Message("Western European"),
    "cp1250": Message("Central European"),
    "cp1251": Message("Cyrillic"),
    "gb18030": Message("Simplified Chinese"),
    "big5hkscs": Message("Traditional Chinese"),
    "cp932": Message("Japanese"),
    "cp949": Message("Korean"),
}
_CANDIDATES = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *LOCAL_ENCODINGS]
# A file is mostly boards, which would drown the few words that show its language.
_BOARDS = re.compile(rb"[#$@.*+ \r\n_-]{4,}")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, without a byte-order mark. `encoding` overrides the guess."""
    if encoding is None:
        text = data.decode(_encoding_of(data), "replace")
    else:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            cause = Message("this is not {encoding} text", encoding=encoding)
            raise InputError(cause, line=line) from None
        except (LookupError, ValueError):
            cause = Message("there is no text encoding called {encoding!r}", encoding=encoding)
            raise InputError(cause) from None
    # Joined files keep their marks inside, and DOS editors end a file with Ctrl+Z.
    return text.replace("\ufeff", "").rstrip("\x1a\x00")


def _encoding_of(data: bytes) -> str:
    if data.isascii() and 0 not in data:  # ASCII needs no guess, and chardet takes 0.1 s to load
        return "ascii"
    import chardet

    words = _BOARDS.sub(b"\n", data)
    found = chardet.detect(words, max_bytes=len(words), include_encodings=_CANDIDATES)
    return found["encoding"] or "utf-8"  # None means that it is not text at all
