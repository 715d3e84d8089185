"""What ticks make of a generated world, and the pending ticks that a save must have."""

import pytest
from corpus.regions import read_region, write_region
from nbt import nbt
from support import CAPTURES, drop_rings, fast, needs_captures, write_session
from worldgen.feature_packs import block, flat_pack, placed

from goldens.saves import FRESH, VANILLA, Chunk, copy_of, counts, places, sanitized_scores, scores

TICKS = "overworld ticks"
PENDING = "overworld pending ticks"
AREA = "--area=0,0:1,0"

SPRING = (12, 0, 8)
FLOW = 112  # the blocks within 7 steps of the spring
SAND, LANDED = (2, 5, 1), (2, 0, 1)
LEAVES = (3, 8, 14)
BUBBLES = (1, -2, 12)


def at(feature, *positions):
    return placed(feature, {"type": "fixed_placement", "positions": positions})


def ticking(name):
    feature = block(name)
    feature["config"]["schedule_tick"] = True
    return feature


def spring(fluid):
    config = {"state": {"Name": fluid}, "valid_blocks": "stone", "rock_count": 1, "hole_count": 4}
    return {"type": "spring_feature", "config": config}


FEATURES = [
    at(block("stone"), (12, 1, 8)),
    at(spring("water"), SPRING),
    at(ticking("sand"), SAND),
    at(block("oak_log"), (2, 8, 14)),
    at(ticking("oak_leaves"), LEAVES),
    at(block("water"), BUBBLES),
    at(block("magma_block"), (1, -3, 12)),
]


class World:
    """A flat world with something of each kind to tick, saved after some steps of a session."""

    def __init__(self, folder, *steps, features=FEATURES):
        self.pack = flat_pack(folder, [features])[1:]
        self.save = folder / "world"
        if steps:
            steps = ("gamerule random_tick_speed 0", *steps)
            session = write_session(folder / "session.jsonl", *steps, world="generated")
            fast("replay", session, *self.pack, "--world", self.save)
        else:
            fast("gen", "--seed=1", "--radius=2", *self.pack, "--world", self.save)

    def check(self, code=0, area=AREA):
        return sanitized_scores(self.save, *self.pack, area, code=code)

    def chunk(self, x=0, z=0):
        return Chunk(self.save, x, z)

    def put(self, pos, name, **properties):
        with self.chunk(pos[0] >> 4, pos[2] >> 4) as chunk:
            chunk.put(pos, name, **properties)


def tick(name, pos, delay=0):
    tag = nbt.TAG_Compound()
    tag["i"] = nbt.TAG_String(f"minecraft:{name}")
    for key, value in zip("xyztp", (*pos, delay, 0), strict=True):
        tag[key] = nbt.TAG_Int(value)
    return tag


def set_ticks(chunk, kind, *ticks):
    chunk.tag[kind] = nbt.TAG_List(type=nbt.TAG_Compound)
    chunk.tag[kind].tags.extend(ticks)


def drop_marks(chunk):
    del chunk.tag["PostProcessing"]


def wrong(case):
    return {unit: count["differ"] for unit, count in counts(case).items() if count["differ"]}


def drain(chunk):
    for pos, name in chunk.blocks(0).items():
        if name == "water" and pos != SPRING:
            chunk.put(pos, "air")


def test_a_quiet_world_has_all_that_the_engine_changed(tmp_path):
    found = counts(World(tmp_path, 100).check()[TICKS])
    assert {unit: count["compared"] for unit, count in found.items()} == {
        "fluids": FLOW,
        "falling blocks": 2,
        "leaves": 1,
        "bubble columns": 1,
        "shape updates": 0,
    }


def test_a_world_that_never_ticked_keeps_its_ticks_and_marks(tmp_path):
    cases = World(tmp_path).check()
    assert TICKS not in cases
    found = {unit: count["compared"] for unit, count in counts(cases[PENDING]).items()}
    assert found == {"block ticks": 2, "fluid ticks": 1, "marks": 1}


def test_a_world_in_mid_path_needs_its_pending_ticks(tmp_path):
    world = World(tmp_path, 3, "forceload remove all", 100)
    assert counts(world.check()[TICKS])["fluids"]["masked"] == FLOW - 4
    with world.chunk() as chunk:
        set_ticks(chunk, "fluid_ticks")
    assert wrong(world.check(code=1)[TICKS]) == {"fluids": FLOW - 4}


def test_water_goes_no_further_than_the_worlds_age_allows(tmp_path):
    world = World(tmp_path, 30)
    world.check()
    level = nbt.NBTFile(world.save / "level.dat")
    level["Data"]["Time"].value = 3
    level.write_file(world.save / "level.dat")
    for path in drop_rings(world.save).rglob("region/*.mca"):
        chunks = read_region(path)
        for chunk in chunks.values():
            chunk["LastUpdate"].value = 3
        write_region(path, chunks)
    assert world.check(code=1)["overworld blocks"]["verdict"] == "differs"


def test_water_that_never_flowed_is_wrong(tmp_path):
    world = World(tmp_path, 100)
    for x in (0, 1):
        with world.chunk(x) as chunk:
            drain(chunk)
    case = world.check(code=1)[TICKS]
    assert wrong(case) == {"fluids": FLOW}
    assert f"should have changed {FLOW} more blocks" in case["findings"][0]


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([((14, 0, 8), "water", {"level": 3})], {"fluids": 1}),
        ([((19, 0, 8), "air", {})], {"fluids": 1}),
        ([(SAND, "sand", {}), (LANDED, "air", {})], {"falling blocks": 1}),
        ([(LANDED, "air", {})], {"falling blocks": 1}),
        ([(LEAVES, "oak_leaves", {"distance": 7})], {"leaves": 1}),
        ([(BUBBLES, "water", {})], {"bubble columns": 1}),
    ],
    ids=["level", "short", "hanging", "vanished", "unsettled", "no bubbles"],
)
def test_one_block_that_ticks_do_not_leave_is_wrong(tmp_path, edits, expected):
    world = World(tmp_path, 100)
    for pos, name, properties in edits:
        world.put(pos, name, **properties)
    case = world.check(code=1)[TICKS]
    assert wrong(case) == expected
    assert places(case) == [edits[0][0]]


def test_a_block_may_still_be_in_the_air(tmp_path):
    world = World(tmp_path, 8, "forceload remove all", 100)
    assert counts(world.check()[TICKS])["falling blocks"]["masked"] == 1


def test_lava_and_water_may_have_started_at_different_times(tmp_path):
    features = [
        at(block("stone"), (76, 1, 8), (83, 1, 8)),
        at(spring("lava"), (76, 0, 8)),
        at(spring("water"), (83, 0, 8)),
    ]
    outcomes = []
    for name, wait in (("together", 0), ("apart", 200)):
        (tmp_path / name).mkdir()
        steps = ("forceload add 48 0", wait, "forceload add 80 0", 300)
        world = World(tmp_path / name, *steps, features=features)
        world.check(area="--area=4,0:5,0")
        outcomes.append(world.chunk(4).blocks(0))
    assert outcomes[0] != outcomes[1]


def test_water_may_come_from_a_chunk_that_the_save_lacks(tmp_path):
    world = World(tmp_path, "setblock 15 0 24 water", 100)
    area = "--area=1,1:1,1"
    chunk = world.chunk(0, 1)
    assert places(world.check(code=1, area=area)["overworld blocks"])
    del chunk.region[32]
    write_region(chunk.path, chunk.region)
    world.check(area=area)
    # Only the levels that the engine gives can follow from it.
    world.put((18, 0, 24), "water", level=7)
    assert (18, 0, 24) in places(world.check(code=1, area=area)["overworld blocks"])


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda chunk: set_ticks(chunk, "fluid_ticks"), {"fluid ticks": 1}),
        (lambda chunk: chunk.tag["block_ticks"].tags.pop(), {"block ticks": 1}),
        (
            lambda chunk: chunk.tag["block_ticks"].tags.append(tick("stone", (9, -9, 9))),
            {"block ticks": 1},
        ),
        (
            lambda chunk: set_ticks(chunk, "fluid_ticks", tick("water", SPRING, 9999)),
            {"fluid ticks": 1},
        ),
    ],
    ids=["no fluid tick", "no block tick", "invented", "put off"],
)
def test_the_ticks_of_generation_must_be_kept(tmp_path, edit, expected):
    world = World(tmp_path)
    with world.chunk() as chunk:
        edit(chunk)
    assert wrong(world.check(code=1)[PENDING]) == expected


def test_marks_go_only_by_being_processed(tmp_path):
    world = World(tmp_path)
    with world.chunk() as chunk:
        drop_marks(chunk)
    assert places(world.check(code=1)[TICKS]) == [BUBBLES]
    world.put(BUBBLES, "bubble_column", drag="true")
    world.check()


def test_a_chunk_that_has_ticked_has_only_ticks_that_something_scheduled(tmp_path):
    world = World(tmp_path, 100)
    with world.chunk() as chunk:
        set_ticks(chunk, "fluid_ticks", tick("flowing_water", (13, 0, 8), 2))
    world.check()
    with world.chunk() as chunk:
        set_ticks(chunk, "fluid_ticks", tick("flowing_lava", (13, 0, 8), 2))
    assert places(world.check(code=1)[PENDING]) == [(13, 0, 8)]


@needs_captures
def test_the_games_own_ticks_and_marks_are_those_of_generation(tmp_path):
    assert counts(scores(FRESH, *VANILLA)[PENDING])["marks"]["compared"] > 2000
    world = copy_of(FRESH, tmp_path)
    with Chunk(world, -3, -1) as chunk:
        marks = max(chunk.tag["PostProcessing"], key=len)
        del marks.tags[1:]
    assert wrong(scores(world, *VANILLA, code=1)[PENDING])["marks"] > 0


@needs_captures
def test_the_game_post_processes_as_the_engine_does():
    """These chunks were seen but never ticked, so all that has changed is post-processing."""
    world = CAPTURES / "more-worlds/monument-bastions"
    cases = scores(world, *VANILLA, "--dimension=overworld", "--area=-190,200:-186,206")
    assert counts(cases[TICKS])["bubble columns"]["compared"] > 0
    assert counts(cases[PENDING])["fluid ticks"]["compared"] > 100


@needs_captures
def test_the_games_water_lava_and_gravel_end_as_the_engines_do():
    world = CAPTURES / "worlds/26.2-endcity"
    found = counts(
        scores(world, *VANILLA, "--dimension=overworld", "--area=-294,83:-291,92")[TICKS]
    )
    assert found["fluids"]["compared"] > 200
    assert found["falling blocks"]["compared"] > 50
