"""Where in sim/ the rule for each way to act is found. coverage_page.py looks there."""

from item_classes import conversions
from model import table

WEATHERING = " ".join(conversions()["waxed"])

# The hooks of sim/level/rules.h, any of which serves the way.
BLOCK_HOOKS = {
    "set": "on_place",
    "placed": "set_placed_by",
    "removed": "affect_neighbours_after_removal pre_remove_side_effects",
    "updated": "neighbour_changed",
    "reshaped": "update_shape",
    "ticked": "tick",
    "running": "block_entity_tick",
    "signalled": "trigger_event",
    "compared": "analog_output",
    "used": "use",
    "used_with_item": "use_item_on",
    "hit": "attack",
    "broken": "player_will_destroy player_destroy spawn_after_break",
    "entered": "entity_inside",
    "stepped_on": "step_on",
    "fallen_on": "fall_on",
    "shot": "on_projectile_hit",
    "blasted": "on_explosion_hit was_exploded",
    "rained_on": "handle_precipitation",
}
ENTITY_HOOKS = {
    "ticked": "tick",
    "hurt": "hurt",
    "falls": "cause_fall_damage",
    "used": "interact",
    "touched": "player_touch",
    "struck": "thunder_hit",
    "sheared": "shear",
}

# Files that serve many families. Each must name the block or its family, unless the entry gives the
# blocks that it serves and a word that shows so.
BLOCKS_IN_SHARED_CODE = {
    "random_tick": [
        ("blocks/growth/random_tick.c", "", ""),
        ("blocks/growth/random_tick.c", "#saplings", "sc_grow_sapling"),
        ("blocks/growth/random_tick.c", WEATHERING, "sc_oxidise_copper"),
    ],
    "bone_meal": [
        ("blocks/growth/bone_meal.c", "", ""),
        ("blocks/growth/bone_meal.c", "#saplings", "fertilise_sapling"),
        ("blocks/interaction", "water", "sc_use_bone_meal_on_water"),
    ],
    "burnt": [("blocks/fire/fire.c", " ".join(table("blocks")), "burn_odds")],
    "fallen_on": [("movement/bounce.c", "", "")],
    "broken": [("blocks/interaction/hand.c", "", ""), ("loot", "", "")],
}

# The file or folder that must name an item's class.
ITEM_CLASS_RULES = {
    "used": "entity/player/item_use.c",
    "used_on_block": "blocks/interaction/item_use.c",
    "used_on_entity": "entity/mobs",
    "swung": "",
    "carried": "entity/player/tick.c",
}

# Ways that one rule serves for every item or entity, with a word that shows it.
SHARED_ITEM_RULES = {
    "dispensed": ("blocks/containers/dispense_behaviour.c", "usual_behaviour"),
    "fuel": ("loot/item_numbers.c", "fuel_ticks"),
    "composted": ("loot/item_numbers.c", "compost_chance"),
}
SHARED_ENTITY_RULES = {"steered": ("entity", "SC_KEY_FORWARD")}
