"""Scenarios, and the check of recordings: it must match what is equal, and nothing else."""

import re
import shutil

import pytest
from support import CAPTURES, PACK, ROOT, needs_captures, result, simctl

RECORDINGS = CAPTURES / "recordings"
RECORDED_PACK = ("--pack", CAPTURES / "26.3/pack-26.3-rebuilt.zip")
ANVIL = (ROOT / "docs/examples/anvil.scenario.txt").read_text()


def replay(folder, scenario, *options, code=0):
    (folder / "scenario.txt").write_text(scenario)
    return simctl("replay", folder / "scenario.txt", "--game=26.3", *options, code=code)


def judged(folder, recordings, code):
    """Checks them all at once. Each is a scenario, its checkpoints and perhaps their file's name."""
    for name, (scenario, lines, *file) in recordings.items():
        (folder / name).mkdir()
        (folder / name / "scenario.txt").write_text(scenario)
        (folder / name / (file[0] if file else "checkpoints.txt")).write_text(lines)
    cases = result("check", folder, *RECORDED_PACK, code=code)["cases"]
    return {case["name"].rsplit("/", 1)[1]: case for case in cases}


def test_a_scenario_prints_values_as_java_does(tmp_path):
    printed = replay(
        tmp_path,
        """level void
        preload 0
        note two  words
        spawn_item a stone 0.001 100 1e7 0.0001 -0.0 12345678.5 3 rot=0.1
        block 1 0 1 chest
        be_nbt 1 0 1 {own:{"a:b":[1.5f, 2.0f], c:[L;1L], d:'say "x"'}}
        level_seed 0
        entity_counter 40
        dump entities be:1,0,1 be:2,0,2 rng:level counter
        kill a
        dump entities entity:a""",
    ).stdout.splitlines()
    assert printed[0] == "# two  words"
    assert "pos=0.001,100.0,1.0E7 delta=1.0E-4,-0.0,1.23456785E7 rot=0.1,0.0" in printed[1]
    assert """own:{"a:b":[1.5f,2.0f],c:[L;1L],d:'say "x"'}""" in printed[2]
    assert printed[3:6] == ["BE 2 0 2 -", f"RNG level {0x5DEECE66D}", "COUNTER 40"]
    assert printed[6:] == [printed[1].replace("alive=1", "alive=0")]


def test_an_entity_is_seeded_from_its_name(tmp_path):
    name_hash = (1125899906842597 * 31 + ord("a")) * 1181783497276652981
    state = (name_hash ^ 0xF4914F6CDD1D ^ 0x5DEECE66D) % 2**48
    for _ in range(4):  # The UUID takes two longs.
        state = (state * 0x5DEECE66D + 11) % 2**48
    printed = replay(tmp_path, "preload 0\nspawn a falling_block 0 0 0\ndump rng:a").stdout
    assert printed == f"RNG a {state}\n"


@pytest.mark.parametrize(
    ("line", "code", "complaint"),
    [
        ("block 0 x 0 stone", 2, 'scenario.txt:2: "x" is not a whole number'),
        ("velocity nobody 0 0 0", 2, "no entity is called nobody"),
        ("fill 0 0 0 9999 9 9999 stone", 2, "the box is over the limit"),
        ("tick_chunk 0 0 2000000000", 2, "over the limit"),
        ("preload 33", 2, "the radius must be"),
        ("raid_waves hard 1 1", 3, "line 2: the scenario command raid_waves is not supported"),
        ("dump raids", 3, "the dump raids is not supported"),
    ],
)
def test_a_line_that_cannot_be_run_is_named(tmp_path, line, code, complaint):
    assert complaint in replay(tmp_path, f"preload 0\n{line}", code=code).stderr


def test_a_recording_needs_the_pack_of_its_version(tmp_path):
    (tmp_path / "scenario.txt").write_text(ANVIL)
    (tmp_path / "checkpoints.txt").write_text("T 1")
    assert "needs the vanilla data pack of 26.3" in simctl("check", tmp_path, code=3).stdout
    if PACK.exists():
        assert "the pack is of 26.2" in simctl("check", tmp_path, "--pack", PACK, code=3).stdout


@needs_captures
def test_each_verdict_is_earned(tmp_path):
    whole = replay(tmp_path, ANVIL, *RECORDED_PACK).stdout
    (tmp_path / "scenario.txt").unlink()
    first = next(line for line in whole.splitlines() if line.startswith("E "))
    landed = "EV level_event r=64.0 ex=0 type=1031 pos=0,-60,0 data=0 global=0"
    wrong = first.replace("time=1", "time=2")
    pig = ANVIL.replace("# An", "#").replace("entity_seed anvil 1", "spawn pig pig 9 -60 9")
    matching = {
        "whole": (ANVIL, whole, "output.txt"),
        "whole as checkpoints": (ANVIL, whole),
        "by line": (ANVIL, f"@ 9 all ^E\nT 1\n{first}\n@ 10\n{landed}\n@ 7 all ^EV"),
        "by tick": (ANVIL, f"T 1\n{first}\n@ line 10 tick 3: dump\n{landed}"),
        "with a mob": (pig, f"@ 10\n{landed}"),
    }
    differing = {
        "field": (ANVIL, f"@ 9\nT 1\n{wrong}"),
        "other tick": (ANVIL, f"T 2\n{first}"),
        "other line": (ANVIL, f"@ 9\n{landed}"),
        "other order": (ANVIL, f"@ 10\n{landed}\nB 0 -60 0 minecraft:anvil[facing=north]"),
        "extra line": (ANVIL, "@ 10 all ^EV"),
        "extra in whole": (ANVIL, whole.replace(landed, ""), "output.txt"),
        "short line": (ANVIL, f"T 1\n{first.removesuffix(' drop=true')}"),
        "past the end": (ANVIL, "@ 99 all ."),
        "before a stop": (ANVIL + "raid_waves", f"@ 9\n{wrong}"),
    }
    unmeasured = {
        "empty": (ANVIL, "@ 10", "no checkpoints"),
        "verb": (ANVIL + "raid_waves\ndump events", f"T 1\n{first}\n@ 12 all .", "raid_waves"),
        "dump": (ANVIL + "dump raids", "@ 11 all .", "the dump raids"),
        "new field": (ANVIL, f"T 1\n{first} mood=3", "the field mood"),
        "feedback": (ANVIL + "time 5", "@ 11\nC Set the time", "the feedback of a command"),
        "mob": (pig, f"@ 9\nT 1\n{wrong}", "the AI of a pig"),
    }
    broken = {"heading": (ANVIL, "@ here"), "filter": (ANVIL, "@ 9 all (")}
    everything = matching | differing | broken | {k: v[:2] for k, v in unmeasured.items()}
    cases = judged(tmp_path, everything, code=2)
    assert {name: case["verdict"] for name, case in cases.items()} == (
        dict.fromkeys(matching, "match")
        | dict.fromkeys(differing, "differs")
        | dict.fromkeys(unmeasured, "not measured")
        | dict.fromkeys(broken, "error")
    )
    for name, (_, _, reason) in unmeasured.items():
        assert reason in cases[name]["reason"]
    assert cases["whole"]["evidence"] == "vanilla"
    difference = cases["field"]["differences"][0]
    assert (difference["tick"], difference["expected"], difference["actual"]) == (1, wrong, first)
    assert difference["subject"] == "the field time (line 9)"


@needs_captures
def test_a_recording_differs_with_another_seed(tmp_path):
    for name in "blk_fbc_fire_spread", "blk_amethyst_budding":
        shutil.copytree(RECORDINGS / "blocks" / name, tmp_path / name)
    (tmp_path / "NAMES.txt").write_text("a list that is no capture")
    assert result("check", tmp_path, *RECORDED_PACK)["summary"]["match"] == 2
    for path in tmp_path.glob("*/scenario.txt"):
        path.chmod(0o644)
        path.write_text(re.sub(r"level_seed \d+", "level_seed 1", path.read_text()))
    cases = result("check", tmp_path, *RECORDED_PACK, code=1)["cases"]
    assert [case["verdict"] for case in cases] == ["differs", "differs"]


@needs_captures
def test_a_match_says_if_the_server_skipped_its_chunks_tasks():
    names = "blk_vib_wool", "blk_proj_chorus"
    report = result("check", *(RECORDINGS / "blocks" / name for name in names), *RECORDED_PACK)
    said = ["chunks wait" in str(case.get("notes")) for case in report["cases"]]
    assert said == [True, False]


@needs_captures
def test_a_second_run_that_stops_early_does_not_hide_a_difference(tmp_path):
    # The wheat breaks for lack of light, unless the light is stale. Then no item has that name.
    scenario = """level flat
        preload 1
        fill -2 -60 -2 2 -58 2 stone
        block 0 -61 0 farmland
        block 0 -60 0 air
        block 0 -59 0 air
        tick 1
        block 0 -60 0 wheat
        block 0 -59 0 stone
        tick 1
        kill item#1
        dump blocks:0,-59,0,0,-59,0"""
    [printed] = replay(tmp_path, scenario, *RECORDED_PACK).stdout.splitlines()
    (tmp_path / "scenario.txt").unlink()
    wrong = printed.replace("stone", "dirt")
    cases = judged(tmp_path, {"dark": (scenario, wrong + "\n", "output.txt")}, code=1)
    assert cases["dark"]["verdict"] == "differs"
