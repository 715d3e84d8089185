"""What is not simulated masks the expectations that it could have changed, and no others."""

import pytest
from support import result, write_session

FLOOR = "fill -16 63 -16 31 63 31 stone"
PIG = "summon pig 0.5 64 0.5"
# With no pack there are no recipes, so this furnace is unsupported at once.
FURNACE = 'setblock 0 64 0 furnace{Items:[{Slot:0b,id:"sand"},{Slot:1b,id:"coal"}]}'
WIRE = ("fill 2 64 0 14 64 0 redstone_wire", "setblock 15 64 0 redstone_lamp")
PLATE = "setblock 1 64 0 stone_pressure_plate"
LAMP = ([15, 64, 0], "redstone_lamp[lit=false]")
PEN = ("fill -4 64 -4 0 64 0 oak_fence", "fill -3 64 -3 -1 64 -1 air", "summon pig -1.5 64 -1.5")
FIELD = ("setblock 0 63 0 farmland[moisture=7]", "setblock 0 64 0 wheat")
FARMLAND = ([0, 63, 0], "farmland")
PLAYER = ({"join": "Alex", "at": [4.5, 64, 0.5]}, {"player": "Alex", "game_mode": "survival"})
CREEPER = (*PLAYER, "summon creeper 0 64 0", 200)
FAR_PLATE = (
    "forceload add 130 0",
    "setblock 130 63 0 redstone_lamp",
    "setblock 130 64 0 stone_pressure_plate",
)
FAR_LAMP = ([130, 63, 0], "redstone_lamp[lit=false]")
HOPPER = ("setblock 3 62 0 hopper", "summon chicken 0.5 64 0.5")


def query(command, value):
    return {"expect": {"query": command, "is": value}}


def pigs(options, number):
    return query(f"execute if entity @e[type=pig{options}]", number)


JUDGED = {
    "a block far from an unsupported one": (FURNACE, 5, ([9, 64, 0], "air")),
    "a lamp on a wire that does not touch it": (FURNACE, *WIRE, "fill 2 64 0 4 64 0 air", 5, LAMP),
    "stone that a pig walks on": (PIG, 200, ([0, 63, 0], "stone")),
    "that a pig is still alive": (PIG, 200, pigs("", 1)),
    "a plate that a pig has had no time to reach": (
        "summon pig -9.5 64 0.5",
        PLATE,
        *WIRE,
        5,
        LAMP,
    ),
    "a plate outside a pen": (*PEN, PLATE, *WIRE, 200, LAMP),
    "a plate beside a pig with no AI": (PIG + " {NoAI:1b}", PLATE, *WIRE, 200, LAMP),
    "where a pig is while it falls": ("summon pig 0.5 99 0.5", 10, pigs(",x=0,y=90,z=0,dy=9", 1)),
    "a search that holds all of a pen": (*PEN, 200, pigs(",x=-2,y=64,z=-2,distance=..9", 1)),
    "harm from a command": (
        PIG,
        20,
        "damage @e[type=pig,limit=1] 3",
        query("data get entity @e[type=pig,limit=1] Health", 7),
    ),
    "farmland that a chicken walks on": (*FIELD, "summon chicken 0.5 64 0.5", 20, FARMLAND),
    "farmland with no griefing": ("gamerule mob_griefing false", *FIELD, PIG, 20, FARMLAND),
    "a lit creeper's end": (
        "summon creeper 0 64 0 {ignited:1b}",
        40,
        query("execute if entity @e[type=creeper]", 0),
    ),
    "the ground while a wither is born": (
        "summon wither 0 64 0 {Invul:99}",
        90,
        ([0, 63, 0], "stone"),
    ),
    "the ground under a creeper that is alone": (
        "summon creeper 0 64 0",
        99,
        ([0, 63, 0], "stone"),
    ),
    "ground that a creeper could walk to, far from the player": (*CREEPER, ([25, 63, 0], "stone")),
    "the ground where a creeper meets only a villager": (
        "summon villager 2 64 0",
        "summon creeper 0 64 0",
        99,
        ([0, 63, 0], "stone"),
    ),
    "a plate beyond chunks that have never ticked": (*FAR_PLATE, PIG, 900, FAR_LAMP),
    "a covered hopper": (*HOPPER, "setblock 3 63 0 stone", 99, ([3, 62, 0], "hopper")),
}
MASKED = {
    "ground within a blast of the player": (*CREEPER, ([18, 63, 0], "stone")),
    "a plate beyond chunks that once ticked": (
        *FAR_PLATE,
        PIG,
        "forceload add 32 0 127 0",
        5,
        "forceload remove 32 0 127 0",
        900,
        FAR_LAMP,
    ),
    "a hopper that an egg could fall into": (
        *HOPPER,
        "setblock 3 63 0 air",
        99,
        ([3, 62, 0], "hopper"),
    ),
    "a block beside an unsupported one": (FURNACE, 5, ([1, 64, 0], "air")),
    "a lamp that is wired to it": (FURNACE, *WIRE, 5, LAMP),
    "where water beside it could flow": (
        FURNACE,
        "setblock 0 65 0 water",
        99,
        ([14, 64, 0], "air"),
    ),
    "what a piston on that wire could push": (
        FURNACE,
        *WIRE,
        "setblock 15 64 0 piston[facing=east]",
        5,
        ([25, 64, 0], "air"),
    ),
    "anything, once a command block is wired to it": (
        FURNACE,
        *WIRE,
        "setblock 15 64 0 command_block",
        5,
        ([-15, 99, -15], "air"),
    ),
    "a lamp on a plate that a pig could have reached": (
        "summon pig -9.5 64 0.5",
        PLATE,
        *WIRE,
        200,
        LAMP,
    ),
    "a plate outside a pen that was open for a time": (
        *PEN,
        PLATE,
        *WIRE,
        20,
        "setblock 0 64 -2 air",
        20,
        "setblock 0 64 -2 oak_fence",
        99,
        LAMP,
    ),
    "farmland while griefing was allowed": (
        *FIELD,
        PIG,
        60,
        "gamerule mob_griefing false",
        5,
        FARMLAND,
    ),
    "the ground once a wither is born": (
        "summon wither 0 64 0 {Invul:9}",
        20,
        ([12, 63, 0], "stone"),
    ),
    "where a pig is": (PIG, 20, query("data get entity @e[type=pig,limit=1] Pos[0]", 0)),
    "a search that a pig could have walked into": (PIG, 200, pigs(",x=9,y=64,z=9,distance=..2", 0)),
    "a pig in a fire that it could have left": (PIG, 40, "setblock 0 64 0 fire", 40, pigs("", 1)),
    "grass that a sheep could eat": (
        "summon sheep 0 64 0",
        "setblock 3 63 0 grass_block",
        99,
        ([3, 63, 0], "grass_block"),
    ),
    "a villager near a zombie": (
        "summon husk 0 64 0",
        "summon villager 5 64 0",
        99,
        query("execute if entity @e[type=villager]", 1),
    ),
    "the ground under a creeper near a player": (
        *PLAYER,
        "summon creeper 0 64 0",
        99,
        ([0, 63, 0], "stone"),
    ),
    "anything, after a command that acts where a pig is": (
        PIG,
        20,
        "execute at @e[type=pig] run setblock ~ ~3 ~ glass",
        ([-15, 99, -15], "air"),
    ),
}


@pytest.mark.parametrize("steps", JUDGED.values(), ids=JUDGED)
def test_what_lies_outside_the_reach_is_judged(play, steps):
    play(FLOOR, *steps, view_distance=2)


@pytest.mark.parametrize("steps", MASKED.values(), ids=MASKED)
def test_what_lies_within_the_reach_is_not_measured(tmp_path, steps):
    # The reach must also last through a snapshot.
    session = write_session(tmp_path / "s.jsonl", FLOOR, *steps, view_distance=2)
    [case] = result("replay", session, "--reload-every", "50", code=3)["cases"]
    assert "within reach of" in case["reason"]


def test_a_wrong_expectation_outside_the_reach_fails(tmp_path):
    session = write_session(tmp_path / "s.jsonl", FURNACE, PIG, 5, ([9, 64, 0], "stone"))
    result("replay", session, code=1)
