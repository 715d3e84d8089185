"""What a note block plays on or under each block. It mostly follows the block's sound."""

from model import Block, first_match

BY_NAME = {
    "skeleton": "skeleton_skull",
    "wither_skeleton": "wither_skeleton_skull",
    "zombie": "zombie_head",
    "creeper": "creeper_head",
    "dragon": "dragon_head",
    "piglin": "piglin_head",
    "custom_head": "player_head",
    "hat": "#glass #glass_panes sea_lantern beacon conduit",
    "banjo": "hay_block",
    "snare": "sand red_sand gravel suspicious_sand suspicious_gravel #concrete_powders heavy_core",
    "flute": "clay",
    "didgeridoo": "pumpkin",
    "pling": "glowstone",
    "chime": "packed_ice",
    "bell": "gold_block",
    "bit": "emerald_block",
    "guitar": "#wool #wool_parts",
    "iron_xylophone": "iron_block",
    "cow_bell": "soul_sand",
    "xylophone": "bone_block",
    "basedrum": "end_portal_frame #coral_blocks #dead_coral_blocks resin_block creaking_heart",
    "harp": "#air #buttons #beds #shulker_boxes #flower_pots #cauldrons #torches sticky_piston piston piston_head moving_piston #infested"
    " #wall_skulls #command_blocks test_block test_instance_block structure_void structure_block jigsaw barrier light end_gateway"
    " end_portal end_rod dragon_egg lapis_block redstone_wire lever repeater comparator tripwire_hook tripwire"
    " brewing_stand grindstone crafter carved_pumpkin jack_o_lantern melon attached_pumpkin_stem attached_melon_stem cocoa chorus_plant chorus_flower"
    " muddy_mangrove_roots lodestone",
}
WOODEN_SOUNDS = ("wood", "shelf", "sign", "stem", "mangrove_roots")
STONY_SOUNDS = (
    *("stone", "deepslate", "_ore", "bricks", "tiles", "netherrack", "nylium", "basalt", "tuff"),
    *("sulfur", "sulfur_spike", "cinnabar", "calcite", "dripstone_block", "spawner", "vault"),
)
AGES = ("exposed", "weathered", "oxidized")


def instrument_of(block: Block) -> str:
    if named := first_match(block.name, BY_NAME, ""):
        return named
    sound = block.row.get("sound", "stone")
    if sound == "copper" and "block_entity" not in block.row:
        if block.name.endswith(("door", "rod", "bars")):
            return "harp"
        return "trumpet" + "".join(f"_{age}" for age in AGES if age in block.name)
    if sound.endswith(WOODEN_SOUNDS):
        return "bass"
    return "basedrum" if sound.endswith(STONY_SOUNDS) else "harp"
