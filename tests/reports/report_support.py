"""Result files, made up or real, and dashboards of them."""

import json

from simctl_reports.command import main
from support import simctl, write_session

HOSTILE = '<img src=x onerror="window.hit=1"></script><script>window.hit=1</script>&amp;\'{{7*7}}'


def case(name, verdict="match", **fields):
    return {"name": name, "verdict": verdict, "evidence": "vanilla", **fields}


def report(*cases, **fields):
    return {"exit_code": 0, "cases": list(cases), **fields}


def ratio(value, spread=0.1, peer="cubiomes"):
    return {"ratio": value, "lowest": value - spread, "highest": value + spread, "peer": peer}


def write_results(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return folder


def build(results, site, *options, code=0):
    assert main([str(word) for word in (results, "-o", site, "--overwrite", *options)]) == code
    return site


def record(path, *steps, **header):
    """A run of the steps, beside what `replay` printed of it."""
    session = write_session(path.with_suffix(".jsonl"), *steps, **header)
    simctl("replay", session, "-o", path)
    return path
