"""What simctl writes, against the saves of the game itself."""

import json
import re

import nbtlib
import pytest
from corpus.saves import OVERWORLD, changes, parsed, read_chunk, records_of, tags_of
from support import CAPTURES, PACK, needs_captures, result, simctl, write_session

pytestmark = needs_captures

WORLDS = CAPTURES / "worlds"
# These have finished chunks all around them, which between them hold many kinds of thing.
FORCED = {
    "26.2-spawn-b": [("overworld", -2, -2), ("overworld", -15, 2), ("overworld", -15, -11)],
    "26.2-endcity": [("the_end", 100, 8), ("overworld", -291, 83)],
    "26.2-nether": [("overworld", -8, 9), ("the_nether", -4, 5)],
}


@pytest.mark.parametrize("name", FORCED)
def test_loading_and_saving_changes_no_tag(name, tmp_path):
    lines = [{"simctl_session": 1, "world": {"save": str(WORLDS / name)}, "ticks": 0}]
    for dimension, x, z in FORCED[name]:
        lines.append({"tick": 0, "dimension": dimension, "run": f"forceload add {x * 16} {z * 16}"})
    session, run, out = tmp_path / "s.jsonl", tmp_path / "run", tmp_path / "out"
    session.write_text("\n".join(map(json.dumps, lines)))
    simctl("replay", session, "--pack", PACK, "-o", run, "--world", out)
    assert all("chunk_tickets" in change for change in changes(WORLDS / name, out))
    # A run holds what the engine writes by itself, with no help from the save.
    layers = "blocks,block_entities,entities,ticks,heightmaps"
    assert result("diff", WORLDS / name, run, "--common", "--layers", layers)["summary"]["match"]


def types_in(tag):
    """The type of each tag by its path, with the elements of a list taken together."""
    return {re.sub(r"\[\d+]", "[]", path): kind for path, (kind, _) in tags_of(tag).items()}


def assert_agrees(ours, real, optional=()):
    """Ours has every key that all the real ones have, and the same type wherever both have a tag."""
    always = set.intersection(*(set(each) for each in real))
    assert always - set(optional) - set(ours) == set(), ours.get("id")
    own = types_in(ours)
    for each in real:
        assert {
            path for path, kind in types_in(each).items() if own.get(path, kind) != kind
        } == set()


def by_id(things):
    found = {}
    for thing in things:
        found.setdefault(thing["id"].removeprefix("minecraft:"), []).append(thing)
    return found


def test_what_simctl_makes_has_the_keys_and_types_of_the_games(tmp_path):
    spawn, end = WORLDS / "26.2-spawn-b", {"dimension": "dimensions/minecraft/the_end"}
    entity_chunks = [
        parsed(record)
        for folder in (spawn / OVERWORLD, WORLDS / "26.2-endcity" / end["dimension"])
        for path in folder.glob("entities/*.mca")
        for record, _ in records_of(path).values()
    ]
    chunks = [read_chunk(spawn, "region", x, z) for x in (-16, -15, -14) for z in range(5)]
    entities = by_id(each for chunk in entity_chunks for each in chunk["Entities"])
    blocks = by_id(each for chunk in chunks for each in chunk["block_entities"])
    assert {"chest_minecart", "item_frame", "zombie"} <= set(entities) and "vault" in blocks

    steps = [f"summon {name} 8 -50 8" for name in entities if name != "item"]
    steps += ["summon item 8 -50 8 {Item: {id: stone}}", "setblock 0 -40 1 water"]
    steps += [f"setblock {x} -45 0 {name.removeprefix('mob_')}" for x, name in enumerate(blocks)]
    out = tmp_path / "out"
    session = write_session(tmp_path / "s.jsonl", *steps, world="flat")
    simctl("replay", session, "--pack", PACK, "--world", out)
    chunk, entity_chunk = (read_chunk(out, kind, 0, 0) for kind in ("region", "entities"))
    # No structure was looked for in a flat chunk, and its digest says so.
    assert_agrees(chunk, chunks, optional=["structures"])
    assert_agrees(nbtlib.Compound(entity_chunk | {"Entities": nbtlib.List()}), entity_chunks[:5])
    assert set(chunk) <= set(chunks[0]) and set(entity_chunk) == set(entity_chunks[0])
    # All the real ones came from structures, which gave them these.
    given = {"LootTable", "LootTableSeed", "Item", "SpawnData", "spawn_data"}
    given |= {"normal_config", "ominous_config"}
    for real, made in ((entities, entity_chunk["Entities"]), (blocks, chunk["block_entities"])):
        assert set(by_id(made)) == set(real)
        for name, (ours,) in by_id(made).items():
            assert_agrees(ours, real[name][:8], given)
