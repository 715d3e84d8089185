"""The ways in which each block, item and entity can act in the game, whatever simctl makes of them."""

from block_groups import BLOCK_GROUPS, group_of
from item_classes import class_of
from model import Block, is_among, table
from nature import fire_odds, ticks_randomly
from signals import has_analog_output

BLOCK_WAYS = {
    "set": "it is set by anything",
    "placed": "it is placed from an item",
    "removed": "it is replaced",
    "updated": "it gets a neighbour update",
    "reshaped": "it gets a shape update",
    "ticked": "a scheduled tick",
    "random_tick": "a random tick",
    "running": "its block entity ticks",
    "signalled": "a block event",
    "compared": "a comparator reads it",
    "used": "a right click",
    "used_with_item": "a right click with an item that it knows",
    "bone_meal": "bone meal",
    "hit": "a left click",
    "broken": "more than its loot, when it breaks",
    "entered": "an entity is inside it",
    "stepped_on": "an entity stands on it",
    "fallen_on": "an entity lands on it",
    "shot": "a projectile hits it",
    "blasted": "more than breaking, in a blast or a wind burst",
    "burnt": "fire spreads to it",
    "rained_on": "rain or snow",
}
ITEM_WAYS = {
    "used": "a right click on nothing",
    "used_on_block": "a right click on a block",
    "used_on_entity": "a right click on an entity, by its own rule",
    "dispensed": "a dispenser has it",
    "worn": "it is equipped",
    "swung": "it digs or strikes as a tool or a weapon",
    "carried": "it changes while it is in an inventory",
    "harmed": "dropped, it resists damage or spills what it holds",
    "fuel": "a furnace burns it",
    "composted": "a composter takes it",
}
ENTITY_WAYS = {
    "ticked": "it ticks",
    "thinks": "its AI acts",
    "hurt": "it takes damage",
    "falls": "it lands after a fall",
    "used": "a right click",
    "touched": "a player comes near",
    "struck": "more than burning, when lightning strikes",
    "sheared": "shears",
    "steered": "its rider steers it",
}

# For each way, the classes of item that have it, and the components that give it to any item.
ITEM_CLASSES_BY_WAY = {
    "used": "boat bottle bow bucket bundle crossbow egg empty_map ender_eye ender_pearl"
    " experience_bottle firework_rocket fishing_rod food_on_a_stick instrument knowledge_book"
    " mob_bucket place_on_water_block snowball spawn_egg spyglass throwable_potion trident"
    " wind_charge writable_book written_book",
    "used_on_block": "armor_stand axe bed block bone_meal brush compass cushion debug_stick"
    " double_high_block end_crystal ender_eye fire_charge firework_rocket flint_and_steel"
    " game_master_block hanging_entity hanging_sign hoe honeycomb lead map minecart potion"
    " scaffolding_block shears shovel solid_bucket spawn_egg standing_and_wall_block",
    "used_on_entity": "dye lead name_tag spawn_egg",
    "swung": "debug_stick mace",
    "carried": "compass map",
}
ITEM_COMPONENTS_BY_WAY = {
    "used": "consumable equippable blocks_attacks kinetic_weapon",
    "worn": "equippable",
    "swung": "tool weapon",
    "harmed": "damage_resistant container bundle_contents",
}

VEHICLES = "minecart boat"
# For each way, the kinds of entity that have it, and then single types and #tags.
ENTITIES_BY_WAY = {
    "hurt": (
        f"{VEHICLES} living player item orb end_crystal item_frame painting leash_knot cushion"
        " shulker_bullet",
        "",
    ),
    "falls": ("living player falling_block", "tnt_minecart"),
    "used": (f"{VEHICLES} living interaction item_frame leash_knot cushion", ""),
    "touched": ("item orb arrow", "slime magma_cube pufferfish"),
    "struck": (
        "item_frame painting leash_knot cushion",
        "pig villager mooshroom turtle creeper armor_stand copper_golem",
    ),
    "sheared": ("", "sheep mooshroom snow_golem bogged copper_golem sulfur_cube"),
    "steered": ("boat", "minecart #can_equip_saddle happy_ghast"),
}


def block_ways(block: Block) -> set[str]:
    """A block that is in no group might act in any way."""
    group = group_of(block.name)
    if group is None:
        return set(BLOCK_WAYS)
    derived = {
        "random_tick": any(ticks_randomly(block, state) for state in block.states),
        "compared": has_analog_output(block),
        "burnt": fire_odds(block) != (0, 0),
    }
    return set(BLOCK_GROUPS[group][1].split()) | {way for way, has in derived.items() if has}


def components_by_way(name: str, way: str) -> set[str]:
    own = table("item_components").get(name, {})
    return set(ITEM_COMPONENTS_BY_WAY.get(way, "").split()) & set(own)


def has_by_class(name: str, way: str) -> bool:
    return class_of(name) in ITEM_CLASSES_BY_WAY.get(way, "").split()


def item_ways(name: str, providers: tuple[str | None, str | None]) -> set[str]:
    ways = {way for way in ITEM_WAYS if has_by_class(name, way) or components_by_way(name, way)}
    ways |= {way for way, has in zip(("fuel", "composted"), providers, strict=True) if has}
    return ways | {"dispensed"} if name != "air" else set()


def entity_ways(name: str, kind: str) -> set[str]:
    ways = {
        way
        for way, (kinds, types) in ENTITIES_BY_WAY.items()
        if kind in kinds.split() or is_among(name, types, "entity_type")
    }
    if kind == "living" and name not in ("armor_stand", "mannequin"):
        ways.add("thinks")
    return ways if kind in ("still", "interaction") else ways | {"ticked"}
