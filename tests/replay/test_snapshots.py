"""Snapshots, traces and probes: none of them may change a run."""

import csv
import json

from support import CAPTURES, ROOT, needs_captures, query, refusal, result, simctl, write_session

EXAMPLE = ROOT / "docs/examples/piston.jsonl"


def run(session, path, *options):
    simctl("replay", session, "-o", path, "--digests-only", *options)
    return path.read_text()


@needs_captures
def test_saving_and_restoring_at_every_tick_of_the_big_door_changes_no_digest(tmp_path):
    folder = CAPTURES / "ticks/cases/door_6x6_inworld"
    case, steps, tick = json.loads((folder / "case.json").read_text()), [], 0
    for click in case["inputs"]:
        steps += [
            click["tick"] - tick,
            {"use": [a + b for a, b in zip(case["origin"], click["pos"], strict=True)]},
        ]
        tick = click["tick"]
    session = write_session(
        tmp_path / "s",
        {"build": str(folder / "structure.snbt"), "at": case["origin"], "placement": "loaded"},
        *steps,
        ticks=case["ticks"],
    )
    plain = run(session, tmp_path / "a")
    assert plain.count("moving_piston") > 500
    assert run(session, tmp_path / "b", "--reload-every=1") == plain


def test_a_run_goes_on_from_a_snapshot_taken_in_mid_stroke(tmp_path):
    simctl("replay", EXAMPLE, "--until=6", "--snapshot", tmp_path / "snap", code=3)
    whole = result("replay", EXAMPLE)["digest"]
    assert result("replay", EXAMPLE, "--restore", tmp_path / "snap", code=3)["digest"] == whole
    assert "seed" in refusal(
        "replay", write_session(tmp_path / "s", 9, seed="2"), "--restore", tmp_path / "snap"
    )
    (tmp_path / "cut").write_bytes((tmp_path / "snap").read_bytes()[:-9])
    assert "cut" in refusal("replay", EXAMPLE, "--restore", tmp_path / "cut")


def test_a_snapshot_of_format_1_opens_whole():
    samples = ROOT / "tests/replay/samples"
    done = result("replay", samples / "1.session", "--restore", samples / "1.snapshot", code=3)
    later, earlier = done["cases"]
    assert (later["verdict"], later["counts"][0]["compared"]) == ("match", 2)
    assert "snapshot" in earlier["reason"]


def test_a_saved_world_keeps_its_ticks_block_entities_and_entities(play, tmp_path):
    first = write_session(
        tmp_path / "first",
        "fill 0 63 0 5 63 0 barrel",
        "setblock 0 64 0 hopper{Items:[{Slot:0b,id:stick,count:5}]}",
        "setblock 3 70 0 sand",
        "setblock 5 64 0 stone_button[face=floor]",
        {"use": [5, 64, 0]},
        6,
    )
    simctl("replay", first, "--world", tmp_path / "save")
    play(
        13,
        ([5, 64, 0], "stone_button[powered=true]"),
        1,
        ([5, 64, 0], "stone_button[powered=false]"),
        30,
        ([3, 64, 0], "sand"),
        query("data get block 0 63 0 Items[0].count", 5),
        world={"save": "save"},
    )


def test_a_trace_leads_from_a_change_back_to_its_cause(tmp_path):
    simctl(
        "replay",
        EXAMPLE,
        "--trace",
        tmp_path / "trace",
        "--trace-box=2,64,0:4,64,0",
        "--trace-ticks=5:8",
    )
    lines = [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]
    assert {line["tick"] for line in lines} == {5, 6, 8}
    assert {line["at"][0] for line in lines if line["did"] != "input"} == {2, 3, 4}
    queued = next(line for line in lines if line["did"] == "queue_event")
    update = next(line for line in lines if line["n"] == queued["cause"]["n"])
    assert (update["source"], update["cause"]["line"]) == ("minecraft:lever", 10)
    landed = next(
        line
        for line in lines
        if line["did"] == "change" and line["block"] == "minecraft:slime_block"
    )
    assert (landed["phase"], landed["cause"]["did"]) == ("block_entities", "block_entity")


def test_probes_write_a_row_for_each_tick(tmp_path):
    simctl("replay", EXAMPLE, "--probe=2,64,0", "--probe=900,0,0", "--csv", tmp_path / "csv")
    rows = list(csv.DictReader((tmp_path / "csv").read_text().splitlines()))
    assert [row["power 2 64 0"] for row in rows] == ["0"] * 5 + ["15"] * 36
    assert rows[6]["state 2 64 0"] == "minecraft:sticky_piston[extended=true,facing=east]"
    assert rows[6]["power 900 0 0"] == ""


def test_no_output_replaces_an_input_or_another_output(tmp_path):
    session = write_session(tmp_path / "s")
    assert "s" in refusal("replay", session, "--trace", session)
    assert "two outputs" in refusal(
        "replay", session, "--trace", tmp_path / "x", "--snapshot", tmp_path / "x"
    )
