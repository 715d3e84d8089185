import csv
import json
import os
import subprocess

import pytest
from support import (
    ENVIRONMENT,
    OPTIMISED,
    SANITIZED,
    first_difference,
    query,
    refusal,
    result,
    simctl,
    write_session,
)

FLAT = {"world": "flat", "view_distance": 2}
ALEX = {"join": "Alex", "at": [0.5, -60, 0.5]}


def alex(**line):
    return {"player": "Alex", **line}


def at(axis, whole, name="Alex"):
    return query(f"data get entity {name} Pos[{'xyz'.index(axis)}]", whole)


def rows(tmp_path, *steps, **header):
    session = write_session(tmp_path / "s", *steps, **(FLAT | header))
    simctl("replay", session, "--trajectory", tmp_path / "csv", "--overwrite")
    return list(csv.DictReader((tmp_path / "csv").read_text().splitlines()))


def test_two_players_of_two_editions_walk_at_once(play):
    sam = {
        "join": "Sam",
        "at": [3.5, -60, 0.5],
        "edition": "bedrock",
        "look": [-90, 0],
        "keys": ["forward"],
    }
    play(ALEX, sam, alex(keys=["forward"]), 100, at("z", 21), at("x", 24, "Sam"), **FLAT)


def test_a_player_trips_a_wire_and_presses_a_stone_plate(play):
    play(
        "setblock 0 -60 3 tripwire",
        "setblock 0 -60 4 stone_pressure_plate",
        ALEX | {"keys": ["forward"]},
        20,
        ([0, -60, 3], "tripwire[powered=true]"),
        ([0, -60, 4], "stone_pressure_plate[powered=true]"),
        **FLAT,
    )


def test_a_piston_shoves_a_player_and_slime_throws_it(play):
    play(
        ALEX,
        "setblock -1 -60 0 piston[facing=east]",
        "setblock 1 -62 0 sticky_piston[facing=up]",
        "setblock 1 -61 0 slime_block",
        "fill 0 -61 -1 2 -61 1 obsidian replace grass_block",
        3,
        "setblock -2 -60 0 redstone_block",
        5,
        at("x", 1),
        "setblock 1 -63 0 redstone_block",
        9,
        query("execute if entity @a[x=1,y=-56,z=0,dx=0,dy=9,dz=0]", 1),
        **FLAT,
    )


def test_a_blast_throws_a_player_but_not_one_that_flies(play):
    sam = {"join": "Sam", "at": [4.5, -60, 0.5], "state": {"is_flying": True}}
    play(
        "fill -9 -61 -9 9 -61 9 obsidian",
        ALEX,
        sam,
        "summon tnt 2 -60 0 {fuse:3}",
        30,
        query("execute if entity @a[x=-3,y=-60,z=0,dx=-9,dy=1,dz=0]", 1),
        at("x", 4, "Sam"),
        **FLAT,
    )


@pytest.mark.parametrize(("mode", "ticks"), [("survival", 82), ("creative", 2)])
def test_a_player_waits_in_a_portal(play, mode, ticks):
    here = "execute if entity @a[distance=..99]"
    play(
        "fill -1 -61 0 2 -57 0 obsidian",
        "fill 0 -60 0 1 -58 0 nether_portal strict",
        ALEX,
        alex(game_mode=mode, item="stick", count=9),
        ticks - 1,
        query(here, 1),
        1,
        query(here, 0),
        query("data get entity Alex Inventory[0].count", 9),
        {"dimension": "the_nether", "expect": {"activity": [2, 0], "is": "entity_ticking"}},
        **FLAT,
    )


def test_a_player_works_places_and_breaks_what_it_looks_at(play):
    play(
        "setblock 0 -59 3 stone",
        "setblock 0 -59 2 lever[facing=north]",
        ALEX,
        alex(action="use"),
        ([0, -59, 2], "lever[powered=true]"),
        alex(action="break"),
        alex(action="use", item="oak_slab", count=2, game_mode="survival"),
        ([0, -59, 2], "oak_slab[type=top]"),
        query("data get entity Alex Inventory[0].count", 1),
        alex(action="use", look=[0, 90]),
        ([0, -60, 0], "air"),
        "setblock 6 -59 0 glass",
        alex(action="break", look=[-90, 0]),
        ([6, -59, 0], "glass"),
        **FLAT,
    )


def test_a_state_changes_how_it_moves(tmp_path):
    def highest(**state):
        steps = [ALEX | {"state": state}, 2, alex(keys=["jump"]), 9]
        return max(float(row["y"]) for row in rows(tmp_path, *steps))

    assert highest() == pytest.approx(-60 + 1.2522, abs=1e-4)
    assert highest(jump_boost=2) == pytest.approx(-60 + 2.5168, abs=1e-4)


def test_the_first_report_that_cannot_be_right_is_named(tmp_path):
    path = [
        [float(row[axis]) for axis in "xyz"]
        for row in rows(tmp_path, ALEX, alex(keys=["forward", "jump"]), 20)
    ]

    def session(**joining):
        reports = [step for pos in path[1:] for step in (alex(reported=pos), 1)]
        return write_session(
            tmp_path / "r",
            ALEX | {"position_threshold": 1e-9} | joining,
            alex(keys=["forward", "jump"]),
            *reports,
            **FLAT,
        )

    assert result("replay", session(), "--strict")["cases"][0]["counts"][0]["compared"] == 20
    path[12][2] += 0.001
    first = first_difference("replay", session())
    assert (first["tick"], first["expected"]) == (12, "at " + " ".join(map(str, path[12])))
    simctl("replay", session(correction="passive"))


def test_players_are_in_digests_and_snapshots_but_not_in_saves(tmp_path):
    def run(name, keys, *options):
        session = write_session(tmp_path / "s", ALEX, alex(keys=keys, look=[1000.5, 3]), 30, **FLAT)
        simctl("replay", session, "-o", tmp_path / name, "--digests-only", "--overwrite", *options)
        return (tmp_path / name).read_text()

    keys = ["forward", "sprint", "jump"]
    assert run("a", keys, "--world", tmp_path / "save") == run("b", keys, "--reload-every=7")
    assert run("a", keys) != run("c", keys[:2])
    again = write_session(
        tmp_path / "again", query("execute if entity @e[type=player]", 0), world={"save": "save"}
    )
    simctl("replay", again, "--strict")


def test_a_pipe_is_run_as_it_comes_and_recorded_with_digests(tmp_path):
    lines = (
        write_session(tmp_path / "s", ALEX, alex(keys=["forward"]), 45, alex(keys=[]), **FLAT)
        .read_text()
        .splitlines()
    )
    late = json.dumps({"tick": 45, "run": "setblock 9999 0 0 stone"})
    command = [SANITIZED, "replay", "-", "--record", tmp_path / "kept"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=ENVIRONMENT
    ) as running:
        # It fails at that line while the pipe is still open, and keeps what came before.
        lines[0] = lines[0].replace('"ticks": 45', '"comment": ""')
        running.stdin.write(
            "\ufeff" + "\r\n\r\n".join([*lines, late, '{"tick":46,"run":"say"}\r\n'])
        )
        running.stdin.flush()
        assert running.wait(timeout=120) == 2
        assert "-:11: (9999, 0, 0) is not loaded" in running.stderr.read()
    assert result("replay", tmp_path / "kept", "--strict")["cases"][0]["counts"][0]["compared"] == 3
    (tmp_path / "other").write_text((tmp_path / "kept").read_text().replace("forward", "back"))
    assert first_difference("replay", tmp_path / "other")["tick"] == 0


def test_a_recording_of_a_file_ends_with_its_digest(tmp_path):
    session = write_session(tmp_path / "s", ALEX, 25, "setblock 0 0 0 stone", **FLAT)
    whole = result("replay", session, "--record", tmp_path / "kept")["digest"]
    again = result("replay", tmp_path / "kept", "--strict")
    assert (again["digest"], again["cases"][0]["counts"][0]["compared"]) == (whole, 3)
    assert "input" in refusal("replay", session, "--record", session)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (alex(keys=["fly"]), "fly"),
        (alex(look=[0, 91]), "-90 to 90"),
        (alex(state={"pose": 1}), '"pose"'),
        (alex(reported=[0, 0, 0]), "reports on tick 1"),
        ({"player": "Sam"}, "no player is called Sam"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    assert cause in refusal("replay", write_session(tmp_path / "s", ALEX, line, **FLAT))


@pytest.mark.slow
def test_a_walk_of_2000_blocks_is_repeatable_and_takes_flat_memory(tmp_path):
    def walk(blocks, *options):
        # It climbs what it meets in bounds, and swims the seas.
        start = {
            "join": "Alex",
            "look": [-90, 0],
            "keys": ["forward", "sprint", "jump"],
            "state": {"jump_boost": 20},
        }
        far = query(f"execute if entity @a[x={blocks},y=0,z=-9,dx=9999,dy=999,dz=18]", 1)
        steps = ["forceload remove all", "gamerule spawn_mobs false", start, blocks * 7, far]
        session = write_session(
            tmp_path / "s", *steps, seed="3", world="generated", view_distance=2
        )
        command = [OPTIMISED, "replay", session, "--strict", "--format=json", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT) as running:
            done = json.load(running.stdout)
            usage = os.wait4(running.pid, 0)[2]
        return done, usage.ru_maxrss

    whole, memory = walk(2000)
    assert whole["exit_code"] == 0
    assert walk(2000, "--threads=1")[0]["digest"] == whole["digest"]
    # The cache of half-made chunks is full by two thirds of the way.
    assert memory < 1.05 * walk(2000, "--until=9000")[1]
