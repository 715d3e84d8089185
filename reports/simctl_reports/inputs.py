"""Finding result files, and telling their kinds apart by content."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from .detail import Detail, read_timeline
from .document import InputError, Node, parse, printable, read_text
from .results import Case, Results, Row, read_cases, read_suite_rows, row_of
from .speed import read_benchmark

DIGESTS_MAGIC = "simctl digests "


def is_result(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.suffix == ".json" or file.read(len(DIGESTS_MAGIC)) == DIGESTS_MAGIC.encode()


def find_files(paths: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    """Each with its system, which is the subfolder that it is in."""
    for path in paths:
        if not path.is_dir():
            yield path, ""
            continue
        found = [(file, "") for file in sorted(path.glob("*"))]
        found += [(file, printable(file.parent.name)) for file in sorted(path.glob("*/*"))]
        found = [(file, system) for file, system in found if is_result(file)]
        if not found:
            raise InputError(f"{path}: there is no result file in this folder")
        yield from found


def add_row(results: Results, row: Row, file: Path) -> None:
    if any((row.system, row.name) == (other.system, other.name) for other in results.rows):
        raise InputError(f"{file}: the system '{row.system}' already has a row '{row.name}'")
    results.rows.append(row)


def add_run(results: Results, run: Node) -> None:
    commit = run["commit"].text("")
    if commit and results.commit and commit != results.commit:
        run["commit"].fail(f"{results.commit}, like the other results")
    results.commit = commit or results.commit
    results.subject = run["subject"].text(results.subject)
    results.is_dirty |= run["dirty"].flag()
    results.time = run["time"].time() if run["time"] else results.time
    results.versions = f"simctl {run['simctl'].text()}, Minecraft {run['game'].text()}"


def add_benchmarks(results: Results, report: Node) -> None:
    # The headline ratios repeat figures of the rows.
    headlines = ("ratios", "ratios_not_measured")
    benchmarks = {name: node for name, node in report.fields().items() if name not in headlines}
    if not benchmarks or not all(
        isinstance(node.value, dict) and (node["lowest"] or node["not_measured"])
        for node in benchmarks.values()
    ):
        report.fail(
            "what simctl check, diff or replay, or scripts/bench, prints with --format json"
        )
    for name, node in benchmarks.items():
        if node["not_measured"]:
            results.unmeasured_speeds[name] = node["not_measured"].text()
        else:
            results.speeds[name] = read_benchmark(node)


def add_report(results: Results, report: Node, file: Path, system: str) -> Row | None:
    """Returns the row that is named after the file, if it makes one."""
    if report["run"]:
        add_run(results, report["run"])
    if report["rows"]:
        for row in read_suite_rows(report):
            add_row(results, row, file)
    elif report["exit_code"] and report["cases"]:
        row = row_of(printable(file.stem), system, read_cases(report["cases"].elements()))
        if report["bisect"]["commit"] and row.cases:
            commit, subject = (report["bisect"][key].text() for key in ("commit", "subject"))
            row.reason = row.cases[0].reason = " ".join(
                [f"First bad commit: {commit[:10]} {subject}.", row.cases[0].reason]
            ).strip()
        add_row(results, row, file)
        return row
    else:
        add_benchmarks(results, report)
    return None


def add_timeline(row: Row, timeline: Detail) -> None:
    if not row.cases:
        row.cases.append(Case(row.name, "not measured", "", row.reason, is_declared=True))
    detail = row.cases[0].detail
    if not detail.ticks:
        detail.ticks, detail.ticks_left_out = timeline.ticks, timeline.ticks_left_out


def read_results(paths: Sequence[Path]) -> Results:
    results = Results()
    rows: dict[Path, Row | None] = {}
    timelines = []
    for file, system in find_files(paths):
        text, system = read_text(file), system or "other"
        if not text.startswith(DIGESTS_MAGIC):
            report = parse(text, str(file))
            rows[file.with_suffix("")] = add_report(results, report, file, system)
        elif (timeline := read_timeline(text, str(file))).ticks:
            timelines.append((file, system, timeline))
        elif file in paths:
            raise InputError(f"{file}: it has no timeline, so it is not the digest of a run")
    for file, system, timeline in timelines:
        row = rows.get(file.with_suffix(""))
        if not row:
            row = row_of(printable(file.stem), system, [])
            add_row(results, row, file)
        add_timeline(row, timeline)
    return results
