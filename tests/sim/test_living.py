"""Living entities: damage, effects, attributes and death. Each of these is an authored rule.

Most tests run a scenario, since it prints a mob's state whether or not AI could have changed it.
"""

import pytest
from support import CAPTURES, PACK, needs_captures, query, result, simctl, write_session

STILL = "{NoAI:1b,PersistenceRequired:1b}"


def pig(name, x, y=-60, data="{PersistenceRequired:1b}", kind="pig"):
    return f"spawn {name} {kind} {x + 0.5} {y} 0.5 {data}"


def wearing(**slots):
    worn = ",".join(f'{slot}:{{id:"{item}"}}' for slot, item in slots.items())
    return f"{{NoAI:1b,PersistenceRequired:1b,equipment:{{{worn}}}}}"


def test_a_fall_hurts_by_its_height_and_by_the_block_that_ends_it(run):
    grounds = {
        "stone": "93.0",
        "hay_block": "99.0",
        "honey_block": "99.0",
        "red_bed": "98.0",
        "slime_block": "100.0",
        "water": "100.0",
        "cobweb": "100.0",
        "powder_snow": "100.0",
        "pointed_dripstone": "81.0",
    }
    strong = '{Health:100f,attributes:[{id:"max_health",base:100}]}'
    steps = ["fill 2 -60 -1 4 -60 1 glass"]
    for index, ground in enumerate(grounds):
        x = 3 * index - 12
        steps += [f"block {x} -60 0 {ground}", pig(ground, x, -49, strong)]
    steps += [pig("slow", 16, -50, strong), "effect slow slow_falling 0 400"]
    steps += [pig("springy", 19, -50, strong), "effect springy jump_boost 2 400"]
    steps += [pig("golem", 22, -40, "{}", "iron_golem")]
    out = run(*steps, "tick 70", "dump entities", moving=True)
    assert {name: out.of(name, "hp")[0] for name in grounds} == grounds
    assert [out.of(name, "hp", "og") for name in ("slow", "springy", "golem")] == [
        ["100.0 1"],
        ["96.0 1"],
        ["100.0 1"],
    ]


def test_armour_effects_and_invulnerable_ticks_each_take_their_part(run):
    out = run(
        pig("bare", 0, data=STILL),
        pig("plated", 3, data=wearing(chest="diamond_chestplate")),
        pig("helmeted", 6, data=wearing(head="carved_pumpkin")),
        pig("tough", 9, data=STILL),
        pig("padded", 12, data=STILL),
        pig("saved", 15, data=wearing(offhand="totem_of_undying")),
        "effect tough resistance 1 100",
        "effect tough fire_resistance 0 100",
        "effect padded absorption 0 100",
        "tick 1",
        *(f"hurt bare generic {amount}" for amount in (3, 2, 4)),
        "hurt plated cactus 5",
        "hurt helmeted falling_anvil 4",
        "hurt tough lava 5",
        "hurt tough generic 5",
        "hurt padded generic 5",
        "hurt saved generic 50",
        "tick 9",
        "hurt bare generic 1",
        "tick 1",
        "hurt bare generic 1",
        "dump entities",
    )
    verdicts = [line.split()[-1] for line in out.starting("HURT bare")]
    assert verdicts == ["true", "false", "true", "false", "true"]
    assert out.of("bare", "hp", "hurt") == ["5.0 10/20"]
    # Of 8 points of armour with a toughness of 2, a hit of 5 leaves 6, which stop 24%.
    assert out.of("plated", "hp") == ["6.2"]
    assert out.of("helmeted", "hp") == ["7.0"]
    assert out.of("tough", "hp") == ["7.0"]
    assert out.of("padded", "hp", "abs", "fx") == ["9.0 0.0 -"]
    assert out.of("saved", "hp", "abs") == ["2.0 8.0"]


def test_a_melee_attack_counts_the_weapon_and_knocks_away_from_the_attacker(run):
    out = run(
        pig("victim", 0),
        pig("biter", 2, data=wearing(mainhand="wooden_sword"), kind="zombie"),
        "tick 2",
        "mob_attack biter victim",
        "dump entity:victim",
        moving=True,
    )
    assert out.of("victim", "hp", "delta") == ["4.0 -0.4000000059604645,0.36080000519752503,0.0"]


def test_a_stronger_effect_hides_a_longer_one_and_modifiers_follow_the_one_in_force(run):
    out = run(
        pig("quick", 0, data=STILL),
        pig("sick", 3, data=STILL),
        pig("doomed", 6, data=STILL),
        pig("undead", 9, data=STILL, kind="zombie"),
        "effect quick speed 0 100",
        "effect quick speed 4 10",
        "effect quick speed 0 50",
        "effect sick poison 5 400",
        "effect doomed wither 0 80",
        "effect undead poison 0 100",
        "effect undead instant_health 0 1",
        "dump attrs:quick",
        "tick 10",
        "dump attrs:quick entity:quick",
        "tick 110",
        "dump attrs:quick entities",
    )
    added = [line.split("=")[1] for line in out.starting("EFFECT")]
    assert added == ["true", "true", "false", "true", "true", "false", "true"]
    speeds = [line.split("movement_speed:")[1].split()[0] for line in out.starting("ATTR")]
    assert speeds == ["0.5000000037252903", "0.30000000074505806", "0.25"]
    assert out.of("quick", "fx") == ["minecraft:speed/0/90", "-"]
    assert [out.of(name, "hp")[0] for name in ("sick", "doomed", "undead")] == [
        "1.0",
        "8.0",
        "14.0",
    ]


def test_walls_water_cold_heat_and_the_void_each_hurt_at_their_own_pace(run):
    out = run(
        "block 0 -60 0 stone",
        pig("walled", 0, data=STILL),
        "block 2 -60 0 glass",
        pig("glazed", 2, data=STILL),
        "fill 4 -60 -1 6 -58 1 glass",
        "fill 5 -60 0 5 -59 0 water",
        pig("drowning", 5, data="{NoAI:1b,Air:0s}"),
        "block 9 -60 0 powder_snow",
        pig("cold", 9, data="{NoAI:1b,TicksFrozen:139,Fire:0s}"),
        "block 12 -61 0 magma_block",
        pig("scalded", 12),
        pig("burning", 15, data="{NoAI:1b,Fire:60s}"),
        "block 18 -60 0 wither_rose",
        pig("withered", 18, data=STILL),
        pig("lost", 21, -140, STILL),
        "tick 20",
        "dump entity:lost",
        "tick 20",
        "dump entities",
        moving=True,
    )
    names = ("walled", "glazed", "drowning", "cold", "scalded", "burning", "withered", "lost")
    healths = [out.of(name, "hp")[0] for name in names]
    assert healths == ["6.0", "10.0", "6.0", "9.0", "6.0", "8.0", "6.0", "2.0"]


def test_a_crowd_over_the_limit_of_cramming_is_thinned_to_it(run):
    crowd = (pig(f"p{index}", 0, data=STILL) for index in range(5))
    out = run("gamerule max_entity_cramming 3", *crowd, "tick 100", "dump entities")
    assert len(out.starting("E p")) == 3


def test_the_dead_stay_twenty_ticks_and_then_their_effects_act(run):
    kept = '{NoAI:1b,equipment:{head:{id:"stone"}},drop_chances:{head:2f}}'
    out = run(
        pig("dying", 0, data=kept),
        *(pig(name, x, data=STILL) for name, x in (("weaver", 6), ("oozer", 12), ("rosy", 18))),
        pig("wither", 18, -40, STILL, "wither"),
        "effect weaver weaving 0 100",
        "effect oozer oozing 0 100",
        *(f"hurt {name} generic 99" for name in ("dying", "weaver", "oozer")),
        "hurt rosy mob_attack 99 by=wither",
        "tick 19",
        "dump entity:dying entities",
        "tick 1",
        "dump entities blocks:4,-60,-2,20,-59,2",
    )
    assert out.of("dying", "alive", "pose", "death") == ["0 dying 19"]
    assert len([line for line in out.lines if "item=minecraft:stone*1" in line]) == 2
    assert len(out.starting("E slime")) == 2
    blocks = [line.split()[-1] for line in out.starting("B ")]
    assert blocks.count("minecraft:wither_rose") == 1
    assert blocks.count("minecraft:cobweb") in (2, 3)


def test_a_wind_charged_death_throws_what_is_near_and_works_a_lever(run):
    out = run(
        "block 1 -60 1 lever[face=floor]",
        pig("gusty", 0, data=STILL),
        pig("near", 2, data=STILL),
        "effect gusty wind_charged 0 100",
        "hurt gusty generic 99",
        "tick 20",
        "dump entities blocks:1,-60,1,1,-60,1",
    )
    assert out.of("near", "hp") == ["10.0"]
    assert float(out.of("near", "delta")[0].split(",")[0]) > 0.5
    assert "powered=true" in out.starting("B ")[0]


def test_a_baby_that_grows_up_against_a_wall_is_moved_clear_of_it(run):
    out = run(
        "block 1 -60 0 stone",
        "spawn calf cow 0.75 -60 0.5 {Age:-5}",
        "tick 9",
        "dump entities",
        moving=True,
    )
    assert out.of("calf", "pos", "hp") == ["0.550000011920929,-60.0,0.5 10.0"]


def test_a_passenger_is_put_down_beside_a_minecart_and_on_top_of_a_cow(run):
    out = run(
        "spawn cart minecart 0.5 -60 0.5",
        pig("cow", 6, data=STILL, kind="cow"),
        pig("first", 0, data=STILL),
        pig("second", 6, data=STILL),
        "ride first cart",
        "ride second cow",
        "tick 2",
        "cmd execute as @e[type=pig] run ride @s dismount",
        "dump entities",
    )
    assert out.of("first", "pos") == ["0.5,-60.0,-0.5"]
    assert out.of("second", "pos") == ["6.5,-58.60000002384186,0.5"]


PIG = "@e[type=pig,limit=1]"


def test_the_commands_change_attributes_effects_and_health(play):
    play(
        f"summon pig 0 64 0 {STILL}",
        f"attribute {PIG} max_health base set 40",
        f"attribute {PIG} max_health modifier add test:half -0.5 add_multiplied_total",
        f"attribute {PIG} max_health modifier add test:more 8 add_value",
        query(f"attribute {PIG} max_health get", 24),
        query(f"attribute {PIG} max_health base get 2", 80),
        f"attribute {PIG} max_health modifier remove test:half",
        f"effect give {PIG} health_boost 10 1",
        query(f"attribute {PIG} max_health get", 56),
        query(f"data get entity {PIG} active_effects[0].duration", 200),
        f"effect clear {PIG}",
        f"attribute {PIG} max_health base reset",
        query(f"attribute {PIG} max_health get", 18),
        f"damage {PIG} 3 magic",
        query(f"data get entity {PIG} Health", 7),
        f"kill {PIG}",
        query("execute if entity @e[type=pig]", 0),
    )


def test_a_snapshot_in_any_tick_keeps_all_of_a_living_entity(tmp_path):
    session = write_session(
        tmp_path / "s",
        "fill -4 63 -4 8 63 4 stone",
        "setblock 4 64 0 powder_snow",
        'summon pig 0 70 0 {equipment:{chest:{id:"iron_chestplate"}},Fire:50s}',
        "summon cow 4 66 0",
        "summon sheep 0 72 0 {Health:1f}",
        f"effect give {PIG} regeneration 2 1",
        f"effect give {PIG} regeneration 9 0",
        f"effect give {PIG} infested",
        25,
        f"damage {PIG} 2 mob_attack by @e[type=cow,limit=1]",
        45,
    )
    assert (
        result("replay", session)["digest"]
        == result("replay", session, "--reload-every=1")["digest"]
    )


def test_absurd_numbers_in_a_mob_do_no_harm(tmp_path):
    data = (
        "{Health:1e38f,AbsorptionAmount:-1e38f,Air:-32768s,TicksFrozen:2147483647,HurtTime:-9s,"
        'active_effects:[{id:"instant_damage",amplifier:29b,duration:-7},{id:"levitation",'
        'amplifier:-1b,duration:-1}],equipment:7,drop_chances:[],attributes:[{id:"scale",'
        'base:1e300,modifiers:[{id:"",amount:1e308,operation:"add_multiplied_total"}]}]}'
    )
    session = write_session(tmp_path / "s", f"summon pig 0 64 0 {data}", 5)
    assert "replayed 5 ticks" in simctl("replay", session).stdout


@needs_captures
@pytest.mark.parametrize("name", ["mob-fall-damage", "mob-suffocates", "rain-puts-out-entities"])
def test_the_shared_cases_match(name):
    session = CAPTURES.parent / "cases/rules" / name / "session.jsonl"
    assert result("replay", session, "--pack", PACK)["summary"]["match"] == 1
