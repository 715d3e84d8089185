"""The unfinished chunks around a written world's own, and carrying on from a save that has them."""

import json
from pathlib import Path

import nbtlib
import pytest
from corpus.saves import (
    OVERWORLD,
    changed_chunks,
    place_of,
    read_chunk,
    records_of,
    write_chunk,
    write_records,
)
from support import (
    CAPTURES,
    OPTIMISED,
    PACK,
    drop_rings,
    fast,
    files_in,
    needs_captures,
    result,
    simctl,
    write_session,
)

WOODS = ("gen", "--seed=42", "--area=9,-4:9,-4")
FRESH = CAPTURES / "worlds/26.2-spawn-b-fresh"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def world(name):
    return ("--world", Path(name).absolute())


def whole(save):
    """A dimension's folder has no simctl.json, so it is read with its rings."""
    return f"{save}/{OVERWORLD}"


def statuses(save, z, xs):
    chunks = (read_chunk(save, "region", x, z) for x in xs)
    return [chunk and str(chunk["Status"]).removeprefix("minecraft:") for chunk in chunks]


def session(name, *loads, **header):
    path = write_session(Path(name), *(f"forceload add {at}" for at in loads), 1, **header)
    lines = path.read_text().splitlines(True)
    path.write_text(lines[0] + "".join(lines[2:]))
    return path


def digest(*words, program=OPTIMISED):
    return result(*words, program=program)["digest"]


def test_the_rings_are_no_part_of_the_result():
    made = digest(*WOODS, *world("save"), "-o", "corpus")
    assert made == digest(*WOODS, "-o", "alone") == digest("digest", "save")
    assert Path("corpus").read_bytes() == Path("alone").read_bytes()
    fast("diff", "corpus", "save", "--strict")
    assert result("digest", whole("save"), program=OPTIMISED)["chunks"] > 500

    # Once the game has saved one of them, it counts.
    write_chunk("save", "region", 10, -4, read_chunk("save", "region", 10, -4), time=1_800_000_000)
    assert result("digest", "save", program=OPTIMISED)["chunks"] == 2


@pytest.mark.parametrize(
    ("options", "inner"),
    [
        (["--order=raster"], ["full", "initialize_light", "initialize_light", "carvers", "biomes"]),
        (["--order=raster", "--status=features"], ["features", "carvers", "biomes"]),
        (["--order=patch", "--status=features"], ["features", "features", "carvers", "biomes"]),
        (["--status=noise"], ["noise", "biomes"]),
        (["--status=biomes"], ["biomes"]),
    ],
)
def test_each_ring_has_the_status_that_the_one_inside_needs(options, inner):
    fast(*WOODS, *options, *world("save"))
    expected = [*inner, *["structure_starts"] * 8, None]
    assert statuses("save", -4, range(9, 9 + len(expected))) == expected


def test_the_rings_of_a_sequential_order_hold_what_its_turns_wrote():
    simctl(*WOODS, "--order=raster", *world("save"))
    Path("order").write_text("9 -4\n")
    wider = ("gen", "--seed=42", "--area=7,-6:11,-2")
    fast(*wider, "--order=@order", "--status=features", *world("same"))
    fast("gen", "--seed=42", "--area=6,-7:12,-1", "--status=carvers", "-o", "bare")
    layers = ("--layers=blocks,ticks,block_entities", "--area=6,-7:12,-1")
    fast("diff", whole("same"), whole("save"), *layers)
    fast("diff", "bare", whole("save"), "--layers=blocks", "--area=12,-7:12,-1", code=1)


def test_the_rings_of_patch_order_hold_their_neighbours_patches():
    fast(*WOODS, "--order=patch", *world("save"))
    fast("gen", "--seed=42", "--area=8,-5:10,-3", "--order=patch", "--status=features", "-o", "all")
    fast("diff", "all", whole("save"), "--common", "--layers=blocks,ticks")


@pytest.fixture(scope="module")
def of_the_seed(tmp_path_factory):
    save = tmp_path_factory.mktemp("seed") / "save"
    path = session(save.with_name("s"), "176 -48", seed="42", world="generated")
    return save, digest("replay", path, "--world", save)


@pytest.mark.parametrize("status", ["full", "spawn", "carvers", "noise"])
def test_a_session_carries_on_to_the_world_of_the_seed(of_the_seed, status):
    expected, made = of_the_seed
    fast(*WOODS, f"--status={status}", *world("save"))
    path = session("s", "176 -48", seed="42", world={"save": "save"})
    assert digest("replay", path, *world("actual"), "--threads=3") == made
    # The saved chunk keeps the light that it had from chunks which the session does not load.
    layers = "--layers=blocks,biomes,heightmaps,ticks,block_entities,entities"
    fast("diff", whole(expected), whole("actual"), "--common", layers)
    fast("diff", expected, "actual", layers)


def test_carrying_on_does_not_depend_on_threads_or_reloads():
    fast(*WOODS, *world("save"))
    header = {"seed": "42", "world": {"save": "save"}}
    steps = (1, "forceload add 192 -48", 1)
    path = write_session(Path("steps"), *steps, **header)
    path.write_text(path.read_text().replace("-16 -16 31 31", "176 -64"))
    once = digest("replay", path, *world("once"), "--threads=1")
    assert digest("replay", path, *world("again"), "--reload-every=1") == once
    assert files_in("once") == files_in("again")

    # Without its rings, the save does not show that its chunk has the neighbours' trees.
    near = session("near", "144 -64", **header)
    with_rings = digest("replay", near)
    drop_rings(Path("save"))
    assert digest("replay", near) == with_rings
    Path("save/simctl.json").write_text('{"built_in_pack": true}')
    assert digest("replay", near) != with_rings


def test_an_unfinished_chunk_keeps_what_it_was_saved_with():
    fast(*WOODS, "--order=raster", "--status=features", *world("save"))
    chunk = read_chunk("save", "region", 10, -4)
    chunk["mod:mark"] = nbtlib.Int(7)
    chunk["sections"][-1]["block_states"] = nbtlib.parse_nbt('{palette: [{Name: "mod:cloud"}]}')
    chunk["sections"][-2]["block_states"] = nbtlib.parse_nbt(
        '{palette: [{Name: "minecraft:air"}, {Name: "minecraft:jukebox", '
        f'Properties: {{has_record: "false"}}}}], data: [L; 1L{", 0L" * 255}]}}'
    )
    chunk["block_entities"] = nbtlib.parse_nbt('[{id: "DUMMY", x: 160, y: 288, z: -64}]')
    chunk["entities"] = nbtlib.parse_nbt('[{id: "minecraft:marker", Pos: [161d, 290d, -60d]}]')
    write_chunk("save", "region", 10, -4, chunk)
    damaged, index = place_of("save", "region", 14, -4)
    write_records(damaged, records_of(damaged) | {index: (b"\2 not zlib", 0)})
    simctl("replay", session("s", "160 -64", seed="42", world={"save": "save"}), *world("out"))
    done = read_chunk("out", "region", 10, -4)
    assert (done["Status"], done["mod:mark"]) == ("minecraft:full", 7)
    top = next(section for section in done["sections"] if section["Y"] == 19)
    assert top["block_states"]["palette"][0]["Name"] == "mod:cloud"
    assert [each["id"] for each in done["block_entities"]] == ["minecraft:jukebox"]
    entities = read_chunk("out", "entities", 10, -4)["Entities"]
    assert "minecraft:marker" in [each["id"] for each in entities]
    assert records_of(place_of("out", "region", 14, -4)[0])[index][0] == b"\2 not zlib"


@needs_captures
@pytest.mark.parametrize(
    ("seed", "area", "load"),
    [
        ("13579", "46,49:46,49", "816 832 832 848"),
        ("8937560540281452535", "-62,-23:-62,-23", "-912 -320 -912 -304"),
    ],
    ids=["desert_pyramid", "shipwreck"],
)
def test_a_piece_that_the_save_has_begun_goes_on_at_its_height(seed, area, load):
    pack = ("--pack", PACK)
    fast("gen", f"--seed={seed}", f"--area={area}", "--status=features", *pack, *world("save"))
    saved = session("saved", load, seed=seed, world={"save": "save"})
    seeded = session("seeded", load, seed=seed, world="generated")
    assert digest("replay", saved, *pack) == digest("replay", seeded, *pack)


@needs_captures
def test_the_games_fresh_world_carries_on_to_its_later_self():
    path = session("s", "-48 -16", world={"save": str(FRESH)})
    path.write_text(path.read_text().replace('"seed": "1", ', ""))
    fast("replay", path, "--pack", PACK, *world("out"))
    assert statuses("out", -1, range(-5, 0)) == ["full"] * 5
    assert len(changed_chunks(FRESH, "out")) > 200
    fast("check", "out", "--pack", PACK, "--area=-6,-4:0,2")
    later = CAPTURES / "worlds/26.2-spawn-b"
    case = result(
        "diff", later, "out", "--layers=blocks", "--area=-5,-3:-1,1", code=1, program=OPTIMISED
    )["cases"][0]
    blocks = next(count for count in case["counts"] if count["unit"] == "blocks")
    assert blocks["differ"] < blocks["compared"] / 500
    assert "rings" not in json.loads(Path("out/simctl.json").read_text())
