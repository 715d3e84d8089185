"""The report on a save: one screen by default, and everything on request."""

import os
import pty
import shlex
import subprocess

import pytest
from support import ENVIRONMENT, OPTIMISED, fast, simctl, write_session

from goldens.saves import Chunk, scores


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "flat"
    fast("gen", "--seed=1", "--preset=flat", "--radius=1", "--world", path)
    return path


def raise_heights(save):
    """Makes one column of each chunk's heightmap too high."""
    for x in (-1, 0, 1):
        for z in (-1, 0, 1):
            with Chunk(save, x, z) as chunk:
                chunk.tag["Heightmaps"]["OCEAN_FLOOR"].value[0] += 1


def test_a_true_save_gets_its_verdict_and_a_line_for_each_case(save):
    done, cases = simctl("check", save), scores(save)
    verdict, _, *lines = done.stdout.splitlines()
    assert verdict == f"{save} passes: {len(cases)} cases match. Evidence: previous run."
    assert [line.split() for line in lines] == [
        f"match {name} {case['summary']}".split() for name, case in cases.items()
    ]
    assert cases["overworld biomes"]["summary"] == "13,824 biome cells"
    assert done.stderr == ""


def test_a_faulty_save_shows_its_first_difference_and_a_command_that_finds_it_again(save):
    raise_heights(save)
    text = simctl("check", save, code=1).stdout
    lines = text.splitlines()
    assert lines[0].startswith(f"{save} fails: ") and ", 1 differs." in lines[0]
    assert len(lines) <= 24
    assert any(
        line.split()[:5] == ["differs", "overworld", "heightmaps", "9", "of"] for line in lines
    )
    (wrong,) = text.split("What is wrong:\n")[1].split("\n\n")[0].splitlines()
    assert wrong.startswith("  overworld heightmaps: ") and "chunk (-1, -1)" in wrong
    command = shlex.split(lines[-1].removeprefix("reproduce: simctl "))
    assert wrong in fast(*command, code=1).stdout


def test_verbose_and_the_formats_for_programs_give_every_count(save):
    raise_heights(save)
    count = "heightmap columns: 9216 compared, 9 differ"
    assert count not in fast("check", save, code=1).stdout
    for option in ("--verbose", "--format=tap", "--format=junit"):
        assert count in fast("check", save, option, code=1).stdout
    case = scores(save, code=1)["overworld heightmaps"]
    assert case["differences"] and case["findings"] == []


def test_other_captures_beside_a_save_are_printed_in_full(save, tmp_path):
    session = tmp_path / "air.jsonl"
    write_session(session, "forceload add 0 0", ((0, 63, 0), "air"))
    alone = fast("check", session).stdout.splitlines()
    together = simctl("check", save, session).stdout
    assert together.startswith(fast("check", save).stdout)
    assert together.splitlines()[-len(alone) : -1] == alone[:-1]
    assert together.endswith("0 differ, 0 defects, 0 not measured, 0 errors\n")


def test_a_save_that_cannot_be_checked_says_why(save):
    lines = fast("check", save, "--area=50,50:51,51", code=3).stdout.splitlines()
    assert lines[0].startswith(f"{save} cannot be checked in full: 1 case is not measured.")
    assert "no chunk of 26.2 to compare" in lines[2]


def test_progress_is_drawn_on_a_terminal_and_then_erased(save):
    ours, theirs = pty.openpty()
    command = [OPTIMISED, "check", save]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env=ENVIRONMENT)
    os.set_blocking(ours, False)
    drawn = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert "% overworld: " in drawn and drawn.endswith("\r\033[K")
    assert done.stdout.decode() == fast("check", save).stdout
