"""The module's simulation must do what a session does, which the command line gives independently."""

import copy
import json
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import simctl
from support import OPTIMISED, ROOT, fast, files_in, result, write_pack, write_session

EXAMPLES = sorted((ROOT / "docs/examples").glob("*.jsonl"))
HEADER_KEYS = ("seed", "world", "dimension", "view_distance", "simulation_distance", "activity")


def read_everything(world):
    for dimension in "overworld", "the_nether", "the_end":
        world.block(500, 64, 0, dimension=dimension)
        world.biome(500, 64, 0, dimension=dimension)
        assert all(
            entity.data["id"] == entity.type for entity in world.entities(dimension=dimension)
        )
    world.digest()


def play(session, between_ticks=lambda world: None):
    header, *lines = map(json.loads, session.read_text().splitlines())
    world = simctl.Simulation(**{key: header[key] for key in HEADER_KEYS if key in header})
    for line in lines:
        if line["tick"] > world.tick:
            between_ticks(world)
        world.step(line.pop("tick") - world.tick)
        if "expect" not in line:
            world.apply(line)
    world.step(header.get("ticks", world.tick) - world.tick)
    return world


@pytest.mark.parametrize(
    "session",
    [path for path in EXAMPLES if path.stem != "living-world"],
    ids=lambda path: path.stem,
)
def test_the_inputs_of_a_session_give_its_digest_whatever_is_read_on_the_way(session):
    expected = result("replay", session, "-o", "run", program=OPTIMISED)
    assert play(session).digest() == (expected["digest"], expected["chunks"])
    world = play(session, read_everything)
    assert world.digest().digest == expected["digest"]
    assert world.source().digest() == simctl.Source("run").digest()
    assert simctl.diff("run", world).ok


def test_looking_into_another_dimension_changes_no_snapshot():
    world = simctl.Simulation(dimension="the_nether")
    before = world.snapshot()
    read_everything(world)
    assert world.snapshot() == before


def test_blocks_light_power_and_heights(world):
    world.run("fill 0 63 0 5 63 0 stone")
    world.set_block(1, 64, 0, "Redstone_Wire")
    world.set_block(2, 64, 0, "redstone_wire")
    world.use(0, 63, 0, item="redstone_torch")
    assert world.block(0, 64, 0) == "minecraft:redstone_torch[lit=true]"
    assert world.block(2, 64, 0).properties["power"] == "14"
    assert world.power(2, 64, 0) == 14
    assert world.light(2, 64, 0) == simctl.Light(block=5, sky=15)
    assert world.light(2, 62, 0).sky == 14
    assert (world.height(0, 0), world.height(0, 0, "WORLD_SURFACE"), world.height(9, 9)) == (
        64,
        65,
        -64,
    )
    world.break_block(np.int64(0), 64, 0)
    assert world.power(2, 64, 0) == 0
    assert world.block(0, 400, 0) == "minecraft:void_air"
    assert world.biome(0, 64, 0) == "minecraft:the_void"


def test_a_chunks_arrays_are_indexed_y_z_x_and_do_not_follow_the_world(world):
    world.set_block(-15, 70, 18, "glowstone")
    chunk = world.chunk(-1, 1)
    world.set_block(-15, 70, 18, "air")
    world.close()
    assert chunk.blocks.shape == chunk.sky_light.shape == (384, 16, 16)
    assert np.argwhere(chunk.where("glowstone")).tolist() == [[70 + 64, 2, 1]]
    assert chunk.palette == ("minecraft:air", "minecraft:glowstone")
    assert chunk.block(-15, 70, 18) == chunk.block(1, 70, 2) == "minecraft:glowstone"
    assert chunk.block_light[134, 2, :4].tolist() == [14, 15, 14, 13]
    assert (chunk.sky_light[133, 2, 1], chunk.sky_light[135, 2, 1]) == (14, 15)
    assert chunk.heights()[2, 1] == 71
    assert (chunk.biomes.shape, chunk.biome_palette) == ((96, 4, 4), ("minecraft:the_void",))
    for outside in (16, 70, 18), (1, 320, 2), (1, -65, 2):
        with pytest.raises(IndexError):
            chunk.block(*outside)


def test_a_pattern_that_could_never_match_is_refused():
    block = simctl.Block("minecraft:water[level=7]")
    assert block.matches("Water") and block.matches("minecraft:water[ level = 7 ]")
    assert not block.matches("lava") and not block.matches("water[level=6]")
    for misspelt in "watr", "water[levle=7]", "water[level=77]", "water[level]", "water[level=7":
        with pytest.raises(simctl.BadInputError):
            block.matches(misspelt)


def test_data_keeps_long_numbers_floats_and_odd_text(world):
    data = r'{n:9007199254740993L,f:2.0f,s:"\"é😀\\",a:[I;1,-2],e:[]}'
    world.run(f'setblock 0 64 0 chest{{Items:[{{Slot:0b,id:"stick",count:3}}],x1:{data}}}')
    chest = world.block_entity(0, 64, 0)
    assert chest["Items"] == [{"Slot": 0, "id": "minecraft:stick", "count": 3}]
    assert chest["x1"] == {"n": 9007199254740993, "f": 2.0, "s": '"é😀\\', "a": [1, -2], "e": []}
    assert isinstance(chest["x1"]["f"], float)
    assert world.chunk(0, 0).block_entities == [chest | {"keepPacked": 0}]
    assert world.block_entity(1, 64, 0) is None
    assert world.run("data get block 0 64 0 Items[0].count") == (1, 3)


def test_an_entity_is_followed_until_it_goes_and_never_mistaken_for_the_next(world):
    world.run('summon minecart 0.5 70 0.5 {Passengers:[{id:"armor_stand"}]}')
    cart, rider = world.entities()
    assert (cart.type, cart.vehicle, rider.vehicle) == ("minecraft:minecart", None, cart)
    world.step()
    assert math.isclose(cart.position[1], 69.96) and cart.velocity[1] < 0
    snapshot = world.snapshot()
    world.run("kill @e[type=minecart]")
    world.run("summon tnt 0 70 0")
    assert not cart.exists and rider.vehicle is None
    assert cart not in world.entities()
    with pytest.raises(simctl.StaleEntityError):
        _ = cart.position
    world.restore(snapshot)
    assert len(world.entities()) == 2 and not cart.exists and not rider.exists


def test_snapshots_go_back_and_are_the_command_lines_own(world):
    steps = ["fill -5 63 -5 5 63 5 stone", "setblock 0 64 0 water"]
    for command in steps:
        world.run(command)
    world.step(7)
    snapshot = world.snapshot()
    fast("replay", write_session(Path("s.jsonl"), *steps, 7), "--snapshot", "s.snapshot")
    world.step(20)
    later = world.digest()
    for stored in snapshot, Path("s.snapshot").read_bytes():
        world.restore(stored)
        assert world.tick == 7 and world.digest() != later
        world.step(20)
        assert world.digest() == later


def test_a_refused_snapshot_leaves_the_world_as_it_was(world):
    world.run("setblock 0 64 0 water")
    world.step(6)
    before = world.snapshot()
    for bad in b"", b"nonsense", before[:-9], simctl.Simulation(seed=2).snapshot():
        with pytest.raises(simctl.BadInputError):
            world.restore(bad)
        assert world.snapshot() == before


REFUSED = {
    "unknown command": lambda world: world.run("setblok 0 64 0 stone"),
    "not loaded": lambda world: world.run("setblock 900 64 0 stone"),
    "is not loaded; load it": lambda world: world.light(900, 64, 0),
    "outside the world": lambda world: world.block(2**31 - 1, 0, 0),
    "2147483647, 0. is outside": lambda world: world.set_block(0, 2**31 - 1, 0, "stone"),
    "stoen": lambda world: world.set_block(0, 64, 0, "stoen"),
    "unknown dimension": lambda world: world.block(0, 0, 0, dimension="moon"),
    "unknown key": lambda world: world.use(0, 64, 0, iten="stick"),
    'no "tick"': lambda world: world.apply({"tick": 5, "run": "say hello"}),
    "door.schem": lambda world: world.place_build(Path("door.schem"), 0, 64, 0),
    "zero byte": lambda world: world.run("say a\0b"),
    "step back": lambda world: world.step(-1),
    "it has MOTION_BLOCKING": lambda world: world.height(0, 0, "top"),
    "unknown world": lambda world: simctl.Simulation(world="hilly"),
    "64-bit": lambda world: simctl.Simulation(2**63),
    "from 2 to 32": lambda world: simctl.Simulation(view_distance=0),
    "no such file": lambda world: simctl.Simulation(save="missing"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_bad_input_names_its_cause_and_changes_nothing(world, cause):
    before = world.snapshot()
    with pytest.raises(simctl.BadInputError, match=cause):
        REFUSED[cause](world)
    assert world.snapshot() == before


def test_a_bad_function_has_its_own_exception_and_names_only_the_innermost_line():
    functions = {
        "outer": "say a\nfunction t:inner",
        "inner": "\nsetblok 0 0 0 air",
        "odd": "worldborder get",
    }
    pack = write_pack(
        Path("pack"),
        {f"data/t/function/{name}.mcfunction": text for name, text in functions.items()},
    )
    world = simctl.Simulation(packs=pack)
    with pytest.raises(simctl.BadFunctionError, match=r"^function t:inner:2: unknown command"):
        world.run("function t:outer")
    with pytest.raises(
        simctl.UnsupportedError, match=r"^function t:odd:1: the command worldborder"
    ):
        world.run("function t:odd")


@pytest.mark.parametrize("is_allowed", [False, True])
def test_what_is_not_supported_stops_a_step_unless_it_is_allowed(is_allowed):
    world = simctl.Simulation(allow_unsupported=is_allowed)
    world.run("forceload add 0 0")
    world.run("summon fireball 0 70 0 {Motion:[0d,1d,0d],acceleration_power:999d}")
    if not is_allowed:
        with pytest.raises(simctl.UnsupportedError, match="faster than"):
            world.step(5)
        assert world.tick == 1
    world.step(5 - world.tick)
    assert world.tick == 5
    assert [caveat for caveat in world.caveats if "faster than" in caveat]


def test_a_save_is_run_on_and_never_written_over(world):
    world.run("setblock 0 64 0 gold_block")
    world.source().write_save("save")
    before = files_in("save")
    resumed = simctl.Simulation(save="save")
    assert resumed.block(0, 64, 0) == "minecraft:gold_block"
    resumed.run("forceload add 0 0")
    resumed.set_block(0, 64, 0, "stone")
    assert resumed.block(0, 64, 0) == "minecraft:stone"
    assert resumed.source().provenance["seed"] == "1"
    with pytest.raises(simctl.BadInputError):
        resumed.source().write_save("save", overwrite=True)
    with pytest.raises(simctl.BadInputError):
        resumed.source().write("save/inside.corpus")
    assert files_in("save") == before


def test_a_source_writes_its_whole_save_after_the_simulation_has_closed(world):
    world.run("setblock 0 64 0 gold_block")
    world.source().write_save("save")
    Path("save/notes.txt").write_text("mine")
    with simctl.Simulation(save="save") as resumed:
        resumed.set_block(1, 64, 0, "stone")
        source = resumed.source()
    source.write_save("copy")
    assert Path("copy/notes.txt").read_text() == "mine"
    assert set(simctl.Source("copy").places) >= set(simctl.Source("save").places)
    with simctl.Simulation(save="copy") as again:
        assert [again.block(x, 64, 0) for x in (0, 1)] == [
            "minecraft:gold_block",
            "minecraft:stone",
        ]


def test_a_closed_simulation_says_so_and_none_can_be_copied():
    with simctl.Simulation() as world, pytest.raises(TypeError):
        copy.copy(world)
    world.close()
    with pytest.raises(ValueError, match="the simulation is closed"):
        world.step()


def test_threads_may_share_a_simulation(world):
    def work(x):
        for y in range(64, 114):
            world.set_block(x, y, 0, "stone")
            world.step()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert (world.tick, world.chunk(0, 0).where("stone").sum()) == (200, 200)


def test_a_simulation_and_a_replay_take_the_version(tmp_path):
    with pytest.raises(simctl.BadInputError, match="has no poplar_log"):
        simctl.Simulation().run("setblock 0 64 0 poplar_log")
    world = simctl.Simulation(game="26.3")
    world.run("forceload add 0 0")
    world.run("setblock 0 64 0 poplar_log")
    assert "poplar_log" in str(world.block(0, 64, 0))
    report = simctl.replay(write_session(tmp_path / "s"), game="26.1")
    assert report.data["provenance"]["game"] == "26.1"
