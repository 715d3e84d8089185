"""Each item's class in the game, which decides what using or dispensing it does, and what tools make of blocks."""

import json
from functools import cache

from additions import entries
from c_text import array, fields
from model import first_match, table, tag
from nature import copper_stage

CORALS = ("tube", "brain", "bubble", "fire", "horn")
CORAL_FANS = " ".join(f"{kind}_coral_fan dead_{kind}_coral_fan" for kind in CORALS)
COLOURS = list(table("dye_colors"))


def like(older: str) -> list[str]:
    return [name for name, entry in entries("items").items() if entry["like"] == older]


# The members of sc_item_class. The first that matches has the item. One that none has is `block` if
# it places one, and else `plain`. Classes that add only a tooltip or a name are left out.
CLASSES = {
    "double_high_block": "#doors iron_door small_dripleaf sunflower lilac rose_bush peony"
    " tall_grass large_fern",
    "hanging_sign": "#hanging_signs",
    "standing_and_wall_block": "#signs #banners #skulls torch soul_torch copper_torch"
    f" redstone_torch {CORAL_FANS}",
    "bed": "#beds straw_bed",
    "place_on_water_block": "lily_pad frogspawn",
    "game_master_block": "command_block repeating_command_block chain_command_block"
    " structure_block jigsaw test_block test_instance_block",
    "scaffolding_block": "scaffolding",
    "solid_bucket": "powder_snow_bucket",
    "bucket": "bucket water_bucket lava_bucket",
    "mob_bucket": "pufferfish_bucket salmon_bucket cod_bucket tropical_fish_bucket axolotl_bucket"
    " sulfur_cube_bucket tadpole_bucket",
    "minecart": "minecart chest_minecart furnace_minecart tnt_minecart hopper_minecart"
    " command_block_minecart",
    "boat": "#boats",
    "axe": "#axes",
    "hoe": "#hoes",
    "shovel": "#shovels",
    "hanging_entity": "painting item_frame glow_item_frame",
    "cushion": " ".join(f"{colour}_cushion" for colour in COLOURS),
    "arrow": "#arrows",
    "egg": "#eggs",
    "throwable_potion": "splash_potion lingering_potion",
    "bottle": "glass_bottle",
    "map": " ".join(["filled_map", *like("filled_map")]),
    "empty_map": "map",
    "dye": "#dyes",
    "ink_sac": "ink_sac glow_ink_sac",
    "bundle": "#bundles",
    "food_on_a_stick": "carrot_on_a_stick warped_fungus_on_a_stick",
    "instrument": "goat_horn",
} | {
    name: name
    for name in "armor_stand bone_meal bow brush compass crossbow debug_stick end_crystal ender_eye"  # noqa: SIM905
    " ender_pearl experience_bottle fire_charge firework_rocket fishing_rod flint_and_steel"
    " honeycomb knowledge_book lead mace name_tag potion shears snowball spyglass trident"
    " wind_charge writable_book written_book".split()
}


@cache
def class_of(name: str) -> str:
    row = table("items")[name]
    if "entity" in row:
        return "spawn_egg"
    return first_match(name, CLASSES, "block" if "block" in row else "plain", "item")


def colour_of(name: str) -> int:
    """That of a dye, a banner or a cushion."""
    coloured = tag("dyes", "item") | tag("banners", "item") | set(CLASSES["cushion"].split())
    return COLOURS.index(name.rpartition("_")[0]) if name in coloured else -1


@cache
def conversions() -> dict[str, dict[str, str]]:
    """For each way to change a block, what it makes of each block that it works on."""
    blocks = table("blocks")
    waxed = {name: f"waxed_{name}" for name in blocks if copper_stage(name)[0]}
    plants = {pot: pot.removeprefix("potted_") for pot in tag("flower_pots") - {"flower_pot"}}
    potted = {pot: plant.replace("azalea_bush", "azalea") for pot, plant in plants.items()}
    return {
        "stripped": {name: f"stripped_{name}" for name in blocks if f"stripped_{name}" in blocks},
        "scraped": {
            copper_stage(name)[1]: name for name in waxed if copper_stage(name)[1] != "air"
        },
        "unwaxed": {new: old for old, new in waxed.items()},
        "waxed": waxed,
        "potted": {plant: pot for pot, plant in potted.items()},
        "unpotted": potted,
    }


def item_class_source() -> str:
    colours = (fields(json.dumps(name), *row) for name, row in table("dye_colors").items())
    made = (
        fields(*(f"SC_BLOCK_{way.get(name, 'air').upper()}" for way in conversions().values()))
        for name in table("blocks")
    )
    classes = (f"SC_CLASS_{class_of(name).upper()}" for name in table("items"))
    return (
        array("const uint8_t sc_item_classes[]", classes)
        + array("const int8_t sc_item_colours[]", map(colour_of, table("items")))
        + array("const sc_dye_colour sc_dye_colours[]", colours)
        + array("const sc_block sc_converted_blocks[][SC_CONVERSIONS]", made)
    )
