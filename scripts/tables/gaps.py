"""What simctl lacks of a way to act, and why. A cell that is listed here counts as unsupported."""

from typing import NamedTuple

from item_classes import CLASSES
from items import ENTITY_KINDS


class Gap(NamedTuple):
    subject: str
    way: str
    members: str  # whole names and #tags; empty for all that can act in that way
    reason: str


NO_MAPS = "simctl keeps no maps' data."

GAPS = [
    Gap("block", "used", "cartography_table", NO_MAPS),
    Gap("item", "used", "map", NO_MAPS),
    Gap("item", "used_on_block", CLASSES["map"], NO_MAPS),
    Gap("item", "carried", CLASSES["map"], NO_MAPS),
    Gap(
        "item",
        "used",
        "carrot_on_a_stick warped_fungus_on_a_stick",
        "It speeds up a mob that is being steered, which goes through the mob's AI.",
    ),
    Gap("entity", "thinks", "", "Mobs have no AI."),
    Gap(
        "entity",
        "steered",
        "#can_equip_saddle happy_ghast",
        "A rider steers a mob through the mob's AI.",
    ),
    Gap(
        "entity",
        "used",
        "allay ocelot piglin villager wandering_trader frog sniffer",
        "Trading, bartering, errands, trust and laying go through the mob's AI.",
    ),
    Gap(
        "entity",
        "used",
        "horse donkey mule skeleton_horse zombie_horse llama trader_llama camel camel_husk",
        "The menu of a mount's inventory has no rule. Feeding, saddling and mounting have.",
    ),
    Gap(
        "entity",
        "used",
        f"{ENTITY_KINDS['boat']} happy_ghast",
        "A lead on it, which may pull at four points, has no rule. Boarding has.",
    ),
    Gap("item", "used_on_block", "end_crystal", "It is placed, but cannot bring back the dragon."),
    Gap("entity", "used", "sulfur_cube", "A cube that holds a block has no rule."),
    Gap("entity", "sheared", "sulfur_cube", "A cube that holds a block has no rule."),
    Gap("entity", "ticked", "ender_dragon", "The dragon is all AI, and there is no dragon fight."),
    Gap("entity", "hurt", "ender_dragon", "The dragon is all AI, and there is no dragon fight."),
]
