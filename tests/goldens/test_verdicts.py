"""Exit 0 means that all that was asked for was measured, and matches, or was declared."""

import json
import shutil
from pathlib import Path

import pytest
from corpus.regions import read_region, write_region
from nbt import nbt
from support import (
    CAPTURES,
    ENVIRONMENT,
    OPTIMISED,
    PACK,
    ROOT,
    drop_rings,
    needs_captures,
    refusal,
    result,
    simctl,
    write_manifest,
    write_pack,
    write_session,
)

REGION = "dimensions/minecraft/overworld/region/r.0.0.mca"
FLAT = ["gen", "--seed=1", "--preset=flat", "--area=0,0:2,2"]
RIGHT, WRONG = ([0, 0, 0], "air"), ([0, 0, 0], "dirt")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """It is deep enough that there is no ../shared."""
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    monkeypatch.delitem(ENVIRONMENT, "SIMCTL_CAPTURES", raising=False)


@pytest.fixture
def save():
    simctl(*FLAT, "--world=save", program=OPTIMISED)
    return drop_rings(Path("save"))


def changed_copy(save, change):
    copy = shutil.copytree(save, Path("changed"))
    chunks = read_region(copy / REGION)
    for chunk in chunks.values():
        change(chunk)
    write_region(copy / REGION, chunks)
    return copy


def write_json(path, value):
    Path(path).write_text(json.dumps(value))
    return path


def verdicts(*words, **settings):
    return [case["verdict"] for case in result(*words, **settings)["cases"]]


def test_the_worst_case_decides():
    write_session(Path("right"), RIGHT)
    write_session(Path("wrong"), WRONG)
    write_session(Path("late"), "summon ender_dragon 0 0 0", 1, RIGHT)
    Path("broken").write_text(Path("right").read_text() + "{")
    for code, *names in (0,), (3, "late"), (1, "late", "wrong"), (2, "late", "wrong", "broken"):
        simctl("check", "right", *names, code=code)


@needs_captures
def test_a_save_whose_blocks_were_not_compared_does_not_pass():
    cases = result("check", CAPTURES / "worlds/26.2-spawn-b-fresh", code=3)["cases"]
    [skipped] = [case for case in cases if case["verdict"] != "match"]
    assert "--pack" in skipped["reason"] and skipped["evidence"] == "none"


def test_rightly_finding_no_structure_is_a_match(save):
    cases = result("check", save, "--strict")["cases"]
    assert [case["verdict"] for case in cases if "structure starts" in case["name"]] == ["match"]


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("b.jsonl", '{"simctl_session": 1, "seed"', 2),
        ("b.jsonl", '{"simctl_sesion": 1}', 2),
        ("b.jsonl", "", 2),
        ("deep/b.txt", '{"simctl_session": 1}\n{"tick": 0, "rn": "say"}', 2),
        ("b.json", '{"what": "ever"}', 3),
        ("README.md", "# Our machines", 0),
        ("simctl.json", '{"simctl_suite": 1, "rows": []}', 0),
    ],
)
def test_a_folder_passes_over_nothing_that_may_be_a_case(name, text, code):
    write_session(write_pack(Path("cases"), {name: text}) / "a.jsonl", RIGHT)
    done = simctl("check", "cases", code=code)
    assert (name in done.stdout + done.stderr) == bool(code)


def test_expectations_outside_the_ticks_that_ran_are_not_measured():
    session = write_session(Path("a.jsonl"), 1, RIGHT, 4, RIGHT, 3)
    assert verdicts("replay", session, "--until=5") == ["match"]
    assert verdicts("replay", session, "--until=4", "--snapshot=4", code=3)[1] == "not measured"
    assert verdicts("replay", session, "--restore=4", code=3) == ["match", "not measured"]
    simctl("sweep", session, "--until=4", "--positions=1", "--rotations=0", code=3)

    allow = write_json("allow", [{"case": "a.jsonl*", "unmeasured": True, "reason": "in halves"}])
    simctl("replay", session, "--until=4", "--allow", allow)
    simctl("replay", session, "--until=4", "--allow", allow, "--strict", code=3)
    simctl("replay", write_session(Path("b.jsonl"), 9), "--until=4")


def remove_biomes(chunk):
    for section in chunk["sections"]:
        section.pop("biomes", None)


def remove_light(chunk):
    chunk["isLightOn"].value = 0
    for section in chunk["sections"]:
        section.pop("SkyLight", None)


@pytest.mark.parametrize(
    ("change", "layer"),
    [
        (remove_biomes, "biomes"),
        (remove_light, "sky_light"),
        (lambda chunk: chunk.pop("Heightmaps"), "heightmaps"),
    ],
)
def test_a_layer_that_one_side_lacks(save, change, layer):
    lacking = changed_copy(save, change)
    Path("digests").write_text(simctl("digest", save).stdout)
    for expected in save, "digests":
        assert layer in simctl("diff", expected, lacking, code=1).stdout
        simctl("diff", expected, lacking, f"--layers=blocks,{layer}", code=1)
        simctl("diff", expected, lacking, "--layers=blocks", "--strict")
    assert layer in simctl("diff", lacking, save, code=3).stdout
    simctl("diff", lacking, lacking, f"--layers=blocks,{layer}", code=3)
    assert simctl("check", lacking, code=3).stdout.count("not measured  ")


def test_a_run_that_is_shorter_than_its_reference_is_no_match():
    session = write_session(Path("a"), 3, "setblock 0 0 0 dirt", 1, "setblock 0 0 0 air", 1)
    simctl("replay", session, "-o", "whole")
    simctl("replay", session, "-o", "short", "--until=2")
    simctl("diff", "whole", "short", "--layers=blocks", code=3)


def test_without_captures_the_built_in_suite_passes_on_what_needs_none():
    done = result("check", program=OPTIMISED)
    rows = {(row["verdict"], *row["evidence"]) for row in done["rows"]}
    assert rows == {("green", "previous run"), ("not measured",)}
    skipped = [case for case in done["cases"] if case["verdict"] != "match"]
    assert {(case["evidence"], case["declared"]) for case in skipped} == {("none", True)}
    assert "[vanilla]" not in simctl("check", "--verbose", program=OPTIMISED).stdout
    simctl("check", "--strict", code=3, program=OPTIMISED)


def test_captures_that_were_named_must_be_there():
    Path("empty").mkdir()
    for name in "absent", "empty":
        assert name in refusal("check", "--captures", name)
        assert name in simctl("check", code=2, SIMCTL_CAPTURES=name).stderr
    simctl("check", "empty", code=3)


@needs_captures
def test_every_row_of_the_built_in_suite_has_its_captures_and_its_count():
    """Its rows are optional, so a capture that was misspelt would go unnoticed."""
    suite = json.loads((ROOT / "goldens/data/suite.json").read_text())
    rows = [row for row in suite["rows"] if "check" in row]
    assert rows and all(row["measures"] > 0 for row in rows)
    lists = [[row["check"]] if isinstance(row["check"], str) else row["check"] for row in rows]
    names = [suite["pack"], *(name for each in lists for name in each)]
    assert [name for name in names if not (CAPTURES / name).exists()] == []
    assert all(
        each["count"] for each in json.loads((ROOT / "goldens/data/allow-list.json").read_text())
    )


@pytest.mark.parametrize(
    ("row", "code", "strict"),
    [
        ({"run": ["sh", "-c", "exit 77", "{out}"]}, 3, 3),
        ({"run": ["sh", "-c", "exit 77", "{out}"], "optional": True}, 0, 3),
        ({"run": ["mkdir", "{out}"]}, 1, 1),
        ({"run": ["mkdir", "{out}"], "optional": True}, 1, 1),
        ({"check": "absent"}, 2, 2),
        ({"check": "absent", "optional": True}, 0, 3),
        ({"check": "a", "skip": "later"}, 0, 3),
        ({"check": ["a", "b"], "measures": 2}, 0, 0),
        ({"check": ["a", "b"], "measures": 3}, 3, 3),
        ({"check": ["a", "b"], "measures": 3, "optional": True}, 3, 3),
    ],
)
def test_a_row_goes_unmeasured_only_if_it_says_that_it_may(row, code, strict):
    for name in "ab":
        write_session(Path(name), RIGHT)
    write_manifest({"name": "sound", "check": "a"}, {"name": "other", **row})
    simctl("check", code=code)
    simctl("check", "--strict", code=strict)


def test_an_entry_excuses_no_more_than_its_count():
    def check(wrong, code, **entry):
        write_session(Path("a"), RIGHT, *[WRONG] * wrong)
        allow = write_json("allow", [{"case": "a", "reason": "known", **entry}])
        return simctl("check", "a", "--allow", allow, code=code)

    assert "pins" not in check(2, 0, count=2).stdout
    assert "at 2, and it is now 3" in check(3, 1, count=2).stdout
    assert "at 2, and it is now 1" in check(1, 0, count=2).stdout
    check(3, 0)
    check(1, 1, unmeasured=True)
    for entry in {"cuont": 2}, {"count": 0}, {"count": 1.5}, {"count": 1, "unmeasured": True}:
        assert "allow" in check(1, 2, **entry).stderr


def test_an_entry_for_a_difference_does_not_excuse_a_case_that_was_not_measured():
    write_session(Path("a"), RIGHT)
    write_session(Path("b"), "summon ender_dragon 0 0 0", 1, RIGHT)
    for entry, code in ({}, 3), ({"unmeasured": True}, 0):
        allow = write_json("allow", [{"case": "b*", "reason": "known", **entry}])
        simctl("check", "a", "b", "--allow", allow, code=code)


@needs_captures
def test_the_built_in_list_is_for_the_built_in_suite_and_allow_replaces_it():
    name = "ticks/flint/merged/connectible/walls/fences_over_walls.json"
    write_pack(Path(), {name: (CAPTURES / name).read_text()})
    simctl("check", name, code=1)
    flint = ["check", "--captures", CAPTURES, "--row=Flint*"]
    assert verdicts(*flint, program=OPTIMISED).count("defect") == 4
    empty = ["--allow", write_json("allow", [])]
    assert verdicts(*flint, *empty, code=1, program=OPTIMISED).count("differs") == 4
    write_manifest({"name": "mine", "check": name})
    simctl("check", code=1)


@needs_captures
def test_a_machine_with_a_mob_is_not_measured_even_where_it_would_pass():
    [machine] = (CAPTURES / "ticks/lithium").glob("*/pathfinding_avoid_lava.snbt")
    [case] = result("check", machine, "--pack", PACK, code=3, program=OPTIMISED)["cases"]
    assert "mob" in case["reason"] and not case["counts"]


@needs_captures
def test_an_uncertain_case_is_not_measured_even_where_it_would_match():
    case = shutil.copytree(CAPTURES / "ticks/cases/door_push", "a", copy_function=shutil.copyfile)
    assert verdicts("check", case) == ["match"]
    about = Path(case, "case.json")
    write_json(about, json.loads(about.read_text()) | {"uncertain": True})
    assert verdicts("check", case, code=3) == ["not measured"]


@pytest.mark.parametrize(
    ("brands", "evidence"),
    [
        (["vanilla"], "vanilla"),
        (["vanilla", "fabric"], "vanilla"),
        (["Paper", "vanilla"], "patched vanilla"),
        (["vanilla", "Pumpkin"], "other implementation"),
        ([], "other implementation"),
    ],
)
def test_a_saves_evidence_is_that_of_the_servers_that_opened_it(save, brands, evidence):
    assert {case["evidence"] for case in result("check", save)["cases"]} == {"previous run"}
    (drop_rings(save) / "simctl.json").unlink()
    level = nbt.NBTFile(str(save / "level.dat"))
    listed = level["Data"]["ServerBrands"] = nbt.TAG_List(type=nbt.TAG_String)
    listed.extend(nbt.TAG_String(brand) for brand in brands)
    level.write_file()
    cases = result("check", save, code=3)["cases"]
    assert {case["evidence"] for case in cases if case["verdict"] == "match"} == {evidence}
