"""From closing the terminal, or a signal, to the app's end, in the middle of a tank battle."""

import os
import signal
import termios
import time

from measure import TUIGRID, Terminal, running


def close(terminal: Terminal) -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), terminal.fd)


def stall_and_signal(terminal: Terminal) -> None:
    termios.tcflow(terminal.tty, termios.TCOOFF)
    time.sleep(0.5)  # until Textual's queue of output is full
    terminal.process.terminate()


ENDINGS = {
    "the terminal closes": close,
    "SIGTERM": lambda terminal: terminal.process.terminate(),
    "SIGHUP": lambda terminal: terminal.process.send_signal(signal.SIGHUP),
    "SIGTERM, with output stopped": stall_and_signal,
}

if __name__ == "__main__":
    for name, end in ENDINGS.items():
        times = []
        for _ in range(28 if end is close else 5):
            with running([*TUIGRID, "tanks"], "Help") as (terminal, _):
                terminal.type("f")
                for _ in range(10):
                    terminal.read()
                end(terminal)
                started = time.perf_counter()
                while terminal.process.poll() is None and time.perf_counter() - started < 10:
                    terminal.read(0.01)
                times.append(time.perf_counter() - started)
        print(f"{name}: {max(times):.2f} s at worst of {len(times)} (target 2 s)")
