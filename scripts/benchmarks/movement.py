"""Movement ticks a second on the obstacle course, under each edition's rules."""

import statistics
import sys
from dataclasses import dataclass

from timing import ROOT, SCRATCH, Command, Settings, cpu_seconds

sys.path.append(str(ROOT / "scripts/differential"))

from course import Course, build_runner

TICKS = 20_000


@dataclass(frozen=True)
class Rate:
    """The median of the rounds, and their extremes."""

    ticks_per_second: float
    lowest: float
    highest: float

    def __str__(self) -> str:
        return (
            f"{self.ticks_per_second:,.0f} ticks per CPU second "
            f"({self.lowest:,.0f} to {self.highest:,.0f})"
        )


def seconds(command: Command, repeats: int) -> float:
    """A run of no repeats is taken off, so that reading the course is not counted."""
    whole, bare = cpu_seconds([*command, str(repeats)], [*command, "0"])
    return whole - bare


def measure(settings: Settings) -> dict[str, Rate]:
    folder, repeats = SCRATCH / "movement", 20 if settings.quick else 100
    Course(1).write(folder, TICKS)
    runner = build_runner(folder)
    rows = {}
    for edition in ("java", "bedrock"):
        command: Command = [runner, edition, folder / "course.txt"]
        rates = [TICKS * repeats / seconds(command, repeats) for _ in range(settings.rounds)]
        rows[f"movement_{edition}"] = Rate(statistics.median(rates), min(rates), max(rates))
    return rows
