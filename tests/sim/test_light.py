import random

import pytest
from corpus.regions import read_region, write_region
from support import (
    CAPTURES,
    OPTIMISED,
    needs_captures,
    result,
    simctl,
    write_session,
)


def sky(pos, level):
    return {"expect": {"sky_light": pos, "is": level}}


def glow(pos, level):
    return {"expect": {"block_light": pos, "is": level}}


def test_daylight_passes_a_glass_roof_undimmed_and_dims_in_water(play):
    shaft = ["fill -1 60 -1 1 70 1 stone", "fill 0 61 0 0 70 0 air"]
    play(
        *shaft,
        "setblock 0 70 0 glass",
        sky([0, 61, 0], 15),
        "fill 0 61 0 0 69 0 water",
        sky([0, 69, 0], 14),
        sky([0, 61, 0], 6),
    )


def test_a_sealed_room_is_dark(play):
    play(
        "fill -3 60 -3 3 66 3 stone hollow",
        sky([0, 63, 0], 0),
        "setblock 3 63 0 air",
        sky([0, 63, 0], 11),
        "setblock 3 63 0 tinted_glass",
        sky([0, 63, 0], 0),
    )


def test_light_crosses_chunks_and_a_torch_takes_back_only_its_own(play):
    play(
        "fill -9 63 0 9 63 0 stone",
        "setblock -2 64 0 torch",
        "setblock 6 64 0 torch",
        glow([1, 64, 0], 11),
        "setblock -2 64 0 air",
        glow([1, 64, 0], 9),
        glow([-7, 64, 0], 1),
    )


def test_a_slab_stops_light_only_through_its_closed_face(play):
    play(
        "fill -2 60 -1 2 64 1 stone",
        "fill -1 62 0 1 62 0 air",
        "setblock 0 61 0 air",
        "setblock -1 62 0 glowstone",
        "setblock 0 62 0 stone_slab[type=bottom]",
        glow([1, 62, 0], 13),
        glow([0, 61, 0], 0),
    )


@pytest.mark.parametrize(
    "block", ["campfire[lit=false]", "redstone_lamp", "sea_pickle[waterlogged=false]"]
)
def test_what_is_not_lit_gives_no_light(play, block):
    play(f"setblock 0 64 0 {block} strict", glow([0, 64, 0], 0))


@pytest.mark.parametrize(("dimension", "level"), [("the_end", 15), ("the_nether", 0)])
def test_authored_rule_the_end_has_sky_light_and_the_nether_none(play, dimension, level):
    play(sky([0, 64, 0], level), dimension=dimension)


def test_a_daylight_detector_follows_the_sun_and_the_rain(play):
    def reads(power):
        return [40, ([0, 64, 0], f"daylight_detector[power={power}]")]

    play(
        "gamerule advance_time false",
        "setblock 0 64 0 daylight_detector",
        "time set noon",
        *reads(15),
        "weather rain",
        100,
        *reads(12),
        "time set midnight",
        *reads(0),
    )


@pytest.mark.parametrize("seed", range(3))
def test_light_after_any_edits_equals_light_from_scratch(tmp_path, seed):
    dice = random.Random(seed)
    blocks = ["air", "air", "stone", "glowstone", "glass", "oak_leaves[persistent=true]", "ice"]
    blocks += ["oak_slab[type=top]", "oak_stairs[facing=east]", "snow[layers=3]", "magma_block"]
    steps = ["gamerule random_tick_speed 0", "fill -9 66 -9 9 66 9 stone"]
    for _ in range(25):
        for _ in range(6):
            low = [dice.randrange(-6, 4), dice.randrange(58, 68), dice.randrange(-6, 4)]
            corners = " ".join(map(str, low + [at + dice.randrange(4) for at in low]))
            steps.append(f"fill {corners} {dice.choice(blocks)} strict")
        steps.append(1)
    session = write_session(tmp_path / "s", *steps)
    # A restored level is lit afresh, and any light that this changed would enter the timeline.
    for name, options in [("a", []), ("b", ["--reload-every=5"])]:
        simctl("replay", session, "-o", tmp_path / name, "--digests-only", *options)
    assert (tmp_path / "a").read_text().count('"block_light"') > 25
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()


@needs_captures
def test_the_saved_worlds_are_lit_as_the_game_lit_them():
    cases = result("check", CAPTURES / "worlds", code=3, program=OPTIMISED)["cases"]
    counts = [case["counts"] for case in cases if case["name"].endswith(": light")]
    assert sum(blocks["compared"] for blocks, _ in counts) == 4151
    assert sum(sky["compared"] for _, sky in counts) >= 3974
    assert not any(count["differ"] for pair in counts for count in pair)


@needs_captures
def test_one_wrong_cell_of_stored_light_is_found(tmp_path):
    region = "dimensions/minecraft/overworld/region/r.0.0.mca"
    chunks = read_region(CAPTURES / "worlds/26.2-spawn-b" / region)
    chunks = {index: chunks[index] for index in (0, 1, 2, 32, 33, 34, 64, 65, 66)}
    section = next(each for each in chunks[33]["sections"] if "BlockLight" in each)
    section["BlockLight"].value[0] ^= 1
    write_region(tmp_path / region, chunks)
    first = result("check", tmp_path, code=1)["cases"][0]["differences"][0]
    assert first["position"] == [16, section["Y"].value * 16, 16]
