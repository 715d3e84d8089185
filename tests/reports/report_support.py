"""Helpers that make result files, by hand or with simctl, and build dashboards from them."""

import json

from simctl_reports.command import main
from support import simctl, write_session

# Text that would run a script, or be evaluated as a template, if a page failed to escape it.
HOSTILE = '<img src=x onerror="window.hit=1"></script><script>window.hit=1</script>&amp;\'{{7*7}}'


def case(name, verdict="match", **fields):
    return {"name": name, "verdict": verdict, "evidence": "vanilla", **fields}


def report(*cases, **fields):
    return {"exit_code": 0, "cases": list(cases), **fields}


def ratio(value, spread=0.1, peer="cubiomes"):
    """Returns a benchmark's result, in the form that scripts/bench prints."""
    return {"ratio": value, "lowest": value - spread, "highest": value + spread, "peer": peer}


def write_results(folder, files):
    """Writes each file into the folder, as JSON unless its content is already text."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return folder


def build(results, site, *options, code=0):
    """Runs simctl-reports, checks its exit code, and returns the dashboard's folder."""
    assert main([str(word) for word in (results, "-o", site, "--overwrite", *options)]) == code
    return site


def record(path, *steps, **header):
    """Writes a session of the steps beside `path`, and replays it into a run at `path`."""
    session = write_session(path.with_suffix(".jsonl"), *steps, **header)
    simctl("replay", session, "-o", path)
    return path
