import json

import pytest
from support import ROOT, refusal, result, simctl, write_pack

FLAT = "data/minecraft/worldgen/world_preset/flat.json"
META = {"pack": {"description": "", "min_format": 107, "max_format": 107}}


def layer_of(block):
    settings = {"layers": [{"block": block, "height": 1}]}
    overworld = {"type": "overworld", "generator": {"type": "flat", "settings": settings}}
    return {"dimensions": {"minecraft:overworld": overworld}}


@pytest.fixture
def ground(tmp_path):
    def of(*packs):
        options = ["--overwrite", *(f"--pack={pack}" for pack in packs)]
        simctl("gen", "--seed=1", "--radius=0", "--preset=flat", "-o", tmp_path / "out", *options)
        return set(result("digest", tmp_path / "out")["census"]) - {"minecraft:air"}

    return of


@pytest.mark.parametrize("name", ["folder", "pack.zip", "client.jar"])
def test_a_pack_is_read_from_each_container(tmp_path, ground, name):
    assert ground(write_pack(tmp_path / name, {FLAT: layer_of("glass")})) == {"minecraft:glass"}


def test_a_bundler_jar_opens_as_the_jar_inside(tmp_path, ground):
    inner = write_pack(tmp_path / "inner.jar", {FLAT: layer_of("glass")}).read_bytes()
    files = {
        "META-INF/versions.list": "0\t26.2\t26.2/server-26.2.jar\n",
        "META-INF/versions/26.2/server-26.2.jar": inner,
    }
    assert ground(write_pack(tmp_path / "server.jar", files)) == {"minecraft:glass"}


def test_the_last_pack_wins(tmp_path, ground):
    packs = [write_pack(tmp_path / block, {FLAT: layer_of(block)}) for block in ("glass", "tuff")]
    assert ground(*packs) == {"minecraft:tuff"}
    assert ground(*reversed(packs)) == {"minecraft:glass"}


def test_only_overlays_for_this_version_apply(tmp_path, ground):
    entries = [
        {"directory": "now", "min_format": [107, 1], "max_format": 200},
        {"directory": "old", "formats": [10, 20]},
    ]
    files = {
        "pack.mcmeta": META | {"overlays": {"entries": entries}},
        FLAT: layer_of("glass"),
        f"now/{FLAT}": layer_of("tuff"),
        f"old/{FLAT}": layer_of("clay"),
    }
    assert ground(write_pack(tmp_path / "pack.zip", files)) == {"minecraft:tuff"}


def test_a_pack_for_another_version_gets_a_warning(tmp_path):
    pack = write_pack(
        tmp_path / "old", {"pack.mcmeta": {"pack": {"pack_format": 48}}, FLAT: layer_of("glass")}
    )
    assert "leaves out 107.1" in simctl("gen", "--seed=1", "--radius=0", "--pack", pack).stderr


def test_a_file_as_an_editor_saves_it_reads_the_same(tmp_path, ground):
    text = "\ufeff\r\n" + json.dumps(layer_of("Minecraft:GLASS"), indent=1).replace("\n", "\r\n")
    assert ground(write_pack(tmp_path / "pack", {FLAT: text})) == {"minecraft:glass"}


@pytest.mark.parametrize(("replace", "stone_becomes"), [(False, "glass"), (True, "stone")])
def test_tags_merge_unless_they_say_replace(tmp_path, play, replace, stone_becomes):
    tag = "data/mine/tags/block/soft.json"
    lower = write_pack(tmp_path / "lower", {tag: {"values": ["stone"]}})
    upper = write_pack(
        tmp_path / "upper",
        {tag: {"replace": replace, "values": ["#wool", {"id": "mod:gone", "required": False}]}},
    )
    play(
        "setblock 0 0 0 stone",
        "setblock 1 0 0 red_wool",
        "fill 0 0 0 1 0 0 glass replace #mine:soft",
        ([0, 0, 0], stone_becomes),
        ([1, 0, 0], "glass"),
        options=["--pack", lower, "--pack", upper],
    )


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('{\n"type": oops}', "ground.json:2"),
        (
            {"type": "add", "argument1": 1, "argument2": {"type": "wobble"}},
            'argument2.type: unknown density function type "wobble"',
        ),
        ({"type": "abs"}, '"argument"'),
        ({"type": "abs", "argument": "simctl:ground"}, "ground"),
        ({"type": "abs", "argument": "simctl:nowhere"}, "simctl:nowhere"),
    ],
)
def test_a_bad_pack_is_refused_with_the_file_and_the_place(tmp_path, content, named):
    pack = write_pack(
        tmp_path / "bad", {"data/simctl/worldgen/density_function/ground.json": content}
    )
    message = refusal("gen", "--seed=1", "--pack", pack)
    assert "density_function/ground.json" in message
    assert named in message


def test_what_is_not_a_pack_is_refused(tmp_path):
    assert "README.md" in refusal("gen", "--seed=1", "--pack", ROOT / "README.md")
    assert "nowhere" in refusal("gen", "--seed=1", "--pack", tmp_path / "nowhere")
