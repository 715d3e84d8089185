"""What the game keeps in code about burning, weathering and random ticks."""

from functools import cache

from instruments import instrument_of
from model import Block, first_match, is_among, table

# The odds of fire starting beside a block, and of the block burning away.
FIRE_ODDS = {
    (0, 0): "#nether_wood",
    (5, 5): "#logs #bamboo_blocks coal_block",
    (
        5,
        20,
    ): "#planks #wooden_stairs #wooden_slabs #wooden_fences #fence_gates bamboo_mosaic bamboo_mosaic_stairs bamboo_mosaic_slab mangrove_roots composter beehive",
    (5, 100): "pale_moss_block pale_moss_carpet pale_hanging_moss",
    (15, 20): "target",
    (15, 60): "#cave_vines",
    (15, 100): "tnt vine glow_lichen",
    (30, 20): "bookshelf #wooden_shelves lectern bee_nest",
    (
        30,
        60,
    ): "#leaves #wool #wool_parts straw_bed dried_kelp_block azalea flowering_azalea hanging_roots",
    (60, 20): "hay_block #wool_carpets",
    (60, 60): "bamboo scaffolding",
    (
        60,
        100,
    ): "#small_flowers short_grass short_dry_grass tall_dry_grass tall_grass fern large_fern dead_bush bush rose_bush sweet_berry_bush firefly_bush red_shrub cactus_flower sunflower lilac peony pitcher_plant spore_blossom pink_petals wildflowers leaf_litter big_dripleaf big_dripleaf_stem small_dripleaf",
}
# Lava lights what is wooden or can burn, but for these.
LAVA_LIGHTS = {
    True: "#beds #wooden_shelves resin_clump bamboo_sapling",
    False: "#nether_wood #small_flowers hay_block coal_block dried_kelp_block scaffolding"
    " sweet_berry_bush target #cave_vines spore_blossom azalea flowering_azalea pink_petals wildflowers leaf_litter"
    " big_dripleaf big_dripleaf_stem small_dripleaf",
}
ALWAYS_TICKING = (
    "#saplings pumpkin_stem melon_stem bamboo_sapling budding_amethyst cactus sugar_cane dried_ghast open_eyeblossom closed_eyeblossom potted_open_eyeblossom potted_closed_eyeblossom farmland grass_block mycelium"
    " ice lava brown_mushroom red_mushroom nether_portal #nylium #speleothems snow turtle_egg vine torchflower_crop"
)
NEVER_TICKING = "azalea flowering_azalea"
TICKING_UNTIL_RIPE = "#crops nether_wart cocoa sweet_berry_bush chorus_flower kelp weeping_vines twisting_vines cave_vines"
AGES = ["", "exposed_", "weathered_", "oxidized_"]


def blast_resistance(block: Block) -> float:
    return float(block.row.get("resistance", 0))


def fire_odds(block: Block) -> tuple[int, int]:
    return first_match(block.name, FIRE_ODDS, (0, 0))


def lava_lights(block: Block) -> bool:
    is_likely = instrument_of(block) == "bass" or fire_odds(block)[0] > 0
    return first_match(block.name, LAVA_LIGHTS, is_likely)


@cache
def copper_stage(name: str) -> tuple[int, str]:
    """Its age from 1 to 4, and the block that comes next. Only what can be waxed weathers."""
    if f"waxed_{name}" not in table("blocks"):
        return 0, "air"
    age = max(index for index, prefix in enumerate(AGES) if name.startswith(prefix))
    stem = name.removeprefix(AGES[age]).replace("copper_block", "copper")
    return age + 1, AGES[age + 1] + stem if age + 1 < len(AGES) else "air"


def weathering(block: Block) -> tuple[int, str]:
    age, following = copper_stage(block.name)
    return age, f"SC_BLOCK_{following.upper()}"


@cache
def habit(name: str) -> str:
    habits = {
        "never": NEVER_TICKING,
        "always": ALWAYS_TICKING,
        "until ripe": TICKING_UNTIL_RIPE,
        "leaves": "#leaves",
        "ore": "#redstone_ores",
    }
    return first_match(name, habits, "")


def ticks_randomly(block: Block, state: dict[str, str]) -> bool:
    kind = habit(block.name)
    if kind == "until ripe":
        return state["age"] != block.properties["age"][-1] and state.get("half") != "upper"
    if kind == "leaves":
        return state["distance"] == "7" and state["persistent"] == "false"
    if kind == "ore":
        return state["lit"] == "true"
    return (
        kind == "always"
        or copper_stage(block.name)[1] != "air"
        or (state.get("stage") == "0" and is_among(block.name, "bamboo"))
    )
