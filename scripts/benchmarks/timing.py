"""Timing two commands side by side with hyperfine."""

import json
import shlex
import statistics
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SIMCTL = ROOT / "build/simctl"
SCRATCH = ROOT / "build/bench"
SEED = "13579"

Command = Sequence[str | Path]


class NotMeasuredError(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    pack: Path
    captures: Path
    cubiomes: Path | None
    quick: bool

    @property
    def rounds(self) -> int:
        return 3 if self.quick else 7


@dataclass(frozen=True)
class Ratio:
    """How many times faster simctl is: the median of the rounds, and their extremes."""

    ratio: float
    lowest: float
    highest: float
    unit: str
    simctl_per_second: float
    peer: str
    peer_per_second: float
    clock: str = "CPU"

    def __str__(self) -> str:
        return (
            f"{self.ratio:.2f} times {self.peer} ({self.lowest:.2f} to {self.highest:.2f}); "
            f"{self.simctl_per_second:,.0f} against {self.peer_per_second:,.0f} "
            f"{self.unit} per {self.clock} second"
        )


def need_packages(*names: str) -> None:
    script = 'source "$0" && need_packages "$@"'
    subprocess.run(["bash", "-ec", script, ROOT / "scripts/setup.sh", *names], check=True)


def generation(settings: Settings, side: int, status: str = "full", threads: int = 1) -> Command:
    """For a square of the vanilla overworld."""
    if not settings.pack.exists():
        raise NotMeasuredError("it needs the vanilla data pack: pass --pack")
    options = [f"--status={status}", f"--threads={threads}", f"--area=0,0:{side - 1},{side - 1}"]
    return [SIMCTL, "gen", "--seed", SEED, "--pack", settings.pack, *options]


def run_each_once(commands: Sequence[Command], may_differ: bool) -> list[dict[str, float]]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    results = SCRATCH / "hyperfine.json"
    lines = [shlex.join(map(str, command)) for command in commands]
    options: Command = ["--shell=none", "--runs=1", "--style=none", "--ignore-failure"]
    subprocess.run(
        ["hyperfine", *options, "--export-json", results, *lines], check=True, capture_output=True
    )
    rows = json.loads(results.read_bytes())["results"]
    for row in rows:
        if row["exit_codes"][0] not in (0, int(may_differ)):
            raise subprocess.CalledProcessError(row["exit_codes"][0], row["command"])
    return list(rows)


def cpu_seconds(*commands: Command, may_differ: bool = False) -> list[float]:
    """One run of each. With `may_differ`, the exit code 1 is no failure."""
    return [row["user"] + row["system"] for row in run_each_once(commands, may_differ)]


def wall_seconds(*commands: Command) -> list[float]:
    return [row["mean"] for row in run_each_once(commands, False)]


def without_start_up(rounds: list[list[float]]) -> list[list[float]]:
    """A round has the times of some commands, then those of their start-ups alone.

    The least start-up is taken off: a round's own may be slow by more than its work takes.
    """
    count = len(rounds[0]) // 2
    starts = [min(times) for times in zip(*rounds, strict=True)][count:]
    return [
        [time - start for time, start in zip(times[:count], starts, strict=True)]
        for times in rounds
    ]


def ratio_of(
    rounds: list[list[float]], count: int, unit: str, peer: str, clock: str = "CPU"
) -> Ratio:
    """Each round is simctl's time and the peer's, for `count` units of work."""
    ratios = [theirs / ours for ours, theirs in rounds]
    ours, theirs = (statistics.median(times) for times in zip(*rounds, strict=True))
    return Ratio(
        statistics.median(ratios),
        min(ratios),
        max(ratios),
        unit,
        count / ours,
        peer,
        count / theirs,
        clock,
    )
