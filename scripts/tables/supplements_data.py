"""The files that go under a version's packs, for the rules that simctl reads from data."""

from itertools import product
from typing import Any

from additions import added_rows, stored
from built_in_data import drops, in_pack, tag_files
from games import changes, lacks
from item_classes import conversions
from items import COMPOST, FUEL
from model import tag

# The names that 1.21.11 has for some tags.
OLDER_TAG_NAMES = {
    "supports_dry_vegetation": "dry_vegetation_may_place_on",
    "supports_bamboo": "bamboo_plantable_on",
    "supports_small_dripleaf": "small_dripleaf_placeable",
    "supports_big_dripleaf": "big_dripleaf_placeable",
    "overrides_mushroom_light_requirement": "mushroom_grow_block",
    "support_override_snow_layer": "snow_layer_can_survive_on",
    "cannot_support_snow_layer": "snow_layer_cannot_survive_on",
    "concrete_powders": "concrete_powder",
}
# These came in the last snapshots of 26.3, as block transformers did.
LATE_TAGS = {"block": "nether_portal_frame", "item": "furnace_fuel_bottom_takeable"}
UNDER_AIR = {"type": "matching_block_tag", "tag": "air", "offset": [0, 1, 0]}


def by_reference(loot: Any) -> Any:
    """A loot table of 26.2 in the format of 26.3."""
    if isinstance(loot, list):
        return [by_reference(each) for each in loot]
    if not isinstance(loot, dict):
        return loot
    if loot.get("condition") == "block_state_property":
        return {"type": "match_block", "blocks": loot["block"], "state": loot["properties"]}
    keys = {"condition": "type", "function": "type", "functions": "modifier"}
    made = {keys.get(key, key): by_reference(value) for key, value in loot.items()}
    if terms := made.pop("conditions", None):
        made["condition"] = {"type": "all_of", "terms": terms}
    return made


def is_block(name: str) -> dict[str, Any]:
    if name.startswith("#"):
        return {"type": "matching_block_tag", "tag": name[1:]}
    return {"type": "matching_blocks", "blocks": name}


def transformer(rules: list[tuple[Any, Any]], **fields: Any) -> dict[str, Any]:
    listed = [{"if_true": test, "then": state} for test, state in rules]
    provider = {"type": "rule_based", "rules": listed}
    return {"block_state_provider": provider, "item_damage_per_use": 1, **fields}


def in_the_open(made_from: dict[str, str], sound: str) -> dict[str, Any]:
    rules = [
        ({"type": "all_of", "predicates": [is_block(old), UNDER_AIR]}, new)
        for old, new in made_from.items()
    ]
    return transformer(rules, disallowed_faces=["down"], sound=sound)


def axe() -> list[dict[str, Any]]:
    """It strips, scrapes and takes wax off. Half of a door or a chest must not fit its neighbours."""
    ways = {
        "stripped": {"sound": "item.axe.strip"},
        "scraped": {"sound": "item.axe.scrape", "particle": "scrape"},
        "unwaxed": {"sound": "item.axe.wax_off", "particle": "wax_off"},
    }
    halves = tag("doors") | tag("copper_chests")
    made = []
    for (way, effects), is_half in product(ways.items(), (False, True)):
        rules = [
            (is_block(old), {"type": "copy_properties", "source": new})
            for old, new in conversions()[way].items()
            if (old in halves) == is_half
        ]
        fields = {"update_from_neighbors": False, "transform_type": "copper_chest"}
        made += [transformer(rules, **effects, **(fields if is_half else {}))] if rules else []
    return made


def block_transformers() -> dict[str, Any]:
    roots = transformer(
        [(is_block("rooted_dirt"), "dirt")],
        loot="till/rooted_dirt",
        drop_strategy="clicked_face",
        sound="item.hoe.till",
    )
    return {
        "block_transformer/axe": axe(),
        "block_transformer/hoe": [
            in_the_open(
                {"#turns_into_farmland": "farmland", "coarse_dirt": "dirt"}, "item.hoe.till"
            ),
            roots,
        ],
        "block_transformer/shovel": [
            in_the_open({"#turns_into_dirt_path": "dirt_path"}, "item.shovel.flatten")
        ],
    }


def number_providers() -> dict[str, Any]:
    """The older versions' fuel and compost, under the ids that 26.3's items name."""
    is_fast = {"type": "match_block", "blocks": ["smoker", "blast_furnace"]}
    speed = {"type": "conditional", "condition": is_fast, "on_true": 2, "on_false": 1}
    made: dict[str, Any] = {"context_float_provider/cooking/speed_default": speed}
    for name, (ticks, _) in FUEL.items():
        made[f"context_int_provider/cooking/{name}"] = {
            "type": "div",
            "left": ticks,
            "right": speed,
        }
    is_empty = {"type": "match_block", "state": {"level": "0"}}
    for name, (percent, _) in COMPOST.items():
        odds = [{"data": 1, "weight": percent}, {"data": 0, "weight": 100 - percent}]
        drawn = {"type": "weighted_list", "distribution": odds}
        layers = {"type": "conditional", "condition": is_empty, "on_true": 1, "on_false": drawn}
        made[f"context_int_provider/compostable/{name}"] = layers if percent < 100 else 1
    return made


def for_built_in_pack(game: str) -> dict[str, Any]:
    """What the built-in pack gains in 26.3."""
    if game != "26.3":
        return {}
    made = by_reference(drops(added_rows("blocks"))) | block_transformers() | number_providers()
    roots = {"type": "item", "name": "hanging_roots"}
    made["loot_table/till/rooted_dirt"] = {"pools": [{"rolls": 1, "entries": [roots]}]}
    for kind in ("block", "item"):
        made |= tag_files(kind, added_rows(f"{kind}_tags"))
    return in_pack(made)


def later_tags(game: str, kind: str) -> dict[str, list[str]]:
    """The tags that an older version lacks. One that was only renamed follows its older name."""
    name = f"{kind}_tags"
    absent = lacks(game, f"{kind}s")
    tags = {
        each: [member for member in stored(name)[each] if member not in absent]
        for each in changes(game).get("lacks", {}).get(name, [])
    }
    renamed = OLDER_TAG_NAMES if kind == "block" else {}
    return tags | {each: [f"#{older}"] for each, older in renamed.items() if each in tags}


def for_jar(game: str) -> dict[str, Any]:
    """What stands for the code of an older version, or of a snapshot of 26.3."""
    made = block_transformers() if game == "26.3" else {}
    for kind, late in LATE_TAGS.items():
        tags = (
            {late: added_rows(f"{kind}_tags")[late]} if game == "26.3" else later_tags(game, kind)
        )
        made |= tag_files(kind, tags)
    return in_pack(made)
