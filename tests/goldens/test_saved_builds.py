"""Checking builds against what the game saved in them."""

import gzip

from build_files import litematic, place, region, structure
from support import CAPTURES, PACK, needs_captures, result, write_session

COMPARATOR = "comparator[facing=west,powered=true]"
ITEM = 'Items:[{Slot:0b,id:"minecraft:stone",count:1}]'
ROOM = {(4, 2, 2): "stone"}


def reader(path, signal, *behind, more=()):
    """A comparator with a row of blocks behind it, of which the last holds one item."""
    blocks = {(2 - i, 1, 1): name for i, name in enumerate(behind)}
    data = {(3, 1, 1): f"OutputSignal:{signal}", (3 - len(behind), 1, 1): ITEM}
    return structure(path, {**ROOM, (3, 1, 1): COMPARATOR, **blocks, **dict(more)}, data)


def cases_in(folder, code):
    cases = result("check", folder, code=code)["cases"]
    return {case["name"].rpartition("/")[2].partition(".")[0]: case for case in cases}


def counts(case, unit):
    [tally] = (each for each in case["counts"] if each["unit"] == unit)
    return tally["compared"], tally["differ"], tally["masked"]


def test_a_comparator_must_give_its_saved_signal_unless_a_rule_excuses_it(tmp_path):
    reader(tmp_path / "right.nbt", 1, "barrel")
    reader(tmp_path / "through.nbt", 1, "stone", "barrel")
    reader(tmp_path / "wrong.nbt", 2, "barrel")
    reader(tmp_path / "lost.nbt", 0, "barrel")
    reader(tmp_path / "blocked.nbt", 1, "chest", more={(2, 2, 1): "stone"})
    reader(tmp_path / "piston.nbt", 1, "stone", more={(1, 0, 1): "piston[facing=up]"})
    structure(tmp_path / "edge.nbt", {(0, 0, 0): COMPARATOR}, {(0, 0, 0): "OutputSignal:3"})
    cases = cases_in(tmp_path, code=1)
    assert [name for name, case in cases.items() if case["verdict"] != "match"] == ["wrong"]
    assert counts(cases["right"], "comparators") == counts(cases["through"], "comparators")
    assert counts(cases["right"], "comparators") == (1, 0, 0)
    [difference] = cases["wrong"]["differences"]
    assert (difference["expected"], difference["actual"]) == ("2", "1")
    for name in ("lost", "blocked", "piston", "edge"):
        assert counts(cases[name], "comparators") == (0, 0, 1) and name in cases[name]["notes"][0]


def test_a_build_at_rest_must_stay_at_rest(tmp_path):
    hoppers = {(0, 1, 0): "hopper", (0, 0, 0): "barrel"}
    structure(tmp_path / "item.nbt", hoppers, {(0, 1, 0): ITEM})
    structure(tmp_path / "busy.nbt", hoppers, {(0, 1, 0): f"{ITEM},TransferCooldown:3"})
    structure(tmp_path / "idle.nbt", hoppers, {(0, 0, 0): ITEM})
    bottle = 'Items:[{Slot:0b,id:"minecraft:glass_bottle",count:1}]'
    structure(tmp_path / "block.nbt", {(0, 0, 0): "brewing_stand"}, {(0, 0, 0): bottle})
    frame = [((1.03125, 0.5, 0.5), 'id:"item_frame",Facing:5b')]
    structure(tmp_path / "frame.nbt", ROOM, entities=frame)
    structure(tmp_path / "mob.nbt", ROOM, entities=[((4.5, 3, 2.5), 'id:"pig"')])
    tick = ',PendingBlockTicks:[{Block:"minecraft:sand",Time:2,x:0,y:0,z:0}]'
    litematic(tmp_path / "tick.litematic", region({(0, 0, 0): "sand"}, more=tick))
    (tmp_path / "plain.nbt").write_bytes(gzip.decompress((tmp_path / "idle.nbt").read_bytes()))
    cases = cases_in(tmp_path, code=1)
    assert cases["idle"]["verdict"] == cases["plain"]["verdict"] == "match"
    for name, tick in (("item", 1), ("block", 1), ("frame", 101)):
        assert cases[name]["verdict"] == "differs" and cases[name]["differences"][0]["tick"] == tick
    for name, sign in (("busy", "just moved an item"), ("mob", "pig"), ("tick", "pending tick")):
        assert cases[name]["verdict"] == "not measured" and sign in cases[name]["reason"]


def test_a_build_in_which_something_is_unsupported_is_not_measured(tmp_path):
    blocks = {(0, 0, 0): "hopper", (0, 1, 0): "mod:tank"}
    structure(tmp_path / "b.nbt", blocks, {(0, 1, 0): 'id:"mod:tank"'})
    case = cases_in(tmp_path, code=3)["b"]
    assert case["verdict"] == "not measured" and "mod:tank" in case["reason"]


def test_a_build_that_a_session_places_is_no_capture_of_its_folder(tmp_path):
    path = reader(tmp_path / "wrong.nbt", 2, "barrel")
    write_session(tmp_path / "session.jsonl", place(path), ([3, 1, 1], "comparator"))
    assert list(cases_in(tmp_path, code=0)) == ["session"]


@needs_captures
def test_published_builds_from_before_1_13_match():
    names = ["mcschemes/*.schematic", "storage-tech/FL003_1.11*", "storage-tech/ML003*_112.*"]
    paths = [path for name in names for path in (CAPTURES / "builds").glob(name)]
    assert result("check", *paths, "--pack", PACK)["summary"]["match"] == 3
