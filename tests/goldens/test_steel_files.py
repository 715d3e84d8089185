"""The forms that Steel's files of hashes take."""

import json

import pytest
from support import CAPTURES, OPTIMISED, PACK, needs_captures, result, simctl

STAGES = CAPTURES / "worldgen/steel/chunk_stage_hashes.json"
REBUILT = CAPTURES / "26.3/pack-26.3-rebuilt.zip"
OLDER = CAPTURES / "older/pack-26.1.zip"
HEADING = "# Seed 13579.\ndimension\tx\tz\tprefix\n"


def cases_of(path, *arguments, code=0):
    return result("check", path, "--pack", PACK, *arguments, code=code, program=OPTIMISED)["cases"]


def excerpt(dimension, indices):
    capture = json.loads(STAGES.read_text())
    chunks = [capture["dimensions"][dimension]["chunks"][i] for i in indices]
    for chunk in chunks:
        del chunk["stages"]["minecraft:light"]
    capture["dimensions"] = {dimension: {"chunks": chunks}}
    return capture, chunks


def write(path, capture):
    path.write_text(json.dumps(capture))
    return path


@needs_captures
def test_an_excerpt_is_decorated_with_its_whole_cluster(tmp_path):
    capture, _ = excerpt("minecraft:the_nether", [11, 55])
    cases = cases_of(write(tmp_path / "hashes.json", capture))
    assert [case["counts"][0]["compared"] for case in cases] == [2] * 4
    capture["chunk_sample_seed"] += 1
    cases = cases_of(write(tmp_path / "hashes.json", capture), code=1)
    assert [case["verdict"] for case in cases] == ["match"] * 3 + ["differs"]


@needs_captures
def test_features_in_no_known_order_are_not_measured(tmp_path):
    capture, chunks = excerpt("minecraft:overworld", [99])
    flat = {"seed": capture["seed"], "chunks": chunks}
    for unknown in flat, capture | {"chunk_generation_order": "spiral"}:
        *terrain, features = cases_of(write(tmp_path / "hashes.json", unknown), code=3)
        assert [case["verdict"] for case in terrain] == ["match"] * 3
        assert "order" in features["reason"]


@needs_captures
def test_a_table_of_prefixes_is_found_in_a_folder_and_bites(tmp_path):
    _, chunks = excerpt("minecraft:the_end", [3, 44])
    rows = [f"the_end\t{c['x']}\t{c['z']}\t{c['stages']['minecraft:features'][:8]}" for c in chunks]
    (tmp_path / "sources.tsv").write_text("path\trepository\n")
    (tmp_path / "table.tsv").write_text(HEADING + "\n".join(rows))
    assert [case["counts"][0]["compared"] for case in cases_of(tmp_path)] == [2]
    (tmp_path / "table.tsv").write_text(HEADING + "\n".join(rows) + "0000")
    assert [case["counts"][0]["differ"] for case in cases_of(tmp_path, code=1)] == [1]


@needs_captures
def test_the_pack_of_another_version_is_pointed_out():
    for name in "chunk_stage_hashes.json", "features_prefixes.tsv":
        [case] = cases_of(CAPTURES / "26.3" / name, code=3)
        assert "give the pack" in case["reason"]
    older = CAPTURES / "older/steel/chunk_stage_hashes-1.21.11.json"
    assert "seems to be of 1.21.11" in str(cases_of(older, "--area=0,0:0,0", code=1))


@needs_captures
@pytest.mark.parametrize(
    ("name", "pack", "area"),
    [
        ("26.3/chunk_stage_hashes.json", REBUILT, "5355,-23629:5364,-23620"),
        ("26.3/features_prefixes.tsv", REBUILT, "-418462,366791:-418453,366800"),
        ("older/steel/chunk_stage_hashes-26.1.json", OLDER, "5355,-23629:5355,-23620"),
    ],
)
def test_one_cluster_of_each_other_version(name, pack, area):
    result(
        "check", CAPTURES / name, "--pack", pack, f"--area={area}", "--strict", program=OPTIMISED
    )


@needs_captures
@pytest.mark.parametrize("broken", [None, "minecraft:carvers", "minecraft:terrain"])
def test_terrain_may_be_given_under_both_its_names(tmp_path, broken):
    capture = json.loads((CAPTURES / "26.3/chunk_stage_hashes.json").read_text())
    chunk = capture["dimensions"]["minecraft:the_nether"]["chunks"][0]
    terrain = chunk["stages"]["minecraft:terrain"]
    names = "minecraft:carvers", "minecraft:terrain"
    chunk["stages"] = {name: "0" * 32 if name == broken else terrain for name in names}
    capture["dimensions"] = {"minecraft:the_nether": {"chunks": [chunk]}}
    path = write(tmp_path / "hashes.json", capture)
    result("check", path, "--pack", REBUILT, code=1 if broken else 0, program=OPTIMISED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADING + "overworld\t1\t2\tabc\n", "table:3: expected a dimension"),
        (HEADING + "overworld\t1\t99999999999\t01234567\n", "table:3: expected a dimension"),
        (HEADING + "overworld\t1\t01234567\n", "table:3: expected a dimension"),
        ("dimension\tx\tz\tprefix\noverworld\t1\t2\t01234567\n", "Seed 42"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, text, message):
    (tmp_path / "table").write_text(text)
    assert message in simctl("check", tmp_path / "table", code=2).stderr
