"""Making the standard streams behave alike on every system."""

import errno
import io
import os
import sys


def prepare_streams() -> None:
    """Text that a stream cannot encode is replaced, and Windows redirects as Unix does."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if sys.platform == "win32" and not _is_console(stream):
                stream.isatty = lambda: False  # type: ignore[method-assign]  # NUL says True
                if stream is not sys.stdin and not os.environ.get("PYTHONIOENCODING"):
                    stream.reconfigure(encoding="utf-8")  # a code page lacks most characters
            if stream is not sys.stdin:
                stream.reconfigure(errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to a pipe that nobody reads an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    def _is_console(stream: io.TextIOWrapper) -> bool:
        if not stream.isatty():
            return False
        handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno())), wintypes.DWORD()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
