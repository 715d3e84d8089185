"""Chunks that older versions of the game saved."""

import nbtlib
import pytest
from corpus.made_chunks import chunk, old_chunk, packed, save_chunks, saved_chunk
from made_saves import VERSION, make_save, named, session_on
from support import query, refusal, simctl

DEEPENING = "making the terrain under a chunk from before 1.18"
COLOURS = ["white", "orange", "magenta", "yellow", "lime", "pink", "gray", "cyan", "purple", "blue"]
# More than 16 states in a section make an index 5 bits wide, so that some span two longs.
PATTERN = {
    (x, 70, z): f"{COLOURS[(x + z) % 10]}_{'wool' if z % 2 else 'concrete'}"
    for x in range(16)
    for z in range(4)
}
FLOOR = {(x, 0, z): "bedrock" for x in range(16) for z in range(16) if (x, z) != (3, 0)}
HEIGHTS = packed([0] + [71] * 255, 9, spans=True)
BLOCKS_OF_1_13 = {
    (1, 64, 8): "stone_slab[type=top,waterlogged=false]",
    (3, 64, 8): "cauldron[level=2]",
    (5, 64, 8): "trapped_chest[facing=north,type=single,waterlogged=false]",
    (9, 63, 8): "grass_path",
    (7, 64, 8): "redstone_lamp[lit=true]",
}
FIELDS_OF_1_13 = (
    f"Biomes:[I;{','.join(['3'] * 128 + ['12'] * 128)}],Heightmaps:{{WORLD_SURFACE:{HEIGHTS}}},"
    'TileEntities:[{id:"minecraft:chest",x:5,y:64,z:8,'
    'Items:[{Slot:0b,id:"minecraft:iron_sword",Count:1b,tag:{Damage:9}}]}],'
    'TileTicks:[{i:"minecraft:redstone_lamp",x:7,y:64,z:8,t:2,p:0}],'
    'Entities:[{id:"minecraft:item",Pos:[1.5d,71d,1.5d],UUIDMost:1L,UUIDLeast:2L,'
    'Item:{id:"minecraft:rose_red",Count:2b}}],'
    'Structures:{Starts:{Igloo:{id:"INVALID"},EndCity:{id:"EndCity",ChunkX:0,ChunkZ:0}},'
    "References:{Mineshaft:[L;0L],Igloo:[L;]}},ModData:7"
)


def test_a_chunk_of_1_13_is_upgraded_run_and_saved(tmp_path):
    blocks = PATTERN | FLOOR | BLOCKS_OF_1_13
    save = make_save(tmp_path / "save", old_chunk(1519, blocks, FIELDS_OF_1_13, "postprocessed"))
    expected = [
        *PATTERN.items(),
        ((1, 64, 8), "smooth_stone_slab[type=top]"),
        ((3, 64, 8), "water_cauldron[level=2]"),
        ((9, 63, 8), "dirt_path"),
        ((7, 64, 8), "redstone_lamp[lit=false]"),
        ((0, 5, 0), "air"),
        query("data get block 5 64 8 Items[0].components.minecraft:damage", 9),
        query(
            "execute if entity @e[x=1,y=71,z=1,distance=..3,nbt={Item:{id:'minecraft:red_dye'}}]", 1
        ),
    ]
    session = session_on(save, 3, *expected, ((0, 4, 0), "air"), game="26.2")
    out = tmp_path / "out"
    done = simctl("replay", session, "--world", out, "--reload-every", 2, code=3).stdout
    assert named(done) == {DEEPENING}
    assert f"{len(expected)} compared, 0 differ, 1 masked" in done
    root = saved_chunk(out)
    assert (root["DataVersion"], root["Status"], root["yPos"]) == (VERSION, "minecraft:empty", -4)
    assert root["below_zero_retrogen"] == nbtlib.parse_nbt(
        '{target_status:"minecraft:spawn",missing_bedrock:[L;8L]}'
    )
    assert root["blending_data"] == {"min_section": 0, "max_section": 16}
    assert root["structures"] == nbtlib.parse_nbt(
        '{starts:{"minecraft:end_city":{id:"minecraft:end_city",ChunkX:0,ChunkZ:0}},'
        'References:{"minecraft:mineshaft":[L;0L]}}'
    )
    assert sorted(each["Y"] for each in root["sections"]) == list(range(-4, 20))
    assert {tuple(each["biomes"]["palette"]) for each in root["sections"]} == {
        ("minecraft:windswept_hills", "minecraft:snowy_plains")
    }
    assert root["Heightmaps"]["WORLD_SURFACE"] == nbtlib.parse_nbt(packed([0] + [135] * 255, 9))
    assert root["block_entities"][0]["id"] == "minecraft:trapped_chest"
    assert (root["ModData"], "isLightOn" in root, "entities" in root) == (7, False, False)
    assert list(saved_chunk(out, "entities")["Entities"][0]["UUID"]) == [0, 1, 0, 2]
    # The written chunk is still to be deepened, and is not taken for an empty one.
    again = simctl("replay", session_on(out, *expected)).stdout
    assert named(again) == {DEEPENING}


def test_other_dimensions_keep_their_height_and_entities_have_a_version_of_their_own(tmp_path):
    fields = f"Biomes:[I;{','.join(['8'] * 512 + ['171'] * 512)}]"
    terrain = old_chunk(2730, PATTERN | FLOOR, fields)
    item = '[{id:"minecraft:item",Pos:[1.5d,71d,1.5d],Item:{id:"minecraft:scute",Count:2b}}]'
    make_save(tmp_path / "save/DIM-1", terrain, item, 3465, sections=(0, 15))
    session = session_on(
        tmp_path / "save",
        "setblock 8 200 8 stone",
        *PATTERN.items(),
        ((0, 0, 0), "bedrock"),
        query("execute if entity @e[nbt={Item:{id:'minecraft:turtle_scute'}}]", 1),
        dimension="the_nether",
    )
    assert not named(simctl("replay", session, "--world", tmp_path / "out").stdout)
    root = saved_chunk(tmp_path / "out")
    assert root["Status"] == "minecraft:full"
    assert "blending_data" not in root
    biomes = {int(each["Y"]): each.get("biomes") for each in root["sections"]}
    assert [biomes[y] and biomes[y]["palette"][0] for y in (-1, 7, 8)] == [
        None,
        "minecraft:nether_wastes",
        "minecraft:crimson_forest",
    ]


def test_what_the_game_would_go_on_to_do_is_named_where_it_matters(tmp_path):
    fields = 'UpgradeData:{Sides:4b,Indices:{"8":[I;819]}}'
    save = make_save(tmp_path / "save", chunk(3465, {(8, 64, 8): "grass"}, fields))
    judged = [((8, 64, 8), "short_grass"), ((14, 64, 8), "air")]
    masked = [((15, 64, 8), "air"), ((3, 67, 3), "air")]
    done = simctl("replay", session_on(save, *judged, *masked), code=3).stdout
    assert named(done) == {"joining up the blocks of a chunk that an older version saved"}
    assert "2 compared, 0 differ, 2 masked" in done


def test_new_terrain_near_an_old_chunk_is_not_judged(tmp_path):
    save = tmp_path / "save"
    save_chunks(save / "region/r.0.0.mca", chunk(3465, {}))
    session = session_on(save, ((7 * 16, 300, 0), "air"), load="time set 0")
    assert "within reach of blending new terrain" in simctl("replay", session, code=3).stdout


@pytest.mark.parametrize(
    ("terrain", "reason"),
    [
        (old_chunk(1343, {}), "chunk (0, 0): it was saved before 1.13"),
        (chunk(9000, {}), "chunk (0, 0): its DataVersion, 9000, is newer than the session's"),
        (
            old_chunk(1976, {(0, 0, 0): "stone"}).replace("[L;", "[L;0L,"),
            "block_states has 257 longs of data",
        ),
    ],
    ids=["too old", "too new", "damaged"],
)
def test_a_chunk_that_cannot_be_upgraded_is_refused(tmp_path, terrain, reason):
    assert reason in refusal("replay", session_on(make_save(tmp_path / "save", terrain)))


def test_a_digest_upgrades_only_the_layout(tmp_path):
    blocks = PATTERN | {(7, 63, 8): "grass_path"}
    digests = []
    for version in (1976, 2586):
        save_chunks(tmp_path / f"{version}/region/r.0.0.mca", old_chunk(version, blocks))
        digests.append(simctl("digest", tmp_path / str(version)).stdout)
    assert "census minecraft:grass_path 1\n" in digests[0]
    assert f"census minecraft:air {65536 - len(blocks)}\n" in digests[0]
    assert digests[0].splitlines()[-1] == digests[1].splitlines()[-1]
