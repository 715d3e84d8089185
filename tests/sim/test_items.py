"""Containers, loot, recipes and the entities that machines use."""

import pytest
from support import PACK, needs_captures, query

FLOOR = "fill -8 63 -8 15 63 15 stone"
VANILLA = ("--pack", PACK)
POWER = "setblock 0 65 0 redstone_block"


def holding(block, *items):
    slots = ",".join(f"{{Slot:{slot}b,id:{name},count:{count}}}" for slot, name, count in items)
    return f"{block}{{Items:[{slots}]}}"


def has(where, item, count):
    return query(f"data get block {where} Items[{{id:'minecraft:{item}'}}].count", count)


def lying(item, stacks):
    return query(f"execute if entity @e[nbt={{Item:{{id:'minecraft:{item}'}}}}]", stacks)


def test_a_hopper_moves_an_item_every_eight_ticks_unless_powered(play):
    play(
        "setblock 0 63 0 chest",
        f"setblock 0 64 0 {holding('hopper', (0, 'stick', 9))}",
        17,
        has("0 63 0", "stick", 3),
        POWER,
        40,
        has("0 63 0", "stick", 3),
    )


def test_a_composter_turns_a_hoppers_cakes_into_bone_meal(play):
    cakes = holding("chest", *((slot, "cake", 1) for slot in range(7)))
    play(
        "setblock 0 63 0 hopper",
        "setblock 0 64 0 composter",
        "setblock 0 65 0 hopper",
        f"setblock 0 66 0 {cakes}",
        100,
        has("0 63 0", "bone_meal", 1),
        ([0, 64, 0], "composter[level=0]"),
    )


def test_a_broken_container_spills_and_a_shulker_box_does_not(play):
    play(
        f"setblock 0 64 0 {holding('barrel', (0, 'stick', 5))}",
        f"setblock 4 64 0 {holding('shulker_box', (0, 'bone', 5))}",
        "fill 0 64 0 4 64 0 air destroy",
        lying("stick", 1),
        lying("bone", 0),
        query(
            "data get entity @n[nbt={Item:{id:'minecraft:shulker_box'}}] Item.components.minecraft:container[0].item.count",
            5,
        ),
    )


@pytest.mark.parametrize(
    ("item", "front", "entity"),
    [
        ("tnt", "air", "tnt"),
        ("minecart", "rail", "minecart"),
        ("minecart", "air", "item"),
        ("oak_boat", "water", "oak_boat"),
        ("armor_stand", "air", "armor_stand"),
        ("cow_spawn_egg", "air", "cow"),
        ("fire_charge", "air", "small_fireball"),
    ],
)
def test_what_a_dispenser_makes(play, item, front, entity):
    play(
        FLOOR,
        f"setblock 1 64 0 {front}",
        f"setblock 0 64 0 {holding('dispenser[facing=east]', (4, item, 1))}",
        POWER,
        4,
        query(f"execute if entity @e[type={entity}]", 1),
        has("0 64 0", item, 0),
    )


@needs_captures
def test_a_furnace_smelts_in_two_hundred_ticks_and_a_blast_furnace_in_half(play):
    load = ((0, "raw_iron", 3), (1, "coal", 1))
    play(
        "setblock 0 64 0 furnace",
        "setblock 2 64 0 blast_furnace",
        *(
            f"item replace block {x} 64 0 container.{slot} with {name} {count}"
            for x in (0, 2)
            for slot, name, count in load
        ),
        199,
        has("0 64 0", "iron_ingot", 0),
        1,
        has("0 64 0", "iron_ingot", 1),
        has("2 64 0", "iron_ingot", 2),
        ([0, 64, 0], "furnace[lit=true]"),
        options=VANILLA,
    )


@needs_captures
@pytest.mark.parametrize(
    ("grid", "made", "count"),
    [
        ([(5, "birch_planks", 1), (8, "oak_planks", 1)], "stick", 4),
        (
            [(1, "cobblestone", 1), (2, "cobblestone", 1), (4, "stick", 1), (7, "stick", 1)],
            "stone_hoe",
            1,
        ),
        ([(0, "flint", 1), (8, "iron_ingot", 1)], "flint_and_steel", 1),
        ([(0, "blue_dye", 1), (8, "shulker_box", 1)], "blue_shulker_box", 1),
        ([(0, "honey_bottle", 1)], "glass_bottle", 1),
        ([(0, "oak_planks", 1), (4, "oak_planks", 1)], "stick", 0),
    ],
)
def test_a_crafter_follows_the_packs_recipes(play, grid, made, count):
    play(
        "setblock 1 64 0 chest",
        f"setblock 0 64 0 {holding('crafter[orientation=east_up]', *grid)}",
        POWER,
        4,
        has("1 64 0", made, count),
        options=VANILLA,
    )


@needs_captures
@pytest.mark.parametrize(
    ("block", "tool", "item", "stacks"),
    [
        ("stone", "wooden_pickaxe", "cobblestone", 1),
        ("stone", "air", "cobblestone", 0),
        ("stone", "iron_pickaxe[enchantments={silk_touch:1}]", "stone", 1),
        ("diamond_ore", "stone_pickaxe", "diamond", 0),
        ("diamond_ore", "iron_pickaxe", "diamond", 1),
        ("oak_leaves", "shears", "oak_leaves", 1),
        ("glass", "air", "glass", 0),
    ],
)
def test_loot_tables_decide_what_drops(play, block, tool, item, stacks):
    play(
        f"setblock 0 64 0 {block}",
        {"break": [0, 64, 0], "item": tool, "game_mode": "survival"},
        lying(item, stacks),
        options=VANILLA,
    )


def test_a_boat_floats_and_an_item_burns_in_lava(play):
    play(
        "fill -3 60 -3 9 64 3 stone",
        "fill -2 61 -2 2 64 2 water",
        "setblock 6 64 0 lava",
        "summon oak_boat 0 67 0",
        "summon item 6 66 0 {Item:{id:stick}}",
        "summon item 6 66 0 {Item:{id:netherite_ingot}}",
        200,
        query("data get entity @n[type=oak_boat] Pos[1] 10", 645),
        lying("stick", 0),
        lying("netherite_ingot", 1),
    )


def test_an_item_lies_on_a_boat_for_as_long_as_that_is_there(play):
    height = "data get entity @n[type=item] Pos[1] 16"
    play(
        "fill -2 63 -2 9 63 2 stone",
        "summon birch_boat 6 64 0",
        "summon oak_boat 0 64 0",
        "summon item 0 66 0 {Item:{id:stick}}",
        "kill @e[type=birch_boat]",
        40,
        query(height, 64 * 16 + 9),
        "kill @e[type=oak_boat]",
        40,
        query(height, 64 * 16),
    )


def test_a_slime_block_on_a_piston_launches_an_armour_stand(play):
    play(
        "setblock 0 63 0 piston[facing=up]",
        "setblock 0 64 0 slime_block",
        "summon armor_stand 0 65 0",
        5,
        "setblock 1 63 0 redstone_block",
        10,
        query("execute if entity @e[x=0,y=70,z=0,dy=4]", 1),
    )


def test_a_hopper_minecart_takes_items_through_the_block_above(play):
    play(
        FLOOR,
        "setblock 0 64 0 rail",
        "setblock 0 65 0 stone",
        "summon hopper_minecart 0 64 0",
        "summon item 0 66 0 {Item:{id:stick,count:7}}",
        5,
        query("data get entity @n[type=hopper_minecart] Items[0].count", 7),
    )
