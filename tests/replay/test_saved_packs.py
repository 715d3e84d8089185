"""The data packs and the experiments of a save."""

import json

import nbtlib
import pytest
from made_saves import session_on, write_save, zip_up
from support import PACK, needs_captures, result, simctl


def write_files(folder, files):
    meta = {"pack": {"description": "", "min_format": 1, "max_format": 999}}
    for name, content in ({"pack.mcmeta": meta} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return folder


def placing(folder, block, *xs):
    """A pack whose function x:N puts the block at x = N."""
    return write_files(
        folder, {f"data/x/function/{x}.mcfunction": f"setblock {x} 0 0 {block}" for x in xs}
    )


def lists(enabled, disabled=()):
    return f"DataPacks:{{Enabled:{json.dumps(enabled)},Disabled:{json.dumps(disabled)}}}"


def test_packs_are_stacked_as_the_game_stacks_them(tmp_path):
    enabled = ["vanilla", "file/z", "fabric", "file/a.zip", "file/gone", "mod:create"]
    save = write_save(tmp_path / "save", level=lists(enabled, ["file/off"]))
    placing(save / "datapacks/z", "gold_block", 0, 1, 2, 3)
    zip_up(save / "datapacks/a.zip", {"": placing(tmp_path / "a", "iron_block", 1, 2, 3)})
    placing(save / "datapacks/new", "clay", 2, 3)
    placing(save / "datapacks/off", "tnt", 0, 1, 2, 3)
    own = placing(tmp_path / "z", "glass", 3)
    blocks = ["gold_block", "iron_block", "clay", "glass"]
    lines = [f"function x:{x}" for x in range(4)]
    lines += [([x, 0, 0], block) for x, block in enumerate(blocks)]
    session = session_on(zip_up(tmp_path / "save.zip", {"save/": save}), *lines)
    done = result("replay", session, "--strict", "--pack", own, "--world", tmp_path / "out")
    missing, of_mods = done["provenance"]["caveats"]
    assert missing.endswith(": gone")
    assert of_mods.endswith(": fabric, mod:create")
    written = nbtlib.load(tmp_path / "out/level.dat")["Data"]["DataPacks"]["Enabled"]
    assert written == [*enabled, "file/new", "file/2-z"]
    simctl("replay", session_on(tmp_path / "out", *lines), "--strict")


def test_a_generated_world_takes_the_users_packs_along(tmp_path):
    layers = [{"block": "minecraft:clay", "height": 2}]
    generator = {"type": "minecraft:flat", "settings": {"layers": layers}}
    own = {"data/x/dimension/y.json": {"type": "minecraft:the_end", "generator": generator}}
    zipped = zip_up(tmp_path / "own.zip", {"": write_files(tmp_path / "own", own)})
    save = tmp_path / "save"
    simctl("gen", "--seed=1", "--preset=flat", "--radius=0", "--pack", zipped, "--world", save)
    assert (save / "datapacks/own.zip").read_bytes() == zipped.read_bytes()
    enabled = nbtlib.load(save / "level.dat")["Data"]["DataPacks"]["Enabled"]
    assert enabled == ["vanilla", "file/own.zip"]
    simctl("replay", session_on(save, ([0, 1, 0], "clay"), dimension="x:y"), "--strict")


def test_the_functions_of_load_and_tick_run(tmp_path):
    save = write_save(tmp_path / "save")
    files = {
        "data/minecraft/tags/function/load.json": {"values": ["x:load"]},
        "data/minecraft/tags/function/tick.json": {"values": ["x:tick"]},
        "data/x/function/load.mcfunction": "scoreboard objectives add n dummy\n"
        "scoreboard players add a n 100",
        "data/x/function/tick.mcfunction": "scoreboard players add a n 1",
    }
    write_files(save / "datapacks/clock", files)
    line = {"tick": 3, "expect": {"query": "scoreboard players get a n", "is": 103}}
    session = session_on(save, line, ticks=3)
    simctl("replay", session, "--strict", "--reload-every=1")
    (save / "datapacks/clock/data/x/function/tick.mcfunction").write_text("bossbar list")
    assert "bossbar" in simctl("replay", session, "--strict", code=3).stdout


@pytest.mark.parametrize(
    ("flag", "commands"),
    [
        (
            "redstone_experiments",
            ["setblock 0 -63 0 redstone_wire", "setblock 1 -63 0 redstone_block"],
        ),
        ("minecart_improvements", ["summon minecart 5 -63 5 {Motion:[0.3d,0d,0d]}"]),
    ],
)
def test_an_experiment_is_named_and_masks_what_it_could_change(tmp_path, flag, commands):
    save = write_save(tmp_path / "save", level=f'enabled_features:["minecraft:{flag}"]')
    stone = ([0, -64, 0], "stone")
    idle = simctl("replay", session_on(save, 2, stone), "--strict")
    assert f"the experiment {flag} turned on" in idle.stdout
    acting = simctl("replay", session_on(save, *commands, 2, stone), "--strict", code=3)
    assert f"within reach of the experiment {flag}" in acting.stdout


def test_what_cannot_be_read_masks_everything_and_is_named_once(tmp_path):
    save = write_save(tmp_path / "save", level='enabled_features:["minecraft:new_thing"]')
    write_files(save / "datapacks/bad", {"pack.mcmeta": "{"})
    session = session_on(save, 2, ([0, -64, 0], "stone"))
    done = result("replay", session, "--strict", "--reload-every=1", code=3)
    named = [each for each in done["provenance"]["caveats"] if "not supported" in each]
    assert len(named) == 2
    assert "new_thing" in named[0]
    assert "datapacks/bad: pack.mcmeta" in named[1]


@needs_captures
def test_the_pack_of_an_experiment_comes_from_vanillas(tmp_path):
    save = write_save(tmp_path / "save", level=lists(["vanilla", "trade_rebalance"]))
    done = result("replay", session_on(save), "--pack", PACK)["provenance"]
    assert [each["name"] for each in done["packs"]][-2:] == [PACK.name, "trade_rebalance"]
