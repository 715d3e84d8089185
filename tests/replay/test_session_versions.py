"""How a session's version is settled and recorded, and what each version refuses."""

import json
import shutil

import pytest
from support import refusal, result, simctl, write_pack, write_session


def game_of(*arguments):
    return result("replay", *arguments)["provenance"]["game"]


def jar(path, name, data_version):
    return write_pack(
        path, {"version.json": {"id": name, "name": name, "world_version": data_version}}
    )


def test_the_version_comes_from_the_jar_the_save_the_header_or_the_option(tmp_path):
    plain = write_session(tmp_path / "plain")
    assert game_of(plain) == "26.2"
    assert game_of(plain, "--pack", jar(tmp_path / "a.jar", "26.3", 5023)) == "26.3"
    assert game_of(write_session(tmp_path / "named", game="1.21.11")) == "1.21.11"
    assert game_of(plain, "--game=26.1.2", "--world", tmp_path / "save") == "26.1"
    saved = write_session(tmp_path / "saved", world={"save": "save"})
    assert game_of(saved) == "26.1"

    assert "the save is of Minecraft 26.1, but" in refusal("replay", saved, "--game=26.3")
    both = write_session(tmp_path / "both", world={"save": "save"}, game="26.2")
    assert "26.1, but the session is of 26.2" in refusal("replay", both)
    assert "a.jar is of Minecraft 26.3, not 26.1" in refusal(
        "replay", saved, "--pack", tmp_path / "a.jar"
    )
    assert "session is of Minecraft 1.21.11" in refusal("replay", tmp_path / "named", "--game=26.2")
    assert "unknown game version" in refusal("replay", write_session(tmp_path / "bad", game="1.8"))


def test_a_recording_names_its_version_and_an_older_one_is_of_the_default(tmp_path):
    session, recording = write_session(tmp_path / "s", 2), tmp_path / "recording.jsonl"
    simctl("replay", session, "--game=26.3", "--record", recording)
    assert game_of(recording) == "26.3"
    header, *rest = recording.read_text().splitlines()
    older = {key: value for key, value in json.loads(header).items() if key != "game"}
    recording.write_text("\n".join([json.dumps(older), *rest]))
    for options in ((), ("--record", tmp_path / "again.jsonl")):
        said = refusal("replay", recording, "--game=26.3", *options)
        assert "a recording that names no version is of Minecraft 26.2" in said


def test_a_snapshot_is_restored_only_in_its_own_version(tmp_path):
    session = write_session(tmp_path / "s", "setblock 0 90 0 sand", 9)
    simctl("replay", session, "--game=26.3", "--until=4", "--snapshot", tmp_path / "snap")
    restore = ("replay", session, "--restore", tmp_path / "snap")
    whole = result("replay", session, "--game=26.3")["digest"]
    assert result(*restore, "--game=26.3")["digest"] == whole
    assert "it is of Minecraft 26.3, and the session is of 26.2" in refusal(*restore)


def test_check_sweep_and_shrink_take_the_version(tmp_path):
    steps = ("setblock 0 64 0 poplar_log", ([0, 64, 0], "poplar_log"))
    session = write_session(tmp_path / "s.jsonl", *steps)
    simctl("check", session, "--game=26.3")
    simctl("sweep", session, "--game=26.3", "--positions=2", "--rotations=0")
    failing = write_session(tmp_path / "f.jsonl", steps[0], ([0, 64, 0], "air"))
    simctl("shrink", failing, "--game=26.3")
    assert "poplar_log" in (tmp_path / "f.min.jsonl").read_text()


@pytest.mark.parametrize(
    ("step", "name"),
    [
        ("setblock 0 64 0 poplar_log", "poplar_log"),
        ("execute if block 0 64 0 stone run setblock 0 64 0 red_shrub", "red_shrub"),
        ("setblock 0 64 0 chest{Items:[{id:red_cushion}]}", "red_cushion"),
        ("summon poplar_boat 0 64 0", "poplar_boat"),
        ("summon falling_block 0 64 0 {BlockState:{Name:straw_bed}}", "straw_bed"),
        ("kill @e[type=cushion]", "cushion"),
        ({"set": [0, 64, 0], "block": "poplar_log"}, "poplar_log"),
        ({"hotbar": 0, "item": "poplar_sign"}, "poplar_sign"),
        ({"build": "b.snbt", "at": [0, 64, 0]}, "poplar_log"),
        (([0, 64, 0], "poplar_log"), "poplar_log"),
        ("fill 0 64 0 0 64 0 air replace #new", "poplar_log"),
    ],
)
def test_what_came_later_is_refused_by_name(tmp_path, step, name):
    (tmp_path / "b.snbt").write_text(
        '{DataVersion:5023,size:[1,1,1],palette:["poplar_log"],data:[{pos:[0,0,0],state:"poplar_log"}]}'
    )
    pack = write_pack(
        tmp_path / "p.zip", {"data/minecraft/tags/block/new.json": {"values": ["poplar_log"]}}
    )
    session = write_session(tmp_path / "s", step)
    said = refusal("replay", session, "--pack", pack)
    assert f"Minecraft 26.2 has no {name}, which came in 26.3" in said


def test_an_upgraded_worlds_older_chunks_take_newer_blocks(tmp_path, play):
    session = write_session(tmp_path / "s", "setblock 1 64 0 stone")
    for game in ("26.2", "26.3"):
        simctl("replay", session, "--game", game, "--world", tmp_path / game)
    regions = "dimensions/minecraft/overworld/region"
    shutil.copytree(tmp_path / "26.2" / regions, tmp_path / "26.3" / regions, dirs_exist_ok=True)
    steps = ("setblock 0 64 0 poplar_log", 2, ([0, 64, 0], "poplar_log"), ([1, 64, 0], "stone"))
    play(*steps, world={"save": "26.3"}, options=("--reload-every=1",))
