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
    """Whether a file that was found in a folder is to be read: a .json file, or a digest file."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.suffix == ".json" or file.read(len(DIGESTS_MAGIC)) == DIGESTS_MAGIC.encode()


def find_files(paths: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    """Yields each result file with its system: the subfolder that it is in, or "" if none."""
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
    """Takes the commit, time and versions from a suite's `run`. All suites must share a commit."""
    commit = run["commit"].text("")
    if commit and results.commit and commit != results.commit:
        run["commit"].fail(f"{results.commit}, like the other results")
    results.commit = commit or results.commit
    results.subject = run["subject"].text(results.subject)
    results.is_dirty |= run["dirty"].flag()
    results.time = run["time"].time() if run["time"] else results.time
    results.versions = f"simctl {run['simctl'].text()}, Minecraft {run['game'].text()}"


def is_benchmark(node: Node) -> bool:
    return isinstance(node.value, dict) and bool(node["lowest"] or node["not_measured"])


def add_benchmarks(results: Results, report: Node) -> None:
    """Adds the speeds of scripts/bench. This kind is tried last, so any other file fails here."""
    # These two fields only repeat figures that the benchmarks' own fields have.
    headlines = ("ratios", "ratios_not_measured")
    benchmarks = {name: node for name, node in report.fields().items() if name not in headlines}
    if not benchmarks or not all(map(is_benchmark, benchmarks.values())):
        report.fail(
            "what simctl check, diff or replay, or scripts/bench, prints with --format json"
        )
    for name, node in benchmarks.items():
        if node["not_measured"]:
            results.unmeasured_speeds[name] = node["not_measured"].text()
        else:
            results.speeds[name] = read_benchmark(node)


def add_report(results: Results, report: Node, file: Path, system: str) -> Row | None:
    """Adds a JSON result of any kind: a suite, a single command's cases, or benchmarks.

    A single command's cases become one row that is named after the file. That row is returned, so
    that a timeline can be attached to it. The other kinds return None.
    """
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
    """Attaches a run's timeline to the row's first case, unless that case has ticks already.

    A row with no case gets a placeholder to hold the timeline.
    """
    if not row.cases:
        row.cases.append(Case(row.name, "not measured", "", row.reason, is_declared=True))
    detail = row.cases[0].detail
    if not detail.ticks:
        detail.ticks, detail.ticks_left_out = timeline.ticks, timeline.ticks_left_out


def read_results(paths: Sequence[Path]) -> Results:
    """Reads all the given files and folders.

    Timelines are attached last, each to the row of the JSON file with the same path but for its
    suffix. A digest file with no timeline is an error if it was named, and is skipped if it was
    only found in a folder.
    """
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
