"""Small rules that join two subjects, such as weather and entities, and so are easily left out."""

import pytest
from support import result, write_session

FLOOR = "fill 0 63 0 15 63 15 stone"
ALEX = {"join": "Alex", "at": [4.5, 64, 4.5]}
NEAR = {"view_distance": 2, "simulation_distance": 2}
FORWARD = {"player": "Alex", "keys": ["forward"]}


def query(command, value):
    return {"expect": {"query": command, "is": value}}


def test_a_dying_enderman_drops_its_block_as_silk_touch_would(play, data):
    cost = {"base": 1, "per_level_above_first": 0}
    enchantment = {
        "max_level": 1,
        "weight": 1,
        "anvil_cost": 1,
        "min_cost": cost,
        "max_cost": cost,
        "slots": ["mainhand"],
        "supported_items": "diamond_axe",
    }
    silk = {"type": "single", "enchantment": "minecraft:silk_touch", "level": 1}
    with_silk = {
        "condition": "match_tool",
        "predicate": {
            "items": "diamond_axe",
            "components": {"enchantments": {"minecraft:silk_touch": 1}},
        },
    }
    glass = {"type": "item", "name": "glass", "conditions": [with_silk]}
    play(
        FLOOR,
        "summon enderman 4 64 4 {NoAI:1b,carriedBlockState:{Name:glass}}",
        "kill @e[type=enderman]",
        query('execute if entity @e[type=item,nbt={Item:{id:"minecraft:glass"}}]', 1),
        options=data(
            {
                "enchantment/silk_touch": enchantment,
                "enchantment_provider/enderman_loot_drop": silk,
                "loot_table/blocks/glass": {"pools": [{"rolls": 1, "entries": [glass]}]},
                "loot_table/entities/enderman": {},
            }
        ),
    )


def test_a_compass_forgets_a_lodestone_that_has_gone(play):
    def has_target(slot, value):
        path = f'Inventory[{slot}].components."minecraft:lodestone_tracker".target'
        return query(f"execute if data entity Alex {path}", value)

    def compass(dimension, tracked):
        target = f'{{dimension:"minecraft:{dimension}",pos:[I;1,64,1]}}'
        return f"give Alex compass[lodestone_tracker={{target:{target},tracked:{tracked}}}]"

    play(
        FLOOR,
        "setblock 1 64 1 lodestone",
        ALEX,
        compass("overworld", "true"),
        compass("overworld", "false"),
        compass("the_end", "true"),
        2,
        has_target(0, 1),
        "setblock 1 64 1 air",
        1,
        has_target(0, 0),
        has_target(1, 1),
        has_target(2, 1),
        **NEAR,
    )


def test_snow_that_deepens_lifts_what_lies_on_it(play):
    play(
        FLOOR,
        "fillbiome 0 56 0 15 71 15 snowy_plains",
        "gamerule max_snow_accumulation_height 3",
        "weather rain",
        "summon armor_stand 4.5 64 4.5",
        25,
        "gamerule random_tick_speed 4096",
        30,
        ([4, 64, 4], "snow[layers=3]"),
        query("data get entity @e[type=armor_stand,limit=1] Pos[1] 100", 6425),
    )


def mounted(mob, saddle="saddle:{id:saddle,count:1}"):
    return (
        f"summon {mob} 4 64 4 {{NoAI:1b,equipment:{{{saddle}}}}}",
        f"ride Alex mount @n[type={mob}]",
    )


@pytest.mark.parametrize(
    ("steps", "gap"),
    [
        ((*mounted("horse"), FORWARD), "steering a horse"),
        ((*mounted("pig"), "give Alex carrot_on_a_stick"), "steering a pig"),
        (({**FORWARD, "state": {"is_flying": True}},), "flying by keys"),
    ],
)
def test_keys_that_simctl_cannot_follow_are_reported(tmp_path, steps, gap):
    session = write_session(
        tmp_path / "s.jsonl", FLOOR, ALEX, *steps, 2, ([4, 64, 4], "air"), **NEAR
    )
    [case] = result("replay", session, code=3)["cases"]
    assert gap in case["reason"]


def test_keys_that_steer_nothing_are_no_gap(play):
    bareback = mounted("horse", saddle="")
    play(
        FLOOR,
        ALEX,
        FORWARD,
        *bareback,
        2,
        *mounted("pig")[:1],
        "ride Alex dismount",
        mounted("pig")[1],
        2,
        ([4, 64, 4], "air"),
        **NEAR,
    )


def test_a_villager_stows_what_it_wants_and_has_room_for(play, data):
    inventory = "{id:bread,count:60}" + ",{id:stone,count:1}" * 7
    play(
        FLOOR,
        f"summon villager 4.5 64 4.5 {{NoAI:1b,Inventory:[{inventory}]}}",
        "summon villager 12.5 64 4.5 {NoAI:1b,VillagerData:{profession:farmer},Tags:[farmer]}",
        "summon villager 12.5 64 12.5 {NoAI:1b}",
        "summon item 4.5 64 4.5 {Item:{id:bread,count:9},Tags:[bread]}",
        "summon item 12.5 64 4.5 {Item:{id:bone_meal,count:3}}",
        "summon item 12.5 64 12.5 {Item:{id:bone_meal,count:3}}",
        2,
        query("data get entity @n[tag=bread] Item.count", 5),
        query("data get entity @n[tag=farmer] Inventory[0].count", 3),
        query("execute if entity @e[type=item]", 2),
        options=data({"tags/item/villager_picks_up": {"values": ["bread"]}}),
    )
