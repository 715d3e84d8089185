import random
import shutil
import subprocess

import anvil
import pytest
from corpus.regions import read_region, write_region
from nbt import nbt
from support import (
    CAPTURES,
    ENVIRONMENT,
    OPTIMISED,
    ROOT,
    SANITIZED,
    drop_rings,
    first_difference,
    needs_captures,
    refusal,
    result,
    simctl,
    write_session,
)

REGION = "dimensions/minecraft/overworld/region/r.0.0.mca"
SAVES = sorted(
    path
    for pattern in ("worlds/*/", "formats/region/*/", "formats/saves/*/", "formats/external-mcc")
    for path in CAPTURES.glob(pattern)
    if path.is_dir()
)


@pytest.fixture
def world(tmp_path):
    simctl(
        "gen",
        "--seed=3",
        "--area=0,0:1,1",
        "--world",
        tmp_path / "world",
        "-o",
        tmp_path / "corpus",
        program=OPTIMISED,
    )
    return drop_rings(tmp_path / "world")


def test_a_written_world_reads_back_equal(world, tmp_path):
    assert result("digest", world)["digest"] == result("digest", tmp_path / "corpus")["digest"]
    assert result("digest", world)["provenance"]["seed"] == "3"
    simctl("diff", tmp_path / "corpus", world, "--strict")


def test_an_independent_reader_opens_a_written_world(tmp_path):
    simctl("replay", ROOT / "docs/examples/water.jsonl", "--world", tmp_path)
    chunk = anvil.Region.from_file(str(tmp_path / REGION)).get_chunk(0, 0)
    assert (chunk.get_block(9, 63, 9).id, chunk.get_block(9, 64, 9).id) == ("stone", "air")
    assert str(chunk.get_block(7, 64, 0).properties["level"]) == "7"
    assert nbt.NBTFile(tmp_path / "level.dat")["Data"]["DataVersion"].value == 4903


@pytest.mark.parametrize(
    "way", [{"compression": 1}, {"compression": 3}, {"external": True}, {"padded": False}]
)
@pytest.mark.parametrize("folder", ["", "region"])
def test_each_way_of_storing_chunks_digests_the_same(world, tmp_path, way, folder):
    copy = tmp_path / "copy"
    shutil.rmtree(world / REGION.replace("region/r.0.0.mca", "entities"), ignore_errors=True)
    write_region(copy / folder / "r.0.0.mca", read_region(world / REGION), **way)
    (copy / folder / "r.5.5.mca").touch()
    assert result("digest", copy)["digest"] == result("digest", world)["digest"]


def test_the_older_layout_has_the_nether_in_its_own_folder(world, tmp_path):
    write_region(tmp_path / "old/DIM-1/region/r.0.0.mca", read_region(world / REGION))
    assert (
        result("digest", tmp_path / "old")["chunk_digests"][0]["dimension"]
        == "minecraft:the_nether"
    )


def test_a_modded_block_is_kept_by_name(tmp_path):
    simctl(
        "replay", write_session(tmp_path / "s", "setblock 1 2 3 stone"), "--world", tmp_path / "w"
    )
    chunks = read_region(tmp_path / "w" / REGION)
    for name in ("ruby", "jade"):
        section = next(section for section in chunks[0]["sections"] if section["Y"].value == 0)
        section["block_states"]["palette"][1]["Name"].value = f"gems:{name}"
        write_region(tmp_path / name / "r.0.0.mca", chunks)
    found = first_difference("diff", tmp_path / "ruby", tmp_path / "jade")
    assert (found["position"], found["expected"], found["actual"]) == (
        [1, 2, 3],
        "gems:ruby",
        "gems:jade",
    )


def test_a_damaged_region_is_refused_with_the_file_and_the_chunk(world):
    data = bytearray((world / REGION).read_bytes())
    data[8300] ^= 0xFF
    (world / REGION).write_bytes(data)
    assert "r.0.0.mca: chunk (0, 0)" in refusal("digest", world)
    (world / REGION).write_bytes(data[:9000])
    assert "r.0.0.mca" in refusal("diff", world, world)


def test_no_damage_crashes_the_reader(world):
    write_region(world / REGION, {0: read_region(world / REGION)[0]}, compression=3, padded=False)
    whole, dice, codes = (world / REGION).read_bytes(), random.Random(1), set()
    for _ in range(40):
        data = bytearray(whole)
        data[dice.randrange(8192, len(data))] = dice.randrange(256)
        (world / REGION).write_bytes(data)
        codes.add(
            subprocess.run(
                [SANITIZED, "digest", world], capture_output=True, env=ENVIRONMENT
            ).returncode
        )
    assert codes == {0, 2}


def test_a_save_is_replaced_only_when_asked(world, tmp_path):
    gen = ["gen", "--seed=4", "--radius=0", "--world"]
    assert "--overwrite" in refusal(*gen, world)
    assert "not a saved world" in refusal(*gen, tmp_path, "--overwrite")
    simctl(*gen, world, "--overwrite")
    assert result("digest", world)["chunks"] == 1


@needs_captures
@pytest.mark.parametrize("save", SAVES, ids=lambda path: path.name)
def test_every_vanilla_save_digests_and_equals_itself(save):
    assert (
        not simctl("digest", save, program=OPTIMISED).stdout.splitlines()[-1].startswith("total 0 ")
    )
    simctl("diff", save, save, program=OPTIMISED)


@needs_captures
def test_the_four_compressions_agree():
    done = [
        result("digest", CAPTURES / "formats/compression" / name)
        for name in ("gzip", "zlib", "none", "lz4")
    ]
    assert len({(each["digest"], each["chunks"]) for each in done}) == 1
    assert done[0]["chunks"] == 4
