"""Each of these is an authored rule."""

import pytest
from support import flier, query, result, simctl, write_session

STICK = "summon item {} {{Item:{{id:stick}},NoGravity:1b}}"


def frame(x, width=2, height=3, z=0):
    return [
        f"forceload add {x} {z} {x + width + 1} {z}",
        f"fill {x} 64 {z} {x + width + 1} {65 + height} {z} obsidian",
        f"fill {x + 1} 65 {z} {x + width} {64 + height} {z} air",
        {"use": [x + 1, 64, z], "item": "flint_and_steel"},
    ]


def within(dimension, *steps):
    lines = [
        {"run": step}
        if isinstance(step, str)
        else step
        if isinstance(step, dict)
        else {"expect": {"block": step[0], "is": step[1]}}
        for step in steps
    ]
    return [line | {"dimension": dimension} for line in lines]


def is_at(dimension, x, y, z):
    return within(dimension, query(f"execute if entity @e[x={x},y={y},z={z},dx=0,dy=0,dz=0]", 1))[0]


@pytest.mark.parametrize(
    ("width", "height", "inside"),
    [
        (2, 3, "nether_portal"),
        (21, 21, "nether_portal"),
        (1, 3, "fire"),
        (2, 2, "fire"),
        (22, 3, "fire"),
        (2, 22, "fire"),
    ],
)
def test_authored_rule_a_frame_is_from_2_by_3_to_21_by_21(play, width, height, inside):
    play(*frame(0, width, height), ([1, 65, 0], inside))


def test_authored_rule_no_portal_lights_in_the_end(play):
    play(*frame(0), ([1, 65, 0], "fire"), dimension="the_end")


def test_authored_rule_twelve_eyes_open_an_end_portal(play):
    sides = {
        "south": "-1 64 -2 1 64 -2",
        "north": "-1 64 2 1 64 2",
        "east": "-2 64 -1 -2 64 1",
        "west": "2 64 -1 2 64 1",
    }
    play(
        *(f"fill {box} end_portal_frame[facing={side},eye=true]" for side, box in sides.items()),
        "setblock 2 64 1 end_portal_frame[facing=west]",
        ([0, 64, 0], "air"),
        {"use": [2, 64, 1], "item": "ender_eye"},
        ([-1, 64, 1], "end_portal"),
    )


def test_authored_rule_a_new_exit_is_an_eighth_as_far_out_and_holds_a_ticket(play):
    play(
        *frame(800),
        STICK.format("801.5 65 0.5"),
        2,
        *within(
            "the_nether",
            ([99, 70, 0], "nether_portal[axis=x]"),
            ([100, 69, 1], "obsidian"),
            {"expect": {"chunk_level": [6, 0], "is": 30}},
        ),
        is_at("the_nether", 99, 70, 0),
        query("data get entity @n PortalCooldown", 300),
        302,
        *within("the_nether", {"expect": {"chunk_level": [6, 0], "is": 45}}),
    )


def test_a_new_exit_stands_on_the_nearest_ground(play):
    ground = within("the_nether", "forceload add 0 0", "fill 4 40 4 12 40 12 netherrack")
    play(
        *ground,
        *frame(0),
        STICK.format("1.5 65 0.5"),
        2,
        *within("the_nether", ([5, 41, 5], "nether_portal"), ([4, 40, 5], "obsidian")),
    )


@pytest.mark.parametrize(("x", "lands"), [(135, [136, 65]), (140, [11, 70])])
def test_authored_rule_the_way_back_looks_128_blocks_even_in_unloaded_chunks(play, x, lands):
    play(
        *frame(x + 4),
        "forceload remove all",
        5,
        *within("the_nether", *frame(0), STICK.format("1.5 65 0.5")),
        2,
        is_at("overworld", lands[0] + 4 * (lands[1] == 65), lands[1], 4 * (lands[1] == 70)),
    )


def test_a_minecart_takes_its_rider_and_turns_with_the_portal(play):
    across = within(
        "the_nether",
        "forceload add 0 0",
        "fill 0 64 0 0 68 3 obsidian",
        "fill 0 65 1 0 67 2 nether_portal[axis=z] strict",
    )
    play(
        *across,
        *frame(0),
        "summon minecart 2.0 65.5 -0.5 {NoGravity:1b,Motion:[0d,0d,0.3d],Passengers:[{id:pig,NoAI:1b}]}",
        3,
        *within("the_nether", query("execute if entity @e[distance=..99]", 2)),
        query("data get entity @n[type=minecart] Motion[0] 10", -3),
    )


def test_the_game_rule_keeps_entities_out_of_the_nether(play):
    play(
        "gamerule allow_entering_nether_using_portals false",
        *frame(0),
        STICK.format("1.5 65 0.5"),
        5,
        is_at("overworld", 1, 65, 0),
    )


def test_the_end_has_a_platform_and_its_portal_leads_to_the_spawn(play):
    play(
        "setworldspawn 3 0 3",
        "setblock 9 -59 9 end_portal",
        STICK.format("9.5 -58.5 9.5"),
        2,
        is_at("the_end", 100, 50, 0),
        *within(
            "the_end",
            ([102, 48, -2], "obsidian"),
            ([100, 49, 0], "air"),
            "setblock 100 60 0 end_portal",
        ),
        300,
        *within("the_end", "forceload add 100 0", "tp @e 100.5 60.5 0.5"),
        3,
        is_at("overworld", 3, -60, 3),
        world="flat",
    )


def test_execute_in_scales_and_tp_changes_dimension(play):
    play(
        flier("Alex", [80, 64, 16]),
        "execute at Alex in the_nether run tp Alex ~ ~ ~",
        is_at("the_nether", 10, 64, 2),
        query("execute if entity @a[distance=..999]", 0),
        view_distance=2,
    )


def test_a_run_has_every_dimension_and_a_diff_names_the_one_that_moved(tmp_path):
    steps = [*frame(0), STICK.format("1.5 65 0.5"), 3]
    one = write_session(tmp_path / "one", *steps, 3)
    other = write_session(
        tmp_path / "other", *steps, *within("the_nether", "setblock 9 9 9 stone"), 3
    )
    simctl("replay", one, "-o", tmp_path / "a", "--world", tmp_path / "save")
    simctl("replay", one, "-o", tmp_path / "b", "--reload-every=1")
    simctl("replay", other, "-o", tmp_path / "c")
    simctl("diff", tmp_path / "a", tmp_path / "b")
    first = result("diff", tmp_path / "a", tmp_path / "c", code=1)["cases"][0]["differences"][0]
    assert (first["tick"], first["dimension"]) == (3, "minecraft:the_nether")
    assert list((tmp_path / "save/dimensions/minecraft/the_nether/entities").glob("*.mca"))
