import hashlib
import json
import os
from pathlib import Path

import pytest
from support import OPTIMISED, fast, files_in, refusal, result, simctl, write_pack, write_session

AREA = ["gen", "--seed=1", "--area=-1,0:1,2", "--status=biomes"]
SEEDS = ["gen", "--radius=0", "--status=biomes", "--seed-list"]


def tiles(count, *words, stem="tile"):
    paths = [f"{stem}{index}" for index in range(1, count + 1)]
    for index, path in enumerate(paths, 1):
        fast(*words, f"--shard={index}/{count}", "-o", path)
    return paths


def reports(codes, *words, stem="report"):
    paths = [f"{stem}{index}" for index in range(1, len(codes) + 1)]
    for index, (path, code) in enumerate(zip(paths, codes, strict=True), 1):
        shard = f"--shard={index}/{len(codes)}"
        Path(path).write_text(fast(*words, shard, "--format=json", code=code).stdout)
    return paths


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_finished_tiles_merge_to_the_bytes_of_one_run():
    job = ["gen", "--seed=1", "--area=0,0:1,0"]
    fast(*job, "-o", "whole", "--world=save")
    simctl("merge", *reversed(tiles(2, *job)), "-o", "merged", "--world=joined")
    assert Path("merged").read_bytes() == Path("whole").read_bytes()
    assert files_in("joined") == files_in("save")
    assert "--overwrite" in refusal("merge", "tile1", "tile2", "--world=joined")
    Path("tile1").rename("joined/tile1")
    assert "is an input" in refusal(
        "merge", "joined/tile1", "tile2", "--world=joined", "--overwrite"
    )


@pytest.mark.parametrize("more", [[], ["--digests-only", "-o", "digests"]])
def test_a_save_is_resumed(more):
    fast(*AREA, "--world=save")
    Path("tiles").mkdir()
    fast(*AREA, "--seed=2", "--shard=2/3", "-o", "tiles/2-of-3.corpus")
    resuming = [*AREA, "--resume=tiles", "--tile=3", "--world=resumed", *more]
    assert "another job" in refusal(*resuming)
    assert Path("tiles/1-of-3.corpus").exists() and not Path("resumed").exists()
    Path("tiles/2-of-3.corpus").unlink()
    simctl(*resuming)
    assert files_in("resumed") == files_in("save")


def test_the_threads_are_the_cores_that_may_be_used():
    core = str(min(os.sched_getaffinity(0)))
    assert result("-c", core, OPTIMISED, *AREA, program="taskset")["threads"] == 1
    assert result(*AREA, program=OPTIMISED)["threads"] == len(os.sched_getaffinity(0))


@pytest.mark.parametrize("count", [1, 5, 9])
def test_any_number_of_tiles_covers_the_area(count):
    fast(*AREA, "--digests-only", "-o", "whole")
    parts = tiles(count, *AREA, "--digests-only")
    simctl(*AREA, f"--shard=1/{count}", "-o", parts[0], "--overwrite")  # a corpus among digests
    simctl("merge", *parts, "--digests-only", "-o", "merged")
    assert Path("merged").read_text() == Path("whole").read_text()


def test_gaps_overlaps_and_mixed_jobs_are_refused():
    one, two, three = tiles(3, *AREA)
    write_pack(Path("pack"), {"data/mine/tags/block/a.json": {"values": []}})
    for name, other in {
        "seed": "--seed=2",
        "packs": "--pack=pack",
        "status": "--status=empty",
    }.items():
        fast(*AREA, other, "--shard=3/3", "-o", name)
        assert f"{name} differs" in refusal("merge", one, two, name, "-o", "merged")
    fast(*AREA, "-o", "whole")
    fast(*AREA, "--shard=2/2", "--digests-only", "-o", "half")
    Path("cut").write_text(fast("digest", three, "--area=1,2:1,2").stdout)
    for parts, cause in [
        ([one, three], "shard 2/3 is missing"),
        ([one, two, two, three], "overlap"),
        ([one, "half"], "one of 2 shards"),
        ([one, "whole"], "not made with --shard"),
        ([one, two, "cut"], "must hold just the chunks"),
        ([one, "half", "-o", "merged"], "--digests-only"),
        (["half", "--world=merged"], "cannot become a save"),
        ([one, two, three, "-o", one], "is an input"),
    ]:
        assert cause in refusal("merge", *parts)
    assert not Path("merged").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--seed=1 --shard=0/2", "from 1 to 2"),
        ("--seed=1 --shard=2", "I/N"),
        ("--seed=1 --radius=0 --shard=1/2", "number of chunks"),
        ("--seed=1 --order=raster --shard=1/2", "cannot be cut"),
        ("--seed=1 --world=w --shard=1/2", "merge PART... --world w"),
        ("--seed=1 --world=w --resume=w/tiles", "is inside"),
        ("--seed-list=1,0:2", "1 is there twice"),
        ("--seed-list=1-100", "FIRST:LAST"),
        ("--seed-list=5:1", "FIRST:LAST"),
        ("--seed-list=1,,2", "FIRST:LAST"),
        ("--seed-list=-9223372036854775808:9223372036854775807", "limit"),
        ("--seed-list=1,2 -o same", "{seed}"),
    ],
)
def test_what_cannot_be_cut_is_refused(words, cause):
    assert cause in refusal("gen", *words.split())


def test_a_list_of_seeds_gives_each_seeds_own_digest_in_any_shards():
    Path("seeds").write_text("\ufeff# mine\r\n-1:0\r\n\r\nhello # as text\r\n", newline="")
    whole = result(*SEEDS, "@seeds", "-o", "{seed}.corpus")
    assert [entry["seed"] for entry in whole["seeds"]] == ["-1", "0", "99162322"]
    alone = json.loads(fast(*SEEDS[:-1], "--seed=hello", "--format=json", "-o", "alone").stdout)
    assert whole["seeds"][2]["digest"] == alone["digest"]
    assert Path("99162322.corpus").read_bytes() == Path("alone").read_bytes()
    lines = "".join(f"{entry['seed']} {entry['digest']}\n" for entry in whole["seeds"])
    assert whole["digest"] == hashlib.sha256(lines.encode()).hexdigest()
    parts = reports([0, 0], *SEEDS, "-1,0,hello")
    assert result("merge", *reversed(parts)) == whole
    other = reports([0, 0], *SEEDS, "-1,0,1", stem="other")
    assert "different jobs" in refusal("merge", parts[0], other[1])
    assert "2/2 is missing" in refusal("merge", parts[0])


def test_a_suite_over_seeds_merges_to_the_report_of_one_run():
    def steady(report):
        rows = [row | {"seconds": 0} for row in report["rows"]]
        return report | {"rows": rows, "run": None}

    mine = f"'{OPTIMISED}' gen --radius=0 --status=biomes -o {{out}} --seed=1"
    row = {"run": mine, "expected": {"simctl": "gen --radius=0 --status=biomes --seed={seed}"}}
    write_session(Path("a.jsonl"), ([0, 0, 0], "air"))
    rows = [{"name": "biomes", "seeds": "1:2", **row}, {"name": "air", "check": ["a.jsonl"] * 2}]
    Path("simctl.json").write_text(json.dumps({"simctl_suite": 1, "rows": rows}))
    whole = result("check", code=1)
    assert [(row["name"], row["verdict"]) for row in whole["rows"]] == [
        ("biomes, seed 1", "green"),
        ("biomes, seed 2", "red"),
        ("air", "green"),
    ]
    assert "--seed-list 2" in whole["cases"][1]["reproduce"]
    parts = reports([0, 1], "check")
    assert steady(result("merge", *parts, code=1)) == steady(whole)
    other = reports([1, 1], "check", "--seed-list=5,6", stem="other")
    assert "different jobs" in refusal("merge", parts[0], other[1])
    damaged = json.loads(Path(parts[0]).read_text())
    Path("damaged").write_text(json.dumps(damaged | {"rows": damaged["rows"][:1]}))
    assert "damaged: rows: this shard must have 2" in refusal("merge", "damaged", parts[1])
