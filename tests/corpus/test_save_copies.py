"""A session from a save writes that save again, with the run's changes and no others."""

import gzip
import json
import random
import shutil
import zlib
from pathlib import Path

import pytest
from corpus.saves import (
    OVERWORLD,
    changed_chunks,
    changed_tags,
    changes,
    encoded,
    parsed,
    place_of,
    read_chunk,
    records_of,
    tags_of,
    write_chunk,
    write_records,
)
from nbtlib import Byte, ByteArray, Int, Long, parse_nbt
from support import files_in, flier, refusal, simctl, write_session

NETHER = "dimensions/minecraft/the_nether"
# The block entity and the entities have keys that simctl does not know, values that it would leave
# out or spell otherwise, and none of the defaults that it would add.
CHEST = """{id: "minecraft:chest", x: 2, y: -60, z: 2, keepPacked: 0b, "mod:lock": [L; 1L], Items: [
    {Slot: 3b, id: "minecraft:bow", count: 1, components: {"minecraft:damage": 0}, caps: {a: 1s}},
    {Slot: 1b, id: "minecraft:stick", count: 1, components: {"mod:charge": 2b}}]}"""
PIG = """{id: "minecraft:pig", UUID: [I; 1, 2, 3, 4], Pos: [8.5d, -60.0d, 8.5d], NoAI: 1b,
    Rotation: [1000.0f, 0.0f], Silent: 0b, Brain: {memories: {"mod:home": {value: 1}}},
    attributes: [{id: "minecraft:movement_speed", base: 0.25d, note: "slow"},
                 {id: "mod:mana", base: 3.0d}, {id: "minecraft:armor", base: 0.0d, modifiers: []}],
    Passengers: [{id: "minecraft:marker", UUID: [I; 5, 6, 7, 8], Pos: [8.5d, -59.0d, 8.5d],
                  NoGravity: 0b, Paper.Origin: [1.0d]}]}"""
POI = """{DataVersion: 4903, Sections: {"-4": {Valid: 1b, Records: [
    {pos: [I; 4, -60, 4], type: "minecraft:meeting", free_tickets: 29},
    {pos: [I; 6, -60, 6], type: "minecraft:shepherd", free_tickets: 1},
    {pos: [I; 9, -60, 9], type: "mod:altar"}]}}}"""


def entity_chunk(x, z, *entities):
    text = f"{{DataVersion: 4903, Position: [I; {x}, {z}], Entities: [{','.join(entities)}]}}"
    return parse_nbt(text.replace("{Data", "{mod: 1b, Data"))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A flat world around the origin, to which other programs have added."""
    save = tmp_path_factory.mktemp("original") / "save"
    steps = (
        "forceload add -32 -32 47 47",
        {"run": "forceload add 0 0", "dimension": "the_nether"},
        "setblock 2 -60 2 chest",
        "setblock 4 -60 4 bell",
        "setblock 6 -60 6 loom",
    )
    simctl(
        "replay", write_session(save.with_name("s.jsonl"), *steps, world="flat"), "--world", save
    )
    (save / "simctl.json").unlink()
    chunk = read_chunk(save, "region", 0, 0)
    chunk.update(parse_nbt("{ChunkBukkitValues: {a: 1b}, ForgeCaps: {}}"))
    chunk.update(InhabitedTime=Long(500), block_entities=parse_nbt(f"[{CHEST}]"))
    for section in chunk["sections"]:
        section["mod:heat"] = Byte(7)
    # The game's palettes have any order, and entries that are no longer used.
    chunk["sections"][2]["block_states"] = parse_nbt(
        '{palette: [{Name: "minecraft:air"}, {Name: "minecraft:ice"}], data: [L; '
        + ",".join(["0L"] * 256)
        + "]}"
    )
    write_chunk(save, "region", 0, 0, chunk)
    write_chunk(save, "entities", 0, 0, entity_chunk(0, 0, PIG))
    poi = read_chunk(save, "poi", 0, 0)
    poi["Sections"]["-4"]["Records"][0]["free_tickets"] = Int(29)
    poi["Sections"]["-4"]["Records"].append(parse_nbt('{pos: [I; 9, -60, 9], type: "mod:altar"}'))
    write_chunk(save, "poi", 0, 0, poi)
    return save


@pytest.fixture
def save(original, tmp_path):
    return Path(shutil.copytree(original, tmp_path / "save"))


def replay(save, *steps, name="out", options=(), **header):
    session = write_session(save.with_name("s.jsonl"), *steps, world={"save": save.name}, **header)
    simctl("replay", session, "--world", save.with_name(name), *options)
    return save.with_name(name)


def test_a_save_that_is_only_loaded_is_copied_as_it_is(save):
    for name in ("session.lock", "datapacks/a/pack.txt", ".hidden", f"{NETHER}/region/r.1.1.mca"):
        (save / name).parent.mkdir(parents=True, exist_ok=True)
        (save / name).write_text("" if name.endswith("mca") else name)
    (save / "players/stats").mkdir(parents=True)
    chunk = read_chunk(save, "region", 1, 0)
    chunk["PostProcessing"] = parse_nbt("[[64s]]")
    write_chunk(save, "region", 1, 0, chunk)
    out = replay(save)
    assert changes(save, out) == set()
    assert (out / "players/stats").is_dir()
    assert not any(read_chunk(replay(save, 1, name="later"), "region", 1, 0)["PostProcessing"])


def test_a_changed_chunk_keeps_all_that_did_not_change(save):
    chunk = read_chunk(save, "region", 0, 0)
    chunk["blending_data"] = parse_nbt("{min_section: -4, max_section: 20}")
    chunk["sections"][5]["block_states"] = parse_nbt('{palette: [{Name: "mod:rock"}]}')
    write_chunk(save, "region", 0, 0, chunk)
    steps = ("setblock 3 -61 3 gold_block", "item replace block 2 -60 2 container.0 with egg")
    out = replay(save, *steps)
    assert changed_chunks(save, out) == {("region", 0, 0)}
    before, after = (read_chunk(each, "region", 0, 0) for each in (save, out))
    items = after["block_entities"][0]["Items"]
    items.sort(key=lambda item: -item["Slot"])
    assert items.pop() == parse_nbt('{Slot: 0b, id: "minecraft:egg", count: 1}')
    ground = next(i for i, section in enumerate(after["sections"]) if section["Y"] == -4)
    changed = changed_tags(before, after)
    assert changed
    assert all(path.startswith(f".sections[{ground}].block_states") for path in changed)
    assert "simctl" in json.loads((out / "simctl.json").read_text())


def test_the_other_chunks_of_a_changed_region_keep_their_bytes(save):
    path, _ = place_of(save, "region", 0, 0)
    records = records_of(path)
    large = read_chunk(save, "region", 1, 0)
    large["mod:noise"] = ByteArray(memoryview(random.Random(1).randbytes(1 << 20)).cast("b"))
    for name, chunk in (
        ("1.0", large),
        ("2.0", parsed(records[2][0])),
        ("0.1", parsed(records[32][0])),
    ):
        path.with_name(f"c.{name}.mcc").write_bytes(zlib.compress(encoded(chunk), 1))
    records |= dict.fromkeys((1, 2, 32), (b"\x82", 7))
    records[3] = (b"\1" + gzip.compress(encoded(parsed(records[3][0]))), 8)
    records[500] = (b"\2damaged", 9)
    write_records(path, records)
    data = bytearray(path.read_bytes())
    data[2400:2404] = (len(data) // 4096 << 8 | 1).to_bytes(4, "big")  # past the end of the file
    path.write_bytes(data)

    out = replay(save, "setblock 20 -61 3 gold_block", "setblock 3 -61 20 gold_block")
    assert changed_chunks(save, out) == {("region", 1, 0), ("region", 0, 1)}
    written = out / path.relative_to(save)
    assert records_of(written)[1] == (b"\x82", 8)
    assert parsed(b"\2" + written.with_name("c.1.0.mcc").read_bytes())["mod:noise"].size == 1 << 20
    assert written.with_name("c.2.0.mcc").read_bytes() == path.with_name("c.2.0.mcc").read_bytes()
    assert not written.with_name("c.0.1.mcc").exists()


@pytest.mark.parametrize("dimension", ["overworld", "the_nether"])
def test_an_entity_keeps_its_tags_wherever_it_goes(save, dimension):
    steps = (
        {"run": "forceload add 0 0", "dimension": dimension},
        f"execute in {dimension} run tp @e[type=pig] 24.5 70 8.5",
        "forceload remove all",
        3,
    )
    out = replay(save, *steps)
    assert read_chunk(out, "entities", 0, 0) is None
    (pig,) = read_chunk(out, "entities", 1, 0, dimension=f"dimensions/minecraft/{dimension}")[
        "Entities"
    ]
    changed = changed_tags(parse_nbt(PIG), pig) & set(tags_of(parse_nbt(PIG)))
    assert {path.split(".")[-1].split("[")[0] for path in changed} == {"Pos"}
    assert pig["Health"] == 10


def test_a_snapshot_and_reloading_give_the_same_world(save):
    steps = ("setblock 9 -60 9 water", "summon minecart 3 -60 12", flier("a", [8, -50, 8]), 6)
    header = {"view_distance": 2, "simulation_distance": 2}
    whole = replay(save, *steps, name="whole", options=("--threads", 1), **header)
    snapshot = save.with_name("snapshot")
    replay(save, *steps, name="half", options=("--until", 3, "--snapshot", snapshot), **header)
    options = ("--restore", snapshot, "--reload-every", 2)
    assert files_in(replay(save, *steps, options=options, **header)) == files_in(whole)
    chunk = read_chunk(whole, "region", 0, 0)
    assert (chunk["InhabitedTime"], chunk["LastUpdate"]) == (506, 6)
    # Blocks do not tick there.
    assert read_chunk(whole, "region", -4, 0)["InhabitedTime"] == 0


def block_light(save, x, y, z):
    sections = read_chunk(save, "region", x >> 4, z >> 4)["sections"]
    light = next(section for section in sections if section["Y"] == y >> 4).get("BlockLight")
    index = (y & 15) << 8 | (z & 15) << 4 | (x & 15)
    return 0 if light is None else int(light[index >> 1]) >> (index & 1) * 4 & 15


def test_light_changes_only_where_the_run_changed_it(save):
    lit = replay(save, "setblock 33 -50 8 glowstone", name="lit")
    assert changed_chunks(save, lit) == {("region", 1, 0)} | {
        ("region", 2, z) for z in (-1, 0, 1)
    } | {("region", 1, -1), ("region", 1, 1)}
    stale = read_chunk(lit, "region", 1, 0)
    section = next(each for each in stale["sections"] if each["Y"] == -4)
    section["BlockLight"] = ByteArray([9, *section["BlockLight"][1:]])
    write_chunk(lit, "region", 1, 0, stale)
    paper = read_chunk(lit, "region", 0, 1)
    paper.update({"isLightOn": Byte(0), "starlight.light_version": Int(10)})
    write_chunk(lit, "region", 0, 1, paper)
    # The loaded chunks end at x = 15, so the level itself has none of the glowstone's light.
    session = write_session(lit.with_name("s.jsonl"), world={"save": "lit"})
    header = session.read_text().splitlines()[0]
    lines = ("forceload add -32 0", "setblock 15 -50 8 glowstone")
    session.write_text("\n".join([header, *(json.dumps({"tick": 0, "run": x}) for x in lines)]))
    out = lit.with_name("out")
    simctl("replay", session, "--world", out)
    assert [block_light(out, x, -50, 8) for x in (14, 16, 24, 30)] == [14, 14, 6, 12]
    assert block_light(out, 16, -64, 0) == 9
    relit = read_chunk(out, "region", 0, 1)
    assert changed_tags(paper, relit) == {".starlight.light_version"}


def records_in(save, x, z):
    sections = read_chunk(save, "poi", x, z)["Sections"]
    assert all(section["Valid"] == 1 for section in sections.values())
    return {
        (int(y), *map(int, record["pos"])): (record["type"], record.get("free_tickets"))
        for y, section in sections.items()
        for record in section["Records"]
    }


def test_points_of_interest_follow_the_blocks(save):
    assert changed_tags(read_chunk(save, "poi", 0, 0), parse_nbt(POI)) == set()
    (save / OVERWORLD / "poi/r.-1.0.mca").write_bytes(b"")
    blocks = {
        "6 -60 6": "air",
        "4 -60 4": "bell[facing=east]",
        "1 0 1": "red_bed[part=head]",
        "1 0 2": "red_bed[part=foot]",
        "2 0 1": "waxed_oxidized_lightning_rod",
        "3 -60 1": "lava_cauldron",
        "-1 5 1": "lodestone",
    }
    out = replay(save, *(f"setblock {pos} {block} strict" for pos, block in blocks.items()))
    assert records_in(out, 0, 0) == {
        (-4, 4, -60, 4): ("minecraft:meeting", 29),
        (-4, 9, -60, 9): ("mod:altar", None),
        (-4, 3, -60, 1): ("minecraft:leatherworker", 1),
        (0, 1, 0, 1): ("minecraft:home", 1),
        (0, 2, 0, 1): ("minecraft:lightning_rod", 0),
    }
    assert records_in(out, -1, 0) == {(0, -1, 5, 1): ("minecraft:lodestone", 0)}
    # The game trusts a section's list, so a new one must have the blocks that were there before.
    shutil.rmtree(save / OVERWORLD / "poi")
    assert records_in(replay(save, "setblock 6 -60 6 barrel", name="bare"), 0, 0) == {
        (-4, 4, -60, 4): ("minecraft:meeting", 32),
        (-4, 6, -60, 6): ("minecraft:fisherman", 1),
    }


def test_entities_inside_a_finished_chunk_move_out_once(save):
    chunk = read_chunk(save, "region", 0, 0)
    inside = '[{id: "minecraft:marker", UUID: [I; 9, 9, 9, 9], Pos: [1.0d, 1.0d, 1.0d]}]'
    write_chunk(save, "region", 0, 0, chunk | {"entities": parse_nbt(inside)})
    assert changes(save, replay(save, name="same")) == set()
    out = replay(save, "setblock 3 -61 3 gold_block")
    assert "entities" not in read_chunk(out, "region", 0, 0)
    entities = read_chunk(out, "entities", 0, 0)
    assert sorted(int(each["UUID"][0]) for each in entities["Entities"]) == [1, 9]
    assert entities["mod"] == 1


def test_a_chunk_that_the_run_finishes_gives_up_its_entities(save):
    chunk = read_chunk(save, "region", 1, 1)
    inside = '[{id: "minecraft:marker", UUID: [I; 9, 9, 9, 9], Pos: [17.0d, 1.0d, 17.0d]}]'
    chunk.update(parse_nbt(f'{{Status: "minecraft:spawn", entities: {inside}, mod: 1b}}'))
    write_chunk(save, "region", 1, 1, chunk | {"carving_mask": parse_nbt("[L; 1L]")})
    out = replay(save)
    finished = read_chunk(out, "region", 1, 1)
    assert (finished["Status"], finished["mod"]) == ("minecraft:full", 1)
    assert not {"entities", "carving_mask"} & set(finished)
    assert read_chunk(out, "entities", 1, 1)["Entities"] == parse_nbt(inside)


def test_entities_are_kept_where_the_save_lacks_the_terrain(save):
    path, index = place_of(save, "region", 0, 0)
    write_records(path, {i: record for i, record in records_of(path).items() if i != index})
    out = replay(save, "summon marker 1 1 1")
    pig, marker = read_chunk(out, "entities", 0, 0)["Entities"]
    assert (changed_tags(parse_nbt(PIG), pig), marker["id"]) == (set(), "minecraft:marker")


def test_a_session_from_a_run_writes_the_chunks_that_it_never_loaded(tmp_path):
    far = ("forceload add 500 0", "setblock 500 0 0 stone")
    simctl("replay", write_session(tmp_path / "s.jsonl", *far), "-o", tmp_path / "run")
    simctl("diff", tmp_path / "run", replay(tmp_path / "run"), "--layers", "blocks", "--strict")


def test_what_the_input_links_to_is_never_replaced(save, tmp_path):
    other = Path(shutil.copytree(save, tmp_path / "other"))
    shutil.rmtree(save / "dimensions")
    (save / "dimensions").symlink_to(other / "dimensions")
    before = files_in(other)
    session = write_session(tmp_path / "s.jsonl", "setblock 0 0 0 stone", world={"save": "save"})
    for target in (other, save, save / "inner"):
        assert "an input" in refusal("replay", session, "--world", target, "--overwrite")
    simctl("replay", session, "--world", tmp_path / "out")
    assert files_in(other) == before
    assert not (tmp_path / "out/dimensions").is_symlink()
    assert {path.name for path in tmp_path.iterdir()} == {"save", "other", "out", "s.jsonl"}
