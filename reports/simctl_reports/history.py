"""Verdicts and speeds by commit: a folder with one small file for each."""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timezone
from functools import cached_property
from pathlib import Path

from .document import Node, parse, read_text
from .files import name_for
from .outputs import Output, resolve
from .results import FAILURES, VERDICTS, Results
from .speed import Chart, Speed, chart_of, read_speed

FORMAT = 1
SHOWN_COMMITS = 30
MOVES = ("regressed", "fixed", "allow-listed", "no longer measured", "new")

Key = tuple[str, str, str]  # system, row, case


@dataclass(frozen=True)
class Record:
    commit: str
    subject: str
    time: datetime
    verdicts: dict[Key, str]
    speeds: dict[str, Speed]

    @property
    def label(self) -> str:
        return re.sub(r"^([0-9a-f]{7})[0-9a-f]{33,57}(?=\+?$)", r"\1", self.commit)


def record_of(results: Results) -> Record:
    verdicts = {
        (row.system, row.name, case.name): case.verdict
        for row in results.rows
        for case in row.cases
    }
    # Results from a tree with changes must not pass for those of its commit.
    commit = results.commit + "+" * (results.is_dirty and bool(results.commit))
    time = results.time or datetime.now(timezone.utc)
    return Record(commit, results.subject, time, verdicts, results.speeds)


def read_record(node: Node) -> Record:
    if node["simctl_history"].value != FORMAT:
        node["simctl_history"].fail(f"the format {FORMAT}")
    verdicts = {
        (system, row, case): verdict.choice(VERDICTS)
        for system, rows in node["systems"].fields().items()
        for row, cases in rows.fields().items()
        for case, verdict in cases.fields().items()
    }
    speeds = {
        name: read_speed(speed, "value", speed["unit"].text(), speed["more_is_better"].flag())
        for name, speed in node["speeds"].fields().items()
    }
    commit, subject = node["commit"].text(), node["subject"].text("")
    return Record(commit, subject, node["time"].time(), verdicts, speeds)


def record_output(folder: Path, record: Record) -> Output:
    """A history is there to be added to, so a commit's earlier record is replaced unasked."""
    systems: dict[str, dict[str, dict[str, str]]] = {}
    for (system, row, case), verdict in record.verdicts.items():
        systems.setdefault(system, {}).setdefault(row, {})[case] = verdict
    stored = {
        "simctl_history": FORMAT,
        "commit": record.commit,
        "subject": record.subject,
        "time": record.time.isoformat(),
        "systems": systems,
        "speeds": {name: asdict(speed) for name, speed in record.speeds.items()},
    }
    name, text = folder / f"{name_for(record.commit)}.json", json.dumps(stored, indent=1) + "\n"
    return Output(name, resolve(name), text, lambda old: b'"simctl_history"' in old, True)


def move_between(before: str | None, measured: str | None, now: str | None) -> str:
    """`measured` is the latest verdict that was one, so that a gap hides no regression."""
    if now in (None, "not measured"):
        return "no longer measured" if before not in (None, "not measured") else ""
    if measured is None:
        return "new"
    if now == "match":
        return "fixed" if measured != "match" else ""
    if measured in FAILURES:
        return "allow-listed" if now == "defect" else ""
    return "regressed" if now != measured else ""


@dataclass(frozen=True)
class Cell:
    verdict: str | None
    move: str


@dataclass(frozen=True)
class Line:
    key: Key
    cells: list[Cell]

    @property
    def has_moved(self) -> bool:
        return any(cell.move not in ("", "new") for cell in self.cells)

    @property
    def has_trouble(self) -> bool:
        return any(cell.verdict in (*FAILURES, "defect") for cell in self.cells)


@dataclass(frozen=True)
class History:
    """Oldest first, and ending with the commit that the dashboard is of."""

    records: list[Record]

    @property
    def current(self) -> Record:
        return self.records[-1]

    @property
    def previous(self) -> Record | None:
        return self.records[-2] if len(self.records) > 1 else None

    @property
    def shown(self) -> list[Record]:
        return self.records[-SHOWN_COMMITS:]

    def line_of(self, key: Key) -> Line:
        cells: list[Cell] = []
        before = measured = None
        for record in self.records:
            now = record.verdicts.get(key)
            cells.append(Cell(now, move_between(before, measured, now) if cells else ""))
            before, measured = now, measured if now in (None, "not measured") else now
        return Line(key, cells[-SHOWN_COMMITS:])

    @cached_property
    def lines(self) -> dict[Key, Line]:
        keys = dict.fromkeys(key for record in reversed(self.shown) for key in record.verdicts)
        return {key: self.line_of(key) for key in keys}

    @cached_property
    def totals(self) -> list[Counter[str]]:
        """Of each move, for each commit shown."""
        return [
            Counter(line.cells[i].move for line in self.lines.values())
            for i in range(len(self.shown))
        ]

    @cached_property
    def moves(self) -> dict[str, list[Key]]:
        """The cases that moved at the current commit."""
        return {
            move: [key for key, line in self.lines.items() if line.cells[-1].move == move]
            for move in MOVES
        }

    @cached_property
    def charts(self) -> list[Chart]:
        return [
            chart_of(name, [(r.label, r.speeds[name]) for r in self.shown if name in r.speeds])
            for name in dict.fromkeys(name for r in reversed(self.shown) for name in r.speeds)
        ]


def history_up_to(current: Record, folder: Path | None) -> History:
    """A commit that is measured again keeps its place among the others."""
    files = sorted(folder.glob("*.json")) if folder else []
    records = [read_record(parse(read_text(file), str(file))) for file in files]
    time = next((old.time for old in records if old.commit == current.commit), current.time)
    earlier = [old for old in records if old.time <= time and old.commit != current.commit]
    return History([*sorted(earlier, key=lambda old: old.time), replace(current, time=time)])
