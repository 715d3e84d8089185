"""Manifests of a user's own, and goldens."""

import json
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import OPTIMISED, refusal, result, simctl, write_manifest, write_session


def gen(seed, *more):
    return ["gen", f"--seed={seed}", "--radius=0", "--status=noise", *more]


def server(seed, *more):
    """Stands for someone's own implementation, which leaves a save."""
    return [str(OPTIMISED), *gen(seed, *more), "--world", "{out}"]


def shell(script):
    return ["sh", "-c", script, "{out}"]


def verdicts(report):
    return {row["name"]: row["verdict"] for row in report["rows"]}


def check(*options, **settings):
    return result("check", *options, **{"CI": ""} | settings)


def accept(*options, **settings):
    return simctl("accept", *options, **{"CI": ""} | settings)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simctl(*gen(1), "--world", "capture", program=OPTIMISED)


CAPTURE = {"expected": "capture", "evidence": "vanilla"}
SAME = {"name": "same", "system": "terrain", "tags": "quick", "actual": "capture", **CAPTURE}
OTHER = {"name": "other", "system": "terrain", "run": server(2), **CAPTURE}
LATER = {"name": "later", "check": "capture", "skip": "not written yet"}


def test_a_row_has_one_of_four_verdicts_and_names_its_evidence():
    Path("known.json").write_text(
        json.dumps([{"case": "known", "reason": "no caves"}, {"case": "same", "reason": "old"}])
    )
    write_manifest(SAME, OTHER, OTHER | {"name": "known"}, LATER, allow="known.json")
    report = check(code=1)
    assert [(row["verdict"], row.get("reason")) for row in report["rows"]] == [
        ("green", None),
        ("red", None),
        ("defects", "no caves"),
        ("not measured", "not written yet"),
    ]
    assert report["rows"][0]["evidence"] == ["vanilla"]
    assert report["rows"][0]["counts"][0]["compared"] == 98304
    assert report["cases"][0]["fixed"]
    red = report["cases"][1]
    again = check(*shlex.split(red["reproduce"])[2:], code=1)
    assert again["cases"][0]["differences"] == red["differences"]
    simctl("diff", "capture", "kept/other/actual", code=1, program=OPTIMISED)
    shown = simctl("check", "--row=same", "--row=kn*").stdout
    assert "fixed: same is on the allow-list" in shown
    assert "defect: known: no caves" in shown
    check("--row=known", "--strict", code=1)
    check("--row=later", code=3)


def test_any_program_can_be_scored_by_its_save_or_its_digests():
    digests = [str(OPTIMISED), *gen(1), "--digests-only", "-o", "{out}"]
    session = write_session(Path("made.jsonl"), "setblock 0 0 0 dirt", ([0, 0, 0], "dirt"))
    write_manifest(
        {"name": "save", "run": server(1), "expected": {"simctl": gen(1)}},
        {"name": "digests", "run": shlex.join(digests), **CAPTURE},
        {"name": "capture", "run": ["cp", str(session), "{out}"]},
    )
    report = check()
    assert set(verdicts(report).values()) == {"green"}
    assert report["rows"][0]["evidence"] == ["other implementation"]


def test_a_program_that_leaves_nothing_to_compare_never_passes():
    ways = {
        "fails": (shell("echo out of memory; exit 4"), "red", "exited with 4: out of memory"),
        "crashes": (shell("kill -KILL $$"), "red", "signal 9"),
        "hangs": (shell("sleep 60"), "red", "did not end within 1 s"),
        "idles": (shell("true"), "red", "left nothing"),
        "strays": (server(1, "--dimension=the_end"), "red", "no chunk is in both"),
        "scribbles": (shell('echo hello >"$0"'), "error", "{out}: not a corpus"),
        "is absent": (["./absent", "{out}"], "error", "could not be started"),
        "declines": (shell("echo no Java; exit 77"), "not measured", "no Java"),
        "needs a pack": (["cat", "{pack}", "{out}"], "not measured", "--pack"),
    }
    rows = [{"name": name, "run": way[0], **CAPTURE} for name, way in ways.items()]
    rows[2]["timeout"] = 1
    write_manifest(*rows)
    for row, (_, verdict, reason) in zip(check(code=2)["rows"], ways.values(), strict=True):
        assert row["verdict"] == verdict
        assert reason in row["reason"]


def test_rows_are_chosen_by_tag_and_name():
    write_manifest(SAME, OTHER, LATER)

    def listed(*options):
        return [row["name"] for row in check("--list", *options)["rows"]]

    assert listed() == ["same", "other", "later"]
    assert listed("--tag=Terrain", "--tag=!quick") == ["other"]
    assert listed("--row=*er") == ["other", "later"]
    assert '"quik"' in refusal("check", "--tag=quik")
    assert "--suite" in refusal("check", "simctl.json")


def test_fail_fast_leaves_the_later_rows_unmeasured_in_junit_and_tap():
    write_manifest(SAME, OTHER, {"name": "last", "run": shell("touch ran"), **CAPTURE})
    junit = ElementTree.fromstring(simctl("check", "--fail-fast", "--format=junit", code=1).stdout)
    assert [(test.get("name"), test[0].tag) for test in junit] == [
        ("same", "system-out"),
        ("other", "failure"),
        ("last", "skipped"),
    ]
    tap = simctl("check", "--fail-fast", "--format=tap", code=1).stdout
    assert "1..3\nok 1 - same\n" in tap
    assert "not ok 2 - other\n" in tap
    assert "ok 3 - last # SKIP" in tap
    assert not Path("ran").exists()


def test_paths_start_from_the_manifest_as_windows_saves_it(tmp_path, monkeypatch):
    folder = tmp_path / "mon projet é"
    folder.mkdir()
    shutil.move("capture", folder)
    copier = {"name": "copy", "run": "cp -r capture {out}", **CAPTURE}
    text = json.dumps({"simctl_suite": 1, "rows": [SAME, copier]}, indent=1)
    (folder / "suite.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert verdicts(check("--suite", folder / "suite.json")) == {"same": "green", "copy": "green"}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"chek": "a"}, "one of check"),
        ({"check": "a", "golden": "b"}, 'unknown key "golden"'),
        ({"check": "a", "name": "same"}, "two rows"),
        ({"check": "a", "skip": " "}, "empty"),
        ({"run": ["a"]}, "{out}"),
        ({"run": "a > {out}"}, "sh -c"),
        ({"run": "a '{out}"}, "open quote"),
        ({"simctl": ["diff"], "golden": "b"}, "gen or replay"),
        ({"simctl": ["gen"]}, '"expected" or "golden"'),
        ({"actual": "a", "expected": "b"}, "evidence"),
        ({"actual": "a", "golden": "b", "evidence": "vanilla"}, "a golden is a previous run"),
        ({"actual": "a", "golden": "b", "layers": "blokcs"}, "blokcs"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(row, cause):
    write_manifest(SAME, {"name": "bad", **row})
    complaint = refusal("check")
    assert "simctl.json: rows[1]" in complaint
    assert cause in complaint


def test_a_pinned_digest_bites_and_a_bad_pin_is_an_error():
    pin = {"seed": "1", "dimension": "the_end", "radius": 0, "status": "biomes", "digest": "0"}
    write_manifest({"name": "a", "pinned": pin}, {"name": "b", "pinned": pin | {"status": "x"}})
    assert verdicts(check(code=2)) == {"a": "red", "b": "error"}


def test_a_golden_changes_only_when_it_is_accepted():
    def door(tick):
        write_session(Path("door.jsonl"), tick, "setblock 1 2 3 stone", ticks=5)

    golden, pending = Path("goldens/door.run"), Path("goldens/door.run.pending")
    command = [str(OPTIMISED), "replay", "door.jsonl", "--digests-only", "-o", "{out}"]
    write_manifest({"name": "door", "run": command, "golden": str(golden)})
    door(2)
    assert "no golden yet" in check(code=1)["rows"][0]["reason"]
    assert "a new golden" in accept().stdout
    assert check()["rows"][0]["evidence"] == ["previous run"]

    door(3)
    before = golden.read_bytes()
    check(code=1)
    assert "tick 2" in accept("--list").stdout
    door(2)
    check()
    assert not pending.exists()
    assert "nothing is pending" in accept().stdout
    assert golden.read_bytes() == before

    door(3)
    check(code=1)
    assert "at (1, 2, 3): expected minecraft:stone" in accept("door").stdout
    check()


def test_nothing_is_written_in_ci():
    write_manifest({"name": "a", "run": server(1), "golden": "a.corpus"})
    before = files()
    check(code=1, CI="true")
    assert files() == before
    check(code=1, CI="false")
    before = files()
    assert "CI" in accept(code=2, CI="true").stderr
    assert files() == before
    accept()
    check(CI="true")


@pytest.mark.parametrize("kind", ["a save", "its digests", "a row's capture", "unreadable"])
def test_a_capture_is_never_replaced(kind):
    simctl(*gen(1), "-o", "run.corpus", program=OPTIMISED)
    Path("save.digests").write_text(simctl("digest", "capture", program=OPTIMISED).stdout)
    Path("notes").write_text("from the game")
    golden, *rows = {
        "a save": ["capture"],
        "its digests": ["save.digests"],
        "a row's capture": ["run.corpus", SAME | {"expected": "run.corpus"}],
        "unreadable": ["notes"],
    }[kind]
    write_manifest({"name": "a", "run": server(2), "golden": golden}, *rows)
    before = files()
    check("--row=a", code=2 if kind == "unreadable" else 1)
    assert files() == before
    shutil.copy("run.corpus", golden + ".pending")
    before = files()
    assert "never replaced" in accept("a", code=2).stderr
    assert files() == before
