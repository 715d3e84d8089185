"""Build a static dashboard, and a Markdown summary, from simctl's result files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .document import InputError, printable
from .history import history_up_to, record_of, record_output
from .inputs import read_results
from .outputs import write_all
from .site import pages, remove_stale_pages, site_outputs


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="simctl-reports", description=__doc__)
    add = parser.add_argument
    add(
        "results",
        nargs="+",
        type=Path,
        metavar="RESULT",
        help="the JSON of check, diff, replay or scripts/bench; a run's digests; or a folder of them",
    )
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="where the pages go")
    add("--overwrite", action="store_true", help="replace the dashboard that is there")
    add(
        "--history",
        type=Path,
        metavar="DIR",
        help="compare with the commits here, and add this one",
    )
    add("--commit", type=printable, metavar="NAME", help="default: the suite's commit")
    add("--title", type=printable, default="Parity", metavar="TEXT", help="at the top of each page")
    return parser


def build(options: argparse.Namespace) -> str:
    """Writes the dashboard and the history record, and returns the line to print."""
    results = read_results(options.results)
    if options.commit and options.commit != results.commit:
        results.commit, results.subject, results.is_dirty = options.commit, "", False
    if options.history and not results.commit:
        raise InputError("the results name no commit, so --history needs --commit")
    history = history_up_to(record_of(results), options.history)
    site = site_outputs(options.output, pages(results, history, options.title), options.overwrite)
    record = [record_output(options.history, history.current)] if options.history else []
    write_all(site + record, options.results)
    remove_stale_pages(options.output, site)
    return f"{results.headline}: {printable(str(options.output / 'index.html'))}"


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit code: 0 whatever the verdicts are, and 2 on bad input."""
    try:
        print(build(parser().parse_args(arguments)))
    except InputError as error:
        print(f"simctl-reports: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"simctl-reports: {error.filename}: {error.strerror}", file=sys.stderr)
        return 2
    return 0
