"""Runs a command on a real pseudo-terminal, and emulates the screen that it draws."""

import codecs
import contextlib
import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

TUIGRID = [sys.executable, "-m", "tuigrid"]
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
QUIT = "\x11"
# pyte would print the private keyboard and mode-query sequences as text.
_PRIVATE = re.compile(r"\x1b\[(?:[<=>][\d;]*[a-z]|\?[\d;]*(?:\$p|u))")


class Terminal:
    def __init__(self, command, size=(80, 24), cwd=None, **environment):
        self.output = b""
        self._shown = 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.fd, self.tty = os.openpty()
        self.resize(*size)
        self.modes_at_start = termios.tcgetattr(self.tty)
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "LC_ALL")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd,
            env=inherited | usual | environment,
            preexec_fn=lambda: os.login_tty(self.tty),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)
        os.close(self.tty)

    def read(self, patience=0.05):
        """Returns how many bytes came."""
        data = b""
        if select.select([self.fd], [], [], patience)[0]:
            with contextlib.suppress(OSError):
                data = os.read(self.fd, 1 << 18)
        self.output += data
        return len(data)

    def drain(self, quiet=0.1):
        """Read until the program has been silent for a moment."""
        return sum(iter(lambda: self.read(quiet), 0))

    def type(self, text):
        data = text.encode()
        for start in range(0, len(data), 768):
            os.write(self.fd, data[start : start + 768])
            if len(data) > 768:
                self.read(0)

    def resize(self, width, height):
        self._feed()
        self._screen.resize(height, width)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def _feed(self):
        fresh = self.output[self._shown :]
        if unfinished := re.search(rb"\x1b[\[\d;<=>?$]*\Z", fresh[-30:]):
            fresh = fresh[: -len(unfinished[0])]
        self._shown += len(fresh)
        self._show(fresh)

    def _show(self, data):
        self._show_text(self._decoder.decode(data))

    def _show_text(self, text):
        self._stream.feed(_PRIVATE.sub("", text))

    @property
    def cells(self):
        self._feed()
        screen = self._screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row) for row in self.cells)

    def until(self, done, patience=40):
        deadline = time.monotonic() + patience
        while not done():
            assert time.monotonic() < deadline, f"gave up waiting at:\n{self.text}"
            self.read()

    def expect(self, pattern):
        self.until(lambda: re.search(pattern, self.text))

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        self.drain(0.01)
        return self.process.returncode
