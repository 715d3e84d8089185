"""Checking a save: which blocks are wrong and whose fault they are, and the order that is recovered."""

import json
import shutil

import pytest
from corpus.regions import read_region
from nbt import nbt
from support import (
    CAPTURES,
    OPTIMISED,
    drop_rings,
    fast,
    needs_captures,
    refusal,
    result,
    simctl,
    write_pack,
)

from goldens.saves import (
    FRESH,
    REGIONS,
    SETTINGS,
    VANILLA,
    Chunk,
    copy_of,
    counts,
    places,
    sanitized_scores,
    scores,
)

BLOCKS = "overworld blocks"


def features(case):
    return {each["name"].removeprefix("minecraft:"): each for each in case["features"]}


def wrong_blocks(case):
    return counts(case)["blocks"]["differ"]


@pytest.fixture
def fresh(tmp_path):
    """A copy of the world whose one full chunk is (-3, -1)."""
    return copy_of(FRESH, tmp_path)


@pytest.fixture
def flat(tmp_path):
    """3 by 3 chunks of the built-in flat world, with the y of the first air."""
    save = tmp_path / "flat"
    simctl("gen", "--seed=1", "--preset=flat", "--radius=1", "--world", save, program=OPTIMISED)
    blocks = Chunk(save, 0, 0).blocks(-64)
    return save, min(y for (_, y, _), name in blocks.items() if name == "air")


@needs_captures
def test_the_recovered_order_gives_the_nine_decorated_chunks_exactly(tmp_path):
    order, made = tmp_path / "order.txt", tmp_path / "made"
    found = sanitized_scores(FRESH, *VANILLA, "--recover-order", order)
    assert {case["verdict"] for case in found.values()} == {"match"}
    # The nine, and the ring that they wrote to.
    assert counts(found[BLOCKS])["blocks"]["compared"] == 25 * 98304
    assert not any(count["masked"] for count in found[BLOCKS]["counts"])
    assert features(found[BLOCKS])["ore_iron_middle"]["confirmed"] == 9

    _, command, *chunks = order.read_text().splitlines()
    assert len(chunks) == 9
    for given, code in [(f"@{order}", 0), ("reverse", 1)]:
        job = [*command.split()[1:], *VANILLA, "--status=features", "--order", given, "-o", made]
        simctl(*job, "--overwrite", program=OPTIMISED)
        compared = ["diff", FRESH, made, "--layers=blocks", "--common"]
        blocks = counts(result(*compared, code=code, program=OPTIMISED)["cases"][0])["blocks"]
        assert (blocks["compared"], blocks["differ"] > 0) == (9 * 98304, bool(code))


def test_a_hidden_order_is_recovered_alike_on_any_number_of_threads(tmp_path):
    save, again, area = tmp_path / "world", tmp_path / "again", "--area=5,-8:12,-3"
    job = ["gen", "--seed=42", area, "--status=features"]
    simctl(*job, "--order=shuffle:9", "--world", save, program=OPTIMISED)
    sanitized_scores(save, "--threads=3", "--recover-order", tmp_path / "a")
    found = scores(save, "--threads=1", "--recover-order", tmp_path / "b")
    assert found[BLOCKS]["verdict"] == "match"
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()
    for order, code in [(f"@{tmp_path / 'a'}", 0), ("raster", 1)]:
        simctl(*job, "--order", order, "-o", again, "--overwrite", program=OPTIMISED)
        simctl("diff", save, again, "--layers=blocks", code=code, program=OPTIMISED)


def test_a_save_too_long_for_one_tile_gets_one_order(tmp_path):
    save, order, again = tmp_path / "world", tmp_path / "order", tmp_path / "again"
    job = ["gen", "--seed=42", "--area=0,-5:59,-4", "--status=features"]
    simctl(*job, "--order=shuffle:9", "--world", save, program=OPTIMISED)
    found = scores(save, "--recover-order", order)
    assert counts(found[BLOCKS])["blocks"]["compared"] == 120 * 98304
    assert order.read_text().count("# gen") == 2
    simctl(*job, f"--order=@{order}", "-o", again, program=OPTIMISED)
    simctl("diff", save, again, "--layers=blocks", program=OPTIMISED)


@needs_captures
@pytest.mark.parametrize("ore", ["deepslate_redstone_ore", "deepslate_diamond_ore"])
def test_a_moved_vein_is_wrong_where_it_was_and_where_it_is(fresh, ore):
    with Chunk(fresh, -3, -1) as chunk:
        blocks = chunk.blocks(-64)
        vein = [
            (x, y, z)
            for (x, y, z), name in blocks.items()
            if name == ore and blocks.get((x, y + 3, z)) == "deepslate"
        ][:4]
        moved = [(x, y + 3, z) for x, y, z in vein]
        for old, new in zip(vein, moved, strict=True):
            chunk.put(old, "deepslate")
            chunk.put(new, ore)
    case = scores(fresh, *VANILLA, code=1)[BLOCKS]
    assert case["verdict"] == "differs" and len(vein) > 1
    assert wrong_blocks(case) == len(vein + moved) and set(places(case)) <= set(vein + moved)
    assert case["features"][0]["name"].startswith(f"minecraft:ore_{ore.split('_')[1]}")


@needs_captures
def test_a_wrong_run_gives_its_chunk_its_seed_and_the_placement_that_parts(fresh):
    with Chunk(fresh, -3, -1) as chunk:
        blocks = chunk.blocks(-64) | chunk.blocks(-48)
        pos = next(pos for pos, name in blocks.items() if name == "deepslate_redstone_ore")
        chunk.put(pos, "deepslate", axis="y")
    case = sanitized_scores(fresh, *VANILLA, code=1)[BLOCKS]
    [wrong] = [each for each in case["features"] if each["fails"]]
    first, name = wrong["first"], wrong["name"].removeprefix("minecraft:")
    assert (wrong["wrong"], wrong["wrong_blocks"], tuple(first["position"])) == (1, 1, pos)
    assert abs(first["column"][0] - pos[0]) <= 3 and abs(first["column"][1] - pos[2]) <= 3
    chunk = "--chunk={},{}".format(*first["chunk"])
    shown = simctl("show", "features", "--seed=8937560540281452535", chunk, *VANILLA).stdout
    assert f"{name}, seed {first['seed']}," in shown
    [finding] = case["findings"]
    assert finding.startswith(f"{name} is wrong in 1 of {wrong['confirmed'] + 1} certain runs")
    assert f"seed {first['seed']}, placement {first['placement']} " in finding


@needs_captures
def test_a_block_that_nothing_places_is_put_down_to_nothing(fresh):
    with Chunk(fresh, -3, -1) as chunk:
        chunk.put((-40, 200, -8), "gold_block")
    case = scores(fresh, *VANILLA, code=1)[BLOCKS]
    assert [each["kind"] for each in case["features"] if each["fails"]] == ["unknown"]
    assert places(case) == [(-40, 200, -8)]


@needs_captures
def test_what_a_jigsaw_turns_into_can_rot():
    """The game left air at (-225, -51, 87) and (-235, -51, 114), where jigsaws had stood."""
    area = ("--dimension=overworld", "--area=-15,5:-15,7")
    case = scores(CAPTURES / "worlds/26.2-nether", *VANILLA, *area)[BLOCKS]
    city = features(case)["ancient_city"]
    assert (city["confirmed"], city["undecided"]) == (3, 0)


@needs_captures
def test_faults_are_found_among_the_differences_of_a_world_that_has_ticked(tmp_path):
    save = copy_of(CAPTURES / "worlds/26.2-spawn-b-village", tmp_path)
    chunks = read_region(save / REGIONS / "r.0.-2.mca").values()
    chest = next(
        tuple(entity[axis].value for axis in "xyz")
        for chunk in chunks
        if chunk["Status"].value == "minecraft:full" and not chunk["InhabitedTime"].value
        for entity in chunk["block_entities"]
        if entity["id"].value == "minecraft:chest"
    )
    cell = tuple(axis & ~3 for axis in chest)
    with Chunk(save, chest[0] >> 4, chest[2] >> 4) as chunk:
        chunk.put(chest, "air")
        chunk.put_biome(cell, "minecraft:the_void")
    found = scores(save, *VANILLA, code=1)
    assert found[BLOCKS]["verdict"] == found["overworld biomes"]["verdict"] == "differs"
    assert places(found[BLOCKS]) == [chest]
    assert found[BLOCKS]["features"][0]["kind"] == "structure"
    assert found[BLOCKS]["differences"][0]["actual"].startswith("minecraft:chest[")
    assert counts(found[BLOCKS])["explained by ticks"]["masked"] > 0
    assert counts(found[BLOCKS])["blocks"]["masked"] > 0
    assert places(found["overworld biomes"]) == [cell]
    assert counts(found["overworld biomes"])["biome cells"]["differ"] == 1


def test_one_cell_of_block_light_and_one_column_of_a_heightmap_are_found(flat):
    save, top = flat
    with Chunk(save, 0, 0) as chunk:
        chunk.put_block_light((2, top, 3), 7)
        chunk.tag["Heightmaps"]["OCEAN_FLOOR"].value[0] += 1
    with Chunk(save, 1, 0) as chunk:
        chunk.put_block_light((21, top, 6), 1)
    found = sanitized_scores(save, code=1)
    assert places(found["light"]) == [(2, top, 3)]
    assert places(found["light at the edge"]) == [(21, top, 6)]
    assert counts(found["light at the edge"])["chunks' block light"]["compared"] == 8
    assert places(found["overworld heightmaps"]) == [(0, top + 1, 0)]
    assert found[BLOCKS]["verdict"] == "match"


def test_no_tick_explains_a_block_that_nothing_made(flat):
    save, top = flat
    names = ["fire", "gravel", "obsidian", "bubble_column", "vine", "lava", "water"]
    with Chunk(save, 0, 0) as chunk:
        chunk.put((8, top - 1, 8), "dirt")
        for x, name in enumerate(names):
            chunk.put((2 * x, top, 13), name)
    assert wrong_blocks(sanitized_scores(save, code=1)[BLOCKS]) == len(names) + 1


@needs_captures
def test_a_block_that_the_game_does_not_have_is_wrong(fresh):
    with Chunk(fresh, -3, -1) as chunk:
        for section in chunk.tag["sections"]:
            for entry in section["block_states"]["palette"] if "block_states" in section else []:
                if entry["Name"].value in ("minecraft:stone", "minecraft:deepslate_diamond_ore"):
                    entry["Name"].value = "mod:rock"
    found = sanitized_scores(fresh, *VANILLA, code=1)
    assert found[BLOCKS]["pairs"][0]["expected"] == "mod:rock"
    assert counts(found["overworld heightmaps"])["heightmap columns"]["masked"] == 4 * 256


@needs_captures
def test_a_structure_is_judged_by_the_blocks_that_it_wrote(tmp_path):
    # Chunk (-11, 11) holds the start of a mineshaft.
    save, job = tmp_path / "world", ["--seed=13579", "--area=-12,10:-10,12", "--order=raster"]
    simctl("gen", *job, *VANILLA, "--world", save, program=OPTIMISED)
    with Chunk(save, -11, 11) as chunk:
        for section in chunk.tag["sections"]:
            for entry in section["block_states"]["palette"] if "block_states" in section else []:
                if entry["Name"].value == "minecraft:cave_air":
                    entry["Name"].value = "mod:glass"
    case = scores(save, *VANILLA, code=1)[BLOCKS]
    assert case["evidence"] == "previous run" and case["pairs"][0]["actual"] == "minecraft:cave_air"
    mineshaft = features(case)["mineshaft_mesa"]
    assert (mineshaft["kind"], mineshaft["wrong"]) == ("structure", 1) and mineshaft["confirmed"]


@needs_captures
def test_too_many_undecided_runs_fail_although_none_is_certain(tmp_path):
    """A fungus reads so widely that each run which parts leaves its neighbours in doubt."""
    save, pack = tmp_path / "world", tmp_path / "pack"
    placement = [{"type": "count_on_every_layer", "count": 7}, {"type": "biome"}]
    fungi = {"feature": "crimson_fungus", "placement": placement}
    write_pack(pack, {"data/minecraft/worldgen/placed_feature/crimson_fungi.json": fungi})
    job = ["--seed=3270447568912029277", "--dimension=the_nether", "--area=2,-50:9,-43"]
    fast("gen", *job, *VANILLA, "--pack", pack, "--order=shuffle:102", "--world", save)
    case = scores(save, *VANILLA, code=1)["the_nether blocks"]
    fungi = features(case)["crimson_fungi"]
    assert wrong_blocks(case) == 0 and fungi["undecided"] > fungi["most_undecided"]
    assert "crimson_fungi is undecided in" in case["findings"][0]
    scores(save, *VANILLA, "--pack", pack)


def test_a_control_is_made_alike_on_any_number_of_threads(tmp_path):
    """The built-in pack's forests, with every tree taken out of the save."""
    save = tmp_path / "world"
    fast("gen", "--seed=42", "--area=5,-8:9,-4", "--order=shuffle:9", "--world", save)
    for x in range(5, 10):
        for z in range(-8, -3):
            with Chunk(save, x, z) as chunk:
                for section in chunk.tag["sections"]:
                    for entry in (
                        section["block_states"]["palette"] if "block_states" in section else []
                    ):
                        if entry["Name"].value.endswith(("_log", "_leaves")):
                            entry.clear()
                            entry["Name"] = nbt.TAG_String("minecraft:air")
    one = scores(save, "--threads=1", code=1)[BLOCKS]
    assert sanitized_scores(save, "--threads=3", code=1)[BLOCKS] == one


@pytest.mark.parametrize("status", ["biomes", "noise", "surface", "carvers", "features", "full"])
def test_each_chunk_is_generated_to_the_status_that_it_has(tmp_path, status):
    save = tmp_path / "world"
    job = ["--seed=42", "--area=8,-6:10,-4", "--status", status]
    simctl("gen", *job, "--world", save, program=OPTIMISED)
    found = scores(save)
    assert counts(found["overworld biomes"])["biome cells"]["compared"] == 9 * 1536
    assert not [name for name, case in found.items() if case["verdict"] in ("differs", "defect")]
    assert (BLOCKS in found) == (status != "biomes")


@needs_captures
@pytest.mark.parametrize("preset", ["flat", "amplified", "large_biomes"])
def test_the_settings_are_read_from_the_save(tmp_path, preset):
    save, job = tmp_path / "world", ["--seed=5", "--area=40,40:41,41", "--status=surface"]
    simctl("gen", *job, *VANILLA, "--preset", preset, "--world", save, program=OPTIMISED)
    (drop_rings(save) / "simctl.json").unlink()
    assert scores(save, *VANILLA)[BLOCKS]["verdict"] == "match"
    settings = nbt.NBTFile(str(save / SETTINGS))
    generator = settings["data"]["dimensions"]["minecraft:overworld"]["generator"]
    if preset == "flat":
        generator["settings"]["layers"][1]["height"].value += 1
    else:
        generator["settings"].value = "minecraft:overworld"
    settings.write_file()
    assert scores(save, *VANILLA, code=1)[BLOCKS]["verdict"] == "differs"


def test_a_save_without_its_seed_is_not_measured(flat):
    save, _ = flat
    settings = nbt.NBTFile(str(save / SETTINGS))
    del settings["data"]["seed"]
    settings.write_file()
    provenance = json.loads((save / "simctl.json").read_text())
    del provenance["seed"]
    (save / "simctl.json").write_text(json.dumps(provenance))
    blocks = sanitized_scores(save, code=3)["blocks"]
    assert blocks["verdict"] == "not measured" and "seed" in blocks["reason"]


def test_a_save_of_another_version_is_told_so(flat):
    save, _ = flat
    for x in (-1, 0, 1):
        for z in (-1, 0, 1):
            with Chunk(save, x, z) as chunk:
                chunk.tag["DataVersion"].value = 4189
    version = sanitized_scores(save, code=3)["version"]
    assert "another version" in version["reason"] and "4189" in version["reason"]
    assert version["counts"][0]["masked"] == 9


def test_an_order_is_recovered_from_one_dimension_of_one_save(flat, tmp_path):
    (save, _), order = flat, tmp_path / "order"
    assert "one saved world" in refusal("check", "--recover-order", order)
    assert "one saved world" in refusal("check", save / "level.dat", save, "--recover-order", order)
    assert str(tmp_path) in refusal("check", save, "--recover-order", tmp_path)
    shutil.copytree(save / REGIONS, save / REGIONS.replace("overworld", "the_end"))
    assert "--dimension" in refusal("check", save, "--recover-order", order)
    assert not order.exists()
    scores(save, "--dimension=overworld", "--recover-order", order)
    assert "\n0 0\n" in order.read_text()


@needs_captures
def test_an_iceberg_with_a_block_exactly_on_its_circle():
    """Whether that block is inside, and so every later draw, hangs on the last bit of a sine."""
    area = ("--dimension=overworld", "--area=-5,-2:-4,-1")
    case = scores(CAPTURES / "worlds/26.2-wide", *VANILLA, *area)[BLOCKS]
    assert case["verdict"] == "match" and counts(case)["blocks"]["compared"] > 0
