"""Tanks: a busy fight on a real terminal, input, pausing, and the rules headless."""

import statistics
import time

from measure import LEFT, RIGHT, TUIGRID, UP, Terminal, load, running

from tuigrid.games.tanks import bundled_stage, simulate
from tuigrid.games.tanks.measures import SECOND, STAGES

FRAME = 1000 / SECOND
# Water, grass and brick to redraw, four enemies at once, and two players firing without a break.
FIGHT = [*TUIGRID, "tanks", "--stage", 7, "--players", 2, "--difficulty", "hard", "--seed", 1]


def frames(terminal: Terminal, seconds: float) -> float:
    """Bursts of output a second. One that follows 8 ms of silence is a new frame."""
    count, last = 0, time.monotonic()
    end = last + seconds
    while last < end:
        came, now = terminal.read(0.1), time.monotonic()
        count, last = count + bool(came and now - last > 0.008), now
    return count / (last - end + seconds)


def fight() -> None:
    with running(FIGHT, "Lives") as (terminal, _):
        terminal.type("fw" + UP)
        load(terminal, 5)  # until every enemy is out
        samples = []
        for keys in ("a" + RIGHT, "w" + UP, "d" + LEFT, "w" + UP):
            terminal.type(keys)
            samples.append((*load(terminal, 1), frames(terminal, 1.5)))
        busy, written, held, rate = map(statistics.mean, zip(*samples, strict=True))
        terminal.type("p")
        terminal.drain(0.5)
        if "Paused" not in terminal.text:
            raise SystemExit(f"the fight ended too soon to measure:\n{terminal.text}")
        print(f"busy fight at 120x40: {rate:.1f} frames a second (target 30)")
        print(f"busy fight at 120x40: {busy:.0f}% of a core (target under 40%), {held:.0f} MB")
        print(f"busy fight at 120x40: {written / 1000:.0f} KB/s (target under 600 KB/s)")
        busy, written, _ = load(terminal, 5)
        print(f"paused: {busy:.1f}% of a core, {written:.0f} B/s (target 0, 0)")


def response() -> None:
    """From a key to the turned tank, in characters, where a turn can be seen in the output."""
    command = [*TUIGRID, "--ascii", "tanks", "--difficulty", "easy", "--seed", 1]
    with running(command, "Lives") as (terminal, _):
        delays = []
        for press in range(40):
            key, turned = ((LEFT, b"<P1]"), (RIGHT, b"[P1>"))[press % 2]
            end = time.monotonic() + 0.1 + press % 7 / 210  # at every phase of a tick
            while time.monotonic() < end:
                terminal.read(0.002)
            seen, started = len(terminal.output), time.perf_counter()
            terminal.type(key)
            terminal.until(lambda: turned in terminal.output[seen:], 5)  # noqa: B023
            delays.append((time.perf_counter() - started) * 1000)
    middle, worst = statistics.median(delays) / FRAME, max(delays) / FRAME
    print(f"key to picture: {middle:.1f} frames, {worst:.1f} at worst (target 2)")


def headless() -> None:
    ticks, started = 0, time.process_time()
    for number in range(1, STAGES + 1):
        battles = [simulate(bundled_stage(number), seed) for seed in range(20)]
        ticks += sum(battle.tick for battle in battles)
        wins = sum(battle.outcome == "won" for battle in battles)
        print(f"bot, stage {number}: wins {wins}/20 (target {'most' if number == 1 else 'some'})")
    speed = ticks / SECOND / (time.process_time() - started)
    print(f"headless, with the bot: {speed:.0f}x real time (target 100x)")
    idle = [simulate(bundled_stage(1), seed, idle=True) for seed in range(50)]
    lost = sum(battle.tick <= 300 * SECOND and battle.outcome != "won" for battle in idle)
    longest = max(battle.tick for battle in idle) / SECOND
    print(f"idle, stage 1: loses {lost}/50 in five minutes, by {longest:.0f} s (target nearly all)")


if __name__ == "__main__":
    fight()
    response()
    headless()
