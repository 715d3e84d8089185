"""`pip install` from a git URL, into a fresh environment that cannot see the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ENVIRONMENT, OPTIMISED, ROOT, result

PROGRAM = """
import sys
import simctl

assert simctl.__file__.startswith(sys.prefix)
with simctl.Generator(42) as generator:
    area = generator.generate(1)
assert simctl.diff("made.corpus", area).ok
for name in "water", "water-blocked":
    assert simctl.replay(f"examples/{name}.jsonl", output=f"{name}.run").ok
first = simctl.diff("water.run", "water-blocked.run").differences[0]
height: int = area.chunk(0, 0).height
print(area.digest().digest, first.tick, height)
"""


def run(*words, code=0):
    environment = {key: value for key, value in ENVIRONMENT.items() if not key.startswith("GIT_")}
    done = subprocess.run(words, capture_output=True, text=True, env=environment)
    assert done.returncode == code, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.mark.slow
def test_the_installed_wheel_generates_replays_diffs_and_is_typed():
    # The repository is made from the working tree, so that what is not yet committed is tested too.
    shutil.copytree(ROOT, "checkout", ignore=shutil.ignore_patterns("build", ".git"))
    git = ["git", "-C", "checkout", "-c", "user.name=test", "-c", "user.email=test@invalid"]
    for words in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]:
        run(*git, *words)
    run(sys.executable, "-m", "venv", "fresh")
    # Optimising would take most of the test's time, and changes nothing about the packaging.
    quick = "--config-settings=cmake.build-type=None"
    run("fresh/bin/pip", "install", quick, f"git+{Path('checkout').absolute().as_uri()}")
    shutil.move("checkout/docs/examples", "examples")
    shutil.rmtree("checkout")

    # An unoptimised build must give the pinned digests too.
    run("fresh/bin/simctl", "check", "--tag=determinism")
    run("fresh/bin/simctl", "gen", "--seed=42", "--radius=1", "-o", "made.corpus")
    Path("program.py").write_text(PROGRAM)
    digest = result("digest", "made.corpus", program=OPTIMISED)["digest"]
    assert run("fresh/bin/python", "program.py").split() == [digest, "12", "384"]
    run("fresh/bin/simctl", "replay", "examples/water.jsonl", "-o", "again.run")
    run("fresh/bin/simctl", "diff", "again.run", "water.run")
    run("fresh/bin/simctl", "diff", "again.run", "water-blocked.run", code=1)

    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable=fresh/bin/python"]
    run(*mypy, "program.py")
    Path("wrong.py").write_text("import simctl\nsimctl.Simulation().step('one')\n")
    assert "arg-type" in run(*mypy, "wrong.py", code=1)
