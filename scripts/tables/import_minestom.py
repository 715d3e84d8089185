"""Rewrite sim/data/tables from the published package net.minestom:data.

Usage: python3 scripts/tables/import_minestom.py data-26.2-rv3.jar data-26.1.2-rv1.jar data-1.21.11-rv2.jar
"""

import argparse
import hashlib
import json
import re
import zipfile
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import Any

# Each version's package, with its SHA-256. The first gives the tables, and the others say how an
# older version differs from them.
PACKAGES = {
    "26.2": ("26.2-rv3", "b97177d7e028f2c5e71f2f8febd898396c5c702d127c8ecf691549a31eefa9c0"),
    "26.1": ("26.1.2-rv1", "107b0e64ecb852af12de6664416bf478efa4e12efa6afa7cd7781fa8c14a7eb0"),
    "1.21.11": ("1.21.11-rv2", "70b54a501435889f2b7553db0c6dee4e00d0651538b839cedddaea1e8db001fb"),
}
TABLES = Path(__file__).resolve().parents[2] / "sim/data/tables"
FLAGS = {
    "air": "air",
    "solid": "solid",
    "blocksMotion": "blocks_motion",
    "replaceable": "replaceable",
    "fluid": "fluid",
    "redstoneConductor": "conductor",
    "signalSource": "signal_source",
    "occludes": "occludes",
    "lightEmission": "emission",
    "lightBlock": "dampening",
}
PUSH_REACTIONS = ["NORMAL", "DESTROY", "BLOCK", "PUSH_ONLY"]
# Fields of a whole block, with the value that is left out.
BLOCK_FIELDS = {
    "friction": ("friction", 0.6),
    "speedFactor": ("speed_factor", 1.0),
    "explosionResistance": ("resistance", 0.0),
    "soundType": ("sound", "stone"),
    "requiresTool": ("needs_tool", False),
}

IN_ITEM_ROW = ("max_stack_size", "jukebox_playable", "entity_data")

Loader = Callable[[str], dict[str, Any]]


class Pool:
    """Numbers distinct values in order of first appearance."""

    def __init__(self) -> None:
        self.indices: dict[str, int] = {}

    def index(self, value: Any) -> int:
        return self.indices.setdefault(json.dumps(value), len(self.indices))

    def table(self) -> dict[str, Any]:
        return {str(index): json.loads(text) for text, index in self.indices.items()}


def short(name: str) -> str:
    return name.replace("minecraft:", "")


def parse_boxes(text: str) -> list[list[float]]:
    numbers = [float(number) for number in re.findall(r"-?\d[\d.E-]*", text)]
    return [numbers[start : start + 6] for start in range(0, len(numbers), 6)]


def compact_block(name: str, block: dict[str, Any], shapes: Pool, columns: Pool) -> dict[str, Any]:
    states = [block | state for state in block["states"].values()]
    first = states[0]["stateId"]
    assert [state["stateId"] for state in states] == list(range(first, first + len(states)))
    values = {
        short_key: [int(state.get(key, 0)) for state in states] for key, short_key in FLAGS.items()
    }
    values["collision"] = [shapes.index(parse_boxes(state["collisionShape"])) for state in states]
    values["outline"] = [shapes.index(parse_boxes(state["shape"])) for state in states]
    if "waterlogged" in block.get("properties", {}):
        # The package leaves `fluid` out of a dry state whose block is wet by default.
        values["fluid"] = [int("waterlogged=true" in name) for name in block["states"]]
    # It does the same with the light of a state that is dark, when the default shines.
    dark = "waterlogged=false" if name == "sea_pickle" else "lit=false"
    values["emission"] = [
        0 if dark in state else level
        for state, level in zip(block["states"], values["emission"], strict=True)
    ]
    values["occlusion"] = [
        shapes.index(parse_boxes(state["occlusionShape"])) if block.get("occludes") else 0
        for state in states
    ]
    row: dict[str, Any] = {}
    if "properties" in block:
        row["properties"] = columns.index(block["properties"])
        row["default"] = block["defaultStateId"] - first
    if "blockEntity" in block:
        row["block_entity"] = short(block["blockEntity"]["namespace"])
    if block.get("gravity"):
        row["gravity"] = 1
    for key, (short_key, usual) in BLOCK_FIELDS.items():
        if block.get(key, usual) != usual:
            row[short_key] = block[key]
    if block.get("hardness", 0) > 0:
        row["hardness"] = block["hardness"]
    if (item := short(block.get("correspondingItem", "air"))) != name:
        row["item"] = item
    values["push"] = [PUSH_REACTIONS.index(block["pushReaction"])]
    values["unbreakable"] = [int(block.get("hardness", 0) < 0)]
    for key, column in values.items():
        if len(set(column)) > 1:
            row[key] = [columns.index(column)]
        elif column[0]:
            row[key] = column[0]
    return row


def compact_item(name: str, item: dict[str, Any]) -> dict[str, Any]:
    components = {short(key): value for key, value in item["components"].items()}
    row: dict[str, Any] = {"stack": components["max_stack_size"]}
    if "correspondingBlock" in item:
        row["block"] = short(item["correspondingBlock"])
    if "jukebox_playable" in components:
        row["song"] = short(components["jukebox_playable"])
    if "block" in row and components["item_name"]["translate"].startswith("item."):
        row["own_name"] = 1
    if "entity_data" in components:
        row["entity"] = short(components["entity_data"]["id"])
    return row


def own_components(name: str, item: dict[str, Any]) -> dict[str, Any]:
    """An item's default components, but for those that follow from its name and its row."""
    components = {short(key): value for key, value in item["components"].items()}
    assert short(components.pop("item_model")) == name
    assert components.pop("item_name")["translate"].endswith(f".{name}")
    return {key: value for key, value in components.items() if key not in IN_ITEM_ROW}


def changed(base: dict[str, Any], row: dict[str, Any]) -> dict[str, Any]:
    """What turns one row into the other. None takes a key away."""
    return {key: row.get(key) for key in base | row if row.get(key) != base.get(key)}


def component_changes(
    items: dict[str, Any], base: Callable[[str], dict[str, Any]]
) -> dict[str, Any]:
    """For each item whose components are not those of its base, the difference."""
    rows = {name: changed(base(name), own_components(name, item)) for name, item in items.items()}
    return {name: row for name, row in rows.items() if row}


def compact_entity(entity: dict[str, Any]) -> dict[str, Any]:
    row = {"width": entity["width"], "height": entity["height"], "eye": entity["eyeHeight"]}
    for key, points in entity.get("attachments", {}).items():
        if key in ("PASSENGER", "VEHICLE"):
            row[key.lower()] = points[0][1]
    if entity.get("fireImmune"):
        row["fire_immune"] = 1
    return row


def write_table(name: str, rows: dict[str, Any]) -> None:
    """One row to a line, so that a new game version reads well as a diff."""
    lines = [f'"{key}":{json.dumps(row, separators=(",", ":"))}' for key, row in rows.items()]
    (TABLES / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def loader(jar: Path) -> Loader:
    folder = zipfile.Path(jar, "net/minestom/data/")
    package = folder if (folder / "block.json").exists() else zipfile.Path(jar)

    def load(name: str) -> dict[str, Any]:
        rows = json.loads((package / name).read_bytes())
        if isinstance(rows, list):
            return {row["name"].lower(): row for row in rows}
        return {short(key): row for key, row in rows.items()}

    return load


def by_id(rows: dict[str, Any]) -> list[tuple[str, Any]]:
    return sorted(rows.items(), key=lambda item: int(item[1]["id"]))


def write_entity_attributes(load: Loader) -> None:
    """The row `*` has the attributes that every living entity has, at their defaults."""
    rows = {
        name: {short(key): value for key, value in entity["defaultAttributes"].items()}
        for name, entity in sorted(load("entity_type.json").items())
        if "defaultAttributes" in entity
    }
    shared = {
        name: attribute["defaultValue"]
        for name, attribute in by_id(load("attribute.json"))
        if all(name in row for row in rows.values())
    }
    own = {
        name: {key: value for key, value in row.items() if shared.get(key) != value}
        for name, row in rows.items()
    }
    write_table("entity_attributes.json", {"*": shared} | own)


def write_rule_tables(load: Loader) -> None:
    """The registries that the rules of living entities and of vibrations read."""
    limits = ("defaultValue", "minValue", "maxValue")
    attributes = by_id(load("attribute.json"))
    write_table("attributes.json", {name: [row[key] for key in limits] for name, row in attributes})
    effects = by_id(load("mob_effect.json"))
    write_table(
        "mob_effects.json",
        {name: {"color": row["color"], "instant": row["instantaneous"]} for name, row in effects},
    )
    events = by_id(load("game_event.json"))
    write_table("game_events.json", {name: row["notificationRadius"] for name, row in events})
    write_table("damage_types.json", dict(sorted(load("damage_type.json").items())))


def write_sound_types(load: Loader) -> None:
    sounds = [f"{kind}Sound" for kind in ("break", "step", "place", "hit", "fall")]
    rows = {
        name: [row["volume"], row["pitch"], *(short(row[sound]) for sound in sounds)]
        for name, row in sorted(load("block_sound_type.json").items())
    }
    write_table("sound_types.json", rows)


def write_tables(load: Loader) -> None:
    shapes, columns = Pool(), Pool()
    shapes.index([])
    shapes.index([[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]])
    blocks = by_id(load("block.json"))
    write_table(
        "blocks.json", {name: compact_block(name, row, shapes, columns) for name, row in blocks}
    )
    write_table("shapes.json", shapes.table())
    write_table("columns.json", columns.table())
    items = by_id(load("item.json"))
    write_table("items.json", {name: compact_item(name, row) for name, row in items})
    common = own_components("stone", dict(items)["stone"])
    write_table(
        "item_components.json", {"*": common} | component_changes(dict(items), lambda _: common)
    )
    dyes = by_id(load("dye_colors.json"))
    write_table(
        "dye_colors.json",
        {name: [row["textureDiffuseColor"], row["fireworkColor"]] for name, row in dyes},
    )
    entities = sorted(load("entity_type.json").items())
    write_table("entities.json", {name: compact_entity(row) for name, row in entities})
    songs = sorted(load("jukebox_song.json").items())
    kept = ("comparator_output", "length_in_seconds")
    write_table("songs.json", {name: {key: song[key] for key in kept} for name, song in songs})
    write_rule_tables(load)
    write_entity_attributes(load)
    write_sound_types(load)
    for kind in ("block", "item", "entity_type", "damage_type", "game_event"):
        tags = sorted(load(f"tags/{kind}.json").items())
        rows = {name: [short(value) for value in tag["values"]] for name, tag in tags}
        write_table(f"{kind}_tags.json", rows)
    rules = load("game_rule.json").items()
    write_table("game_rules.json", {name: json.loads(rule["default"]) for name, rule in rules})


def moves(newer: list[str], older: list[str]) -> dict[str, str]:
    """The blocks to move, each behind another, to turn one order into the other."""
    runs = SequenceMatcher(None, newer, older, autojunk=False).get_matching_blocks()
    kept = {name for _, start, size in runs for name in older[start : start + size]}
    return {name: before for before, name in pairwise(older) if name not in kept}


def default_state(block: dict[str, Any]) -> str:
    states: dict[str, Any] = block["states"]
    return next(key for key, state in states.items() if state["stateId"] == block["defaultStateId"])


def older_row(new: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    """Nothing else that the tables hold of a block differs between these packages."""
    row: dict[str, Any] = {}
    if "blockEntity" in old and "blockEntity" not in new:
        row["block_entity"] = short(old["blockEntity"]["namespace"])
    if default_state(old) != default_state(new):
        row["default"] = list(new["states"]).index(default_state(old))
    return row


def older_version(newer: Loader, older: Loader) -> dict[str, Any]:
    files = {"blocks": "block", "items": "item", "entities": "entity_type"}
    files |= {"block_tags": "tags/block", "item_tags": "tags/item"}
    lacks = {
        kind: sorted(newer(f"{name}.json").keys() - older(f"{name}.json").keys())
        for kind, name in files.items()
    }
    new, old = newer("block.json"), older("block.json")
    lacks["values"] = [
        f"{name}[{key}={value}]"
        for name, block in old.items()
        for key, values in block.get("properties", {}).items()
        for value in new[name]["properties"][key]
        if value not in values
    ]
    rows = {name: row for name in old if (row := older_row(new[name], old[name]))}
    orders = (sorted(blocks, key=lambda name: int(blocks[name]["id"])) for blocks in (new, old))
    items = newer("item.json")
    components = component_changes(older("item.json"), lambda n: own_components(n, items[n]))
    return {"lacks": lacks, "moved": moves(*orders), "rows": rows, "components": components}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jars", type=Path, nargs=len(PACKAGES))
    jars = dict(zip(PACKAGES, parser.parse_args().jars, strict=True))
    for game, (version, digest) in PACKAGES.items():
        if hashlib.sha256(jars[game].read_bytes()).hexdigest() != digest:
            parser.error(f"{jars[game]} is not net.minestom:data:{version}")
    newest = loader(jars.pop("26.2"))
    write_tables(newest)
    for game, jar in jars.items():
        write_table(f"games/{game}.json", older_version(newest, loader(jar)))


if __name__ == "__main__":
    main()
