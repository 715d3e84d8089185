"""Blocks that make mobs. These are authored rules, unless a test says otherwise."""

from support import PACK, flier, needs_captures, query, result, write_session

FLOOR = "fill -16 63 -16 31 63 31 stone"
ALEX = flier("Alex", [2, 64, 0])
HUSK = "{entity:{id:husk,NoAI:1b}}"


def count(mob, number):
    return query(f"execute if entity @e[type={mob}]", number)


def test_golems_and_withers_are_built_upright_or_lying_down(play):
    play(
        FLOOR,
        "fill 0 64 0 1 64 0 snow_block",
        "setblock 2 64 0 jack_o_lantern",
        count("snow_golem", 1),
        ([0, 64, 0], "air"),
        "setblock 8 64 0 iron_block",
        "fill 8 65 -1 8 65 1 iron_block",
        "setblock 8 64 1 torch",
        "setblock 8 66 0 carved_pumpkin",
        count("iron_golem", 0),
        "setblock 8 64 1 air",
        "setblock 8 66 0 jack_o_lantern",
        count("iron_golem,nbt={PlayerCreated:1b}", 1),
        "setblock 12 64 0 weathered_copper",
        "setblock 12 65 0 carved_pumpkin",
        count("copper_golem,nbt={weather_state:weathered}", 1),
        ([12, 64, 0], "weathered_copper_chest"),
        "setblock 20 64 0 soul_soil",
        "fill 19 65 0 21 65 0 soul_sand",
        "setblock 19 66 0 wither_skeleton_skull",
        "setblock 21 66 0 wither_skeleton_skull",
        {"use": [20, 65, 0], "item": "wither_skeleton_skull"},
        count("wither,nbt={Invul:220}", 1),
    )


@needs_captures
def test_silk_touch_keeps_a_silverfish_in(play):
    play(
        FLOOR,
        "fill 0 64 0 1 64 0 infested_stone",
        {
            "break": [0, 64, 0],
            "game_mode": "survival",
            "item": "iron_pickaxe[enchantments={silk_touch:1}]",
        },
        count("silverfish", 0),
        {"break": [1, 64, 0], "item": "iron_pickaxe"},
        count("silverfish", 1),
        options=("--pack", PACK),
    )


def test_idle_blocks_report_nothing_and_a_spawner_minecart_spawns(play):
    play(
        FLOOR,
        "gamerule spawn_mobs false",
        *(
            f"setblock {x} 64 20 {block}"
            for x, block in enumerate(
                ["spawner", "trial_spawner", "vault", "creaking_heart", "copper_golem_statue"]
            )
        ),
        "summon spawner_minecart 0 64 0 {Delay:2s,SpawnCount:20s,MaxNearbyEntities:2s,SpawnData:"
        "{entity:{id:husk,NoAI:1b},custom_spawn_rules:{}}}",
        10,
        count("husk", 0),
        ALEX,
        40,
        count("husk", 2),
        view_distance=2,
    )


def trial(state):
    return ([0, 64, 0], f"trial_spawner[trial_spawner_state={state}]")


TRIAL = [
    FLOOR,
    "setblock 0 64 0 trial_spawner{target_cooldown_length:200,normal_config:{total_mobs:2,"
    "simultaneous_mobs:1,ticks_between_spawn:5,spawn_potentials:[{weight:1,data:" + HUSK + "}]}}",
    5,
    trial("waiting_for_players"),
    ALEX,
    "gamemode survival Alex",
    80,
    trial("active"),
    count("husk", 1),
    "kill @e[type=husk]",
    40,
    count("husk", 1),
    "kill @e[type=husk]",
    25,
    trial("waiting_for_reward_ejection"),
    100,
    trial("cooldown"),
    count("item", 1),
]


@needs_captures
def test_a_trial_runs_its_course_through_snapshots(tmp_path):
    session = write_session(tmp_path / "s", "gamerule mob_drops false", *TRIAL, view_distance=2)
    whole = result("replay", session, "--pack", PACK, "--strict")
    assert (
        whole["digest"] == result("replay", session, "--pack", PACK, "--reload-every=25")["digest"]
    )


@needs_captures
def test_an_omen_makes_a_trial_ominous_and_a_vault_closes_to_a_player_it_has_paid(run):
    out = run(
        "gamerule spawn_mobs true",
        "difficulty easy",
        "time 6000",
        "spawn_player Steve survival 0.5 -60 0.5 0 0",
        "block 0 -60 2 vault",
        "block 8 -60 0 trial_spawner",
        "be_nbt 8 -60 0 {spawn_data:"
        + HUSK
        + ",ominous_config:{simultaneous_mobs:0,items_to_drop_when_ominous:empty}}",
        "effect Steve bad_omen 1 1000",
        "tick 25",
        "dump blocks:0,-60,2,0,-60,2 blocks:8,-60,0,8,-60,0 player:Steve",
        "block 8 -60 0 air",
        "gamerule spawn_mobs false",
        "give Steve mainhand trial_key",
        "use_on Steve 0 -60 2 up",
        "tick 200",
        "dump be:0,-60,2 blocks:0,-60,2,0,-60,2 entities",
        options=("--pack", PACK),
    )
    vault, spawner, spent = out.starting("B ")
    assert "vault_state=active" in vault
    assert "ominous=true" in spawner
    assert "trial_omen" in out.of("Steve", "fx")[0]
    assert "vault_state=inactive" in spent
    assert "rewarded_players:[[I;" in out.starting("BE ")[0]
    assert out.starting("E item#1")


def test_a_creaking_heart_wakes_at_night_and_its_creaking_goes_with_it(run):
    heart = "dump blocks:0,-59,0,0,-59,0 entities"
    out = run(
        "spawn_player Steve creative 3.5 -60 0.5 0 0",
        "block 1 -60 0 stone",
        "block 1 -59 0 comparator[facing=west]",
        "block 0 -59 0 creaking_heart",
        "block 0 -60 0 pale_oak_log",
        "block 0 -58 0 pale_oak_log",
        "tick 2",
        "dump blocks:0,-59,0,0,-59,0",
        "gamerule spawn_mobs true",
        "gamerule spawn_monsters true",
        "tick 25",
        heart,
        "tick 5",
        "dump be:1,-59,0",
        "block 0 -59 0 air",
        "tick 2",
        heart,
        moving=True,
    )
    assert "creaking_heart_state=awake" in out.starting("B ")[0]
    assert "OutputSignal:0," not in out.starting("BE ")[0]
    assert out.of("creaking#1", "alive") == ["1"]


@needs_captures
def test_an_ominous_trial_hangs_an_item_above_its_player(run):
    out = run(
        "gamerule spawn_mobs true",
        "difficulty easy",
        "time 6000",
        "spawn_player Steve survival 0.5 -60 0.5 0 0",
        "block 8 -60 0 trial_spawner",
        "be_nbt 8 -60 0 {spawn_data:" + HUSK + "}",
        "effect Steve bad_omen 1 1000",
        "tick 200",
        "cmd execute if entity @e[type=ominous_item_spawner,nbt={item:{}}] run setblock 0 -50 0 tuff",
        "dump blocks:0,-50,0,0,-50,0",
        options=("--pack", PACK),
    )
    assert "tuff" in out.starting("B ")[0]
