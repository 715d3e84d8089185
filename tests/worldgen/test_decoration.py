"""The features step as a whole: its orders, its seeds, and packs that bring their own features."""

import io
from functools import cache

import pytest
from nbt import nbt
from support import OPTIMISED, PACK, needs_captures, refusal, result, simctl, write_pack
from worldgen.feature_packs import PLAINS, block, chunk_digests, flat_pack, placed

WOODS = ["--seed=42", "--area=8,-5:10,-3"]


def digest(*options):
    return result("gen", *options, program=OPTIMISED)["digest"]


def writes(world, chunk="0,0"):
    runs = result("show", "features", "--chunk", chunk, *world)["features"]
    return [write for run in runs for write in run["writes"]]


@pytest.mark.parametrize("order", [[], ["--order=patch"]], ids=["default", "patch"])
def test_a_chunk_is_the_same_alone_and_in_any_job(tmp_path, order):
    together = chunk_digests(tmp_path, *WOODS, *order, "--threads=3")
    assert len(set(together.values())) == 9
    world = ["--seed=42", *order]
    alone = chunk_digests(tmp_path, *world, "--area=9,-4:9,-4", program=OPTIMISED)
    assert alone.items() <= together.items()
    for options in (["--threads=1"], ["--threads=8", "--request-order=scattered"]):
        large = chunk_digests(tmp_path, *world, "--radius=11", *options, program=OPTIMISED)
        assert together.items() <= large.items()


@needs_captures
@pytest.mark.parametrize("order", [[], ["--order=patch"]], ids=["default", "patch"])
def test_a_vanilla_chunk_is_the_same_alone(tmp_path, order):
    vanilla = ["--seed=13579", "--pack", PACK, *order]
    large = chunk_digests(tmp_path, *vanilla, "--radius=4", "--threads=5", program=OPTIMISED)
    for area in ("0,0:0,0", "-4,3:-4,4"):
        alone = chunk_digests(tmp_path, *vanilla, "--area", area, program=OPTIMISED)
        assert alone.items() <= large.items()


@pytest.mark.parametrize("order", ["positional", "patch", "raster", "shuffle:1"])
def test_a_tree_across_a_border_is_whole_on_both_sides(tmp_path, order):
    at = {"type": "fixed_placement", "positions": [[15, 0, 15]]}
    world = flat_pack(tmp_path, [[placed("oak", at)]])
    grown = {tuple(write[:3]): write[3] for write in writes(world)}
    assert {(x >> 4, z >> 4) for x, _, z in grown} == {(0, 0), (0, 1), (1, 0), (1, 1)}
    simctl("gen", *world, "--area=0,0:1,1", "--order", order, "-o", tmp_path / "c")
    census = result("digest", tmp_path / "c")["census"]
    for state in set(grown.values()):
        assert census[state] == list(grown.values()).count(state)


@pytest.mark.parametrize("order", ["raster", "reverse", "shuffle:7"])
def test_a_sequential_order_is_the_same_on_any_threads(order):
    area = ["--seed=42", "--area=4,-9:13,0", "--order", order]
    assert len({digest(*area, "--threads", threads) for threads in (1, 2, 9)}) == 1


def test_each_order_is_its_own_and_a_file_can_spell_any(tmp_path):
    job = [*WOODS, "--status=features", "--order"]
    digests = {order: digest(*job, order) for order in ("patch", "raster", "reverse", "shuffle:1")}
    assert len(set(digests.values())) == 4
    chunks = [f"{x}, {z}" for x in (10, 9, 8) for z in (-3, -4, -5)]
    (tmp_path / "order").write_text("\ufeff# backward\r\n99 99\r" + "\r".join(chunks))
    assert result("gen", *job, f"@{tmp_path}/order")["digest"] == digests["reverse"]
    (tmp_path / "order").write_text("8 -5\n")
    assert digest(*job, f"@{tmp_path}/order") == digests["raster"]
    for text, warns in ("", True), ("128 -80", True), ("8 -5", False):
        (tmp_path / "order").write_text(text)
        shown = simctl("gen", *job, f"@{tmp_path}/order", "--status=empty").stderr
        assert ("lists no chunk" in shown) == warns
    (tmp_path / "order").write_text("8 -5\n8\n")
    assert "order: line 2" in refusal("gen", *job, f"@{tmp_path}/order")


@pytest.mark.parametrize(
    ("order", "status", "chunks"),
    [
        ("patch", "features", [[1, 0], [0, 0], [2, 0]]),
        ("positional", "features", [[0, 0], [1, 0], [2, 0]]),
        ("raster", "features", [[0, 0], [1, 0]]),
        ("reverse", "features", [[1, 0], [0, 0]]),
        ("reverse", "full", [[1, 0], [0, 0], [2, 0]]),
    ],
)
def test_neighbours_write_in_the_order_asked_for(tmp_path, order, status, chunks):
    def shifted(by):
        """It lands on the corner of the chunk that lies `by` blocks further in x."""
        step = {"type": "block_column", "config": {"prioritize_tip": True}}
        layers = [
            {"height": 16, "provider": {"type": "rule_based_state_provider", "rules": []}},
            {"height": 1, "provider": block("clay")["config"]["to_place"]},
        ]
        step["config"] |= {"direction": by, "layers": layers, "allowed_placement": {"type": "true"}}
        return placed(step)

    world = flat_pack(tmp_path, [[shifted("east"), shifted("west")]])
    options = ["--area=0,0:1,0", "--order", order, "--status", status]
    history = result("show", "block", "--at=16,-64,0", *world, *options)["history"]
    seen = [entry["chunk"] for entry in history if entry["kind"] == "feature"]
    assert list({tuple(chunk): chunk for chunk in seen}.values()) == chunks


def test_a_feature_is_seeded_by_its_step_and_place(tmp_path):
    scatter = {"type": "in_square"}
    steps = [[], [placed(block("clay"), scatter), placed(block("mud"), {"type": "biome"})]]
    runs = result("show", "features", "--chunk=0,0", *flat_pack(tmp_path, steps))["features"]
    assert [(run["step"], run["index"], run["seed"], run["draws"]) for run in runs] == [
        (1, 0, "10001", 2),
        (1, 1, "10002", 0),
    ]


def two_biomes(path, plains, desert):
    files = {f"data/t/worldgen/placed_feature/{n}.json": placed(block("clay")) for n in "abc"}
    files["data/t/worldgen/placed_feature/c.json"]["placement"] = [{"type": "biome"}]
    source = {"type": "checkerboard", "scale": 0, "biomes": ["plains", "desert"]}
    generator = {"type": "noise", "settings": "simctl:overworld", "biome_source": source}
    files["data/minecraft/dimension/overworld.json"] = {"type": "overworld", "generator": generator}
    for name, features in (("plains", plains), ("desert", desert)):
        biome = {"temperature": 1, "carvers": [], "features": [[f"t:{n}" for n in features]]}
        files[PLAINS.replace("plains", name)] = biome
    return ["--seed=1", "--pack", write_pack(path / "pack.zip", files)]


def test_biomes_share_one_order_and_filter_their_own(tmp_path):
    world = two_biomes(tmp_path, "ab", "acb")
    counts = set()
    for chunk in ("0,0", "1,0", "2,0", "3,0"):
        runs = result("show", "features", "--chunk", chunk, *world, program=OPTIMISED)["features"]
        assert [(run["name"], run["index"]) for run in runs] == [("t:a", 0), ("t:c", 1), ("t:b", 2)]
        counts.add(len(runs[1]["writes"]))
    assert counts == {0, 1}
    assert "disagree on the order" in refusal("gen", *two_biomes(tmp_path, "ab", "ba"))


def filtered(predicate):
    return placed(block("clay"), {"type": "block_predicate_filter", "predicate": predicate})


@pytest.mark.parametrize(
    ("feature", "cause"),
    [
        (placed({"type": "mod:crystal", "config": {}}), 'unknown feature type "mod:crystal"'),
        (placed(block("clay"), {"type": "sideways"}), "sideways"),
        (placed(block("clay"), {"type": "count", "count": -1}), "placement[0].count"),
        (placed(block("clay"), {"type": "count", "count": {"type": "many"}}), "many"),
        (placed(block("clay"), {"type": "heightmap", "heightmap": "ROOF"}), "ROOF"),
        (placed({"type": "simple_block", "config": {"to_place": {"type": "odd"}}}), "odd"),
        (placed({"type": "geode", "config": {}}), "blocks"),
        (placed(block("cheese")), "cheese"),
        (placed("t:nothing"), "t:nothing"),
        (placed({"type": "sequence", "config": {"features": ["t:bad"]}}), "circle"),
        (filtered({"type": "shiny"}), "shiny"),
        (filtered({"type": "matching_fluids", "fluids": "tea"}), "tea"),
        (filtered({"type": "matching_block_tag", "tag": "t:none"}), "t:none"),
    ],
)
def test_a_bad_feature_is_refused_with_its_file(tmp_path, feature, cause):
    path = "data/t/worldgen/placed_feature/bad.json"
    message = refusal("gen", *flat_pack(tmp_path, [["t:bad"]], {path: feature}))
    assert path in message
    assert cause in message


def test_a_flat_world_has_features_only_if_it_asks_but_always_its_open_layers(tmp_path):
    layers = [{"block": "stone", "height": 1}, {"block": "torch", "height": 1}]
    world = flat_pack(tmp_path, [[placed(block("clay"))]], features=False, layers=layers)
    assert [write[1::2] for write in writes(world)] == [[-63, "minecraft:torch"]] * 256


def template(name, length):
    """A row of blocks along x."""

    def numbers(key, values):
        tag = nbt.TAG_List(name=key, type=nbt.TAG_Int)
        tag.extend(nbt.TAG_Int(value) for value in values)
        return tag

    def compounds(key, *contents):
        tag = nbt.TAG_List(name=key, type=nbt.TAG_Compound)
        for children in contents:
            tag.append(nbt.TAG_Compound())
            tag[-1].tags += children
        return tag

    blocks = [[numbers("pos", [x, 0, 0]), nbt.TAG_Int(0, "state")] for x in range(length)]
    root, out = nbt.NBTFile(), io.BytesIO()
    root.tags += [numbers("size", [length, 1, 1]), compounds("blocks", *blocks)]
    root.tags += [compounds("palette", [nbt.TAG_String(name, "Name")])]
    root.write_file(fileobj=out)
    return out.getvalue()


TEMPLATES = {
    "data/t/structure/bones.nbt": template("clay", 5),
    "data/t/structure/coal.nbt": template("coal_ore", 5),
}
ON_THE_GROUND = {"type": "fixed_placement", "positions": [[8, 0, 8]]}


def test_a_template_is_centred_and_turned(tmp_path):
    choice = {"weight": 1, "data": {"id": "t:bones", "rotations": ["clockwise_90"]}}
    feature = placed({"type": "template", "config": {"templates": [choice]}}, ON_THE_GROUND)
    found = writes(flat_pack(tmp_path, [[feature]], TEMPLATES))
    assert sorted(found) == [[8, 0, z, "minecraft:clay"] for z in range(6, 11)]


def test_a_fossil_is_buried_under_its_overlay(tmp_path):
    config = {"fossil_structures": ["t:bones"], "overlay_structures": ["t:coal"]}
    config |= {"fossil_processors": [], "overlay_processors": [], "max_empty_corners_allowed": 0}
    feature = placed({"type": "fossil", "config": config}, ON_THE_GROUND)
    found = writes(flat_pack(tmp_path, [[feature]], TEMPLATES))
    assert [write[3] for write in found] == ["minecraft:clay"] * 5 + ["minecraft:coal_ore"] * 5
    assert [write[:3] for write in found[:5]] == [write[:3] for write in found[5:]]
    assert -24 <= found[0][1] <= -15
    assert [8, found[0][1], 8] in [write[:3] for write in found]
    assert not writes([*flat_pack(tmp_path, [[feature]], TEMPLATES, layers=[]), "--order=raster"])


def test_each_status_adds_its_own_layers(tmp_path):
    @cache
    def layers(status):
        job = ["--seed=42", "--area=7,-12:14,-3", "--status", status, "-o", tmp_path / status]
        simctl("gen", *job, "--digests-only", program=OPTIMISED)
        lines = (tmp_path / status).read_text().splitlines()
        return {line for line in lines if line.startswith("  ") and "status" not in line}

    def added(before, after):
        return {line.split()[0] for line in layers(after) - layers(before)}

    assert {"blocks", "heightmaps"} <= added("carvers", "features")
    assert not added("features", "initialize_light")
    assert added("initialize_light", "light") == {"block_light", "sky_light"}
    assert added("light", "spawn") == {"entities"}
    assert added("spawn", "full") == {"heightmaps"}
