"""A save's settings and saved data, read into a session and written back."""

import shutil

import nbtlib
import pytest
from dat_files import (
    END,
    NETHER,
    OVERWORLD,
    bare_session,
    dat_files,
    new_save,
    old_save,
    read_dat,
    run_on,
    same,
    shape,
)
from made_saves import write_dat
from support import CAPTURES, PACK, needs_captures, query, refusal, result, simctl

LEVEL = """Time: 5000000003L, GameType: 2, mod: {kept: 1s},
    difficulty_settings: {difficulty: "hard", hardcore: 1b, locked: 0b},
    spawn: {dimension: "minecraft:the_nether", pos: [I; 1, 2, 3], yaw: 90.0f, pitch: 5.0f},"""
FILES = {
    "data/minecraft/game_rules": """{"minecraft:random_tick_speed": 0, "minecraft:pvp": 0b,
        "mod:speed": 2.5d}""",
    "data/minecraft/weather": """{clear_weather_time: 0, rain_time: 50, thunder_time: 70,
        raining: 1b, thundering: 0b}""",
    "data/minecraft/world_clocks": """{"minecraft:overworld": {total_ticks: 9007199254740993L,
        rate: 0.5f}, "minecraft:the_end": {total_ticks: 4L, paused: 1b},
        "pack:own": {total_ticks: 1L}}""",
    "data/minecraft/scoreboard": """{
        Objectives: [{Name: "z", DisplayName: {text: "Z"}, CriteriaName: "deathCount"},
            {Name: "gone", DisplayName: "gone"}],
        PlayerScores: [{Name: "Ann", Objective: "z", Score: 4, display: "A"},
            {Name: "Bob", Objective: "z"}, {Name: "Ann", Objective: "gone", Score: 1},
            {Name: "00000001-0000-0002-0000-000300000004", Objective: "z", Score: 9}],
        DisplaySlots: {sidebar: "gone", list: "z"}, Teams: [{Name: "red", Players: ["Ann"]}]}""",
    "data/pack/command_storage": '{contents: {"a/b": {n: 3s}, other: {m: 1}}}',
    "data/minecraft/random_sequences": '{salt: 0, sequences: {"a:b": {source: [L; 1L, 2L]}}}',
    OVERWORLD + "data/minecraft/chunk_tickets": """{tickets: [
        {type: "mod:loader", level: 31, chunk_pos: [I; 9, 9]},
        {type: "minecraft:forced", level: 31, chunk_pos: [I; -1, 0]}]}""",
    NETHER + "data/minecraft/chunk_tickets": """{tickets: [
        {type: "minecraft:portal", level: 30, chunk_pos: [I; 0, 0], ticks_left: 100L}]}""",
}
STEPS = (
    query("time query gametime", 5000000003 % (2**31 - 1)),
    query("difficulty", 3),
    query("gamerule pvp", 0),
    query("scoreboard players get Ann z", 4),
    query("data get storage pack:a/b n", 3),
    {"expect": {"chunk_level": [-1, 0], "is": 31}},
    {"expect": {"chunk_level": [0, 0], "is": 30}, "dimension": "the_nether"},
    "summon marker -8 0 8 {UUID: [I; 1, 2, 3, 4]}",
    query("execute if entity @e[scores={z=9}]", 1),
    "scoreboard objectives remove gone",
    'scoreboard objectives add b dummy {text: "B"}',
    "scoreboard objectives add a dummy",
    "scoreboard players add Ann z 1",
    "scoreboard players set Cy b 2",
    "scoreboard players set Cy a 3",
    "data modify storage pack:a/b n set value 4",
    "data modify storage fresh x set value 1b",
    "gamerule keep_inventory true",
    "forceload add 0 0",
    "difficulty easy",
    "defaultgamemode survival",
    "setworldspawn 4 5 6",
    5,
)


def test_a_save_in_which_nothing_ran_keeps_its_files(tmp_path):
    save = new_save(tmp_path / "in", LEVEL, FILES)
    assert dat_files(run_on(save)) == dat_files(save)


def test_settings_are_read_and_their_changes_written(tmp_path):
    save = new_save(tmp_path / "in", LEVEL, FILES)
    out = run_on(save, *STEPS)
    assert same(
        read_dat(out / "level.dat"),
        """{DataVersion: 4903, version: 19133, Time: 5000000008L, GameType: 0, mod: {kept: 1s},
        difficulty_settings: {difficulty: "easy", hardcore: 1b, locked: 0b}, initialized: 1b,
        spawn: {dimension: "minecraft:overworld", pos: [I; 4, 5, 6], yaw: 0.0f, pitch: 0.0f}}""",
    )
    expected = {
        "data/minecraft/game_rules": """{"minecraft:random_tick_speed": 0, "minecraft:pvp": 0b,
            "mod:speed": 2.5d, "minecraft:keep_inventory": 1b}""",
        "data/minecraft/weather": """{clear_weather_time: 0, rain_time: 45, thunder_time: 65,
            raining: 1b, thundering: 0b}""",
        "data/minecraft/world_clocks": """{"minecraft:overworld": {rate: 0.5f, partial_tick: 0.5f,
            total_ticks: 9007199254740995L}, "minecraft:the_end": {total_ticks: 4L, paused: 1b},
            "pack:own": {total_ticks: 6L}}""",
        "data/minecraft/scoreboard": """{
            Objectives: [{Name: "z", DisplayName: {text: "Z"}, CriteriaName: "deathCount"},
                {Name: "a", DisplayName: "a"}, {Name: "b", DisplayName: {text: "B"}}],
            PlayerScores: [{Name: "Ann", Objective: "z", Score: 5, display: "A"},
                {Name: "Bob", Objective: "z"},
                {Name: "00000001-0000-0002-0000-000300000004", Objective: "z", Score: 9},
                {Name: "Cy", Objective: "a", Score: 3, Locked: 1b},
                {Name: "Cy", Objective: "b", Score: 2, Locked: 1b}],
            DisplaySlots: {list: "z"}, Teams: [{Name: "red", Players: ["Ann"]}]}""",
        "data/pack/command_storage": '{contents: {"a/b": {n: 4}, other: {m: 1}}}',
        "data/minecraft/command_storage": "{contents: {fresh: {x: 1b}}}",
        OVERWORLD + "data/minecraft/chunk_tickets": """{tickets: [
            {type: "mod:loader", level: 31, chunk_pos: [I; 9, 9]},
            {type: "minecraft:forced", level: 31, chunk_pos: [I; -1, 0]},
            {type: "minecraft:forced", level: 31, chunk_pos: [I; 0, 0]}]}""",
        NETHER + "data/minecraft/chunk_tickets": """{tickets: [
            {type: "minecraft:portal", level: 30, chunk_pos: [I; 0, 0], ticks_left: 95L}]}""",
    }
    for name, snbt in expected.items():
        assert same(read_dat(out / f"{name}.dat"), snbt)
    reloaded = run_on(save, *STEPS, name="reloaded", options=("--reload-every", 1))
    assert dat_files(reloaded) == dat_files(out)


def test_a_restored_run_counts_ticks_from_its_own_start(tmp_path):
    save = new_save(tmp_path / "in", LEVEL, FILES)
    session = bare_session(save, "setblock -8 9 8 sand", 3, query("time query gametime", 705032712))
    simctl("replay", session, "--until", 1, "--snapshot", tmp_path / "snapshot", code=3)
    restored = result("replay", session, "--restore", tmp_path / "snapshot")
    assert restored["provenance"]["options"]["ticks"] == 3
    assert any("teams" in caveat for caveat in restored["provenance"]["caveats"])
    assert restored["digest"] == result("replay", session)["digest"]


OLD_LEVEL = """Time: 40L, DayTime: 18000L, Difficulty: 0b, DifficultyLocked: 1b, hardcore: 0b,
    SpawnX: 1, SpawnY: 2, SpawnZ: 3, SpawnAngle: 45.0f, raining: 1b, rainTime: 9,
    BorderSize: 100.0d, BorderCenterX: 16.0d, BorderWarningBlocks: 2.0d,
    WanderingTraderSpawnDelay: 5, WanderingTraderSpawnChance: 50,
    GameRules: {doDaylightCycle: "false", disableRaids: "true", doFireTick: "false",
        randomTickSpeed: "-4", keepInventory: "true", spawnChunkRadius: "2", modRule: "x"},
    CustomBossEvents: {"a:b": {Name: '{"text":"Boss","bold":true}'}},
    DimensionData: {"1": {DragonFight: {DragonKilled: 1b, ExitPortalLocation: {X: 0, Y: 60, Z: 0}}}},
    ScheduledEvents: [{Name: "a:f", TriggerTime: 900L,
        Callback: {Type: "minecraft:function", Name: "a:f"}}],"""
OLD_FILES = {
    "data/chunks": "{Forced: [L; -4294967294L]}",
    "data/scoreboard": """{DisplaySlots: {slot_1: "n"}, PlayerScores: [], Objectives: [{Name: "n",
        DisplayName: '"N"', CriteriaName: "minecraft.mined:minecraft.grass"}]}""",
    "data/command_storage_pack": "{contents: {a: {n: 3}}}",
}
OLD_STEPS = (
    {"expect": {"chunk_level": [2, -1], "is": 31}},
    query("data get storage pack:a n", 3),
    query("gamerule raids", 0),
    "scoreboard players set Ann n 1",
    "data modify storage more:a n set value 1",
    "gamerule pvp false",
    "time add 5",
    "difficulty hard",
    2,
)
OLD_RULES = """{"minecraft:advance_time": 0b, "minecraft:raids": 0b, "minecraft:pvp": 0b,
    "minecraft:fire_spread_radius_around_player": 0, "minecraft:random_tick_speed": 0,
    "minecraft:keep_inventory": 1b, modRule: "x"}"""


def test_an_old_level_dat_is_upgraded_and_its_parts_moved(tmp_path):
    out = run_on(old_save(tmp_path / "in", 2975, OLD_LEVEL, OLD_FILES), *OLD_STEPS)
    assert same(
        read_dat(out / "level.dat"),
        """{DataVersion: 4903, version: 19133, Time: 42L,
        Version: {Id: 4903, Name: "26.2", Series: "main", Snapshot: 0b},
        difficulty_settings: {difficulty: "hard", hardcore: 0b, locked: 1b},
        spawn: {dimension: "minecraft:overworld", pos: [I; 1, 2, 3], yaw: 45.0f, pitch: 0.0f}}""",
    )
    expected = {
        "data/minecraft/game_rules": OLD_RULES,
        "data/minecraft/world_clocks": '{"minecraft:overworld": {total_ticks: 18005L}}',
        "data/minecraft/wandering_trader": "{spawn_delay: 5, spawn_chance: 50}",
        "data/minecraft/custom_boss_events": '{"a:b": {Name: {text: "Boss", bold: 1b}}}',
        "data/minecraft/scheduled_events": """{events: [{id: "a:f", trigger_time: 900L,
            callback: {type: "minecraft:function", id: "a:f"}}]}""",
        "data/minecraft/scoreboard": """{DisplaySlots: {sidebar: "n"}, Objectives: [{Name: "n",
            DisplayName: "N", CriteriaName: "minecraft.mined:minecraft.short_grass"}],
            PlayerScores: [{Name: "Ann", Objective: "n", Score: 1, Locked: 1b}]}""",
        END + "data/minecraft/ender_dragon_fight": """{dragon_killed: 1b, respawn_time: 0,
            exit_portal_location: [I; 0, 60, 0]}""",
        NETHER + "data/minecraft/world_border": """{center_x: 2.0d, center_z: 0.0d, size: 100.0d,
            lerp_time: 0L, lerp_target: 0.0d, safe_zone: 5.0d, damage_per_block: 0.2d,
            warning_blocks: 2, warning_time: 15}""",
    }
    for name, snbt in expected.items():
        assert same(read_dat(out / f"{name}.dat"), snbt)
    assert read_dat(out / "data/minecraft/weather.dat")["rain_time"] == 7
    # A file that did not change is only moved, and keeps its old form and version.
    assert nbtlib.load(out / OVERWORLD / "data/minecraft/chunk_tickets.dat")["DataVersion"] == 2975
    assert not list(out.glob("data/*.dat"))


def test_the_oldest_version_keeps_the_parts_in_level_dat(tmp_path):
    save = old_save(tmp_path / "in", 2975, OLD_LEVEL, OLD_FILES)
    out = run_on(save, *OLD_STEPS, "forceload add 0 0", game="1.21.11")
    level = read_dat(out / "level.dat")
    assert same(level["game_rules"], OLD_RULES)
    numbers = {
        key: level[key].snbt() for key in ("DataVersion", "DayTime", "rainTime", "Difficulty")
    }
    assert numbers == {
        "DataVersion": "4671",
        "DayTime": "18005L",
        "rainTime": "7",
        "Difficulty": "3b",
    }
    assert not {"difficulty_settings", "weather", "world_clocks"} & set(level)
    names = ("chunks", "scoreboard", "command_storage_pack", "command_storage_more")
    assert set(dat_files(out)) == {"level.dat", *(f"data/{name}.dat" for name in names)}
    assert [list(each["chunk_pos"]) for each in read_dat(out / "data/chunks.dat")["tickets"]] == [
        [2, -1],
        [0, 0],
    ]


def test_papers_files_are_used_where_they_are(tmp_path):
    files = {
        OVERWORLD + "data/minecraft/game_rules": '{"minecraft:pvp": 0b}',
        OVERWORLD + "data/paper/level_overrides": """{game_time: 70L, game_type: 0,
            difficulty_settings: {difficulty: "peaceful", hardcore: 0b, locked: 0b}}""",
        NETHER + "data/paper/level_overrides": "{game_time: 10L}",
    }
    save = new_save(tmp_path / "in", "Time: 60L,", files, settings_in=OVERWORLD)
    checks = query("time query gametime", 70), query("gamerule pvp", 0), query("difficulty", 0)
    out = run_on(save, *checks, "difficulty hard", 2)
    assert not (out / "data").exists()
    overrides = read_dat(out / OVERWORLD / "data/paper/level_overrides.dat")
    assert (overrides["game_time"], overrides["difficulty_settings"]["difficulty"]) == (72, "hard")
    assert read_dat(out / NETHER / "data/paper/level_overrides.dat")["game_time"] == 12
    assert (out / OVERWORLD / "data/minecraft/world_clocks.dat").exists()


def test_a_damaged_file_is_named_unless_it_has_a_backup(tmp_path):
    save = new_save(tmp_path / "in", "Time: 60L,")
    shutil.copy(save / "level.dat", tmp_path / "good")
    (save / "level.dat").write_bytes(b"\x1f\x8b damaged")
    assert "level.dat" in refusal("replay", bare_session(save))
    shutil.copy(tmp_path / "good", save / "level.dat_old")
    assert read_dat(run_on(save, query("time query gametime", 60)) / "level.dat")["Time"] == 60
    write_dat(save / "data/minecraft/scoreboard.dat", "{data: 1}")
    assert 'scoreboard.dat: it has no compound "data"' in refusal("replay", bare_session(save))


def test_tags_of_the_wrong_type_are_passed_over(tmp_path):
    files = {
        "data/minecraft/world_clocks": '{a: 1, "minecraft:overworld": {rate: 1e30f}, b: {rate: -1}}',
        "data/minecraft/game_rules": '{"minecraft:random_tick_speed": -5, "minecraft:pvp": "no"}',
        "data/minecraft/scoreboard": "{Objectives: [1, 2], PlayerScores: [[1]], DisplaySlots: 1}",
        "data/minecraft/random_sequences": "{sequences: {a: 1, b: {source: [L; 1L]}}}",
        "data/a/command_storage": "{contents: {b: 1}}",
        OVERWORLD + "data/minecraft/chunk_tickets": """{tickets: [{type: "forced"},
            {type: "forced", chunk_pos: [I; 2147483647, 0]}]}""",
        OVERWORLD + "data/minecraft/world_border": "{size: -1.0d}",
    }
    save = new_save(tmp_path / "in", 'Time: -5L, spawn: {pos: "x"}, GameType: 9,', files)
    steps = "scoreboard objectives add n dummy", "data modify storage a:b c set value 1", 1
    out = run_on(save, query("gamerule random_tick_speed", 3), query("forceload query", 0), *steps)
    assert same(read_dat(out / "data/a/command_storage.dat"), "{contents: {b: {c: 1}}}")


@pytest.mark.parametrize(
    ("name", "snbt", "step", "what"),
    [
        (
            "data/minecraft/scheduled_events",
            '{events: [{id: "a:late", trigger_time: 900L}, {id: "a:f", trigger_time: 125L}]}',
            0,
            "the scheduled function a:f",
        ),
        (
            OVERWORLD + "data/minecraft/raids",
            '{raids: [{status: "ongoing", center: [I; 0, 64, 0]}]}',
            "forceload add 0 0",
            "a raid",
        ),
        (
            END + "data/minecraft/ender_dragon_fight",
            "{dragon_killed: 0b}",
            {"join": "Ann", "at": [0, 99, 0], "dimension": "the_end", "state": {"is_flying": True}},
            "the fight with the ender dragon",
        ),
        (
            OVERWORLD + "data/minecraft/world_border",
            "{size: 500.0d, lerp_target: 8.0d, lerp_time: 99L}",
            "forceload add 0 0",
            "a world border that moves",
        ),
    ],
)
def test_what_is_under_way_is_named_once_it_would_act(tmp_path, name, snbt, step, what):
    save = new_save(tmp_path / "in", "Time: 110L,", {name: snbt})
    session = bare_session(save, 9, query("difficulty", 2), step, 6, query("difficulty", 2))
    caveats = result("replay", session, code=3)["provenance"]["caveats"]
    named = [caveat for caveat in caveats if caveat.startswith(f"{what} is not supported")]
    assert len(named) == 1 and int(named[0].split()[-1]) >= 10


def test_the_world_border_stops_machines(tmp_path):
    save = new_save(
        tmp_path / "in", files={OVERWORLD + "data/minecraft/world_border": "{size: 16.0d}"}
    )
    steps = ["forceload add 0 0"]
    for x, is_inside in ((2, True), (9, False)):
        steps += [
            f'setblock {x} 1 0 hopper{{Items: [{{Slot: 0b, id: "stone", count: 1}}]}}',
            f"setblock {x} 0 0 barrel",
            f"setblock {x} 0 4 piston[facing=up]",
            f"setblock {x} 1 4 stone",
            f"setblock {x} 0 5 redstone_block",
            4,
            query(f"execute if data block {x} 0 0 Items[0]", int(is_inside)),
            {"expect": {"block": [x, 2, 4], "is": "stone" if is_inside else "air"}},
        ]
    run_on(save, *steps)
    leaving = bare_session(
        save, "forceload add 0 0", "summon snowball 7 9 0 {Motion: [1d, 0d, 0d]}", 2
    )
    assert "an entity at the world border" in simctl("replay", leaving, code=3).stdout


def test_loot_carries_on_from_the_saved_sequence(tmp_path, data):
    count = {"function": "set_count", "count": {"min": 1, "max": 64}}
    pool = {"rolls": 1, "entries": [{"type": "item", "name": "stone", "functions": [count]}]}
    options = data({"loot_table/own": {"random_sequence": "own", "pools": [pool]}})
    roll = "forceload add 0 0", "loot spawn 0 0 0 loot own"
    name = "data/minecraft/random_sequences.dat"
    save = new_save(tmp_path / "in")
    once = run_on(save, *roll, name="once", options=options)
    again = run_on(once, *roll, name="again", options=options)
    twice = run_on(save, *roll, *roll, name="twice", options=options)
    assert (once / name).read_bytes() != (again / name).read_bytes() == (twice / name).read_bytes()


def test_time_and_weather_of_simctl_json_move_to_the_games_files(tmp_path):
    save = new_save(tmp_path / "in", "Time: 0L, GameType: 1,")
    (save / "simctl.json").write_text(
        '{"day_time": 77, "difficulty": "hard", "game_rules": {"pvp": 0}, "weather": {"raining": true}}'
    )
    out = run_on(save, query("time query time", 77), query("gamerule pvp", 0))
    assert (
        read_dat(out / "data/minecraft/world_clocks.dat")["minecraft:overworld"]["total_ticks"]
        == 77
    )
    assert read_dat(out / "data/minecraft/weather.dat")["raining"] == 1
    assert read_dat(out / "level.dat")["difficulty_settings"]["difficulty"] == "hard"


@needs_captures
def test_written_files_have_the_keys_and_types_of_the_games(tmp_path, play):
    real = CAPTURES / "more-worlds/timelapse/tick-11198"
    old_real = CAPTURES / "older/worlds/1.21.11-structures/level.dat"
    play(1, query("difficulty", 2), options=("--world", tmp_path / "void"))
    simctl("gen", "--seed", 1, "--radius", 0, "--status", "biomes", "--world", tmp_path / "gen")
    (tmp_path / "old").mkdir()
    shutil.copy(CAPTURES / "formats/saves/1.21.3-fresh/level.dat", tmp_path / "old")
    upgraded = run_on(tmp_path / "old", 1, options=("--pack", PACK))
    names = [
        "level",
        *(f"data/minecraft/{name}" for name in ("game_rules", "weather", "world_clocks")),
    ]
    for world in (tmp_path / "void", tmp_path / "gen", upgraded):
        for name in names:
            written, wanted = (shape(nbtlib.load(each / f"{name}.dat")) for each in (world, real))
            # The game adds a clock or a rule that a file lacks.
            if name.endswith("clocks") or (world == upgraded and name.endswith("rules")):
                written["data"] = wanted["data"] | written["data"]
            assert written == wanted, (world, name)
    older = run_on(tmp_path / "old", 1, name="older", game="1.21.11")
    written, wanted = shape(read_dat(older / "level.dat")), shape(read_dat(old_real))
    assert written.keys() - wanted.keys() == {"world_border"}
    assert written["game_rules"].items() <= wanted["game_rules"].items()


@needs_captures
def test_clocks_and_weather_reach_those_of_the_next_backup(tmp_path):
    first, second = (CAPTURES / f"more-worlds/timelapse/tick-{tick}" for tick in (11198, 12977))
    shutil.copytree(first, tmp_path / "in", ignore=shutil.ignore_patterns("dimensions"))
    out = run_on(tmp_path / "in", 12977 - 11198)
    assert read_dat(out / "level.dat")["Time"] == 12977
    for name in ("data/minecraft/weather.dat", "data/minecraft/world_clocks.dat"):
        assert same(read_dat(out / name), read_dat(second / name).snbt())
