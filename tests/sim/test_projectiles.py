"""Projectiles, explosions, hanging entities and vehicles. Each of these is an authored rule."""

import pytest
from support import CAPTURES, PACK, needs_captures, query, result, simctl, write_session

FLOOR = "fill -16 63 -16 31 63 31 stone"
STILL = "NoAI:1b,PersistenceRequired:1b"
EAST = "Motion:[1.5d,0d,0d],NoGravity:1b"
DOWN = "Motion:[0d,-0.8d,0d]"


def count(selector, number):
    return query(f"execute if entity @e[{selector}]", number)


def items(name, number):
    return count(f'type=item,nbt={{Item:{{id:"minecraft:{name}"}}}}', number)


def health(tag, value):
    return query(f"data get entity @e[tag={tag},limit=1] Health", value)


def has_effect(tag, effect, number=1):
    return count(f'tag={tag},nbt={{active_effects:[{{id:"minecraft:{effect}"}}]}}', number)


def mob(tag, x, z, kind="cow", data=""):
    return f"summon {kind} {x + 0.5} 64 {z + 0.5} {{{STILL},Tags:[{tag}],{data}}}"


def shot(kind, z, data="", y=64.5, x=0.5):
    """A projectile that flies east along the middle of row `z`."""
    return f"summon {kind} {x} {y} {z + 0.5} {{{EAST},{data}}}"


def potion(item, name):
    return f'{{id:"{item}",count:1,components:{{potion_contents:{{potion:"{name}"}}}}}}'


def test_arrows_hurt_by_their_speed_and_bring_their_effects(play):
    play(
        FLOOR,
        *(mob(f"c{z}", 1, z) for z in (0, 3, 6, 9)),
        mob("behind", 3, 9),
        mob("spared", 5, 9),
        shot("arrow", 0, x=0),
        shot("spectral_arrow", 3, "damage:4d", x=0),
        shot("arrow", 6, f"Fire:100s,item:{potion('tipped_arrow', 'slowness')}", x=0),
        shot("arrow", 9, "PierceLevel:1b", x=0),
        6,
        health("c0", 7),
        health("c3", 4),
        has_effect("c3", "glowing"),
        has_effect("c6", "slowness"),
        count("tag=c6,nbt={Fire:0s}", 0),
        health("c9", 7),
        health("behind", 7),
        health("spared", 10),
        count("type=arrow", 0),
    )


def test_an_arrow_sticks_drops_out_and_despawns(play):
    play(
        FLOOR,
        "setblock 3 70 0 stone",
        shot("arrow", 0, "Tags:[loose]", y=70.5).replace(",NoGravity:1b", ""),
        'summon arrow 0.5 63.9 5.5 {inGround:1b,life:1190s,inBlockState:{Name:"stone"},Tags:[old]}',
        9,
        count("tag=old", 1),
        count("tag=loose,y=70,dy=1,x=2,z=0,nbt={inGround:1b}", 1),
        "setblock 3 70 0 air",
        40,
        count("tag=old", 0),
        count("tag=loose,y=64,dy=0,x=2,z=0,nbt={inGround:1b}", 1),
    )


def test_blocks_answer_to_what_hits_them(play):
    play(
        FLOOR,
        "fill 3 64 0 3 64 2 target",
        "setblock 3 64 4 tnt",
        "setblock 3 64 6 tnt",
        "setblock 3 63 8 end_stone",
        "setblock 3 64 8 chorus_flower[age=5]",
        "fill 3 64 10 3 64 12 pointed_dripstone",
        "setblock 3 64 14 stone",
        shot("arrow", 0),
        shot("snowball", 2, y=64.8),
        shot("arrow", 4, "Fire:100s"),
        shot("arrow", 6),
        shot("snowball", 8),
        shot("trident", 10, y=64.3),
        shot("arrow", 12, y=64.3),
        shot("small_fireball", 14),
        4,
        ([3, 64, 0], "target[power=15]"),
        ([3, 64, 2], "target[power=7]"),
        ([3, 64, 4], "air"),
        ([3, 64, 6], "tnt"),
        count("type=tnt", 1),
        ([3, 64, 8], "air"),
        ([3, 64, 10], "air"),
        ([3, 64, 12], "pointed_dripstone"),
        ([2, 64, 14], "fire"),
        8,
        ([3, 64, 0], "target[power=15]"),
        ([3, 64, 2], "target[power=0]"),
        12,
        ([3, 64, 0], "target[power=0]"),
    )


def test_a_wind_charge_works_switches_and_breaks_nothing(play):
    play(
        FLOOR,
        "setblock 3 64 0 glass",
        "setblock 2 64 1 lever[face=floor]",
        "setblock 2 64 -1 oak_trapdoor",
        "summon item 2.5 64 0.5 {Item:{id:stick,count:1},NoGravity:1b}",
        shot("wind_charge", 0),
        3,
        ([3, 64, 0], "glass"),
        ([2, 64, 1], "lever[powered=true]"),
        ([2, 64, -1], "oak_trapdoor[open=true]"),
        count("type=item,x=2.5,y=64,z=0.5,distance=..0.01", 1),
        count("type=wind_charge", 0),
    )


def test_potions_clouds_fangs_bullets_and_fireworks_reach_the_living(play):
    stars = (
        'FireworksItem:{id:"firework_rocket",components:{fireworks:{explosions:[{shape:"star"}]}}}'
    )
    play(
        FLOOR,
        mob("near", 0, 0),
        mob("far", 6, 0),
        f"summon splash_potion 1.5 65 0.5 {{{DOWN},Item:{potion('splash_potion', 'swiftness')}}}",
        mob("misted", 0, 10),
        f"summon lingering_potion 1.5 65 10.5 {{{DOWN},Item:{potion('lingering_potion', 'luck')}}}",
        mob("bitten", 0, 20),
        "summon evoker_fangs 0.5 64 20.5 {Warmup:2}",
        mob("lifted", 2, -10),
        shot("shulker_bullet", -10),
        mob("dazzled", 20, 0),
        f"summon firework_rocket 20.5 67.95 0.5 {{ShotAtAngle:1b,{stars}}}",
        mob("blaze", 2, 25, "blaze"),
        shot("snowball", 25),
        5,
        has_effect("near", "speed"),
        has_effect("far", "speed", 0),
        has_effect("misted", "luck", 0),
        health("bitten", 10),
        has_effect("lifted", "levitation"),
        health("lifted", 6),
        health("dazzled", 6),
        health("blaze", 17),
        10,
        has_effect("misted", "luck"),
        query("data get entity @e[type=area_effect_cloud,limit=1] Radius 10", 24),
        health("bitten", 4),
        11,
        count("type=evoker_fangs", 0),
    )


def test_thrown_things_leave_what_they_hold(play):
    play(
        FLOOR,
        mob("owner", 20, 20, data="UUID:[I;1,2,3,4]"),
        f"summon ender_pearl 0.5 65 0.5 {{{DOWN},Owner:[I;1,2,3,4]}}",
        f"summon experience_bottle 10.5 65 0.5 {{{DOWN}}}",
        f"summon dragon_fireball 0.5 65 20.5 {{{DOWN}}}",
        "summon ominous_item_spawner 20 70 0 {item:{id:arrow,count:1},spawn_item_after_ticks:2L}",
        "summon ominous_item_spawner 24 70 0 {item:{id:apple,count:1},spawn_item_after_ticks:2L}",
        "summon eye_of_ender 0 70 10",
        4,
        count("tag=owner,x=0.5,y=64,z=0.5,distance=..1", 1),
        query("execute if entity @e[type=experience_orb,limit=1]", 1),
        count("type=area_effect_cloud,nbt={Duration:600}", 1),
        count("type=arrow,nbt={pickup:0b}", 1),
        items("apple", 1),
        count("type=ominous_item_spawner", 0),
        76,
        count("type=eye_of_ender", 1),
        1,
        count("type=eye_of_ender", 0),
    )


def test_about_one_egg_in_eight_hatches(tmp_path):
    egg = 'egg 0.5 -59.9 0.5 {Motion:[0d,-1d,0d],Item:{id:"blue_egg",count:1}}'
    lines = ["level flat", "preload 1", *(f"spawn e{i} {egg}" for i in range(80))]
    (tmp_path / "scenario.txt").write_text("\n".join([*lines, "tick", "dump entities", ""]))
    printed = simctl("replay", tmp_path / "scenario.txt").stdout
    assert 4 <= printed.count("minecraft:chicken pos=0.5,-60.0,0.5") <= 24
    assert "minecraft:egg" not in printed


def test_only_a_blue_wither_skull_breaks_obsidian(play):
    play(
        "fill 3 64 0 3 64 8 obsidian",
        shot("wither_skull", 0),
        shot("wither_skull", 8, "dangerous:1b"),
        5,
        ([3, 64, 0], "obsidian"),
        ([3, 64, 8], "air"),
    )


def test_a_breeze_turns_an_arrow_back(play):
    play(
        FLOOR,
        mob("breeze", 3, 0, "breeze"),
        shot("arrow", 0),
        8,
        health("breeze", 30),
        count("type=arrow,x=-10,y=60,z=0,dx=10,dy=10,dz=1", 1),
    )


def test_a_frame_drops_its_item_and_then_itself(play):
    play(
        FLOOR,
        "fill 4 64 0 4 64 8 stone",
        "setblock 5 64 0 comparator[facing=west]",
        "summon item_frame 3 64 0 {Facing:4b,ItemRotation:2b,Item:{id:apple,count:1}}",
        "summon item_frame 3 64 4 {Facing:4b,Fixed:1b}",
        "summon glow_item_frame 3 64 8 {Facing:4b}",
        "setblock 8 64 8 oak_fence",
        "summon leash_knot 8 64 8",
        "summon leash_knot 10 64 8",
        "setblock 6 64 0 redstone_wire",
        "setblock 5 65 0 stone",
        4,
        ([6, 64, 0], "redstone_wire[power=3]"),
        count("type=glow_item_frame,nbt={Rotation:[90f,0f]}", 1),
        shot("arrow", 0),
        "fill 4 64 4 4 64 8 air",
        8,
        items("apple", 1),
        ([6, 64, 0], "redstone_wire[power=0]"),
        shot("arrow", 0),
        88,
        items("item_frame", 1),
        count("type=glow_item_frame", 1),
        count("type=leash_knot", 2),
        1,
        items("glow_item_frame", 1),
        count("type=item_frame", 1),
        count("type=leash_knot", 1),
    )


def test_a_cushion_falls_apart_without_a_block_under_it(play):
    play(
        "setblock 0 63 0 stone",
        "summon cushion 0.5 64 0.5",
        'summon cushion 4.5 64 0.5 {color:"red"}',
        101,
        count("type=cushion", 1),
        items("red_cushion", 1),
        options=["--game=26.3"],
    )


def test_activator_rails_work_each_kind_of_minecart(play):
    play(
        FLOOR,
        *(f"setblock 0 63 {z} redstone_block" for z in (0, 4, 24)),
        *(f"setblock 0 64 {z} activator_rail" for z in (0, 4, 24)),
        f"summon minecart 0.5 64.1 0.5 {{Passengers:[{{id:pig,{STILL}}}]}}",
        'summon command_block_minecart 0.5 64.1 4.5 {Command:"tag @s add ran"}',
        "summon tnt_minecart 0.5 64.1 24.5",
        "summon tnt_minecart 24.5 64 0.5",
        shot("arrow", 0, "Fire:100s", x=22, y=64.4),
        5,
        count("type=minecart,nbt={Passengers:[{}]}", 0),
        count("type=pig,x=0.5,y=64,z=0.5,distance=0.9..1.5", 1),
        count("tag=ran,nbt={SuccessCount:1}", 1),
        count("type=tnt_minecart", 1),
        80,
        count("type=tnt_minecart", 0),
        ([0, 64, 24], "activator_rail"),
    )


def test_a_whirlpool_sinks_a_boat_after_three_seconds(play):
    play(
        "fill -2 55 -2 2 64 2 glass",
        "fill -1 56 -1 1 56 1 magma_block",
        "fill -1 57 -1 1 64 1 bubble_column[drag=true]",
        "summon oak_boat 0.5 64.6 0.5 {Passengers:[{id:armor_stand}]}",
        55,
        count("type=oak_boat,y=64,x=0,z=0,dy=1,nbt={Passengers:[{}]}", 1),
        25,
        count("type=oak_boat,y=57,x=0,z=0,dy=5", 1),
        count("type=oak_boat,nbt={Passengers:[{}]}", 0),
    )


def alex(action, item=None, **fields):
    held = {"item": item} if item else {}
    return {"player": "Alex", "action": action, **held, **fields}


def test_a_player_hangs_fills_turns_and_knocks_down_a_frame(play):
    frame = {"target": "@n[type=item_frame]"}
    play(
        FLOOR,
        "fill 0 64 2 0 65 2 stone",
        {"join": "Alex", "at": [0.5, 64, 0.5], "look": [0, 0]},
        alex("use", "item_frame", game_mode="survival"),
        count("type=item_frame,nbt={Facing:2b}", 1),
        alex("interact", "apple", **frame),
        alex("interact", **frame),
        count('type=item_frame,nbt={ItemRotation:1b,Item:{id:"minecraft:apple"}}', 1),
        alex("attack", **frame),
        items("apple", 1),
        alex("attack", **frame),
        items("item_frame", 1),
        count("type=item_frame", 0),
    )


def test_a_painting_is_one_of_the_largest_that_fit(play, data):
    sizes = {"small": (1, 1), "wide": (2, 1), "huge": (4, 4)}
    files = {
        f"painting_variant/{name}": {"asset_id": name, "width": width, "height": height}
        for name, (width, height) in sizes.items()
    }
    play(
        FLOOR,
        "fill -1 64 2 1 65 2 stone",
        {"join": "Alex", "at": [0.5, 64, 0.5], "look": [0, 0]},
        alex("use", "painting"),
        count('type=painting,nbt={variant:"minecraft:wide"}', 1),
        options=data({**files, "tags/painting_variant/placeable": {"values": list(sizes)}}),
    )


def test_a_player_lays_a_cushion_and_sits_on_it(play):
    play(
        FLOOR,
        {"join": "Alex", "at": [0.5, 64, 0.5], "look": [10, 45]},
        alex("use", "red_cushion"),
        count('type=cushion,x=0.5,y=64,z=2.5,distance=..0.01,nbt={color:"red"}', 1),
        alex("interact", target="@n[type=cushion]"),
        1,
        count("type=player,x=0.5,y=64,z=2.5,distance=..0.5", 1),
        options=["--game=26.3"],
    )


def test_a_player_boards_a_boat_and_fuels_a_minecart(play):
    play(
        FLOOR,
        "summon oak_boat 2.5 64 0.5",
        "summon furnace_minecart 0.5 64 2.5",
        {"join": "Alex", "at": [0.5, 64, 0.5]},
        alex("interact", "coal", target="@n[type=furnace_minecart]"),
        count("type=furnace_minecart,nbt={Fuel:3600s,PushZ:2d}", 1),
        alex("interact", target="@n[type=oak_boat]"),
        1,
        count("type=player,x=2.5,y=64,z=0.5,distance=..0.5", 1),
    )


def test_an_interaction_remembers_a_click_and_a_llamas_spit_hurts(play):
    play(
        FLOOR,
        "summon interaction 0.5 64 2.5",
        mob("llama", 10, 10, "llama", "UUID:[I;1,2,3,4]"),
        mob("spat_at", 2, 8),
        shot("llama_spit", 8, "Owner:[I;1,2,3,4]"),
        {"join": "Alex", "at": [0.5, 64, 0.5]},
        3,
        health("spat_at", 9),
        alex("interact", target="@n[type=interaction]"),
        count("type=interaction,nbt={interaction:{timestamp:3L}}", 1),
        count("type=interaction,nbt={attack:{}}", 0),
    )


def test_a_rod_hooks_an_item_and_pulls_it_in(play):
    play(
        FLOOR,
        "summon item 0.5 65.3 3.5 {Item:{id:apple,count:1},NoGravity:1b,PickupDelay:999s}",
        {"join": "Alex", "at": [0.5, 64, 0.5], "look": [0, 0]},
        alex("use_item", "fishing_rod"),
        10,
        count("type=fishing_bobber,x=0.5,y=65.5,z=3.5,distance=..0.1", 1),
        alex("use_item"),
        count("type=fishing_bobber", 0),
        5,
        count("type=item,x=0.5,y=65,z=2,distance=..1", 1),
    )


EVERY_KIND = [
    "arrow",
    "spectral_arrow",
    "trident",
    "fireball",
    "small_fireball",
    "dragon_fireball",
    "wither_skull",
    "wind_charge",
    "breeze_wind_charge",
    "snowball",
    "egg",
    "ender_pearl",
    "experience_bottle",
    "splash_potion",
    "lingering_potion",
    "firework_rocket",
    "llama_spit",
    "shulker_bullet",
    "area_effect_cloud",
    "evoker_fangs",
    "eye_of_ender",
    "ominous_item_spawner",
    "item_frame",
    "painting",
    "leash_knot",
    "interaction",
    "end_crystal",
    "tnt",
    "tnt_minecart",
    "oak_boat",
]


def test_a_snapshot_in_any_tick_keeps_all_of_each_kind(tmp_path):
    data = (
        "Owner:[I;1,2,3,4],Target:[I;1,2,3,4],PierceLevel:3b,LifeTime:9,WaitTime:1,Steps:2,"
        'potion_contents:{potion:"harming"},Motion:[0.9d,0.1d,0d],fuse:9'
    )
    session = write_session(
        tmp_path / "s",
        FLOOR,
        "fill 7 64 -16 7 70 31 obsidian",
        mob("owner", 2, -12, "iron_golem", "UUID:[I;1,2,3,4]"),
        *(mob("target", 4, z, "iron_golem") for z in range(-12, 30, 4)),
        *(f"summon {kind} 0.5 65 {i - 11.5} {{{data}}}" for i, kind in enumerate(EVERY_KIND)),
        14,
    )
    assert (
        result("replay", session)["digest"]
        == result("replay", session, "--reload-every=1")["digest"]
    )


def test_absurd_numbers_do_no_harm(tmp_path):
    data = (
        "Rotation:[1e30f,1e30f],Motion:[9d,-9d,9d],damage:1e300d,crit:1b,PierceLevel:999,life:2147483647,"
        "acceleration_power:1e300d,ExplosionPower:-9,Radius:1e38f,Age:2147483647,WaitTime:-2147483648,"
        "Warmup:-2147483648,Life:2147483647,Dir:-2147483648,TXD:1e300d,Facing:-2147483648,"
        'facing:-2147483648,ItemRotation:-2147483648,variant:"../x",width:-1e38f,height:1e38f,'
        "spawn_item_after_ticks:-9223372036854775808L,potion_contents:7,attack:[],Owner:[I;1],"
        "explosion_power:-1e38f,fuse:-2147483648"
    )
    summons = (f"summon {kind} 0 64 0 {{{data}}}" for kind in EVERY_KIND)
    session = write_session(tmp_path / "s", mob("target", 2, 2), *summons, 3)
    assert "faster than" in simctl("replay", session, code=3).stdout


@needs_captures
def test_loyalty_brings_a_trident_back_and_paintings_need_their_whole_wall(play):
    trident = 'item:{id:"trident",count:1,components:{enchantments:{loyalty:3}}}'
    play(
        FLOOR,
        mob("owner", -5, 0, data="UUID:[I;1,2,3,4]"),
        "fill 8 64 0 8 65 8 stone",
        shot("trident", 0, f"Owner:[I;1,2,3,4],{trident}"),
        shot("trident", 2, "Owner:[I;1,2,3,4]"),
        'summon painting 7 64 4 {facing:1b,variant:"pool"}',
        'summon painting 7 64 8 {facing:1b,variant:"pool"}',
        101,
        count("type=trident", 1),
        count("type=painting,x=7.97,y=64.5,z=5,distance=..0.1", 1),
        items("painting", 1),
        options=["--pack", PACK],
    )


@needs_captures
@pytest.mark.parametrize(
    "name",
    [
        "samples/projectiles",
        "blocks/blk_proj_chorus",
        "blocks/tnt_blocks",
        "blocks/gamerule_explosion_decay",
    ],
)
def test_a_recording_matches(name):
    pack = CAPTURES / "26.3/pack-26.3-rebuilt.zip"
    assert result("check", CAPTURES / "recordings" / name, "--pack", pack)["summary"]["match"] == 1
