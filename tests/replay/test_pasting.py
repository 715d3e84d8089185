"""What is placed with a build's blocks, and how it turns with them."""

import json

from build_files import (
    has_data,
    has_entity,
    litematic,
    place,
    region,
    save,
    sponge,
    structure,
    xyz,
)
from support import CAPTURES, needs_captures, query, simctl, write_session

STONE = {(0, 0, 0): "stone"}


def observer(position, sub_tick):
    tick = f'{{Block:"minecraft:observer",Time:1,SubTick:{sub_tick}L,{xyz((0, 0, 0))}}}'
    more = f",PendingBlockTicks:[{tick}]"
    return region({(0, 0, 0): "observer[facing=up]"}, position=position, more=more)


def order_of_ticks(session):
    """The x of each block tick that the session runs."""
    trace = session.with_name("trace")
    simctl("replay", session, "--trace", trace)
    events = map(json.loads, trace.read_text().splitlines())
    return [event["at"][0] for event in events if event["did"] == "block_tick"]


def test_ticks_run_in_the_order_of_their_sub_ticks_across_regions(tmp_path):
    regions = observer((0, 0, 0), 9), observer((2, 0, 0), -1), observer((4, 0, 0), 2**40)
    session = write_session(tmp_path / "s", place(litematic(tmp_path / "b", *regions)), 1)
    assert order_of_ticks(session) == [2, 0, 4]


def test_regions_may_run_backwards_or_be_empty(play, tmp_path):
    more = (
        ',Entities:[{id:"minecraft:marker",Pos:[-0.5d,0d,-1.5d]}]'
        ',PendingBlockTicks:[{Block:"minecraft:redstone_lamp",Time:2L,x:1,y:0,z:2}]'
    )
    blocks = {(0, 0, 0): "barrel", (1, 0, 2): "redstone_lamp[lit=true]"}
    data = {(0, 0, 0): 'CustomName:"A"'}
    backwards = region(blocks, data, position=(10, 5, 10), signs=(-1, -1, -1), more=more)
    empty = region(STONE, position=(-99, 0, 0), signs=(0, 1, 1))
    path = litematic(tmp_path / "b", empty, region(STONE, position=(5, 5, 8)), backwards)
    play(
        "setblock 2 0 0 dirt",
        place(path),
        ([0, 0, 0], "stone"),
        ([2, 0, 0], "dirt"),
        has_data((4, 0, 0), 'CustomName:"A"'),
        has_entity("marker", "Pos:[4.5d,0d,0.5d]"),
        1,
        ([5, 0, 2], "redstone_lamp[lit=true]"),
        1,
        ([5, 0, 2], "redstone_lamp[lit=false]"),
    )


def test_air_may_be_skipped_and_a_schematic_may_have_no_blocks(play, tmp_path):
    listed = structure(tmp_path / "a", {(0, 0, 0): "cave_air", (1, 0, 0): "stone"})
    boxed = sponge(tmp_path / "b", {(1, 0, 0): "stone"}, "DataVersion:4903")
    entity = 'Entities:[{Id:"minecraft:marker",Pos:[0.5d,0d,0.5d]}]'
    no_blocks = save(
        tmp_path / "c",
        f"{{Schematic:{{Version:3,DataVersion:4903,Width:2s,Height:1s,Length:1s,{entity}}}}}",
    )
    play(
        "fill 0 0 0 1 0 3 dirt",
        place(listed, skip_air=True),
        place(boxed, (0, 0, 1), skip_air=True),
        place(boxed, (0, 0, 2)),
        place(no_blocks, (0, 0, 3)),
        *(([0, 0, z], name) for z, name in enumerate(["dirt", "dirt", "air", "dirt"])),
        *(([1, 0, z], name) for z, name in enumerate(["stone", "stone", "stone", "dirt"])),
        has_entity("marker", "Pos:[0.5d,0d,3.5d]"),
    )


def test_frames_turn_with_the_build(play, tmp_path):
    frames = [
        ((1.03125, 0.5, 0.5), 'id:"item_frame",Facing:5b,block_pos:[I;501,70,500]'),
        # WorldEdit gives the corner of the block.
        ((0, 0, 1), 'id:"glow_item_frame",Facing:3b'),
        ((0.5, 1.03125, 0.5), 'id:"item_frame",Facing:1b'),
    ]
    path = structure(tmp_path / "b", STONE, entities=frames)
    play(
        place(path, rotation=90),
        place(path, (9, 0, 0), mirror="front_back", rotation=180),
        102,
        has_entity("item_frame", "Facing:3b,block_pos:[I;0,0,1],Rotation:[0f,0f]"),
        has_entity("glow_item_frame", "Facing:4b,block_pos:[I;-1,0,0]"),
        has_entity("item_frame", "Facing:1b,block_pos:[I;0,1,0]"),
        has_entity("item_frame", "Facing:5b,block_pos:[I;10,0,0]"),
        has_entity("glow_item_frame", "Facing:2b,block_pos:[I;9,0,-1]"),
    )


def test_a_painting_of_even_size_covers_the_same_blocks_however_it_is_turned(play, data, tmp_path):
    wall = {(0, y, z): "stone" for y in (0, 1) for z in (0, 1)}
    fields = 'id:"painting",facing:3b,variant:"minecraft:square"'
    by_centre = structure(tmp_path / "a", wall, entities=[((1.03125, 1, 1), fields)])
    by_block = structure(tmp_path / "b", wall, entities=[((1, 0, 1), fields)])
    steps = []
    for y, path in ((0, by_centre), (4, by_block)):
        steps += [
            place(path, (0, y, 0)),
            place(path, (8, y, 0), rotation=90),
            place(path, (16, y, 0), mirror="left_right"),
            has_entity("painting", f"facing:3b,Pos:[1.03125d,{y + 1}d,1d]"),
            has_entity("painting", f"facing:0b,Pos:[8d,{y + 1}d,1.03125d]"),
            has_entity("painting", f"facing:3b,Pos:[17.03125d,{y + 1}d,0d]"),
        ]
    square = {"asset_id": "square", "width": 2, "height": 2}
    play(
        *steps,
        102,
        query("execute if entity @e[type=painting]", 6),
        options=data({"painting_variant/square": square}),
    )


def test_motion_passengers_and_remembered_places_turn_with_the_build(play, tmp_path):
    rider = 'id:"armor_stand",Rotation:[10f,0f],UUID:[I;1,2,3,4]'
    entities = [
        ((0.5, 1, 0.5), f'id:"minecart",Motion:[0.25d,0d,0d],Passengers:[{{{rider}}}]'),
        ((2.5, 0, 0.5), 'id:"pig",NoAI:1b,Pos:[102.5d,70d,50.5d],leash:[I;103,70,52]'),
        ((3.5, 0.375, 2.5), 'id:"leash_knot"'),
    ]
    path = structure(tmp_path / "b", {(3, 0, 2): "oak_fence"}, entities=entities)
    play(
        place(path, rotation=90),
        has_entity("minecart", "Motion:[0d,0d,0.25d]"),
        has_entity("armor_stand", "Rotation:[100f,0f]"),
        has_entity("armor_stand", "UUID:[I;1,2,3,4]", 0),
        has_entity("leash_knot", "Pos:[-1.5d,0.375d,3.5d]"),
        has_entity("pig", "leash:[I;-2,0,3]"),
    )


def test_a_mirror_keeps_chests_stairs_and_moving_blocks_whole(play, tmp_path):
    blocks = {
        (0, 0, 0): "chest[facing=north,type=left]",
        (1, 0, 0): "chest[facing=north,type=right]",
        (3, 0, 0): "oak_stairs[facing=north,shape=inner_left]",
        (5, 0, 0): "moving_piston[facing=east]",
    }
    moved = (
        'blockState:{Name:"minecraft:observer",Properties:{facing:"east"}},facing:5,extending:1b'
    )
    play(
        place(structure(tmp_path / "b", blocks, {(5, 0, 0): moved}), mirror="front_back"),
        ([0, 0, 0], "chest[facing=north,type=right]"),
        ([-1, 0, 0], "chest[facing=north,type=left]"),
        ([-3, 0, 0], "oak_stairs[facing=north,shape=inner_right]"),
        has_data((-5, 0, 0), 'facing:4,blockState:{Properties:{facing:"west"}}'),
    )


@needs_captures
def test_the_cases_of_pasting(tmp_path):
    cases = CAPTURES.parent / "cases/builds"
    session = write_session(
        tmp_path / "s",
        place(cases / "frame.nbt", (0, 64, 0), rotation=90),
        has_entity("item_frame", "Facing:3b,block_pos:[I;0,64,1]"),
        place(cases / "subtick.litematic", (0, 64, 0)),
        1,
    )
    assert order_of_ticks(session) == [2, 0]
