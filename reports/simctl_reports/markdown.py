"""The Markdown summary for a pull request. Each section is yielded as a series of paragraphs."""

import re
from collections.abc import Iterator, Sequence

from .history import History
from .results import Case, Results, Row, tally, verdict_of

# These limits keep a summary under the 65,536 characters that a GitHub comment may have.
MAX_TEXT_LENGTH = 120
MAX_TABLE_LINES = 12

# Worst first: the table of systems is sorted in this order.
VERDICT_EMOJI = {"error": "🟣", "red": "🔴", "defects": "🟡", "not measured": "⚪", "green": "🟢"}


def code_span(text: str) -> str:
    """Returns untrusted text as a code span on one line, with the middle cut out if it is long.

    A code span is the only Markdown that disables HTML, links, mentions and emoji all at once.
    """
    text = " ".join(text.split())
    if len(text) > MAX_TEXT_LENGTH:
        text = f"{text[: MAX_TEXT_LENGTH // 2]}…{text[-MAX_TEXT_LENGTH // 2 :]}"
    # The fence must be longer than any run of backticks inside it.
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}" if text else ""


def table_line(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def table(heads: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    """Returns a table of the first few lines, followed by a count of those left out."""
    shown = [heads, ["---"] * len(heads), *lines[:MAX_TABLE_LINES]]
    left_out = len(lines) - MAX_TABLE_LINES
    rest = f"\n\n…and {left_out:,} more." if left_out > 0 else ""
    return "\n".join(map(table_line, shown)) + rest


def failure_line(row: Row, case: Case) -> list[str]:
    first = case.differences[0] if case.differences else None
    what = [first.place, first.expected, first.actual] if first else [case.reason, "", ""]
    return [code_span(text) for text in (row.name, case.name, *what)]


def system_line(system: str, rows: list[Row]) -> list[str]:
    counts = tally(case for row in rows for case in row.cases)
    evidence = ", ".join(dict.fromkeys(kind for row in rows for kind in row.evidence))
    return [
        f"{VERDICT_EMOJI[verdict_of(rows)]} {code_span(system)}",
        *(
            f"{counts[verdict]:,}"
            for verdict in ("match", "differs", "defect", "not measured", "error")
        ),
        code_span(evidence),
    ]


def changes(history: History) -> Iterator[str]:
    """Yields the cases whose verdicts have changed since the previous commit."""
    if not history.previous:
        return
    verdict_changes = history.verdict_changes
    counts = [
        f"**{len(keys):,} {change}**"
        for change, keys in verdict_changes.items()
        if keys or change in ("regressed", "fixed")
    ]
    yield f"Since {code_span(history.previous.label)}: {', '.join(counts)}."
    for change, keys in verdict_changes.items():
        if keys and change != "new":
            lines = [[code_span(row), code_span(case)] for _, row, case in keys]
            yield table(["Row", change.capitalize()], lines)


def failures(results: Results) -> Iterator[str]:
    """Yields the failing cases, a command to reproduce one, and needless allow-list entries."""
    failing = [(row, case) for row in results.rows for case in row.cases if case.fails]
    if failing:
        yield "### Failures"
        lines = [failure_line(row, case) for row, case in failing]
        yield table(["Row", "Case", "First difference", "Expected", "Actual"], lines)
    # A shortened command would be useless, so one that is too long is left out.
    commands = [case.reproduce for _, case in failing if 0 < len(case.reproduce) < 2000]
    if commands:
        yield "To reproduce:"
        yield "\n".join(f"    {line}" for line in re.split(r"[\r\n]", commands[0]))
    allowed = [
        [code_span(row.name), code_span(case.name)]
        for row in results.rows
        for case in row.cases
        if case.is_needlessly_allowed
    ]
    if allowed:
        yield table(["Row", "On the allow-list, but matches"], allowed)


def overview(results: Results, history: History) -> Iterator[str]:
    """Yields the table of systems, and the table of speeds."""
    if results.rows:
        yield "### Systems"
        systems = sorted(
            results.systems.items(),
            key=lambda system: list(VERDICT_EMOJI).index(verdict_of(system[1])),
        )
        heads = ["System", "Match", "Differ", "Defects", "Not measured", "Errors", "Evidence"]
        yield table(heads, [system_line(*system) for system in systems])
    speeds = [
        [code_span(chart.name), f"{speed.figure} {code_span(speed.unit)}", chart.change]
        for chart in history.charts
        if (speed := results.speeds.get(chart.name))
    ]
    speeds += [
        [code_span(name), "not measured", code_span(reason)]
        for name, reason in results.unmeasured_speeds.items()
    ]
    if speeds:
        yield "### Speed"
        yield table(["Benchmark", "Figure", "Change"], speeds)


def summary(results: Results, history: History) -> str:
    commit = f" at {code_span(history.current.label)}" if results.commit else ""
    heading = f"## {VERDICT_EMOJI[results.verdict]} {results.headline}{commit}"
    parts = [heading, *changes(history), *failures(results), *overview(results, history)]
    return "\n\n".join(parts) + "\n"
