"""One run of a program: its commands are answered, its other output kept, and its faults caught.

Pipes cannot be polled on Windows, so a thread reads each of the program's two outputs.
"""

import contextlib
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import IO, NamedTuple

from tuigrid.core.message import Message
from tuigrid.core.text import clean
from tuigrid.games.maze.mouse.arena import Arena
from tuigrid.games.maze.mouse.process import Command, Process
from tuigrid.games.maze.mouse.protocol import MOTIONS, Mouse, NoCommandError

LONGEST_LINE = 100_000
MOST_COMMANDS, MOST_REMARKS = 1_000_000, 100_000  # lines between one move and the next
KEPT_REMARKS = 1000
HANG_SECONDS = 10.0  # seconds of silence that count as a hang
_UNREAD_SECONDS = 2.0  # seconds for which a reply may wait to be read
_LINGER_SECONDS = 0.5  # seconds for which children may keep a program's output open after it exits
_LONGEST_REMARK = 500  # characters of a remark


class Remark(NamedTuple):
    """A line of standard error, or one of standard output that was `ignored`."""

    text: str
    ignored: bool


class Ending(NamedTuple):
    """Why a run ended, and whether that was the program's fault."""

    message: Message
    fault: bool = True


_STOPPED = Ending(Message("The program was stopped."), fault=False)


class Run:
    """Call `watch` a few times a second. A `paced` run moves only when `release` lets it."""

    def __init__(self, arena: Arena, command: Command, *, paced: bool = False) -> None:
        self.mouse, self._paced = Mouse(arena), paced
        self.ending: Ending | None = None
        self.commands = 0
        self.remarks: deque[Remark] = deque(maxlen=KEPT_REMARKS)
        self.remarked = 0
        """How many remarks there have been, kept or not."""
        self._last_move = (0, 0)  # the values of `commands` and `remarked` at the last move
        self._last_command_at, self._replying = time.monotonic(), False
        self._exited_at = 0.0  # the time at which the program was first seen to have exited
        self._held, self._released = threading.Event(), threading.Semaphore(0)
        self._process = Process(command)
        self._readers = [
            threading.Thread(target=work, daemon=True)
            for work in (self._read_commands, self._read_errors)
        ]
        for reader in self._readers:
            reader.start()

    def release(self, seconds: float) -> None:
        """Let the mouse make one move, if the program asks for one within that time."""
        if self._held.wait(seconds):
            self._last_command_at = time.monotonic()
            self._held.clear()
            self._released.release()

    def stop(self, ending: Ending = _STOPPED) -> None:
        self.ending = self.ending or ending
        self._process.end()
        self._released.release()

    def watch(self, hang_seconds: float = HANG_SECONDS) -> None:
        """Notice that the program has ended, or is stuck."""
        if self.ending or self._held.is_set():
            return
        now, status = time.monotonic(), self._process.poll()
        silence = now - self._last_command_at
        if status is not None:
            self._exited_at = self._exited_at or now
            drained = not any(reader.is_alive() for reader in self._readers)
            if drained or min(silence, now - self._exited_at) > _LINGER_SECONDS:
                self.stop(_exit_ending(status))
        elif self._replying and silence > _UNREAD_SECONDS:
            self._stop_for_flooding(Message("it sends commands without reading their replies"))
        elif silence > hang_seconds:
            self.stop(_hang_ending(silence))

    def wait(self, seconds: float) -> Ending:
        """Wait until the program ends, and end it after `seconds`."""
        deadline = time.monotonic() + seconds
        try:
            while not self.ending:
                time.sleep(0.01)
                self.watch(seconds + 1)
                if (now := time.monotonic()) > deadline:
                    self.stop(_time_limit_ending(seconds, silence=now - self._last_command_at))
            return self.ending
        finally:
            self.stop()
            for reader in self._readers:
                reader.join(_LINGER_SECONDS)

    def _stop_for_flooding(self, cause: Message) -> None:
        self.stop(Ending(Message("The program flooded its output: {cause}.", cause=cause)))

    def _lines(self, stream: IO[bytes]) -> Iterator[str]:
        with stream:
            while not self.ending and (line := stream.readline(LONGEST_LINE + 1)):
                if len(line) > LONGEST_LINE:
                    cause = Message("a line is longer than {most:,} bytes", most=LONGEST_LINE)
                    return self._stop_for_flooding(cause)
                yield line.decode(errors="replace").rstrip("\r\n")

    def _add_remark(self, line: str, ignored: bool) -> None:
        self.remarked += 1
        self.remarks.append(Remark(clean(line[:_LONGEST_REMARK]), ignored))
        if self.remarked - self._last_move[1] > MOST_REMARKS:
            cause = Message(
                "over {most:,} lines that are no command, without moving", most=MOST_REMARKS
            )
            self._stop_for_flooding(cause)

    def _read_errors(self) -> None:
        for line in self._lines(self._process.errors):
            self._add_remark(line, ignored=False)

    def _read_commands(self) -> None:
        last = ""
        for line in self._lines(self._process.output):
            # A program that only waits to be reset is paced too, or it would seem to flood.
            if self._paced and (line.startswith(MOTIONS) or line == last == "wasReset"):
                self._last_move = self.commands, self.remarked
                self._held.set()
                self._released.acquire()
            if not self.ending:
                self._answer(last := line)
        with contextlib.suppress(OSError):
            self._process.input.close()

    def _answer(self, line: str) -> None:
        try:
            reply = self.mouse.obey(line)
        except NoCommandError:
            return self._add_remark(line, ignored=True)
        self.commands, self._last_command_at = self.commands + 1, time.monotonic()
        if reply == "ack":
            self._last_move = self.commands, self.remarked
        elif self.commands - self._last_move[0] > MOST_COMMANDS:
            self._stop_for_flooding(
                Message("over {most:,} commands without moving", most=MOST_COMMANDS)
            )
        if reply:
            self._replying = True
            with contextlib.suppress(OSError):  # the program may have ended without its reply
                self._process.input.write(f"{reply}\n".encode())
                self._process.input.flush()
            self._replying = False


def _hang_ending(silence: float) -> Ending:
    message = Message(
        "The program hung: it sent no command for {silence:.0f} s. "
        "Is its output flushed after each line?",
        silence=silence,
    )
    return Ending(message)


def _time_limit_ending(limit: float, silence: float) -> Ending:
    if silence <= limit / 2:
        return Ending(Message("The program was ended at its limit of {limit:g} s.", limit=limit))
    message = Message(
        "The program was ended at its limit of {limit:g} s: it sent no command for "
        "{silence:.0f} s. Is its output flushed after each line?",
        limit=limit,
        silence=silence,
    )
    return Ending(message)


def _exit_ending(status: int) -> Ending:
    if status == 0:
        return Ending(Message("The program ended."), fault=False)
    if status > 0:
        return Ending(Message("The program crashed, with exit status {status}.", status=status))
    if description := signal.strsignal(-status):  # these are the system's own words
        return Ending(Message("The program crashed: {cause}.", cause=description.lower()))
    return Ending(Message("The program crashed: a signal."))
