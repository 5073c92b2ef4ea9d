"""A terminal with real pixels: it answers questions by a script, and decodes the pictures."""

import base64
import fcntl
import re
import struct
import termios
import time
import zlib

from PIL import Image

from tests.terminal import Terminal
from tuigrid.ui.graphics.kitty import MARKS

FEATURES, NAME, KEYS, CELL = "\x1b[c", "\x1b[>q", "\x1b[?u", "\x1b[16t"
KITTY = {
    NAME: "\x1bP>|kitty(0.41.1)\x1b\\",
    KEYS: "\x1b[?27u",
    "a=q": "\x1b_Gi=31;OK\x1b\\",
    FEATURES: "\x1b[?62;c",
}
XTERM = {
    NAME: "\x1bP>|XTerm(379)\x1b\\",
    "\x1b[?1;1;0S": "\x1b[?1;0;256S",
    FEATURES: "\x1b[?63;1;2;4;6;9;15;22c",
}
_PLACEHOLDER = "\U0010eeee"
_TOKEN = re.compile(
    r"\x1bPtmux;(?P<tmux>(?:[^\x1b]|\x1b\x1b)*)\x1b\\"
    r"|\x1b_G(?P<keys>[^;\x1b]*);?(?P<payload>[^\x1b]*)\x1b\\"
    r"|\x1bP[\d;]*q(?P<sixel>[^\x1b]*)\x1b\\"
    rf"|{_PLACEHOLDER}(?P<marks>[^\x1b]{{3}})"
    rf"|(?P<text>(?:[^\x1b{_PLACEHOLDER}]|\x1b[78]|\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07]*\x07)+)"
)


class PixelTerminal(Terminal):
    """`answers` maps a question to its reply, which comes `late`, or in `pieces` of that size."""

    def __init__(self, command, answers, size=(80, 24), cell=(10, 20), late=0, pieces=0, **more):
        self.answers, self.cell, self.late, self.pieces = answers, cell, late, pieces
        self.images, self.placements, self.passed_through = {}, {}, 0
        self._asked, self._due, self._loading = 0, [], None
        self._patches = {}  # by cell: what was in it, and an image's number and place, or pixels
        self._unread = ""
        super().__init__(command, size, **more)

    def resize(self, width, height):
        super().resize(width, height)
        size = height, width, width * self.cell[0], height * self.cell[1]
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", *size))

    def read(self, patience=0.05):
        count = super().read(patience)
        if self.answers:
            pattern = "|".join(map(re.escape, sorted(self.answers, key=len, reverse=True)))
            for found in re.compile(pattern.encode()).finditer(self.output, self._asked):
                self._due.append((time.monotonic() + self.late, self.answers[found[0].decode()]))
                self._asked = found.end()
            self._asked = max(self._asked, len(self.output) - 40)
        while self._due and self._due[0][0] <= time.monotonic():
            reply = self._due.pop(0)[1]
            for start in range(0, len(reply), size := self.pieces or len(reply)):
                self.type(reply[start : start + size])
                time.sleep(0.005 if self.pieces else 0)  # so that each is a read of its own
        return count

    def _show(self, data):
        text, at = self._unread + self._decoder.decode(data), 0
        while found := _TOKEN.match(text, at):
            at = found.end()
            if found["text"]:
                self._show_text(found["text"])
            elif found["marks"]:
                self._placeholder(*map(MARKS.index, found["marks"]))
            elif found["sixel"]:
                self._sixel(decode_sixel(found["sixel"]))
            elif found["keys"]:
                self._kitty(found["keys"], found["payload"])
            elif inner := _TOKEN.match(found["tmux"].replace("\x1b\x1b", "\x1b")):
                self.passed_through += 1
                if inner["keys"]:
                    self._kitty(inner["keys"], inner["payload"])
        self._unread = text[at:]

    def _show_text(self, text):
        self._ink = int(inks[-1]) if (inks := re.findall(r"\[38;5;(\d+)m", text)) else self._ink
        super()._show_text(text)

    _ink = 0

    def _cover(self, x, y, patch):
        """Writing to a cell puts a new object in it, which is how a covered patch is known."""
        line = self._screen.buffer[y]
        line[x] = line[x]._replace(data=" ")
        self._patches[x, y] = line[x], patch

    def _placeholder(self, row, column, page):
        x, y = self._screen.cursor.x, self._screen.cursor.y
        self._screen.draw(" ")
        self._cover(x, y, (page << 24 | self._ink, column, row))

    def _sixel(self, image):
        (width, height), cursor = self.cell, self._screen.cursor
        assert cursor.y + image.height // height < self._screen.lines, "it would scroll"
        for y in range(0, image.height, height):
            for x in range(0, image.width, width):
                patch = image.crop((x, y, x + width, y + height))
                self._cover(cursor.x + x // width, cursor.y + y // height, patch)

    def _kitty(self, keys, payload):
        assert len(payload) <= 4096
        keys = dict(pair.split("=") for pair in keys.split(","))
        keys = {key: int(value) if value.isdigit() else value for key, value in keys.items()}
        if "m" in keys:
            first, data = self._loading or (keys, "")
            self._loading = (first, data + payload) if keys["m"] else None
            if not keys["m"]:
                pixels = zlib.decompress(base64.b64decode(data + payload))
                image = Image.frombytes("RGBA"[: first["f"] // 8], (first["s"], first["v"]), pixels)
                self._delete(first["i"], None)
                self.images[first["i"]] = image, first.get("c"), first.get("r")
        elif keys["a"] == "p":
            assert keys["i"] in self.images and (keys["X"], keys["Y"]) < self.cell
            cursor = self._screen.cursor
            at = cursor.x * self.cell[0] + keys["X"], cursor.y * self.cell[1] + keys["Y"]
            self.placements[keys["i"], keys["p"]] = at, keys
        elif keys["a"] == "d":
            self._delete(keys["i"], keys.get("p"))

    def _delete(self, number, name):
        for placed in [each for each in self.placements if each[0] == number]:
            if name in (None, placed[1]):
                del self.placements[placed]
        if name is None:
            self.images.pop(number, None)

    def pixels(self):
        """All the pictures on the screen, and clear wherever there is none."""
        self._feed()
        (width, height), screen = self.cell, self._screen
        shot = Image.new("RGBA", (screen.columns * width, screen.lines * height))
        for (x, y), (held, patch) in self._patches.items():
            if screen.buffer[y].get(x) is held:
                if isinstance(patch, tuple):
                    if patch[0] not in self.images:
                        continue
                    (image, columns, rows), across, down = self.images[patch[0]], *patch[1:]
                    if image.size != (columns * width, rows * height):  # the font has changed
                        continue
                    left, top = across * width, down * height
                    patch = image.crop((left, top, left + width, top + height))
                shot.paste(patch, (x * width, y * height))
        for at, keys in sorted(self.placements.values(), key=lambda placed: placed[1]["z"]):
            image = self.images[keys["i"]][0].convert("RGBA")
            if "w" in keys:
                x, y = keys["x"], keys["y"]
                image = image.crop((x, y, x + keys["w"], y + keys["h"]))
            if "c" in keys:
                image = image.resize((keys["c"] * width, keys["r"] * height), Image.BILINEAR)
            shot.alpha_composite(image, at)
        return shot


def decode_sixel(text):
    width, height, body = re.fullmatch(r'"1;1;(\d+);(\d+)(.*)', text).groups()
    width, height = int(width), int(height)
    numbers, palette = bytearray(width * height), bytearray(768)
    x = top = ink = 0
    for colour, levels, repeat, run, move in re.findall(
        r"#(\d+)(?:;2;([\d;]+))?|(?:!(\d+))?([?-~])|([$-])", body
    ):
        if colour:
            ink = int(colour)
            if levels:
                palette[3 * ink : 3 * ink + 3] = (int(n) * 255 // 100 for n in levels.split(";"))
        elif move:
            x, top = 0, top + 6 * (move == "-")
        else:
            six, count = ord(run) - ord("?"), int(repeat or 1)
            assert x + count <= width and top + six.bit_length() <= height
            for row in range(six.bit_length()):
                if six >> row & 1:
                    start = (top + row) * width + x
                    numbers[start : start + count] = bytes([ink]) * count
            x += count
    image = Image.frombytes("P", (width, height), bytes(numbers))
    image.putpalette(palette)
    return image.convert("RGB")
