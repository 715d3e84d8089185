"""The effects of enchantments."""

import json
import re
import subprocess
import zipfile

import pytest
from support import PACK, PACKS, SANITIZED, needs_captures, query, simctl, write_session

FLOOR = "fill -8 63 -8 8 63 8 stone"


def mob(tag, pos="0.5 64 0.5", more="", **slots):
    """Summons a zombie. Each slot is given as an item and its enchantments."""
    worn = ",".join(
        f"{slot}:{{id:{name},components:{{enchantments:{{{levels}}}}}}}"
        for slot, (name, levels) in slots.items()
    )
    return f"summon husk {pos} {{NoAI:1b,PersistenceRequired:1b,Tags:[{tag}],equipment:{{{worn}}}{more}}}"


def has(tag, nbt, count=1):
    return query(f"execute if entity @e[tag={tag},nbt={nbt}]", count)


def enchantment(**effects):
    cost = {"base": 1, "per_level_above_first": 0}
    return {
        "supported_items": "stick",
        "weight": 1,
        "max_level": 3,
        "min_cost": cost,
        "max_cost": cost,
        "slots": ["any"],
        "effects": effects,
    }


def test_the_effects_of_a_packs_own_enchantment(play, data):
    squared = {"type": "levels_squared", "added": 1}
    lookup = {"type": "lookup", "values": [1, 7], "fallback": 0}
    span = {"min_duration": 9, "max_duration": 9, "min_amplifier": lookup, "max_amplifier": lookup}
    gold = {"type": "simple_state_provider", "state": {"Name": "gold_block"}}
    effects = [
        {"type": "apply_mob_effect", "to_apply": "speed", **span},
        {"type": "change_item_damage", "amount": squared},
        {"type": "replace_disk", "radius": 2, "height": 1, "offset": [0, -1, 0], "block_state": gold},
        {"type": "replace_block", "offset": [3, 0, 0], "block_state": gold, "predicate": {"type": "unobstructed"}},
        {"type": "replace_block", "block_state": gold, "predicate": {"type": "unobstructed"}},
        {"type": "set_block_properties", "offset": [0, 0, 3], "properties": {"axis": "x"}},
        {"type": "summon_entity", "entity": "pig"},
        {"type": "run_function", "function": "mark"},
    ]  # fmt: skip
    once = {"condition": "entity_properties", "entity": "this", "predicate": {"entity_tags": {"none_of": ["done"]}}}  # fmt: skip
    fraction = {"type": "fraction", "numerator": squared, "denominator": 2}
    health = {"attribute": "max_health", "id": "x", "amount": fraction, "operation": "add_value"}
    files = {
        "enchantment/busy": enchantment(
            tick=[{"effect": {"type": "all_of", "effects": effects}, "requirements": once}],
            attributes=[health],
        ),
        "function/mark.mcfunction": "tag @s add done",
    }
    play(
        FLOOR,
        "setblock 0 64 3 oak_log",
        mob("a", mainhand=("iron_axe", "busy:2")),
        3,
        has("a", "{active_effects:[{amplifier:7b}],equipment:{mainhand:{components:{'minecraft:damage':5}}}}"),
        query("attribute @e[tag=a,limit=1] max_health get 10", 225),
        ((1, 63, 1), "gold_block"),
        ((2, 63, 0), "stone"),
        ((3, 64, 0), "gold_block"),
        ((0, 64, 0), "air"),
        ((0, 64, 3), "oak_log[axis=x]"),
        query("execute if entity @e[type=pig]", 1),
        options=data(files),
    )  # fmt: skip


def test_an_enchantment_that_no_pack_has_is_named(tmp_path):
    session = write_session(tmp_path / "s", FLOOR, mob("a", feet=("iron_boots", "thorns:1")), 1)
    done = simctl("replay", session, code=3)
    assert "the enchantment minecraft:thorns, which no pack defines" in done.stdout + done.stderr


@needs_captures
def test_the_games_enchantments(play):
    speed = "attribute @e[tag=soul,limit=1] movement_speed get 10000"
    play(
        FLOOR,
        "setblock -5 63 5 soul_soil",
        mob("frost", "5.5 64 -4.5", ",OnGround:1b", feet=("iron_boots", "frost_walker:1")),
        mob("soul", "-4.5 64 5.5", ",OnGround:1b", feet=("iron_boots", "soul_speed:1")),
        mob("guarded", "5 64 5", feet=("iron_boots", "feather_falling:4")),
        mob("plain", "-5 64 -5", mainhand=("iron_sword", "")),
        2,
        query(speed, 2705),
        "tp @e[tag=soul] -1.5 64 5.5",
        2,
        query(speed, 2300),
        # Twelve points of protection take 48% off.
        "damage @e[tag=guarded,limit=1] 10 fall",
        query("data get entity @e[tag=guarded,limit=1] Health 100", 1480),
        "damage @e[tag=frost,limit=1] 5 hot_floor",
        has("frost", "{Health:20f}"),
        "enchant @e[tag=plain] smite 2",
        "enchant @e[tag=plain] sharpness",
        "enchant @e[tag=plain] lure",
        query("data get entity @e[tag=plain,limit=1] equipment.mainhand.components.minecraft:enchantments", 1),
        "setblock 0 70 0 diamond_ore",
        {"break": [0, 70, 0], "game_mode": "survival", "item": "iron_pickaxe[enchantments={silk_touch:1}]"},
        query("execute if entity @e[type=experience_orb]", 0),
        options=("--pack", PACK, "--reload-every=1"),
    )  # fmt: skip


@needs_captures
def test_enchanting_at_a_cost_gives_what_the_game_gave(play, data):
    sword = {"type": "item", "name": "iron_sword", "functions": [{"function": "enchant_with_levels", "levels": 40}]}  # fmt: skip
    levels = {"bane_of_arthropods": 5, "knockback": 2, "looting": 3, "unbreaking": 3}
    wanted = json.dumps({f"minecraft:{name}": level for name, level in levels.items()})
    play(
        "setblock 0 64 0 barrel{LootTable:t,LootTableSeed:3L}",
        "setblock 0 64 0 air destroy",
        query(f'execute if entity @e[nbt={{Item:{{components:{{"minecraft:enchantments":{wanted}}}}}}}]', 1),
        options=("--pack", PACK, *data({"loot_table/t": {"pools": [{"rolls": 1, "entries": [sword]}]}})),
    )  # fmt: skip


@needs_captures
@pytest.mark.parametrize("game", PACKS)
def test_every_effect_of_the_games_enchantments_runs(play, data, game):
    """Most effects wait for a fight, so each is moved to a moment that a mob without AI has."""
    folder = "data/minecraft/enchantment/"
    with zipfile.ZipFile(PACKS[game]) as pack:
        names = [
            name for name in pack.namelist() if name.startswith(folder) and name.endswith(".json")
        ]
        effects = [json.loads(pack.read(name)).get("effects", {}) for name in names]
    assert len(names) > 40
    entries = [
        entry.get("effect", entry)
        for components in effects
        for component in components.values()
        for entry in (component if isinstance(component, list) else [component])
        if isinstance(entry, dict)
    ]
    values = {f"minecraft:{kind}" for kind in ("add", "set", "multiply", "remove_binomial")}
    kinds = {
        "damage_protection": [{"effect": each} for each in entries if each.get("type") in values],
        "tick": [{"effect": each} for each in entries if each.get("type") not in {*values, None}],
    }
    assert all(len(listed) > 10 for listed in kinds.values())
    every = ",".join(f"{name.removeprefix(folder).removesuffix('.json')}:1" for name in names)
    play(
        FLOOR,
        mob("a", mainhand=("stick", "moved:2"), feet=("iron_boots", every), head=("iron_helmet", every)),
        "damage @e[tag=a,limit=1] 1 generic",
        1,
        query("execute if entity @e[type=lightning_bolt]", 2),
        options=("--pack", PACKS[game], *data({"enchantment/moved": enchantment(**kinds)})),
    )  # fmt: skip


@needs_captures
def test_frost_walker_freezes_a_disk_of_water(tmp_path):
    boots = "{id:iron_boots,components:{enchantments:{frost_walker:1}}}"
    scenario = tmp_path / "frost.scenario.txt"
    scenario.write_text(
        "preload 1\nfill 1 -61 0 4 -61 0 water\n"
        f"spawn A husk 0.5 -60 0.5 {{NoAI:1b,OnGround:1b,equipment:{{feet:{boots}}}}}\n"
        "tick 2\ndump blocks:1,-61,0,4,-61,0\n"
    )
    done = subprocess.run(
        [SANITIZED, "replay", scenario, "--pack", PACK], capture_output=True, text=True
    )
    assert re.findall(r"(?m)^B .*:(\w+)", done.stdout) == 2 * ["frosted_ice"] + 2 * ["water"]
