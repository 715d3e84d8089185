"""Guards against slow-downs by counting instructions, which a busy machine does not change.

valgrind shows every processor with AVX2 as the same one, so the libraries choose the same code
everywhere. After a deliberate change, put the count that a failure prints into COUNTS.
"""

import re
import subprocess
from pathlib import Path

import pytest
from support import ENVIRONMENT, OPTIMISED, PACK, ROOT, needs_captures, simctl, write_session

MARGIN = 1.1

# In millions.
COUNTS = {
    "built_in": 1425,
    "vanilla": 3542,
    "patch": 303,
    "diff": 63,
    "replay": 134,
    "machine": 287,
    "kept": 179,
}


def is_built_as_counted():
    about = "".join(
        path.read_text() for path in ROOT.glob("build/CMakeFiles/*/CMakeCCompiler.cmake")
    )
    has_avx2 = " avx2" in Path("/proc/cpuinfo").read_text()
    return has_avx2 and 'COMPILER_ID "GNU"' in about and 'COMPILER_VERSION "12.' in about


pytestmark = pytest.mark.skipif(
    not is_built_as_counted(), reason="not measured: the counts are for gcc 12 and AVX2"
)


def check_count(name, *arguments, code=0):
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
    command = [*counter, OPTIMISED, *arguments, "--threads=1"]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
    assert done.returncode == code, done.stderr
    millions = int(re.search(r"I +refs: +([\d,]+)", done.stderr)[1].replace(",", "")) / 1e6
    assert millions <= COUNTS[name] * MARGIN, f"{name} takes {millions:.0f} million instructions"


def test_a_chunk_of_the_built_in_pack():
    check_count("built_in", "gen", "--seed=1", "--radius=0", "--simd=avx2")


def test_that_chunk_in_patch_order():
    check_count("patch", "gen", "--seed=1", "--radius=0", "--simd=avx2", "--order=patch")


@needs_captures
@pytest.mark.slow
def test_loading_the_vanilla_pack_and_finishing_a_chunk():
    check_count("vanilla", "gen", "--seed=13579", "--radius=0", "--simd=avx2", "--pack", PACK)


def test_a_replay():
    check_count("replay", "replay", ROOT / "docs/examples/water.jsonl")


@pytest.mark.parametrize(("name", "ticks"), [("machine", 2000), ("kept", 500)])
def test_a_clock_that_drives_wire_and_a_piston(tmp_path, name, ticks):
    session = write_session(
        tmp_path / "clock.jsonl",
        "fill 0 63 0 15 63 0 stone",
        "fill 2 64 0 12 64 0 redstone_wire",
        "setblock 13 64 0 sticky_piston[facing=up]",
        "setblock 0 64 0 observer[facing=east]",
        "setblock 1 64 0 observer[facing=west]",
        ticks,
    )
    keeping = ["-o", tmp_path / "clock.run"] if name == "kept" else []
    check_count(name, "replay", session, *keeping)


def test_a_diff_and_that_more_work_is_caught(tmp_path):
    saves = [tmp_path / "patch", tmp_path / "raster"]
    for save in saves:
        options = ["--seed=1", "--area=0,0:7,7", "--order", save.name, "--world", save]
        simctl("gen", *options, program=OPTIMISED)
    check_count("diff", "diff", *saves, "--area=0,0:7,3", code=1)
    with pytest.raises(AssertionError, match="million instructions"):
        check_count("diff", "diff", *saves, code=1)
