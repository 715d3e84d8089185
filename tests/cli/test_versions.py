"""How the version of the game is settled."""

import json

import pytest
from support import refusal, result, simctl, write_manifest, write_pack

JOB = ["gen", "--seed=1", "--radius=0", "--status=biomes"]


def jar(tmp_path, name, data_version):
    files = {"version.json": {"id": name, "world_version": data_version}, "data/a/b.txt": ""}
    return write_pack(tmp_path / f"{name}.jar", files)


def game_of(tmp_path, *options):
    simctl(*JOB, *options, "-o", tmp_path / "corpus", "--overwrite")
    return result("digest", tmp_path / "corpus")["provenance"]["game"]


@pytest.mark.parametrize(
    ("name", "data_version", "game"),
    [("1.21.11", 4671, "1.21.11"), ("26.1.2", 4790, "26.1"), ("26.3", 5023, "26.3")],
)
def test_a_jar_or_the_option_names_the_version(tmp_path, name, data_version, game):
    assert game_of(tmp_path, "--pack", jar(tmp_path, name, data_version)) == game
    assert game_of(tmp_path, "--game", name) == game


def test_with_neither_it_is_26_2(tmp_path):
    assert game_of(tmp_path) == "26.2"


def test_versions_that_disagree_are_told_so(tmp_path):
    old, new = jar(tmp_path, "26.1", 4786), jar(tmp_path, "26.3", 5023)
    assert "26.3.jar is of Minecraft 26.3, not 26.1" in refusal(*JOB, "--pack", new, "--game=26.1")
    assert "26.3.jar is of Minecraft 26.3, not 26.1" in refusal(*JOB, "--pack", old, "--pack", new)


def test_a_version_that_is_not_simulated_is_refused(tmp_path):
    assert "simulates 26.3, 26.2, 26.1 and 1.21.11" in refusal(*JOB, "--game", "1.20.1")
    said = refusal(*JOB, "--pack", jar(tmp_path, "1.21.1", 3955), code=3)
    assert "is of Minecraft 1.21.1 (data version 3955)" in said


def test_an_overlay_applies_by_the_versions_own_pack_format(tmp_path):
    overlay = {"directory": "new", "min_format": 121, "max_format": 121}
    meta = {"pack": {"min_format": 94, "max_format": 121}, "overlays": {"entries": [overlay]}}
    files = {"pack.mcmeta": meta, "new/data/minecraft/dimension/overworld.json": "{"}
    pack = write_pack(tmp_path / "pack.zip", files)
    simctl(*JOB, "--pack", pack, "--game=26.1")
    assert "new/data/minecraft/dimension" in refusal(*JOB, "--pack", pack, "--game=26.3")


def test_a_row_of_a_suite_may_have_its_own_pack_or_game(tmp_path):
    made = {"simctl": JOB, "expected": {"simctl": JOB}}
    rows = [
        {"name": "jar", "pack": jar(tmp_path, "26.3", 5023).name, **made},
        {"name": "game", "game": "26.1", **made},
        {"name": "plain", **made},
    ]
    write_manifest(*rows, path=tmp_path / "simctl.json")
    simctl("check", "--suite", tmp_path / "simctl.json", "--keep", tmp_path / "kept")
    games = {
        path.parent.name: result("digest", path)["provenance"]["game"]
        for path in (tmp_path / "kept").glob("*/actual*")
        if path.suffix != ".log"
    }
    assert games == {"jar": "26.3", "game": "26.1", "plain": "26.2"}
    (tmp_path / "simctl.json").write_text(
        json.dumps({"simctl_suite": 1, "rows": [rows[1] | {"game": "9"}]})
    )
    assert "unknown game version" in refusal("check", "--suite", tmp_path / "simctl.json")
