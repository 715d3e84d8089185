"""Brewing stands, campfires, cauldrons, shelves, lecterns, pots, hives, beacons and conduits."""

import json
import zipfile

import pytest
from support import CAPTURES, PACK, flier, needs_captures, query, simctl

FLOOR = "fill -8 63 -8 31 63 31 stone"
RELOADED = ("--reload-every=27",)
NEWEST_PACK = CAPTURES / "26.3/pack-26.3-rebuilt.zip"


def has(pos, nbt, count=1):
    return query(f"execute if data block {' '.join(map(str, pos))} {nbt}", count)


def entities(test, count):
    return query(f"execute if entity @e[{test}]", count)


def use(pos, item="air", **more):
    return {"use": pos, "item": item, "game_mode": "survival", **more}


def potion(name, item="potion", slot=0):
    contents = f'"minecraft:potion_contents":{{potion:"minecraft:{name}"}}'
    return f'{{Slot:{slot}b,id:"minecraft:{item}",count:1,components:{{{contents}}}}}'


def stack(item, slot, count=1):
    return f'{{Slot:{slot}b,id:"minecraft:{item}",count:{count}}}'


def test_hoppers_work_a_brewing_stand(play):
    stand, below = [0, 65, 0], [0, 64, 0]
    play(
        "setblock 0 65 0 brewing_stand",
        f"setblock 0 66 0 hopper{{Items:[{stack('dirt', 0)},{stack('nether_wart', 1, 2)}]}}",
        f"setblock 1 65 0 hopper[facing=west]{{Items:[{stack('sugar', 0)},"
        f"{potion('water', slot=1)},{stack('blaze_powder', 2)}]}}",
        40,
        (stand, "brewing_stand[has_bottle_0=true,has_bottle_1=false]"),
        has(stand, f"{{Fuel:19b,Items:[{stack('nether_wart', 3, 2)}]}}"),
        360,
        has(stand, f"{{Items:[{potion('water')}]}}"),
        20,
        has(stand, f"{{BrewTime:0s,Items:[{potion('awkward')},{stack('nether_wart', 3)}]}}"),
        "setblock 0 64 0 hopper",
        30,
        has(below, f"{{Items:[{potion('awkward')}]}}"),
        has(below, "Items[1]", 0),
        has([0, 66, 0], f"{{Items:[{stack('dirt', 0)}]}}"),
        has([1, 65, 0], f"{{Items:[{stack('sugar', 0)}]}}"),
        options=RELOADED,
    )


@needs_captures
@pytest.mark.parametrize("pack", [PACK, NEWEST_PACK], ids=["in_code", "in_the_pack"])
def test_every_mix_is_as_the_newest_packs_recipes_say(play, pack):
    with zipfile.ZipFile(NEWEST_PACK) as files:
        recipes = [json.loads(files.read(n)) for n in files.namelist() if "/recipe/brewing/" in n]
    recipes = [recipe for recipe in recipes if recipe["type"] == "minecraft:brewing"]
    assert len(recipes) > 250
    stands, checks = [], []
    for i, recipe in enumerate(recipes):
        given, made = recipe["input"], recipe["output"]
        names = (
            *(given["potion_contents"]["potions"], given["item"], recipe["reagent"]["item"]),
            *(made["components"]["minecraft:potion_contents"]["potion"], made["id"]),
        )
        old, bottle, ingredient, new, item = (name.split(":")[1] for name in names)
        items = f"{potion(old, bottle)},{stack(ingredient, 3)},{stack('blaze_powder', 4)}"
        stands.append(f"setblock {i % 20} 64 {i // 20} brewing_stand{{BrewTime:1,Items:[{items}]}}")
        checks += [has([i % 20, 64, i // 20], f"{{Items:[{potion(new, item)}]}}")]
    play(*stands, 2, *checks, query("data get block 0 64 0 Fuel", 20), options=("--pack", pack))


def test_a_campfire_cooks_while_it_is_lit(play, data):
    recipe = {
        "type": "campfire_cooking",
        "ingredient": "beef",
        "result": {"id": "cooked_beef"},
        "cookingtime": 10,
    }
    play(
        FLOOR,
        "setblock 0 64 0 campfire",
        "setblock 4 64 0 campfire[lit=false]",
        "setblock 8 64 0 soul_campfire",
        "summon pig 8.5 64.44 0.5 {NoAI:1b}",
        use([0, 64, 0], "beef"),
        use([4, 64, 0], "beef"),
        9,
        entities("type=item", 0),
        entities("type=pig,nbt={Health:8f}", 1),
        1,
        entities('nbt={Item:{id:"minecraft:cooked_beef"}}', 1),
        has([4, 64, 0], "{CookingTimes:[I;0,0,0,0],CookingTotalTimes:[I;10,0,0,0]}"),
        "summon small_fireball 4.5 66 0.5 {Motion:[0d,-0.6d,0d]}",
        5,
        ([4, 64, 0], "campfire[lit=true]"),
        options=data({"recipe/steak": recipe}),
    )


# The cauldron, the item that is used on it, and what the cauldron becomes.
CAULDRON_USES = [
    ("cauldron", "water_bucket", "water_cauldron[level=3]"),
    ("water_cauldron", "lava_bucket", "lava_cauldron"),
    ("lava_cauldron", "powder_snow_bucket", "powder_snow_cauldron[level=3]"),
    ("lava_cauldron", "bucket", "cauldron"),
    ("water_cauldron[level=2]", "bucket", "water_cauldron[level=2]"),
    ("water_cauldron", "glass_bottle", "cauldron"),
    ("water_cauldron", "potion[potion_contents=water]", "water_cauldron[level=2]"),
    ("cauldron", "potion[potion_contents=healing]", "cauldron"),
    ("water_cauldron", "leather_boots[dyed_color=5]", "cauldron"),
    ("water_cauldron", "leather_boots", "water_cauldron"),
    ("water_cauldron", "red_shulker_box", "cauldron"),
    ("water_cauldron", "red_banner[banner_patterns=[{pattern:cross,color:blue}]]", "cauldron"),
]


def test_cauldrons_are_filled_and_emptied(play):
    steps = [FLOOR]
    for i, (before, item, after) in enumerate(CAULDRON_USES):
        pos = [2 * i, 64, 0]
        steps += [f"setblock {2 * i} 64 0 {before}", use(pos, item), (pos, after)]
    play(
        *steps,
        "setblock 4 64 4 powder_snow_cauldron[level=3]",
        "summon item 4.5 65.2 4.5 {Item:{id:stick,count:1},Fire:119s}",
        15,
        ([4, 64, 4], "water_cauldron[level=2]"),
    )


def test_powered_shelves_join_in_threes_and_swap_with_the_hotbar(play):
    play(
        "fill 0 64 0 3 64 0 oak_shelf[facing=south]",
        use([0, 64, 0], "apple", face="south", cursor=[0.9, 0.5, 1]),
        has([0, 64, 0], f"{{Items:[{stack('apple', 2)}]}}"),
        *(f"setblock {x} 65 0 redstone_block" for x in range(4)),
        *(
            ([x, 64, 0], f"oak_shelf[side_chain={part}]")
            for x, part in enumerate(["left", "center", "right", "unconnected"])
        ),
        use([0, 64, 0], "stick", face="south", hotbar=7),
        has([2, 64, 0], f"{{Items:[{stack('stick', 1)}]}}"),
        has([0, 64, 0], "Items[0]", 0),
        "setblock 0 65 0 air",
        ([1, 64, 0], "oak_shelf[side_chain=left]"),
    )


def test_books_in_lecterns_and_bookshelves(play):
    lectern, shelf = [0, 64, 0], [4, 64, 0]
    play(
        FLOOR,
        "setblock 0 64 0 lectern",
        "setblock 1 64 0 comparator[facing=west]",
        use(lectern, 'writable_book[writable_book_content={pages:["a","b","c"]}]'),
        use(lectern),
        4,
        has([1, 64, 0], "{OutputSignal:1}"),
        {"menu_button": 2},
        (lectern, "lectern[powered=true]"),
        4,
        (lectern, "lectern[powered=false]"),
        has([1, 64, 0], "{OutputSignal:8}"),
        {"menu_button": 199},
        has(lectern, "{Page:2}"),
        {"menu_button": 3},
        (lectern, "lectern[has_book=false]"),
        "setblock 4 64 0 chiseled_bookshelf[facing=east]",
        use(shelf, "book", face="east", cursor=[1, 0.2, 0.9]),
        (shelf, "chiseled_bookshelf[slot_3_occupied=true]"),
        use(shelf, face="east", cursor=[1, 0.2, 0.9]),
        (shelf, "chiseled_bookshelf[slot_3_occupied=false]"),
    )


def test_a_pot_takes_one_kind_of_item_and_shatters(play):
    pot = [0, 64, 0]
    play(
        FLOOR,
        "setblock 0 64 0 decorated_pot",
        *(use(pot, item) for item in ("apple", "stick", "apple")),
        has(pot, '{item:{id:"minecraft:apple",count:2}}'),
        "summon snowball 0.5 66 0.5 {Motion:[0d,-0.6d,0d]}",
        5,
        (pot, "air"),
        entities('nbt={Item:{id:"minecraft:apple",count:2}}', 1),
    )


def hive(x, honey=0, ticks=1000, nectar=0):
    bee = f"{{id:bee,NoAI:1b,HasNectar:{nectar}b,Tags:[from{x}]}}"
    bees = f"[{{entity_data:{bee},ticks_in_hive:0,min_ticks_in_hive:{ticks}}}]"
    return f"setblock {x} 65 0 beehive[honey_level={honey}]{{bees:{bees}}}"


def test_what_brings_bees_out(play):
    play(
        FLOOR,
        hive(0, honey=4, ticks=3, nectar=1),
        hive(3, ticks=3),
        "setblock 3 65 -1 stone",
        hive(6, honey=5),
        hive(9, honey=5),
        "setblock 9 64 0 campfire",
        hive(12),
        hive(15),
        4,
        entities("type=bee", 0),
        1,
        entities("tag=from0,nbt={HasNectar:0b,hive_pos:[I;0,65,0]}", 1),
        ([0, 65, 0], "beehive[honey_level=5]"),
        use([6, 65, 0], "glass_bottle"),
        use([9, 65, 0], "glass_bottle"),
        ([9, 65, 0], "beehive[honey_level=0]"),
        "setblock 12 66 0 fire",
        {"break": [15, 65, 0], "item": "air", "game_mode": "survival"},
        *(entities(f"tag=from{x}", out) for x, out in {3: 0, 6: 1, 9: 0, 12: 1, 15: 1}.items()),
    )


def with_effect(name, count):
    return entities(f'type=player,nbt={{active_effects:[{{id:"minecraft:{name}"}}]}}', count)


def test_beacons_and_conduits_give_effects(play):
    play(
        FLOOR,
        "fill -1 63 -1 5 63 1 iron_block",
        "setblock 0 64 0 beacon{primary_effect:speed}",
        "setblock 4 64 0 beacon{primary_effect:haste}",
        "setblock 4 80 0 stone",
        "fill 8 64 8 12 68 12 prismarine",
        "fill 9 65 9 11 67 11 water",
        "setblock 10 66 10 conduit",
        "summon drowned 9.5 65 9.5 {NoAI:1b}",
        {"join": "diver", "at": [11.5, 65, 11.5]},
        flier("far", [25.5, 70, 25.5]),
        82,
        with_effect("speed", 1),
        with_effect("haste", 0),
        with_effect("conduit_power", 1),
        entities("type=drowned,nbt={Health:12f}", 1),
        options=RELOADED,
    )


def test_absurd_data_does_no_harm(play):
    most = 2**31 - 1
    bee = f"{{entity_data:{{id:bee,NoAI:1b,Age:{-most}}},ticks_in_hive:{most}}}"
    play(
        f"setblock 0 64 0 beehive{{flower_pos:[I;{most},0,0],bees:[{{}},{bee}]}}",
        "setblock 2 64 0 bee_nest{bees:[1,2]}",
        f"setblock 4 64 0 campfire[lit=false]{{CookingTimes:[I;{most}],CookingTotalTimes:[I;-9]}}",
        f"setblock 6 64 0 lectern[has_book=true]{{Book:{{id:stone}},Page:{most}}}",
        f"setblock 8 64 0 beacon{{Levels:{most},primary_effect:poison}}",
        f"setblock 10 64 0 brewing_stand{{BrewTime:{most},Fuel:{-most}}}",
        3,
        entities("type=bee,nbt={NoGravity:1b}", 1),
        has([4, 64, 0], "{CookingTimes:[I;-9,0,0,0]}"),
        has([6, 64, 0], "{Page:-1}"),
        has([8, 64, 0], "primary_effect", 0),
        has([10, 64, 0], "{BrewTime:-1s}"),
    )


def test_a_beacon_is_paid_through_its_menu(tmp_path):
    scenario = tmp_path / "scenario.txt"
    scenario.write_text("""level flat
preload 1
spawn_player A survival 0.5 -60 2.5 0 0
fill -1 -61 -1 1 -61 1 iron_block
block 0 -60 0 beacon
give A hotbar0 emerald
tick 80
use_on A 0 -60 0 up main
click A 28 0 QUICK_MOVE
set_beacon A haste -
close_menu A
dump be:0,-60,0 inventory:A entities
""")
    printed = simctl("replay", scenario).stdout
    assert 'primary_effect:"minecraft:haste"' in printed
    assert "emerald" not in printed
