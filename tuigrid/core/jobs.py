"""Long work in a child process, with progress, limits and instant cancel.

A thread would slow the keys, and `multiprocessing` cannot start under a running Textual app.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tuigrid.core.errors import InputError

DEFAULT_MEMORY = 2 << 30
_LONGEST_LINE = 1 << 28


class JobError(Exception):
    """The work ended without a result; the message says why."""


async def run_job(
    function: str,
    arguments: dict[str, Any],
    *,
    on_progress: Callable[[Any], None] | None = None,
    seconds: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Any:
    """Call `package.module:function` as `function(report, **arguments)` and return its result.

    Arguments, the result and whatever is passed to `report` travel as JSON. Cancelling the
    awaiting task kills the child. Compiled code must call back into Python a few times a second,
    or the child cannot notice that its parent has gone.
    """
    request = {"function": function, "arguments": arguments, "memory": memory, "path": sys.path}
    try:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", str(Path(__file__).with_name("job_child.py"))),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            limit=_LONGEST_LINE,
        )
    except OSError as error:
        raise JobError(f"it could not start ({error.strerror})") from None
    assert child.stdin and child.stdout
    try:
        async with asyncio.timeout(seconds):
            child.stdin.write(json.dumps(request).encode() + b"\n")
            while (line := await child.stdout.readline()).endswith(b"\n"):
                match json.loads(line):
                    case ["progress", value] if on_progress:
                        on_progress(value)
                    case ["result", value]:
                        return value
                    case ["refused", cause, source, place]:
                        raise InputError(cause, source, place)
                    case ["failed", why]:
                        raise JobError(why)
            raise JobError("it stopped unexpectedly")
    except TimeoutError:
        raise JobError(f"it ran past its limit of {seconds:g} s") from None
    finally:
        with contextlib.suppress(ProcessLookupError):
            child.kill()
        child.stdin.close()
        await child.stdout.read()  # the child is not reaped until its pipe is empty
        await child.wait()
