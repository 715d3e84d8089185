"""The shrinker runs under the sanitizers, and the many sessions that it tries without them."""

import json
import random
import shlex
from pathlib import Path

import pytest
from support import OPTIMISED, first_difference, refusal, result, simctl, write_session

POND = ["fill -4 63 -4 4 63 4 stone", "setblock 0 64 0 water"]


def shrink(session, *options):
    program = [] if "--test" in options or "--bad" in options else ["--bad", OPTIMISED]
    report = result("shrink", session, *program, *options)
    lines = Path(report["output"]).read_text().splitlines()
    assert report["after"]["lines"] == len(lines)
    return report, [json.loads(line) for line in lines]


def commands(lines):
    return [line["run"] for line in lines[2:] if "run" in line]


def litter(draw, count):
    for _ in range(count):
        x, y, z = draw.randrange(16), draw.randrange(70, 80), draw.randrange(16)
        yield f"setblock {x} {y} {z} {draw.choice(['stone', 'glass', 'redstone_block'])}"
        yield draw.randrange(5) // 4


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_thousand_lines_shrink_to_five_that_fail_alike():
    draw = random.Random(1)
    steps = [*litter(draw, 300), POND[0], *litter(draw, 300), POND[1], *litter(draw, 395)]
    session = write_session(Path("big.jsonl"), *steps, ([2, 64, 0], "air"))
    before = session.read_bytes()
    report, lines = shrink(session)
    assert (report["before"]["lines"], report["after"]["lines"]) == (1000, 5)
    assert report["after"]["blocks"] <= 10
    assert lines[0]["ticks"] == 10
    assert first_difference("replay", "big.min.jsonl")["actual"] == "minecraft:water[level=2]"
    assert session.read_bytes() == before


def test_a_build_loses_the_blocks_that_do_not_matter():
    stones = ", ".join(f"{{pos: [{x}, 0, 0], state: 0}}" for x in range(2, 8))
    Path("lamp.snbt").write_text(
        '{size: [8, 1, 1], palette: [{Name: "stone"}, {Name: "redstone_block"}, {Name: "redstone_lamp"}],'
        f" blocks: [{{pos: [0, 0, 0], state: 1}}, {{pos: [1, 0, 0], state: 2}}, {stones}]}}"
    )
    steps = [{"build": "lamp.snbt", "at": [0, 64, 0]}, 9, ([1, 64, 0], "redstone_lamp[lit=false]")]
    Path("out").mkdir()
    report, _ = shrink(write_session(Path("lamp.jsonl"), *steps), "-o", "out/small.jsonl")
    assert report["after"] == {"lines": 3, "inputs": 1, "blocks": 2, "ticks": 0}
    Path("lamp.snbt").unlink()
    assert "lit=true" in first_difference("replay", "out/small.jsonl")["actual"]


def test_a_pinned_expectation_keeps_the_machine():
    steps = ["setblock 0 64 0 dirt", ([0, 64, 0], "dirt"), ([1, 64, 0], "dirt")]
    session = write_session(Path("a.jsonl"), *steps)
    assert "--pin" in simctl("shrink", session, "--bad", OPTIMISED).stdout
    assert commands(shrink(session, "--pin=4", "--overwrite")[1]) == ["setblock 0 64 0 dirt"]


def test_the_failure_can_be_that_two_builds_differ():
    Path("wrong").write_text(
        '#!/bin/sh\nsed s/granite/stone/ "$2" >"$2.wrong"\nsession=$2.wrong\nshift 2\n'
        f'exec {shlex.quote(str(OPTIMISED))} replay "$session" "$@"\n'
    )
    Path("wrong").chmod(0o755)
    session = write_session(Path("a.jsonl"), "setblock 0 0 0 dirt", 3, "setblock 1 0 0 granite")
    report, lines = shrink(session, "--good", OPTIMISED, "--bad", "wrong")
    assert report["failure"] == "the builds first differ in blocks"
    assert commands(lines) == ["setblock 1 0 0 granite"]


def test_the_failure_can_be_any_commands():
    _, lines = shrink(write_session(Path("a.jsonl"), *POND, 50), "--test", '! grep -q water "$1"')
    assert lines[1:] == [{"tick": 0, "run": POND[1]}]


def test_what_cannot_be_shrunk_is_refused():
    session = write_session(Path("a.jsonl"), ([0, 0, 0], "air"))
    assert "does not fail" in refusal("shrink", session, "--bad", OPTIMISED, code=3)
    assert "is an input" in refusal("shrink", session, "-o", session)
    assert "a.jsonl:9" in refusal("shrink", session, "--pin=9")
    assert "cannot be run" in refusal("shrink", session, "--test", "./absent")
    unsteady = "echo >>runs; exit $(wc -l <runs)"
    assert "the same way each time" in refusal("shrink", session, "--test", unsteady)
    assert not Path("a.min.jsonl").exists()
