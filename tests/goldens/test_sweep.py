import shlex

import pytest
from support import OPTIMISED, ROOT, query, refusal, result, simctl, write_session

# Two pistons want the same block. Dust tells its neighbours in the order of a hash set of
# positions, so which is first depends on where they stand.
RACE = [
    "setblock 0 64 0 stone",
    "setblock 0 65 0 redstone_wire",
    "setblock 0 64 -1 piston[facing=east]",
    "setblock 1 64 0 piston[facing=north]",
    1,
    "setblock -1 65 0 redstone_block",
    4,
]
# A block tells its neighbours in a fixed order: west, east, down, up, north, south.
TURNING_RACE = [
    "setblock 0 64 1 piston[facing=east]",
    "setblock 1 64 0 piston[facing=south]",
    1,
    "setblock 0 64 0 redstone_block",
    4,
]
LOTTERY = [
    'setblock 0 64 0 dropper[facing=east]{Items:[{Slot:0b,id:"stick",count:1},{Slot:1b,id:"egg",count:1}]}',
    "setblock 1 64 0 barrel",
    1,
    "setblock 0 65 0 redstone_block",
    6,
]


@pytest.fixture
def sweep(tmp_path):
    def run(steps, *options, **settings):
        session = write_session(tmp_path / "machine.jsonl", *steps)
        return result("sweep", session, *options, **{"program": OPTIMISED} | settings)

    return run


def test_a_sound_machine_has_one_outcome():
    shown = simctl("sweep", ROOT / "docs/examples/piston.jsonl", "--positions=2").stdout
    assert "1 outcome in 8 runs\n2 positions: no difference\n4 rotations: no difference" in shown


def test_a_race_through_wire_is_locational(sweep, tmp_path):
    report = sweep(RACE, "--positions=8", "--rotations=0", "--keep", tmp_path / "kept", code=1)
    assert (report["sweep"]["depends_on"], report["sweep"]["may_depend_on"]) == (["position"], [])
    assert len(report["cases"]) == 2
    other = report["cases"][1]
    assert not [case for case in report["cases"] if "reason" in case]
    assert other["differences"][0]["position"] in ([0, 64, -1], [1, 64, 0])
    simctl(*shlex.split(other["reproduce"])[1:], program=OPTIMISED)
    run = next(run for run in report["sweep"]["runs"] if run["outcome"] == 2)
    offset = ",".join(map(str, run["offset"]))
    again = sweep(RACE, "--offset", offset, "--rotations=0", "--threads=1", code=1)
    assert again["cases"][1]["differences"] == other["differences"]


def test_a_race_without_wire_is_only_directional(sweep):
    assert sweep(TURNING_RACE, "--positions=3", code=1)["sweep"]["depends_on"] == ["rotation"]


def test_chance_is_not_taken_for_position(tmp_path):
    session = write_session(tmp_path / "lottery.jsonl", *LOTTERY)
    shown = simctl("sweep", session, "--positions=8", "--rotations=0", code=1, program=OPTIMISED)
    assert "it depends on chance" in shown.stdout
    assert "locational" not in shown.stdout
    report = result("sweep", session, "--seeds=4", "--positions=1", "--rotations=0", code=1)
    assert report["cases"][1]["differences"][0]["subject"] == "items"


def test_every_kind_of_line_moves_with_the_machine(sweep):
    steps = [
        "fill 0 63 0 5 63 3 stone",
        "setblock 0 64 0 oak_stairs",
        "setblock 1 64 0 oak_log[axis=x]",
        "clone 0 64 0 1 64 0 2 64 2",
        "fill 0 64 0 1 64 0 glass replace oak_log[axis=x]",
        "execute if block 2 64 2 oak_stairs[facing=north] run setblock 5 64 0 dirt",
        "execute positioned 5 64 1 run setblock ~ ~1 ~ dirt",
        "summon marker 4.25 64 0.75",
        "execute at @e[type=marker] run setblock ~ ~ ~ gold_block",
        {"set": [0, 64, 3], "block": "observer[facing=east]"},
        {"use": [5, 63, 3], "item": "repeater", "yaw": 90},
        {"break": [0, 63, 1]},
        ([3, 64, 2], "oak_log[axis=x]"),
        ([5, 64, 3], "repeater[facing=east]"),
        ([4, 64, 0], "gold_block"),
        query("execute if block 5 64 0 dirt", 1),
        query("execute if block 1 64 0 glass", 1),
    ]
    assert len(sweep(steps, "--offset=-1001,7,333")["sweep"]["runs"]) == 8


def test_a_failed_expectation_fails_a_sweep(sweep):
    report = sweep([([0, 0, 0], "dirt")], "--positions=1", code=1)
    assert "1 of its expectations fail: line 3" in report["cases"][0]["notes"]


def test_a_build_is_swept_without_a_session(tmp_path):
    build = tmp_path / "pool.snbt"
    build.write_text(
        '{size: [1, 1, 1], palette: [{Name: "water"}], blocks: [{pos: [0, 0, 0], state: 0}]}'
    )
    report = result("sweep", build, "--until=6", "--positions=1", "--rotations=90")
    assert [run["rotation"] for run in report["sweep"]["runs"]] == [0, 90]


@pytest.mark.parametrize(
    "command",
    [
        "kill @e[x=1,y=2,z=3,dx=4]",
        "execute positioned 0 0 0 run setblock ~1 ~ ~ dirt",
        'setblock 0 0 0 command_block{Command:"setblock 1 2 3 dirt"}',
    ],
)
def test_what_cannot_be_moved_is_refused_with_its_line(tmp_path, command):
    session = write_session(tmp_path / "a.jsonl", command)
    assert "a.jsonl:3: moving" in refusal("sweep", session, "--positions=1", code=3)


def test_a_machine_is_not_moved_away_from_its_terrain(tmp_path):
    session = tmp_path / "a.jsonl"
    session.write_text('{"simctl_session": 1, "world": "generated"}')
    assert "the terrain would stay behind" in refusal("sweep", session, "--threads=1", code=3)
