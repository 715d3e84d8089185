"""Builds are stood in for by scripts around the optimised simctl, so a commit costs little."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from support import OPTIMISED, refusal, result, simctl, write_pack, write_session

RIGHT = f'exec {shlex.quote(str(OPTIMISED))} "$@"'
LATE = 'set -- "${@/water.jsonl/late.jsonl}"; ' + RIGHT
CRASHES = "kill -KILL $$"
REFUSES = "exit 2"
BROKEN = "if then"
BUILD = ["--build", "bash -n source && cp source program", "--program", "program"]
JOB = ["--", "replay", "water.jsonl"]


def write_program(path, body):
    Path(path).write_text(f"#!/bin/bash\n{body}\n")
    Path(path).chmod(0o755)
    return path


def git(*words):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.invalid"]
    apart = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    return subprocess.check_output(["git", *identity, *words], text=True, env=apart).strip()


def commit_all(*bodies):
    git("init", "-q")
    commits = []
    for number, body in enumerate(bodies):
        git("add", write_program("source", f"# {number}\n{body}"))
        git("commit", "-q", "--no-verify", "--no-gpg-sign", "-m", f"Change {number}")
        commits.append(git("rev-parse", "HEAD"))
    return commits


def bisect(*words, code=1):
    return json.loads(simctl("bisect", "--format=json", *words, code=code).stdout)


def made(path, *words):
    simctl(*words, "-o", path, program=OPTIMISED)
    return path


def notes(report):
    return "\n".join(report["cases"][0]["notes"])


def place(report, index=0):
    found = report["cases"][0]["differences"][index]
    return found.get("tick", found.get("stage")), found["subject"], found.get("position")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, tick in ("water", 2), ("late", 3):
        write_session(Path(f"{name}.jsonl"), tick, "setblock 0 64 0 water", ticks=9)


def test_one_command_finds_the_commit_the_tick_and_the_block():
    commits = commit_all(RIGHT, RIGHT, BROKEN, RIGHT, LATE, LATE)
    before = git("status", "--porcelain"), git("reflog"), git("for-each-ref")
    report = bisect("--good", commits[0], "--bundle=out", *BUILD, *JOB)
    assert report["bisect"] == {"commit": commits[4], "subject": "Change 4", "bundle": "out"}
    assert place(report) == (2, "blocks", [0, 64, 0])
    assert "expected, tick 2: the input on line 3 changed minecraft:air to" in notes(report)
    assert f"first bad commit: [{commits[4]}]" in Path("out/bisect.log").read_text()
    Path("out").rename("../" + Path.cwd().name + "-bundle")
    assert (git("status", "--porcelain"), git("reflog"), git("for-each-ref")) == before


def test_a_skipped_commit_beside_the_culprit_is_a_suspect():
    commits = commit_all(RIGHT, BROKEN, LATE)
    found = bisect("--good", commits[0], *BUILD, *JOB)["bisect"]
    assert (found["commit"], found["or_skipped"]) == (commits[2], [commits[1]])


@pytest.mark.parametrize(
    ("body", "options", "code", "words"),
    [
        (RIGHT, [], 0, "matches"),
        (LATE, [], 1, "differs"),
        (BROKEN, [], 125, "does not build"),
        (REFUSES, [], 125, "cannot run the job"),
        (CRASHES, [], 1, "signal 9"),
        (CRASHES, ["--skip-crashes"], 125, "signal 9"),
        (RIGHT, ["--expected=nowhere"], 128, "nowhere"),
        (RIGHT, ["--expected=water.jsonl"], 128, "not a corpus"),
    ],
)
def test_a_step_exits_as_git_bisect_needs(body, options, code, words):
    write_program("source", body)
    expected = made("good.run", "replay", "water.jsonl")
    step = ["bisect", "--step=.", "--expected", expected, *BUILD, *options, *JOB]
    assert words in simctl(*step, code=code).stderr


def test_bad_ends_are_refused_before_any_search():
    commits = commit_all(BROKEN, RIGHT, RIGHT)
    made("late.run", "replay", "late.jsonl")
    for options, cause in [
        (["--good=v9"], '"v9" is neither a program nor a commit'),
        (["--good=HEAD", "--bad=HEAD~1"], "does not come before"),
        (["--good", commits[0]], "does not build"),
        (["--good=HEAD~1", "--expected=late.run"], "the good commit, HEAD~1, differs"),
    ]:
        assert cause in refusal("bisect", *options, *BUILD, *JOB)
    assert "nothing to find" in notes(bisect("--good=HEAD~1", *BUILD, *JOB, code=0))
    assert not list(Path().glob("bisect-bundle*"))


def test_a_project_of_ones_own_is_bisected_by_the_saves_that_it_leaves():
    def server(seed):
        return f'set -- gen --seed={seed} --radius=0 --status=noise --world "$1"; {RIGHT}'

    commits = commit_all(server(1), server(2), server(2))
    report = bisect("--good", commits[0], *BUILD, "--", "{out}")
    assert report["bisect"]["commit"] == commits[1]
    assert place(report)[1] == "blocks"


def test_the_bundle_holds_all_that_is_needed_to_go_on():
    report = bisect("--good", write_program("old", LATE), "--bad", OPTIMISED, *JOB)
    bundle = Path("bisect-bundle")
    assert json.loads((bundle / "report.json").read_text())["cases"] == report["cases"]
    states = result("diff", bundle / "expected.run", bundle / "actual.run", code=1)
    assert place(states) == place(report)
    restore = ["--restore", bundle / "last-match.snapshot", "--until=2"]
    made("resumed.run", "replay", bundle / "session.jsonl", *restore)
    assert (
        result("digest", "resumed.run")["digest"]
        == result("digest", bundle / "actual.run")["digest"]
    )
    assert "--overwrite" in refusal("bisect", "water.jsonl", "late.jsonl")
    assert "is an input" in refusal("bisect", "--overwrite", bundle / "actual.run", "late.jsonl")
    write_pack(Path("mine"), {"notes": "mine"})
    assert "never replaced" in refusal("bisect", "--overwrite", "--bundle=mine", "a", "b")
    again = bisect(*shlex.split((bundle / "command.txt").read_text())[2:])
    assert again["cases"] == report["cases"]


def test_a_hidden_difference_is_named_with_the_first_block_that_shows_it():
    """In the tick that loads the chunk, of which a timeline has only one digest."""
    for name, placement in ("told", "updates"), ("untold", "loaded"):
        write_session(
            Path(f"{name}.jsonl"),
            {"build": "pool.snbt", "at": [0, 64, 0], "placement": placement},
            7,
        )
    Path("pool.snbt").write_text(
        '{size: [1, 1, 1], palette: [{Name: "water"}], blocks: [{pos: [0, 0, 0], state: 0}]}'
    )
    report = bisect("told.jsonl", "untold.jsonl")
    assert [place(report, i) for i in (0, 1)] == [
        (0, "ticks", [0, 64, 0]),
        (5, "blocks", [0, 63, 0]),
    ]
    assert "scheduled a tick with delay 5" in notes(report)
    assert "expected, tick 5: the fluid tick" in notes(report)
    Path("pool.snbt").unlink()
    simctl("replay", "bisect-bundle/actual.jsonl", program=OPTIMISED)


def test_a_crash_is_pinned_to_its_tick():
    body = f"[[ $* =~ --until=[0-5]\\  ]] || {CRASHES}; {RIGHT}"
    report = bisect("--good", OPTIMISED, "--bad", write_program("new", body), *JOB)
    assert place(report) == (6, "the run", None)


def test_a_run_is_explained_only_by_a_job_that_gives_it():
    runs = [made(f"{name}.run", "replay", f"{name}.jsonl") for name in ("water", "late")]
    assert "add: -- replay SESSION" in notes(bisect(*runs))
    told = notes(bisect("--overwrite", *runs, *JOB))
    assert "expected, tick 2: the input on line 3" in told
    assert "actual: this build does not give late.run" in told
    assert "actual, tick" not in told


def test_two_corpora_part_at_a_stage_and_a_feature():
    job = ["gen", "--seed=1", "--area=0,0:1,0", "--status=light", "--order"]
    corpora = [made(order, *job, order) for order in ("raster", "reverse")]
    report = json.loads(
        simctl("bisect", "--format=json", *corpora, code=1, program=OPTIMISED).stdout
    )
    assert place(report)[:2] == ("features", "blocks")
    assert "the feature simctl:" in notes(report)
    assert result("digest", "bisect-bundle/last-match.corpus")["chunks"] == 2


def test_two_builds_part_at_the_stage_that_one_gets_wrong():
    tag = {"replace": True, "values": []}
    write_pack(Path("uncarved"), {"data/simctl/tags/block/carvable.json": tag})
    wrong = write_program("new", RIGHT + " --pack uncarved")
    job = ["--", "gen", "--seed=1", "--radius=1", "--status=features"]
    report = bisect("--good", OPTIMISED, "--bad", wrong, *job)
    assert place(report)[:2] == ("carvers", "blocks")
