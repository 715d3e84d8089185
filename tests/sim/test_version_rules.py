"""The rules of a running world that differ between versions, and those that 26.3 reads from data."""

import json
import zipfile

import pytest
from corpus.regions import read_region
from support import (
    PACKS,
    needs_captures,
    query,
    refusal,
    result,
    write_session,
)

HERE = [0, 64, 0]


def lying(item, count):
    return query(f"data get entity @n[nbt={{Item:{{id:'minecraft:{item}'}}}}] Item.count", count)


def use(item, at=HERE, **click):
    return {"use": at, "item": item, **click}


def test_a_state_in_an_entity_is_spelt_as_the_version_does(play):
    sand = ("summon falling_block 0 90 0 {BlockState:{Name:sand}}", 1)
    test = "execute if entity @e[nbt={BlockState:%s}]"
    play(*sand, query(test % "'minecraft:sand'", 1), game="26.3")
    play(*sand, query(test % "{Name:'minecraft:sand'}", 1), game="26.1")


@pytest.mark.parametrize(("game", "count"), [("26.1", 1), ("26.2", 0)])
def test_a_bed_had_a_block_entity(play, game, count):
    test = "execute if block 0 64 0 red_bed{id:'minecraft:bed'}"
    play("setblock 0 64 0 red_bed strict", query(test, count), game=game)


@pytest.mark.parametrize("source", ["magma_block", "soul_sand"])
@pytest.mark.parametrize(("game", "ticked"), [("1.21.11", "{}"), ("26.1", "water")])
def test_whose_tick_starts_a_bubble_column(tmp_path, source, game, ticked):
    above, save = [0, 65, 0], tmp_path / "world"
    steps = ("fill -1 64 -1 1 66 1 stone", f"setblock 0 64 0 {source}", "setblock 0 65 0 water", 19)
    waiting = write_session(tmp_path / "a.jsonl", *steps, (above, "water"), game=game)
    result("replay", waiting, "--world", save)
    (region,) = save.glob("**/region/r.0.0.mca")
    ticks = read_region(region)[0]["block_ticks"]
    assert [tick["i"].value for tick in ticks] == [f"minecraft:{ticked.format(source)}"]
    result("replay", write_session(waiting, *steps, 1, (above, "bubble_column"), game=game))


def test_what_1_21_11_does_otherwise(play, tmp_path):
    play(
        "setblock 0 64 0 note_block",
        "setblock 0 63 0 copper_block",
        (HERE, "note_block[instrument=harp]"),
        "setblock 2 64 0 oak_sign strict",
        {"set": [4, 64, 0], "block": "red_banner"},
        ([2, 64, 0], "oak_sign[rotation=0]"),
        ([4, 64, 0], "red_banner[rotation=0]"),
        "time set 50000",
        query("time query day", 2),
        game="1.21.11",
    )
    session = write_session(tmp_path / "s", "time query time", game="1.21.11")
    assert 'has no "time query time"' in refusal("replay", session)


# It lands at once, at 1 block a tick, and gravity and drag then act on what the block gave back.
@pytest.mark.parametrize(
    ("game", "block", "rise"),
    [
        ("26.1", "slime_block", (1 - 0.08) * 0.98),
        ("26.1", "red_bed", (0.66 - 0.08) * 0.98),
        ("26.3", "red_bed", (0.75 - 0.08) * 0.98),
        ("26.3", "shelf_mushroom[age=1]", (0.75 - 0.08) * 0.98),
        ("26.3", "straw_bed", -0.08 * 0.98),
    ],
)
def test_a_bounce_follows_the_version(play, game, block, rise):
    top = {"sl": 1, "re": 9 / 16, "sh": 11 / 16, "st": 4 / 16}[block[:2]]
    play(
        f"setblock 0 64 0 {block} strict",
        f"summon armor_stand 0.5 {64 + top} 0.5 {{Motion:[0d,-1d,0d]}}",
        1,
        query("data get entity @n Motion[1] 1000", int(rise * 1000 // 1)),
        game=game,
    )


def test_an_entity_is_unhurt_for_its_invulnerable_time(play):
    play(
        "setblock 0 63 0 stone",
        "setblock 0 64 0 lava",
        "summon item 0.5 64.2 0.5 {Item:{id:stick},invulnerable_time:10,NoGravity:1b}",
        5,
        query("data get entity @n invulnerable_time", 5),
        query("data get entity @n Health", 5),
        10,
        query("execute if entity @e", 0),
        game="26.3",
    )


def test_tags_say_what_water_washes_away(play, data):
    steps = (
        "fill -1 63 -1 1 63 1 stone",
        "setblock 1 64 0 straw_bed strict",
        "setblock -1 64 0 cake",
        "setblock 0 64 1 torch",
        "setblock 0 64 0 water",
        6,
    )
    play(*steps, ([1, 64, 0], "water"), ([-1, 64, 0], "cake"), game="26.3")
    tag = {"replace": True, "values": ["#air", "water", "cake"]}
    options = data({"tags/block/washed_away_by_fluids": tag})
    play(*steps, ([-1, 64, 0], "water"), ([0, 64, 1], "torch"), game="26.3", options=options)


@pytest.mark.parametrize(("game", "inside"), [("26.3", "nether_portal"), ("26.2", "air")])
def test_a_tag_says_what_frames_a_portal(play, data, game, inside):
    play(
        "fill 0 64 0 3 68 0 stone",
        "fill 1 65 0 2 67 0 air",
        use("flint_and_steel", [1, 64, 0]),
        ([2, 67, 0], inside),
        game=game,
        options=data({"tags/block/nether_portal_frame": {"values": ["stone"]}}),
    )


def test_the_new_blocks_have_their_rules(play):
    play(
        "setblock 0 64 0 poplar_log",
        use("shelf_mushroom", face="east"),
        use("bone_meal", [1, 64, 0]),
        ([1, 64, 0], "shelf_mushroom[age=1,facing=east]"),
        "setblock 0 64 0 red_wool_slab",
        ([1, 64, 0], "air"),
        "setblock 0 65 0 note_block",
        "setblock 0 64 0 red_wool_stairs",
        ([0, 65, 0], "note_block[instrument=guitar]"),
        "setblock 4 64 0 stone",
        use("straw_bed", [4, 64, 0]),
        ([4, 65, 1], "straw_bed[part=head]"),
        use("air", [4, 65, 0]),
        ([4, 65, 0], "air"),
        ([4, 64, 0], "stone"),
        game="26.3",
        dimension="the_nether",
    )


def test_tools_follow_the_built_in_block_transformers(play):
    rows = [
        ("poplar_log[axis=x]", "iron_axe", "stripped_poplar_log[axis=x]"),
        ("exposed_copper", "iron_axe", "copper_block"),
        ("waxed_cut_copper_slab[type=top]", "iron_axe", "cut_copper_slab[type=top]"),
        ("grass_block", "iron_hoe", "farmland"),
        ("podzol", "iron_shovel", "dirt_path"),
        ("stone", "iron_shovel", "stone"),
        ("campfire", "iron_shovel", "campfire[lit=false]"),
        ("rooted_dirt", "iron_hoe", "dirt"),
    ]
    steps = [
        step
        for old, tool, new in rows
        for step in (f"setblock 0 64 0 {old}", use(tool), (HERE, new))
    ]
    play(
        *steps,
        lying("hanging_roots", 1),
        use("iron_hoe", face="down"),
        (HERE, "dirt"),
        "setblock 0 65 0 exposed_copper_door[half=lower] strict",
        "setblock 0 66 0 exposed_copper_door[half=upper] strict",
        use("iron_axe", [0, 65, 0], sneaking=True),
        ([0, 66, 0], "copper_door"),
        game="26.3",
    )


def test_a_pack_changes_what_a_tool_does(play, data):
    play(
        "setblock 0 64 0 oak_log",
        use("iron_axe"),
        (HERE, "gold_block"),
        game="26.3",
        options=data({"block_transformer/axe": [{"block_state_provider": {"id": "gold_block"}}]}),
    )


def test_a_pack_or_a_component_changes_the_layers_of_compost(play, data):
    play(
        "setblock 0 64 0 composter",
        use("kelp"),
        (HERE, "composter[level=3]"),
        use("stone[compostable={layers:2}]"),
        (HERE, "composter[level=5]"),
        use("kelp"),
        (HERE, "composter[level=7]"),
        game="26.3",
        options=data({"context_int_provider/compostable/low": 3}),
    )


def smelting(block, fuel):
    return (
        f"setblock 0 64 0 {block}",
        "item replace block 0 64 0 container.0 with raw_iron 9",
        f"item replace block 0 64 0 container.1 with {fuel}",
    )


def timer(name, value):
    return query(f"data get block 0 64 0 {name}", value)


def test_fuel_gives_a_furnace_its_speed(play, data):
    recipe = {
        "type": "blasting",
        "ingredient": "raw_iron",
        "result": "iron_ingot",
        "cookingtime": 200,
    }
    options = data({"recipe/iron": recipe})
    play(
        *smelting("blast_furnace", "red_carpet"),
        1,
        timer("lit_total_time", 33),
        timer("cooking_total_time", 100),
        timer("speed_multiplier", 2),
        "item replace block 0 64 0 container.1 with stone[cooking_fuel={burn_time:70000,speed_multiplier:4}]",
        33,
        timer("lit_total_time", 70000),
        timer("cooking_total_time", 50),
        timer("cooking_time_spent", 18),
        game="26.3",
        options=(*options, "--reload-every=7"),
    )


@needs_captures
@pytest.mark.parametrize("game", PACKS)
def test_a_blast_furnace_is_as_fast_with_each_pack(play, game):
    ingots = "Items[{id:'minecraft:iron_ingot'}].count"
    play(
        *smelting("blast_furnace", "coal"),
        199,
        timer(ingots, 1),
        timer("lit_total_time", 800),
        1,
        timer(ingots, 2),
        options=("--pack", PACKS[game]),
    )


def of_two(kind, left, right):
    return {"type": kind, "left": left, "right": right}


def test_loot_in_26_3_has_references_and_arithmetic(play, data):
    is_upright = {"type": "match_block", "blocks": "oak_log", "state": {"axis": "y"}}
    counts = {
        "stick": (of_two("div", 7, 2), 3),
        "bone": (of_two("floor_mod", -7, 5), 3),
        "coal": ({"type": "mul", "inputs": [2, "three"]}, 6),
        "flint": ({"type": "from_float", "input": {"type": "avg", "inputs": [4, 5.5]}}, 4),
        "clay": ({"type": "product", "operands": [67, "half"]}, 33),
        "brick": (
            {"type": "number_dispatcher", "cases": [{"condition": "upright", "value": 5}]},
            5,
        ),
        "apple": ({"type": "conditional", "condition": "lying", "on_true": 9, "on_false": 2}, 2),
    }
    entries = [
        {"type": "item", "name": item, "modifier": {"type": "set_count", "count": count}}
        for item, (count, _) in counts.items()
    ]
    is_small = {"type": "int_value_check", "value": "three", "test": {"max": 3}}
    children = [
        {"type": "item", "name": "egg", "condition": "lying"},
        {
            "type": "item",
            "name": "paper",
            "condition": {"type": "all_of", "terms": ["upright", is_small]},
        },
    ]
    entries.append({"type": "alternatives", "children": children, "modifier": ["seven"]})
    files = {
        "loot_table/blocks/oak_log": {
            "pools": [{"rolls": 1, "entries": [each]} for each in entries]
        },
        "predicate/upright": is_upright,
        "predicate/lying": {"type": "inverted", "term": "upright"},
        "item_modifier/seven": {"type": "set_count", "count": 7},
        "context_int_provider/three": 3,
        "number_provider/half": 0.5,
    }
    play(
        "setblock 0 64 0 oak_log",
        "setblock 0 64 0 air destroy",
        *(lying(item, count) for item, (_, count) in counts.items()),
        lying("paper", 7),
        query("execute if entity @e", len(entries)),
        game="26.3",
        options=data(files),
    )


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [
        ("loop", "references nested deeper than"),
        ({"min": 1, "max": 2}, '"type" is missing'),
    ],
)
def test_a_bad_number_provider_is_named(tmp_path, data, rolls, cause):
    table = {"pools": [{"rolls": rolls, "entries": []}]}
    options = data(
        {"loot_table/blocks/stone": table, "context_int_provider/loop": of_two("sub", "loop", 1)}
    )
    steps = ("setblock 0 64 0 stone", "setblock 0 64 0 air destroy")
    assert cause in refusal("replay", write_session(tmp_path / "s", *steps, game="26.3"), *options)


@needs_captures
@pytest.mark.parametrize("game", PACKS)
def test_every_blocks_loot_table_can_be_rolled(tmp_path, game):
    with zipfile.ZipFile(PACKS[game]) as pack:
        folder = "data/minecraft/loot_table/blocks/"
        blocks = [
            n[len(folder) : -5] for n in pack.namelist() if n.startswith(folder) and n != folder
        ]
    steps = [
        step
        for block in blocks
        for step in (
            f"setblock 0 64 0 {block} strict",
            {
                "break": HERE,
                "item": "netherite_pickaxe[enchantments={fortune:3}]",
                "game_mode": "survival",
            },
            f"setblock 0 64 0 {block} strict",
            "setblock 0 64 0 air destroy",
        )
    ]
    session = write_session(
        tmp_path / "s",
        *steps,
        query("execute if entity @e[nbt={Item:{id:'minecraft:cobblestone'}},limit=1]", 1),
    )
    done = result("replay", session, "--pack", PACKS[game], "--strict")
    assert len(blocks) > 1000
    assert "not supported" not in json.dumps(done)


@needs_captures
def test_bone_meal_grows_the_features_of_26_3(play):
    play(
        "fill -3 63 -3 3 63 3 crimson_nylium",
        *[use("bone_meal", [x, 63, z]) for x in (-1, 0, 1) for z in (-1, 0, 1)] * 3,
        {"expect": {"block": HERE, "is": ["crimson_roots", "crimson_fungus", "warped_fungus"]}},
        "setblock 16 63 16 dirt",
        "setblock 16 64 16 poplar_sapling",
        *[use("bone_meal", [16, 64, 16])] * 30,
        ([16, 65, 16], "poplar_log"),
        options=("--pack", PACKS["26.3"]),
    )


def test_a_pack_changes_what_heightmaps_count(tmp_path, data):
    def digests(game, *options):
        session = write_session(tmp_path / "s", "setblock 0 64 0 oak_sign strict", game=game)
        return result("replay", session, *options)["digest"]

    # The worlds have the same blocks, so only their heightmaps can differ.
    with_signs = {"values": ["oak_sign"]}
    options = data({"tags/block/blocks_motion_no_leaves": with_signs})
    assert digests("26.3") != digests("26.3", *options) == digests("26.2")
