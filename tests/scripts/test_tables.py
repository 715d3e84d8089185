"""What scripts/tables says of 26.3's tags, fuels and compost, against that version's own data."""

import importlib
import json
import zipfile

import pytest
from support import CAPTURES, ROOT, needs_captures


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts/tables")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    return importlib.import_module


def members(pack, tag):
    found = set()
    for value in json.loads(pack.read(f"data/minecraft/tags/block/{tag}.json"))["values"]:
        name = value.replace("minecraft:", "")
        found |= members(pack, name[1:]) if name.startswith("#") else {name}
    return found


@needs_captures
def test_the_tags_that_26_3_adds_to_have_the_packs_members(script):
    # That one came after the pack's snapshot.
    tags = script("additions").added_rows("block_tags").keys() - {"nether_portal_frame"}
    with zipfile.ZipFile(CAPTURES / "26.3/pack-26.3-rebuilt.zip") as pack:
        assert [tag for tag in tags if script("model").tag(tag) != members(pack, tag)] == []
    assert "washed_away_by_fluids" in tags


@needs_captures
def test_items_name_the_providers_of_their_components(script):
    items, compared = script("items"), 0
    with zipfile.ZipFile(CAPTURES / "26.3/reports-26.3-snapshot-9.zip") as reports:
        files = set(reports.namelist())
        for name in script("model").table("items"):
            path = f"reports/minecraft/components/item/{name}.json"
            if path not in files:
                continue
            components = json.loads(reports.read(path).replace(b"minecraft:", b""))["components"]
            reported = (
                components.get("cooking_fuel", {}).get("burn_time"),
                components.get("compostable", {}).get("layers"),
            )
            assert items.providers_of(name) == reported, name
            compared += 1
    assert compared > 1600
