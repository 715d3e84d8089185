"""The game's tick captures, Flint's tests and Lithium's machines."""

import json
import re
import shutil
from pathlib import Path

import pytest
from support import CAPTURES, OPTIMISED, PACK, SANITIZED, first_difference, needs_captures, result

pytestmark = needs_captures
TICKS = CAPTURES / "ticks"


def verdicts(path, *options, code=0):
    # Each case loads the pack anew, which is slow under the sanitizers.
    done = result("check", path, *options, code=code, program=OPTIMISED if options else SANITIZED)
    return {Path(case["name"]): case["verdict"] for case in done["cases"]}


@pytest.mark.parametrize("options", [(), ("--pack", PACK)], ids=["built-in", "vanilla"])
@pytest.mark.parametrize(("folder", "count"), [("cases", 87), ("cases-entity-log", 18)])
def test_the_certain_cases_without_mob_ai_match_and_no_other_counts(folder, count, options):
    def verdict_due(path):
        case = json.loads((path / "case.json").read_text())
        return "not measured" if case["uncertain"] or "mob-ai" in case["tags"] else "match"

    found = verdicts(TICKS / folder, *options, code=3)
    assert found == {path: verdict_due(path) for path in found}
    assert list(found.values()).count("match") == count


@pytest.mark.parametrize(
    ("case", "name", "pattern", "replacement", "channel"),
    [
        ("door_push", "trace.json", r"extended=true", "extended=false", "block changes"),
        ("door_push", "trace.json", r'"neighbors_at"', '"neighbor"', "update requests"),
        ("door_3x3_flush", "trace.json", r'"run"', '"queue"', "block events"),
        ("door_3x3_flush", "trace.json", r'"VERY_HIGH"', '"HIGH"', "ticks waiting before"),
        ("door_3x3_flush", "trace.json", r'"param": 2', '"param": 3', "events waiting before"),
        ("item_into_hopper", "trace.json", r"2x", "3x", "inventory changes"),
        (
            "item_into_hopper",
            "trace.json",
            r"3\.4599999999999937",
            "3.459999999999994",
            "entity moves",
        ),
        ("piston_clip_sizes", "capture.log", r"vel=\(-0\.0", "vel=(0.0", "entity states"),
        ("piston_clip_sizes", "capture.log", r"(initial.*)stone", r"\1dirt", "placed blocks"),
    ],
)
def test_each_channel_bites(tmp_path, case, name, pattern, replacement, channel):
    shutil.copytree(TICKS / "cases" / case, tmp_path / case, copy_function=shutil.copyfile)
    path = tmp_path / case / name
    path.write_text(re.sub(pattern, replacement, path.read_text(), count=1))
    assert first_difference("check", tmp_path / case)["subject"].startswith(channel)


def test_what_a_random_draw_decided_is_masked_and_said():
    case = result("check", TICKS / "cases/dropper_eject")["cases"][0]
    assert sum(count["masked"] for count in case["counts"]) == 5
    assert "random" in case["notes"][0]


def test_flints_merged_fluid_and_connecting_tests():
    found = verdicts(TICKS / "flint/merged/fluids")
    found |= verdicts(TICKS / "flint/merged/connectible", code=1)
    assert len(found) == 36
    assert {path.name: verdict for path, verdict in found.items() if verdict != "match"} == {
        "fences_over_walls.json": "differs"
    }


def test_lithiums_hopper_comparator_item_and_minecart_machines_pass():
    found = verdicts(TICKS / "lithium", "--pack", PACK, code=1)
    wanted = [
        verdict
        for path, verdict in found.items()
        if re.match("hopper|comparator|item|cart|moving|armor", path.name)
    ]
    assert wanted == ["match"] * 25


def test_lava_pushes_twice_from_26_1_on():
    """The real 26.2 server is reported to fail this machine in its 56th tick, which is tick 55."""
    machine = TICKS / "lithium/26.2-gametest/lava_push_speed.snbt"
    assert list(verdicts(machine, "--game=1.21.11").values()) == ["match"]
    difference = first_difference("check", machine)
    assert difference["tick"] == 55
    assert "too quickly" in difference["actual"]


def test_a_machine_that_is_broken_fails(tmp_path):
    text = (TICKS / "lithium/26.2-gametest/lava_push_speed.snbt").read_text()
    (tmp_path / "m.snbt").write_text(text.replace("minecraft:lava", "minecraft:water"))
    assert (
        "too quickly" in first_difference("check", tmp_path / "m.snbt", "--game=1.21.11")["actual"]
    )
