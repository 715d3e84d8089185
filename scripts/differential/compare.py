"""Comparing simctl's Java ticks with another implementation's, each from the same state."""

import argparse
import json
import math
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from course import JUMP, ROOT, SCRATCH, SNEAK, Course, trace

State = defaultdict[str, Any]
Command = Sequence[str | Path]


class UnavailableError(Exception):
    pass


@dataclass
class Tick:
    """A field that the runner left out reads as 0."""

    course: Course
    before: State
    after: State
    theirs: list[float]  # position and velocity

    @cached_property
    def errors(self) -> list[float]:
        ours = self.after["position"] + self.after["velocity"]
        return [abs(a - b) for a, b in zip(ours, self.theirs, strict=True)]

    def either(self, field: str) -> bool:
        return bool(self.before[field] or self.after[field])

    def holds(self, key: int) -> bool:
        return bool(self.after["keys"] & key)

    def touches(self, name: str, margin: float = 0.0, below: float = 0.0) -> bool:
        """Whether such a block is in a standing box anywhere along the move."""
        ends = list(zip(self.before["position"], self.after["position"], strict=True))
        half = 0.3 + margin
        low = [min(end) - by for end, by in zip(ends, (half, below, half), strict=True)]
        high = [max(end) + by for end, by in zip(ends, (half, 1.8, half), strict=True)]
        return any(block.startswith(name) for block in self.course.within(low, high))

    @property
    def rise(self) -> float:
        return float(self.after["position"][1] - self.before["position"][1])

    @property
    def hit_a_wall(self) -> bool:
        return bool(self.after["hit_x"] or self.after["hit_z"])

    @property
    def stepped_up(self) -> bool:
        return bool(self.after["is_on_ground"] and self.rise > 0)


Test = Callable[[Tick], object]

MOVES: dict[str, Test] = {
    "turning": lambda t: t.after["yaw"] != t.before["yaw"] and t.after["forward"],
    "stepping up": lambda t: t.stepped_up,
    "on a ladder": lambda t: t.course.at(*t.before["position"]).startswith("ladder"),
    "on ice": lambda t: t.before["is_on_ground"] and t.touches("ice", below=0.1),
    "in water": lambda t: t.after["is_in_water"],
    "in a current": lambda t: t.touches("water[level"),
    "in lava": lambda t: t.after["is_in_lava"],
    "swimming": lambda t: t.after["is_swimming"],
    "sneaking": lambda t: t.holds(SNEAK) and t.before["is_on_ground"],
    "gliding": lambda t: t.after["is_gliding"],
    "with speed or slowness": lambda t: t.after["speed"] or t.after["slowness"],
    "a boosted jump": lambda t: (
        t.after["jump_boost"] and t.before["is_on_ground"] and t.holds(JUMP)
    ),
    "levitating": lambda t: t.after["levitation"],
    "falling slowly": lambda t: t.after["slow_falling"] and t.rise < 0,
}


@dataclass(frozen=True)
class Peer:
    name: str
    install: Callable[[], Command]  # gives a command that takes the terrain and the trace
    rounding: float  # the largest difference that its arithmetic accounts for
    causes: dict[str, Test]  # of larger ones; the first that holds is counted


def fetch(folder: Path, *command: str) -> None:
    """Runs a package manager."""
    if not shutil.which(command[0]):
        raise UnavailableError(f"it needs {command[0]}")
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise UnavailableError(f"`{' '.join(command)}` failed: {done.stderr.strip()[-400:]}")


def ticks_of(course: Course, ours: Path, theirs: Path) -> Iterator[Tick]:
    with ours.open() as states, theirs.open() as answers:
        before: State = defaultdict(int)
        for line in states:
            after: State = defaultdict(int, json.loads(line))
            if after["tick"]:
                yield Tick(course, before, after, json.loads(answers.readline()))
            before = after


def kind_of(tick: Tick, peer: Peer) -> str:
    if not all(map(math.isfinite, tick.errors)):
        return "unexplained"
    if max(tick.errors) <= peer.rounding:
        return "rounding" if any(tick.errors) else "bit-equal"
    return next((cause for cause, holds in peer.causes.items() if holds(tick)), "unexplained")


def judge(ticks: Iterator[Tick], peer: Peer) -> dict[str, Any]:
    kinds = Counter({"bit-equal": 0, "rounding": 0, "unexplained": 0})
    moves = {move: {"ticks": 0, "agree": 0} for move in MOVES}
    examples: list[dict[str, Any]] = []
    for tick in ticks:
        kind = kind_of(tick, peer)
        kinds[kind] += 1
        for move in (move for move, holds in MOVES.items() if holds(tick)):
            moves[move]["ticks"] += 1
            moves[move]["agree"] += kind in ("bit-equal", "rounding")
        if kind == "unexplained" and len(examples) < 5:
            examples.append({"before": tick.before, "simctl": tick.after, "theirs": tick.theirs})
    return {"ticks": kinds.total(), "kinds": dict(kinds), "moves": moves, "unexplained": examples}


def measure(peer: Peer, seed: int, ticks: int) -> dict[str, Any]:
    command = peer.install()
    if not (ROOT / "build/libsimctl_sim.a").exists():
        raise UnavailableError("it needs the library: run scripts/build")
    folder, course = SCRATCH / "course", Course(seed)
    course.write(folder, ticks)
    ours, theirs = trace(folder), folder / "answers.jsonl"
    with theirs.open("w") as out:
        subprocess.run([*command, folder / "terrain.json", ours], stdout=out, check=True)
    return judge(ticks_of(course, ours, theirs), peer)


def show(report: dict[str, Any]) -> None:
    print(f"{report['peer']} [{report['evidence']}]: {report['ticks']:,} ticks")
    for kind, count in report["kinds"].items():
        print(f"{count:9,}  {kind}")
    print("Ticks that agree, by move:")
    for move, tally in report["moves"].items():
        print(f"{tally['agree']:9,}  of {tally['ticks']:,} {move}")
    for example in report["unexplained"]:
        print("unexplained:", json.dumps(example))


def main(peer: Peer) -> int:
    """The exit code is 1 for a difference that has no known cause, and 3 if nothing was run."""
    parser = argparse.ArgumentParser(description=f"Compare movement with {peer.name}.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--ticks", type=int, default=100_000)
    parser.add_argument("--format", choices=["pretty", "json"], default="pretty")
    options = parser.parse_args()
    if not 0 < options.ticks <= 10_000_000:
        parser.error("--ticks must be from 1 to 10000000")
    row = {"peer": peer.name, "evidence": "other implementation", "seed": options.seed}
    try:
        report = row | measure(peer, options.seed, options.ticks)
    except UnavailableError as reason:
        text = f"{peer.name}: not measured: {reason}"
        print(json.dumps(row | {"not_measured": str(reason)}) if options.format == "json" else text)
        return 3
    if options.format == "json":
        print(json.dumps(report))
    else:
        show(report)
    return 1 if report["unexplained"] else 0
