"""Generating, reading, writing and comparing through the module, against the command line."""

import hashlib
from pathlib import Path

import numpy as np
import pytest
import simctl
from support import OPTIMISED, PACK, ROOT, fast, files_in, needs_captures, result, write_session

WATER, BLOCKED = (ROOT / f"docs/examples/{name}.jsonl" for name in ("water", "water-blocked"))


def printed(*words, **settings):
    return result(*words, program=OPTIMISED, **settings)


@pytest.mark.parametrize(
    ("seed", "dimension", "options"),
    [
        (42, "overworld", {}),
        ("a text", "the_nether", {"status": "carvers"}),
        (-7, "The_End", {"order": "raster", "set_order": "insertion"}),
    ],
)
def test_an_area_is_the_command_lines_byte_for_byte(seed, dimension, options):
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
    made = printed(
        "gen", f"--seed={seed}", "--dimension", dimension, "--area=-1,2:0,3", *flags, "-o", "theirs"
    )
    with simctl.Generator(seed, dimension=dimension) as generator:
        area = generator.generate(((-1, 2), (0, 3)), **options)
    area.write("ours")
    assert area.digest() == (made["digest"], 4)
    assert Path("ours").read_bytes() == Path("theirs").read_bytes()
    assert [(chunk.x, chunk.z) for chunk in area] == [(-1, 2), (-1, 3), (0, 2), (0, 3)]
    assert area.chunk(0, 3).status == options.get("status", "full")


def test_a_save_has_the_command_lines_rings_and_spawn():
    job = ["gen", "--seed=5", "--area=0,0:0,0", "--order=raster"]
    fast(*job, "--world", Path("theirs").absolute())
    with simctl.Generator(5) as generator:
        spawn, area = generator.spawn(), generator.generate(0, order="raster")
    area.write_save(Path("ours").absolute())
    assert files_in("ours") == files_in("theirs")
    assert list(spawn) == printed("digest", "theirs")["provenance"]["spawn"]
    assert simctl.Simulation(seed=5, world="generated").spawn() == spawn


def published_digest(indices, names):
    """A section's digest, as docs/digests.md defines it."""
    order = list(dict.fromkeys(indices.ravel().tolist()))
    text = "".join(f"{names[index]}\n" for index in order).encode()
    return hashlib.sha256(text + b"\0" + bytes(map(order.index, indices.ravel()))).hexdigest()


def test_the_arrays_hash_to_the_printed_digests():
    fast("gen", "--seed=42", "--area=9,-5:9,-5", "--world", Path("save").absolute())
    expected = printed("digest", "save")["chunk_digests"][0]
    chunk = simctl.Source("save").chunk(9, -5)
    assert chunk.digest() == expected["digest"]
    assert len(chunk.palette) > 5
    for index, section in enumerate(expected["sections"]):
        blocks, cells = slice(index * 16, index * 16 + 16), slice(index * 4, index * 4 + 4)
        assert published_digest(chunk.blocks[blocks], chunk.palette) == section["blocks"]
        assert published_digest(chunk.biomes[cells], chunk.biome_palette) == section["biomes"]
        assert hashlib.sha256(chunk.sky_light[blocks]).hexdigest() == section["sky_light"]
        assert hashlib.sha256(chunk.block_light[blocks]).hexdigest() == section["block_light"]
        assert chunk.layer_digest("blocks", section["y"]) == section["blocks"]
    solid = ~chunk.where("air", "cave_air")
    tops = chunk.min_y + chunk.height - solid[::-1].argmax(axis=0)
    assert np.array_equal(tops, chunk.heights("world_surface"))


def test_a_simulation_reads_generated_terrain_without_loading_it():
    chunk, world = simctl.Generator(42).chunk(9, -5), simctl.Simulation(42, "generated")
    assert all(world.block(150, y, -70) == chunk.block(150, y, -70) for y in range(-64, 120))
    assert world.biome(152, 70, -72) in chunk.biome_palette
    assert world.digest().chunks == 0


def test_what_a_chunk_or_a_source_lacks_is_an_error_and_never_zeros():
    generator = simctl.Generator(1)
    bare = generator.chunk(0, 0, status="structure_starts")
    for read in "biomes", "sky_light":
        with pytest.raises(simctl.BadInputError):
            getattr(bare, read)
    with pytest.raises(simctl.BadInputError, match="no section 99"):
        bare.layer_digest("blocks", 99)
    area = generator.generate(0, status="noise")
    with pytest.raises(KeyError):
        area.chunk(5, 5)
    area.write("digests", digests_only=True)
    digests = simctl.Source("digests")
    assert digests.digest() == area.digest() and simctl.diff(digests, area).ok
    for refused in lambda: digests.chunk(0, 0), lambda: digests.write("corpus"):
        with pytest.raises(simctl.BadInputError, match="only digests"):
            refused()
    with pytest.raises(simctl.BadInputError, match="second corner"):
        generator.generate(-1)


def test_nothing_is_replaced_unasked():
    area = simctl.Generator(1).generate(0, status="noise")
    Path("notes").write_text("mine")
    area.write("corpus")
    for path, overwrite in ("corpus", False), ("notes", True):
        with pytest.raises(simctl.BadInputError):
            area.write(path, overwrite=overwrite)
    area.write("corpus", overwrite=True)
    assert Path("notes").read_text() == "mine"
    with pytest.raises(simctl.BadInputError, match="as a save"):
        simctl.Source("corpus").write_save("save")


def test_replays_and_diffs_give_the_command_lines_reports():
    assert simctl.replay(WATER, output="a.run").data == printed("replay", WATER)
    simctl.replay(BLOCKED, output="b.run")
    expected, actual = simctl.Source("a.run"), simctl.Source("b.run")
    assert simctl.diff(expected, actual, area=((1, 1), (1, 1))).ok
    assert simctl.diff(expected, actual, layers="biomes").ok
    report = simctl.diff(expected, actual)
    assert report.data == printed("diff", "a.run", "b.run", code=1)
    assert fast("diff", "a.run", "b.run", code=1).stdout.startswith(str(report))
    first = report.differences[0]
    assert (report.ok, first.tick, first.position) == (False, 12, (3, 64, 0))
    with pytest.raises(TypeError, match=r"report\.ok"):
        assert report
    for layers in ["blokcs"], []:
        with pytest.raises(simctl.BadInputError, match="layer"):
            simctl.diff(expected, actual, layers=layers)


def test_a_report_is_ok_only_if_it_was_earned():
    failing = write_session(Path("s.jsonl"), 5, ([0, 64, 0], "stone"))
    assert simctl.replay(failing).exit_code == 1
    assert simctl.replay(failing, until=2).exit_code == 3
    assert simctl.diff(simctl.Simulation(), simctl.Simulation()).exit_code == 3


def test_another_seed_gives_what_a_new_generator_gives():
    generator = simctl.Generator(1)
    first = generator.generate(0).digest()
    generator.seed = 2
    assert generator.generate(0).digest() == simctl.Generator(2).generate(0).digest() != first


@needs_captures
def test_named_structures_are_those_of_the_whole_list_for_each_seed():
    generator = simctl.Generator(packs=PACK)
    for seed in 13579, 7:
        generator.seed = seed
        listed = printed("show", "structures", f"--seed={seed}", "--radius=70", "--pack", PACK)
        named = generator.structures(70, "#village", "Ancient_City")
        every = generator.structures(70)
        assert [
            {
                "id": one.id,
                "chunk": [*one.chunk],
                "box": [*one.low, *one.high],
                "pieces": one.pieces,
            }
            for one in every
        ] == listed["structures"]
        assert named == [one for one in every if "village" in one.id or "ancient" in one.id]
        assert 0 < len(named) < len(every)
    fresh = simctl.Generator(7, packs=PACK)
    x, z = named[0].chunk
    assert generator.chunk(x, z).digest() == fresh.chunk(x, z).digest()
    for misspelt in "village", "#vilage":
        with pytest.raises(simctl.BadInputError, match=misspelt.strip("#")):
            generator.structures(1, misspelt)
