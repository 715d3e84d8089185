"""Bedrock's structure files, written here by another library's NBT."""

import random
import subprocess

import nbtlib
import pytest
from support import (
    CAPTURES,
    ENVIRONMENT,
    OPTIMISED,
    SANITIZED,
    fast,
    needs_captures,
    query,
    refusal,
    result,
    simctl,
    write_session,
)

BUILD = {"build": "b.mcstructure", "at": [0, 0, 0], "placement": "loaded"}
WATER = "water{liquid_depth:0}"


def entry(text):
    name, brace, states = text.partition("{")
    return f'{{name:"minecraft:{name}",states:{brace + states or "{}"},version:18168865}}'


def write_structure(folder, blocks, layer_1=(), data=(), entities="", arrays=False):
    """The arguments are by position. A block is `name{states}`, and a cell that has none is void."""
    size = [max(pos[axis] for pos in blocks) + 1 for axis in range(3)]
    cells = [(x, y, z) for x in range(size[0]) for y in range(size[1]) for z in range(size[2])]
    palette = list(dict.fromkeys([*blocks.values(), *dict(layer_1).values()]))
    layers = [
        ("[I;" if arrays else "[")
        + ",".join(str(palette.index(layer[pos]) if pos in layer else -1) for pos in cells)
        + "]"
        for layer in (blocks, dict(layer_1))
        if layer or not arrays
    ]
    by_cell = ",".join(f'"{cells.index(pos)}":{text}' for pos, text in dict(data).items())
    root = nbtlib.parse_nbt(
        f"{{format_version:1,size:{size},structure_world_origin:[100,60,100],structure:{{"
        f"block_indices:[{','.join(layers)}],entities:[{entities}],palette:{{default:{{"
        f"block_palette:[{','.join(map(entry, palette))}],block_position_data:{{{by_cell}}}}}}}}}}}"
    )
    nbtlib.File(root).save(folder / BUILD["build"], gzipped=False, byteorder="little")
    return folder / BUILD["build"]


def entity(fields):
    return f"{{block_entity_data:{{{fields}}}}}"


def in_a_row(rows):
    """The rows' first items by position, with a void between each two."""
    return {(0, 0, 2 * i): row[0] for i, row in enumerate(rows)}


@pytest.mark.parametrize("arrays", [False, True])
def test_cells_voids_and_water(play, tmp_path, arrays):
    blocks = {(0, 0, 0): "air", (1, 0, 2): "stone_stairs{upside_down_bit:1b,weirdo_direction:1}"}
    blocks |= {
        (0, 1, 0): "structure_void",
        (1, 3, 0): "brain_coral",
        (0, 2, 1): "seagrass{sea_grass_type:default}",
    }
    write_structure(tmp_path, blocks, {(1, 0, 2): WATER, (0, 2, 1): WATER}, arrays=arrays)
    play(
        "fill 0 0 0 1 3 2 glass",
        BUILD,
        ([0, 0, 0], "air"),
        ([0, 1, 0], "glass"),
        ([1, 1, 1], "glass"),
        ([1, 0, 2], "cobblestone_stairs[facing=west,half=top,waterlogged=true]"),
        ([1, 3, 0], "brain_coral[waterlogged=false]"),
        ([0, 2, 1], "seagrass"),
    )


def test_older_newer_and_unmapped_states(play, tmp_path):
    rows = [
        ("wool{color:silver}", "light_gray_wool"),
        ("stone{stone_type:granite_smooth}", "polished_granite"),
        ("stone", "stone"),
        ("stone_block_slab{stone_slab_type:brick,top_slot_bit:1b}", "brick_slab[type=top]"),
        ("double_stone_slab{stone_slab_type:brick,top_slot_bit:1b}", "brick_slab[type=double]"),
        ("unpowered_repeater{direction:1,repeater_delay:2}", "repeater[facing=west,delay=3]"),
        ("observer{facing_direction:4,powered_bit:0b}", "observer[facing=west]"),
        ("tallgrass{tall_grass_type:default}", "short_grass"),
        (
            "creaking_heart{active:1b,natural:0b,pillar_axis:x}",
            "creaking_heart[axis=x,creaking_heart_state=awake]",
        ),
        (
            'oak_stairs{upside_down_bit:0b,weirdo_direction:2,"minecraft:corner":none}',
            "oak_stairs[facing=south]",
        ),
        ("oak_leaves{persistent_bit:1b,update_bit:1b}", "oak_leaves[persistent=true]"),
        ("water{liquid_depth:3}", "water[level=3]"),
        ("flowing_lava{liquid_depth:0}", "lava[level=0]"),
        ("beetroot{growth:6}", "beetroots[age=2]"),
        ("stone_pressure_plate{redstone_signal:1}", "stone_pressure_plate[powered=true]"),
        ("lever{lever_direction:up_east_west,open_bit:0b}", "lever[face=floor,powered=false]"),
        ("lever{lever_direction:up_east_west,open_bit:1b}", "lever[face=floor,powered=true]"),
        ("lever{lever_direction:down_north_south,open_bit:1b}", "lever[face=ceiling,powered=true]"),
        (
            "red_mushroom_block{huge_mushroom_bits:3}",
            "red_mushroom_block[north=true,east=true,west=false,up=true,down=false]",
        ),
        (
            "oak_hanging_sign{attached_bit:0b,facing_direction:4,ground_sign_direction:0,hanging:0b}",
            "oak_wall_hanging_sign[facing=west]",
        ),
    ]
    write_structure(tmp_path, in_a_row(rows))
    play(BUILD, *(([0, 0, 2 * i], java) for i, (_, java) in enumerate(rows)))


def test_properties_that_bedrock_keeps_in_block_entities(play, tmp_path):
    rows = [
        (
            "bed{direction:0,head_piece_bit:1b,occupied_bit:0b}",
            "id:Bed,color:14b",
            "red_bed[part=head]",
        ),
        ("wall_banner{facing_direction:5}", "id:Banner,Base:4", "blue_wall_banner[facing=east]"),
        ("noteblock", "id:Music,note:13b", "note_block[note=13]"),
        (
            "piston{facing_direction:4}",
            "id:PistonArm,State:2b",
            "piston[extended=true,facing=east]",
        ),
        (
            "skull{facing_direction:1}",
            "id:Skull,SkullType:4b,Rotation:-90f",
            "creeper_head[rotation=12]",
        ),
        (
            "flower_pot{update_bit:1b}",
            f"id:FlowerPot,PlantBlock:{entry('azalea')}",
            "potted_azalea_bush",
        ),
        ("undyed_shulker_box", "id:ShulkerBox,facing:4b", "shulker_box[facing=west]"),
        (
            "jukebox",
            'id:Jukebox,RecordItem:{Name:"minecraft:music_disc_cat",Count:1b}',
            "jukebox[has_record=true]",
        ),
    ]
    blocks = in_a_row(rows)
    write_structure(
        tmp_path, blocks, data={pos: entity(row[1]) for pos, row in zip(blocks, rows, strict=True)}
    )
    play(BUILD, *((list(pos), row[2]) for pos, row in zip(blocks, rows, strict=True)))


def test_chests_are_paired_as_they_were(play, tmp_path):
    blocks = {(x, 0, 0): 'chest{"minecraft:cardinal_direction":north}' for x in range(3)}
    pairs = {1: "x:101,z:7,pairx:102,pairz:7", 2: "x:102,z:7,pairx:101,pairz:7"}
    write_structure(
        tmp_path, blocks, data={(x, 0, 0): entity(f"id:Chest,{pair}") for x, pair in pairs.items()}
    )
    play(
        BUILD,
        *(([x, 0, 0], f"chest[type={half}]") for x, half in enumerate(["single", "left", "right"])),
    )


def test_items_text_and_ticks(play, tmp_path):
    stairs = f'{{Name:"minecraft:stone_stairs",Count:41b,Slot:2b,Block:{entry("stone_stairs{upside_down_bit:0b,weirdo_direction:0}")}}}'
    sword = '{Name:"minecraft:iron_sword",Count:1b,Slot:4b,tag:{Damage:5,display:{Name:Key}}}'
    blocks = in_a_row(
        [
            ["hopper{facing_direction:0,toggle_bit:1b}"],
            ["standing_sign{ground_sign_direction:0}"],
            ["sand"],
        ]
    )
    data = [
        entity(f"id:Hopper,Items:[{stairs},{sword}]"),
        entity('id:Sign,FrontText:{Text:"a\nb"}'),
        "{tick_queue_data:[{tick_delay:2}]}",
    ]
    write_structure(tmp_path, blocks, data=zip(blocks, data, strict=True))
    named = '{Slot:4b,components:{"minecraft:damage":5,"minecraft:custom_name":"Key"}}'
    play(
        BUILD,
        query(
            'execute if data block 0 0 0 Items[{Slot:2b,id:"minecraft:cobblestone_stairs",count:41}]',
            1,
        ),
        query(f"execute if data block 0 0 0 Items[{named}]", 1),
        query('execute if data block 0 0 2 front_text{messages:["b"]}', 1),
        1,
        ([0, 0, 4], "sand"),
        2,
        ([0, 0, 4], "air"),
    )


@pytest.mark.parametrize("placement", ["loaded", "updates"])
def test_properties_that_bedrock_derives_from_neighbours(play, tmp_path, placement):
    dust, leaves = "redstone_wire{redstone_signal:0}", "oak_leaves{persistent_bit:0b,update_bit:0b}"
    door = 'wooden_door{{"minecraft:cardinal_direction":{},door_hinge_bit:{}b,open_bit:{}b,upper_block_bit:{}b}}'
    blocks = {(x, 0, z): "stone" for x in range(8) for z in range(9)}
    blocks |= {
        (0, 1, 0): dust,
        (1, 1, 0): dust,
        (4, 1, 0): dust,
        (0, 1, 2): "oak_fence",
        (1, 1, 2): "stone",
    }
    blocks |= {(0, 1, 4): leaves, (1, 1, 4): leaves, (2, 1, 4): "oak_log{pillar_axis:y}"}
    blocks |= {
        (0, 1, 6): door.format("east", 0, 1, 0),
        (0, 2, 6): door.format("south", 1, 0, 1),
        (1, 1, 6): "redstone_block",
    }
    blocks |= {
        (4, 1, 8): "twisting_vines{twisting_vines_age:3}",
        (4, 2, 8): "twisting_vines{twisting_vines_age:4}",
    }
    blocks |= {
        (7, 0, 8): "grass_block",
        (7, 1, 8): "double_plant{double_plant_type:rose,upper_block_bit:0b}",
    }
    blocks |= {
        (7, 2, 8): "double_plant{double_plant_type:sunflower,upper_block_bit:1b}",
        (6, 1, 4): "noteblock",
    }
    write_structure(tmp_path, blocks)
    play(
        BUILD | {"placement": placement},
        ([0, 1, 0], "redstone_wire[east=side,west=side,north=none,south=none]"),
        ([4, 1, 0], "redstone_wire[east=side,west=side,north=side,south=side]"),
        ([0, 1, 2], "oak_fence[east=true,west=false]"),
        ([0, 1, 4], "oak_leaves[distance=2]"),
        *(([0, y, 6], "oak_door[facing=north,hinge=right,open=true,powered=true]") for y in (1, 2)),
        ([4, 1, 8], "twisting_vines_plant"),
        ([4, 2, 8], "twisting_vines[age=4]"),
        ([7, 2, 8], "rose_bush[half=upper]"),
        ([6, 1, 4], "note_block[instrument=basedrum]"),
    )


def test_what_cannot_be_carried_over_is_named(tmp_path):
    blocks = in_a_row(
        [
            ["frame{facing_direction:1}"],
            ["barrel"],
            ["command_block"],
            ["mob_spawner"],
            ["observer"],
            ["piston"],
        ]
    )
    items = '{Name:"minecraft:balloon",Count:1b},{Name:"minecraft:potion",Count:1b,Damage:7s,tag:{ench:[]}}'
    data = {(0, 0, 2): f"id:Barrel,Items:[{items}]", (0, 0, 4): 'id:CommandBlock,Command:"say"'}
    data |= {(0, 0, 6): "id:MobSpawner", (0, 0, 10): "id:PistonArm,State:1b"}
    pig = '{identifier:"minecraft:pig",Pos:[101.5f,62f,103.5f]}'
    write_structure(
        tmp_path, blocks, {(0, 0, 8): WATER}, {pos: entity(text) for pos, text in data.items()}, pig
    )
    printed = simctl("replay", write_session(tmp_path / "s", BUILD), code=3).stdout
    losses = [
        "minecraft:frame",
        "minecraft:balloon",
        "variant 7",
        "ench in",
        "Command in",
        "MobSpawner",
    ]
    losses += [
        "piston that is moving",
        "layer 1 of observer",
        "pig is not supported; it would have acted at (1, 2, 3)",
    ]
    assert [loss for loss in losses if loss not in printed] == []


def test_a_block_that_java_lacks_is_refused_by_name(tmp_path):
    write_structure(tmp_path, in_a_row([["stone"], ["border_block"], ["wool{color:ochre}"]]))
    complaint = refusal("replay", write_session(tmp_path / "s", BUILD), code=3)
    assert "no counterpart of minecraft:border_block, minecraft:wool[color=ochre]" in complaint


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda root: root["size"].__setitem__(0, 9), "layers of 27 ints"),
        (lambda root: root["structure"]["block_indices"][0].__setitem__(1, 7), "cell 1 of layer 0"),
        (lambda root: root["structure"]["block_indices"][1].pop(), "layer 1 of block_indices"),
        (lambda root: root.pop("structure"), "not a .mcstructure"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, change, cause):
    path = write_structure(tmp_path, in_a_row([["stone"], ["dirt"]]))
    with nbtlib.load(path, byteorder="little") as root:
        change(root)
    assert cause in refusal("replay", write_session(tmp_path / "s", BUILD))


def test_no_damage_crashes_simctl(tmp_path):
    data = {(0, 0, 0): entity('id:Chest,pairx:1,Items:[{Name:"minecraft:stone",Count:1b}]')}
    path = write_structure(tmp_path, in_a_row([["chest"], [WATER]]), {(0, 0, 0): WATER}, data)
    whole, dice = path.read_bytes(), random.Random(1)
    command = [SANITIZED, "replay", write_session(tmp_path / "s", BUILD)]
    for _ in range(10):
        at = dice.randrange(len(whole))
        path.write_bytes(whole[:at] + dice.randbytes(1) + whole[at + 1 :])
        assert subprocess.run(command, capture_output=True, env=ENVIRONMENT).returncode in (0, 2, 3)


@needs_captures
@pytest.mark.parametrize(
    "path", sorted(CAPTURES.glob("builds/*/*.mcstructure")), ids=lambda path: path.name
)
def test_a_player_s_build_maps_back_to_the_blocks_of_its_file(tmp_path, path):
    structure = nbtlib.load(path, byteorder="little")["structure"]
    palette, expected = structure["palette"]["default"]["block_palette"], {}
    for index in structure["block_indices"][0]:
        states = {
            key: str(bool(tag)).lower() if isinstance(tag, nbtlib.Byte) else tag.unpack()
            for key, tag in sorted(palette[index]["states"].items())
        }
        listed = ",".join(f"{key}={value}" for key, value in states.items())
        text = palette[index]["name"] + (f"[{listed}]" if listed else "")
        expected[text] = expected.get(text, 0) + 1
    session = write_session(tmp_path / "s", BUILD | {"build": str(path)})
    simctl("replay", session, "-o", tmp_path / "run")
    census = result("digest", tmp_path / "run", "--edition=bedrock", program=OPTIMISED)["census"]
    assert census | {"minecraft:air": 0} == expected | {"minecraft:air": 0}


@needs_captures
def test_a_machine_that_was_saved_at_rest_stays_at_rest(tmp_path):
    """Under Java's rules too, which it would not if a direction or a shape were read wrongly."""
    build = BUILD | {"build": str(CAPTURES / "builds/nucleation/8-bit_alu.mcstructure")}
    fast("replay", write_session(tmp_path / "s", build), "-o", tmp_path / "loaded")
    session = write_session(tmp_path / "s", build | {"placement": "updates"}, 20)
    fast("replay", session, "-o", tmp_path / "updated")
    censuses = [
        result("digest", tmp_path / run, "--area=0,0:0,1")["census"]
        for run in ("loaded", "updated")
    ]
    assert censuses[0] == censuses[1]
