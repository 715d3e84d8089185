"""The terrain of each version: small packs in 26.3's format, and the game's own packs."""

import pytest
from support import CAPTURES, OPTIMISED, needs_captures, refusal, result, simctl, write_pack

from worldgen import structure_packs

PACKS = {
    "1.21.11": CAPTURES / "older/pack-1.21.11.zip",
    "26.1": CAPTURES / "older/pack-26.1.zip",
    "26.2": CAPTURES / "pack-26.2.zip",
    "26.3": CAPTURES / "26.3/pack-26.3-rebuilt.zip",
}
ROUTER = CAPTURES / "26.3/router_overworld_13579.txt"
CLIMATE = ["temperature", "vegetation", "continents", "erosion", "depth", "ridges"]
WORLDGEN = "data/minecraft/worldgen/"


def gradient(axis, start, end, first, last):
    coordinates = {"from_coordinate": start, "to_coordinate": end}
    return {"type": "gradient", "axis": axis, "from_value": first, "to_value": last, **coordinates}


def block(name):
    return {"type": "block", "result_state": name}


def when(condition, rule):
    return {"type": "condition", "if_true": condition, "then_run": rule}


def sequence(*rules):
    return {"type": "sequence", "sequence": list(rules)}


def above(anchor):
    fields = {"surface_depth_multiplier": 0, "add_stone_depth": False}
    return {"type": "y_above", "anchor": anchor, **fields}


def vein(**fields):
    blocks = {"ore_block": "gold_ore", "raw_ore_block": "gold_block", "filler_block": "tuff"}
    chances = {"density": 1, "richness": 1, "filler_gap": -1, "raw_ore_chance": 0}
    return {"type": "ore_vein", **blocks, **chances, **fields}


def dimension(settings):
    biomes = {"type": "fixed", "biome": "the_void"}
    generator = {"type": "noise", "settings": settings, "biome_source": biomes}
    return {
        "data/minecraft/dimension/overworld.json": {"type": "overworld", "generator": generator}
    }


def pack(tmp_path, files=(), router=(), **fields):
    """A world in 26.3's format, of stone up to y = 31 unless the fields say otherwise."""
    functions = dict.fromkeys([*CLIMATE, "chunk_surface_level"], 0)
    settings = {
        "default_block": "stone",
        "default_fluid": "water",
        "legacy_random_source": False,
        "sea_level": 10,
        "noise": {"min_y": 0, "height": 64},
        "noise_router": functions | {"final_density": gradient("y", 0, 64, 1, -1)} | dict(router),
        "material_rule": sequence(),
    }
    return write_pack(tmp_path / "pack.zip", dimension(settings | fields) | dict(files))


class Terrain(structure_packs.World):
    def __init__(self, path):
        super().__init__(path, "--game=26.3", preset="normal", status="terrain")

    def block(self, x, y, z):
        state = self.state(x, y, z)
        name = state if isinstance(state, str) else state.get("id") or state[""]
        return name.removeprefix("minecraft:")

    def kinds(self, low, high):
        return set(self.blocks_in([-16, low, -16, 15, high, 15]))


def test_rules_and_conditions_may_be_files(tmp_path):
    files = {
        WORLDGEN + "material_rule/all.json": sequence(when("high", "sand"), "low"),
        WORLDGEN + "material_rule/sand.json": block("sand"),
        WORLDGEN + "material_rule/low.json": when({"type": "not", "invert": "dry"}, block("clay")),
        WORLDGEN + "material_condition/high.json": {"type": "above_preliminary_surface"},
        WORLDGEN + "material_condition/dry.json": above({"relative_to_sea_level": -2}),
    }
    level = {"chunk_surface_level": gradient("x", -1, 0, 1000, 20)}
    terrain = Terrain(pack(tmp_path, files, level, material_rule="all"))
    assert terrain.blocks_in([0, 7, 0, 0, 8, 0]) == ["clay", "stone"]
    assert terrain.blocks_in([-1, 31, 0, 0, 32, 0]) == ["stone", "sand", "air", "air"]


@pytest.mark.parametrize(
    ("fields", "blocks"),
    [
        ({}, {"gold_ore"}),
        ({"raw_ore_chance": 0.5}, {"gold_ore", "gold_block"}),
        ({"richness": 0.5, "density": 0.5}, {"gold_ore", "tuff", "dirt"}),
        ({"filler_gap": 0}, {"tuff"}),
        ({"density": 0}, {"dirt"}),
    ],
)
def test_a_vein_is_a_rule_among_the_others(tmp_path, fields, blocks):
    rule = sequence(when(above({"absolute": 30}), block("sand")), vein(**fields), block("dirt"))
    terrain = Terrain(pack(tmp_path, material_rule=rule))
    assert (terrain.kinds(27, 29), terrain.kinds(30, 32)) == (blocks, {"sand", "air"})


def test_each_interpolated_function_has_its_own_cells(tmp_path):
    def cells(width, height, step):
        return {"type": "interpolated", "cell_size_xz": width, "cell_size_y": height, "input": step}

    # Each step is spread over a cell: one to 0 at x = 4, and one to 0 at y = 22.5.
    wall = cells(8, 4, gradient("x", 0, 1, 1, -1))
    floor = cells(3, 5, gradient("y", 20, 21, 1, -1))
    density = {"final_density": {"type": "max", "left": wall, "right": floor}}
    terrain = Terrain(pack(tmp_path, router=density))
    assert terrain.blocks_in([3, 40, -7, 4, 40, -7]) == ["stone", "air"]
    assert terrain.blocks_in([9, 22, -7, 9, 23, -7]) == ["stone", "air"]


@pytest.mark.parametrize(("exclusion", "filling"), [(0, "water"), (0.01, "air")])
def test_an_excluded_aquifer_is_dry(tmp_path, exclusion, filling):
    aquifers = dict.fromkeys(["barrier", "fluid_level_spread", "lava"], 0)
    aquifers |= {"fluid_level_floodedness": 1, "surface_level": 200, "exclusion": exclusion}
    path = pack(tmp_path, router={"final_density": -1}, aquifers=aquifers)
    assert Terrain(path).kinds(5, 9) == {filling}


def test_carvers_spare_only_the_uncarvable_and_leave_the_seas_fluid(tmp_path):
    sizes = dict.fromkeys(["horizontal", "vertical", "room_vertical"], 2)
    carver = {f"{name}_radius_multiplier": size for name, size in sizes.items()}
    carver |= {"type": "cave", "probability": 1, "y": {"absolute": 10}, "floor_level": -1}
    carver |= {"count": 3, "thickness": 0.5}
    files = {
        WORLDGEN + "biome/the_void.json": {"temperature": 1, "carvers": [carver]},
        "data/minecraft/tags/block/uncarvable.json": {"values": ["sand"]},
    }
    rule = sequence(when(above({"absolute": 12}), block("sand")), block("gold_block"))
    terrain = Terrain(pack(tmp_path, files, material_rule=rule))
    assert terrain.kinds(8, 9) - {"gold_block"} == {"water"}
    assert terrain.kinds(10, 11) - {"gold_block"} == {"air"}
    assert terrain.kinds(12, 13) == {"sand"}


def noise(**description):
    function = {"type": "noise", "noise": "it", "xz_scale": 1, "y_scale": 1}
    return {"files": {WORLDGEN + "noise/it.json": description}, "router": {"depth": function}}


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"router": {"depth": {"type": "flat_cache", "input": 0}}}, "another version"),
        ({"router": {"depth": {"type": "abs", "argument": 0}}}, '"input" is missing'),
        ({"router": {"depth": gradient("y", 3, 3, 0, 1)}}, "must differ"),
        (noise(firstOctave=-3, amplitudes=[1]), '"base_octave" is missing'),
        (noise(base_octave=-3, amplitude_modifiers=[1, 1]), "2 modifiers for 1 octaves"),
        (noise(base_octave=-3, normalize="yes"), '"legacy"'),
        ({"material_rule": "lost"}, 'material_rule "lost"'),
        ({"material_rule": vein(raw_ore_chance=2)}, "raw_ore_chance: expected a chance"),
        (
            {"material_rule": "it", "files": {WORLDGEN + "material_rule/it.json": sequence("it")}},
            "use themselves",
        ),
        ({"spawn_target": [{"lost": [0, 1]}]}, 'density_function "lost"'),
    ],
)
def test_a_bad_pack_is_refused(tmp_path, fields, complaint):
    options = ["--seed=1", "--game=26.3", "--radius=0", "--pack", pack(tmp_path, **fields)]
    assert complaint in refusal("gen", *options)


@needs_captures
@pytest.mark.parametrize("game", PACKS)
def test_every_preset_and_every_noise_setting_runs(tmp_path, game):
    def digest(*options):
        gen = ["gen", "--seed=1", "--area=40,40:40,40", "--status=surface", "--pack", PACKS[game]]
        return result(*gen, *options, program=OPTIMISED)["digest"]

    presets = ["normal", "flat", "amplified", "large_biomes", "single_biome_surface"]
    digests = [digest("--preset", preset) for preset in presets]
    for name in ["caves", "floating_islands"]:
        digests.append(digest("--pack", write_pack(tmp_path / f"{name}.zip", dimension(name))))
    assert len(set(digests)) == len(digests)


@needs_captures
def test_the_router_is_the_games_on_every_instruction_set():
    for simd in ["scalar", "vector128", "auto"]:
        [case] = result("check", ROUTER, "--pack", PACKS["26.3"], "--simd", simd)["cases"]
        assert (case["verdict"], case["counts"][0]["compared"]) == ("match", 32 * 14)


@needs_captures
def test_a_router_that_differs_by_one_bit_bites(tmp_path):
    lines = ROUTER.read_text().splitlines()
    *rest, last = lines[-1].split()
    lines[-1] = " ".join([*rest, f"{int(last, 16) ^ 1:x}"])
    (tmp_path / "router").write_text("\n".join(lines))
    [case] = result("check", tmp_path / "router", "--pack", PACKS["26.3"], code=1)["cases"]
    assert case["counts"][0]["differ"] == 1
    assert "26.2" in simctl("check", ROUTER, "--pack", PACKS["26.2"], code=3).stdout


@needs_captures
@pytest.mark.parametrize(("bits", "code"), [("0", 0), ("3f800000", 1)])
def test_a_routers_constants_are_compared(tmp_path, bits, code):
    text = f"settings minecraft:end\nseed 0\nconstant depth {bits}\nentry erosion\n0 0 0 3f100000\n"
    (tmp_path / "router").write_text(text)
    [case] = result("check", tmp_path / "router", "--pack", PACKS["26.3"], code=code)["cases"]
    assert (case["counts"][0]["compared"], case["counts"][0]["differ"]) == (2, code)


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("seed 1\nentry depth", "a row of their values"),
        ("seed one", ":2: expected a seed"),
        ("seed 1\nentry height", ":3: expected a function"),
        ("seed 1\nentry depth\n0 0 0 3f80 0", ":4: expected x, y, z"),
    ],
)
def test_a_bad_router_file_is_an_error(tmp_path, lines, complaint):
    (tmp_path / "router").write_text(f"settings minecraft:end\n{lines}\n")
    assert complaint in simctl("check", tmp_path / "router", code=2).stderr
