"""A save's light and heightmaps: what the game leaves behind, and what it cannot have."""

import itertools
import shutil

import pytest
from nbt import nbt
from support import CAPTURES, drop_rings, fast, needs_captures

from goldens.saves import (
    FRESH,
    SETTINGS,
    VANILLA,
    Chunk,
    copy_of,
    counts,
    places,
    sanitized_scores,
    scores,
)

EDGE = "light at the edge"
STALE = "overworld stale sky light"


def generate(save, *options):
    """Writes the built-in flat world, and returns it with the y of its first air."""
    fast("gen", "--seed=1", "--preset=flat", *options, "--world", save)
    blocks = Chunk(drop_rings(save), 0, 0).blocks(-64)
    return save, min(y for (_, y, _), name in blocks.items() if name == "air")


@pytest.fixture
def flat(tmp_path):
    return generate(tmp_path / "flat", "--radius=1")


def forget_seed(save):
    for name in (SETTINGS, "level.dat", "simctl.json"):
        (save / name).unlink()


def nibble(pos):
    x, y, z = (axis % 16 for axis in pos)
    return y * 128 + z * 8 + x // 2, x % 2 * 4


def light(chunk, pos, kind="SkyLight"):
    index, shift = nibble(pos)
    return chunk.section(pos[1])[kind].value[index] >> shift & 15


def put_light(chunk, pos, level, kind="SkyLight"):
    section, (index, shift) = chunk.section(pos[1]), nibble(pos)
    if kind not in section:
        section[kind] = nbt.TAG_Byte_Array()
        section[kind].value = bytearray([0xFF if kind == "SkyLight" else 0] * 2048)
    section[kind].value[index] = section[kind].value[index] & ~(15 << shift) | level << shift


def put_lamp(save, pos, chunks):
    """Puts a light block of level 3 in the air, and stores its light in those chunks alone."""
    with Chunk(save, pos[0] >> 4, pos[2] >> 4) as chunk:
        chunk.put(pos, "light", level=3, waterlogged="false")
    for x, z in chunks:
        with Chunk(save, x, z) as chunk:
            for offset in itertools.product(range(-2, 3), repeat=3):
                near = tuple(a + b for a, b in zip(pos, offset, strict=True))
                if (near[0] >> 4, near[2] >> 4) == (x, z):
                    put_light(chunk, near, max(0, 3 - sum(map(abs, offset))), "BlockLight")


def set_last_update(save, chunks, tick):
    for x, z in chunks:
        with Chunk(save, x, z) as chunk:
            chunk.tag["LastUpdate"] = nbt.TAG_Long(tick)


def test_the_sky_passes_a_block_only_if_a_neighbour_wrote_it(flat):
    save, top = flat
    with Chunk(save, 0, 0) as chunk:
        chunk.put((1, top + 2, 5), "end_stone")
    found = sanitized_scores(save, code=1)
    assert found["light"]["summary"] == "1 chunk, 1 with stale sky light"
    assert places(found[STALE]) == [(1, top + 2, 5)]
    forget_seed(save)
    assert scores(save, code=3)["light"]["verdict"] == "match"


def test_the_sky_never_passes_terrain(flat):
    save, top = flat
    with Chunk(save, 0, 0) as chunk:
        put_light(chunk, (4, top - 1, 4), 15)
    assert places(scores(save, code=1)[STALE]) == [(4, top - 1, 4)]


def water(chunk, x, top):
    chunk.put((x, top, 5), "water", level=0)
    return (x, top, 5)


def down_to_bedrock(chunk, x, top):
    for y in range(-64, top):
        put_light(chunk, (x, y, 5), 15)
    return (x, -64, 5)


def one_cell_in_a_cave(chunk, x, top):
    chunk.put((x, top - 2, 5), "air")
    put_light(chunk, (x, top - 2, 5), 1)
    return (x, top - 2, 5)


def too_bright_under_a_roof(chunk, x, top):
    chunk.put((x, top + 1, 5), "stone")
    put_light(chunk, (x, top + 1, 5), 0)
    return (x, top, 5)


def too_dark(chunk, x, top):
    put_light(chunk, (x, top, 5), 14)
    return (x, top, 5)


def crown_of_own_tree(chunk, x, top):
    for y in range(top, top + 4):
        chunk.put((x, y, 5), "oak_log")
        put_light(chunk, (x, y, 5), 0)
    chunk.put((x, top + 4, 5), "oak_leaves")
    return (x, top + 4, 5)


@pytest.mark.parametrize(("case", "x"), [("light", 5), (EDGE, 21)])
@pytest.mark.parametrize(
    "plant",
    [
        water,
        down_to_bedrock,
        one_cell_in_a_cave,
        too_bright_under_a_roof,
        too_dark,
        crown_of_own_tree,
    ],
)
def test_wrong_sky_light_is_found_without_a_seed(flat, plant, case, x):
    save, top = flat
    forget_seed(save)
    with Chunk(save, x >> 4, 0) as chunk:
        where = plant(chunk, x, top)
    assert places(scores(save, code=1)[case]) == [where]


def test_light_is_judged_before_a_chunk_is_full(tmp_path):
    save, top = generate(tmp_path / "flat", "--radius=0", "--status=light")
    with Chunk(save, 0, 0) as chunk:
        where = too_dark(chunk, 5, top)
    assert places(scores(save, code=1)[EDGE]) == [where]


def test_light_from_a_missing_chunk_must_fade_as_light_does(flat):
    save, top = flat
    forget_seed(save)
    with Chunk(save, 1, 0) as chunk:
        put_light(chunk, (31, top + 3, 5), 2, "BlockLight")
    assert places(scores(save, code=1)[EDGE]) == [(31, top + 3, 5)]
    with Chunk(save, 1, 0) as chunk:
        for dx, dy, dz in [(-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]:
            put_light(chunk, (31 + dx, top + 3 + dy, 5 + dz), 1, "BlockLight")
    assert sanitized_scores(save, code=3)[EDGE]["verdict"] == "match"


def test_no_light_comes_from_an_unlit_neighbour_that_has_none_to_give(tmp_path):
    save, top = generate(tmp_path / "flat", "--area=0,0:2,2")
    forget_seed(save)
    with Chunk(save, 2, 1) as chunk:
        chunk.tag["Status"] = nbt.TAG_String("minecraft:initialize_light")
    assert scores(save, code=3)[EDGE]["verdict"] == "match"
    with Chunk(save, 1, 1) as chunk:
        put_light(chunk, (31, top + 3, 24), 1, "BlockLight")
    assert places(scores(save, code=1)[EDGE]) == [(31, top + 3, 24)]


def test_a_few_chunks_may_lack_a_neighbours_light_once_time_has_passed(tmp_path):
    save, top = generate(tmp_path / "flat", "--area=0,0:1,9")
    forget_seed(save)
    put_lamp(save, (15, top + 4, 8), [(0, 0)])
    assert scores(save, code=1)[EDGE]["differences"][0]["chunk"] == [1, 0]
    set_last_update(save, [(1, z) for z in range(10)], 100)
    for z in range(1, 9):
        put_lamp(save, (15, top + 4, z * 16 + 8), [(0, z)])
    summary = sanitized_scores(save, code=3)[EDGE]["summary"]
    assert summary == "20 chunks, 9 without a neighbour's light (at most 9 may be)"
    put_lamp(save, (15, top + 4, 152), [(0, 9)])
    assert counts(scores(save, code=1)[EDGE])["chunks' block light"]["differ"] == 10


def test_light_need_not_cross_between_regions_that_were_saved_at_different_times(flat):
    save, top = flat
    forget_seed(save)
    put_lamp(save, (-1, top + 4, 8), [(-1, 0)])
    assert scores(save, code=1)["light"]["verdict"] == "differs"
    set_last_update(save, [(-1, 0)], 100)
    assert scores(save, code=3)["light"]["summary"] == "1 chunk"


@pytest.mark.parametrize("status", ["noise", "surface", "carvers", "features"])
def test_the_terrains_heightmaps_are_checked_in_unfinished_chunks(tmp_path, status):
    save = tmp_path / "hills"
    fast("gen", "--seed=1", "--radius=1", "--status", status, "--world", save)
    assert scores(save)["overworld heightmaps"]["verdict"] == "match"
    with Chunk(save, 0, 0) as chunk:
        chunk.tag["Heightmaps"]["OCEAN_FLOOR_WG"].value[0] += 1
    (difference,) = scores(save, code=1)["overworld heightmaps"]["differences"]
    assert difference["subject"] == "OCEAN_FLOOR_WG"


def shaded_column(chunk):
    """Finds a column in the middle of a chunk that one leaf shades."""
    names = {pos: name for y in range(48, 112, 16) for pos, name in chunk.blocks(y).items()}
    for (x, y, z), name in names.items():
        if not name.endswith("_leaves") or min(x % 16, z % 16, -x % 16, -z % 16) < 2:
            continue
        floor = y
        while names[x, floor - 1, z] in ("air", "short_grass", "leaf_litter", "vine"):
            floor -= 1
        if floor < y and light(chunk, (x, y + 1, z)) == 15:
            return [(x, height, z) for height in range(floor, y + 1)]
    raise AssertionError("the chunk has no such column")


@needs_captures
def test_a_forest_floor_is_never_lit_through_the_chunks_own_tree(tmp_path):
    save = copy_of(FRESH, tmp_path)
    with Chunk(save, -3, -1) as chunk:
        column = shaded_column(chunk)
        for pos in column:
            put_light(chunk, pos, 15)
    found = scores(save, *VANILLA, code=1)
    assert places(found[STALE]) == [column[-1]]


@needs_captures
def test_a_played_world_has_stale_light_and_light_that_was_cut_off():
    found = scores(CAPTURES / "more-worlds/timelapse/tick-13765", code=3)["light"]
    assert found["verdict"] == "match"
    assert "18 with stale sky light, 3 without a neighbour's light" in found["summary"]


END = CAPTURES / "worlds/26.2-endcity"
END_REGIONS = "dimensions/minecraft/the_end/region"


@needs_captures
def test_the_ends_stale_light_is_under_islands_and_chorus_plants_of_neighbours():
    found = scores(END, *VANILLA, "--dimension=the_end")
    assert counts(found["the_end stale sky light"])["stale columns"]["compared"] > 100
    (finding,) = found["the_end heightmaps"]["findings"]
    assert "1 undecided" in finding and "x 1894, z 10976" in finding


@needs_captures
def test_no_other_low_height_is_undecided(tmp_path):
    """The undecided column is the seventh of its chunk, and the sixth has nothing above it."""
    save = tmp_path / "world"
    shutil.copytree(END / "data", save / "data")
    shutil.copyfile(END / "level.dat", save / "level.dat")
    (save / END_REGIONS).mkdir(parents=True)
    shutil.copyfile(END / END_REGIONS / "r.3.21.mca", save / END_REGIONS / "r.3.21.mca")
    with Chunk(save, 118, 686, END_REGIONS) as chunk:
        for slot in [
            slot for slot in chunk.region if max(abs(slot % 32 - 22), abs(slot // 32 - 14)) > 3
        ]:
            del chunk.region[slot]
        true = {kind: heights.value[0] for kind, heights in chunk.tag["Heightmaps"].items()}
    ground = ["OCEAN_FLOOR", "MOTION_BLOCKING", "MOTION_BLOCKING_NO_LEAVES"]
    for kinds, column in [(["OCEAN_FLOOR"], 6), (["WORLD_SURFACE"], 6), (ground, 5)]:
        with Chunk(save, 118, 686, END_REGIONS) as chunk:
            for kind, first in true.items():
                chunk.tag["Heightmaps"][kind].value[0] = first - ((kind in kinds) << 9 * column)
        found = scores(save, *VANILLA, "--area=118,686:118,686", code=1)["the_end heightmaps"]
        assert [x for x, _, _ in places(found)] == [118 * 16 + column]
