"""Kills, a full disk and Ctrl+C. scripts/kills does many more kills."""

import json
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import (
    ENVIRONMENT,
    OPTIMISED,
    ROOT,
    SANITIZED,
    files_in,
    refusal,
    simctl,
    write_pack,
    write_session,
)

AREA = ["gen", "--seed=1", "--area=0,0:2,0", "--status=noise"]


def wait_for(path):
    for _ in range(6000):
        if Path(path).exists():
            return
        time.sleep(0.01)
    pytest.fail(f"{path} never came")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_few_kills_leave_nothing_wrong():
    command = [sys.executable, ROOT / "scripts/kills", "--kills=3"]
    assert subprocess.check_output(command, text=True, env=ENVIRONMENT).startswith(
        "3 kills, 0 wrong"
    )


def test_a_gen_goes_on_from_its_own_tiles_only():
    resuming = ["--resume=tiles", "--tile=1", "-o", "resumed"]
    simctl(*AREA, "-o", "whole", program=OPTIMISED)
    Path("tiles").mkdir()
    simctl(*AREA, "--shard=2/3", "-o", "tiles/2-of-3.corpus", program=OPTIMISED)
    assert "tiles/2-of-3.corpus is of another job" in refusal(*AREA, "--seed=2", *resuming)
    Path("tiles/1-of-3.corpus").unlink(missing_ok=True)
    simctl(*AREA, *resuming)
    assert Path("resumed").read_bytes() == Path("whole").read_bytes()
    assert not Path("tiles").exists()


@pytest.mark.parametrize(
    "words",
    [
        [*AREA, "--threads=3", "-o", "out"],
        [*AREA, "--world=world", "--overwrite"],
        ["replay", "a.jsonl", "--trace=out"],
        ["replay", "a.jsonl", "--snapshot=out"],
    ],
)
def test_a_full_disk_is_an_error_that_leaves_the_earlier_output(words):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    write_session(Path("a.jsonl"), "fill 0 0 0 3 3 3 stone")
    simctl(*AREA, "--seed=2", "-o", "out", "--world=world", program=OPTIMISED)
    before = files_in(".")
    settings = {"env": ENVIRONMENT, "capture_output": True, "text": True, "timeout": 120}
    done = subprocess.run([SANITIZED, *words], preexec_fn=fill_the_disk, **settings)
    assert done.returncode == 2
    assert "out:" in done.stderr or "world:" in done.stderr
    assert files_in(".") == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([*AREA, "--pack=world/datapacks/mine"], "is an input"),
        ([*AREA, "--order=@world/order"], "is an input"),
        ([*AREA, "--order=@order", "-o", "order"], "is an input"),
        (["replay", "world/a.jsonl"], "is an input"),
        ([*AREA, "-o", "world/a.corpus"], "is inside"),
        (["replay", "a.jsonl", "--trace=world/trace"], "is inside"),
    ],
)
def test_a_save_that_is_replaced_takes_no_input_or_output_with_it(words, cause):
    simctl(*AREA, "--world=world", program=OPTIMISED)
    write_pack(Path("world"), {"datapacks/mine/data/a/tags/block/b.json": {}})
    for folder in Path(), Path("world"):
        write_session(folder / "a.jsonl")
        (folder / "order").write_text("0 0\n")
    before = files_in(".")
    assert cause in refusal(*words, "--world=world", "--overwrite")
    assert files_in(".") == before


def test_ctrl_c_ends_what_a_row_started_and_cleans_up():
    script = "trap 'touch told' TERM; echo $$ >pid.new; mv pid.new pid; while :; do sleep 0.1; done"
    row = {"name": "stubborn", "run": ["sh", "-c", script, "{out}"]}
    Path("simctl.json").write_text(json.dumps({"simctl_suite": 1, "rows": [row]}))
    Path("tmp").mkdir()
    with subprocess.Popen(
        [SANITIZED, "check"],
        env=ENVIRONMENT | {"TMPDIR": str(Path("tmp").absolute())},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as check:
        wait_for("pid")
        check.send_signal(signal.SIGINT)
        wait_for("told")
        time.sleep(0.3)
        check.send_signal(signal.SIGINT)
    assert check.returncode == -signal.SIGINT
    assert not Path("/proc", Path("pid").read_text().strip()).exists()
    assert not list(Path("tmp").iterdir())


def test_the_kills_notice_a_wrong_output():
    Path("careless").write_text('#!/bin/sh\necho "$*" >corpus\nexec sleep 0.05\n')
    Path("careless").chmod(0o755)
    command = [sys.executable, ROOT / "scripts/kills", "--kills=1", "--simctl=careless"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
