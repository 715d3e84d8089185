"""The generator and the seed of a save, read and written."""

import nbtlib
import pytest
from made_saves import (
    OVERWORLD,
    SETTINGS,
    VERSION,
    flat,
    session_on,
    settings_of,
    write_dat,
    write_save,
)
from support import OPTIMISED, PACK, fast, needs_captures, refusal, result, simctl, write_session

NOISE = """{type:"minecraft:overworld",generator:{type:"minecraft:noise",
settings:"minecraft:overworld",biome_source:{type:"minecraft:fixed",biome:"minecraft:plains"}}}"""


def caveats(*arguments, **options):
    return " ".join(result("replay", *arguments, **options)["provenance"]["caveats"])


def dimensions_of(save):
    return nbtlib.load(save / SETTINGS)["data"]["dimensions"]


def test_each_dimension_has_its_own_generator_in_papers_layout(tmp_path):
    inline = "{min_y:16,height:32,has_skylight:1b,coordinate_scale:1.0d}"
    save = tmp_path / "save"
    write_dat(save / "level.dat", f"{{Data:{{DataVersion:{VERSION}}}}}")
    for folder, dimensions in {
        OVERWORLD: {"minecraft:overworld": flat("stone", "sand"), "x:y": flat("dirt")},
        "dimensions/x/y/": {"x:y": flat("clay", kind=inline)},
    }.items():
        data = settings_of(dimensions, "seed:77L")
        write_dat(save / folder / SETTINGS, f"{{DataVersion:{VERSION},data:{data}}}")
    other = {"tick": 0, "expect": {"block": [0, 16, 0], "is": "clay"}, "dimension": "x:y"}
    done = result("replay", session_on(save, ([0, -63, 0], "sand"), other), "--strict")
    assert (done["provenance"]["seed"], done["provenance"]["caveats"]) == (
        "77",
        [],
    )


def test_a_flat_world_of_1_13_keeps_its_height(tmp_path):
    options = '{biome:"minecraft:desert",layers:[{block:"minecraft:grass_path",height:1b}]}'
    level = f'RandomSeed:5L,MapFeatures:0b,generatorName:"flat",generatorOptions:{options}'
    write_dat(tmp_path / "save/level.dat", f"{{Data:{{DataVersion:1631,{level}}}}}")
    session = session_on(tmp_path / "save", ([0, 0, 0], "dirt_path"), ([0, -1, 0], "air"))
    fast("replay", session, "--strict", "--world", tmp_path / "out")
    written = nbtlib.load(tmp_path / "out" / SETTINGS)["data"]
    assert (written["seed"], written["generate_structures"], len(written["dimensions"])) == (
        5,
        0,
        3,
    )


@pytest.mark.parametrize(
    ("level", "settings", "source"),
    [
        (
            'generatorName:"largeBiomes"',
            "large_biomes",
            {"type": "minecraft:multi_noise", "preset": "minecraft:overworld"},
        ),
        (
            'generatorName:"buffet",generatorOptions:{chunk_generator:{type:"minecraft:caves"},'
            'biome_source:{type:"minecraft:fixed",options:{biomes:["minecraft:snowy_tundra"]}}}',
            "caves",
            {"type": "minecraft:fixed", "biome": "minecraft:snowy_plains"},
        ),
    ],
)
def test_an_old_kind_of_world_is_upgraded(tmp_path, level, settings, source):
    write_dat(tmp_path / "save/level.dat", f"{{Data:{{DataVersion:2230,RandomSeed:5L,{level}}}}}")
    (tmp_path / "s").write_text('{"simctl_session": 1, "world": {"save": "save"}}')
    simctl("replay", tmp_path / "s", "--world", tmp_path / "out")
    assert dimensions_of(tmp_path / "out")["minecraft:overworld"]["generator"].unpack() == {
        "type": "minecraft:noise",
        "settings": f"minecraft:{settings}",
        "biome_source": source,
    }


def test_a_generator_that_simctl_lacks_stops_only_what_needs_it(tmp_path):
    simctl("gen", "--seed=1", "--preset=flat", "--radius=3", "--world", tmp_path / "save")
    (tmp_path / "save/simctl.json").unlink()
    save = write_save(tmp_path / "save", NOISE)
    simctl("replay", session_on(save, 2, ([0, -61, 0], "grass_block")), "--strict")
    message = refusal("replay", session_on(save, "forceload add 160 0"), code=3)
    assert "generating chunk" in message
    assert "needs the vanilla data pack" in message
    write_save(save, '{type:"minecraft:overworld",generator:{type:"minecraft:debug"}}')
    assert "debug generator is not supported" in refusal("replay", session_on(save), code=3)


def test_a_seed_is_never_silently_zero(tmp_path):
    save = tmp_path / "save"
    simctl("gen", "--seed=9", "--preset=flat", "--radius=3", "--world", save)
    assert "in place of the save's own, 9" in caveats(session_on(save, seed="4"))
    write_dat(save / SETTINGS, f"{{DataVersion:{VERSION},data:{{}}}}")
    (save / "simctl.json").write_text('{"built_in_pack": true}')
    session = session_on(save, "setblock 0 0 0 stone")
    assert "does not record its seed" in caveats(session, "--world", tmp_path / "out")
    assert "seed" not in result("digest", tmp_path / "out")["provenance"]
    far = "forceload add 160 0"
    assert 'give "seed" in the session' in refusal("replay", session_on(save, far))
    assert "no generator for" in caveats(session_on(save, far, seed="9"), program=OPTIMISED)


def test_a_preset_in_the_header_overrides_the_save_openly(tmp_path):
    save = tmp_path / "save"
    simctl("gen", "--seed=9", "--radius=0", "--status=biomes", "--world", save)
    session = session_on(save, ([0, -61, 0], "grass_block"), preset="flat")
    assert "preset minecraft:flat was used in place" in caveats(session, "--strict")


@pytest.mark.parametrize(("world", "bottom"), [("void", "air"), ("flat", "bedrock")])
def test_a_void_or_a_flat_world_stays_so_in_every_dimension(tmp_path, world, bottom):
    save = tmp_path / "save"
    simctl("replay", write_session(tmp_path / "s", world=world), "--world", save)
    kinds = [each["generator"]["type"] for each in dimensions_of(save).values()]
    assert kinds == ["minecraft:flat"] * 3
    end = {"tick": 0, "expect": {"block": [0, 0, 0], "is": bottom}, "dimension": "the_end"}
    session = session_on(save, ([320, -64, 0], bottom), ([320, -60, 0], "air"), end)
    assert not caveats(session, "--strict")


def test_a_written_generator_has_the_types_of_the_games_codecs(tmp_path):
    simctl("gen", "--seed=1", "--radius=0", "--status=biomes", "--world", tmp_path / "save")
    source = dimensions_of(tmp_path / "save")["minecraft:overworld"]["generator"]["biome_source"]
    point = source["biomes"][0]["parameters"]
    assert {type(each) for each in (point["offset"], *point["continentalness"])} == {nbtlib.Float}


@needs_captures
def test_the_games_own_void_and_noise_go_on_from_a_save(tmp_path):
    void = flat("air", biome="the_void", more="features:1b,structure_overrides:[]")
    islands = NOISE.replace('settings:"minecraft:overworld"', 'settings:"minecraft:end"')
    save = write_save(tmp_path / "save", void, the_nether=islands)
    line = {
        "tick": 0,
        "expect": {"block": [0, 50, 0], "is": "end_stone"},
        "dimension": "the_nether",
    }
    session = session_on(save, ([8, -61, 8], "cobblestone"), line)
    fast("replay", session, "--strict", "--pack", PACK)
