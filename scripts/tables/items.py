"""The tables of items and of entity types, with what the game keeps in code about them."""

import json

from c_text import array, fields, single
from item_classes import class_of
from model import Block, first_match, is_among, table, tag
from own_tags import in_each_colour

# The chance in 100 that an item adds a layer to a composter, by the name of its provider in 26.3.
COMPOST = {
    "always_add_one": (100, "cake pumpkin_pie"),
    "medium_high": (
        85,
        "baked_potato bread cookie flowering_azalea hay_block red_mushroom_block"
        " brown_mushroom_block nether_wart_block warped_wart_block pitcher_plant torchflower straw_bed",
    ),
    "low_medium": (
        50,
        "cactus dried_kelp_block flowering_azalea_leaves glow_lichen melon_slice"
        " nether_sprouts sugar_cane tall_grass vine weeping_vines twisting_vines",
    ),
    "medium": (
        65,
        "apple azalea beetroot big_dripleaf carrot cocoa_beans fern large_fern #small_flowers"
        " sunflower lilac rose_bush peony crimson_fungus warped_fungus crimson_roots warped_roots"
        " lily_pad melon moss_block pale_moss_block red_mushroom brown_mushroom shelf_mushroom"
        " mushroom_stem nether_wart potato pumpkin carved_pumpkin sea_pickle"
        " shroomlight spore_blossom wheat",
    ),
    "low": (
        30,
        "#leaves #saplings wheat_seeds pumpkin_seeds melon_seeds beetroot_seeds torchflower_seeds"
        " pitcher_pod dried_kelp kelp seagrass short_grass short_dry_grass tall_dry_grass"
        " sweet_berries glow_berries hanging_roots mangrove_roots moss_carpet pale_moss_carpet"
        " pale_hanging_moss pink_petals wildflowers"
        " leaf_litter small_dripleaf bush firefly_bush cactus_flower red_shrub",
    ),
}
# Ticks in a furnace, likewise.
FUEL = {
    "time_lava_bucket": (20000, "lava_bucket"),
    "time_coal_block": (16000, "coal_block"),
    "time_dried_kelp_block": (4001, "dried_kelp_block"),
    "time_blaze_rod": (2400, "blaze_rod"),
    "time_coal": (1600, "coal charcoal"),
    "time_boats": (1200, "#boats"),
    "time_hanging_signs": (800, "#hanging_signs"),
    "time_wood_blocks": (
        300,
        "#logs #bamboo_blocks #planks bamboo_mosaic bamboo_mosaic_stairs #wooden_stairs"
        " #wooden_trapdoors #wooden_pressure_plates #wooden_shelves #wooden_fences #fence_gates #banners"
        " note_block bookshelf chiseled_bookshelf"
        " lectern jukebox chest trapped_chest crafting_table daylight_detector"
        " ladder loom barrel cartography_table fletching_table smithing_table composter",
    ),
    "time_wood_items_small": (300, "bow crossbow fishing_rod"),
    "time_roots": (300, "mangrove_roots"),
    "time_wood_items_large": (
        200,
        "#signs #wooden_doors wooden_sword wooden_spear wooden_pickaxe wooden_axe wooden_shovel"
        " wooden_hoe",
    ),
    "time_wood_slabs": (150, "#wooden_slabs bamboo_mosaic_slab"),
    "time_wool": (100, "#wool " + in_each_colour("wool_stairs")),
    "time_wood_items_extra_small": (100, "#wooden_buttons bowl"),
    "time_dry_plants": (
        100,
        "#saplings stick dead_bush short_dry_grass tall_dry_grass leaf_litter",
    ),
    "time_wool_carpets": (67, "#wool_carpets"),
    "time_wool_slabs": (50, in_each_colour("wool_slab", "cushion")),
    "time_bamboo": (50, "bamboo scaffolding"),
}
# What crafting with an item, or burning it, leaves.
REMAINDERS = {
    "bucket": "water_bucket lava_bucket milk_bucket",
    "glass_bottle": "honey_bottle dragon_breath",
}
ENTITY_KINDS = {
    "item": "item",
    "orb": "experience_orb",
    "falling_block": "falling_block",
    "tnt": "tnt",
    "minecart": "minecart chest_minecart furnace_minecart hopper_minecart tnt_minecart spawner_minecart command_block_minecart",
    "boat": " ".join(sorted(tag("boats", "item"))),
    # The projectiles, which sc_is_projectile takes to be the kinds from the arrow to the bobber.
    "arrow": "arrow spectral_arrow trident",
    "fireball": "fireball small_fireball dragon_fireball wither_skull wind_charge breeze_wind_charge",
    "thrown": "snowball egg ender_pearl experience_bottle splash_potion lingering_potion",
    "firework": "firework_rocket",
    "llama_spit": "llama_spit",
    "shulker_bullet": "shulker_bullet",
    "fishing_bobber": "fishing_bobber",
    "end_crystal": "end_crystal",
    "living": "",
    "still": "marker block_display item_display text_display",
    "interaction": "interaction",
    "item_frame": "item_frame glow_item_frame",
    "painting": "painting",
    "leash_knot": "leash_knot",
    "cushion": "cushion",
    "effect_cloud": "area_effect_cloud",
    "evoker_fangs": "evoker_fangs",
    "eye_of_ender": "eye_of_ender",
    "item_spawner": "ominous_item_spawner",
    "player": "player",
    "lightning": "lightning_bolt",
    "unmodelled": "",
}


def look_up(name: str, folder: str, rules: dict[str, tuple[int, str]]) -> tuple[int, str | None]:
    """An item's number in one of those two tables, and the id of its provider."""
    for provider, (number, among) in rules.items():
        if is_among(name, among, "item"):
            return number, f"{folder}/{provider}"
    return 0, None


def fuel_of(name: str) -> tuple[int, str | None]:
    return look_up(name, "cooking", {} if is_among(name, "#non_flammable_wood", "item") else FUEL)


def providers_of(name: str) -> tuple[str | None, str | None]:
    """Those of its burn time and its layers of compost in 26.3."""
    compost = {} if name == "golden_dandelion" else COMPOST
    return fuel_of(name)[1], look_up(name, "compostable", compost)[1]


def item_info(name: str, blocks: list[Block]) -> str:
    row = table("items")[name]
    has_wall_form = class_of(name) in ("standing_and_wall_block", "hanging_sign")
    walls = (b.name for b in blocks if has_wall_form and b.item == name and b.name != name)
    is_entity = class_of(name) in ("minecart", "boat", "armor_stand", "hanging_entity")
    entity = row.get("entity", name if is_entity else "count")
    return fields(
        json.dumps(name),
        row["stack"],
        f"SC_BLOCK_{row.get('block', 'air').upper()}",
        f"SC_BLOCK_{next(walls, 'air').upper()}",
        f"SC_ITEM_{first_match(name, REMAINDERS, 'air').upper()}",
        f"SC_ENTITY_{entity.upper()}",
        fuel_of(name)[0],
        single(look_up(name, "compostable", COMPOST)[0] / 100),
        *(json.dumps(provider) if provider else "NULL" for provider in providers_of(name)),
    )


def kind_of(name: str) -> str:
    is_living = name in table("entity_attributes")
    return first_match(name, ENTITY_KINDS, "living" if is_living else "unmodelled", "entity_type")


def entity_info(name: str) -> str:
    row = table("entities")[name]
    kind = kind_of(name)
    sizes = [row["width"], row["height"], row.get("passenger", row["height"])]
    sizes += [row.get("vehicle", 0), row["eye"]]
    return fields(
        json.dumps(name), f"SC_KIND_{kind.upper()}", *map(single, sizes), row.get("fire_immune", 0)
    )


def item_source(blocks: list[Block]) -> str:
    names = list(table("items"))
    return (
        array("const sc_item_info sc_items[]", (item_info(name, blocks) for name in names))
        + array("const sc_item sc_items_by_name[]", map(names.index, sorted(names)))
        + array("const sc_entity_info sc_entity_types[]", map(entity_info, table("entities")))
    )
