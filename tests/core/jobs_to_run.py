"""Work for test_jobs.py to run in child processes."""

import os
import threading

from tuigrid.core.errors import InputError


def add(report, numbers):
    print("stray output")
    for number in numbers:
        report(number)
    return sum(numbers)


def wait_for_ever(report):
    report(os.getpid())
    threading.Event().wait()


def refuse(report):
    raise InputError("too odd", "a.txt", 3)


def hoard(report):
    return len(bytearray(1 << 30))
