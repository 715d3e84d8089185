"""What works doors, buttons and bells besides a hand, and their sounds. These are authored rules."""

import re

from support import query, simctl

FLOOR = "fill -16 63 -16 31 63 31 stone"


def test_an_arrow_holds_down_a_wooden_button_but_not_a_stone_one(play):
    play(
        FLOOR,
        "setblock 0 64 0 oak_button[face=floor]",
        "setblock 4 64 0 stone_button[face=floor]",
        "summon arrow 0.5 65 0.5 {Motion:[0d,-1d,0d]}",
        "summon arrow 4.5 65 0.5 {Motion:[0d,-1d,0d]}",
        45,
        ([0, 64, 0], "oak_button[powered=true]"),
        ([4, 64, 0], "stone_button[powered=false]"),
        "kill @e[type=arrow]",
        30,
        ([0, 64, 0], "oak_button[powered=false]"),
    )


def test_a_wind_charge_works_switches_and_doors_but_not_iron_ones(play):
    results = {
        "lever[face=floor]": "lever[powered=true]",
        "stone_button[face=floor]": "stone_button[powered=true]",
        "oak_trapdoor": "oak_trapdoor[open=true]",
        "iron_trapdoor": "iron_trapdoor[open=false]",
        "oak_fence_gate": "oak_fence_gate[open=true]",
        "copper_door": "copper_door[open=true]",
    }
    places = list(zip(range(0, 30, 5), results.items(), strict=True))
    play(
        FLOOR,
        *(f"setblock {x} 64 0 {block}" for x, (block, _) in places),
        "setblock 25 65 0 copper_door[half=upper]",
        *(f"summon wind_charge {x}.5 64.5 1.2 {{Motion:[0d,-1d,0d]}}" for x, _ in places),
        3,
        *(([x, 64, 0], after) for x, (_, after) in places),
    )


def test_a_bell_that_is_shot_makes_the_raiders_glow_if_one_is_near(play):
    def glowing(count):
        effect = "{active_effects:[{id:'minecraft:glowing'}]}"
        return query(f"execute if entity @e[nbt={effect}]", count)

    shot = "summon snowball 0.5 64.5 -1.5 {Motion:[0d,0d,1d]}"
    play(
        FLOOR,
        "setblock 0 64 0 bell[facing=north]",
        "summon pillager 28.5 64 28.5 {NoAI:1b}",
        "summon cow 3.5 64 3.5 {NoAI:1b}",
        shot,
        70,
        glowing(0),
        "summon vindicator 9.5 64 9.5 {NoAI:1b}",
        shot,
        40,
        glowing(0),
        15,
        glowing(2),
    )


def test_each_material_has_its_own_sounds(tmp_path):
    sounds = {
        "oak_fence_gate": "fence_gate.open",
        "warped_fence_gate": "nether_wood_fence_gate.open",
        "cherry_trapdoor": "cherry_wood_trapdoor.open",
        "bamboo_door": "bamboo_wood_door.open",
        "iron_trapdoor": "iron_trapdoor.open",
        "waxed_copper_door": "copper_door.open",
        "copper_bulb": "copper_bulb.turn_on",
        "bell": "bell.use",
        "sticky_piston": "piston.extend",
    }
    lines = ["level flat", "preload 2"]
    for x, block in zip(range(0, 27, 3), sounds, strict=True):
        lines += [f"block {x} -60 0 minecraft:{block}", f"block {x} -60 1 minecraft:redstone_block"]
    scenario = tmp_path / "scenario.txt"
    scenario.write_text("\n".join([*lines, "tick 1", "dump events", ""]))
    printed = simctl("replay", scenario).stdout
    assert re.findall(r"event=minecraft:block\.(\S+)", printed) == list(sounds.values())
