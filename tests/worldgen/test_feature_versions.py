"""The feature types, placements and rules that only some versions of the game have."""

import gzip
import io
from collections import Counter

import pytest
from nbt import nbt
from support import CAPTURES, OPTIMISED, needs_captures, refusal, result, simctl, write_pack
from worldgen.feature_packs import block, flat_pack, placed
from worldgen.structure_packs import make_pack, starts, tag

REBUILT = CAPTURES / "26.3/pack-26.3-rebuilt.zip"
AIR = {"type": "matching_blocks", "blocks": "air"}


def at(x, y, z):
    return {"type": "fixed_placement", "positions": [[x, y, z]]}


def offset(x, y, z):
    return {"type": "offset", "x": x, "y": y, "z": z}


def one(provider):
    return {"type": "simple_block", "to_place": provider}


def just(name):
    return {"type": "simple_state_provider", "state": {"Name": name}}


def ground(name):
    return [{"block": name, "height": 64}]


@pytest.fixture
def written(tmp_path):
    """What the placed features leave on flat stone, whose top is at y = -1, by position."""

    def run(game, *features, files=(), **settings):
        world = flat_pack(tmp_path, [list(features)], files, **settings)
        runs = result("show", "features", "--chunk=0,0", "--game", game, *world)["features"]
        writes = [write for run in runs for write in run["writes"]]
        return {tuple(write[:3]): write[3].removeprefix("minecraft:") for write in writes}

    return run


def names(blocks):
    return Counter(state.partition("[")[0] for state in blocks.values())


@pytest.mark.parametrize(
    ("game", "feature", "message"),
    [
        ("26.3", placed({"type": "kelp"}), '"kelp" was removed in 26.3'),
        ("26.3", placed(one(just("clay"))), '"simple_state_provider" was removed in 26.3'),
        ("26.3", placed(one("t:nothing")), "t:nothing"),
        ("26.3", placed(one("t:circle")), "circle"),
        ("26.2", placed(block("clay"), offset(0, 0, 0)), '"offset" was added in 26.3'),
        ("26.1", placed({"type": "random_patch", "config": {}}), "removed in 26.1"),
        ("26.1", placed({"type": "sequence", "config": {}}), "added in 26.2"),
        ("1.21.11", placed(block("clay"), {"type": "count", "count": 257}), "0 to 256"),
    ],
)
def test_what_a_version_lacks_is_refused(tmp_path, game, feature, message):
    circle = {"type": "rotated", "state": "t:circle"}
    files = {"data/t/worldgen/block_state_provider/circle.json": circle}
    world = flat_pack(tmp_path, [[feature]], files)
    assert message in refusal("gen", *world, "--game", game, "--radius=0")


def test_a_random_patch_draws_as_the_modifiers_that_replaced_it(written):
    def spread(reach):
        return {"type": "trapezoid", "min": -reach, "max": reach, "plateau": 0}

    config = {"feature": placed(block("clay")), "tries": 20, "xz_spread": 5, "y_spread": 2}
    old = written("1.21.11", placed({"type": "random_patch", "config": config}, at(8, 9, 8)))
    scatter = {"type": "random_offset", "xz_spread": spread(5), "y_spread": spread(2)}
    count = {"type": "count", "count": 20}
    assert len(old) > 10
    assert old == written("26.1", placed(block("clay"), at(8, 9, 8), count, scatter))


def test_a_lake_of_1_21_11_has_its_origin_at_a_corner(written):
    config = {"fluid": just("lava"), "barrier": just("clay")}
    lake = placed({"type": "lake", "config": config}, at(4, -20, 4))
    old, new = written("1.21.11", lake), written("26.1", lake)
    assert "lava" in names(old)
    assert old == {(x + 8, y, z + 8): state for (x, y, z), state in new.items()}


@pytest.mark.parametrize(
    ("soil", "is_forced", "is_replaced"),
    [("grass_block", False, True), ("coarse_dirt", False, False), ("coarse_dirt", True, True)],
)
def test_a_tree_of_1_21_11_keeps_dirt_unless_forced(written, soil, is_forced, is_replaced):
    trunk = {"base_height": 4, "height_rand_a": 0, "height_rand_b": 0}
    config = {
        "trunk_provider": just("oak_log"),
        "foliage_provider": just("oak_leaves"),
        "dirt_provider": just("clay"),
        "force_dirt": is_forced,
        "trunk_placer": {"type": "straight_trunk_placer"} | trunk,
        "foliage_placer": {"type": "blob_foliage_placer", "radius": 1, "offset": 0, "height": 1},
        "minimum_size": {"type": "two_layers_feature_size"},
        "decorators": [],
    }
    tree = placed({"type": "tree", "config": config}, at(8, 0, 8))
    assert ("clay" in names(written("1.21.11", tree, layers=ground(soil)))) == is_replaced


@pytest.mark.parametrize(
    ("kind", "config", "suits", "made"),
    [
        ("ice_spike", {}, "snow_block", "packed_ice"),
        ("forest_rock", {"state": {"Name": "clay"}}, "granite", "clay"),
        ("pointed_dripstone", {}, "stone", "pointed_dripstone"),
    ],
)
def test_an_old_type_knows_its_own_ground(written, kind, config, suits, made):
    feature = placed({"type": kind, "config": config}, at(8, 0, 8))
    assert made in names(written("1.21.11", feature, layers=ground(suits)))
    assert not written("1.21.11", feature, layers=ground("gold_block"))


@pytest.mark.parametrize(
    ("options", "count"),
    [({}, 48), ({"include_interior": False}, 44), ({"include_edges": False}, 20)],
)
def test_a_cuboid_has_faces_edges_and_an_interior(written, options, count):
    cuboid = {"type": "cuboid", "xz_size": 3, "y_size": 2} | options
    assert len(written("26.3", placed(one({"id": "clay"}), at(4, 5, 4), cuboid))) == count


def test_a_selected_modifier_hands_its_position_to_the_next(written):
    choice = {"type": "randomly_selected", "placements": [offset(1, 0, 0), offset(0, 0, 1)]}
    steps = [at(4, 5, 4), {"type": "count", "count": 20}, choice, offset(0, 1, 0)]
    never = placed(one({"id": "mud"}), at(0, 0, 0), {"type": "random_chance", "chance": 0})
    found = written("26.3", placed(one({"id": "clay"}), *steps), never)
    assert found == {(5, 6, 4): "clay", (4, 6, 5): "clay"}


def test_predicates_of_heights_and_volumes(written):
    def where(predicate, x):
        column = {"type": "fixed_placement", "positions": [[x, y, 0] for y in range(5, -3, -1)]}
        test = {"type": "block_predicate_filter", "predicate": predicate}
        return placed(one({"id": "clay"}), column, test)

    heights = {"min_inclusive": {"absolute": 1}, "max_inclusive": {"absolute": 2}}
    volume = {"min": [0, -3, 0], "max": [1, 0, 1], "match": AIR}
    found = written(
        "26.3",
        where({"type": "height_range"} | heights, 0),
        where({"type": "volume_match"} | volume, 8),
    )
    assert sorted(found) == [(0, 1, 0), (0, 2, 0), (8, 3, 0), (8, 4, 0), (8, 5, 0)]


def test_the_new_state_providers(written):
    nothing = {"type": "rule_based", "rules": []}
    rules = [{"if_true": AIR, "then": then} for then in (nothing, "t:named")]
    stairs = {"id": "oak_stairs", "properties": {"half": "top"}}
    providers = [
        {"type": "rule_based", "rules": rules},
        {"type": "random_block", "blocks": ["mud"]},
        {"type": "rotated", "state": {"id": "oak_log"}, "direction": "east"},
        {"type": "rotated", "state": stairs, "direction": "west"},
    ]
    copy = {"type": "copy_properties", "source": {"id": "stone_stairs"}}
    features = [placed(one(provider), at(x, 5, 0)) for x, provider in enumerate(providers)]
    files = {"data/t/worldgen/block_state_provider/named.json": {"id": "clay"}}
    found = written("26.3", *features, placed(one(copy), at(3, 5, 0)), files=files)
    assert list(found.values()) == [
        "clay",
        "mud",
        "oak_log[axis=x]",
        "stone_stairs[facing=west,half=top,shape=straight,waterlogged=false]",
    ]


def test_an_ore_follows_its_heights_on_both_of_its_paths(tmp_path, written):
    band = {"predicate_type": "height_match", "min_inclusive": -21, "max_inclusive": -20}
    stone = {"predicate_type": "block_match", "block": "stone"}
    outside = {"predicate_type": "any_of", "rules": [{"predicate_type": "not", "rule": band}]}
    targets = [
        {"state": "clay", "target": {"predicate_type": "all_of", "rules": [stone, outside]}},
        {"state": "mud", "target": stone},
    ]
    ore = {"type": "ore", "size": 40, "discard_chance_on_air_exposure": 0, "targets": targets}
    vein = placed(ore, at(8, -20, 8))
    found = written("26.3", vein)
    assert {y for (_, y, _), state in found.items() if state == "mud"} == {-21, -20}
    assert not {y for (_, y, _), state in found.items() if state == "clay"} & {-21, -20}
    # Nothing watches single writes here, so the vein is filled from tables.
    simctl("gen", *flat_pack(tmp_path, [[vein]]), "--game=26.3", "--radius=1", "-o", tmp_path / "c")
    census = result("digest", tmp_path / "c")["census"]
    assert {name: census[f"minecraft:{name}"] for name in ("clay", "mud")} == names(found)


def test_a_pillar_hangs_to_the_ground_and_is_capped(written):
    square = {"type": "projected_random_patchy_square", "block": {"id": "mud"}, "size": 1}
    square |= {"project_through": AIR, "max_projection_height": 9}
    cap = {
        "type": "overlay",
        "features": [placed(one({"id": "cactus"})), placed(square, offset(4, 3, 0))],
    }
    pillar = {"type": "single_block_pillar", "block": {"id": "clay"}, "can_replace": AIR}
    pillar |= {"direction": "down", "cap_feature": placed(cap)}
    found = written("26.3", placed(pillar, at(4, 6, 4)))
    assert [found[4, y, 4] for y in range(7)] == ["clay"] * 7
    assert 5 <= names(found)["mud"] <= 9
    assert {y for (_, y, _), state in found.items() if state == "mud"} == {0}


def test_the_podium_has_a_portal_only_when_active(written):
    active = names(written("26.3", placed({"type": "end_podium", "active": True}, at(8, 9, 8))))
    assert active == {"bedrock": 41, "end_stone": 16, "end_portal": 20, "wall_torch": 4}
    assert "end_portal" not in names(written("26.3", placed({"type": "end_podium"}, at(8, 9, 8))))


@pytest.mark.parametrize("kind", ["coral_tree", "coral_claw"])
def test_a_coral_is_made_of_its_feature(written, kind):
    found = written(
        "26.3", placed({"type": kind, "feature": placed(one({"id": "clay"}))}, at(8, 0, 8))
    )
    assert found[8, 0, 8] == "clay"
    assert names(found)["clay"] == len(found) > 4


def test_a_poplar_has_limbs_and_shelf_mushrooms(written):
    trunk = {"base_height": 9, "height_rand_a": 0, "height_rand_b": 0, "branch_amount": 2}
    foliage = {"radius": 7, "offset": 0, "height": 6, "side_hole_chance": 0}
    tree = {
        "type": "tree",
        "trunk_provider": {"id": "poplar_log"},
        "foliage_provider": {"id": "red_poplar_leaves"},
        "below_trunk_provider": {"id": "dirt"},
        "trunk_placer": {"type": "poplar_trunk_placer", "trunk_height_above_branches": 3} | trunk,
        "foliage_placer": {"type": "poplar_foliage_placer"} | foliage,
        "minimum_size": {"type": "two_layers_feature_size"},
        "decorators": [{"type": "shelf_mushroom", "probability": 1}] * 4,
    }
    found = written("26.3", placed(tree, at(8, 0, 8)))
    logs = Counter(y for (_, y, _), state in found.items() if state.startswith("poplar_log"))
    assert (logs[4], logs[5], logs[8]) == (1, 3, 9)
    mushrooms = [pos for pos, state in found.items() if state.startswith("shelf_mushroom")]
    assert mushrooms
    assert all(abs(x - 8) + abs(z - 8) == 1 and 0 <= y <= 3 for x, y, z in mushrooms)


def template_of(size, entry):
    """A solid box, with its palette written as 26.3 may write it."""
    cells = [[x, y, z] for x in range(size[0]) for y in range(size[1]) for z in range(size[2])]
    blocks = [{"pos": pos, "state": 0} for pos in cells]
    file, buffer = nbt.NBTFile(), io.BytesIO()
    file.tags = tag({"size": size, "palette": [entry], "blocks": blocks}).tags
    file.write_file(buffer=buffer)
    return gzip.compress(buffer.getvalue())


WELL = {
    "data/minecraft/structure/desert_well/well.nbt": template_of([5, 2, 5], {"id": "sandstone"}),
    "data/minecraft/structure/desert_well/suspicious_sand.nbt": template_of(
        [1, 1, 1], "suspicious_sand"
    ),
}


def test_a_missing_template_is_named_only_where_it_would_stand(tmp_path, written):
    always = {"predicate_type": "always_true"}
    rule = {"input_predicate": always, "location_predicate": always, "output_state": "clay"}
    well = {"type": "template", "templates": [{"weight": 1, "data": {"id": "desert_well/well"}}]}
    well["processors"] = [{"processor_type": "rule", "rules": [rule]}]
    feature = placed(well, at(8, 0, 8))
    assert names(written("26.3", feature, files=WELL)) == {"clay": 50}
    world = [*flat_pack(tmp_path, [[feature]]), "--game=26.3"]
    near, far = (simctl("gen", *world, "--area", area) for area in ("0,0:0,0", "40,40:40,40"))
    assert "no pack has the template minecraft:desert_well/well" in near.stdout + near.stderr
    assert "desert_well" not in far.stdout + far.stderr


@needs_captures
def test_the_games_desert_well_is_built_from_its_templates(tmp_path):
    world = flat_pack(
        tmp_path, [[placed("desert_well", at(8, -1, 8))]], WELL, layers=ground("sand")
    )
    runs = result("show", "features", "--chunk=0,0", "--pack", REBUILT, *world, program=OPTIMISED)
    states = Counter(write[3] for run in runs["features"] for write in run["writes"])
    assert states == {"minecraft:sandstone": 50, "minecraft:suspicious_sand[dusted=0]": 2}


def test_a_structure_at_the_origin_starts_once(tmp_path):
    placement = {"type": "dimension_origin"}
    only = {"structures": [{"structure": "t:it", "weight": 1}], "placement": placement}
    pack = make_pack(tmp_path, {"structure_set/it": only})
    found = [one for one in starts(pack, "-9,-9:9,9", "--game=26.3") if "t:it" in str(one)]
    assert [one["chunk"] for one in found] == [[0, 0]]
    assert "added in 26.3" in refusal("gen", "--seed=1", "--pack", pack, "--radius=0")


def test_bone_meal_grows_single_flowers_of_a_patch_in_1_21_11(tmp_path, play):
    inner = placed(block("allium"))
    # The patch itself would try a place that is far from the one grass block.
    flower = {"type": "flower", "config": {"feature": inner, "tries": 1, "xz_spread": 1000}}
    files = {
        "version.json": {"world_version": 4671},
        "data/t/worldgen/configured_feature/flower.json": flower,
        "data/t/worldgen/placed_feature/flower.json": placed("t:flower", at(999, 0, 999)),
    }
    biome = {"temperature": 1, "carvers": [], "features": [["t:flower"]]}
    files |= {
        f"data/minecraft/worldgen/biome/{name}.json": biome for name in ("plains", "the_void")
    }
    attempt = ["execute unless block 8 64 8 allium run setblock 8 64 8 air"]
    attempt.append({"use": [8, 63, 8], "item": "bone_meal"})
    play(
        "setblock 8 63 8 grass_block",
        *attempt * 40,
        ([8, 64, 8], "allium"),
        options=["--pack", write_pack(tmp_path / "pack.zip", files)],
    )
