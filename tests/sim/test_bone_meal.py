"""Bone meal on the plants that spread or get longer. tests/sim/test_growth.py has the crops."""

from support import PACK, needs_captures

FLOOR = "fill -8 63 -8 24 63 24 dirt"


def meal(x, y, z, times=1):
    return [{"use": [x, y, z], "item": "bone_meal"}] * times


def test_plants_get_longer(play):
    play(
        FLOOR,
        "setblock 0 64 0 bamboo_sapling",
        *meal(0, 64, 0),
        ([0, 65, 0], "bamboo[leaves=small]"),
        *meal(0, 64, 0, 20),
        ([0, 75, 0], "bamboo"),
        ([0, 80, 0], "air"),
        "setblock 2 64 0 big_dripleaf[facing=east]",
        *meal(2, 64, 0, 2),
        ([2, 65, 0], "big_dripleaf_stem[facing=east]"),
        ([2, 66, 0], "big_dripleaf[facing=east]"),
        "setblock 4 63 0 clay",
        "setblock 4 66 0 stone",
        {"use": [4, 63, 0], "item": "small_dripleaf"},
        *meal(4, 65, 0),
        ([4, 64, 0], "big_dripleaf_stem"),
        ([4, 65, 0], "big_dripleaf"),
        "setblock 6 67 0 stone",
        "setblock 6 66 0 pale_hanging_moss",
        *meal(6, 66, 0, 2),
        ([6, 65, 0], "pale_hanging_moss[tip=false]"),
        ([6, 64, 0], "pale_hanging_moss[tip=true]"),
        "fill 9 64 0 9 65 0 stone",
        "setblock 8 64 0 pale_moss_carpet[east=low]",
        *meal(8, 64, 0),
        ([8, 65, 0], "pale_moss_carpet[bottom=false,east=low]"),
        "setblock 12 63 0 farmland",
        "setblock 12 64 0 pitcher_crop[half=lower]",
        *meal(12, 64, 0, 6),
        ([12, 65, 0], "pitcher_crop[age=4,half=upper]"),
    )


def test_plants_spread(play):
    play(
        FLOOR,
        "fill -1 64 -1 1 64 1 stone",
        "fill 0 64 0 1 64 0 air",
        "setblock 0 64 0 short_dry_grass",
        *meal(0, 64, 0, 2),
        ([0, 64, 0], "tall_dry_grass"),
        ([1, 64, 0], "short_dry_grass"),
        "setblock 4 63 0 netherrack",
        *meal(4, 63, 0),
        ([4, 63, 0], "netherrack"),
        "setblock 5 62 1 warped_nylium",
        *meal(4, 63, 0),
        ([4, 63, 0], "warped_nylium"),
        "setblock 8 64 0 glow_lichen[down=true]",
        *meal(8, 64, 0, 4),
        *(([8 + x, 64, z], "glow_lichen") for x, z in [(1, 0), (-1, 0), (0, 1), (0, -1)]),
        "fill 12 63 -2 16 63 2 brain_coral_block",
        "fill 12 64 -2 16 64 2 water",
        "setblock 14 64 0 sea_pickle",
        *meal(14, 64, 0, 60),
        ([14, 64, 0], "sea_pickle[pickles=4]"),
        ([16, 64, 0], "sea_pickle"),
        ([16, 64, 1], "water"),
    )


@needs_captures
def test_water_grows_seagrass_and_in_a_warm_ocean_corals(play):
    play(
        FLOOR,
        "fill -8 64 -8 24 66 8 water",
        *meal(0, 63, 0),
        ([0, 64, 0], ["seagrass", "tall_seagrass"]),
        "fillbiome 8 56 -8 24 72 8 warm_ocean",
        "setblock 16 65 0 stone",
        {"use": [16, 65, 0], "item": "bone_meal", "face": "east"},
        (
            [17, 65, 0],
            [f"{kind}_coral_wall_fan" for kind in ("tube", "brain", "bubble", "fire", "horn")],
        ),
        options=("--pack", PACK),
    )
