"""Sort blocks into the families that sim/blocks gives rules to.

Only reactions to placement, updates, scheduled ticks, clicks and entities count here. A block is
`unmodelled` unless it is known to be simpler, so a missing rule is reported and never silent.
"""

from functools import cache

from block_groups import BLOCK_GROUPS, group_of
from model import Block, first_match, table

# The first family that matches has the block.
MEMBERS = {
    "unmodelled": "",
    "foreign": "foreign",
    "inert": "#air #slabs #chains mud structure_void end_rod heavy_core redstone_block",
    "beacon": "beacon",
    "conduit": "conduit",
    "pumpkin": "pumpkin",
    "golem_head": "carved_pumpkin jack_o_lantern",
    "spawner": "spawner",
    "trial_spawner": "trial_spawner",
    "vault": "vault",
    "creaking_heart": "creaking_heart",
    "copper_golem_statue": "#copper_golem_statues",
    "infested": "#infested",
    "dried_ghast": "dried_ghast",
    "turtle_egg": "turtle_egg",
    "sniffer_egg": "sniffer_egg",
    "frogspawn": "frogspawn",
    "frosted_ice": "frosted_ice",
    "flower_pot": "#flower_pots",
    "light": "light",
    "sign": "#all_signs",
    "potent_sulfur": "potent_sulfur",
    "fire": "#fire",
    "portal": "nether_portal end_portal",
    "end_gateway": "end_gateway",
    "sculk_sensor": "sculk_sensor calibrated_sculk_sensor",
    "sculk_shrieker": "sculk_shrieker",
    "sculk_catalyst": "sculk_catalyst",
    "daylight_detector": "daylight_detector",
    "liquid": "water lava",
    "bubble_column": "bubble_column",
    "bubble_source": "magma_block soul_sand",
    "sponge": "sponge wet_sponge",
    "concrete_powder": "#concrete_powders",
    "falling": "sand red_sand gravel suspicious_sand suspicious_gravel #anvil dragon_egg",
    "scaffolding": "scaffolding",
    "snowy": "grass_block podzol mycelium",
    "leaves": "#leaves",
    "stairs": "#stairs",
    "fence": "#fences",
    "fence_gate": "#fence_gates",
    "pane": "#bars #glass_panes",
    "wall": "#walls",
    "redstone_wire": "redstone_wire",
    "redstone_torch": "redstone_torch redstone_wall_torch",
    "repeater": "repeater",
    "comparator": "comparator",
    "observer": "observer",
    "lever": "lever",
    "button": "#buttons",
    "pressure_plate": "#pressure_plates",
    "tripwire": "tripwire",
    "tripwire_hook": "tripwire_hook",
    "target": "target",
    "lightning_rod": "#lightning_rods",
    "redstone_lamp": "redstone_lamp",
    "redstone_ore": "redstone_ore deepslate_redstone_ore",
    "copper_bulb": "#copper_bulbs",
    "note_block": "note_block",
    "door": "#doors",
    "trapdoor": "#trapdoors",
    "piston_head": "piston_head",
    "skull": "#skulls #wall_skulls",
    "bell": "bell",
    "tnt": "tnt",
    "rail": "#rails",
    "moving_piston": "moving_piston",
    "piston": "piston sticky_piston",
    "chest": "chest trapped_chest #copper_chests",
    "ender_chest": "ender_chest",
    "barrel": "barrel",
    "shulker_box": "#shulker_boxes",
    "decorated_pot": "decorated_pot",
    "chiseled_bookshelf": "chiseled_bookshelf",
    "shelf": "#wooden_shelves",
    "brewing_stand": "brewing_stand",
    "hopper": "hopper",
    "workstation": "crafting_table smithing_table cartography_table loom stonecutter grindstone"
    " enchanting_table",
    "dispenser": "dispenser dropper",
    "composter": "composter",
    "furnace": "furnace blast_furnace smoker",
    "crafter": "crafter",
    "jukebox": "jukebox",
    "lectern": "lectern",
    "campfire": "#campfires",
    "command_block": "#command_blocks",
    "test_block": "test_block",
    "structure_block": "structure_block",
    "operator_block": "jigsaw test_instance_block",
    "cauldron": "#cauldrons",
    "beehive": "#beehives",
    "end_portal_frame": "end_portal_frame",
    "respawn_anchor": "respawn_anchor",
    "cake": "cake #candle_cakes",
    "bed": "#beds straw_bed",
    "entity_contact": "cobweb hay_block honey_block slime_block powder_snow",
    "farmland_and_path": "farmland dirt_path",
    "coral": "#corals #wall_corals #coral_blocks #dead_corals #dead_coral_blocks",
    "attached_stem": "attached_pumpkin_stem attached_melon_stem",
    "double_plant": "tall_grass large_fern sunflower lilac rose_bush peony pitcher_plant"
    " pitcher_crop tall_seagrass small_dripleaf",
    "stalk": "cactus sugar_cane bamboo bamboo_sapling",
    "chorus": "chorus_plant chorus_flower",
    "growing_plant": "kelp kelp_plant weeping_vines weeping_vines_plant twisting_vines twisting_vines_plant #cave_vines",
    "vine": "vine",
    "multiface": "glow_lichen sculk_vein resin_clump",
    "mossy_carpet": "pale_moss_carpet",
    "hanging_moss": "pale_hanging_moss",
    "big_dripleaf": "big_dripleaf big_dripleaf_stem",
    "speleothem": "#speleothems",
    "mushroom_block": "brown_mushroom_block red_mushroom_block mushroom_stem",
    "plant": "#saplings #small_flowers #crops short_grass short_dry_grass tall_dry_grass fern dead_bush bush rose_bush sweet_berry_bush firefly_bush warped_fungus crimson_fungus"
    " crimson_roots warped_roots nether_sprouts nether_wart pink_petals wildflowers leaf_litter"
    " cactus_flower brown_mushroom red_mushroom red_shrub lily_pad seagrass sea_pickle",
    "amethyst": "amethyst_block budding_amethyst",
    "attached": "#torches ladder #banners #lanterns #wool_carpets moss_carpet pale_moss_carpet snow large_amethyst_bud medium_amethyst_bud small_amethyst_bud"
    " amethyst_cluster cocoa shelf_mushroom hanging_roots spore_blossom",
    "candle": "#candles",
}
FAMILIES = list(MEMBERS)

# The tag of the blocks that a plant stands on, where it has one of its own.
SOILS = {
    "supports_dry_vegetation": "dead_bush short_dry_grass tall_dry_grass",
    "supports_azalea": "azalea flowering_azalea",
    "supports_pumpkin_stem": "attached_pumpkin_stem pumpkin_stem",
    "supports_melon_stem": "attached_melon_stem melon_stem",
    "supports_crops": "#crops",
    "supports_bamboo": "bamboo_sapling",
}


@cache
def family_named(name: str) -> str:
    group = group_of(name)
    # Being broken and taking bone meal have their rules apart from the families'.
    is_inert = group and set(BLOCK_GROUPS[group][1].split()) <= {"broken", "bone_meal"}
    return first_match(name, MEMBERS, "inert" if is_inert else "unmodelled")


def family_of(block: Block) -> str:
    return family_named(block.name)


def soil_of(block: Block) -> str:
    own = f"supports_{block.name}"
    return first_match(
        block.name, SOILS, own if own in table("block_tags") else "supports_vegetation"
    )
