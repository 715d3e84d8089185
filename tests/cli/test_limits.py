"""Input past a limit is refused with its cause, under a memory cap of 1 GiB."""

import gzip
import io
import os
import resource
import shutil
import subprocess
import zlib

import pytest
from nbt import nbt
from support import (
    ENVIRONMENT,
    OPTIMISED,
    ROOT,
    SANITIZED,
    result,
    simctl,
    write_pack,
    write_session,
)

GIB = 1 << 30
ORE = "data/simctl/worldgen/placed_feature/coal.json"
LAND = "data/simctl/worldgen/density_function/land.json"


def refusal(*arguments, stdin=None):
    done = subprocess.run(
        [OPTIMISED, *map(str, arguments), "--threads=2"],
        stdin=stdin,
        capture_output=True,
        text=True,
        env=ENVIRONMENT,
        timeout=600,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB)),
    )
    assert done.returncode == 2, done.stdout[-1000:] + done.stderr[-1000:]
    return done.stderr


def zstd_zeros(size):
    """A frame of blocks that each repeat one byte."""
    block = 1 << 17
    repeat, last = (((block << 3) | 2 | end).to_bytes(3, "little") + b"\0" for end in (0, 1))
    return b"\x28\xb5\x2f\xfd\0\x58" + repeat * (size // block - 1) + last


def with_build(tmp_path, content):
    (tmp_path / "build").write_bytes(content)
    return write_session(tmp_path / "s", {"build": "build", "at": [0, 0, 0]})


def test_what_unpacks_to_too_much(tmp_path):
    bomb, path = zstd_zeros(4 * GIB), tmp_path / "bomb"
    session = write_session(tmp_path / "s")
    for head, arguments in [
        (b"", ["replay"]),
        (b"SIMCTL\0C\0\0\0\1" + len(bomb).to_bytes(8, "big"), ["digest"]),
        (b"SIMCTL\0S\0\0\0\1", ["replay", session, "--restore"]),
    ]:
        path.write_bytes(head + bomb)
        assert "more than the limit" in refusal(*arguments, path)
    build = gzip.compress(bytes(257 << 20), 1)
    assert "limit of 256 MiB" in refusal("replay", with_build(tmp_path, build))


def test_what_unpacks_to_much_is_read_whole(tmp_path):
    session = write_session(tmp_path / "s", "setblock 0 0 0 stone")
    padded = session.read_bytes().replace(b"\n", b" " * (65 << 20) + b"\n", 1)
    (tmp_path / "z").write_bytes(subprocess.check_output(["zstd", "-1"], input=padded))
    assert (
        result("replay", tmp_path / "z", program=OPTIMISED)["digest"]
        == result("replay", session)["digest"]
    )


def test_a_file_that_is_too_large(tmp_path):
    with (tmp_path / "s").open("wb") as sparse:
        sparse.truncate(2 * GIB)
    assert "larger than the limit" in refusal("replay", tmp_path / "s")


def test_nesting(tmp_path):
    deep = 100_000
    session = write_session(tmp_path / "s", "summon pig 0 0 0 " + "{a:" * deep + "}" * deep)
    assert "deep" in refusal("replay", session)
    assert "deep" in refusal("replay", with_build(tmp_path, b"\n\0\0" * deep))
    pack = write_pack(tmp_path / "pack", {LAND: "[" * deep + "]" * deep})
    assert "land.json" in refusal("gen", "--seed=1", "--pack", pack)


def test_areas_and_fills(tmp_path):
    assert "limit" in refusal("gen", "--seed=1", "--radius=100000")
    for command in "fill 0 0 0 9999999 99 9999999 stone", "forceload add 0 0 9999999 9999999":
        session = write_session(
            tmp_path / "s", "gamerule max_block_modifications 2000000000", command
        )
        assert "s:4: " in refusal("replay", session)


def test_a_run_that_could_not_be_read_is_not_written(tmp_path):
    fill = "fill -16 -64 -16 31 319 31 polished_blackstone_brick_wall[up={}] strict"
    steps = [step for up in ["true", "false"] * 4 for step in (fill.format(up), 1)]
    session = write_session(tmp_path / "s", "gamerule max_block_modifications 999999", *steps)
    done = simctl("replay", session, "-o", tmp_path / "run", program=OPTIMISED, code=2)
    assert "the timeline passes 1 GiB" in done.stderr
    assert list(tmp_path.iterdir()) == [session]


SELECTOR = {"type": "simple_random_selector", "config": {"features": ["simctl:coal"]}}


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({LAND: {"type": "abs", "argument": "simctl:land"}}, "land.json"),
        ({ORE: {"feature": SELECTOR, "placement": []}}, "coal.json"),
        ({"data/minecraft/tags/block/logs.json": {"values": ["#logs"]}}, "logs.json"),
        ({"pack.mcmeta": {}, "data/../../out.json": {}}, "data/../../out.json"),
    ],
)
def test_a_pack_that_goes_round_or_climbs_out(tmp_path, files, place):
    assert place in refusal("gen", "--seed=1", "--pack", write_pack(tmp_path / "pack.zip", files))


def test_a_section_whose_indices_do_not_fit_its_palette(tmp_path):
    simctl("gen", "--seed=1", "--area=0,0:0,0", "--status=noise", "--world", tmp_path / "save")
    path = next((tmp_path / "save").rglob("region/r.0.0.mca"))
    region = path.read_bytes()
    chunk = nbt.NBTFile(buffer=io.BytesIO(zlib.decompress(region[8197:])))
    section = next(each for each in chunk["sections"] if "data" in each["block_states"])
    section["block_states"]["data"].value += [0] * 86
    chunk.write_file(buffer=(plain := io.BytesIO()))
    record = b"\2" + zlib.compress(plain.getvalue())
    path.write_bytes(
        region[:8192] + (len(record).to_bytes(4, "big") + record).ljust(len(region), b"\0")
    )
    message = refusal("digest", tmp_path / "save")
    assert (
        "chunk (0, 0)" in message and f"section {section['Y']}" in message and "palette" in message
    )


def test_files_as_people_give_them(tmp_path):
    folder = tmp_path / "mes données"
    folder.mkdir()
    gen = ["gen", "--seed=1", "--radius=0", "--status=noise"]
    plain = result(*gen, "--world", folder / "a world")["digest"]
    assert result("digest", folder / "a world/level.dat") == result("digest", folder / "a world")
    inner = write_pack(folder / "my pack", {LAND: 0.25})
    zipped = shutil.make_archive(folder / "zipped", "zip", folder, "my pack")
    assert (
        result(*gen, "--pack", zipped)["digest"] == result(*gen, "--pack", inner)["digest"] != plain
    )
    shutil.copy(ROOT / "docs/examples/water.jsonl", folder / "de l'eau.jsonl")
    assert result("replay", folder / "de l'eau.jsonl")["summary"]["match"] == 1


@pytest.mark.parametrize(
    "words",
    [
        "replay /dev/zero",
        "replay s --restore /dev/zero",
        "replay building",
        "gen --seed-list @/dev/zero",
        "gen --seed 1 --order @/dev/zero",
        "check /dev/zero",
        "check --suite /dev/zero",
        "check s --allow /dev/zero",
        "sweep /dev/zero",
        "shrink /dev/zero -o small",
    ],
)
def test_an_endless_device(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    write_session(tmp_path / "s")
    write_session(tmp_path / "building", {"build": "/dev/zero", "at": [0, 0, 0]})
    assert "/dev/zero: larger than the limit" in refusal(*words.split())


@pytest.mark.parametrize(
    "words", ["digest", "merge", "diff /dev/zero", "bisect /dev/zero", "gen --seed=1 --pack"]
)
def test_a_device_where_only_a_file_will_do(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    assert "/dev/zero" in refusal(*words.split(), "/dev/zero")


@pytest.mark.parametrize(
    ("words", "pipe"),
    [
        ("merge pipe", "pipe"),
        ("gen --seed=1 --pack=pipe", "pipe"),
        ("gen --seed=1 --pack=pack", "pack/data/a/tags/block/b.json"),
        ("digest save", "save/region/r.0.0.mca"),
    ],
)
def test_a_pipe_with_no_writer_is_not_waited_for(tmp_path, monkeypatch, words, pipe):
    monkeypatch.chdir(tmp_path)
    (tmp_path / pipe).parent.mkdir(parents=True, exist_ok=True)
    os.mkfifo(pipe)
    assert f"{pipe}: not a regular file" in refusal(*words.split())


@pytest.mark.parametrize(
    ("line", "limit"),
    [(" " * 9999, "256 MiB"), ('{"tick":0,"run":"time set 0"}', "1048576 lines")],
    ids=len,
)
def test_a_pipe_that_never_gets_to_the_next_tick(line, limit):
    script = """echo '{"simctl_session": 1}'; exec yes "$0" """
    with subprocess.Popen(["sh", "-c", script, line], stdout=subprocess.PIPE) as endless:
        assert f"limit of {limit}" in refusal("replay", "-", stdin=endless.stdout)


def test_a_pipe_that_ends_is_read_as_a_file_is(tmp_path):
    session = write_session(tmp_path / "s", "setblock 0 0 0 sand", 5)
    simctl("replay", session, "--until=2", "--snapshot", tmp_path / "half")
    script = '"$0" replay <(cat s) --restore <(cat half) --format=json'
    piped = subprocess.check_output(
        ["bash", "-c", script, SANITIZED], cwd=tmp_path, env=ENVIRONMENT
    )
    assert result("replay", session)["digest"] in piped.decode()


def test_a_zero_byte_does_not_cut_a_line_of_an_order_short(tmp_path):
    order = tmp_path / "order"
    order.write_bytes(b"0 0\0 1 0\n")
    message = refusal("gen", "--seed=1", "--radius=0", f"--order=@{order}")
    assert "line 1" in message and "zero bytes" in message
