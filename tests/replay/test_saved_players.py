"""Players who join from a save's files, and are written back to them."""

import json

import nbtlib
from dat_files import (
    bare_session,
    dat_files,
    new_save,
    offline_uuid,
    old_save,
    read_dat,
    run_on,
    same,
)
from made_saves import write_dat
from support import query, refusal, simctl

UUIDS = [f"0000000{n}-0000-0000-0000-000000000000" for n in range(5)]
ABILITIES = """{flying: 1b, mayfly: 1b, instabuild: 0b, invulnerable: 0b, mayBuild: 1b,
    flySpeed: 0.2f, walkSpeed: 0.1f}"""


def write_player(save, uuid, fields, folder="players/data", version=4903):
    write_dat(save / folder / f"{uuid}.dat", f"{{DataVersion: {version}, {fields}}}")


def level_of(name, value):
    return query(f"data get entity {name} XpLevel", value)


def test_a_player_comes_back_and_keeps_unknown_tags(tmp_path):
    save = new_save(tmp_path / "in", "GameType: 2,")
    write_player(
        save,
        offline_uuid("Ann"),
        f"""Pos: [3.5d, 70.0d, 4.5d], Dimension: "minecraft:the_nether", playerGameType: 0,
        Inventory: [{{Slot: 2b, id: "minecraft:stick", count: 5}}], abilities: {ABILITIES},
        equipment: {{head: {{id: "minecraft:iron_helmet", count: 1}}}}, XpLevel: 7,
        active_effects: [{{id: "minecraft:speed", duration: 50}}], keys: "a mod's",
        recipeBook: {{recipes: ["minecraft:torch"]}}, mod: {{x: 1s}}""",
    )
    write_player(save, UUIDS[1], "XpLevel: 1")
    steps = (
        {"join": "Ann"},
        {"join": "New", "at": [0, 70, 0]},
        {"expect": {"slot": 2, "player": "Ann", "is": "stick", "count": 5}},
        {"expect": {"slot": 39, "player": "Ann", "is": "iron_helmet"}},
        query("data get entity New playerGameType", 2),
        "experience add Ann 1 levels",
        {"leave": "New"},
        3,
    )
    out = run_on(save, *steps)
    ann = read_dat(out / f"players/data/{offline_uuid('Ann')}.dat")
    assert (ann["Dimension"], ann["Pos"], ann["XpLevel"]) == (
        "minecraft:the_nether",
        [3.5, 70, 4.5],
        8,
    )
    assert ann["active_effects"][0]["duration"] == 47
    assert same(ann["abilities"], ABILITIES) and same(ann["mod"], "{x: 1s}")
    assert (ann["keys"], ann["recipeBook"]["recipes"]) == ("a mod's", ["minecraft:torch"])
    new = read_dat(out / f"players/data/{offline_uuid('New')}.dat")
    assert new["DataVersion"] == 4903 and not {"id", "name", "movement", "edition"} & set(new)
    other = f"players/data/{UUIDS[1]}.dat"
    assert dat_files(out)[other] == dat_files(save)[other]
    assert not (out / "data/simctl").exists()
    reloaded = run_on(save, *steps, name="reloaded", options=("--reload-every", 1))
    assert dat_files(reloaded) == dat_files(out)


def test_a_name_finds_its_player(tmp_path):
    save = new_save(tmp_path / "in", "singleplayer_uuid: [I; 4, 0, 0, 0],")
    place = "Pos: [0d, 70d, 0d]"
    for n, more in enumerate(("", "", ', bukkit: {lastKnownName: "Bob"}', "", "")):
        write_player(save, UUIDS[n], f"{place}, XpLevel: {n + 10}{more}")
    (save / f"players/data/{UUIDS[0]}.dat").write_bytes(b"damaged")
    (tmp_path / "usercache.json").write_text(json.dumps([{"name": "ann", "uuid": UUIDS[1]}]))
    joins = (
        ({"join": "Ann"}, 11),
        ({"join": "Bob"}, 12),
        ({"join": "Cy", "uuid": UUIDS[3]}, 13),
        ({"join": "Placed", "at": [0, 70, 0]}, 0),
        ({"join": "Owner"}, 14),
        ({"join": "Guest"}, 0),
    )
    run_on(save, *(step for line, level in joins for step in (line, level_of(line["join"], level))))
    twice = bare_session(save, {"join": "Ann"}, {"leave": "Ann"}, {"join": "Cy", "uuid": UUIDS[1]})
    assert "has joined under another name" in refusal("replay", twice)
    assert UUIDS[0] in refusal("replay", bare_session(save, {"join": "Cy", "uuid": UUIDS[0]}))


def test_a_vehicle_and_pearls_are_saved_with_their_player(tmp_path):
    save = new_save(tmp_path / "in")
    write_player(
        save,
        UUIDS[1],
        """Pos: [0.5d, 70d, 0.5d], RootVehicle: {Attach: [I; 9, 9, 9, 9], Entity: {NoGravity: 1b,
            id: "minecraft:oak_boat", UUID: [I; 9, 9, 9, 9], Pos: [0.5d, 70d, 0.5d]}},
        ender_pearls: [{id: "minecraft:ender_pearl", Pos: [0.5d, 200d, 0.5d], Owner: [I; 1, 0, 0, 0],
            ender_pearl_dimension: "minecraft:overworld"}]""",
    )
    join = {"join": "Ann", "uuid": UUIDS[1]}
    counts = [
        query(f"execute if entity @e[type={kind}]", 1) for kind in ("oak_boat", "ender_pearl")
    ]
    world = save
    for name, last in (("left", {"leave": "Ann"}), ("stayed", 1), ("again", 1)):
        world = run_on(world, join, 1, *counts, last, name=name)
        saved = read_dat(world / f"players/data/{UUIDS[1]}.dat")
        assert same(saved["RootVehicle"]["Attach"], "[I; 9, 9, 9, 9]")
        assert "Passengers" not in saved["RootVehicle"]["Entity"]
        assert ("ender_pearls" in saved) == (name == "left")


SINGLE_PLAYER = """Player: {UUID: [I; 1, 0, 0, 0], Pos: [0d, 70d, 0d], XpLevel: 6, DataVersion: 2975,
    Inventory: [{Slot: 0b, id: "minecraft:grass", Count: 2b}]},"""


def test_the_single_player_of_an_old_level_dat(tmp_path):
    save = old_save(tmp_path / "in", 2975, SINGLE_PLAYER)
    write_player(save, UUIDS[1], "XpLevel: 5", "playerdata", 2975)
    steps = (
        {"join": "Me"},
        {"expect": {"slot": 0, "player": "Me", "is": "short_grass", "count": 2}},
        "experience add Me 1 levels",
    )
    out = run_on(save, *steps)
    level = read_dat(out / "level.dat")
    assert "Player" not in level and same(level["singleplayer_uuid"], "[I; 1, 0, 0, 0]")
    assert read_dat(out / f"players/data/{UUIDS[1]}.dat")["XpLevel"] == 7
    older = run_on(save, *steps, name="older", game="1.21.11")
    player = read_dat(older / "level.dat")["Player"]
    assert (player["XpLevel"], player["DataVersion"]) == (7, 4671)
    assert nbtlib.load(older / f"playerdata/{UUIDS[1]}.dat")["XpLevel"] == 7


def test_a_score_that_the_game_would_keep_is_not_measured(tmp_path):
    scoreboard = '{Objectives: [{Name: "d", CriteriaName: "deathCount"}]}'
    save = new_save(tmp_path / "in", files={"data/minecraft/scoreboard": scoreboard})
    session = bare_session(save, {"join": "Ann"}, query("scoreboard players get Ann d", 0))
    done = simctl("replay", session, code=3)
    assert "criterion" in done.stdout + done.stderr
