"""Items in the hand and in dispensers, blocks placed from items, and the special recipes."""

import pytest
from support import CAPTURES, PACK, needs_captures, query

FLOOR = "fill -8 63 -8 31 63 31 stone"
PACKS = {
    "26.2": PACK,
    "26.3": CAPTURES / "26.3/pack-26.3-rebuilt.zip",
    "1.21.11": CAPTURES / "older/pack-1.21.11.zip",
}


def places():
    """Columns on the floor that are far enough apart not to disturb each other."""
    return ((x, z) for z in range(-6, 30, 4) for x in range(-6, 30, 4))


def entity_near(x, z, test, count=1):
    return query(f"execute if entity @e[x={x},y=64,z={z},distance=..2.5,{test}]", count)


def block_has(x, y, z, nbt):
    return query(f"execute if data block {x} {y} {z} {nbt}", 1)


# The block, the item that is used on its top, and what the block becomes.
USES = [
    ("oak_log[axis=x]", "iron_axe", "stripped_oak_log[axis=x]"),
    ("exposed_copper", "iron_axe", "copper_block"),
    ("waxed_cut_copper_slab[type=top]", "iron_axe", "cut_copper_slab[type=top]"),
    ("weathered_copper_bulb", "honeycomb", "waxed_weathered_copper_bulb"),
    ("stone", "iron_axe", "stone"),
    ("grass_block", "iron_hoe", "farmland"),
    ("rooted_dirt", "iron_hoe", "dirt"),
    ("podzol", "iron_shovel", "dirt_path"),
    ("campfire", "iron_shovel", "campfire[lit=false]"),
    ("twisting_vines", "shears", "twisting_vines[age=25]"),
    ("candle_cake", "fire_charge", "candle_cake[lit=true]"),
    ("candle[waterlogged=true]", "flint_and_steel", "candle[lit=false]"),
    ("tnt", "flint_and_steel", "air"),
    ("dirt", "potion[potion_contents=water]", "mud"),
    ("dirt", "potion[potion_contents=healing]", "dirt"),
    ("end_portal_frame", "ender_eye", "end_portal_frame[eye=true]"),
    ("oak_log[axis=x]", "debug_stick", "oak_log[axis=y]"),
    ("campfire", "water_bucket", "campfire[lit=false,waterlogged=true]"),
    ("powder_snow", "bucket", "air"),
    ("jukebox", "stick[jukebox_playable=cat]", "jukebox[has_record=true]"),
    ("candle", "candle", "candle[candles=2]"),
    ("sculk_vein[down=true]", "stone", "stone"),
]


@pytest.mark.parametrize("game", ["26.2", "26.3"])
def test_an_item_changes_the_block_that_it_is_used_on(play, game):
    steps = [FLOOR]
    for (block, item, made), (x, z) in zip(USES, places(), strict=False):
        steps += [f"setblock {x} 64 {z} {block}", {"use": [x, 64, z], "item": item, "face": "up"}]
        steps += [([x, 64, z], made)]
    roots = "execute if entity @e[nbt={Item:{id:'minecraft:hanging_roots'}}]"
    play(*steps, query(roots, 1), game=game)


# The block that is clicked, its face, the item, and the block that is placed beside that face.
PLACINGS = [
    ("dirt", "up", "bamboo", "bamboo_sapling"),
    ("dirt", "up", "mangrove_propagule", "mangrove_propagule[age=4]"),
    ("stone", "up", "jigsaw", "jigsaw[orientation=up_north]"),
    ("stone", "up", "calibrated_sculk_sensor", "calibrated_sculk_sensor[facing=south]"),
    ("stone", "up", "barrel[block_state={open:'true',wet:'no'}]", "barrel[open=true]"),
    ("redstone_block", "up", "zombie_head", "zombie_head[powered=true]"),
    ("stone", "up", "scaffolding", "scaffolding[distance=0]"),
    ("stone", "down", "oak_hanging_sign", "oak_hanging_sign[attached=false,rotation=8]"),
    ("oak_fence", "down", "oak_hanging_sign", "oak_hanging_sign[attached=true]"),
    ("stone", "east", "oak_hanging_sign", "oak_wall_hanging_sign[facing=north]"),
    ("stone", "east", "red_banner", "red_wall_banner[facing=east]"),
    ("stone", "east", "redstone_torch", "redstone_wall_torch[facing=east]"),
    ("stone", "east", "scaffolding", "air"),
    ("stone", "east", "kelp", "air"),
    ("water", "up", "lily_pad", "lily_pad"),
]


def test_a_placed_block_takes_its_state_from_its_place_and_its_item(play):
    beside = {"up": (0, 1), "down": (0, -1), "east": (1, 0)}
    steps = []
    for (block, face, item, made), (x, z) in zip(PLACINGS, places(), strict=False):
        steps += [f"setblock {x} 64 {z} {block}", {"use": [x, 64, z], "item": item, "face": face}]
        steps += [([x + beside[face][0], 64 + beside[face][1], z], made)]
    play(*steps)


def test_a_block_entity_takes_the_components_that_it_knows_and_keeps_the_rest(play):
    rows = [
        ("chest[container=[{slot:3,item:{id:stick}}]]", "{Items:[{Slot:3b}]}"),
        (
            "hopper[custom_name='Box',rarity=epic]",
            "{CustomName:Box,components:{'minecraft:rarity':epic}}",
        ),
        ("red_banner[banner_patterns=[{pattern:cross,color:blue}]]", "{patterns:[{color:blue}]}"),
        ("decorated_pot[container=[{slot:0,item:{id:stick}}]]", "{item:{id:'minecraft:stick'}}"),
        ("furnace[block_entity_data={id:furnace,lit_total_time:7}]", "{lit_total_time:7s}"),
        ("furnace[block_entity_data={id:smoker,lit_total_time:7}]", "{lit_total_time:0s}"),
    ]
    steps = [FLOOR]
    for (item, nbt), (x, z) in zip(rows, places(), strict=False):
        steps += [{"use": [x, 63, z], "item": item, "face": "up"}, block_has(x, 64, z, nbt)]
    play(*steps)


def test_an_item_becomes_an_entity(play):
    rows = [
        ("stone_slab", "sheep_spawn_egg[sheep/color=red]", "nbt={Color:14b}"),
        ("stone", "cow_spawn_egg[entity_data={id:pig,Silent:1b}]", "type=pig,nbt={Silent:1b}"),
        ("stone", "armor_stand[custom_name='Al']", "nbt={CustomName:Al,Rotation:[-180f,0f]}"),
        ("obsidian", "end_crystal", "type=end_crystal,nbt={ShowBottom:0b}"),
        ("rail", "hopper_minecart", "type=hopper_minecart"),
        ("stone", "oak_boat", "type=oak_boat"),
        ("stone", "glow_item_frame", "type=glow_item_frame,nbt={Facing:1b}"),
        ("stone", "firework_rocket", "type=firework_rocket"),
        ("stone", "cod_bucket[bucket_entity_data={Health:2f}]", "nbt={FromBucket:1b,Health:2f}"),
    ]
    steps = [FLOOR]
    for (block, item, test), (x, z) in zip(rows, places(), strict=False):
        steps += [f"setblock {x} 64 {z} {block}", {"use": [x, 64, z], "item": item, "face": "up"}]
        steps += [entity_near(x, z, test)]
    play(*steps, query("data get entity @n[type=sheep] Pos[1] 10", 645))


@needs_captures
def test_a_painting_is_as_large_as_its_wall_allows_and_a_cushion_lies_on_top(play):
    play(
        "fill 0 64 0 0 65 0 stone",
        {"use": [0, 64, 0], "item": "painting", "face": "south"},
        query("data get entity @n[type=painting] Pos[1] 10", 650),
        {"use": [0, 65, 0], "item": "red_cushion", "face": "up", "cursor": [0.5, 1, 0.5]},
        query("execute if entity @e[type=cushion,nbt={color:red}]", 1),
        options=("--pack", PACKS["26.3"]),
    )


def test_adventure_mode_places_only_where_the_item_allows(play):
    steps = [FLOOR]
    for x, (item, made) in enumerate(
        [
            ("dirt", "air"),
            ("dirt[can_place_on={blocks:sand}]", "air"),
            ("dirt[can_place_on=[{blocks:sand},{blocks:'#base_stone_overworld'}]]", "dirt"),
        ]
    ):
        steps += [{"use": [x, 63, 0], "item": item, "face": "up", "game_mode": "adventure"}]
        steps += [([x, 64, 0], made)]
    play(*steps)


def dispensing(rows):
    """Steps that fire a dispenser for each row of an item and a command that prepares its front."""
    steps = [FLOOR]
    for (item, setup, *_), (x, z) in zip(rows, places(), strict=False):
        name, _, components = item.partition("|")
        stack = f"{{Slot:0b,id:{name},components:{{{components}}}}}"
        steps += [f"setblock {x} 64 {z} dispenser[facing=east]{{Items:[{stack}]}}"]
        steps += [f"execute positioned {x + 1.5} 64 {z + 0.5} run {each}" for each in setup]
        steps += [f"setblock {x} 65 {z} redstone_block"]
    return [*steps, 4]


def put(block):
    return [f"setblock ~ ~ ~ {block}"]


def still(mob, nbt=""):
    return [f"summon {mob} ~ ~ ~ {{NoAI:1b,{nbt}}}"]


def test_a_dispenser_acts_on_the_block_in_front(play):
    rows = [
        ("flint_and_steel", put("candle_cake"), "candle_cake[lit=true]", "flint_and_steel"),
        ("glass_bottle", put("beehive[honey_level=5]"), "beehive[honey_level=0]", "honey_bottle"),
        ("glass_bottle", put("oak_leaves[waterlogged=true]"), "oak_leaves", "potion"),
        ("potion|potion_contents:water", put("dirt"), "mud", "glass_bottle"),
        ("powder_snow_bucket", [], "powder_snow", "bucket"),
        ("bucket", put("barrier[waterlogged=true]"), "barrier[waterlogged=true]", None),
        ("glowstone", put("respawn_anchor"), "respawn_anchor[charges=1]", None),
        ("glowstone", put("respawn_anchor[charges=4]"), "respawn_anchor[charges=4]", "glowstone"),
        ("honeycomb", put("copper_grate"), "waxed_copper_grate", None),
        ("red_shulker_box", [], "red_shulker_box[facing=up]", None),
        ("wither_skeleton_skull", [], "air", "wither_skeleton_skull"),
        ("flint_and_steel|damage:63", [], "fire", None),
    ]
    steps = dispensing(rows)
    for (_, _, made, left), (x, z) in zip(rows, places(), strict=False):
        path = f"Items[{{id:'minecraft:{left}'}}]" if left else "Items[0]"
        steps += [([x + 1, 64, z], made)]
        steps += [query(f"execute if data block {x} 64 {z} {path}", int(left is not None))]
    play(*steps)


def test_a_dispenser_makes_or_equips_an_entity(play):
    helmet = "nbt={equipment:{head:{id:'minecraft:iron_helmet'}}}"
    golem = ["fill ~ ~-2 ~ ~ ~-1 ~ snow_block"]
    rows = [
        ("iron_helmet", still("armor_stand"), helmet),
        ("iron_helmet", still("zombie", "CanPickUpLoot:1b"), helmet),
        ("iron_helmet", still("zombie", "CanPickUpLoot:0b"), "type=item"),
        ("saddle", still("pig"), "nbt={PersistenceRequired:1b,drop_chances:{saddle:2f}}"),
        ("saddle", still("horse"), "type=item"),
        ("chest", still("donkey", "Tame:1b"), "nbt={ChestedHorse:1b}"),
        ("carved_pumpkin", golem, "type=snow_golem"),
        ("tipped_arrow", [], "type=arrow,nbt={pickup:1b}"),
        ("blue_egg", [], "type=egg"),
        ("lingering_potion", [], "type=lingering_potion"),
        ("experience_bottle", [], "type=experience_bottle"),
        ("wind_charge", [], "type=wind_charge"),
        ("firework_rocket", [], "type=firework_rocket,nbt={ShotAtAngle:1b}"),
        (
            "salmon_bucket|'salmon/size':large,bucket_entity_data:{NoAI:1b}",
            [],
            "type=salmon,nbt={type:large}",
        ),
    ]
    steps = dispensing(rows)
    for (_, _, test), (x, z) in zip(rows, places(), strict=False):
        steps += [query(f"execute if entity @e[x={x},y=62,z={z},dx=3,dy=4,dz=0,{test}]", 1)]
    play(*steps)


@needs_captures
def test_shears_and_brushes_give_the_packs_loot(play):
    rows = [
        ("shears", still("sheep"), "white_wool"),
        ("shears", put("bee_nest[honey_level=5]"), "honeycomb"),
        ("brush", still("armadillo"), "armadillo_scute"),
    ]
    steps = dispensing(rows)
    for (item, _, loot), (x, z) in zip(rows, places(), strict=False):
        steps += [query(f"execute if entity @n[nbt={{Item:{{id:'minecraft:{loot}'}}}}]", 1)]
        wear = f"data get block {x} 64 {z} Items[0].components.minecraft:damage"
        steps += [query(wear, 16 if item == "brush" else 1)]
    play(
        *steps,
        "setblock 20 64 20 pumpkin",
        {"use": [20, 64, 20], "item": "shears", "face": "up"},
        ([20, 64, 20], "carved_pumpkin[facing=north]"),
        entity_near(20, 20, "nbt={Item:{id:'minecraft:pumpkin_seeds',count:4}}"),
        options=("--pack", PACK),
    )


def test_components_decide_what_an_item_entity_survives_and_spills(play):
    rows = [
        ("netherite_upgrade_smithing_template", "", 0),
        ("netherite_ingot", "", 1),
        ("netherite_ingot", "'!damage_resistant':{}", 0),
        ("stick", "damage_resistant:{types:'#is_fire'}", 1),
        ("bundle", "bundle_contents:[{id:netherite_axe},{id:netherite_hoe},{id:stick}]", 2),
    ]
    steps, tests = [FLOOR, "fill -8 62 -8 31 62 0 stone"], []
    for (item, components, left), (x, z) in zip(rows, places(), strict=False):
        steps += [f"fill {x - 1} 64 {z - 1} {x + 1} 66 {z + 1} glass", f"setblock {x} 64 {z} lava"]
        steps += [f"summon item {x} 64 {z} {{Item:{{id:{item},components:{{{components}}}}}}}"]
        tests += [entity_near(x, z, "type=item", left)]
    play(*steps, 10, *tests)


BLUE_CROSS = "banner_patterns:[{pattern:'minecraft:cross',color:blue}]"
BOOK = "written_book|written_book_content:{title:T,author:A,generation:%d}"
# The grid's slots in order, and part of each stack that comes out.
CRAFTS = [
    (["leather_boots", "red_dye", "blue_dye"], ["components:{'minecraft:dyed_color':11359128}"]),
    (
        ["gunpowder", "red_dye", "feather", "diamond"],
        [
            "components:{'minecraft:firework_explosion':{shape:burst,has_trail:1b,colors:[11743532]}}"
        ],
    ),
    (["gunpowder", "red_dye", "feather", "gold_nugget"], []),
    (
        ["firework_star", "red_dye"],
        ["components:{'minecraft:firework_explosion':{fade_colors:[11743532]}}"],
    ),
    (
        ["paper", "gunpowder", "gunpowder", "firework_star|firework_explosion:{shape:star}"],
        [
            "count:3,components:{'minecraft:fireworks':{flight_duration:2b,explosions:[{shape:star}]}}"
        ],
    ),
    (["red_banner", f"red_banner|{BLUE_CROSS}"], ["count:2"]),
    (["blue_banner", f"red_banner|{BLUE_CROSS}"], []),
    (["shield", f"red_banner|{BLUE_CROSS}"], ["components:{'minecraft:base_color':red}"]),
    (
        [BOOK % 0, "writable_book", "writable_book"],
        ["count:2,components:{'minecraft:written_book_content':{generation:1}}", "count:1"],
    ),
    ([BOOK % 2, "writable_book"], []),
    (["filled_map|map_id:3", "map", "map"], ["count:3,components:{'minecraft:map_id':3}"]),
    (
        [*["arrow"] * 4, "lingering_potion|potion_contents:luck", *["arrow"] * 4],
        ["count:8,components:{'minecraft:potion_contents':{potion:'minecraft:luck'}}"],
    ),
    (
        ["bow|damage:300,enchantments:{power:2,vanishing_curse:1}", "bow|damage:300"],
        [
            "components:{'minecraft:damage':197,'minecraft:enchantments':{'minecraft:vanishing_curse':1}}"
        ],
    ),
    (["shulker_box|custom_name:Box", "red_dye"], ["components:{'minecraft:custom_name':Box}"]),
    (["red_shulker_box", "red_dye"], []),
    (
        ["", "brick", "", "brick", "", "brick", "", "heart_pottery_sherd"],
        ["id:'minecraft:decorated_pot',components:{}"],
    ),
]


@needs_captures
@pytest.mark.parametrize("game", PACKS)
def test_a_crafter_follows_the_special_recipes_of_each_version(play, game):
    steps, tests = [], []
    for (grid, made), (x, z) in zip(CRAFTS, places(), strict=False):
        slots = ",".join(
            "{{Slot:{}b,id:{},components:{{{}}}}}".format(slot, *item.partition("|")[::2])
            for slot, item in enumerate(grid)
            if item
        )
        steps += [f"setblock {x + 1} 64 {z} barrel"]
        steps += [f"setblock {x} 64 {z} crafter[orientation=east_up]{{Items:[{slots}]}}"]
        steps += [f"setblock {x} 65 {z} redstone_block"]
        tests += [query(f"execute if data block {x + 1} 64 {z} Items[]", len(made))]
        tests += [block_has(x + 1, 64, z, f"Items[{{{each}}}]") for each in made]
    play(*steps, 4, *tests, options=("--pack", PACKS[game]))


@needs_captures
def test_a_broken_furnace_gives_the_experience_of_what_it_cooked(play):
    items = "{Slot:0b,id:raw_gold,count:2},{Slot:1b,id:coal}"
    play(
        FLOOR,
        f"setblock 0 64 0 blast_furnace{{Items:[{items}],cooking_total_time:100}}",
        200,
        query("data get block 0 64 0 RecipesUsed.minecraft:gold_ingot_from_blasting_raw_gold", 2),
        "setblock 0 64 0 air destroy",
        query("execute if entity @n[type=experience_orb]", 1),
        options=("--pack", PACK),
    )
