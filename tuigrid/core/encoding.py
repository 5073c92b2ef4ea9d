"""Turning the bytes of a text file into text, whoever saved it.

General detectors misread short titles, so this tries the few encodings that level files use.
"""

import codecs
import re
from collections.abc import Callable

from tuigrid.core.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 4000  # characters that decide between the double-byte encodings

# The two-byte codes of everyday characters: punctuation, kana and the first level of ideographs.
_COMMON: dict[str, Callable[[int], bool]] = {
    "gb18030": lambda code: (
        code & 0xFF >= 0xA1 and (0xB0A1 <= code <= 0xD7F9 or 0xA1A1 <= code <= 0xA3FE)
    ),
    "cp950": lambda code: 0xA140 <= code <= 0xA1FE or 0xA440 <= code <= 0xC67E,
    "cp932": lambda code: 0x8140 <= code <= 0x8396 or 0x889F <= code <= 0x9872,
}
# A short Big5 title is often fair GBK too. Then the reading with more of these words wins.
_FREQUENT = frozenset(
    "的一是不了在人有我他这這个個们們中来來上大为為和国國地到以说說时時要就出会會可也你对對生能而子"
    "那得于於着著下自之年过過发發后後作里裡用道行所然家种種事成方多经經么麼去法学學如都同现現当當没"
    "沒动動面起看定天分还還进進好小部其些主样樣理心本前开開但因只从從想实實日力长長十无無明第二三四"
    "五六七八九百千山水火木金土风風花月星门門路城关關卡推箱迷宫宮仓倉库庫简簡单單难難易级級初高新题題"
)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, without a byte-order mark. `encoding` overrides the guess."""
    if encoding is None:
        text = data.decode(_guess(data), "replace")
    else:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(f"this is not {encoding} text", line=line) from None
        except (LookupError, ValueError):
            raise InputError(f"there is no text encoding called {encoding!r}") from None
    # Joined files keep their marks inside, and DOS editors end a file with Ctrl+Z.
    return text.replace("\ufeff", "").rstrip("\x1a\x00")


def _guess(data: bytes) -> str:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    head = data[:2000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 5 and min(even, odd) < len(head) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    if _strict(data, "utf-8") is not None:
        return "utf-8"
    if _is_western(data):
        return "cp1252"
    scores = {name: _likelihood(data, name) for name in _COMMON}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best][0] > 0.3 else "cp1252"


def _strict(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _is_western(data: bytes) -> bool:
    """Accents stand alone among plain letters; double-byte text has a high byte at every other."""
    words = [found[0] for found in re.finditer(rb"[@-~\x80-\xff]+", data[:200_000])]
    accented = b"".join(word for word in words if not word.isascii())
    high = sum(byte > 0x7F for byte in accented)
    paired = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", accented)))
    return high < 0.45 * len(accented) and paired <= 0.2 * high


def _likelihood(data: bytes, encoding: str) -> tuple[float, int]:
    """The share of everyday characters, and the number of very frequent ones."""
    wide = re.sub(r"[\x00-\x7f]+", "", _strict(data, encoding) or "")[:_SAMPLE]
    codes = (int.from_bytes(character.encode(encoding, "replace")) for character in wide)
    share = sum(map(_COMMON[encoding], codes)) / len(wide) if wide else 0
    return share, sum(map(_FREQUENT.__contains__, wide))
