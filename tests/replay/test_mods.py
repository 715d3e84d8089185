"""Saves that hold a mod's blocks, items and entities."""

import json

import nbtlib
import pytest
from corpus.made_chunks import chunk, saved_chunk
from made_saves import LOAD, VERSION, make_save, named, session_on
from support import CAPTURES, PACK, needs_captures, query, result, simctl, write_session

MACHINE = "mod:machine[facing=up,lit=true]"
ITEM = '{Slot:0b,id:"mod:gem",count:3,components:{"mod:charge":5b},extra:"x"}'
HEAP = '{Slot:1b,id:"mod:dust",count:500}'
STICK = '{Slot:2b,id:"minecraft:stick",count:1,components:{"mod:glow":[I;1,2]}}'
NEW_ITEM = '{Slot:3b,id:"minecraft:later_item",count:1}'
BLOCKS = {
    (2, 64, 2): MACHINE,
    (8, 64, 2): "oak_log[axis=y,mossy=true]",
    (14, 64, 2): "later_block",
    (2, 64, 8): "chest[facing=north,type=single,waterlogged=false]",
    (8, 64, 8): "barrel[facing=up,open=false]",
}
BLOCK_ENTITIES = (
    '[{id:"mod:machine",x:2,y:64,z:2,energy:7L,LootTable:"mod:none"},'
    f'{{id:"minecraft:chest",x:2,y:64,z:8,components:{{}},Items:[{ITEM},{HEAP},{STICK},{NEW_ITEM}]}},'
    '{id:"mod:barrel",x:8,y:64,z:8,level:2}]'
)
TICKS = '[{i:"mod:machine",x:2,y:64,z:2,t:50,p:0}]'
ENTITIES = (
    '[{id:"mod:drone",Pos:[14.5d,90d,14.5d],Motion:[0d,0.5d,0d],UUID:[I;1,2,3,4],fuel:9},'
    '{id:"minecraft:falling_block",Pos:[8.5d,90d,14.5d],UUID:[I;1,2,3,5],'
    'BlockState:{Name:"mod:gravel"}}]'
)


@pytest.fixture
def modded(tmp_path):
    fields = f"block_entities:{BLOCK_ENTITIES},block_ticks:{TICKS}"
    return make_save(tmp_path / "save", chunk(VERSION, BLOCKS, fields, biome="mod:glade"), ENTITIES)


def test_all_is_kept_through_unloading_snapshots_and_saving(modded, tmp_path):
    session = session_on(
        modded,
        "setblock 14 70 8 stone",
        2,
        "forceload remove all",
        3,
        ((2, 64, 2), MACHINE),
        LOAD,
        2,
        ((2, 64, 2), "mod:machine[lit=true]"),
        ((8, 64, 2), "oak_log[axis=y]"),
        ((8, 64, 8), "barrel"),
        ((2, 65, 2), "air"),
        query("execute if block 2 64 2 mod:machine{energy:7L}", 1),
        query("execute if block 14 64 2 air", 0),
    )
    done = simctl("replay", session, "--strict", "--world", tmp_path / "out")
    assert named(done.stdout) == {"the entity mod:drone", "the entity falling_block"}
    plain, again = (result("replay", session, *more) for more in ((), ("--reload-every", 1)))
    assert plain["digest"] == again["digest"]
    before, after = saved_chunk(modded), saved_chunk(tmp_path / "out")
    assert after["block_entities"] == before["block_entities"]
    assert [(tick["i"], tick["t"]) for tick in after["block_ticks"]] == [("mod:machine", 46)]
    assert saved_chunk(tmp_path / "out", "entities") == saved_chunk(modded, "entities")
    report = result("diff", modded, tmp_path / "out", "--layers", "blocks,biomes", code=1)
    assert [each["position"] for each in report["cases"][0]["differences"]] == [[14, 70, 8]]


def test_commands_replace_and_copy_a_block(modded, tmp_path):
    session = session_on(
        modded,
        1,
        "clone 2 64 2 2 64 2 2 80 2 strict",
        "setblock 2 64 2 stone",
        "data merge block 2 64 8 {Lock:{}}",
        "setblock 2 70 8 hopper{Items:[{Slot:0b,id:'mod:gem',count:1}]}",
        "setblock 2 69 8 chest",
        50,
        ((2, 64, 2), "stone"),
        ((2, 80, 2), MACHINE),
        query("data get block 2 80 2 energy", 7),
        query("execute if block 2 69 8 chest{Items:[{id:'mod:gem'}]}", 1),
        query("data get block 2 64 8 Items[1].count", 500),
    )
    simctl("replay", session, "--strict", "-o", tmp_path / "run", "--world", tmp_path / "out")
    after = saved_chunk(tmp_path / "out")
    assert not after["block_ticks"]
    chest = next(each for each in after["block_entities"] if (each["y"], each["x"]) == (64, 2))
    assert chest["Items"][0] == nbtlib.parse_nbt(ITEM)
    lines = simctl("digest", tmp_path / "run").stdout.splitlines()
    ticks = (json.loads(line.split(None, 1)[1]) for line in lines if line.startswith("  tick {"))
    changes = [(each["from"], each["to"]) for tick in ticks for each in tick.get("blocks", [])]
    assert {(MACHINE, "minecraft:stone"), ("minecraft:air", MACHINE)} <= set(changes)


# Each has a block of its own at (8, y, 8), in a layer of its own.
TOUCHES = {
    "update": ["setblock 8 {above} 8 stone"],
    "piston": [
        "fill 3 {y} 8 7 {y} 8 glass strict",
        "setblock 2 {y} 8 piston[facing=east]",
        "setblock 1 {y} 8 redstone_block",
    ],
    "fluid": [
        "fill 3 {below} 5 9 {below} 11 glass strict",
        "setblock 6 {y} 8 water",
    ],
    "blast": ["summon tnt 8 {y} 5 {{fuse:1,explosion_power:3f}}"],
    "collision": ["summon item 8.5 {above} 8.5 {{Item:{{id:stick}}}}"],
    "hopper": ["setblock 8 {below} 8 hopper strict"],
    "comparator": [
        "setblock 7 {below} 8 stone strict",
        "setblock 7 {y} 8 comparator[facing=east] strict",
        "setblock 7 {above} 8 glass",
    ],
    "light": ["setblock 8 {y} 13 glowstone"],
    "click": [],
    "tick": [],
    "untouched": [],
}


def test_whatever_depends_on_a_block_names_it(tmp_path):
    heights = {name: -40 + 32 * i for i, name in enumerate(TOUCHES)}
    blocks = {(8, y, 8): f"mod:{name}[a=b]" for name, y in heights.items()}
    # A roof keeps the sky's light, and so its changes, away from the blocks.
    roof = {(x, 310, z): "stone" for x in range(16) for z in range(16)}
    tick = f'block_ticks:[{{i:"mod:tick",x:8,y:{heights["tick"]},z:8,t:2,p:0}}]'
    save = make_save(tmp_path / "save", chunk(VERSION, blocks | roof, tick))
    commands = [
        command.format(y=y, above=y + 1, below=y - 1)
        for name, y in heights.items()
        for command in TOUCHES[name]
    ]
    click = {"use": [8, heights["click"], 8]}
    near, far = (9, heights["update"], 8), (9, heights["untouched"], 8)
    session = session_on(save, *commands, click, 6, (near, "air"), (far, "air"))
    done = simctl("replay", session, code=3).stdout
    assert named(done) == {f"the block mod:{name}" for name in TOUCHES if name != "untouched"}
    assert "1 compared, 0 differ, 1 masked" in done


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([{"expect": {"block_light": [2, 66, 2], "is": 0}}], "the block "),
        ([query("execute if block 2 64 2 #logs", 0)], "the block mod:machine"),
        (
            [
                "setblock 3 63 8 stone",
                "setblock 3 64 8 comparator[facing=west]",
                "setblock 3 65 8 stone",
                ((3, 64, 8), "comparator"),
            ],
            "the item mod:gem",
        ),
    ],
)
def test_a_measurement_that_depends_on_a_mod_is_not_judged(modded, steps, reason):
    assert (
        f"within reach of {reason}" in simctl("replay", session_on(modded, *steps), code=3).stdout
    )


def test_what_a_vanilla_block_would_make_of_a_mod_s_things_is_named(tmp_path):
    blocks = {
        (1, 65, 1): "chest",
        (1, 64, 1): "hopper",
        (7, 64, 1): "furnace",
        (7, 64, 7): "beehive",
    }
    fields = (
        'block_entities:[{id:"chest",x:1,y:65,z:1,LootTable:"mod:chest"},{id:"hopper",x:1,y:64,z:1},'
        '{id:"furnace",x:7,y:64,z:1,Items:[{Slot:0b,id:"mod:ore"},{Slot:1b,id:"coal"}]},'
        '{id:"beehive",x:7,y:64,z:7,bees:[{entity_data:{id:"mod:bee"},ticks_in_hive:9}]}]'
    )
    # The pig has just left the chunk that it is saved with.
    entities = (
        '[{id:"pig",NoAI:1b,Pos:[16.2d,64d,3d],active_effects:[{id:"mod:itch",duration:9}]},'
        '{id:"mod:drone",Pos:[8d,90d,8d]},{id:"mod:kite",Pos:[8d,90d,8d]}]'
    )
    save = make_save(tmp_path / "save", chunk(VERSION, blocks, fields), entities)
    kill = "kill @e[type=mod:drone,x=8,y=90,z=8,distance=..1]"
    done = simctl("replay", session_on(save, kill, 2), code=3).stdout
    assert named(done) == {
        "a container's loot table that no pack has",
        "smelting without a pack that has recipes",
        "the item mod:ore",
        "the entity mod:bee",
        "the entity mod:kite",
        "the effect mod:itch",
    }


@needs_captures
def test_a_real_server_s_block_is_kept(tmp_path):
    session = write_session(
        tmp_path / "session.jsonl",
        ((-21, 57, -4), "cubeconquest:red_cube"),
        dimension="the_nether",
        world={"save": str(CAPTURES / "worlds/26.2-nether")},
    )
    session.write_text(session.read_text().replace("-16 -16 31 31", "-21 -4"))
    assert not named(simctl("replay", session, "--pack", PACK, "--strict").stdout)
