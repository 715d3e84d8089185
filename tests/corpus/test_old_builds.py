"""Builds that older versions of the game saved, and builds with things that simctl does not know."""

import pytest
from build_files import (
    has_data,
    has_entity,
    litematic,
    mcedit,
    place,
    region,
    save,
    sponge,
    structure,
)
from support import CAPTURES, PACK, needs_captures, query, refusal, result, simctl, write_session

OLD_BOX = 'Items:[{Slot:0b,id:"minecraft:shulker_box",Count:1b,tag:{BlockEntityTag:{Items:[{Slot:2b,id:"minecraft:grass",Count:9b}]}}}]'
NEW_BOX = 'Items:[{components:{"minecraft:container":[{slot:2,item:{id:"minecraft:short_grass",count:9}}]}}]'
OLD_ITEM = 'Item:{id:"minecraft:scute",Count:2b}'


def test_every_format_is_upgraded_by_its_data_version(play, tmp_path):
    blocks = {(0, 0, 0): "chest", (1, 0, 0): "grass_path", (2, 0, 0): "stone_slab"}
    entity = f"Pos:[0.5d,2d,0.5d],{OLD_ITEM}"
    first_form = f',Entities:[{{x:0.5d,y:2d,z:0.5d,EntityData:{{id:"item",{OLD_ITEM}}}}}]'
    sponge_3 = f"""{{Schematic:{{Version:3,DataVersion:1631,Width:3s,Height:1s,Length:1s,
        Entities:[{{Id:"minecraft:item",Pos:[0.5d,2d,0.5d],Data:{{{OLD_ITEM}}}}}],
        Blocks:{{Palette:{{"minecraft:chest":0,"minecraft:grass_path":1,"minecraft:stone_slab":2}},Data:[B;0b,1b,2b],
                 BlockEntities:[{{Id:"minecraft:chest",Pos:[I;0,0,0],Data:{{{OLD_BOX}}}}}]}}}}}}"""
    listed = f'[{{Pos:[I;0,0,0],{OLD_BOX}}}],Entities:[{{Id:"minecraft:item",{entity}}}]'
    item = [((0.5, 2, 0.5), f'id:"item",{OLD_ITEM}')]
    files = [
        structure(tmp_path / "a", blocks, {(0, 0, 0): OLD_BOX}, item, version=1631),
        litematic(
            tmp_path / "b",
            region(blocks, {(0, 0, 0): OLD_BOX}, more=f',Entities:[{{id:"item",{entity}}}]'),
            version=1631,
            form=5,
        ),
        litematic(
            tmp_path / "c",
            region(blocks, {(0, 0, 0): f"TileNBT:{{{OLD_BOX}}}"}, more=first_form),
            version=1631,
            form=1,
        ),
        sponge(tmp_path / "d", blocks, f"TileEntities:{listed}", form=1),
        sponge(tmp_path / "e", blocks, f"DataVersion:1631,BlockEntities:{listed}"),
        save(tmp_path / "f", sponge_3),
    ]
    steps = []
    for z, path in enumerate(files):
        steps += [place(path, (0, 0, z)), has_data((0, 0, z), NEW_BOX)]
        steps += [([1, 0, z], "dirt_path"), ([2, 0, z], "smooth_stone_slab")]
    play(*steps, has_entity("item", 'Item:{id:"minecraft:turtle_scute",count:2}', len(files)))


def test_a_file_without_a_true_data_version_is_dated_by_what_it_holds(play, tmp_path):
    blocks = {(0, 0, 0): "barrel", (1, 0, 0): "chain", (2, 0, 0): "stone_slab"}
    steps = []
    for z, version in enumerate([None, 0, 759, 1343]):
        path = structure(tmp_path / str(z), blocks, {(0, 0, 0): OLD_BOX}, version=version)
        steps += [place(path, (0, 0, z)), has_data((0, 0, z), NEW_BOX)]
        steps += [([1, 0, z], "iron_chain"), ([2, 0, z], "stone_slab")]
    old = structure(tmp_path / "old", {(0, 0, 0): "grass[snowy=false]"}, version=None)
    play(*steps, place(old, (0, 5, 0)), ([0, 5, 0], "grass_block"))


def test_a_pending_tick_follows_its_renamed_block(play, tmp_path):
    tick = ',PendingBlockTicks:[{Block:"minecraft:grass_path",Time:3,x:0,y:0,z:0}]'
    blocks = {(0, 0, 0): "grass_path", (0, 1, 0): "stone"}
    path = litematic(tmp_path / "b", region(blocks, more=tick), version=2586, form=5)
    play(place(path), 2, ([0, 0, 0], "dirt_path"), 1, ([0, 0, 0], "dirt"))


NAMED_STATES = {
    "stone[variant=smooth_granite]": "polished_granite",
    "concrete[color=silver]": "light_gray_concrete",
    "silver_glazed_terracotta[facing=west]": "light_gray_glazed_terracotta[facing=west]",
    "log2[axis=none,variant=dark_oak]": "dark_oak_wood",
    "log[axis=z,variant=birch]": "birch_log[axis=z]",
    "leaves[check_decay=true,decayable=false,variant=spruce]": "spruce_leaves[persistent=true]",
    "stone_slab[half=top,variant=stone]": "smooth_stone_slab[type=top]",
    "double_stone_slab[seamless=true,variant=sandstone]": "smooth_sandstone",
    "wooden_slab[half=top,variant=acacia]": "acacia_slab[type=top]",
    "unlit_redstone_torch[facing=west]": "redstone_wall_torch[facing=west,lit=false]",
    "redstone_torch[facing=up]": "redstone_torch[lit=true]",
    "lever[facing=up_x,powered=true]": "lever[face=floor,facing=west,powered=true]",
    "wooden_button[facing=south,powered=false]": "oak_button[face=wall,facing=south]",
    "powered_repeater[delay=3,facing=east,locked=false]": "repeater[delay=3,facing=east,powered=true]",
    "unpowered_comparator[facing=west,mode=subtract,powered=true]": "comparator[mode=subtract,powered=true]",
    "golden_rail[powered=true,shape=east_west]": "powered_rail[powered=true,shape=east_west]",
    "piston_head[facing=up,short=false,type=sticky]": "piston_head[facing=up,type=sticky]",
    "anvil[damage=2,facing=north]": "damaged_anvil[facing=north]",
    "cauldron[level=2]": "water_cauldron[level=2]",
    "flowing_water[level=3]": "water[level=3]",
}


def test_the_named_states_of_1_12_are_flattened(play, tmp_path):
    blocks = {(2 * (i % 8), 0, 2 * (i // 8)): name for i, name in enumerate(NAMED_STATES)}
    files = [
        structure(tmp_path / "a", blocks, version=1343),
        litematic(tmp_path / "b", region(blocks), version=0, form=4),
    ]
    for_each = (
        [
            place(path, (0, y, 0)),
            *(([x, y, z], NAMED_STATES[name]) for (x, _, z), name in blocks.items()),
        ]
        for y, path in zip((0, 4), files, strict=True)
    )
    play(*(step for steps in for_each for step in steps))


# A block's position, number and data value, its block entity, and what it becomes.
NUMBERED = [
    ((0, 0, 0), 35, 14, "", "red_wool"),
    ((1, 0, 0), 25, 0, 'id:"Music",note:17b', "note_block[note=17]"),
    ((2, 0, 0), 140, 0, 'Item:"minecraft:red_flower",Data:2', "potted_allium"),
    ((3, 0, 0), 140, 9, "Item:0", "flower_pot"),
    ((4, 0, 0), 26, 8, "color:11", "blue_bed[part=head,facing=south]"),
    ((5, 0, 0), 177, 3, "Base:1", "red_wall_banner[facing=south]"),
    ((6, 0, 0), 144, 1, "SkullType:4b,Rot:6b", "creeper_head[rotation=6]"),
    ((7, 0, 0), 144, 4, "SkullType:1b", "wither_skeleton_wall_skull[facing=west]"),
    ((0, 0, 2), 64, 5, "", "oak_door[facing=south,open=true,hinge=left,half=lower]"),
    ((0, 1, 2), 64, 8, "", "oak_door[facing=south,open=true,hinge=left,half=upper]"),
    ((2, 0, 2), 175, 4, "", "rose_bush[half=lower]"),
    ((2, 1, 2), 175, 10, "", "rose_bush[half=upper]"),
    ((4, 0, 2), 54, 2, "", "chest[facing=north,type=left]"),
    ((5, 0, 2), 54, 2, "", "chest[facing=north,type=right]"),
    ((7, 0, 2), 104, 7, "", "attached_pumpkin_stem[facing=east]"),
    ((8, 0, 2), 86, 0, "", "pumpkin"),
    ((0, 0, 4), 85, 0, "", "oak_fence[east=true,west=false]"),
    ((1, 0, 4), 1, 0, "", "stone"),
    ((1, 1, 4), 55, 0, "", "redstone_wire[north=side,south=side,east=side,west=side]"),
    ((3, 0, 4), 1, 0, "", "stone"),
    ((4, 0, 4), 1, 0, "", "stone"),
    ((3, 1, 4), 55, 0, "", "redstone_wire[north=none,south=none,east=side,west=side]"),
    ((4, 1, 4), 93, 1, "", "repeater[facing=west,locked=false]"),
    ((6, 0, 4), 53, 0, "", "oak_stairs[facing=east,shape=straight]"),
    ((8, 0, 4), 149, 9, "OutputSignal:4", "comparator[facing=west,powered=true]"),
]


def test_numbered_blocks_take_their_states_from_block_entities_and_neighbours(play, tmp_path):
    blocks = {pos: (number, value) for pos, number, value, _, _ in NUMBERED}
    data = {row[0]: row[3] for row in NUMBERED if row[3]}
    path = mcedit(tmp_path / "b.schematic", blocks, data)
    play(place(path), *((list(row[0]), row[4]) for row in NUMBERED))


def test_every_old_number_is_known_in_the_end(play, tmp_path):
    numbers = [*range(1, 253), 255]
    blocks = {
        (value, number // 16, number % 16): (number, value)
        for number in numbers
        for value in range(16)
    }
    items = [*range(1, 8), 31, 35, 44, 175, 208, *range(256, 451), 452, 453, *range(2256, 2268)]
    stacks = ",".join(
        f"{{id:{item}s,Damage:{value}s,Count:1b}}" for item in items for value in range(16)
    )
    # No slot is given, so each stack is read and then replaced by the next.
    path = mcedit(tmp_path / "b", blocks, {(2, 3, 6): f"Items:[{stacks}]"})
    done = play(place(path), ([2, 3, 6], "chest"), ([0, 13, 0], "dirt_path"))
    assert not any("numbered" in each for each in done["provenance"]["caveats"])


OLD_STACKS = {
    "id:351s,Damage:4s": 'id:"minecraft:lapis_lazuli"',
    'id:"minecraft:wool",Damage:8s': 'id:"minecraft:light_gray_wool"',
    'id:"minecraft:stone_slab",Damage:0s': 'id:"minecraft:smooth_stone_slab"',
    "id:276s,Damage:7s,tag:{ench:[{id:16s,lvl:3s}]}": 'components:{"minecraft:damage":7,"minecraft:enchantments":{"minecraft:sharpness":3}}',
    "id:373s,Damage:16418s": 'id:"minecraft:splash_potion",components:{"minecraft:potion_contents":{potion:"minecraft:strong_swiftness"}}',
    "id:383s,Damage:57s": 'id:"minecraft:zombified_piglin_spawn_egg"',
    'id:"minecraft:spawn_egg",tag:{EntityTag:{id:"Ozelot"}}': 'id:"minecraft:ocelot_spawn_egg"',
    "id:358s,Damage:12s": 'components:{"minecraft:map_id":12}',
    'id:339s,tag:{display:{Name:"Filter"}}': 'components:{"minecraft:custom_name":"Filter"}',
    'id:"minecraft:purple_shulker_box",tag:{BlockEntityTag:{Items:[{Slot:0b,id:"minecraft:dye",Damage:15s,Count:5b}]}}': 'components:{"minecraft:container":[{item:{id:"minecraft:bone_meal",count:5}}]}',
}


def test_old_items_and_block_entities_are_flattened(play, tmp_path):
    items = ",".join(f"{{Slot:{i}b,Count:1b,{old}}}" for i, old in enumerate(OLD_STACKS))
    blocks = {(0, 0, 0): (54, 2), (2, 0, 0): (63, 0), (4, 0, 0): (52, 0), (6, 0, 0): (36, 5)}
    data = {
        (0, 0, 0): f'id:"Chest",CustomName:"Loot",Items:[{items}]',
        (2, 0, 0): 'id:"Sign",Text1:"12",Text2:"{\\"text\\":\\"b\\"}",Text3:"",Text4:"null"',
        (4, 0, 0): 'id:"MobSpawner",EntityId:"LavaSlime"',
        (6, 0, 0): 'id:"Piston",blockId:35,blockData:5,facing:5,extending:1b,progress:0f',
    }
    play(
        place(mcedit(tmp_path / "b", blocks, data)),
        *(
            has_data((0, 0, 0), f"Items:[{{Slot:{i}b,{new}}}]")
            for i, new in enumerate(OLD_STACKS.values())
        ),
        has_data((0, 0, 0), 'CustomName:"Loot"'),
        has_data((2, 0, 0), 'front_text:{messages:["12","b",""]}'),
        has_data((4, 0, 0), 'SpawnData:{entity:{id:"minecraft:magma_cube"}}'),
        4,
        ([6, 0, 0], "lime_wool"),
    )


def test_old_entities_and_ticks_are_flattened(play, tmp_path):
    at = "Pos:[100.5d,71d,-49.5d]"
    entities = [
        f'id:"ItemFrame",{at},Direction:1b,ItemRotation:1b,Item:{{id:264s,Count:1b}}',
        f'id:"FallingSand",{at},TileID:12,Data:1b,Time:1',
        f'id:"MinecartHopper",{at},Items:[{{Slot:0b,id:263s,Damage:1s,Count:3b}}]',
        f'id:"Skeleton",{at},NoAI:1b,SkeletonType:1b,Equipment:[{{id:272s,Count:1b}},{{}},{{}},{{}},{{id:86s,Count:1b}}],Riding:{{id:"Boat"}}',
    ]
    more = (
        f",WEOriginX:100,WEOriginY:70,WEOriginZ:-50,Entities:[{{{'},{'.join(entities)}}}]"
        ",TileTicks:[{i:8,t:2,p:0,x:5,y:1,z:0}]"
    )
    worn = 'mainhand:{id:"minecraft:stone_sword"},head:{id:"minecraft:carved_pumpkin"}'
    play(
        place(mcedit(tmp_path / "b", {(5, 1, 0): (8, 0)}, more=more)),
        has_entity("item_frame", "Facing:4b,ItemRotation:2b,block_pos:[I;0,1,0]"),
        has_entity("falling_block", 'BlockState:{Name:"minecraft:red_sand"}'),
        has_entity("hopper_minecart", 'Items:[{id:"minecraft:charcoal",count:3}]'),
        has_entity("wither_skeleton", f"equipment:{{{worn}}}"),
        has_entity("oak_boat", 'Passengers:[{id:"minecraft:wither_skeleton"}]'),
        2,
        ([5, 0, 0], "water"),
    )


def test_high_numbers_are_unpacked_as_their_writer_packed_them(play, tmp_path):
    blocks, added = {(0, 0, 0): (1, 0), (1, 0, 0): (1, 2)}, ",AddBlocks:[B;1b]"
    by_mcedit = mcedit(tmp_path / "a", blocks, more=added + ',SchematicaMapping:{"mod:ore":257s}')
    by_worldedit = mcedit(tmp_path / "b", blocks, more=added + ",WEOffsetX:0")
    play(
        place(by_mcedit),
        place(by_worldedit, (0, 0, 4)),
        ([0, 0, 0], "stone"),
        ([1, 0, 0], "mod:ore[data=2]"),
        ([0, 0, 4], "numbered:block_257"),
        ([1, 0, 4], "polished_granite"),
    )


def mixed_build(path, namespace):
    blocks = {(0, 0, 0): f"{namespace}:gear[axis=x]", (1, 0, 0): f"{namespace}:cog"}
    blocks |= {(2, 0, 0): "chest", (3, 0, 0): "redstone_lamp[lit=true,hot=yes]"}
    data = {(2, 0, 0): f'Items:[{{Slot:0b,id:"{namespace}:wrench",count:1}}]'}
    return structure(path, blocks, data, [((0.5, 3, 0.5), f'id:"{namespace}:glue"')])


def test_all_that_is_unknown_is_named_in_one_message(tmp_path):
    session = write_session(tmp_path / "s", place(mixed_build(tmp_path / "b", "minecraft")))
    [message] = refusal("replay", session).splitlines()
    assert all(name in message for name in ("gear", "cog", "wrench", "glue", "lamp[hot=yes]"))


def test_the_things_of_a_mod_load_and_are_named(play, tmp_path):
    build = place(mixed_build(tmp_path / "b", "mod"))
    done = play(build, ([0, 0, 0], "mod:gear[axis=x]"), ([3, 0, 0], "redstone_lamp[lit=true]"))
    [caveat] = (each for each in done["provenance"]["caveats"] if "mod:" in each)
    assert all(name in caveat for name in ("gear", "cog", "wrench", "glue", "lamp[hot=yes]"))
    touched = write_session(tmp_path / "s", build, "setblock 1 1 0 stone")
    assert "the block mod:cog is not supported" in simctl("replay", touched, code=3).stdout


def test_all_that_an_older_version_lacks_is_named_at_once(tmp_path):
    path = structure(tmp_path / "b", {(0, 0, 0): "sulfur", (1, 0, 0): "cinnabar"})
    message = refusal("replay", write_session(tmp_path / "s", place(path), game="1.21.11"))
    assert 'lacks 2 things: blocks "cinnabar", "sulfur"' in message


def test_an_entry_of_the_palette_that_no_block_has_does_not_matter(play, tmp_path):
    palette = 'palette:[{Name:"minecraft:nothing"},{Name:"minecraft:stone"}]'
    path = save(tmp_path / "b", f"{{size:[1,1,1],{palette},blocks:[{{pos:[0,0,0],state:1}}]}}")
    play(place(path), query("execute if block 0 0 0 stone", 1))


@needs_captures
@pytest.mark.parametrize("name", ["old-chain", "old-shulker-contents"])
def test_the_cases_of_old_builds(name):
    session = CAPTURES.parent / "cases/saves" / name / "session.jsonl"
    assert result("replay", session, "--pack", PACK)["summary"]["match"] == 1
