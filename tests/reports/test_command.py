"""The simctl-reports command: bad input, refused outputs, page names and packaging."""

import re
import shutil
import subprocess
import sys

import pytest
from report_support import build, case, report, write_results
from support import ROOT, result

ACTIONLINT = shutil.which("actionlint") or shutil.which(ROOT / "build/actionlint/bin/actionlint")


def with_section(**fields):
    """Returns a report whose map has one valid section, with those fields replaced."""
    whole = {"palette": ["air"], "colours": [0], "expected": [0, 4096], "actual": [0, 4096]}
    section = {"dimension": "d", "chunk": [0, 0], "y": 0, **whole, **fields}
    return report(case("a", "differs", map={"sections": [section]}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ('{"cases": [', "not JSON: Expecting value: line 1 column 12"),
        ("[" * 100_000, "not JSON"),
        ("[]", "the top: expected an object"),
        ({"simctl_suite": 1, "pack": "x"}, "the top: expected what simctl check"),
        ("SIMCTL\0C", "pass what `simctl digest` prints"),
        ("simctl digests 1\n", "it has no timeline"),
        ('simctl digests 1\n  tick {"tick": "x"}', ":2: tick: expected a number"),
        (report(case("a"), case("b", "fine")), "cases[1].verdict: expected one of"),
        (report(case("a", differences=[{"position": [1]}])), "position: expected 3 numbers"),
        (report(case("a", row="b"), rows=[{"name": "c"}]), "cases[0].row: expected one of c"),
        (with_section(actual=[0, 10**9]), "actual: expected runs that cover 4096"),
        (with_section(actual=[1, 4096]), "actual: expected indexes into a palette of 1"),
        ('{"x": {"ratio": NaN, "lowest": 1, "highest": 2, "peer": ""}}', "x.ratio: expected"),
    ],
    ids=lambda value: str(value)[:20].replace("\0", ""),
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, capsys, content, message):
    file = write_results(tmp_path, {"bad.json": content}) / "bad.json"
    assert not build(file, tmp_path / "site", code=2).exists()
    complaint = capsys.readouterr().err
    assert str(file) in complaint and message in complaint


def test_refusals(tmp_path, capsys):
    results = write_results(tmp_path / "results", {"a.json": report(case("a"))})
    site = write_results(tmp_path / "site", {"index.html": "mine"})
    build(results, site, code=2)
    assert (site / "index.html").read_text() == "mine"
    build(tmp_path / "absent", site, code=2)
    build(site, tmp_path / "new", code=2)
    build(results, tmp_path / "new", "--history", tmp_path / "past", code=2)
    build("/dev/zero", tmp_path / "new", code=2)
    reasons = ["not replaced", "No such file", "no result file", "needs --commit", "the limit"]
    for reason, line in zip(reasons, capsys.readouterr().err.splitlines(), strict=True):
        assert reason in line


def test_any_name_gets_a_page_and_a_rebuild_removes_only_stale_pages(tmp_path):
    names = ["../../up", "A", "a", "a", "\ud800", "", "x" * 999]
    results = write_results(tmp_path / "in", {"a.json": report(*(case(n, "error") for n in names))})
    site = build(results, tmp_path / "site")
    assert len(list(site.glob("cases/*.html"))) == len(names)
    for page in site.rglob("*.html"):
        for link in re.findall(r'(?:href|src)="([^"]*)"', page.read_text()):
            assert (page.parent / link).is_file()
    (site / "cases/notes.html").write_text("mine")
    build(write_results(results, {"a.json": report(case("a"))}), site)
    assert [page.name for page in site.glob("cases/*")] == ["notes.html"]


def test_a_suite_gives_its_own_rows_and_commit(tmp_path):
    rows = [
        {"name": "piston", "system": "redstone", "check": str(ROOT / "docs/examples/piston.jsonl")},
        {"name": "later", "system": "fluids", "check": "none.jsonl", "skip": "not written yet"},
    ]
    manifest = write_results(tmp_path, {"simctl.json": {"simctl_suite": 1, "rows": rows}})
    suite = result("check", "--suite", manifest / "simctl.json", "--commit", "v1")
    results = write_results(tmp_path / "results", {"suite.json": suite})
    site = build(results, tmp_path / "site", "--history", tmp_path / "past")
    summary = (site / "summary.md").read_text()
    assert "Everything compared matches at `v1`" in summary
    assert "🟢 `redstone` | 1 | 0 | 0 | 0 | 0 | `authored rule`" in summary
    assert "not written yet" in (site / "index.html").read_text()


def test_the_wheel_builds_the_same_dashboard(tmp_path):
    build_wheel = "import sys, flit_core.buildapi as api; print(api.build_wheel(sys.argv[1]))"
    command = [sys.executable, "-c", build_wheel, tmp_path]
    wheel = subprocess.check_output(command, cwd=ROOT / "reports", text=True).strip()
    shutil.unpack_archive(tmp_path / wheel, tmp_path / "installed", "zip")
    run = {"simctl": "1", "game": "26.2", "time": "2026-01-31T12:00:00Z"}
    results = write_results(tmp_path / "in", {"a.json": report(case("a", "differs"), run=run)})
    command = [sys.executable, "-m", "simctl_reports", results, "-o", tmp_path / "site"]
    subprocess.run(command, cwd=tmp_path / "installed", check=True)

    def contents(site):
        return {path.relative_to(site): path.read_bytes() for path in site.rglob("*.*")}

    assert contents(tmp_path / "site") == contents(build(results, tmp_path / "here"))


@pytest.mark.skipif(not ACTIONLINT, reason="not measured: there is no actionlint")
def test_the_sample_workflow_passes_actionlint(tmp_path):
    workflow = ROOT / "docs/examples/parity.yml"
    subprocess.run([ACTIONLINT, workflow], check=True)
    broken = tmp_path / "broken.yml"
    broken.write_text(workflow.read_text().replace("github.sha", "github.shah"))
    assert subprocess.run([ACTIONLINT, broken], capture_output=True).returncode == 1
