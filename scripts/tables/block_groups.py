"""The game's blocks, in groups that can act in the same ways, as the blocks of one class do.

This describes the game, and not simctl. Members are whole names, #tags, @block entity types and
~sound types. The first group that has a block is its group. The ways that follow from the block
table, such as being burnt or compared, are left to ways.py.
"""

from functools import cache

from model import is_among, table

# Listed, and not left over, so that a block that is new to the tables starts as unsupported.
PLAIN = (
    "#air #slabs #chains #logs #planks #wool #terracotta #glazed_terracotta #concrete"
    " #impermeable #bamboo_blocks #stone_bricks #base_stone_overworld #wart_blocks #copper #mud"
    " ~copper_grate ancient_debris bamboo_mosaic basalt bedrock blackstone blue_ice bone_block"
    " bookshelf bricks calcite chiseled_cinnabar chiseled_copper chiseled_deepslate"
    " chiseled_nether_bricks chiseled_polished_blackstone chiseled_quartz_block"
    " chiseled_red_sandstone chiseled_resin_bricks chiseled_sandstone chiseled_sulfur"
    " chiseled_tuff chiseled_tuff_bricks cinnabar cinnabar_bricks clay coal_block coarse_dirt"
    " cobbled_deepslate cobblestone cracked_deepslate_bricks cracked_deepslate_tiles"
    " cracked_nether_bricks cracked_polished_blackstone_bricks crying_obsidian cut_copper"
    " cut_red_sandstone cut_sandstone dark_prismarine #dead_coral_blocks"
    " deepslate_bricks deepslate_tiles diamond_block dirt dried_kelp_block dripstone_block"
    " emerald_block end_portal_frame end_rod end_stone end_stone_bricks exposed_chiseled_copper"
    " exposed_cut_copper fletching_table gilded_blackstone glowstone gold_block heavy_core"
    " honeycomb_block iron_block lapis_block lodestone mangrove_roots melon mossy_cobblestone"
    " mud_bricks nether_bricks netherite_block obsidian ochre_froglight oxidized_chiseled_copper"
    " oxidized_cut_copper packed_ice packed_mud pearlescent_froglight polished_andesite"
    " polished_basalt polished_blackstone polished_blackstone_bricks polished_cinnabar"
    " polished_deepslate polished_diorite polished_granite polished_sulfur polished_tuff"
    " prismarine prismarine_bricks purpur_block purpur_pillar quartz_block quartz_bricks"
    " quartz_pillar raw_copper_block raw_gold_block raw_iron_block red_nether_bricks"
    " red_sandstone redstone_block reinforced_deepslate resin_block resin_bricks sandstone"
    " sea_lantern shroomlight smooth_basalt smooth_quartz smooth_red_sandstone smooth_sandstone"
    " smooth_stone snow_block soul_sand soul_soil structure_void sulfur sulfur_bricks"
    " tuff_bricks verdant_froglight waxed_chiseled_copper waxed_cut_copper"
    " waxed_exposed_chiseled_copper waxed_exposed_cut_copper waxed_oxidized_chiseled_copper"
    " waxed_oxidized_cut_copper waxed_weathered_chiseled_copper waxed_weathered_cut_copper"
    " weathered_chiseled_copper weathered_cut_copper"
)

BLOCK_GROUPS = {
    # Redstone.
    "redstone wire": ("redstone_wire", "set removed updated reshaped used"),
    "redstone torch": ("redstone_torch redstone_wall_torch", "set removed updated reshaped ticked"),
    "diode": ("repeater comparator", "set placed removed updated reshaped ticked used"),
    "observer": ("observer", "set removed reshaped ticked"),
    "lever": ("lever", "removed reshaped used blasted"),
    "button": ("#buttons", "removed reshaped ticked used entered blasted"),
    "pressure plate": ("#pressure_plates", "removed reshaped ticked entered"),
    "tripwire": ("tripwire", "set removed reshaped ticked entered broken"),
    "tripwire hook": ("tripwire_hook", "placed removed reshaped ticked"),
    "target": ("target", "set ticked shot"),
    "lightning rod": ("#lightning_rods", "set removed ticked"),
    "daylight detector": ("daylight_detector", "used running"),
    "redstone lamp": ("redstone_lamp", "updated ticked"),
    "copper bulb": ("~copper_bulb", "set updated"),
    "note block": ("note_block", "updated reshaped signalled used used_with_item hit"),
    "bell": ("bell", "updated reshaped signalled running used shot blasted"),
    "TNT": ("tnt", "set updated used_with_item shot blasted broken"),
    "piston": ("piston sticky_piston", "set placed updated signalled"),
    "piston head": ("piston_head", "removed updated reshaped broken"),
    "moving piston": ("moving_piston", "running used"),
    "detector rail": ("detector_rail", "set removed updated ticked entered"),
    "rail": ("#rails", "set removed updated"),
    "command block": ("@command_block", "placed updated ticked used"),
    "test block": ("test_block", "updated used"),
    "test instance block": ("test_instance_block", "used"),
    "structure block": ("structure_block", "updated used"),
    "jigsaw": ("jigsaw", "used"),
    "light": ("light", "used"),
    # Sculk.
    "sculk sensor": (
        "sculk_sensor calibrated_sculk_sensor",
        "set removed ticked running stepped_on broken",
    ),
    "sculk shrieker": ("sculk_shrieker", "removed ticked running stepped_on broken"),
    "sculk catalyst": ("sculk_catalyst", "ticked running broken"),
    # Containers and workstations.
    "chest": ("@chest @trapped_chest", "removed reshaped ticked used"),
    "barrel": ("barrel", "removed ticked used"),
    "ender chest": ("ender_chest", "ticked used"),
    "shulker box": ("#shulker_boxes", "removed signalled running used broken"),
    "hopper": ("hopper", "set removed updated running used entered"),
    "dispenser": ("dispenser dropper", "removed updated ticked used"),
    "crafter": ("crafter", "placed removed updated ticked running used"),
    "furnace": ("furnace blast_furnace smoker", "removed running used"),
    "brewing stand": ("brewing_stand", "removed running used"),
    "campfire": ("#campfires", "removed reshaped running used_with_item entered shot"),
    "composter": ("composter", "set ticked used used_with_item"),
    "jukebox": ("jukebox", "removed running used used_with_item"),
    "lectern": ("lectern", "removed ticked used used_with_item"),
    "chiseled bookshelf": ("chiseled_bookshelf", "removed used used_with_item"),
    "shelf": ("#wooden_shelves", "set removed updated used_with_item"),
    "decorated pot": ("decorated_pot", "removed used used_with_item shot broken"),
    "cauldron": ("cauldron", "ticked used_with_item rained_on"),
    "lava cauldron": ("lava_cauldron", "used_with_item entered"),
    "layered cauldron": ("#cauldrons", "ticked used_with_item entered rained_on"),
    "hive": ("#beehives", "reshaped running used_with_item blasted broken"),
    "anvil": ("#anvil", "set reshaped ticked used"),
    "crafting table": ("crafting_table", "used"),
    "workstation": (
        "cartography_table enchanting_table grindstone loom smithing_table stonecutter",
        "used",
    ),
    "beacon": ("beacon", "running used"),
    "conduit": ("conduit", "running"),
    # Blocks that make mobs.
    "spawner": ("spawner", "running broken"),
    "trial spawner": ("trial_spawner", "running"),
    "vault": ("vault", "running used_with_item"),
    "creaking heart": ("creaking_heart", "removed reshaped ticked running blasted broken"),
    "golem head": ("carved_pumpkin jack_o_lantern", "set"),
    "wither skull": ("wither_skeleton_skull wither_skeleton_wall_skull", "placed updated"),
    "infested block": (
        "infested_stone infested_cobblestone infested_stone_bricks infested_mossy_stone_bricks"
        " infested_cracked_stone_bricks infested_chiseled_stone_bricks infested_deepslate",
        "broken",
    ),
    "copper golem statue": ("#copper_golem_statues", "removed used_with_item"),
    "turtle egg": ("turtle_egg", "set stepped_on fallen_on broken"),
    "sniffer egg": ("sniffer_egg", "set ticked"),
    "frogspawn": ("frogspawn", "set reshaped ticked entered"),
    "dried ghast": ("dried_ghast", "placed ticked"),
    # Building blocks.
    "door": ("#doors", "placed updated reshaped used blasted broken"),
    "trapdoor": ("#trapdoors", "updated used blasted"),
    "fence gate": ("#fence_gates", "updated reshaped used blasted"),
    "fence": ("#fences", "reshaped used"),
    "connecting block": (
        "#walls #bars #stairs #glass_panes brown_mushroom_block red_mushroom_block mushroom_stem podzol mycelium",
        "reshaped",
    ),
    "bed": ("#beds straw_bed", "placed reshaped used fallen_on broken"),
    "sign": ("#all_signs", "reshaped used used_with_item"),
    "skull": ("@skull", "updated"),
    "candle": ("#candles", "used_with_item shot blasted"),
    "cake": ("cake", "reshaped used used_with_item"),
    "candle cake": ("#candle_cakes", "reshaped used used_with_item shot blasted"),
    "flower pot": ("#flower_pots", "used used_with_item"),
    "respawn anchor": ("respawn_anchor", "used used_with_item"),
    "scaffolding": ("scaffolding", "set reshaped ticked"),
    "amethyst": ("amethyst_block budding_amethyst", "shot"),
    "amethyst bud": (
        "small_amethyst_bud medium_amethyst_bud large_amethyst_bud amethyst_cluster",
        "reshaped shot",
    ),
    "attached block": (
        "#banners #lanterns #wool_carpets moss_carpet ladder snow torch wall_torch soul_torch soul_wall_torch"
        " copper_torch copper_wall_torch hanging_roots spore_blossom resin_clump sculk_vein vine #dead_corals",
        "reshaped",
    ),
    # Fire, fluids and portals.
    "fire": ("fire", "set reshaped ticked entered broken"),
    "soul fire": ("soul_fire", "set reshaped entered broken"),
    "water": ("water", "set updated reshaped ticked bone_meal"),
    "lava": ("lava", "set updated reshaped"),
    "bubble column": ("bubble_column", "reshaped ticked entered"),
    "sponge": ("sponge", "set updated"),
    "wet sponge": ("wet_sponge", "set"),
    "potent sulfur": ("potent_sulfur", "set reshaped running"),
    "Nether portal": ("nether_portal", "reshaped entered"),
    "End portal": ("end_portal", "entered"),
    "End gateway": ("end_gateway", "running entered"),
    # Terrain.
    "falling block": ("sand red_sand gravel #concrete_powders", "set reshaped ticked"),
    "brushable block": ("@brushable_block", "set reshaped ticked"),
    "dragon egg": ("dragon_egg", "set reshaped ticked used hit"),
    "ore": (
        "sculk #coal_ores #diamond_ores #emerald_ores #lapis_ores #gold_ores #iron_ores #copper_ores nether_quartz_ore",
        "broken",
    ),
    "redstone ore": ("#redstone_ores", "used_with_item hit stepped_on broken"),
    "ice": ("ice", "broken"),
    "frosted ice": ("frosted_ice", "set updated ticked broken"),
    "magma block": ("magma_block", "stepped_on"),
    "hay bale": ("hay_block", "fallen_on"),
    "slime block": ("slime_block", "stepped_on fallen_on"),
    "sticky block": ("honey_block powder_snow", "entered fallen_on"),
    "cobweb": ("cobweb", "entered"),
    "farmland": ("farmland", "reshaped ticked fallen_on"),
    "dirt path": ("dirt_path", "reshaped ticked"),
    "pointed dripstone": ("pointed_dripstone", "reshaped ticked shot fallen_on"),
    "sulfur spike": ("sulfur_spike", "reshaped ticked shot"),
    "grass block": ("grass_block", "reshaped bone_meal"),
    "spreading ground": ("#nylium #moss_blocks netherrack rooted_dirt", "bone_meal"),
    # Plants.
    "mangrove leaves": ("mangrove_leaves", "reshaped ticked bone_meal"),
    "leaves": ("#leaves", "reshaped ticked"),
    "pumpkin": ("pumpkin", "used_with_item"),
    "crop": (
        "wheat carrots potatoes beetroots torchflower_crop pitcher_crop",
        "reshaped entered bone_meal",
    ),
    "sweet berry bush": ("sweet_berry_bush", "reshaped used used_with_item entered bone_meal"),
    "cave vines": ("#cave_vines", "reshaped ticked used bone_meal"),
    "growing plant": (
        "kelp kelp_plant weeping_vines weeping_vines_plant twisting_vines twisting_vines_plant bamboo"
        " big_dripleaf_stem pale_hanging_moss",
        "reshaped ticked bone_meal",
    ),
    "big dripleaf": ("big_dripleaf", "updated reshaped ticked entered shot bone_meal"),
    "doubling plant": (
        "sunflower lilac rose_bush peony small_dripleaf",
        "placed reshaped broken bone_meal",
    ),
    "tall plant": ("tall_grass large_fern pitcher_plant tall_seagrass", "placed reshaped broken"),
    "mossy carpet": ("pale_moss_carpet", "placed reshaped bone_meal"),
    "cactus": ("cactus", "reshaped ticked entered"),
    "stalk": ("sugar_cane chorus_plant #coral_blocks", "reshaped ticked"),
    "chorus flower": ("chorus_flower", "reshaped ticked shot"),
    "living coral": ("#corals #wall_corals", "set reshaped ticked"),
    "eyeblossom": ("open_eyeblossom closed_eyeblossom", "reshaped ticked entered"),
    "plant that is touched": ("wither_rose lily_pad", "reshaped entered"),
    "plant that takes bone meal": (
        "#saplings bamboo_sapling melon_stem pumpkin_stem cocoa brown_mushroom red_mushroom"
        " crimson_fungus warped_fungus short_grass fern seagrass sea_pickle bush firefly_bush red_shrub"
        " short_dry_grass tall_dry_grass pink_petals wildflowers glow_lichen shelf_mushroom",
        "reshaped bone_meal",
    ),
    "plant": (
        "#small_flowers attached_melon_stem attached_pumpkin_stem dead_bush cactus_flower leaf_litter nether_wart"
        " nether_sprouts crimson_roots warped_roots",
        "reshaped",
    ),
    "plain block": (PLAIN, ""),
}


def is_member(name: str, members: str) -> bool:
    row = table("blocks")[name]
    traits = {f"@{row.get('block_entity')}", f"~{row.get('sound')}"}
    return any(member in traits or is_among(name, member) for member in members.split())


@cache
def group_of(name: str) -> str | None:
    groups = BLOCK_GROUPS.items()
    return next((group for group, (members, _) in groups if is_member(name, members)), None)
