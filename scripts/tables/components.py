"""Each item's default components in each version, as SNBT for sim/data/item_components.h.

In item_components.json the row `*` has what most items share, and each other row has what is
different about one item. A null takes a component away.
"""

import json
from typing import Any

from additions import item_entries, stored
from c_text import array, fields
from games import GAMES, changes, lacks
from items import providers_of
from model import is_among, table, tag

# Every other fraction in a default component is a float.
DOUBLES = ("amount",)

Components = dict[str, Any]


def snbt(value: Any, key: str = "") -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f'"{name}":{snbt(each, name)}' for name, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(snbt, value)) + "]"
    if isinstance(value, float):
        return f"{value}{'d' if key in DOUBLES else 'f'}"
    return json.dumps(value)


def from_row(name: str) -> Components:
    """The components that the table of items holds. `@` stands for the item's name."""
    row = table("items")[name]
    kind = "block" if "block" in row and "own_name" not in row else "item"
    made = {"item_name": {"translate": f"{kind}.minecraft.@"}, "item_model": "minecraft:@"}
    song = {"jukebox_playable": f"minecraft:{row['song']}"} if "song" in row else {}
    egg = {"entity_data": {"id": f"minecraft:{row['entity']}"}} if "entity" in row else {}
    return made | {"max_stack_size": row["stack"]} | song | egg


def in_26_3(name: str, components: Components) -> Components:
    made: Components = components | {
        "swing_animation": None,
        "map_color": None,
        "interact_animation": {},
    }
    made["attack_animation"] = components["swing_animation"]
    burn_time, layers = providers_of(name)
    if burn_time:
        speed = "minecraft:cooking/speed_default"
        made["cooking_fuel"] = {"burn_time": f"minecraft:{burn_time}", "speed_multiplier": speed}
    if layers:
        made["compostable"] = {"layers": f"minecraft:{layers}"}
    if name in tag("decorated_pot_sherds", "item"):
        made["provides_pottery_pattern"] = f"minecraft:{name.removesuffix('_pottery_sherd')}"
    for among, more in changes("26.3")["components"].items():
        made |= more if is_among(name, among, "item") else {}
    return made


def components_in(game: str, name: str, new_items: dict[str, Any]) -> Components:
    if name in lacks(game, "items"):
        return {}
    rows, entry = stored("item_components"), new_items.get(name, {})
    made = from_row(name) | rows["*"] | rows.get(entry.get("like", name), {})
    made |= entry.get("components", {})
    if game == "26.3":
        made = in_26_3(name, made)
    else:
        made |= changes(game).get("components", {}).get(name, {})
    return {key: value for key, value in made.items() if value is not None}


def component_source() -> str:
    texts: dict[str, int] = {}
    new_items = item_entries()

    def number(game: str, name: str) -> int:
        return texts.setdefault(snbt(components_in(game, name, new_items)), len(texts))

    numbers = [fields(*(number(game, name) for name in table("items"))) for game in GAMES]
    return array("const uint16_t sc_default_component_numbers[][SC_ITEM_COUNT]", numbers) + array(
        "const char *const sc_default_component_texts[]", map(json.dumps, texts)
    )
