"""How verdicts and speeds are compared from one commit to the next."""

import shutil
from pathlib import Path

import pytest
from report_support import build, case, ratio, report, write_results


@pytest.fixture
def commit(tmp_path):
    """A function that builds the dashboard as a named commit, and returns its summary."""

    def at(name, files):
        shutil.rmtree(tmp_path / "results", ignore_errors=True)
        results = write_results(tmp_path / "results", files)
        site = build(results, tmp_path / "site", "--history", tmp_path / "past", "--commit", name)
        return (site / "summary.md").read_text()

    return at


def door(verdict):
    """Returns results in which the case `door` has that verdict, or is absent for None."""
    return {"row.json": report(case("lamp"), *([case("door", verdict)] if verdict else []))}


@pytest.mark.parametrize(
    ("verdicts", "changes"),
    [
        (["match", "differs"], "**1 regressed**, **0 fixed**."),
        (["match", "defect"], "**1 regressed**, **0 fixed**."),
        (["defect", "error"], "**1 regressed**, **0 fixed**."),
        (["match", "not measured", "differs"], "**1 regressed**, **0 fixed**."),
        (["defect", "match"], "**0 regressed**, **1 fixed**."),
        (["differs", "error"], "**0 regressed**, **0 fixed**."),
        (["differs", "defect"], "**0 fixed**, **1 allow-listed**."),
        (["differs", "not measured"], "**0 fixed**, **1 no longer measured**."),
        (["differs", None], "**0 fixed**, **1 no longer measured**."),
        ([None, "differs"], "**0 regressed**, **0 fixed**, **1 new**."),
    ],
)
def test_only_a_match_is_a_fix_and_no_gap_hides_a_regression(commit, verdicts, changes):
    summaries = [commit(str(i), door(verdict)) for i, verdict in enumerate(verdicts)]
    assert changes in summaries[-1]


def test_a_commit_measured_again_keeps_its_place(commit, tmp_path):
    for name in "abc":
        commit(name, door("match"))
    assert "Since `a`: **1 regressed**" in commit("b", door("differs"))
    assert "Since `b`: **0 regressed**, **1 fixed**" in commit("c", door("match"))
    assert len(list((tmp_path / "past").iterdir())) == 3


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        (ratio(2), ratio(2.15), "within noise"),
        (ratio(2), ratio(1), "2.00 times slower"),
        (ratio(2), ratio(1, peer="another"), ""),
        (
            {"milliseconds": 3, "lowest": 3, "highest": 3, "unit": "a tick"},
            {"milliseconds": 2, "lowest": 2, "highest": 2, "unit": "a tick"},
            "1.50 times faster",
        ),
    ],
)
def test_a_change_in_speed(commit, before, after, change):
    commit("a", {"bench.json": {"work": before}})
    assert commit("b", {"bench.json": {"work": after}}).endswith(f"` | {change} |\n")


def test_the_first_format_still_opens(commit, tmp_path):
    shutil.copytree(Path(__file__).parent / "samples/history-1", tmp_path / "past")
    summary = commit("now", door("match") | {"bench.json": {"terrain": ratio(4)}})
    assert "Since `0123456`: **0 regressed**, **1 fixed**." in summary
    assert "2.00 times faster" in summary
