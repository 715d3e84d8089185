"""`check SAVE` in each version, with packs of another, and in worlds that were upgraded."""

import pytest
from corpus.regions import read_region, write_region
from nbt import nbt
from support import CAPTURES, PACK, drop_rings, fast, needs_captures, write_pack

from goldens.saves import REGIONS, Chunk, copy_of, counts, replace, sanitized_scores, scores

OLDER = CAPTURES / "older"
PACKS = {
    "1.21.11": OLDER / "pack-1.21.11.zip",
    "26.1": OLDER / "pack-26.1.zip",
    "26.3": CAPTURES / "26.3/pack-26.3-rebuilt.zip",
}
PYRAMID, STRUCTURES = OLDER / "worlds/26.1.2-pyramid", OLDER / "worlds/1.21.11-structures"


def generate(tmp_path, game, area="0,0:1,1", *options):
    save = tmp_path / "world"
    fast("gen", "--seed=7", f"--area={area}", "--game", game, "--world", save, *options)
    return save


def put_sponge(save, game, x=0):
    entry = nbt.TAG_Compound()
    entry["id" if game == "26.3" else "Name"] = nbt.TAG_String("minecraft:sponge")
    with Chunk(save, x, 0, "region" if game == "1.21.11" else REGIONS) as chunk:
        states = chunk.section(-64)["block_states"]
        if states["palette"].tagID == nbt.TAG_STRING:
            entry = entry["id"]
        replace(states, 4096, 4, 0, entry)


def mark(save, x, field):
    with Chunk(save, x, 0) as chunk:
        chunk.tag[field] = nbt.TAG_Compound()
        chunk.tag[field]["min_section"] = nbt.TAG_Int(-4)


@pytest.mark.parametrize("game", PACKS)
def test_a_save_of_each_version_passes_until_it_is_broken(tmp_path, game):
    save = generate(tmp_path, game)
    assert sanitized_scores(save)["overworld blocks"]["verdict"] == "match"
    put_sponge(save, game)
    (first,) = scores(save, code=1)["overworld blocks"]["differences"]
    assert (first["position"], first["expected"]) == ([0, -64, 0], "minecraft:sponge")


def test_a_flag_or_a_jar_of_another_version_is_told_so(tmp_path):
    save = generate(tmp_path, "26.1")
    jar = write_pack(tmp_path / "a.jar", {"version.json": {"world_version": 5023}, "data/a/b": ""})
    for options, cause in [(["--game=26.2"], "--game names 26.2"), (["--pack", jar], "is of 26.3")]:
        found = sanitized_scores(save, *options, code=3)
        assert "is of Minecraft 26.1, but" in found["version"]["reason"]
        assert cause in found["version"]["reason"] and "overworld blocks" not in found
    scores(save, "--game=26.1")


def test_a_pack_that_names_no_version_is_known_by_its_blocks_or_by_its_error(tmp_path):
    save = generate(tmp_path, "1.21.11")
    files = {"data/minecraft/worldgen/world_preset/normal.json": {}}
    unread = sanitized_scores(save, "--pack", write_pack(tmp_path / "bare", files), code=2)
    assert "were read in the format of 1.21.11" in unread["overworld"]["reason"]
    files |= {f"data/minecraft/loot_table/blocks/{name}.json": {} for name in ("stone", "sulfur")}
    later = sanitized_scores(save, "--pack", write_pack(tmp_path / "later", files), code=3)
    assert "has the blocks of 26.2" in later["version"]["reason"]


@pytest.mark.parametrize(
    ("field", "last"), [("blending_data", 7), ("below_zero_retrogen", 3), ("UpgradeData", 3)]
)
def test_an_upgraded_chunk_sets_apart_only_what_it_reaches(tmp_path, field, last):
    save = generate(tmp_path, "26.2", "0,0:9,0", "--status=terrain")
    mark(save, 0, field)
    put_sponge(save, "26.2", last)
    found = sanitized_scores(save, code=3)
    apart = found["overworld upgraded chunks"]
    assert f"chunk (0, 0) has {field}" in apart["reason"] and apart["areas"] == [[0, 0, last, 0]]
    assert counts(apart)["chunks set apart"]["masked"] == last + 1
    assert found["overworld blocks"]["verdict"] == "match"
    put_sponge(save, "26.2", last + 1)
    scores(save, code=1)


def test_a_save_of_two_versions_is_checked_in_the_one_that_is_named(tmp_path):
    save = generate(tmp_path, "26.2", "0,0:5,0", "--status=terrain")
    with Chunk(save, 0, 0) as chunk:
        chunk.tag["DataVersion"].value = 4790
    newer = sanitized_scores(save, code=3)
    assert "4790, which is 26.1" in newer["version"]["reason"]
    assert newer["overworld upgraded chunks"]["areas"] == [[1, 0, 3, 0]]
    older = scores(save, "--game=26.1", code=3)
    assert counts(older["version"])["chunks of another version"]["masked"] == 5
    assert counts(older["overworld blocks"])["blocks"]["compared"] == 16 * 16 * 384


@needs_captures
@pytest.mark.parametrize(
    ("save", "game", "dimension", "area"),
    [
        (PYRAMID, "26.1", "overworld", "-15,736:-15,736"),
        # Magma's ticks, its marks, and light under leaves that two turns wrote.
        (STRUCTURES, "1.21.11", "overworld", "-642,323:-642,323"),
        (STRUCTURES, "1.21.11", "the_nether", "15628,15660:15628,15660"),
        (STRUCTURES, "1.21.11", "overworld", "96352,195301:96352,195301"),
    ],
)
def test_a_true_save_of_an_older_version_passes_with_its_own_pack(save, game, dimension, area):
    where = ("--dimension", dimension, f"--area={area}")
    assert scores(save, "--pack", PACKS[game], *where)[f"{dimension} blocks"]["verdict"] == "match"
    assert "of 26.2" in scores(save, "--pack", PACK, *where, code=3)["version"]["reason"]


@needs_captures
@pytest.mark.slow
def test_land_of_1_21_that_a_later_version_saved_is_told_apart(tmp_path):
    """The same land is wrong if the game did not write it, or if its bedrock is not the seed's."""
    save, options = (
        copy_of(OLDER / "worlds/1.21-stronghold", tmp_path),
        ("--area=-122,103:-122,103",),
    )
    options += ("--pack", PACKS["1.21.11"])
    assert "DataVersion 3953" in scores(save, *options, code=3)["version"]["reason"]
    whole = read_region(save / "region/r.-4.3.mca")
    region = {x + z * 32: whole[x + z * 32] for x in range(5, 8) for z in range(6, 9)}
    for chunk in region.values():
        chunk["DataVersion"].value = 4671
    write_region(save / "region/r.-4.3.mca", region)
    found = scores(save, *options, code=3)
    assert "none of the blocks that later versions" in found["overworld older land"]["reason"]
    level = nbt.NBTFile(save / "level.dat")
    level["Data"]["ServerBrands"][0].value = "another"
    level.write_file(str(save / "level.dat"))
    scores(save, *options, code=1)
    level["Data"]["ServerBrands"][0].value = "vanilla"
    level.write_file(str(save / "level.dat"))
    for tag in region.values():
        with Chunk(save, tag["xPos"].value, tag["zPos"].value, "region") as chunk:
            pos = (chunk.corner[0], -62, chunk.corner[1])
            chunk.put(pos, "stone" if chunk.blocks(-62)[pos] == "bedrock" else "bedrock")
    scores(save, *options, code=1)


@needs_captures
@pytest.mark.parametrize("game", PACKS)
def test_a_save_from_the_pack_of_each_version_passes_in_a_hidden_order(tmp_path, game):
    save = generate(tmp_path, game, "0,0:2,2", "--pack", PACKS[game], "--order=shuffle:31")
    (drop_rings(save) / "simctl.json").unlink()
    assert scores(save, "--pack", PACKS[game])["overworld blocks"]["verdict"] == "match"
    put_sponge(save, game)
    scores(save, "--pack", PACKS[game], code=1)
