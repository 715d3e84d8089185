"""The default order is one of the game's, and a chunk in it depends on its position alone."""

import json
from pathlib import Path

import pytest
from support import (
    OPTIMISED,
    PACK,
    ROOT,
    SANITIZED,
    drop_rings,
    fast,
    files_in,
    needs_captures,
    refusal,
    result,
    write_session,
)
from worldgen.feature_packs import block, chunk_digests, flat_pack, placed

VANILLA = ["--seed=13579", "--pack", PACK]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def turn(x, z):
    """As docs/generation.md gives it."""
    column = 2 - x % 3 if z % 3 == 1 else x % 3
    return (z % 3 * 3 + column) * 4 + z % 6 // 3 * 2 + x % 6 // 3


def area(x, z, radius):
    return f"--area={x - radius},{z - radius}:{x + radius},{z + radius}"


def compare_with_one_by_one(world, x, z, radius, margin, code=0, key=turn):
    """The sequential orders are the ones that the game's captures check."""
    span = range(-radius - margin, radius + margin + 1)
    chunks = sorted(((x + i, z + j) for i in span for j in span), key=lambda at: (key(*at), at))
    Path("order").write_text("".join(f"{i} {j}\n" for i, j in chunks))
    job = ["gen", *world, "--status=features", "--overwrite"]
    fast(*job, area(x, z, radius + margin), "--order=@order", "-o", "listed")
    fast(*job, area(x, z, radius), "-o", "default")
    case = result("diff", "listed", "default", "--common", code=code, program=OPTIMISED)["cases"][0]
    assert case["counts"][0]["compared"] >= (2 * radius + 1) ** 2 * 65536


def test_it_is_the_games_decoration_in_the_order_of_the_turns():
    compare_with_one_by_one(["--seed=42"], 9, -4, 2, 14)
    compare_with_one_by_one(["--seed=42"], 9, -4, 2, 14, code=1, key=lambda x, z: -turn(x, z))


@needs_captures
@pytest.mark.parametrize(
    ("dimension", "structure"),
    [("overworld", "shipwreck"), ("overworld", "ocean_ruin"), ("the_nether", "fortress")],
)
def test_so_it_is_with_the_games_features_and_pieces(dimension, structure):
    world = [*VANILLA, "--dimension", dimension]
    found = result("show", "structures", *world, "--radius=60", program=OPTIMISED)["structures"]
    start = next(each for each in found if structure in each["id"])
    compare_with_one_by_one(world, *start["chunk"], 2, 14)


def far_reading_pack(tmp_path, rarity):
    """Clay goes where there is none 16 blocks away, from spots that may be in the next chunk."""

    def feature(offset):
        is_clay = {"type": "matching_blocks", "blocks": "clay", "offset": offset}
        spread = {"type": "uniform", "min_inclusive": -16, "max_inclusive": 16}
        return placed(
            block("clay"),
            {"type": "rarity_filter", "chance": rarity},
            {"type": "count", "count": 200},
            {"type": "in_square"},
            {"type": "random_offset", "xz_spread": spread, "y_spread": 0},
            {"type": "block_predicate_filter", "predicate": {"type": "not", "predicate": is_clay}},
        )

    offsets = [[16, 0, 0], [-16, 0, 0], [0, 0, 16], [0, 0, -16]]
    floor = [{"block": "stone", "height": 1}]
    return flat_pack(tmp_path, [[feature(each) for each in offsets]], layers=floor)


@pytest.mark.parametrize(
    ("rarity", "program"), [(1, OPTIMISED), (6, SANITIZED)], ids=["all", "some"]
)
@pytest.mark.slow
def test_a_feature_that_reads_two_chunks_away_sees_just_the_earlier_turns(
    tmp_path, rarity, program
):
    world = far_reading_pack(tmp_path, rarity)
    compare_with_one_by_one(world, 0, 0, 6, 40)
    assert result("digest", "default")["census"]["minecraft:clay"] > 5000

    job = [*world, "--status=features"]
    whole = chunk_digests(tmp_path, *job, "--radius=9", "--threads=1", program=OPTIMISED)
    for order in "backward", "scattered":
        schedule = ["--threads=7", "--request-order", order]
        assert chunk_digests(tmp_path, *job, "--radius=9", *schedule, program=OPTIMISED) == whole
    alone = chunk_digests(tmp_path, *job, area(2, 5, 0), "--threads=3", program=program)
    assert alone.items() <= whole.items()


def test_shards_and_resumed_tiles_give_the_bytes_of_one_run():
    job = ["gen", "--seed=42", "--area=5,-8:12,-3"]
    fast(*job, "-o", "whole", "--world=save", "--threads=1")
    parts = [f"{index}.part" for index in range(1, 6)]
    for index, part in enumerate(parts, 1):
        fast(*job, f"--shard={index}/5", f"--threads={index}", "-o", part)
    fast("merge", *parts, "-o", "merged", "--world=joined")
    fast(*job, "--resume=tiles", "--tile=12", "-o", "resumed", "--world=again")
    assert Path("whole").read_bytes() == Path("merged").read_bytes() == Path("resumed").read_bytes()
    assert files_in("save") == files_in("joined") == files_in("again")


@needs_captures
@pytest.mark.parametrize(("order", "code"), [([], 0), (["--order=patch"], 1)])
def test_a_default_world_passes_as_the_games_and_a_patched_one_does_not(order, code):
    fast("gen", *VANILLA, "--area=0,0:11,11", *order, "--world", "save")
    (drop_rings(Path("save")) / "simctl.json").unlink()
    done = result("check", "save", "--pack", PACK, "--strict", code=code, program=OPTIMISED)
    [case] = [case for case in done["cases"] if case["name"].endswith(" blocks")]
    assert (case["counts"][0]["differ"] > 0) == bool(code)


def write_woods(name, **header):
    session = write_session(Path(name), 1, seed="42", world="generated", **header)
    session.write_text(session.read_text().replace("-16 -16 31 31", "144 -64"))
    return session


def test_a_session_names_its_order_and_a_recording_keeps_it():
    def digest(*words):
        return result("replay", *words, program=OPTIMISED)["digest"]

    default, patch = digest(write_woods("a"), "--record=a.kept"), write_woods("b", order="Patch")
    assert default == digest(write_woods("c", order="positional")) == digest("a.kept")
    assert default != digest(patch, "--record=b.kept") == digest("b.kept")
    assert json.loads(Path("a.kept").read_text().splitlines()[0])["order"] == "positional"
    assert "positional" in refusal("replay", write_woods("d", order="raster"))


def test_what_was_stored_before_sessions_had_an_order_still_replays():
    samples = ROOT / "tests/replay/samples"
    recording, snapshot = samples / "1-generated.recording", samples / "1-generated.snapshot"
    done = result("replay", recording, "--strict")
    assert done["cases"][0]["counts"][0]["compared"] >= 2

    # Its last line makes chunks that the snapshot does not hold.
    inputs = [line for line in recording.read_text().splitlines(True) if "expect" not in line]
    Path("inputs").write_text("".join(inputs))
    assert result("replay", "inputs", "--restore", snapshot)["digest"] == done["digest"]
    assert result("replay", "inputs")["digest"] != done["digest"]
    Path("named").write_text("".join(inputs).replace('"seed"', '"order": "positional", "seed"'))
    assert "order" in refusal("replay", "named", "--restore", snapshot)
