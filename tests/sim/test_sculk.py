"""Vibrations, sculk sensors, shriekers and catalysts. Each of these is an authored rule."""

from support import flier, query, result, write_session

ACTIVE, IDLE = "[sculk_sensor_phase=active]", "[sculk_sensor_phase=inactive]"
FLOOR = "fill -16 63 -16 31 63 31 stone"
SENSOR = "setblock 0 64 0 sculk_sensor"


def noise(x, z, y=64, block="stone"):
    """A block that breaks, which has the frequency 12."""
    return [f"setblock {x} {y} {z} {block}", f"setblock {x} {y} {z} air destroy"]


def frequency(value, at="0 64 0"):
    return query(f"data get block {at} last_vibration_frequency", value)


def quiet(*steps):
    """Broken blocks drop nothing, since a drop that lands is a vibration too."""
    return ("gamerule block_drops false", FLOOR, *steps)


def test_a_vibration_travels_a_block_a_tick_and_a_sensor_goes_through_its_phases(play):
    play(
        *quiet(SENSOR, "setblock -1 64 0 comparator[facing=east]", *noise(5, 0)),
        4,
        ([0, 64, 0], "sculk_sensor" + IDLE),
        1,
        ([0, 64, 0], "sculk_sensor[sculk_sensor_phase=active,power=6]"),
        3,
        query("data get block -1 64 0 OutputSignal", 12),
        26,
        ([0, 64, 0], "sculk_sensor" + ACTIVE),
        1,
        ([0, 64, 0], "sculk_sensor[sculk_sensor_phase=cooldown,power=0]"),
        *noise(1, 0),
        10,
        ([0, 64, 0], "sculk_sensor" + IDLE),
        *noise(9, 0),
        10,
        ([0, 64, 0], "sculk_sensor" + IDLE),
        *noise(8, 0),
        8,
        ([0, 64, 0], "sculk_sensor[power=1]"),
    )


def test_the_nearest_event_of_a_tick_wins_and_then_the_highest_frequency(play):
    play(
        *quiet(SENSOR, "setblock 2 64 0 lever[face=floor]", *noise(5, 0), {"use": [2, 64, 0]}),
        6,
        frequency(10),
        40,
        {"use": [2, 64, 0]},
        *noise(0, 2),
        6,
        frequency(12),
    )


def test_wool_stops_a_vibration_and_makes_none(play):
    play(
        *quiet(SENSOR, "setblock 2 64 0 white_wool", *noise(4, 0), *noise(0, 3, block="red_wool")),
        'summon item -2.5 64.5 0.5 {Item:{id:"white_carpet"}}',
        12,
        frequency(0),
        # This one passes the wool at an edge.
        "setblock 1 64 0 white_wool",
        *noise(3, 3),
        5,
        frequency(12),
        40,
        'summon item -2.5 64.5 3.5 {Item:{id:"stick"}}',
        12,
        frequency(2),
    )


def test_a_calibrated_sensor_hears_far_but_only_its_frequency_and_amethyst_passes_that_on(play):
    play(
        *quiet("setblock 0 64 0 calibrated_sculk_sensor[facing=north]"),
        "setblock -1 64 0 amethyst_block",
        "setblock -8 64 0 sculk_sensor",
        "fill 0 64 1 0 64 4 redstone_wire",
        "setblock 0 64 5 redstone_block",
        "setblock 12 64 1 lever[face=floor]",
        {"use": [12, 64, 1]},
        14,
        frequency(0),
        *noise(16, 0),
        16,
        ([0, 64, 0], "calibrated_sculk_sensor" + ACTIVE),
        10,
        ([0, 64, 0], "calibrated_sculk_sensor[sculk_sensor_phase=cooldown]"),
        frequency(12, "-8 64 0"),
    )


def test_a_vibration_waits_until_the_chunks_around_its_sensor_tick(play):
    play(
        *quiet("setblock 40 64 0 sculk_sensor", *noise(42, 0)),
        10,
        ([40, 64, 0], "sculk_sensor" + IDLE),
        "forceload add 40 0",
        1,
        ([40, 64, 0], "sculk_sensor" + ACTIVE),
    )


def test_pistons_doors_plates_bells_and_tripwire_make_vibrations(play):
    sources = [
        (["setblock 3 64 0 piston[facing=east]", "setblock 3 64 1 redstone_block"], 10),
        (["setblock 3 64 1 air"], 9),
        (["setblock 0 64 3 oak_fence_gate", {"use": [0, 64, 3]}], 10),
        (["setblock -3 64 0 bell", "setblock -4 64 0 redstone_block"], 11),
        (["setblock 0 64 -3 note_block", {"use": [0, 64, -3]}], 10),
        (["setblock 3 64 3 daylight_detector", {"use": [3, 64, 3]}], 11),
        (
            [
                "setblock -3 64 -3 oak_pressure_plate",
                'summon item -2.5 64 -2.5 {Item:{id:"white_wool"},Tags:[a]}',
                50,
                "kill @e[tag=a]",
                20,
            ],
            9,
        ),
        (
            [
                "fill -3 64 5 1 64 5 stone",
                "setblock -2 64 5 tripwire_hook[facing=east]",
                "setblock 0 64 5 tripwire_hook[facing=west]",
                "setblock -1 64 5 tripwire",
            ],
            10,
        ),
    ]
    steps = [step for made, heard in sources for step in (*made, 10, frequency(heard), 40)]
    play(*quiet(SENSOR, *steps))


def test_a_shrieker_warns_the_player_who_set_off_a_sensor(play):
    def warning(level):
        return query("data get block 1 64 0 warning_level", level)

    click = {"player": "alex", "look": [0, 90], "action": "use"}
    play(
        *quiet(SENSOR, "setblock 1 64 0 sculk_shrieker[can_summon=true]"),
        "setblock 0 64 3 note_block",
        flier("alex", [0.5, 65, 3.5]),
        *noise(0, -3),
        50,
        ([1, 64, 0], "sculk_shrieker[shrieking=false]"),
        click,
        10,
        ([1, 64, 0], "sculk_shrieker[shrieking=true]"),
        warning(1),
        # The player cannot be warned again within ten seconds.
        100,
        click,
        10,
        ([1, 64, 0], "sculk_shrieker[shrieking=false]"),
        100,
        click,
        10,
        warning(2),
        query("data get entity alex warden_spawn_tracker.warning_level", 2),
        view_distance=2,
        simulation_distance=2,
    )


def test_the_nearest_catalyst_turns_a_deaths_experience_into_sculk(play):
    play(
        *quiet("setblock 0 64 0 sculk_catalyst", "setblock 9 64 0 sculk_catalyst"),
        "scoreboard objectives add n dummy",
        "summon zombie 3.5 64 0.5 {NoAI:1b}",
        "kill @e[type=zombie]",
        ([0, 64, 0], "sculk_catalyst[bloom=true]"),
        ([9, 64, 0], "sculk_catalyst[bloom=false]"),
        query("data get block 0 64 0 cursors[0].charge", 5),
        1,
        ([3, 63, 0], "sculk"),
        20,
        ([0, 64, 0], "sculk_catalyst[bloom=false]"),
        query("data get block 0 64 0 cursors", 0),
        "execute store result score sculk n run fill -8 63 -8 12 63 8 glass replace sculk",
        query("scoreboard players get sculk n", 5),
    )


def test_absurd_data_in_a_listener_does_no_harm(play):
    far = "pos:[1e300d,0d,0d],distance:1e30f,game_event:'step'"
    cursors = ",".join(
        ["{pos:[I;2147483647,0,0],charge:9}", "{}", *["{pos:[I;0,64,5],charge:1000}"] * 40]
    )
    play(
        *quiet(f"{SENSOR}{{listener:{{event:{{{far}}},event_delay:-4}}}}"),
        f"setblock 0 64 20 sculk_sensor{{listener:{{selector:{{tick:-9L,event:{{{far}}}}}}}}}",
        "setblock 20 64 0 sculk_sensor{listener:{event:{game_event:'shriek',distance:1f}}}",
        "setblock 20 64 20 sculk_shrieker{listener:7,warning_level:2147483647}",
        f"setblock 0 64 9 sculk_catalyst{{cursors:[{cursors}]}}",
        query("data get block 0 64 9 cursors", 32),
        3,
        ([0, 64, 0], "sculk_sensor[power=1]"),
        ([0, 64, 20], "sculk_sensor" + IDLE),
    )


def test_a_snapshot_keeps_vibrations_cursors_and_a_ringing_bell(tmp_path):
    session = write_session(
        tmp_path / "session.jsonl",
        *quiet(SENSOR, "setblock 0 64 9 sculk_catalyst{cursors:[{pos:[I;0,64,14],charge:900}]}"),
        "summon pillager 20.5 64 20.5 {NoAI:1b}",
        "setblock 7 64 0 bell",
        "setblock 8 64 0 redstone_block",
        60,
        query(
            "execute if entity @e[type=pillager,nbt={active_effects:[{id:'minecraft:glowing'}]}]", 1
        ),
        frequency(11),
    )
    whole = result("replay", session, "--strict")
    result("replay", session, "--until", 3, "--snapshot", tmp_path / "snapshot", code=3)
    assert (
        result("replay", session, "--restore", tmp_path / "snapshot")["digest"] == whole["digest"]
    )


def test_the_fourth_warning_summons_a_warden_and_gives_darkness(play):
    def wardens(count):
        return query("execute if entity @e[type=warden]", count)

    shrieking = "sculk_shrieker[can_summon=true,shrieking=true]"
    play(
        *quiet(
            {"join": "alex", "at": [20.5, 64, 20.5]}, {"player": "alex", "game_mode": "survival"}
        ),
        f"setblock 0 64 0 {shrieking}{{warning_level:3}}",
        "setblock 0 64 0 air destroy",
        wardens(0),
        query("data get entity alex active_effects[0].duration", 260),
        f"setblock 0 64 0 {shrieking}{{warning_level:4}}",
        "setblock 0 64 0 air destroy",
        wardens(1),
        view_distance=2,
        simulation_distance=2,
    )
