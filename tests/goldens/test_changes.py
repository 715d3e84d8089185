"""One seed under two versions or two stacks of packs: what changed, by stage and by feature."""

import json

import pytest
from support import (
    CAPTURES,
    PACK,
    ROOT,
    fast,
    needs_captures,
    refusal,
    result,
    simctl,
    write_pack,
    write_session,
)

BUILT_IN = ROOT / "worldgen/builtin"
JOB = ["gen", "--seed=1", "--radius=1", "--status=features"]
COAL = "data/simctl/worldgen/placed_feature/coal.json"
TUNNELS = "data/simctl/worldgen/configured_carver/tunnels.json"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def built_in(name):
    return json.loads((BUILT_IN / name).read_text())


def changes_of(report):
    changes = report["cases"][0]["changes"]
    stages = {stage["name"]: stage["arose"] for stage in changes["stages"]}
    return stages, {each["name"]: each["cause"] for each in changes["features"]}


def with_and_without(tmp_path, files, *more):
    pack = write_pack(tmp_path / "pack.zip", files)
    fast(*JOB, *more, "-o", "a")
    fast(*JOB, *more, "--pack", pack, "-o", "b")
    return ["a", "b", "--pack", pack]


def bigger_coal():
    coal = built_in(COAL)
    coal["feature"]["config"]["size"] = 30
    return {COAL: coal}


@pytest.mark.parametrize("order", ["positional", "patch", "raster"])
def test_a_changed_feature_is_told_from_those_that_it_affects(tmp_path, order):
    sides = with_and_without(tmp_path, bigger_coal(), "--order", order)
    stages, features = changes_of(result("diff", *sides, code=1))
    assert stages == {"biomes": 0, "noise": 0, "surface": 0, "carvers": 0}
    assert features.pop("simctl:coal") == "changed"
    assert set(features.values()) == {"affected"}


def test_a_new_feature_gives_those_after_it_other_seeds(tmp_path):
    files = {"data/simctl/worldgen/placed_feature/more.json": built_in(COAL)}
    for path in BUILT_IN.glob("data/*/worldgen/biome/*.json"):
        biome = json.loads(path.read_text())
        for step in biome.get("features", []):
            if "simctl:coal" in step:
                step.insert(step.index("simctl:coal"), "simctl:more")
        files[path.relative_to(BUILT_IN).as_posix()] = biome
    a, b, *pack = with_and_without(tmp_path, files)
    features = changes_of(result("diff", a, b, *pack, code=1))[1]
    assert (features["simctl:more"], features["simctl:coal"]) == ("added", "reseeded")
    assert "changed" not in features.values()
    assert changes_of(result("diff", b, a, *pack, code=1))[1]["simctl:more"] == "removed"


def test_a_changed_carver_is_put_down_to_its_stage(tmp_path):
    tunnels = built_in(TUNNELS)
    tunnels["config"]["probability"] = 1
    sides = with_and_without(tmp_path, {TUNNELS: tunnels})
    stages, features = changes_of(result("diff", *sides, code=1))
    assert [name for name, arose in stages.items() if arose] == ["carvers"]
    assert set(features.values()) == {"affected"}
    fast(*JOB, "--status=carvers", "-o", "c")
    fast(*JOB, "--status=carvers", "-o", "d", *sides[2:])
    tallies = result("diff", "c", "d", "--layers=blocks", code=1)["cases"][0]["counts"]
    assert [tally["differ"] for tally in tallies if tally["unit"] == "blocks"] == [
        stages["carvers"]
    ]


def test_the_threads_change_nothing_and_bisect_says_the_same(tmp_path):
    sides = with_and_without(tmp_path, bigger_coal())
    found = [
        result(*words, *sides, code=1)["cases"][0]["changes"]
        for words in (["diff", "--threads=1"], ["diff", "--threads=3"], ["bisect"])
    ]
    assert found[0] == found[1] == found[2]


def test_a_missing_pack_is_asked_for_and_another_seed_is_not_explained(tmp_path):
    sides = with_and_without(tmp_path, bigger_coal())
    assert "give the packs of both with --pack" in simctl("diff", "a", "b", code=1).stdout
    fast(*JOB, "--seed=2", "-o", "c")
    assert "changes" not in result("diff", "c", *sides[1:], code=1)["cases"][0]


def test_bisect_runs_one_job_with_two_packs(tmp_path):
    old = write_pack(tmp_path / "old", {COAL: built_in(COAL)})
    new = write_pack(tmp_path / "new.zip", bigger_coal())
    printed = simctl("bisect", "--good", old, "--bad", new, "--", *JOB, code=1).stdout
    assert "features that changed: simctl:coal (9)" in printed
    assert "first: stage features" in printed
    assert "with --bad" in refusal("bisect", "--overwrite", "--good", old, "--", *JOB)
    session = write_session(tmp_path / "s.jsonl", "setblock 0 0 0 stone", 1)
    simctl("bisect", "--overwrite", "--good", old, "--bad", new, "--", "replay", session)


@needs_captures
def test_from_26_2_to_26_3_the_terrain_and_the_sea_plants_change():
    newer = CAPTURES / "26.3/pack-26.3-rebuilt.zip"
    job = ["gen", "--seed=13579", "--area=-4,-4:-1,-1", "--status=features"]
    sides = ["--good", PACK, "--bad", newer]
    report = json.loads(fast("bisect", "--format=json", *sides, "--", *job, code=1).stdout)
    stages, features = changes_of(report)
    assert list(stages) == ["biomes", "noise", "surface", "terrain"]
    assert report["cases"][0]["differences"][0]["stage"] == "terrain"
    assert {name for name, cause in features.items() if cause == "changed"} == {
        "minecraft:seagrass_river"
    }
    assert "reseeded" in features.values()


def test_a_change_that_shows_only_on_an_earlier_feature_is_found(tmp_path):
    coal = built_in(COAL)
    in_granite = {"predicate_type": "block_match", "block": "granite"}
    coal["feature"]["config"]["targets"].append({"target": in_granite, "state": {"Name": "sponge"}})
    sides = with_and_without(tmp_path, {COAL: coal})
    assert changes_of(result("diff", *sides, code=1))[1]["simctl:coal"] == "changed"
