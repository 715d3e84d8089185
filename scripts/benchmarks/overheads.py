"""What should cost little: a digest at every tick, and chunks in which nothing happens."""

import json
import statistics
from dataclasses import dataclass

import living
import redstone
from timing import SCRATCH, SIMCTL, Command, Settings, cpu_seconds, without_start_up

IDLE_TICKS = 2_000_000


@dataclass(frozen=True)
class Overhead:
    """The median of the rounds, and their extremes."""

    times: float
    lowest: float
    highest: float
    against: str

    def __str__(self) -> str:
        return f"{self.times:.2f} times {self.against} ({self.lowest:.2f} to {self.highest:.2f})"


def overhead(ratios: list[float], against: str) -> Overhead:
    return Overhead(statistics.median(ratios), min(ratios), max(ratios), against)


def idle_milliseconds(side: int, settings: Settings) -> float:
    steps = [*living.loading(side, side), (0, "gamerule random_tick_speed 0")]
    return living.milliseconds(living.Work("void", steps, IDLE_TICKS), settings)


def recording(name: str, settings: Settings) -> Overhead:
    """A run of no ticks is taken off each, so that the first and last digests are not counted."""
    folder = settings.captures / "ticks/bench"
    workload = json.loads((folder / f"{name}.workload.json").read_bytes())
    session = redstone.write_session(
        name, folder / workload["structure"], workload, workload["inputs"]
    )
    replay: Command = [SIMCTL, "replay", session, "--threads=1", "--until"]
    keeping: Command = ["-o", SCRATCH / "recorded.run", "--overwrite"]
    commands = [
        [*replay, until, *more] for until in (str(workload["ticks"]), "0") for more in (keeping, [])
    ]
    rounds = without_start_up([cpu_seconds(*commands) for _ in range(settings.rounds)])
    return overhead([kept / plain for kept, plain in rounds], "the replay that keeps no run")


def measure(settings: Settings) -> dict[str, Overhead]:
    living.build_timer()
    idle = [
        idle_milliseconds(100, settings) / idle_milliseconds(1, settings)
        for _ in range(settings.rounds)
    ]
    rows = {"idle": overhead(idle, "one chunk's tick")}
    if (settings.captures / "ticks/bench").is_dir():
        rows |= {f"recording_{name}": recording(name, settings) for name in redstone.REPEATS}
    return rows
