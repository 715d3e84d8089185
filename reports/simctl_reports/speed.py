"""Benchmark figures, and their charts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .document import Node


@dataclass(frozen=True)
class Speed:
    """One benchmark's result: the median of its rounds, and the lowest and highest round."""

    value: float
    lowest: float
    highest: float
    unit: str
    more_is_better: bool

    @property
    def figure(self) -> str:
        return f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"

    def compared_with(self, earlier: Speed) -> str:
        """Describes the change in words. It counts as one only if the two ranges do not overlap."""
        if self.lowest <= earlier.highest and earlier.lowest <= self.highest:
            return "within noise"
        if min(self.value, earlier.value) <= 0:
            return "not comparable"
        gain = self.value / earlier.value if self.more_is_better else earlier.value / self.value
        direction = "faster" if gain > 1 else "slower"
        return f"{max(gain, 1 / gain):.2f} times {direction}"


def read_speed(node: Node, key: str, unit: str, more_is_better: bool) -> Speed:
    """Reads a speed whose median is in the field `key`."""
    value, lowest, highest = (node[each].number() for each in (key, "lowest", "highest"))
    if not lowest <= value <= highest:
        node.fail(f"lowest <= {key} <= highest")
    return Speed(value, lowest, highest, unit, more_is_better)


def read_benchmark(node: Node) -> Speed:
    """Reads a benchmark of scripts/bench.

    Its figure is its `ratio` to a peer if it has one. Otherwise the figure is its first field,
    whose name gives the unit.
    """
    if node["ratio"]:
        return read_speed(node, "ratio", f"times {node['peer'].text()}", True)
    key = next(iter(node.fields()))
    unit = f"{key.replace('_', ' ')} {node['unit'].text('')}".strip()
    return read_speed(node, key, unit, key.endswith("per_second"))


@dataclass(frozen=True)
class Point:
    """One commit on a chart, with the ends of the bar that shows its lowest and highest round."""

    commit: str
    speed: Speed
    x: float
    y: float
    lowest_y: float
    highest_y: float


@dataclass(frozen=True)
class Chart:
    """One benchmark by commit.

    Coordinates are percentages of the plot's size, measured from its top left corner. The vertical
    axis shows values from 0 to `top`.
    """

    name: str
    top: float
    points: list[Point]

    @property
    def change(self) -> str:
        """How the last point compares with the one before it, in words."""
        if len(self.points) < 2:
            return ""
        return self.points[-1].speed.compared_with(self.points[-2].speed)


def round_up(value: float) -> float:
    """Returns a round number above `value`, for the top of a chart's axis."""
    if value < 1e-12:
        return 1
    power = 10.0 ** math.floor(math.log10(value))
    return next((step * power for step in (1, 2, 3, 4, 6, 8) if step * power > value), 10 * power)


def chart_of(name: str, series: Sequence[tuple[str, Speed]]) -> Chart:
    """Lays out the chart of one benchmark's speeds, which are given oldest first.

    A figure in a different unit from the latest one, such as a ratio to another peer, is left out.
    """
    series = [(commit, speed) for commit, speed in series if speed.unit == series[-1][1].unit]
    top = round_up(max(speed.highest for _, speed in series))

    # A benchmark that subtracts one time from another can give a negative figure. It is drawn at 0.
    def height(value: float) -> float:
        return round(100 - 100 * max(value, 0) / top, 2)

    points = [
        Point(
            commit,
            speed,
            round(100 * (i + 0.5) / len(series), 2),
            *map(height, (speed.value, speed.lowest, speed.highest)),
        )
        for i, (commit, speed) in enumerate(series)
    ]
    return Chart(name, top, points)
