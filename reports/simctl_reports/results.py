"""What simctl found at one commit: rows of cases, and speeds.

The classes mirror the JSON report, whose fields docs/commands.md describes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from .detail import Detail, read_detail
from .document import Node
from .speed import Speed

# The verdicts of cases and of rows, worst first. Those at the same index correspond.
VERDICTS = ("error", "differs", "defect", "not measured", "match")
ROW_VERDICTS = ("error", "red", "defects", "not measured", "green")
FAILURES = ("error", "differs")


@dataclass(frozen=True)
class Count:
    """How many of one unit, such as blocks, were compared, differ, and were left out (masked)."""

    unit: str
    compared: int
    differ: int
    masked: int


@dataclass(frozen=True)
class Pair:
    """An expected and an actual value, and how often that difference occurs."""

    expected: str
    actual: str
    count: int


@dataclass(frozen=True)
class Difference:
    """One difference. It has only those parts of a time and a place that its case knows."""

    tick: int | None
    stage: str
    dimension: str
    chunk: list[int] | None
    section: int | None
    position: list[int] | None
    subject: str
    expected: str
    actual: str

    @property
    def when(self) -> str:
        return self.stage if self.tick is None else f"tick {self.tick} {self.stage}".strip()

    @property
    def where(self) -> str:
        if self.position:
            return "block {}, {}, {}".format(*self.position)
        if not self.chunk:
            return ""
        section = "" if self.section is None else f", section {self.section}"
        return "chunk {}, {}".format(*self.chunk) + section

    @property
    def place(self) -> str:
        """When and where the difference is; or what differs, if neither is known."""
        return ", ".join(filter(None, [self.when, self.where])) or self.subject


@dataclass
class Case:
    """One comparison, with one of VERDICTS."""

    name: str
    verdict: str
    evidence: str
    reason: str = ""
    differences: list[Difference] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    reproduce: str = ""
    notes: list[str] = field(default_factory=list)
    is_needlessly_allowed: bool = False  # it is on the allow-list, but matches
    is_declared: bool = False  # the user declared that it need not be measured
    detail: Detail = field(default_factory=Detail)

    @property
    def fails(self) -> bool:
        return self.verdict in FAILURES

    @property
    def is_unmeasured_and_undeclared(self) -> bool:
        """Whether the case went unmeasured without the user having declared that it may."""
        return self.verdict == "not measured" and not self.is_declared

    @property
    def effective_counts(self) -> list[Count]:
        """The counts to add to the row's totals.

        What an unmeasured case compared proves nothing either way, so it counts as masked.
        """
        if self.verdict != "not measured":
            return self.counts
        return [Count(count.unit, 0, 0, count.compared + count.masked) for count in self.counts]


@dataclass
class Row:
    """A row of a suite, or the cases of one result file, with one of ROW_VERDICTS."""

    name: str
    system: str
    verdict: str
    cases: list[Case]
    reason: str = ""
    evidence: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)

    @property
    def worst_first(self) -> list[Case]:
        return sorted(self.cases, key=lambda case: VERDICTS.index(case.verdict))

    @property
    def counts(self) -> list[Count]:
        """The counts of all the row's cases, added up by unit."""
        totals: dict[str, Count] = {}
        for count in (count for case in self.cases for count in case.effective_counts):
            total = totals.get(count.unit, Count(count.unit, 0, 0, 0))
            totals[count.unit] = Count(
                count.unit,
                total.compared + count.compared,
                total.differ + count.differ,
                total.masked + count.masked,
            )
        return list(totals.values())


@dataclass
class Results:
    """Everything that the result files say about one commit."""

    rows: list[Row] = field(default_factory=list)
    speeds: dict[str, Speed] = field(default_factory=dict)
    unmeasured_speeds: dict[str, str] = field(default_factory=dict)  # the reason, by benchmark
    commit: str = ""
    subject: str = ""
    is_dirty: bool = False  # the work tree had uncommitted changes
    time: datetime | None = None
    versions: str = ""

    @property
    def cases(self) -> list[Case]:
        return [case for row in self.rows for case in row.cases]

    @property
    def systems(self) -> dict[str, list[Row]]:
        """The rows by system, with the failing systems first.

        Among the failing systems, and among the rest, those with evidence from the game come first.
        """
        systems: dict[str, list[Row]] = {}
        for row in self.rows:
            systems.setdefault(row.system, []).append(row)

        def rank(name: str) -> tuple[bool, bool]:
            cases = [case for row in systems[name] for case in row.cases]
            is_vanilla = any(case.evidence.endswith("vanilla") for case in cases)
            return not any(case.fails for case in cases), not is_vanilla

        return {name: systems[name] for name in sorted(systems, key=rank)}

    @property
    def failing_rows(self) -> list[Row]:
        return [row for row in self.rows if row.verdict in ("error", "red")]

    @property
    def verdict(self) -> str:
        return verdict_of(self.rows)

    @property
    def headline(self) -> str:
        """The overall result in one line."""
        if failing := len(self.failing_rows):
            verb = "fails" if failing == 1 else "fail"
            return f"{failing} of {plural(len(self.rows), 'row')} {verb}"
        undeclared = sum(case.is_unmeasured_and_undeclared for case in self.cases)
        if 0 < undeclared < len(self.cases):
            return f"{plural(undeclared, 'case')} could not be measured"
        return {
            "defects": "Nothing differs but known defects",
            "green": "Everything compared matches",
            "not measured": "Nothing was compared",
        }[self.verdict]


def plural(count: int, noun: str) -> str:
    suffix = "" if count == 1 else "s"
    return f"{count:,} {noun}{suffix}"


def tally(cases: Iterable[Case]) -> dict[str, int]:
    """Returns the number of cases with each verdict, best verdict first."""
    counts = Counter(case.verdict for case in cases)
    return {verdict: counts[verdict] for verdict in reversed(VERDICTS)}


def as_row_verdict(case_verdict: str) -> str:
    return ROW_VERDICTS[VERDICTS.index(case_verdict)]


def worst_of(row_verdicts: Iterable[str]) -> str:
    """Returns the worst verdict among those that were measured, or "not measured" if none was."""
    measured = set(row_verdicts) - {"not measured"}
    return min(measured, key=ROW_VERDICTS.index, default="not measured")


def combined_verdict(row_verdicts: Iterable[str], cases: Iterable[Case]) -> str:
    """Returns the verdict of a group of rows or cases.

    As in simctl's exit code, an unmeasured case that was not declared outranks everything except a
    failure.
    """
    worst = worst_of(row_verdicts)
    if worst not in ("error", "red") and any(case.is_unmeasured_and_undeclared for case in cases):
        return "not measured"
    return worst


def verdict_of(rows: list[Row]) -> str:
    cases = (case for row in rows for case in row.cases)
    return combined_verdict((row.verdict for row in rows), cases)


def read_difference(node: Node) -> Difference:
    return Difference(
        node["tick"].integer() if node["tick"] else None,
        node["stage"].text(""),
        node["dimension"].text(""),
        node["chunk"].integers(2) if node["chunk"] else None,
        node["section"].integer() if node["section"] else None,
        node["position"].integers(3) if node["position"] else None,
        node["subject"].text(""),
        node["expected"].text(""),
        node["actual"].text(""),
    )


def read_count(node: Node) -> Count:
    figures = (node[key].count() for key in ("compared", "differ", "masked"))
    return Count(node["unit"].text(), *figures)


def read_case(node: Node) -> Case:
    verdict, evidence = node["verdict"].choice(VERDICTS), node["evidence"].text()
    return Case(
        node["name"].text(),
        verdict,
        "" if verdict in ("error", "not measured") else evidence,
        node["reason"].text(""),
        [read_difference(each) for each in node["differences"].elements()],
        [read_count(each) for each in node["counts"].elements()],
        [
            Pair(each["expected"].text(), each["actual"].text(), each["count"].count())
            for each in node["pairs"].elements()
        ],
        node["reproduce"].text(""),
        node["notes"].texts(),
        node["fixed"].flag(),
        node["declared"].flag(),
        read_detail(node),
    )


def read_cases(nodes: list[Node]) -> list[Case]:
    """Reads one row's cases. The history identifies a case by name, so duplicates are numbered."""
    cases, taken = [read_case(node) for node in nodes], set()
    for case in cases:
        name, number = case.name, 1
        while case.name in taken:
            number += 1
            case.name = f"{name} ({number})"
        taken.add(case.name)
    return cases


def read_suite_rows(report: Node) -> list[Row]:
    rows = report["rows"].elements()
    cases: dict[str, list[Node]] = {row["name"].text(): [] for row in rows}
    for case in report["cases"].elements():
        cases[case["row"].choice(cases)].append(case)
    return [
        Row(
            row["name"].text(),
            row["system"].text("") or "other",
            row["verdict"].choice(ROW_VERDICTS),
            read_cases(cases[row["name"].text()]),
            row["reason"].text(""),
            row["evidence"].texts(),
            row["tags"].texts(),
        )
        for row in rows
    ]


def row_of(name: str, system: str, cases: list[Case]) -> Row:
    """Makes the row for a report that has none: that of a diff, a replay or a check of captures."""
    verdict = combined_verdict((as_row_verdict(case.verdict) for case in cases), cases)
    reasons = (case.reason for case in cases if case.verdict == "not measured")
    reason = next(reasons, "it has nothing to judge") if verdict == "not measured" else ""
    evidence = list(dict.fromkeys(case.evidence for case in cases if case.evidence))
    return Row(name, system, verdict, cases, reason, evidence)
