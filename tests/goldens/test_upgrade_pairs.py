"""The check of upgrade pairs: entities before and after the game upgraded them."""

import gzip
import json

import pytest
from support import CAPTURES, needs_captures, result, simctl

FRAME = {
    "kind": "entity",
    "from_data_version": 4189,
    "to_data_version": 4440,
    "before": '{id:"minecraft:item_frame",TileX:1,TileY:2,TileZ:3,Pos:[1d,2d,3d]}',
    "after": '{id:"minecraft:item_frame",block_pos:[I;1,2,3],Pos:[1.5d,2d,3d],ItemRotation:0b}',
}


def write_pairs(path, *pairs):
    text = "".join(json.dumps(pair) + "\n" for pair in pairs).encode()
    path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)
    return path


def counts(case):
    return {count["unit"]: (count["differ"], count["masked"]) for count in case["counts"]}


def test_a_pair_stops_at_its_own_version_and_reports_what_it_masks(tmp_path):
    early = FRAME | {"to_data_version": 4313, "after": FRAME["before"]}
    doubtful = FRAME | {"template": "a", "other_outcomes": 1, "after": "{id:a}"}
    write_pairs(tmp_path / "any_name.jsonl.gz", FRAME, early, doubtful)
    (case,) = result("check", tmp_path)["cases"]
    assert counts(case) == {"pairs": (0, 1), "tags": (0, 2)}
    assert "tags masked, 1: an entity moves" in case["notes"]


def test_a_mask_covers_no_other_value_type_or_kind_of_pair(tmp_path):
    changes = [
        ("[I;1,2,3]", "[I;1,2,4]"),
        ("Rotation:0b", "Rotation:1b"),
        ("[1.5d,2d,3d]", "[1f,2f,3f]"),
        ("block_pos:[I;1,2,3],", ""),
    ]
    pairs = [FRAME | {"after": FRAME["after"].replace(*change)} for change in changes]
    unknown = FRAME | {"from_data_version": 3465, "before": "{id:boat,Type:teak}"}
    unknown["after"] = '{id:"minecraft:oak_boat",Type:teak}'
    path = write_pairs(tmp_path / "pairs", *pairs, FRAME | {"template": "a"}, unknown)
    frames, others = result("check", path, code=1)["cases"]
    assert counts(frames)["pairs"] == (5, 0)
    assert frames["differences"][0]["subject"] == "block_pos (line 1, 4189 to 4440)"
    assert others["differences"][0]["actual"] == "an old boat of the wood teak"


@pytest.mark.parametrize("fault", [{"after": "{"}, {"kind": "item"}, {"to_data_version": 1}])
def test_a_bad_line_is_an_error_that_names_it(tmp_path, fault):
    path = write_pairs(tmp_path / "pairs.jsonl", FRAME, FRAME | fault)
    assert f"{path}:2" in simctl("check", path, code=2).stdout


@needs_captures
def test_the_games_pairs_match_but_for_those_on_the_allow_list():
    cases = result("check", "--captures", CAPTURES, "--tag", "upgrades")["cases"]
    assert len(cases) == 99
    assert not [note for case in cases for note in case["notes"] if "allow-list" in note]
