"""The summary for a pull request."""

import re
from collections.abc import Iterator, Sequence

from .history import History
from .results import Case, Results, Row, tally, verdict_of

# With these, a summary stays under the 65,536 characters of a GitHub comment.
LONGEST_TEXT = 120
MOST_LINES = 12

MARKS = {"error": "🟣", "red": "🔴", "defects": "🟡", "not measured": "⚪", "green": "🟢"}


def literal(text: str) -> str:
    """Only a code span stops HTML, links, mentions and emoji alike."""
    text = " ".join(text.split())
    if len(text) > LONGEST_TEXT:
        text = f"{text[: LONGEST_TEXT // 2]}…{text[-LONGEST_TEXT // 2 :]}"
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    return f"{fence}{padding}{text}{padding}{fence}" if text else ""


def table_line(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def table(heads: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    shown = [heads, ["---"] * len(heads), *lines[:MOST_LINES]]
    rest = f"\n\n…and {len(lines) - MOST_LINES:,} more." if len(lines) > MOST_LINES else ""
    return "\n".join(map(table_line, shown)) + rest


def failure_line(row: Row, case: Case) -> list[str]:
    first = case.differences[0] if case.differences else None
    what = [first.place, first.expected, first.actual] if first else [case.reason, "", ""]
    return [literal(text) for text in (row.name, case.name, *what)]


def system_line(system: str, rows: list[Row]) -> list[str]:
    counts = tally(case for row in rows for case in row.cases)
    evidence = ", ".join(dict.fromkeys(kind for row in rows for kind in row.evidence))
    return [
        f"{MARKS[verdict_of(rows)]} {literal(system)}",
        *(
            f"{counts[verdict]:,}"
            for verdict in ("match", "differs", "defect", "not measured", "error")
        ),
        literal(evidence),
    ]


def changes(history: History) -> Iterator[str]:
    if not history.previous:
        return
    moves = history.moves
    counts = [
        f"**{len(keys):,} {move}**"
        for move, keys in moves.items()
        if keys or move in ("regressed", "fixed")
    ]
    yield f"Since {literal(history.previous.label)}: {', '.join(counts)}."
    for move, keys in moves.items():
        if keys and move != "new":
            lines = [[literal(row), literal(case)] for _, row, case in keys]
            yield table(["Row", move.capitalize()], lines)


def failures(results: Results) -> Iterator[str]:
    failing = [(row, case) for row in results.rows for case in row.cases if case.fails]
    if failing:
        yield "### Failures"
        lines = [failure_line(row, case) for row, case in failing]
        yield table(["Row", "Case", "First difference", "Expected", "Actual"], lines)
    # A command that is cut short is of no use.
    commands = [case.reproduce for _, case in failing if 0 < len(case.reproduce) < 2000]
    if commands:
        yield "To reproduce:"
        yield "\n".join(f"    {line}" for line in re.split(r"[\r\n]", commands[0]))
    allowed = [
        [literal(row.name), literal(case.name)]
        for row in results.rows
        for case in row.cases
        if case.is_needlessly_allowed
    ]
    if allowed:
        yield table(["Row", "On the allow-list, but matches"], allowed)


def overview(results: Results, history: History) -> Iterator[str]:
    if results.rows:
        yield "### Systems"
        systems = sorted(
            results.systems.items(),
            key=lambda system: list(MARKS).index(verdict_of(system[1])),
        )
        heads = ["System", "Match", "Differ", "Defects", "Not measured", "Errors", "Evidence"]
        yield table(heads, [system_line(*system) for system in systems])
    speeds = [
        [literal(chart.name), f"{speed.figure} {literal(speed.unit)}", chart.change]
        for chart in history.charts
        if (speed := results.speeds.get(chart.name))
    ]
    speeds += [
        [literal(name), "not measured", literal(reason)]
        for name, reason in results.unmeasured_speeds.items()
    ]
    if speeds:
        yield "### Speed"
        yield table(["Benchmark", "Figure", "Change"], speeds)


def summary(results: Results, history: History) -> str:
    commit = f" at {literal(history.current.label)}" if results.commit else ""
    heading = f"## {MARKS[results.verdict]} {results.headline}{commit}"
    parts = [heading, *changes(history), *failures(results), *overview(results, history)]
    return "\n\n".join(parts) + "\n"
