"""The driver on a real Dask scheduler with two worker processes, all on loopback."""

import importlib.util
import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import manual
import pytest
from support import ENVIRONMENT, OPTIMISED, ROOT, files_in, result

pytestmark = pytest.mark.skipif(
    not importlib.util.find_spec("distributed"), reason="not measured: Dask is not installed"
)

# The first to be asked for shard 3 kills the worker that asked, while that holds the shard.
KILLER = f"""#!/bin/sh
case "$*" in *"--shard 3/6"*) mkdir killed 2>/dev/null && kill -KILL $PPID && exit ;; esac
exec "{OPTIMISED}" "$@"
"""
LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


def cluster(*words, code=0):
    command = [sys.executable, ROOT / "scripts/cluster", *words]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, timeout=300)
    assert done.returncode == code, done.stderr
    return done


def start(stack, kind, *words):
    command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *LOOPBACK, *words]
    process = stack.enter_context(subprocess.Popen([*command, "--scheduler-file=scheduler.json"]))
    stack.callback(process.kill)
    return process


def address_of(scheduler):
    while scheduler.poll() is None:
        try:
            return json.loads(Path("scheduler.json").read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.1)
    pytest.fail("the scheduler did not start")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_worker_killed_midway_changes_nothing():
    job = ["gen", "--seed=1", "--area", "-1,-1:1,0", "--status=features"]
    Path("simctl").write_text(KILLER)
    Path("simctl").chmod(0o755)
    with ExitStack() as stack:
        scheduler = start(stack, "scheduler", "--port=0")
        address = address_of(scheduler)
        options = ["--nthreads=1", "--no-nanny", "--local-directory=."]
        workers = [start(stack, "worker", *options) for _ in range(2)]
        done = cluster(
            "--scheduler",
            address,
            "--shards=6",
            "--simctl=./simctl",
            *job,
            "-o",
            "all",
            "--world=save",
        )
        assert {worker.poll() for worker in workers} == {None, -9}
    single = result(*job, "-o", "single", "--world=one", program=OPTIMISED)
    assert f"digest {single['digest']} (6 chunks)" in done.stdout
    assert Path("all").read_bytes() == Path("single").read_bytes()
    assert files_in("save") == files_in("one")


def test_the_local_cluster_gives_a_suites_report_and_exit_code():
    row = {"name": "a", "simctl": "gen --seed={seed} --radius=0 --status=empty", "golden": "{seed}"}
    Path("simctl.json").write_text(json.dumps({"simctl_suite": 1, "rows": [row]}))
    done = cluster("--workers=2", "check", "--seed-list=1:3", "--format=json", code=1)
    assert json.loads(done.stdout)["summary"]["differs"] == 3


def test_the_manuals_page():
    manual.set_the_desk()
    row = {"name": "a", "simctl": "gen --seed={seed} --radius=0 --status=empty"}
    row["expected"] = {"simctl": row["simctl"]}
    Path("simctl.json").write_text(json.dumps({"simctl_suite": 1, "rows": [row]}))
    Path("seeds.txt").write_text("1:2\n")
    Path("out").mkdir()
    with ExitStack() as stack:
        address = address_of(start(stack, "scheduler", "--port=0"))
        start(stack, "worker", "--nthreads=1", "--no-nanny", "--local-directory=.")
        changes = {
            "1/64": "1/1",
            "tcp://head:8786": address,
            "cluster gen": "cluster --workers=1 gen",
        }
        printed = manual.type_page("docs/cluster.md", changes=changes)
    digests = [
        re.search(r"digest \w+", text)[0] for typed, text in printed.items() if "world" in typed
    ]
    assert len(digests) == 3 and len(set(digests)) == 1
