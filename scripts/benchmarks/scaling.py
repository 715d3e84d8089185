"""How generation scales: with threads, from the first chunk, and over a large area."""

import os
import shlex
import statistics
import subprocess
from dataclasses import dataclass

from timing import Command, Ratio, Settings, cpu_seconds, generation, ratio_of, wall_seconds

ORDERS = ("positional", "patch", "raster")
LARGE_SIDE, TENTH_SIDE = 317, 100


@dataclass(frozen=True)
class StartUp:
    """The time to the first chunk, in chunks that follow it: the median, and the extremes."""

    chunks: float
    lowest: float
    highest: float
    milliseconds: float

    def __str__(self) -> str:
        return (
            f"{self.milliseconds:.0f} ms, which is as long as {self.chunks:.0f} more chunks take "
            f"({self.lowest:.0f} to {self.highest:.0f})"
        )


@dataclass(frozen=True)
class Footprint:
    """Of one run. `growth` is its time over that of a tenth of the area."""

    mebibytes: float
    lowest: float
    highest: float
    chunks: int
    growth: float

    def __str__(self) -> str:
        return (
            f"{self.mebibytes:.0f} MiB for {self.chunks:,} chunks; "
            f"ten times the area costs {self.growth:.1f} times as much"
        )


def thread_gain(settings: Settings, order: str) -> Ratio:
    side = 48 if settings.quick else 64
    two, one = ([*generation(settings, side, threads=n), f"--order={order}"] for n in (2, 1))
    rounds = [wall_seconds(two, one) for _ in range(settings.rounds)]
    return ratio_of(rounds, side * side, "chunks", "one thread", clock="wall")


def machine_gain(settings: Settings) -> Ratio:
    """Two processes that share nothing show what a second core is worth on this machine."""
    side = 16 if settings.quick else 24
    line = shlex.join(map(str, generation(settings, side)))
    together, in_turn = (["sh", "-c", f"{line} {joint} {line}; wait"] for joint in "&;")
    rounds = [wall_seconds(together, in_turn) for _ in range(settings.rounds)]
    return ratio_of(rounds, 2 * side * side, "chunks", "one process at a time", clock="wall")


def measure_threads(settings: Settings) -> dict[str, Ratio]:
    rows = {f"threads_{order}": thread_gain(settings, order) for order in ORDERS}
    return rows | {"two_processes": machine_gain(settings)}


def measure_start_up(settings: Settings) -> dict[str, StartUp]:
    """The first chunk is finished, so it pays for the rings of terrain and features around it."""
    side = 16
    commands = generation(settings, 1), generation(settings, side)
    rounds = [cpu_seconds(*commands) for _ in range(2 * settings.rounds + 1)]
    costs = [first / (many - first) * (side * side - 1) for first, many in rounds]
    milliseconds = statistics.median(first for first, _ in rounds) * 1000
    return {"start_up": StartUp(statistics.median(costs), min(costs), max(costs), milliseconds)}


def seconds_and_mebibytes(command: Command) -> tuple[float, float]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure_area(settings: Settings) -> dict[str, Footprint]:
    small, _ = seconds_and_mebibytes(generation(settings, TENTH_SIDE))
    large, peak = seconds_and_mebibytes(generation(settings, LARGE_SIDE))
    growth = large / LARGE_SIDE**2 / (small / TENTH_SIDE**2) * 10
    return {"area": Footprint(peak, peak, peak, LARGE_SIDE**2, growth)}
