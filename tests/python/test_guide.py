"""The examples of docs/python.md, run as a reader runs them."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ENVIRONMENT, OPTIMISED, PACK, ROOT, needs_captures, result

FIRST, MACHINE, DIAMONDS, SEEDS = re.findall(
    r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text()
)


def python(*words, code=0, **environment):
    done = subprocess.run(
        [sys.executable, *words],
        capture_output=True,
        text=True,
        env=ENVIRONMENT | {"PYTHONPATH": str(ROOT / "build/python")} | environment,
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def test_the_first_example():
    python("-c", FIRST)
    python("-c", FIRST.replace("step(60)", "step(30)"), code=1)


def test_the_readmes_example():
    (example,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text())
    assert re.fullmatch(r"\(0\.5, 62\.\d+, 0\.5\)\n", python("-c", example))


def test_the_machines_tests_pass_and_fail_on_a_broken_machine():
    Path("test_door.py").write_text(MACHINE)
    assert "2 passed" in python("-m", "pytest", "test_door.py")
    Path("test_broken.py").write_text(MACHINE.replace("delay=4", "delay=3").replace("sticky_", ""))
    assert "2 failed" in python("-m", "pytest", "test_broken.py", code=1)


@needs_captures
def test_the_plot_counts_the_diamonds_of_the_census():
    smaller = DIAMONDS.replace("generate(8)", "generate(2)")
    shown = python("-c", smaller, SIMCTL_PACK=str(PACK), MPLCONFIGDIR="settings")
    result("gen", "--seed=13579", "--radius=2", "--pack", PACK, "-o", "c", program=OPTIMISED)
    census = result("digest", "c", program=OPTIMISED)["census"]
    total = census.get("minecraft:diamond_ore", 0) + census["minecraft:deepslate_diamond_ore"]
    assert re.fullmatch(rf"{total} diamond ores, most at y = -\d\d\n", shown)
    assert Path("diamonds.png").read_bytes().startswith(b"\x89PNG")


@needs_captures
@pytest.mark.slow
def test_the_search_finds_the_seeds_that_the_command_line_shows():
    def has_both(seed):
        words = ["show", "structures", f"--seed={seed}", "--radius=16", "--pack", PACK]
        ids = " ".join(one["id"] for one in result(*words, program=OPTIMISED)["structures"])
        return "village" in ids and "ancient_city" in ids

    found = [
        int(line.split()[0]) for line in python("-c", SEEDS, SIMCTL_PACK=str(PACK)).splitlines()
    ]
    assert has_both(found[-1])
    assert [seed for seed in range(found[1] + 1) if has_both(seed)] == found[:2]
