"""Each of these is an authored rule."""

import json
import math

import pytest
from support import flier, query, refusal, simctl, write_pack, write_session

NIGHT = [
    "gamerule advance_time false",
    "time set midnight",
    "gamerule random_tick_speed 0",
    "setworldspawn 9999 0 0",
]
ALEX = flier("Alex", [0, -60, 0])


def biome(tmp_path, category, mob, **more):
    entry = {"type": mob, "weight": 1, "minCount": 4, "maxCount": 4}
    plains = {"temperature": 0.8, "carvers": [], "spawners": {category: [entry]}, **more}
    return write_pack(
        tmp_path / "pack",
        {
            "pack.mcmeta": {"pack": {"description": "", "min_format": 1, "max_format": 999}},
            "data/minecraft/worldgen/biome/plains.json": plains,
        },
    )


@pytest.fixture
def spawns(tmp_path):
    """Where and when mobs appear on a flat world that has only that one."""

    def run(category, mob, *steps, costs=None, **header):
        header = {"world": "flat", "view_distance": 8, "simulation_distance": 8} | header
        session = write_session(tmp_path / "s", *steps, **header)
        pack = biome(tmp_path, category, mob, spawn_costs=costs or {})
        simctl("replay", session, "--pack", pack, "--trace", tmp_path / "trace")
        lines = map(json.loads, (tmp_path / "trace").read_text().splitlines())
        return [line for line in lines if line["did"] == "spawn"]

    return run


def test_monsters_fill_their_cap_between_24_and_128_blocks_from_a_player(spawns):
    found = spawns("monster", "zombie", *NIGHT, ALEX, 30)
    assert 70 <= len(found) <= 73
    assert all(
        24 < math.dist([x + 0.5, y, z + 0.5], ALEX["at"]) <= 128
        for x, y, z in (each["at"] for each in found)
    )


@pytest.mark.parametrize(
    "steps",
    [
        [*NIGHT],
        [*NIGHT, "time set noon", ALEX],
        [*NIGHT, "difficulty peaceful", ALEX],
        [*NIGHT, "gamerule spawn_mobs false", ALEX],
        [*NIGHT, flier("Alex", [0, 69, 0])],
    ],
)
def test_no_monster_comes_without_a_player_darkness_and_leave(spawns, steps):
    assert not spawns("monster", "zombie", *steps, 30)


def test_animals_come_by_day_and_only_every_400_ticks(spawns):
    found = spawns("creature", "cow", ALEX, 810)
    assert len(found) >= 4
    assert {each["tick"] for each in found} <= {400, 800}


def slime_chunk(seed, x, z):
    def wrap(value):
        return (value + 2**31) % 2**32 - 2**31

    mixed = (
        seed + wrap(x * x * 4987142) + wrap(x * 5947611) + wrap(z * z) * 4392871 + wrap(z * 389711)
    )
    state = ((mixed ^ 987234911 ^ 0x5DEECE66D) * 0x5DEECE66D + 11) % 2**48
    return (state >> 17) % 10 == 0


def test_slimes_come_in_any_light_but_only_in_their_chunks(spawns):
    found = spawns("monster", "slime", ALEX, 60)
    assert len(found) > 20
    assert all(slime_chunk(1, each["at"][0] >> 4, each["at"][2] >> 4) for each in found)


def test_a_spawn_cost_keeps_mobs_apart(spawns):
    found = spawns(
        "monster",
        "zombie",
        *NIGHT,
        ALEX,
        30,
        costs={"zombie": {"charge": 1, "energy_budget": 0.05}},
    )
    assert 2 < len(found) < 20
    assert all(math.dist(a["at"], b["at"]) >= 20 for a in found for b in found if a is not b)


def count(mob, number):
    return query(f"execute if entity @e[type={mob}]", number)


def test_authored_rule_a_monster_goes_at_once_past_128_blocks(play):
    play(
        "gamerule spawn_mobs false",
        ALEX,
        "summon husk 129 -60 0 {NoAI:1b}",
        "summon cow 129 -60 3 {NoAI:1b}",
        "summon stray 129 -60 6 {NoAI:1b,PersistenceRequired:1b}",
        1,
        *(count(mob, int(mob != "husk")) for mob in ("husk", "cow", "stray")),
        "difficulty peaceful",
        1,
        count("stray", 0),
        count("cow", 1),
        world="flat",
        simulation_distance=3,
        view_distance=8,
    )


def test_authored_rule_a_monster_goes_in_time_past_32_blocks(run):
    out = run(
        "spawn_player Alex creative -16 -60 0 0 0",
        "spawn far creeper 24 -60 0",
        "spawn near creeper 14 -60 0",
        *("tick 600", "dump entities", "tick 4000", "dump entities"),
        moving=True,
    )
    assert out.of("far", "alive") == ["1"]
    assert out.of("near", "alive") == ["1", "1"]


def test_a_spawner_needs_a_player_within_16_blocks_and_darkness(play):
    play(
        "gamerule spawn_mobs false",
        "fill -6 60 -6 6 66 6 stone hollow",
        "setblock 0 62 0 spawner{MinSpawnDelay:5,MaxSpawnDelay:9,SpawnData:{entity:{id:zombie}}}",
        flier("Alex", [17, 62, 0]),
        100,
        count("zombie", 0),
        "fill -5 65 -5 5 65 5 glowstone",
        "tp Alex 15 62 0",
        100,
        count("zombie", 0),
        "fill -5 65 -5 5 65 5 air",
        100,
        query("execute if entity @e[type=zombie,limit=6]", 6),
        query("execute if entity @e[type=zombie,limit=12]", 6),
        view_distance=2,
    )


def test_a_pack_that_names_no_mob_is_refused(tmp_path):
    session = write_session(tmp_path / "s", ALEX, 9, world="flat", view_distance=3)
    message = refusal("replay", session, "--pack", biome(tmp_path, "monster", "zombi"))
    assert "plains.json" in message
    assert "zombi" in message
