import shlex
import shutil
from xml.etree import ElementTree

import pytest
from corpus.regions import read_region, write_region
from support import (
    CAPTURES,
    first_difference,
    needs_captures,
    refusal,
    result,
    simctl,
    write_session,
)


@pytest.fixture
def run(tmp_path):
    def of(name, *steps, options=()):
        simctl("replay", write_session(tmp_path / "s", *steps), "-o", tmp_path / name, *options)
        return tmp_path / name

    return of


def test_one_flipped_block_is_named_with_both_states(tmp_path):
    simctl(
        "gen", "--seed=1", "--area=0,0:1,1", "-o", tmp_path / "corpus", "--world", tmp_path / "w"
    )
    region = tmp_path / "w/dimensions/minecraft/overworld/region/r.0.0.mca"
    chunks = read_region(region)
    floor = next(each for each in chunks[1]["sections"] if each["Y"].value == -4)["block_states"]
    other = floor["palette"][1]["Name"].value
    floor["data"].value[0] ^= 1 << 4 * 5  # the sixth block, at four bits each
    write_region(region, chunks)
    case = result("diff", tmp_path / "corpus", tmp_path / "w", code=1)["cases"][0]
    found = case["differences"][0]
    assert (found["chunk"], found["section"], found["position"]) == ([1, 0], -4, [21, -64, 0])
    assert (found["expected"], found["actual"].split("[")[0]) == ("minecraft:bedrock", other)
    assert case["counts"][0] == {"unit": "blocks", "compared": 4 * 98304, "differ": 1, "masked": 0}
    assert case["pairs"] == [{"expected": found["expected"], "actual": found["actual"], "count": 1}]
    assert first_difference(*shlex.split(case["reproduce"])[1:]) == found


def test_runs_that_end_alike_still_part_at_a_tick(run):
    early = run("early", 3, "setblock 1 2 3 stone", 7)
    late = run("late", 4, "setblock 1 2 3 stone", 6, options=["--digests-only"])
    found = first_difference("diff", early, late)
    assert (found["tick"], found["position"], found["expected"], found["actual"]) == (
        3,
        [1, 2, 3],
        "minecraft:stone",
        "minecraft:air",
    )


def test_missing_chunks_differ_and_no_common_chunk_is_no_pass(tmp_path):
    for name, area in [("a", "0,0:1,0"), ("b", "1,0:2,0"), ("c", "9,9:9,9")]:
        simctl("gen", "--seed=1", "--area", area, "--status=carvers", "-o", tmp_path / name)
    assert first_difference("diff", tmp_path / "a", tmp_path / "b")["actual"] == "missing"
    simctl("diff", tmp_path / "a", tmp_path / "b", "--common")
    simctl("diff", tmp_path / "a", tmp_path / "c", code=3)
    simctl("diff", tmp_path / "a", tmp_path / "a", "--layers=sky_light", code=3)


def test_an_incomparable_golden_says_so(tmp_path):
    for seed in "12":
        simctl("gen", "--seed", seed, "--radius=0", "-o", tmp_path / seed, "--digests-only")
    assert "seed differs" in simctl("diff", tmp_path / "1", tmp_path / "2", code=1).stdout


def test_an_allowed_difference_is_a_defect_until_strict(run, tmp_path):
    diff = ["diff", run("a"), run("b", "setblock 0 0 0 stone"), "--allow", tmp_path / "allow"]
    (tmp_path / "allow").write_text('[{"case": "*/b against *", "reason": "known"}]')
    assert result(*diff)["cases"][0]["verdict"] == "defect"
    simctl(*diff, "--strict", code=1)
    (tmp_path / "allow").write_text('[{"case": "*"}]')
    assert "reason" in refusal(*diff)


def test_a_name_stays_text_in_every_format(run):
    name = "<b>&\"'$(x) # SKIP\x01\nok 2"
    diff = ["diff", run("plain"), run(name, "setblock 0 0 0 stone"), "--layers=blocks"]
    assert shlex.split(result(*diff, code=1)["cases"][0]["reproduce"])[3].endswith(name)
    suite = ElementTree.fromstring(simctl(*diff, "--format=junit", code=1).stdout)
    assert (suite.get("failures"), suite[0][0].tag) == ("1", "failure")
    assert "<b>&\"'$(x)" in suite[0].get("name")
    tests = [
        line
        for line in simctl(*diff, "--format=tap", code=1).stdout.splitlines()[2:]
        if line[0] != "#"
    ]
    assert len(tests) == 1
    assert tests[0].startswith("not ok 1")
    assert " # SKIP" not in tests[0]


def dim_light(kind):
    def change(chunk):
        next(
            section
            for section in chunk["sections"]
            if kind in section and -4 <= section["Y"].value < 20
        )[kind].value[0] ^= 1

    return change


def rename_biome(chunk):
    next(section for section in chunk["sections"] if "biomes" in section)["biomes"]["palette"][
        0
    ].value = "mod:moor"


def raise_heightmap(chunk):
    chunk["Heightmaps"]["OCEAN_FLOOR"].value[0] ^= 1


def delay_tick(chunk):
    chunk["fluid_ticks"][0]["t"].value += 1


def change_spawner(chunk):
    next(entity for entity in chunk["block_entities"] if "SpawnCount" in entity)[
        "SpawnCount"
    ].value = 9


def move_start(chunk):
    chunk["structures"]["starts"].tags[0]["ChunkX"].value += 1


@needs_captures
@pytest.mark.parametrize(
    ("change", "subject"),
    [
        (dim_light("BlockLight"), "block_light"),
        (dim_light("SkyLight"), "sky_light"),
        (rename_biome, "biomes"),
        (raise_heightmap, "OCEAN_FLOOR"),
        (delay_tick, "ticks"),
        (change_spawner, ".SpawnCount"),
        (move_start, ".ChunkX"),
    ],
)
def test_a_fault_in_any_layer_of_a_vanilla_chunk_is_found(tmp_path, change, subject):
    region = CAPTURES / "worlds/26.2-spawn-b/dimensions/minecraft/overworld/region/r.-1.-1.mca"
    for index, chunk in reversed([*read_region(region).items()]):
        write_region(tmp_path / "before" / region.name, {index: chunk})
        try:
            change(chunk)
        except (StopIteration, IndexError, KeyError):
            continue
        write_region(tmp_path / "after" / region.name, {index: chunk})
        break
    assert first_difference("diff", tmp_path / "before", tmp_path / "after")["subject"].endswith(
        subject
    )
    (tmp_path / "golden").write_text(simctl("digest", tmp_path / "before").stdout)
    shutil.rmtree(tmp_path / "before")
    simctl("diff", tmp_path / "golden", tmp_path / "after", code=1)


def test_a_damaged_chunk_hides_no_other(tmp_path):
    for seed in 1, 2:
        simctl(
            "gen",
            f"--seed={seed}",
            "--area=0,0:1,0",
            "--status=noise",
            "--world",
            tmp_path / str(seed),
        )
    region = tmp_path / "2/dimensions/minecraft/overworld/region/r.0.0.mca"
    data = bytearray(region.read_bytes())
    data[8300] ^= 0xFF
    region.write_bytes(data)
    rest, damage = result("diff", tmp_path / "1", tmp_path / "2", code=2)["cases"]
    assert (rest["differences"][0]["chunk"], rest["counts"][0]["compared"]) == ([1, 0], 98304)
    assert damage["verdict"] == "error"
    assert "r.0.0.mca: chunk (0, 0)" in damage["reason"]
    damage, *others = result("check", tmp_path / "2", code=2)["cases"]
    assert "r.0.0.mca: chunk (0, 0)" in damage["reason"]
    blocks = [count for case in others for count in case["counts"] if count["unit"] == "blocks"]
    assert [(count["compared"], count["differ"]) for count in blocks] == [(98304, 0)]


def test_a_run_with_empty_chunks_matches_its_own_digest_file(tmp_path):
    session = write_session(tmp_path / "s.jsonl", "setblock 0 64 0 stone")
    run, digests = tmp_path / "run", tmp_path / "digests"
    simctl("replay", session, "-o", run)
    simctl("replay", session, "-o", digests, "--digests-only")
    simctl("diff", run, digests)
    simctl("diff", digests, run)
    # The same light in a save was really stored, so a chunk without it differs.
    (tmp_path / "of_a_save").write_text(digests.read_text().replace('"run"', '"save"', 1))
    assert first_difference("diff", tmp_path / "of_a_save", run)["subject"] == "sky_light"
