"""Loot tables, predicates and containers' loot, with packs of the tests' own."""

import json
import re
import zipfile

import pytest
from support import (
    CAPTURES,
    PACK,
    PACKS,
    fast,
    first_difference,
    needs_captures,
    query,
    result,
    simctl,
    write_session,
)

CHEST = "0 64 0"


def table(*entries, **pool):
    return {"pools": [{"rolls": 1, "entries": [entry], **pool} for entry in entries]}


def item(name, *functions, **fields):
    return {"type": "item", "name": name, "functions": functions, **fields}


def function(name, /, **fields):
    return {"function": name, **fields}


def condition(name, /, **fields):
    return {"condition": name, **fields}


def holds(path, count=1, pos=CHEST):
    return query(f"execute if data block {pos} {path}", count)


def stack(name, count=1, **components):
    listed = ",".join(f'"minecraft:{key}":{value}' for key, value in components.items())
    extra = f",components:{{{listed}}}" if components else ""
    return f'Items[{{id:"minecraft:{name}",count:{count}{extra}}}]'


def rolled(name, before=""):
    return (
        f"setblock {CHEST} air",
        f"setblock {CHEST} barrel",
        f"{before}loot insert {CHEST} {name}",
    )


def test_every_kind_of_entry(play, data):
    never = [condition("random_chance", chance=0)]
    lone = {"type": "group", "children": [item("egg", conditions=never)]}
    hand = {"type": "slot_range", "source": "this", "slots": "weapon.*"}
    bones = {"type": "filtered", "slot_source": hand, "item_filter": {"items": "bone"}}
    entries = [
        {"type": "tag", "name": "pair", "expand": False},
        {"type": "tag", "name": "one", "expand": True},
        {"type": "loot_table", "value": table(item("brick"))},
        {"type": "alternatives", "children": [lone, item("paper"), item("egg")]},
        {
            "type": "sequence",
            "children": [item("clay"), item("egg", conditions=never), item("egg")],
        },
        {"type": "slots", "slot_source": bones},
        {"type": "empty"},
    ]
    files = {
        "loot_table/all": table(*entries),
        "tags/item/pair": {"values": ["apple", "bread"]},
        "tags/item/one": {"values": ["coal"]},
        "loot_table/blocks/decorated_pot": table({"type": "dynamic", "name": "sherds"}),
    }
    held = "{NoAI:1b,equipment:{mainhand:{id:stick},offhand:{id:bone,count:3}}}"
    play(
        f"summon zombie 5 64 5 {held}",
        *rolled("loot all", "execute as @e run "),
        *(holds(stack(name)) for name in ("apple", "bread", "coal", "brick", "paper", "clay")),
        holds(stack("bone", 3)),
        holds("Items[]", 7),
        "setblock 1 64 0 decorated_pot{sherds:[brick,arms_up_pottery_sherd]}",
        *rolled("mine 1 64 0"),
        holds(stack("brick", 3)),
        holds(stack("arms_up_pottery_sherd")),
        options=data(files),
    )


COPY = {"source": "a[].n", "target": "all", "op": "append"}
MODIFIER = {"attribute": "armor", "id": "x", "amount": 2, "operation": "add_value", "slot": "head"}
COUNT = function("set_count", count=5)
FUNCTIONS = [
    ("stick", [COUNT, function("limit_count", limit={"max": 3})], stack("stick", 3)),
    ("stick", [COUNT, function("set_item", item="bone")], stack("bone", 5)),
    ("stick", [function("reference", name="five")], stack("stick", 5)),
    ("stick", [function("filtered", item_filter={"count": 2}, on_fail=COUNT)], stack("stick", 5)),
    ("beef", [COUNT, function("furnace_smelt")], stack("cooked_beef", 5)),
    ("iron_axe", [function("set_damage", damage=0.25)], stack("iron_axe", damage=187)),
    ("stick", [function("set_name", name={"text": "A"})], stack("stick", custom_name="A")),
    (
        "stick",
        [function("set_custom_data", tag={"n": 300})],
        stack("stick", custom_data="{n:300s}"),
    ),
    (
        "stick",
        [function("copy_custom_data", source={"type": "storage", "source": "s"}, ops=[COPY])],
        stack("stick", custom_data="{all:[1,2]}"),
    ),
    ("stick", [function("copy_name", source="this")], stack("stick", custom_name="Dolly")),
    (
        "stick",
        [function("copy_components", source="this", include=["sheep/color"])],
        stack("stick", **{"sheep/color": "red"}),
    ),
    (
        "stick",
        [
            function("set_lore", lore=["a", "b"], mode="replace_all"),
            function("set_lore", lore=["c"], mode="replace_section", offset=1),
        ],
        stack("stick", lore="[a,c]"),
    ),
    (
        "potion",
        [function("set_potion", id="luck")],
        stack("potion", potion_contents='{potion:"minecraft:luck"}'),
    ),
    (
        "suspicious_stew",
        [function("set_stew_effect", effects=[{"type": "poison", "duration": 2}])],
        stack("suspicious_stew", suspicious_stew_effects="[{duration:40}]"),
    ),
    (
        "shulker_box",
        [
            function("set_contents", component="container", entries=[item("egg"), item("bone")]),
            function("modify_contents", component="container", modifier=COUNT),
        ],
        stack("shulker_box", container='[{slot:1,item:{id:"minecraft:bone",count:5}}]'),
    ),
    (
        "chest",
        [function("set_loot_table", type="chest", name="x", seed=7)],
        stack("chest", container_loot='{loot_table:"minecraft:x",seed:7L}'),
    ),
    (
        "stick",
        [function("set_attributes", modifiers=[MODIFIER])],
        stack("stick", attribute_modifiers='[{type:"minecraft:armor",amount:2d,slot:head}]'),
    ),
    (
        "firework_star",
        [function("set_firework_explosion", trail=True)],
        stack("firework_star", firework_explosion="{shape:small_ball,has_trail:1b}"),
    ),
    (
        "firework_rocket",
        [function("set_fireworks", flight_duration=3)],
        stack("firework_rocket", fireworks="{flight_duration:3b}"),
    ),
    (
        "written_book",
        [
            function("set_book_cover", title="T", author="A"),
            function("set_written_book_pages", pages=["p"], mode="append"),
        ],
        stack("written_book", written_book_content="{title:{raw:T},author:A,pages:[{raw:p}]}"),
    ),
    (
        "stick",
        [function("set_custom_model_data", floats={"values": [1.5], "mode": "append"})],
        stack("stick", custom_model_data="{floats:[1.5f]}"),
    ),
    (
        "stick",
        [function("toggle_tooltips", toggles={"lore": False})],
        stack("stick", tooltip_display='{hidden_components:["minecraft:lore"]}'),
    ),
    (
        "ominous_bottle",
        [function("set_ominous_bottle_amplifier", amplifier=9)],
        stack("ominous_bottle", ominous_bottle_amplifier=4),
    ),
    (
        "stick",
        [
            function(
                "set_count", count={"type": "score", "target": "this", "score": "o", "scale": 0.5}
            )
        ],
        stack("stick", 4),
    ),
    (
        "stick",
        [function("set_count", count={"type": "storage", "storage": "s", "path": "a[1].n"})],
        stack("stick", 2),
    ),
    ("map", [function("exploration_map", destination="nowhere")], stack("map")),
]


def test_functions(play, data):
    smelting = {"type": "smelting", "ingredient": "beef", "result": {"id": "cooked_beef"}}
    files = {
        "item_modifier/five": COUNT,
        "recipe/beef": smelting,
        "tags/worldgen/structure/nowhere": {"values": []},
    }
    steps = []
    for number, (name, functions, expected) in enumerate(FUNCTIONS):
        files[f"loot_table/t{number}"] = table(item(name, *functions))
        steps += [*rolled(f"loot t{number}", "execute as @e[type=sheep] run "), holds(expected)]
    play(
        "gamerule block_drops false",
        "summon sheep 5 64 5 {NoAI:1b,Color:14b,CustomName:Dolly}",
        "scoreboard objectives add o dummy",
        "scoreboard players set @e o 7",
        "data modify storage s a set value [{n:1},{n:2}]",
        *steps,
        options=data(files),
    )


def test_the_newer_number_providers(play, data):
    counts = {
        "stick": ({"type": "pow", "base": 2, "exponent": 5}, 32),
        "bone": ({"type": "from_float", "input": {"type": "cos", "input": 0}}, 1),
        "coal": ({"type": "storage", "storage": "none", "path": "a", "fallback": 6}, 6),
        "clay": ({"type": "environment_attribute", "attribute": "gameplay/sky_light_level"}, 15),
        "flint": ({"type": "add", "inputs": "#both"}, 5),
        # What has no result makes the whole number 0.
        "egg": ({"type": "add", "inputs": [1, {"type": "div", "left": 1, "right": 0}]}, 0),
    }
    entries = [
        {"type": "item", "name": name, "modifier": {"type": "set_count", "count": count}}
        for name, (count, _) in counts.items()
    ]
    files = {
        "loot_table/t": table(*entries),
        "context_int_provider/two": 2,
        "context_int_provider/three": 3,
        "tags/context_int_provider/both": {"values": ["two", "three"]},
    }
    play(
        "time set 6000",
        *rolled("loot t"),
        *(holds(stack(name, count)) for name, (_, count) in counts.items() if count),
        holds("Items[]", len(counts) - 1),
        game="26.3",
        options=data(files),
    )


def of_this(**predicate):
    return condition("entity_properties", entity="this", predicate=predicate)


def in_hand(**predicate):
    return of_this(equipment={"mainhand": predicate})


def here(**predicate):
    return condition("location_check", offsetY=-1, predicate=predicate)


# Each row has a test, a value that passes it, and one that does not.
PREDICATES = [
    (lambda it: of_this(entity_type=it), ["pig", "zombie"], "pig"),
    (lambda it: of_this(flags={"is_baby": it, "is_on_fire": True}), True, False),
    (lambda it: of_this(nbt=it), "{NoAI:1b}", "{NoAI:0b}"),
    (lambda it: of_this(entity_tags={"all_of": [it]}), "a", "b"),
    (lambda it: of_this(effects={"speed": {"amplifier": it}}), 1, {"min": 2}),
    (lambda it: of_this(vehicle={"entity_type": it}), "sheep", "pig"),
    (lambda it: of_this(vehicle={"passenger": {"entity_type": it}}), "zombie", "pig"),
    (lambda it: of_this(vehicle={"components": {"sheep/color": it}}), "red", "white"),
    (lambda it: of_this(vehicle={"type_specific/sheep": {"sheared": it}}), True, False),
    (lambda it: of_this(vehicle={"distance": {"horizontal": it}}), {"max": 0.1}, {"min": 1}),
    (lambda it: of_this(movement={"fall_distance": it}), 0, {"min": 1}),
    (lambda it: of_this(components={"custom_data": it}), {}, {"n": 1}),
    (lambda it: of_this(slots={"armor.*": {"items": it}}), "iron_boots", "stick"),
    (lambda it: in_hand(count=it), 1, 2),
    (lambda it: in_hand(components={"damage": it}), 50, 51),
    (lambda it: in_hand(predicates={"damage": {"durability": it}}), 200, 50),
    (lambda it: in_hand(predicates={"custom_data": it}), {"n": 1}, "{n:1}"),
    (lambda it: in_hand(predicates={it: {}}), "max_damage", "food"),
    (lambda it: in_hand(predicates={"container": {"items": {"contains": [it]}}}), {"count": 2}, {"count": 3}),
    (lambda it: here(block={"state": {"level": it}}), {"min": "0", "max": "2"}, "3"),
    (lambda it: here(fluid={"fluids": it}), "water", "flowing_water"),
    (lambda it: here(biomes=it), "the_void", "plains"),
    (lambda it: here(dimension=it), "overworld", "the_end"),
    (lambda it: here(position={"y": it}), {"max": 64}, {"min": 64}),
    (lambda it: here(light={"light": it}), {"min": 1}, 0),
    (lambda it: here(smokey=it), True, False),
    (lambda it: here(can_see_sky=it), False, True),
    (lambda it: condition("entity_scores", entity="this", scores={"o": it}), {"min": 7}, 6),
    (lambda it: condition("time_check", value=it, period=1000), 5, 6005),
    (lambda it: condition("weather_check", raining=it), False, True),
    (lambda it: condition("value_check", value=3, range=it), {"max": 3}, 4),
    (lambda it: condition("reference", name=it), "yes0", "no0"),
]  # fmt: skip


def test_predicates(play, data):
    axe = '{id:iron_axe,components:{damage:50,custom_data:{n:1b},container:[{slot:0,item:{id:egg,count:2}}]}}'  # fmt: skip
    zombie = (
        "{id:zombie,NoAI:1b,IsBaby:1b,Fire:50s,Tags:[a],active_effects:[{id:speed,amplifier:1b,"
        f"duration:99}}],equipment:{{feet:{{id:iron_boots}},mainhand:{axe}}}}}"
    )
    run = "execute as @e[type=zombie] positioned 0.5 64 0.5 if predicate"
    files, steps = {}, []
    for number, (test, passing, failing) in enumerate(PREDICATES):
        files |= {f"predicate/yes{number}": test(passing), f"predicate/no{number}": test(failing)}
        steps += [query(f"{run} yes{number}", 1), query(f"{run} no{number}", 0)]
    play(
        "time set 6005",
        "setblock 0 61 0 campfire",
        "setblock 0 63 0 water",
        f"summon sheep 0.5 64 0.5 {{NoAI:1b,Color:14b,Sheared:1b,Passengers:[{zombie}]}}",
        "scoreboard objectives add o dummy",
        "scoreboard players set @e o 7",
        *steps,
        query("execute if predicate {condition:weather_check,raining:false}", 1),
        options=data(files),
    )


def test_a_container_rolls_its_loot_only_when_something_reaches_it(play, data):
    def sealed(pos, is_sealed=True):
        return holds("LootTable", int(is_sealed), pos)

    loot = "{LootTable:t,LootTableSeed:1L}"
    play(
        "fill 0 63 0 15 63 15 stone",
        *(f"setblock {x} 64 0 barrel{loot}" for x in (0, 2, 4)),
        f"setblock 6 64 0 chest[type=left]{loot}",
        f"setblock 7 64 0 chest[type=right]{loot}",
        f"setblock 9 64 0 shulker_box{loot}",
        f"summon chest_minecart 12.5 64 0.5 {loot}",
        5,
        *(sealed(f"{x} 64 0") for x in (0, 2, 4, 6, 7)),
        query("execute if entity @e[nbt={LootTableSeed:1L}]", 1),
        query("execute if data entity @e[limit=1] Items", 0),
        "setblock 0 63 0 hopper",
        "setblock 6 63 0 hopper",
        "setblock 12 63 0 hopper",
        "setblock 2 64 1 comparator[facing=north]",
        "setblock 2 64 2 stone",
        "setblock 4 64 0 air destroy",
        "setblock 9 64 0 air destroy",
        3,
        *(sealed(f"{x} 64 0", False) for x in (0, 2, 7)),
        # The hopper found something in the first half, and looked no further.
        sealed("6 64 0"),
        holds("LootTableSeed", 0, "2 64 0"),
        ((2, 64, 1), "comparator[powered=true]"),
        holds(stack("stick"), pos="12 63 0"),
        query('execute unless entity @e[nbt={Item:{id:"minecraft:stick"}}]', 0),
        query('execute if data entity @e[type=item,sort=nearest,x=9,y=64,z=0,limit=1] Item.components."minecraft:container_loot"', 1),
        options=(
            *data(
                {
                    "loot_table/t": table(item("stick", function("set_count", count=9))),
                    "loot_table/blocks/shulker_box": table(
                        item("shulker_box", function("copy_components", source="block_entity"))
                    ),
                }
            ),
            "--reload-every=2",
        ),
    )  # fmt: skip


def test_an_ore_drops_experience_however_it_breaks(play):
    orbs = "execute unless entity @e[type=experience_orb]"
    play(
        "setblock 0 64 0 iron_ore",
        "setblock 0 64 0 air destroy",
        query(orbs, 1),
        "setblock 0 64 0 sculk",
        "setblock 0 64 0 air destroy",
        query("execute if entity @e[type=experience_orb,nbt={Value:1s}]", 1),
    )


def nested(depth, inner):
    return (
        inner
        if depth == 0
        else table({"type": "loot_table", "value": nested(depth - 1, inner)}, rolls=100)
    )


@pytest.mark.parametrize(
    ("loot", "cause", "code"),
    [
        (nested(5, table({"type": "empty"})), "steps in one roll", 2),
        (table({"type": "loot_table", "value": "t"}), "nested deeper", 2),
        (table(item("stick", function("set_custom_data", tag="{" + "a:{" * 99 + "}" * 100))), "deeply", 2),
        (table(item("stick", conditions=[here(colour="red")])), "this test is not supported", 3),
    ],
    ids=["work", "loop", "depth", "unknown"],
)  # fmt: skip
def test_a_table_that_cannot_be_rolled_is_named(tmp_path, data, loot, cause, code):
    session = write_session(tmp_path / "s", *rolled("loot t"))
    done = simctl("replay", session, *data({"loot_table/t": loot}), code=code)
    assert cause in done.stdout + done.stderr


def shape_of(value):
    """What is left of a condition or a function without its numbers and its ids."""
    if isinstance(value, dict):
        kinds = ("type", "condition", "function")
        fields = (
            (k, v if k in kinds and isinstance(v, str) else shape_of(v)) for k, v in value.items()
        )
        return frozenset(fields)
    return frozenset(map(shape_of, value)) if isinstance(value, list) else None


def parts_of(value, keys):
    """Gives each object that is under one of those keys, at any depth."""
    children = value.items() if isinstance(value, dict) else [(None, each) for each in value]
    for key, child in children:
        if key in keys:
            yield from (
                each
                for each in (child if isinstance(child, list) else [child])
                if isinstance(each, dict)
            )
        if isinstance(child, dict | list):
            yield from parts_of(child, keys)


@needs_captures
@pytest.mark.parametrize("game", PACKS)
def test_all_the_loot_of_the_games_pack_rolls(play, data, game):
    with zipfile.ZipFile(PACKS[game]) as pack:
        found = (
            re.fullmatch(r"data/minecraft/(loot_table|predicate|enchantment)/(.+)\.json", name)
            for name in pack.namelist()
        )
        files = {each.groups(): json.loads(pack.read(each[0])) for each in found if each}
    assert len(files) > 1300
    # A roll stops at the first condition that fails, so each shape of part is also run on its own.
    tests = parts_of(
        list(files.values()), {"conditions", "condition", "requirements", "terms", "term"}
    )
    functions = parts_of(list(files.values()), {"functions", "modifier"})
    own = {
        f"predicate/own{n}": each
        for n, each in enumerate({shape_of(each): each for each in tests}.values())
    }
    for n, each in enumerate({shape_of(each): each for each in functions}.values()):
        bare = {key: value for key, value in each.items() if not key.startswith("condition")}
        own[f"loot_table/own{n}"] = table(item("iron_sword", bare, modifier=bare))
    commands = {
        "loot_table": f"run loot insert {CHEST} fish {{}} {CHEST} iron_axe[enchantments={{{{fortune:3}}}}]",
        "predicate": "if predicate {} run say it holds",
    }
    named = [*files, *(name.split("/") for name in own)]
    play(
        f"setblock {CHEST} barrel",
        "summon zombie 5 64 5 {NoAI:1b}",
        *(
            f"execute as @e at @s {commands[kind].format(name)}"
            for kind, name in named
            if kind in commands
        ),
        holds("Items[]", 27),
        options=("--pack", PACKS[game], *data(own)),
    )


ROLLS = "table\tseed\tstacks\nt\t1\t{}\n"


def test_check_compares_a_table_of_rolls(tmp_path, data):
    options = data({"loot_table/t": table(item("stick", COUNT), item("egg"))})
    rolls = tmp_path / "rolls.tsv"
    rolls.write_text(ROLLS.format("stick 5,egg 1"))
    simctl("check", rolls, *options)
    assert "no pack has" in simctl("check", rolls, code=3).stdout
    rolls.write_text(ROLLS.format("stick 4,egg 1"))
    assert first_difference("check", rolls, *options)["actual"] == "stick 5,egg 1"


@needs_captures
def test_the_games_rolls_and_minecarts_match(tmp_path):
    loot = CAPTURES / "values/loot"
    assert result("check", loot, "--pack", PACK)["summary"]["match"] == 2
    changed = tmp_path / "minecarts.tsv"
    changed.write_text((loot / "minecarts.tsv").read_text().replace("count:1,", "count:9,", 1))
    assert first_difference("check", changed, "--pack", PACK)["expected"].endswith(" 9")


@needs_captures
def test_a_treasure_map_leads_to_the_nearest_treasure(tmp_path):
    marker = 'Items[].components."minecraft:map_decorations".+{x:-439d,z:-343d}'
    steps = (
        *rolled("loot chests/shipwreck_map"),
        holds(marker),
        holds(stack("filled_map", map_id=0)),
    )
    fast(
        "replay",
        write_session(tmp_path / "s", *steps, world="generated"),
        "--strict",
        "--pack",
        PACK,
    )


def test_brushing_brings_out_the_loot_and_dust_settles_again(tmp_path, data):
    stroke = "brush 1 -60 0 A up\ntick 10\n"
    look = "dump blocks:1,-60,0,1,-60,0 entities\n"
    scenario = tmp_path / "brush.scenario.txt"
    scenario.write_text(
        "preload 1\nspawn_player A survival 8.5 -60 0.5\nblock 1 -60 0 suspicious_sand\n"
        "be_nbt 1 -60 0 {LootTable:t}\n"
        f"{3 * stroke}{look}tick 40\n{look}{9 * stroke}{look}{stroke}{look}"
    )
    printed = simctl("replay", scenario, *data({"loot_table/t": table(item("emerald"))})).stdout
    assert re.findall(r"dusted=\d|:sand|emerald\*1", printed) == [
        "dusted=2",
        "dusted=0",
        "dusted=3",
        ":sand",
        "emerald*1",
    ]


def test_a_held_brush_makes_ten_strokes_unless_the_player_looks_away(play, data):
    def brush(pitch, action="use"):
        return {"player": "alex", "look": [0, pitch], "action": action}

    play(
        "setblock 0 62 0 stone",
        "setblock 0 63 0 suspicious_gravel{LootTable:t}",
        {"join": "alex", "at": [0.5, 64, 0.5]},
        "gamemode survival alex",
        "give alex brush",
        brush(90),
        10,
        ([0, 63, 0], "suspicious_gravel[dusted=1]"),
        brush(-90, "none"),
        2,
        brush(90, "none"),
        60,
        ([0, 63, 0], "suspicious_gravel[dusted=0]"),
        brush(90),
        90,
        ([0, 63, 0], "suspicious_gravel[dusted=3]"),
        8,
        ([0, 63, 0], "gravel"),
        query("data get entity alex Inventory[0].components.minecraft:damage", 1),
        options=data({"loot_table/t": table(item("emerald"))}),
    )
