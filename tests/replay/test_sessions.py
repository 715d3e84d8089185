import json
import subprocess

import pytest
from support import ROOT, SANITIZED, first_difference, query, refusal, result, simctl, write_session

WATER = ROOT / "docs/examples/water.jsonl"


def test_the_example_passes_and_fails_when_its_expectation_is_changed(tmp_path):
    assert result("replay", WATER)["summary"]["match"] == 1
    changed = tmp_path / "changed.jsonl"
    changed.write_text(WATER.read_text().replace("level=7", "level=6"))
    for command in ("replay", "check"):
        found = first_difference(command, changed)
        assert (found["tick"], found["position"], found["actual"]) == (
            60,
            [7, 64, 0],
            "minecraft:water[level=7]",
        )


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n"),
        lambda text: (
            text.replace(b"stone", b"Minecraft:STONE").replace(b"setblock", b"/SetBlock").strip()
        ),
        lambda text: text.replace(b'"42"', b"42"),
        lambda text: subprocess.check_output(["zstd", "-c"], input=text),
    ],
)
def test_a_session_as_users_save_it_runs_the_same(tmp_path, resave):
    (tmp_path / "s").write_bytes(resave(WATER.read_bytes()))
    assert result("replay", tmp_path / "s")["digest"] == result("replay", WATER)["digest"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("setblock 0 0 0 stoen", "stoen"),
        ("setblock 0 0 0 water[level=99]", "99"),
        ("setblock 0 999 0 stone", "outside this dimension"),
        ("setblock 900 0 0 stone", "forceload add 900 0"),
        ("fill -16 0 -16 31 300 31 stone", "max_block_modifications"),
        ("gamerule nothing true", "nothing"),
        ("dance", "dance"),
        ({"expcet": {}}, "expcet"),
        ({"tick": -1, "run": "forceload remove all"}, "tick"),
    ],
)
def test_a_bad_line_is_refused_by_its_number(tmp_path, step, cause):
    message = refusal("replay", write_session(tmp_path / "s.jsonl", step), "-o", tmp_path / "run")
    assert "s.jsonl:3" in message
    assert cause in message
    assert [path.name for path in tmp_path.iterdir()] == ["s.jsonl"]


@pytest.mark.parametrize("seed", [8937560540281452535, 2**53 + 1, -(2**63)])
def test_a_seed_that_a_double_would_round_is_read_exactly(tmp_path, seed):
    session = write_session(tmp_path / "s", seed=seed, comment='"seed": 9007199254740993}')
    assert result("replay", session)["provenance"]["seed"] == str(seed)


@pytest.mark.parametrize("seed", [2**63, 9e18, 0.5])
def test_a_number_that_is_no_seed_is_refused(tmp_path, seed):
    assert "seed: not a whole" in refusal("replay", write_session(tmp_path / "s", seed=seed))


@pytest.mark.parametrize("command", ["check", "sweep"])
def test_a_command_that_reads_a_session_twice_names_a_pipe_as_the_cause(command):
    script = '"$0" "$1" <(cat "$2")'
    done = simctl("-c", script, SANITIZED, command, WATER, program="bash", code=2)
    assert "a pipe that this command must read twice" in done.stderr


def test_an_unsupported_mechanic_is_named_and_never_a_pass(tmp_path):
    # The built-in pack lacks the island that a gateway needs to make its exit.
    steps = "setblock 0 0 0 end_gateway", "summon minecart 0.5 0 0.5", 3, ([0, 0, 0], "end_gateway")
    session = write_session(tmp_path / "s", *steps, dimension="the_end")
    assert "end_island" in result("replay", session, code=3)["cases"][0]["reason"]


def test_an_output_never_replaces_the_session(tmp_path):
    session = write_session(tmp_path / "s")
    assert "is an input" in refusal("replay", session, "-o", session)


def test_a_run_records_only_what_changed(tmp_path):
    session = write_session(tmp_path / "s", 10, "setblock 1 2 3 stone", 1000)
    simctl("replay", session, "-o", tmp_path / "run", "--digests-only")
    ticks = [
        line for line in (tmp_path / "run").read_text().splitlines() if line.startswith("  tick ")
    ]
    assert len(ticks) == 2
    layers = [moved["layer"] for moved in json.loads(ticks[1].removeprefix("  tick "))["digests"]]
    assert layers == ["blocks", *["sky_light"] * 5, "heightmaps"]  # its shadow reaches the bottom


def test_a_run_goes_on_from_its_own_save(tmp_path):
    simctl("replay", WATER, "--until=17", "--world", tmp_path / "save", code=3)
    rest = write_session(tmp_path / "rest", 43, world={"save": "save"})
    assert result("replay", rest)["digest"] == result("replay", WATER)["digest"]


def test_each_kind_of_world_has_its_ground(play):
    play(([0, -61, 0], "grass_block"), world="flat")
    play(
        ([0, -64, 0], "bedrock"),
        ([0, 10, 0], ["stone", "granite", "copper_ore"]),
        world="generated",
    )


def test_tickets_fade_with_distance(play):
    play(*({"expect": {"chunk_level": [1 + step, 0], "is": 31 + step}} for step in range(4)))


def test_a_save_carries_its_rules_time_and_weather_over(play, tmp_path):
    settings = ["gamerule random_tick_speed 7", "difficulty hard", "time set noon", "weather rain"]
    simctl("replay", write_session(tmp_path / "s", *settings, 5), "--world", tmp_path / "save")
    play(
        query("gamerule random_tick_speed", 7),
        query("difficulty", 3),
        query("time query daytime", 6005),
        "setblock 0 64 0 daylight_detector",
        20,
        ([0, 64, 0], "daylight_detector[power=12]"),
        world={"save": "save"},
    )
