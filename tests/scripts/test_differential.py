"""The parts of the differential scripts that do not need npm."""

import importlib
import json

import pytest
from support import ROOT


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts/differential")
    return importlib.import_module


def test_a_difference_with_no_cause_is_counted(load, tmp_path):
    course, compare, peer = load("course"), load("compare"), load("prismarine").PEER
    land = course.Course(7)
    land.write(tmp_path, 500)
    ours, theirs = course.trace(tmp_path), tmp_path / "answers.jsonl"
    states = [json.loads(line) for line in ours.read_text().splitlines()]

    def kinds(error):
        answers = [
            [*s["position"], *(v + error for v in s["velocity"])] for s in states if s["tick"]
        ]
        theirs.write_text("\n".join(map(json.dumps, answers)))
        return compare.judge(compare.ticks_of(land, ours, theirs), peer)["kinds"]

    assert kinds(0)["bit-equal"] == 500
    assert kinds(1e-6)["rounding"] == 500
    assert kinds(0.01)["unexplained"] > 100


def test_a_missing_peer_is_not_measured(load, tmp_path, monkeypatch, capsys):
    compare = load("compare")
    peer = compare.Peer("none", lambda: compare.fetch(tmp_path, "false", "get"), 0, {})
    monkeypatch.setattr("sys.argv", ["differential"])
    assert compare.main(peer) == 3
    assert "not measured: `false get` failed" in capsys.readouterr().out
