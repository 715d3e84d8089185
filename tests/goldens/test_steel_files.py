"""The forms that Steel's files of hashes take."""

import json

import pytest
from support import CAPTURES, OPTIMISED, PACK, needs_captures, result, simctl

STAGES = CAPTURES / "worldgen/steel/chunk_stage_hashes.json"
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
    capture, chunks = excerpt("minecraft:overworld", [0])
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
