import pytest

FLOOR = "fill -10 63 -10 10 63 10 stone"


def test_water_moves_a_block_every_five_ticks(play):
    play(
        FLOOR,
        "setblock 0 64 0 water",
        4,
        ([1, 64, 0], "air"),
        1,
        ([1, 64, 0], "water[level=1]"),
        60,
        ([7, 64, 0], "water[level=7]"),
        ([8, 64, 0], "air"),
    )


def test_water_runs_only_toward_the_nearest_hole(play):
    play(
        FLOOR,
        "setblock 3 63 0 air",
        "setblock 0 64 0 water",
        5,
        ([1, 64, 0], "water"),
        ([-1, 64, 0], "air"),
        15,
        ([3, 63, 0], "water[level=8]"),
    )


@pytest.mark.parametrize(("rule", "level"), [("true", 0), ("false", 1)])
def test_two_sources_make_a_third(play, rule, level):
    play(
        f"gamerule water_source_conversion {rule}",
        FLOOR,
        "setblock 0 64 0 water",
        "setblock 2 64 0 water",
        20,
        ([1, 64, 0], f"water[level={level}]"),
    )


def test_a_new_source_waterlogs_but_a_flow_does_not(play):
    slabs = ["setblock 1 64 0 oak_slab", "setblock 0 64 2 oak_slab"]
    play(
        FLOOR,
        *slabs,
        "setblock 0 64 0 water",
        "setblock 2 64 0 water",
        40,
        ([1, 64, 0], "oak_slab[waterlogged=true]"),
        ([0, 64, 2], "oak_slab[waterlogged=false]"),
    )


@pytest.mark.parametrize(
    ("dimension", "delay", "drop"), [("overworld", 30, 2), ("the_nether", 10, 1)]
)
def test_lava_is_faster_in_the_nether(play, dimension, delay, drop):
    play(
        FLOOR,
        "setblock 0 64 0 lava",
        delay - 1,
        ([1, 64, 0], "air"),
        1,
        ([1, 64, 0], f"lava[level={drop}]"),
        dimension=dimension,
    )


@pytest.mark.parametrize(
    ("blocks", "made"),
    [
        (["0 64 0 lava", "1 64 0 water"], "obsidian"),
        (["0 64 0 lava[level=2]", "1 64 0 water"], "cobblestone"),
        (["0 64 0 water", "0 65 0 lava"], "stone"),
        (["0 63 0 soul_soil", "1 64 0 blue_ice", "-1 64 0 lava"], "basalt"),
    ],
)
def test_lava_hardens(play, blocks, made):
    play(FLOOR, *(f"setblock {block}" for block in blocks), 30, ([0, 64, 0], made))


def test_water_waits_in_a_chunk_that_does_not_tick(play):
    play(
        "fill 40 63 -8 56 63 8 stone",
        "setblock 47 64 0 water",
        30,
        ([48, 64, 0], "water"),
        ([49, 64, 0], "air"),
        "forceload add 48 0",
        5,
        ([49, 64, 0], "water"),
    )


@pytest.mark.parametrize(("plant", "beside"), [("seagrass", "water"), ("tall_seagrass", "air")])
def test_a_shape_update_lets_water_out_of_seagrass_but_not_of_tall_seagrass(play, plant, beside):
    play(
        FLOOR,
        f"setblock 0 64 0 {plant} strict",
        "setblock 0 65 0 tall_seagrass[half=upper] strict" if "tall" in plant else 0,
        "setblock -1 64 0 stone",
        10,
        ([1, 64, 0], beside),
    )
