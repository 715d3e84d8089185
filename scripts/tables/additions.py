"""What 26.3 added to the published tables, from our description in sim/data/tables/games/26.3.json.

An entry there stands for a family: `{name}` in it is each word of that list in turn. It has
- `like`: the older block, item or entity whose row it starts from;
- `made_of`: a block whose strength, sound and need of a tool it takes;
- `row` and `item_row`: fields that differ;
- `boxes`: its shape when it faces north, in sixteenths, for each value of one property;
- `tags`: the tags that it joins. Without this, it joins those that list `like`;
- `after`: the block that it follows in the game's numbering.

`block_tags` and `item_tags` there have the new tags that simctl's rules read, and new members of older ones.
`components` has what changed in the default components of the items that each key names.
"""

import json
import re
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

TABLES = Path(__file__).resolve().parents[2] / "sim/data/tables"
MATERIAL = ("resistance", "hardness", "sound", "needs_tool")
SOLID_BUT_OPEN = r"_leaves$|(?<!hanging)_sign$"
STOP_FLUIDS = [
    "ladder",
    "sugar_cane",
    "bubble_column",
    "nether_portal",
    "end_portal",
    "end_gateway",
    "structure_void",
]

Box = tuple[float, ...]
Rows = dict[str, Any]


@cache
def stored(name: str) -> Rows:
    """A file of sim/data/tables as it is."""
    rows: Rows = json.loads((TABLES / f"{name}.json").read_bytes())
    return rows


@cache
def entries(kind: str) -> Rows:
    """The new blocks, items or entities, with each family spelt out."""
    added, spelt = stored("games/26.3"), {}
    for name, entry in added[kind].items():
        key = re.search(r"\{(\w+)\}", name)
        for word in added["lists"][key[1]].split() if key else [""]:
            spelt[re.sub(r"\{\w+\}", word, name)] = json.loads(
                re.sub(r"\{\w+\}", word, json.dumps(entry))
            )
    return spelt


def block_row(entry: Rows) -> Rows:
    row = dict(stored("blocks")[entry["like"]])
    if "made_of" in entry:
        material = stored("blocks")[entry["made_of"]]
        row = {key: value for key, value in row.items() if key not in MATERIAL}
        row |= {key: material[key] for key in MATERIAL if key in material}
    if "item" in row:
        row["item"] = row["item"].replace("birch", "poplar")
    return row | dict(entry.get("row", {}))


def facing(box: list[int], side: str) -> Box:
    """A box that faces north, turned to face that side, in blocks."""
    west, bottom, north, east, top, south = box
    for _ in range(["north", "east", "south", "west"].index(side)):
        west, north, east, south = 16 - south, west, 16 - north, east
    return tuple(edge / 16 for edge in (west, bottom, north, east, top, south))


@cache
def own_shapes() -> dict[str, list[tuple[Box, ...]]]:
    """For each block that has `boxes`, the shape of each of its states."""
    shapes = {}
    for name, entry in entries("blocks").items():
        for key, boxes in entry.get("boxes", {}).items():
            listed = block_row(entry)["properties"]
            properties = stored("columns")[str(listed)] if isinstance(listed, int) else listed
            states = (
                dict(zip(properties, each, strict=True)) for each in product(*properties.values())
            )
            shapes[name] = [
                tuple(facing(box, state["facing"]) for box in boxes[state[key]]) for state in states
            ]
    return shapes


@cache
def new_shapes() -> dict[tuple[Box, ...], int]:
    """The distinct shapes among those, numbered after the published ones."""
    distinct = dict.fromkeys(shape for shapes in own_shapes().values() for shape in shapes)
    return {shape: index for index, shape in enumerate(distinct, len(stored("shapes")))}


def shape_fields(block: str) -> Rows:
    """A block with shapes of its own has a row of columns under its name."""
    return {"collision": [block], "outline": [block]} if block in own_shapes() else {}


def item_entries() -> Rows:
    """A new block is an item too, unless its row names another."""
    placed = {
        name: entry | {"row": entry.get("item_row", {}) | {"block": name}}
        for name, entry in entries("blocks").items()
        if block_row(entry).get("item", name) == name
    }
    return placed | entries("items")


def joined_tags(kind: str, members: Rows) -> dict[str, list[str]]:
    """For each tag, the new members that join it."""
    tags, joined = stored(f"{kind}_tags"), dict[str, list[str]]()
    for name, entry in members.items():
        alike = (tag for tag, values in tags.items() if entry["like"] in values)
        for tag in entry["tags"].split() if "tags" in entry else alike:
            if tag in tags:
                joined.setdefault(tag, []).append(name)
    return joined


def listed_tags(kind: str) -> dict[str, list[str]]:
    return {name: values.split() for name, values in stored("games/26.3")[f"{kind}_tags"].items()}


def new_block_tags() -> dict[str, list[str]]:
    """The tags that took the place of code. Two are the old code's rules, applied to every block."""
    rows = stored("blocks") | added_rows("blocks")
    solid = [name for name, row in rows.items() if row.get("blocks_motion")]
    tags = {
        "blocks_motion_no_leaves": [n for n in solid if not re.search(SOLID_BUT_OPEN, n)],
        "washed_away_by_fluids": [n for n in rows if n not in solid and n not in STOP_FLUIDS],
    }
    return tags | {
        name: tags.get(name, []) + values for name, values in listed_tags("block").items()
    }


@cache
def added_rows(name: str) -> Rows:
    """What a table gains. For a table of tags, that is the new members of each."""
    if name == "blocks":
        return {
            block: block_row(entry) | shape_fields(block) for block, entry in entries(name).items()
        }
    if name == "shapes":
        return {str(index): boxes for boxes, index in new_shapes().items()}
    if name == "columns":
        return {
            block: [new_shapes()[each] for each in shapes] for block, shapes in own_shapes().items()
        }
    if name == "block_tags":
        return joined_tags("block", entries("blocks")) | new_block_tags()
    if name == "item_tags":
        return joined_tags("item", item_entries()) | listed_tags("item")
    if name in ("items", "entities"):
        return {
            new: stored(name).get(entry["like"], {}) | entry.get("row", {})
            for new, entry in (item_entries() if name == "items" else entries(name)).items()
        }
    return {}
