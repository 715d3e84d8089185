"""A generator with one small fault must fail `check`, and the report must name what is at fault.

Each world is generated in a shuffled order, and loses the file that says so.
"""

import json
import zipfile
from functools import cache

import pytest
from support import PACK, drop_rings, fast, needs_captures, write_pack

from goldens.saves import VANILLA, scores

SWAMPS, WIDE, CITIES = "8937560540281452535", "3270447568912029277", "6227452127039230728"

# The seed, the dimension and the lowest corner of 8 by 8 chunks.
PLACES = {
    "swamp": (SWAMPS, "overworld", -8, 2),
    "ocean": (SWAMPS, "overworld", -13, -14),
    "chambers": (SWAMPS, "overworld", -18, 3),
    "village": (SWAMPS, "overworld", 14, -33),
    "plains": (WIDE, "overworld", 70, -172),
    "forest": (WIDE, "overworld", 192, 115),
    "taiga": (WIDE, "overworld", 21, 70),
    "desert": (WIDE, "overworld", -40, -232),
    "jungle": (WIDE, "overworld", 42, -296),
    "city": (CITIES, "overworld", -19, 1),
    "nether": (CITIES, "the_nether", -2, 7),
    "end": (CITIES, "the_end", 100, 100),
}

# Recovering the order of decoration takes many times as long in these.
COSTLY = {"forest", "taiga", "jungle", "city"}

# The place, the file, text in it and what replaces that, and what the report must name.
QUICK = [
    ("plains", "placed_feature/patch_grass_plain", '"count":32', '"count":26', "patch_grass_plain"),
    ("swamp", "placed_feature/patch_waterlily", '"count":4', '"count":3', "patch_waterlily"),
    ("swamp", "placed_feature/seagrass_swamp", '"count":64', '"count":60', "seagrass_swamp"),
    ("swamp", "configured_feature/swamp_oak", ":0.25", ":0.2", "trees_swamp"),
    ("plains", "placed_feature/ore_iron_middle", '"count":10', '"count":11', "ore_iron_middle"),
    ("plains", "configured_carver/cave", '"probability":0.15', '"probability":0.13', "carvers"),
    ("plains", "noise_settings/overworld", '{"absolute":8}', '{"absolute":7}', "surface"),
    ("village", "processor_list/mossify_10_percent", ":0.1}", ":0.15}", "village_plains"),
]
SLOW = [
    # Counts.
    ("plains", "placed_feature/patch_grass_plain", '"above_noise":10', '"above_noise":11', "patch_grass_plain"),
    ("swamp", "placed_feature/patch_waterlily", '"count":4', '"count":5', "patch_waterlily"),
    ("swamp", "placed_feature/trees_swamp", '"data":2', '"data":1', "trees_swamp"),
    ("swamp", "placed_feature/disk_clay", '[{', '[{"type":"count","count":2},{', "disk_clay"),
    ("plains", "placed_feature/ore_diamond", '"count":7', '"count":6', "ore_diamond"),
    ("plains", "placed_feature/ore_coal_lower", '"count":20', '"count":19', "ore_coal_lower"),
    ("plains", "placed_feature/glow_lichen", '"max_inclusive":157', '"max_inclusive":150', "glow_lichen"),
    ("plains", "placed_feature/spring_lava", '"count":20', '"count":16', "spring_lava"),
    ("forest", "placed_feature/trees_birch_and_oak_leaf_litter", '"data":10', '"data":9', "trees_birch_and_oak_leaf_litter"),
    ("taiga", "placed_feature/trees_taiga", '"data":10', '"data":11', "trees_taiga"),
    ("ocean", "placed_feature/kelp_cold", ":120", ":110", "kelp_cold"),
    ("nether", "placed_feature/ore_quartz_nether", '"count":16', '"count":15', "ore_quartz_nether"),
    ("end", "placed_feature/chorus_plant", '"max_inclusive":4', '"max_inclusive":3', "chorus_plant"),
    # Sizes.
    ("plains", "configured_feature/ore_granite", '"size":64', '"size":63', "ore_granite_lower"),
    ("plains", "configured_feature/ore_lapis", '"size":7', '"size":8', "ore_lapis"),
    ("swamp", "configured_feature/swamp_oak", '"base_height":5', '"base_height":6', "trees_swamp"),
    ("taiga", "configured_feature/spruce", '"base_height":5', '"base_height":4', "trees_taiga"),
    ("swamp", "configured_feature/disk_clay", '"max_inclusive":3', '"max_inclusive":4', "disk_clay"),
    ("jungle", "configured_feature/mega_jungle_tree", '"base_height":10', '"base_height":11', "trees_jungle"),
    # Chances.
    ("plains", "placed_feature/amethyst_geode", '"chance":24', '"chance":12', "amethyst_geode"),
    ("desert", "placed_feature/patch_cactus_desert", '"chance":6', '"chance":8', "patch_cactus_desert"),
    ("swamp", "configured_feature/seagrass_mid", ":0.6", ":0.5", "seagrass_swamp"),
    ("plains", "configured_feature/ore_diamond_small", 'exposure":0.5', 'exposure":0.4', "ore_diamond"),
    ("forest", "configured_feature/trees_birch_and_oak_leaf_litter", '"chance":0.2,', '"chance":0.25,', "trees_birch_and_oak_leaf_litter"),
    # Blocks and decorators.
    ("plains", "configured_feature/flower_plain", "minecraft:dandelion", "minecraft:allium", "flower_plains"),
    ("swamp", "configured_feature/swamp_oak", '{"type":"minecraft:leave_vine","probability":0.25}', "", "trees_swamp"),
    ("forest", "configured_feature/oak_bees_0002_leaf_litter", '"tries":96', '"tries":90', "trees_birch_and_oak_leaf_litter"),
    ("plains", "configured_feature/fancy_oak_bees_005", '"probability":0.05', '"probability":1', "trees_plains"),
    # Carvers.
    ("plains", "configured_carver/cave", '"max_exclusive":1.4', '"max_exclusive":1.35', "carvers"),
    ("desert", "configured_carver/canyon", '"probability":0.01', '"probability":0.03', "carvers"),
    ("nether", "configured_carver/nether_cave", '"floor_level":-0.7', '"floor_level":-0.6', "carvers"),
    # Surface rules and noise.
    ("plains", "noise_settings/overworld", '{"above_bottom":5}', '{"above_bottom":4}', "surface"),
    ("desert", "noise_settings/overworld", '"secondary_depth_range":30', '"secondary_depth_range":25', "surface"),
    ("taiga", "noise/aquifer_barrier", '"firstOctave":-3', '"firstOctave":-4', "noise"),
    # Structures' processors.
    ("village", "processor_list/street_plains", '"probability":0.1', '"probability":0.12', "village_plains"),
    ("chambers", "processor_list/trial_chambers_copper_bulb_degradation", ":0.5", ":0.6", "trial_chambers"),
    ("city", "processor_list/ancient_city_generic_degradation", ":0.95", ":0.94", "ancient_city"),
]  # fmt: skip


def generate(place, save, *packs):
    seed, dimension, x, z = PLACES[place]
    where = ["--seed", seed, "--dimension", dimension, f"--area={x},{z}:{x + 7},{z + 7}"]
    fast("gen", *where, *VANILLA, *packs, "--order=shuffle:31", "--world", save)
    (drop_rings(save) / "simctl.json").unlink()
    return save


@pytest.fixture(scope="module")
def true_world(tmp_path_factory):
    return cache(lambda place: generate(place, tmp_path_factory.mktemp(place) / "true"))


def mutated_pack(folder, file, old, new):
    path = f"data/minecraft/worldgen/{file}.json"
    with zipfile.ZipFile(PACK) as pack:
        text = json.dumps(json.loads(pack.read(path)), separators=(",", ":"))
    assert old in text
    return write_pack(folder, {path: text.replace(old, new)})


def label(mutation):
    place, file, _, new, _ = mutation
    return f"{place} {file} {new}"


def marked(value, place, marks=()):
    return pytest.param(value, marks=pytest.mark.exhaustive if place in COSTLY else marks)


@needs_captures
@pytest.mark.parametrize(
    "mutation", [*QUICK, *(marked(each, each[0], pytest.mark.slow) for each in SLOW)], ids=label
)
def test_a_mutation_fails_and_is_named(tmp_path, true_world, mutation):
    place, file, old, new, culprit = mutation
    pack = mutated_pack(tmp_path / "pack", file, old, new)
    mutated = generate(place, tmp_path / "mutated", "--pack", pack)
    fast("diff", true_world(place), mutated, "--layers=blocks", code=1)
    case = scores(mutated, *VANILLA, code=1)[f"{PLACES[place][1]} blocks"]
    failing = [
        each["name"].removeprefix("minecraft:") for each in case["features"] if each["fails"]
    ]
    assert culprit in failing
    assert any(culprit in finding for finding in case["findings"])


@needs_captures
@pytest.mark.parametrize("place", [marked(place, place) for place in PLACES])
def test_an_unchanged_control_passes(true_world, place):
    case = scores(true_world(place), *VANILLA)[f"{PLACES[place][1]} blocks"]
    assert sum(each["confirmed"] for each in case["features"]) > 5
