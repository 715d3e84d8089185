import json
import re
import shlex

import pytest
from support import CAPTURES, OPTIMISED, PACK, needs_captures, result, simctl

WORLDGEN = CAPTURES / "worldgen"
STAGES = WORLDGEN / "steel/chunk_stage_hashes.json"


def check(*arguments, **options):
    return result("check", "--pack", PACK, *arguments, **options)


def matching(done):
    return {
        case["name"].rsplit("/", 1)[1]: case["counts"][0]["compared"]
        for case in done["cases"]
        if case["verdict"] == "match"
    }


@needs_captures
def test_steels_hashes():
    """One cluster of the twenty. The suite has them all."""
    cluster = "--area=-292300,122122:-292291,122131"
    matched = matching(check(WORLDGEN / "steel", cluster, "--strict", program=OPTIMISED))
    assert list(matched.values()) == [100] * 18


@needs_captures
def test_lodestones_values_and_dumps():
    names = [path for path in WORLDGEN.glob("lodestone/*") if "structure" not in path.name]
    dumps = [path for path in names if "vegetation" not in path.name]
    assert len(matching(check(*dumps, "--strict"))) == 21


@needs_captures
def test_pumpkins_dumps():
    assert check(*WORLDGEN.glob("pumpkin/noise_*"), "--strict")["summary"]["match"] == 11
    assert len(matching(check(WORLDGEN / "pumpkin", code=1, program=OPTIMISED))) == 22


@needs_captures
@pytest.mark.parametrize(
    ("name", "pattern", "replacement"),
    [
        ("lodestone/rng_jvm.txt", r"(nextGaussian\.3 )\w", r"\g<1>1"),
        ("lodestone/mth_jvm.txt", r"(msin\.7 )\w", r"\g<1>1"),
        ("lodestone/noise_jvm.txt", r"(val\.3 )\w", r"\g<1>1"),
        ("lodestone/density_jvm.txt", r"(finalDensity\S+ )\w", r"\g<1>1"),
        ("lodestone/region_jvm.txt", r"(fd\S+ )\w", r"\g<1>1"),
        ("lodestone/density_chunk_jvm.txt", r"(3,70,5 )\w", r"\g<1>1"),
        ("lodestone/carver_plains_jvm.txt", r"(start\S+ )0", r"\g<1>1"),
        ("lodestone/carver_plains_jvm.txt", r"minecraft:stone", "minecraft:dirt"),
        ("lodestone/composed_seed42.txt", r"minecraft:stone", "minecraft:dirt"),
        ("lodestone/feature_ore_plains_jvm.txt", r"(\nore\.\S+ )minecraft:tuff", r"\1dirt"),
        ("lodestone/feature_ore_plains_jvm.txt", r"(ofh\S+ )6", r"\g<1>7"),
        ("lodestone/top_layer_snowy_plains_jvm.txt", r"(freeze\.\S+ \S+layers=)1", r"\g<1>2"),
        ("pumpkin/noise_no_blend_no_beard_0_0.chunk", r",1,", ",2,"),
        ("pumpkin/biome_mixer.json", r"-17", "-18"),
        ("pumpkin/multi_noise_sample_no_blend_no_beard_0_0_0.json", r"1182", "1183"),
        ("steel/biome_hashes.json", r'"0afd', '"1afd'),
    ],
)
def test_each_check_bites(tmp_path, name, pattern, replacement):
    broken = tmp_path / name.split("/")[1]
    broken.write_text(re.sub(pattern, replacement, (WORLDGEN / name).read_text(), count=1))
    narrowed = ["--area=-292300,122122:-292300,122125"] if "steel" in name else []
    cases = check(broken, *narrowed, code=1, program=OPTIMISED)["cases"]
    assert [case["verdict"] for case in cases].count("differs") == 1


@needs_captures
@pytest.mark.parametrize("stage", ["noise", "surface", "carvers", "features", "light"])
def test_a_wrong_stage_hash_bites(tmp_path, stage):
    capture = json.loads(STAGES.read_text())
    chunks = capture["dimensions"]["minecraft:the_nether"]["chunks"][:100]
    capture["dimensions"] = {"minecraft:the_nether": {"chunks": chunks}}
    chunks[11]["stages"][f"minecraft:{stage}"] = "0" * 32
    (tmp_path / "hashes.json").write_text(json.dumps(capture))
    cases = check(tmp_path / "hashes.json", code=1, program=OPTIMISED)["cases"]
    [wrong] = [case for case in cases if case["verdict"] != "match"]
    assert (wrong["differences"][0]["stage"], wrong["counts"][0]["differ"]) == (stage, 1)
    again = result(*shlex.split(wrong["reproduce"])[1:], code=1, program=OPTIMISED)
    assert (again["summary"]["differs"], again["summary"]["match"]) == (1, 4)


@needs_captures
def test_without_the_pack_nothing_is_measured():
    assert "--pack" in simctl("check", STAGES, code=3).stdout


@needs_captures
@pytest.mark.parametrize("preset", ["flat", "amplified", "large_biomes"])
def test_each_preset_makes_its_own_terrain(preset):
    gen = ["gen", "--seed=1", "--pack", PACK, "--area=40,40:41,40", "--status=carvers"]
    assert result(*gen, "--preset", preset)["digest"] != result(*gen)["digest"]


@pytest.mark.parametrize("text", ["hello", '{"seed": 1', "xoro[1].nextShort.0 5", "[1, 2, 3]"])
def test_what_is_not_a_capture_is_an_error(tmp_path, text):
    (tmp_path / "file").write_text(text)
    assert str(tmp_path / "file") in simctl("check", tmp_path / "file", code=2).stderr
