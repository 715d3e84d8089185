"""Working at stonecutters, smithing tables, grindstones, anvils, enchanting tables and looms."""

from support import CAPTURES, flier, needs_captures, query, result, simctl, write_session

PACK = ("--pack", CAPTURES / "pack-26.2.zip")
HERE = [0, 1, 2]
JOIN = (flier("Alex", [0.5, 0, 0.5]), {"player": "Alex", "game_mode": "survival", "look": [0, 5]})
CLOSE = {"player": "Alex", "close": True}


def shift(slot, **more):
    return {"player": "Alex", "click": slot, "type": "quick_move", **more}


def press(button):
    return {"player": "Alex", "menu_button": button}


def work_at(block, hotbar, *items):
    """Opens the block, and shift-clicks the items in. `hotbar` is the menu's first slot of that."""
    return (
        CLOSE,
        "clear Alex",
        f"setblock 0 1 2 {block}",
        {"player": "Alex", "action": "use"},
        *(f"give Alex {item}" for item in items),
        *(shift(hotbar + slot) for slot in range(len(items))),
    )


def has(item, count=1, components=""):
    stack = f'id:"minecraft:{item}",count:{count}'
    stack += f",components:{{{components}}}" if components else ""
    return query(f"execute if data entity Alex Inventory[{{{stack}}}]", 1)


def levels(count):
    return query("data get entity Alex XpLevel", count)


def enchantments(component="enchantments", **each):
    listed = ",".join(f'"minecraft:{name}":{level}' for name, level in each.items())
    return f'"minecraft:{component}":{{{listed}}}'


def test_an_anvil_mends_and_names_for_levels(play):
    sword = "diamond_sword[damage=1000,repair_cost=3]"
    play(
        *JOIN,
        *work_at("anvil", 30, sword, "diamond 5"),
        "experience add Alex 6 levels",
        shift(2, rename="Edge"),
        levels(6),
        "experience add Alex 2 levels",
        shift(2),
        levels(1),
        has("diamond_sword", 1, '"minecraft:custom_name":"Edge","minecraft:repair_cost":7'),
        CLOSE,
        has("diamond", 2),
        "experience add Alex 99 levels",
        *work_at("anvil", 30, "bow[damage=300,repair_cost=38]", "bow"),
        shift(2),
        levels(100),
        *work_at("anvil", 30, "stick[repair_cost=50] 7"),
        shift(2, rename="x" * 51),
        levels(100),
        shift(2, rename="Wand"),
        levels(61),
        has("stick", 7, '"minecraft:custom_name":"Wand","minecraft:repair_cost":50'),
        *work_at("grindstone", 30, "diamond_sword[damage=1000]", "diamond_sword[damage=800]"),
        shift(2),
        has("diamond_sword", 1, '"minecraft:damage":161'),
        view_distance=2,
    )


def test_an_anvil_wears_out(play):
    renames = (step for i in range(60) for step in (shift(38), shift(2, rename=f"Wand {i}")))
    play(
        *JOIN,
        "experience add Alex 60 levels",
        *work_at("damaged_anvil", 30, "stick"),
        *renames,
        (HERE, "air"),
        view_distance=2,
    )


@needs_captures
def test_the_packs_recipes_and_patterns_are_worked(play):
    trim = '"minecraft:trim":{material:"minecraft:gold",pattern:"minecraft:coast"}'
    layer = '"minecraft:banner_patterns":[{color:"white",pattern:"minecraft:%s"}]'
    play(
        *JOIN,
        *work_at("stonecutter", 29, "smooth_stone 3"),
        press(1),
        shift(1),
        query("execute if data entity Alex Inventory[0]", 0),
        press(0),
        shift(1),
        has("smooth_stone_slab", 6),
        *work_at(
            "smithing_table",
            31,
            "netherite_ingot 2",
            "diamond_axe[damage=5]",
            "netherite_upgrade_smithing_template",
        ),
        shift(3),
        CLOSE,
        has("netherite_axe", 1, '"minecraft:damage":5'),
        has("netherite_ingot"),
        *work_at(
            "smithing_table", 31, "coast_armor_trim_smithing_template", "iron_boots", "gold_ingot"
        ),
        shift(3),
        has("iron_boots", 1, trim),
        *work_at("loom", 31, "white_dye 2", "red_banner 3", "creeper_banner_pattern"),
        shift(3),
        CLOSE,
        has("red_banner", 2, layer % "creeper"),
        has("creeper_banner_pattern"),
        *work_at("loom", 31, "white_dye", "red_banner"),
        press(0),
        shift(3),
        has("red_banner", 1, layer % "square_bottom_left"),
        options=PACK,
        view_distance=2,
    )


@needs_captures
def test_enchantments_are_bought_combined_and_ground_off(play):
    play(
        *JOIN,
        "experience add Alex 3 levels",
        "fill -2 1 1 -2 2 3 bookshelf",
        "setblock -1 2 2 stone",
        *work_at("enchanting_table", 29, "diamond_sword", "lapis_lazuli 5"),
        press(1),
        levels(3),
        "experience add Alex 17 levels",
        press(1),
        levels(18),
        query("execute if data entity Alex {XpSeed:0}", 0),
        CLOSE,
        has("diamond_sword", 1, enchantments(knockback=1, sharpness=1)),
        has("lapis_lazuli", 3),
        *work_at(
            "anvil",
            30,
            "diamond_sword[enchantments={sharpness:2}]",
            "enchanted_book[stored_enchantments={sharpness:2,smite:1,power:1}]",
        ),
        shift(2),
        levels(14),
        has("diamond_sword", 1, enchantments(sharpness=3)),
        *work_at("grindstone", 30, "iron_boots[enchantments={binding_curse:1,protection:4}]"),
        shift(2),
        has("iron_boots", 1, enchantments(binding_curse=1) + ',"minecraft:repair_cost":1'),
        query("execute if data entity Alex Inventory[].components.*.minecraft:protection", 0),
        query("execute if entity @e[type=experience_orb,limit=1]", 1),
        options=PACK,
        view_distance=2,
    )


def test_a_snapshot_keeps_what_was_typed(tmp_path):
    session = write_session(
        tmp_path / "s",
        "setblock 0 -1 0 stone",
        "setblock 0 0 0 anvil",
        {"use": [0, 0, 0], "item": "stick"},
        {"click": 30, "type": "quick_move", "rename": "Wand"},
        2,
        {"click": 2, "type": "throw"},
        query(
            """execute if entity @e[nbt={Item:{components:{"minecraft:custom_name":Wand}}}]""", 1
        ),
    )
    simctl("replay", session, "--until", 1, "--snapshot", tmp_path / "half", code=3)
    assert result("replay", session, "--restore", tmp_path / "half")["summary"]["match"] == 1


def test_work_that_needs_a_pack_is_unsupported_without_one(tmp_path):
    def reason(block, *steps):
        opening = (f"setblock 0 0 0 {block}", {"use": [0, 0, 0], "item": "book"})
        session = write_session(tmp_path / "s", *opening, *steps, ([0, 1, 0], "air"))
        return result("replay", session, code=3)["cases"][0]["reason"]

    put_in = {"click": 29, "type": "quick_move"}
    assert "a pack that has recipes" in reason("stonecutter", put_in)
    assert "a pack that has enchantments" in reason("enchanting_table", put_in, {"menu_button": 0})


def test_a_repeated_command_of_a_scenario_adds_no_entity_with_a_uuid_in_use(tmp_path):
    scenario = tmp_path / "scenario.txt"
    scenario.write_text("""level flat
preload 1
spawn_player A survival 0.5 -60 2.5 0 0
give A hotbar0 stick 3
click A 36 0 THROW
click A 36 0 THROW
dump entities inventory:A
""")
    printed = simctl("replay", scenario).stdout
    assert printed.count("E item#") == 1
    assert "I A 0 minecraft:stick*1" in printed
