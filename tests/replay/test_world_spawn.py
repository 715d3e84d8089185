"""Finding the world spawn, and who uses it."""

import json
from pathlib import Path

import nbtlib
import pytest
from support import (
    CAPTURES,
    OPTIMISED,
    PACK,
    fast,
    needs_captures,
    query,
    result,
    simctl,
    write_pack,
    write_session,
)

POINTS = CAPTURES / "values/spawn/spawn_points.tsv"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def spawn_of(*words):
    save = Path("save").absolute()
    fast(*words, "--world", save, "--overwrite")
    level = nbtlib.load(save / "level.dat")["Data"]
    assert level["initialized"] == 1
    return [int(axis) for axis in level["spawn"]["pos"]]


def stands_at(name, *pos):
    return [query(f"data get entity {name} Pos[{axis}]", at) for axis, at in enumerate(pos)]


def flat_of(*layers):
    settings = {"layers": [{"block": block, "height": height} for block, height in layers]}
    overworld = {"type": "minecraft:overworld", "generator": {"type": "flat", "settings": settings}}
    preset = {"dimensions": {"minecraft:overworld": overworld}}
    files = {"data/minecraft/worldgen/world_preset/flat.json": preset}
    return ("--pack", write_pack(Path("flat.zip"), files))


@pytest.mark.parametrize(
    ("layers", "spawn"),
    [
        ([("stone", 3), ("oak_slab", 1)], [0, -61, 0]),
        ([("stone", 3), ("water", 2)], [8, -59, 8]),
        ([("air", 1)], [8, -63, 8]),
    ],
)
def test_a_flat_world_has_its_first_dry_column_or_else_its_top(layers, spawn):
    pack = flat_of(*layers)
    assert spawn_of("gen", "--seed=1", "--preset=flat", "--status=empty", *pack) == spawn
    assert spawn_of("replay", write_session(Path("s"), world="flat"), *pack) == spawn


def test_every_output_of_a_seed_has_the_same_spawn():
    job = ("gen", "--seed=5", "--status=biomes", "--area=40,0:41,0")
    x, y, z = spawn = spawn_of(*job)
    assert (x, z) != (0, 0)
    assert spawn_of(*job, "--dimension=the_nether") == spawn
    for shard in 1, 2:
        fast(*job, f"--shard={shard}/2", "-o", shard)
    assert spawn_of("merge", 2, 1) == spawn

    header = {"seed": "5", "world": "generated", "view_distance": 2, "simulation_distance": 2}
    idle = write_session(Path("idle"), **header)
    assert spawn_of("replay", idle) == spawn
    assert "spawn" not in result("replay", idle, program=OPTIMISED)["provenance"]
    joining = write_session(Path("join"), 1, {"join": "A"}, *stands_at("A", x, y, z), **header)
    fast("replay", joining, "--strict", "--reload-every=1")


def test_a_player_joins_on_a_safe_column_within_the_radius(play):
    play(
        {"join": "A"},
        *stands_at("A", 0, -60, 0),
        "fill -1 -61 -1 1 -61 1 water",
        "setblock 0 -61 1 stone",
        "gamerule respawn_radius 1",
        {"join": "B"},
        *stands_at("B", 0, -60, 1),
        "defaultgamemode adventure",
        {"join": "C"},
        *stands_at("C", 0, -60, 0),
        world="flat",
        view_distance=2,
    )


@needs_captures
def test_the_games_spawns_match_and_a_moved_one_does_not():
    summary = result("check", POINTS, "--pack", PACK, code=3, program=OPTIMISED)["summary"]
    assert (summary["match"], summary["differs"]) == (7, 0)
    heading, first, *_ = POINTS.read_text().splitlines(True)
    version, seed, x, y, z = first.split("\t")[:5]
    Path("moved.tsv").write_text(f"{heading}{version}\t{seed}\t{x}\t{int(y) + 1}\t{z}\n")
    done = json.loads(simctl("check", "moved.tsv", "--pack", PACK, "--format=json", code=1).stdout)
    assert done["cases"][0]["differences"][0]["actual"] == f"({x}, {y}, {z})"
    Path("cut.tsv").write_text(f"{heading}{version}\t{seed}\n")
    assert "cut.tsv:2" in fast("check", "cut.tsv", "--pack", PACK, code=2).stdout
