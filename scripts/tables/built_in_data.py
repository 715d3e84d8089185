"""The parts of the built-in pack that are made from the tables: tags, songs and simple drops."""

from collections.abc import Container
from typing import Any

from additions import stored
from model import Block, is_among, load_blocks, table

DROPS_NOTHING = "#leaves #ice #glass #glass_panes short_grass short_dry_grass tall_dry_grass tall_grass fern large_fern seagrass tall_seagrass vine #infested cake #candle_cakes"
# Only one half of these drops.
HALVES = {"half": "lower", "part": "head"}


def loot_table(block: Block) -> dict[str, Any]:
    """The block drops its own item."""
    entry: dict[str, Any] = {"type": "item", "name": block.item}
    half = {key: value for key, value in HALVES.items() if value in block.properties.get(key, [])}
    if half:
        test = {"condition": "block_state_property", "block": block.name, "properties": half}
        entry["conditions"] = [test]
    if is_among(block.name, "#shulker_boxes"):
        entry["functions"] = [{"function": "copy_components", "include": ["container"]}]
    survival = [] if "functions" in entry else [{"condition": "survives_explosion"}]
    return {"pools": [{"rolls": 1, "entries": [entry], "conditions": survival}]}


def in_pack(made: dict[str, Any]) -> dict[str, Any]:
    return {f"data/minecraft/{name}.json": content for name, content in made.items()}


def tag_files(kind: str, tags: dict[str, list[str]]) -> dict[str, Any]:
    return {f"tags/{kind}/{name}": {"values": values} for name, values in tags.items()}


def drops(blocks: Container[str]) -> dict[str, Any]:
    return {
        f"loot_table/blocks/{block.name}": loot_table(block)
        for block in load_blocks()
        if block.name in blocks and block.item != "air"
        if not block.row.get("unbreakable") and not is_among(block.name, DROPS_NOTHING)
    }


def files() -> dict[str, Any]:
    made: dict[str, Any] = {f"jukebox_song/{name}": song for name, song in table("songs").items()}
    for kind in ("block", "item"):
        made |= tag_files(kind, stored(f"{kind}_tags"))
    return in_pack(made | drops(stored("blocks")))
