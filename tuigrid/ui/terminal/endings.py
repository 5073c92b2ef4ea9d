"""Ending promptly when told to, or when the terminal goes away."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable

_GRACE = 1.0  # seconds for the app to end by itself
_RESTORE = (
    b"\x1b\\\x1b[?2026l"  # the end of a picture, and of a frame, that were cut short
    b"\x1b[?1000;1003;1004;1006;1015;2004;2048l"  # no mouse, focus or paste reports
    b"\x1b[<u\x1b[?7h\x1b[?1049l\x1b[?25h\x1b[0m"  # the usual keys, wrapping, screen and cursor
)


def end_promptly(ask_to_end: Callable[[], object], save: Callable[[], bool]) -> None:
    """On SIGTERM, SIGINT, SIGHUP or a closed terminal, `ask_to_end`; if that stalls, `save` and go.

    Textual blocks for ever on a terminal that takes no output, and then no callback of its event
    loop runs. So both functions are called from signal handlers, which do run.
    """
    if sys.platform == "win32":
        return
    import termios

    modes, asked = termios.tcgetattr(0), threading.Event()

    def end(*_: object) -> None:
        if not asked.is_set():
            asked.set()
            signal.setitimer(signal.ITIMER_REAL, _GRACE)
            ask_to_end()

    def force(*_: object) -> None:
        saved = False
        try:
            saved = save()
            with contextlib.suppress(OSError, termios.error):
                termios.tcsetattr(0, termios.TCSANOW, modes)
                os.write(os.open(os.ttyname(1), os.O_WRONLY | os.O_NONBLOCK), _RESTORE)
        finally:
            os._exit(0 if saved else 2)

    signal.signal(signal.SIGALRM, force)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, end)
    threading.Thread(target=_await_hang_up, daemon=True).start()


def _await_hang_up() -> None:
    """Only the leader of a terminal's session is sure to be sent SIGHUP."""
    if sys.platform != "win32":
        import select

        watch = select.poll()
        watch.register(0, select.POLLHUP)
        if any(happened & select.POLLHUP for _, happened in watch.poll()):
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGHUP)
