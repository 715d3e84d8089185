import itertools

import pytest
from support import OPTIMISED, PACK, ROOT, SANITIZED, needs_captures, result, simctl

# tests/python/test_wheel.py has an unoptimised build.
BUILDS = [OPTIMISED, ROOT / "build/clang-O3/simctl"]
SCHEDULES = list(itertools.product([1, 2, 8], ["forward", "backward", "scattered"]))


def instruction_sets():
    names = ["scalar", "vector128", "avx2", "avx512"]
    return names[: names.index(result("gen", "--seed=1", "--radius=0")["simd"]) + 1]


@pytest.mark.slow
@pytest.mark.parametrize("program", [*BUILDS, SANITIZED], ids=lambda path: path.parent.name)
def test_every_build_gives_the_pinned_digests(program):
    for simd in instruction_sets():
        done = result("check", "--tag=determinism", "--simd", simd, program=program)
        assert done["summary"]["match"] == 8


@pytest.mark.parametrize(("threads", "order"), SCHEDULES)
def test_every_schedule_gives_the_pinned_digests(threads, order):
    schedule = ["--threads", threads, "--request-order", order]
    done = result("check", "--tag=determinism", *schedule, program=OPTIMISED)
    assert done["summary"]["match"] == 8


@needs_captures
@pytest.mark.slow
@pytest.mark.parametrize("dimension", ["overworld", "the_nether", "the_end"])
def test_vanilla_chunks_are_the_same_however_they_are_made(dimension):
    gen = [
        "gen",
        "--seed=13579",
        "--pack",
        PACK,
        "--dimension",
        dimension,
        "--area=-70,-1:-69,0",
        "--status=features",
    ]
    digests = {
        result(*gen, "--simd", simd, program=program)["digest"]
        for program in BUILDS
        for simd in instruction_sets()
    }
    digests |= {
        result(*gen, "--threads", threads, "--request-order", order, program=OPTIMISED)["digest"]
        for threads, order in SCHEDULES
    }
    assert len(digests) == 1


def test_files_are_the_same_byte_for_byte(tmp_path):
    for name, options in [
        ("a", ["--threads=1"]),
        ("b", ["--threads=8", "--request-order=scattered"]),
    ]:
        simctl(
            "gen", "--seed=5", "--radius=2", *options, "-o", tmp_path / name, LC_ALL="de_DE.UTF-8"
        )
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.slow
def test_every_build_replays_alike():
    # The living world is long, and has a test of its own.
    for session in (ROOT / "docs/examples").glob("*.jsonl"):
        if session.stem == "living-world":
            continue
        assert (
            len({result("replay", session, program=program)["digest"] for program in BUILDS}) == 1
        )
