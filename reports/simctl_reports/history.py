"""Verdicts and speeds by commit, stored in a folder with one small file for each commit."""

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
VERDICT_CHANGES = ("regressed", "fixed", "allow-listed", "no longer measured", "new")

CaseKey = tuple[str, str, str]  # system, row, case


@dataclass(frozen=True)
class Record:
    """What the history keeps about one commit."""

    commit: str
    subject: str
    time: datetime
    verdicts: dict[CaseKey, str]
    speeds: dict[str, Speed]

    @property
    def label(self) -> str:
        """The commit's name, with a full git hash shortened to seven digits."""
        return re.sub(r"^([0-9a-f]{7})[0-9a-f]{33,57}(?=\+?$)", r"\1", self.commit)


def record_of(results: Results) -> Record:
    verdicts = {
        (row.system, row.name, case.name): case.verdict
        for row in results.rows
        for case in row.cases
    }
    commit = results.commit
    if commit and results.is_dirty:
        # Results from a work tree with uncommitted changes must not be taken for the commit's own.
        commit += "+"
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
    """Returns the file that stores a record.

    A history folder is meant to be updated, so an earlier record of the same commit is replaced
    without --overwrite.
    """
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
    return Output(
        name,
        resolve(name),
        text,
        is_same_kind=lambda old: b'"simctl_history"' in old,
        may_overwrite=True,
    )


def verdict_change(previous: str | None, last_measured: str | None, current: str | None) -> str:
    """Returns which of VERDICT_CHANGES a case underwent at a commit, or "" for none.

    `previous` is its verdict at the commit just before, and None means that the case was absent.
    `last_measured` is its verdict at the latest commit that measured it. Comparing with that one
    keeps an unmeasured commit in between from hiding a regression.
    """
    if current in (None, "not measured"):
        return "no longer measured" if previous not in (None, "not measured") else ""
    if last_measured is None:
        return "new"
    if current == "match":
        return "fixed" if last_measured != "match" else ""
    if last_measured in FAILURES:
        return "allow-listed" if current == "defect" else ""
    return "regressed" if current != last_measured else ""


@dataclass(frozen=True)
class CaseAtCommit:
    """A case's verdict at one commit, or None if it was absent, and how that verdict changed."""

    verdict: str | None
    change: str


@dataclass(frozen=True)
class CaseHistory:
    """One case at each of the commits that are shown: a line of the History page's grid."""

    key: CaseKey
    commits: list[CaseAtCommit]

    @property
    def has_changed(self) -> bool:
        return any(commit.change not in ("", "new") for commit in self.commits)

    @property
    def has_difference(self) -> bool:
        return any(commit.verdict in (*FAILURES, "defect") for commit in self.commits)


@dataclass(frozen=True)
class History:
    """The records of the commits, oldest first. The last is the commit that the dashboard shows."""

    records: list[Record]

    @property
    def current(self) -> Record:
        return self.records[-1]

    @property
    def previous(self) -> Record | None:
        return self.records[-2] if len(self.records) > 1 else None

    @property
    def shown(self) -> list[Record]:
        """The latest records, as many as the pages show."""
        return self.records[-SHOWN_COMMITS:]

    def case_history(self, key: CaseKey) -> CaseHistory:
        commits: list[CaseAtCommit] = []
        previous = last_measured = None
        for record in self.records:
            verdict = record.verdicts.get(key)
            # The first commit has nothing to be compared with.
            change = verdict_change(previous, last_measured, verdict) if commits else ""
            commits.append(CaseAtCommit(verdict, change))
            previous = verdict
            if verdict not in (None, "not measured"):
                last_measured = verdict
        return CaseHistory(key, commits[-SHOWN_COMMITS:])

    @cached_property
    def cases(self) -> dict[CaseKey, CaseHistory]:
        """The history of every case that any shown commit has, with the newest commit's first."""
        keys = dict.fromkeys(key for record in reversed(self.shown) for key in record.verdicts)
        return {key: self.case_history(key) for key in keys}

    @cached_property
    def totals(self) -> list[Counter[str]]:
        """For each commit that is shown, the number of cases with each kind of change."""
        return [
            Counter(case.commits[i].change for case in self.cases.values())
            for i in range(len(self.shown))
        ]

    @cached_property
    def verdict_changes(self) -> dict[str, list[CaseKey]]:
        """The cases that changed at the current commit, by the kind of change."""
        return {
            change: [key for key, case in self.cases.items() if case.commits[-1].change == change]
            for change in VERDICT_CHANGES
        }

    @cached_property
    def charts(self) -> list[Chart]:
        """A chart for each benchmark that any shown commit has."""
        names = dict.fromkeys(name for record in reversed(self.shown) for name in record.speeds)
        return [chart_of(name, self.speeds_of(name)) for name in names]

    def speeds_of(self, name: str) -> list[tuple[str, Speed]]:
        """Returns a benchmark's speed at each shown commit that has it, with the commit's label."""
        return [
            (record.label, record.speeds[name]) for record in self.shown if name in record.speeds
        ]


def history_up_to(current: Record, folder: Path | None) -> History:
    """Returns the records in `folder` that come before `current`, followed by `current`.

    Commits are ordered by when they were first measured. A commit that is measured again keeps its
    first time, and so its place among the others.
    """
    files = sorted(folder.glob("*.json")) if folder else []
    records = [read_record(parse(read_text(file), str(file))) for file in files]
    time = next((old.time for old in records if old.commit == current.commit), current.time)
    earlier = [old for old in records if old.time <= time and old.commit != current.commit]
    return History([*sorted(earlier, key=lambda old: old.time), replace(current, time=time)])
