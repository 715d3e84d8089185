import gzip
import random
import subprocess
from collections import Counter

import pytest
from support import (
    CAPTURES,
    ENVIRONMENT,
    SANITIZED,
    needs_captures,
    query,
    refusal,
    result,
    simctl,
    write_session,
)

STRUCTURE = """{size: [3, 1, 2],
  palette: [{Name: "minecraft:repeater", Properties: {facing: "east"}}, {Name: "rail", Properties: {shape: "north_east"}},
            {Name: "redstone_lamp"}, {Name: "redstone_block"}],
  blocks: [{pos: [2, 0, 0], state: 0}, {pos: [2, 0, 1], state: 1}, {pos: [0, 0, 0], state: 2}, {pos: [0, 0, 1], state: 3}],
  entities: [{pos: [2.25d, 0d, 0.5d], nbt: {id: "marker"}}]}
"""
BUILDS = sorted(
    path
    for kind in ("litematic", "schem", "structure")
    for path in (CAPTURES / "formats" / kind).glob("*")
)


@pytest.mark.parametrize(
    ("turn", "repeater", "facing", "rail", "shape"),
    [
        ({}, [2, 64, 0], "east", [2, 64, 1], "north_east"),
        ({"rotation": 90}, [0, 64, 2], "south", [-1, 64, 2], "south_east"),
        ({"rotation": "counterclockwise_90"}, [0, 64, -2], "north", [1, 64, -2], "north_west"),
        ({"mirror": "front_back"}, [-2, 64, 0], "west", [-2, 64, 1], "north_west"),
        ({"mirror": "left_right", "rotation": 180}, [-2, 64, 0], "west", [-2, 64, 1], "north_west"),
    ],
)
def test_a_build_turns_with_its_blocks_and_entities(
    play, tmp_path, turn, repeater, facing, rail, shape
):
    (tmp_path / "b.snbt").write_text("\ufeff" + STRUCTURE.replace("\n", "\r\n"), newline="")
    x, y, z = repeater
    play(
        {"build": "b.snbt", "at": [0, 64, 0], "placement": "loaded", **turn},
        (repeater, f"repeater[facing={facing}]"),
        (rail, f"rail[shape={shape}]"),
        query(f"execute positioned {x} {y} {z} if entity @e[distance=0.25]", 1),
    )


@pytest.mark.parametrize(
    ("placement", "lit"), [("updates", "true"), ("quiet", "true"), ("loaded", "false")]
)
def test_only_a_loaded_build_hears_nothing(play, tmp_path, placement, lit):
    (tmp_path / "b.snbt").write_text(STRUCTURE)
    play(
        {"build": "b.snbt", "at": [0, 64, 0], "placement": placement},
        ([0, 64, 0], f"redstone_lamp[lit={lit}]"),
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("redstone_lamp", "redstone_lump", '"redstone_lump"'),
        ('facing: "east"', 'facing: "up"', '"up"'),
        ("state: 3", "state: 9", "block 4"),
        ("entities:", "entities", "line 5"),
        ("[3, 1, 2]", "[99999, 1, 2]", "limits"),
    ],
)
def test_a_bad_build_is_refused_with_its_cause(tmp_path, old, new, cause):
    (tmp_path / "b.snbt").write_text(STRUCTURE.replace(old, new))
    assert cause in refusal(
        "replay", write_session(tmp_path / "s", {"build": "b.snbt", "at": [0, 0, 0]})
    )


@needs_captures
@pytest.mark.parametrize("path", BUILDS, ids=lambda path: path.name)
def test_every_captured_build_loads(tmp_path, path):
    session = write_session(
        tmp_path / "s", {"build": str(path), "at": [0, -60, 0], "placement": "loaded"}
    )
    empty = result("replay", write_session(tmp_path / "e"))["digest"]
    assert (result("replay", session)["digest"] == empty) == (path.name == "_default.nbt")


@needs_captures
def test_a_schem_and_its_structure_differ_only_in_the_shapes_of_dust(tmp_path):
    def run(name):
        build = {
            "build": str(CAPTURES / "ticks/bench" / name),
            "at": [0, 0, 0],
            "placement": "loaded",
        }
        simctl(
            "replay", write_session(tmp_path / "s", build), "-o", tmp_path / name, "--digests-only"
        )
        lines = (tmp_path / name).read_text().splitlines()
        census = Counter()
        for _, state, count in (line.split() for line in lines if line.startswith("census ")):
            census[state.split("[")[0] if "redstone_wire" in state else state] += int(count)
        return census

    assert run("alu8.schem") == run("alu8.snbt.gz")


@needs_captures
@pytest.mark.parametrize(
    "name",
    ["schem/new_chest_test.schem", "litematic/sample.litematic", "structure/mine_rails_turn.nbt"],
)
def test_no_damage_to_a_build_crashes_simctl(tmp_path, name):
    whole, dice = gzip.decompress((CAPTURES / "formats" / name).read_bytes()), random.Random(1)
    session = write_session(tmp_path / "s", {"build": "b", "at": [0, 0, 0]}, 3)
    for _ in range(12):
        data = bytearray(whole)
        data[dice.randrange(len(data))] = dice.randrange(256)
        (tmp_path / "b").write_bytes(data)
        assert subprocess.run(
            [SANITIZED, "replay", session], capture_output=True, env=ENVIRONMENT
        ).returncode in (0, 2, 3)


@needs_captures
def test_adder32_adds(play):
    total = (0xDEADBEEF + 0x12345678 + 1) % 2**32
    bits = [
        query(f"execute if block 0 {3 + 2 * bit} 2 repeater[powered=true]", total >> bit & 1)
        for bit in range(32)
    ]
    play({"build": str(CAPTURES / "ticks/bench/adder32.snbt"), "at": [0, 0, 0]}, 200, *bits)
