"""The pictures to choose from: those built in, and copies of the user's own in the store."""

import hashlib
import io
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec import Struct
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from tuigrid.core import paths
from tuigrid.core.errors import InputError
from tuigrid.core.message import Message, Words
from tuigrid.games.puzzle import GAME
from tuigrid.games.puzzle.rules import BUILT_IN_TITLES
from tuigrid.storage.declared import checked
from tuigrid.storage.store import Store

BUILT_IN = tuple(BUILT_IN_TITLES)
LONGEST_SIDE = 400
LONGEST_DETAIL = 2400
LONGEST_TITLE = 60
_DETAIL_PREFIX = "detail:"
MOST_KEPT = 12
_PIXEL_ART_SIDE = 200  # a picture with shorter sides is taken to be pixel art
_PREFIX = "picture:"
_ALIKE = 10  # of 255: two tiles are alike if no sixteenth of them differs by more in any colour


class _Saved(Struct):
    title: str
    png: bytes


class _SavedDetail(Struct):
    jpeg: bytes


class Picture(NamedTuple):
    """`image` is small, and quick to load. `detail` loads a large copy, where there is one."""

    key: str
    title: Words
    image: Image.Image
    detail: Callable[[], Image.Image | None] = lambda: None

    def sharp(self, width: int, height: int) -> Image.Image:
        """Return the picture trimmed to that size, from the large copy if that is needed."""
        enough = self.image.width >= width and self.image.height >= height
        return _trimmed(self.image if enough else self.detail() or self.image, width, height)

    def fitted(self, width: int, height: int) -> list[list[int]]:
        """Return rows of 0xRRGGBB of that size. The edges are trimmed, never stretched."""
        data = _trimmed(self.image, width, height).tobytes()
        pixels = [
            r << 16 | g << 8 | b for r, g, b in zip(data[::3], data[1::3], data[2::3], strict=True)
        ]
        return [pixels[start : start + width] for start in range(0, len(pixels), width)]

    def alike(self, columns: int, rows: int, width: int, height: int) -> set[int]:
        """Return the tiles that could be taken for another, in a picture of that size."""
        small = _trimmed(self.image, width, height).resize(
            (4 * columns, 4 * rows), Image.Resampling.BOX
        )
        corners = [(4 * x, 4 * y) for y in range(rows) for x in range(columns)][:-1]
        samples = [small.crop((x, y, x + 4, y + 4)).tobytes() for x, y in corners]
        found: set[int] = set()
        for tile, sample in enumerate(samples, 1):
            for other, second in enumerate(samples[tile:], tile + 1):
                if (
                    abs(sample[0] - second[0]) <= _ALIKE
                    and not (tile in found and other in found)
                    and all(abs(a - b) <= _ALIKE for a, b in zip(sample, second, strict=True))
                ):
                    found |= {tile, other}
        return found


def _trimmed(image: Image.Image, width: int, height: int) -> Image.Image:
    across, down = image.size
    zoom = max(width / across, height / down)
    x, y = max(across - width / zoom, 0) / 2, max(down - height / zoom, 0) / 2
    pixel_art = zoom >= 2 and max(image.size) < _PIXEL_ART_SIDE  # enlarged without smoothing
    method = Image.Resampling.NEAREST if pixel_art else Image.Resampling.LANCZOS
    return image.resize((width, height), method, (x, y, across - x, down - y))


@lru_cache(maxsize=2)
def built_in(name: str) -> Picture:
    path = paths.LEVELS / GAME / f"{name}.png"

    def detail() -> Image.Image:
        return _decode_detail(path.with_suffix(".jpg").read_bytes())

    return Picture(name, BUILT_IN_TITLES[name], _decode(path.read_bytes()), detail)


def keys(store: Store) -> list[str]:
    return [*BUILT_IN, *store.keys(GAME, _PREFIX)]


def find(store: Store, key: str) -> Picture:
    """Return the picture with this key, or the first built-in one if it is no longer kept."""
    stored = partial(_stored, store, key)
    own = store.restore(GAME, key, _Saved, stored) if key.startswith(_PREFIX) else None
    return own or built_in(key if key in BUILT_IN else BUILT_IN[0])


def add(store: Store, value: Mapping[str, str]) -> Picture:
    """Store what `files.read_picture` returned, so that the file is not needed again."""
    key = _PREFIX + hashlib.sha256(value["png"].encode()).hexdigest()[:16]
    store.save(GAME, key, {"title": value["title"], "png": value["png"]})
    if "jpeg" in value:  # it is stored apart, since drawing in half blocks never needs it
        store.save(GAME, _DETAIL_PREFIX + key, {"jpeg": value["jpeg"]})
    for old in store.keys(GAME, _PREFIX)[MOST_KEPT:]:
        store.forget(GAME, old)
        store.forget(GAME, _DETAIL_PREFIX + old)
    return _stored(store, key, checked(value, _Saved))


def _stored(store: Store, key: str, saved: _Saved) -> Picture:
    def detail() -> Image.Image | None:
        return store.restore(
            GAME, _DETAIL_PREFIX + key, _SavedDetail, lambda row: _decode_detail(row.jpeg)
        )

    return Picture(
        key, saved.title[:LONGEST_TITLE] or Message("Picture"), _decode(saved.png), detail
    )


def _decode_detail(jpeg: bytes) -> Image.Image:
    from PIL.JpegImagePlugin import JpegImageFile

    return _decode(jpeg, JpegImageFile, LONGEST_DETAIL)


def _decode(
    data: bytes, kind: Callable[[io.BytesIO], Image.Image] = PngImageFile, most: int = LONGEST_SIDE
) -> Image.Image:
    """Decode with one known decoder. `Image.open` would load four more before the first frame."""
    try:
        image = kind(io.BytesIO(data))
        if max(image.size) > most:
            raise InputError(Message("the saved picture is too large"))
        return image.convert("RGB")
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(Message("the saved picture is damaged")) from error
