"""Players as living entities: hunger, death, attacks, digging and the use of items."""

import pytest
from support import CAPTURES, needs_captures, query, refusal, simctl, write_session

FLAT = {"world": "flat", "view_distance": 2}
PACK = ("--pack", CAPTURES / "pack-26.2.zip")
START = (
    "gamerule spawn_mobs false",
    "gamerule random_tick_speed 0",
    {"join": "Alex", "at": [0.5, -60, 0.5]},
    {"player": "Alex", "game_mode": "survival"},
)
COW = "summon cow 0.5 -60 2.5 {NoAI:1b}"


def alex(**line):
    return {"player": "Alex", **line}


def data_of(path, value, who="Alex"):
    return query(f"data get entity {who} {path}", value)


def holds(slot, item, count=1):
    return {"expect": {"slot": slot, "player": "Alex", "is": item, "count": count}}


def count(selector, value):
    return query(f"execute if entity @e[{selector}]", value)


def test_a_hungry_player_starves_and_then_eats(play):
    play(
        *START,
        "difficulty hard",
        "effect give Alex hunger 4 255",
        80,
        data_of("foodSaturationLevel", 0),
        "effect give Alex hunger 1 255",
        20,
        data_of("foodLevel", 0),
        80,
        data_of("Health", 19),
        alex(item="mushroom_stew", action="use_item"),
        31,
        data_of("foodLevel", 0),
        1,
        data_of("foodLevel", 6),
        holds(0, "bowl"),
        **FLAT,
    )


def test_death_drops_everything_unless_the_rule_keeps_it(play):
    play(
        *START,
        "give Alex dirt 70",
        1,
        "experience set Alex 3 levels",
        "spawnpoint Alex 12 -60 12",
        "gamerule keep_inventory true",
        "kill Alex",
        alex(action="respawn"),
        holds(1, "dirt", 6),
        data_of("XpLevel", 3),
        data_of("Pos[0]", 12),
        "gamerule keep_inventory false",
        "tp Alex 0.5 -60 0.5",
        "kill Alex",
        count("type=item", 2),
        count("type=experience_orb,nbt={Value:17s}", 1),
        alex(action="respawn"),
        data_of("Health", 20),
        data_of("XpLevel", 0),
        data_of("Inventory", 0),
        **FLAT,
    )


def test_a_player_picks_up_drops_and_swaps(play):
    play(
        *START,
        'summon item 0.5 -60 0.5 {Item:{id:"stone",count:5}}',
        'summon item 0.5 -60 0.5 {Item:{id:"dirt"},Owner:[I;1,2,3,4]}',
        "summon experience_orb 0.5 -60 0.5 {Value:7s}",
        1,
        holds(0, "stone", 5),
        count("type=item", 1),
        data_of("XpLevel", 1),
        alex(action="drop"),
        alex(action="swap_hands"),
        holds(40, "stone", 4),
        count("type=item,nbt={PickupDelay:40s}", 1),
        "item replace entity Alex armor.head with iron_helmet",
        "item replace entity Alex inventory.0 from entity Alex weapon.offhand",
        holds(39, "iron_helmet"),
        holds(9, "stone", 4),
        **FLAT,
    )


def test_a_fall_hurts_only_in_survival(play):
    drop = ("tp Alex 0.5 -50 0.5", 20)
    play(
        *START,
        "gamerule natural_health_regeneration false",
        *drop,
        data_of("Health", 13),
        "gamemode creative Alex",
        *drop,
        data_of("Health", 13),
        **FLAT,
    )


def test_an_attack_is_weak_until_its_strength_is_back(play):
    cow = "@e[type=cow,limit=1]"
    play(
        *START,
        COW,
        alex(item="iron_sword", look=[0, 20]),
        20,
        alex(action="attack"),
        data_of("Health", 4, cow),
        11,
        alex(action="attack", look=[180, 0]),
        alex(action="attack", target=cow),
        data_of("Health 10", 27, cow),
        data_of('SelectedItem.components."minecraft:damage"', 2),
        **FLAT,
    )


def test_digging_takes_time_and_wears_the_tool(play):
    play(
        *START,
        "setblock 0 -59 2 stone",
        2,
        alex(item="wooden_pickaxe", action="dig"),
        22,
        ([0, -59, 2], "stone"),
        1,
        ([0, -59, 2], "air"),
        data_of('SelectedItem.components."minecraft:damage"', 1),
        "setblock 0 -59 2 dirt",
        alex(game_mode="spectator", action="break"),
        alex(game_mode="creative", item="iron_sword", action="break"),
        ([0, -59, 2], "dirt"),
        **FLAT,
    )


def test_a_bow_shoots_and_a_pearl_must_cool_down(play):
    play(
        *START,
        alex(item="bow", look=[0, -60]),
        "give Alex arrow 5",
        alex(action="use_item"),
        20,
        alex(action="release"),
        holds(1, "arrow", 4),
        count("type=arrow,nbt={crit:1b}", 1),
        alex(item="ender_pearl", count=3, action="use_item"),
        19,
        alex(action="use_item"),
        holds(0, "ender_pearl", 2),
        1,
        alex(action="use_item"),
        count("type=ender_pearl", 2),
        alex(item="iron_boots", action="use_item"),
        holds(36, "iron_boots"),
        **FLAT,
    )


def test_a_player_rows_a_boat_and_gets_out(play):
    play(
        *START,
        "summon oak_boat 0.5 -60 2.5",
        alex(action="interact", target="@e[type=oak_boat]", keys=["forward"]),
        40,
        query("execute positioned 0 -60 5 if entity @a[distance=..1.5]", 1),
        alex(keys=["sneak"]),
        2,
        count("type=oak_boat,nbt={Passengers:[{}]}", 0),
        **FLAT,
    )


def test_sleep_passes_the_night_and_sets_the_spawn_point(play):
    play(
        *START,
        "time set 14000",
        "setblock 0 -60 2 red_bed[part=head,facing=south] strict",
        "setblock 0 -60 1 red_bed[part=foot,facing=south] strict",
        1,
        alex(look=[0, 45], action="use"),
        ([0, -60, 2], "red_bed[occupied=true]"),
        data_of("respawn.pos[2]", 2),
        101,
        query("time query daytime", 1),
        ([0, -60, 2], "red_bed[occupied=false]"),
        **FLAT,
    )


@needs_captures
def test_mending_takes_an_orb_before_the_player_does(play):
    play(
        *START,
        alex(item="iron_sword[damage=10,enchantments={mending:1}]"),
        "summon experience_orb 0.5 -60 0.5 {Value:7s}",
        1,
        data_of("XpTotal", 2),
        options=PACK,
        **FLAT,
    )


def test_what_a_player_is_doing_survives_a_snapshot(tmp_path):
    session = write_session(
        tmp_path / "s",
        *START,
        "setblock 0 -59 2 stone",
        "setblock 2 -59 0 shulker_box",
        "give Alex golden_apple 2",
        alex(action="use_item"),
        34,
        alex(item="wooden_pickaxe", action="dig"),
        25,
        alex(look=[-90, 0], action="use", click=54),
        5,
        alex(click=0, close=True),
        "kill Alex",
        22,
        alex(action="respawn"),
        3,
        data_of("Health", 20),
        query('execute if data block 2 -59 0 Items[{id:"minecraft:wooden_pickaxe"}]', 1),
        **FLAT,
    )
    straight = simctl("replay", session, "--strict").stdout
    assert simctl("replay", session, "--strict", "--reload-every=3").stdout == straight


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (alex(action="attack", target="@e[type=pig]"), "finds 0 entities"),
        (alex(click=0, type="shove"), "shove"),
    ],
)
def test_a_bad_line_is_refused(tmp_path, line, message):
    assert message in refusal("replay", write_session(tmp_path / "s", *START, line, **FLAT))
