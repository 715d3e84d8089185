"""Groups of blocks that the game has no tag for. The scripts name them as they do its tags."""

from itertools import product

from additions import stored


def each(*parts: str) -> str:
    """All the names that take one word of each part in turn."""
    return " ".join("_".join(words) for words in product(*map(str.split, parts)))


def in_each_colour(*things: str) -> str:
    return each(" ".join(stored("dye_colors")), " ".join(things))


DEAD = "dead_tube dead_brain dead_bubble dead_fire dead_horn"
BULBS = "copper_bulb " + each("exposed weathered oxidized", "copper_bulb")
HEADS = "zombie player creeper dragon piglin"

OWN_BLOCK_TAGS = {
    "command_blocks": "command_block repeating_command_block chain_command_block",
    "copper_bulbs": f"{BULBS} {each('waxed', BULBS)}",
    "dead_corals": each(DEAD, "coral coral_fan coral_wall_fan"),
    "dead_coral_blocks": each(DEAD, "coral_block"),
    "glass": "glass tinted_glass " + in_each_colour("stained_glass"),
    "glass_panes": "glass_pane " + in_each_colour("stained_glass_pane"),
    "infested": each(
        "infested",
        "stone cobblestone deepslate stone_bricks mossy_stone_bricks cracked_stone_bricks"
        " chiseled_stone_bricks",
    ),
    "nether_wood": each("crimson warped stripped_crimson stripped_warped", "stem hyphae")
    + " "
    + each(
        "crimson warped",
        "planks slab stairs fence fence_gate door trapdoor button pressure_plate shelf sign"
        " wall_sign hanging_sign wall_hanging_sign",
    ),
    "skulls": "skeleton_skull wither_skeleton_skull " + each(HEADS, "head"),
    "torches": "torch wall_torch " + each("redstone soul copper", "torch wall_torch"),
    "wall_skulls": "skeleton_wall_skull wither_skeleton_wall_skull " + each(HEADS, "wall_head"),
    "wool_parts": in_each_colour("wool_stairs", "wool_slab"),
}
