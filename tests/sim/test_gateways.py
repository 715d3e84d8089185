"""End gateways. Each of these is an authored rule."""

from support import PACK, needs_captures, query, result, write_session

STICK = "summon item {} {{Item:{{id:stick}},NoGravity:1b}}"


def count_in(x, y, z, count=1, kind="item"):
    return query(f"execute if entity @e[type={kind},x={x},y={y},z={z},dx=0,dy=0,dz=0]", count)


def leads(gateway, to):
    return query(f"execute if data block {gateway} {{exit_portal:[I;{to}]}}", 1)


def test_a_gateway_takes_one_entity_in_two_seconds_to_its_exit_or_the_ground_near_that(play):
    play(
        "setblock 0 64 0 end_gateway{exit_portal:[I;20,70,20],ExactTeleport:1b}",
        "summon minecart 0.5 64 0.5 {NoGravity:1b,Passengers:[{id:armor_stand}]}",
        "setblock 8 64 0 end_gateway{exit_portal:[I;-8,80,-8]}",
        "setblock -8 90 -8 stone",
        "setblock -7 85 -8 bedrock",
        "setblock -5 70 -3 stone",
        "setblock -2 75 -8 stone",
        STICK.format("8.5 64.2 0.5"),
        3,
        count_in(20, 70, 20, kind="minecart"),
        count_in(20, 70, 20, kind="armor_stand"),
        count_in(-5, 71, -3),
        "kill @e[type=item]",
        STICK.format("8.5 64.2 0.5"),
        37,
        count_in(8, 64, 0),
        5,
        count_in(-5, 71, -3),
        query("data get block 8 64 0 Age", 45),
    )


def test_a_pearl_drops_straight_down_from_the_exit(play):
    play(
        "setblock 0 64 0 end_gateway{exit_portal:[I;20,70,20],ExactTeleport:1b}",
        "summon ender_pearl 0.5 64.5 -0.5 {Motion:[0d,0d,1d]}",
        6,
        count_in(20, 69, 20, kind="ender_pearl"),
    )


def test_a_gateway_with_no_exit_leads_nowhere_outside_the_end(play):
    play("setblock 0 64 0 end_gateway", STICK.format("0.5 64.2 0.5"), 5, count_in(0, 64, 0))


def test_making_an_exit_without_the_games_features_is_unsupported(tmp_path):
    steps = "setblock 20 64 0 end_gateway", STICK.format("20.5 64.2 0.5"), 3, count_in(20, 64, 0)
    session = write_session(tmp_path / "session.jsonl", *steps, dimension="the_end")
    assert "end_island" in result("replay", session, code=3)["cases"][0]["reason"]


@needs_captures
def test_a_gateway_in_the_end_builds_one_that_leads_back_over_land_or_a_new_island(play):
    play(
        "forceload add 1060 0",
        "setblock 1060 50 3 end_stone",
        "setblock 20 64 0 end_gateway",
        "setblock 0 64 20 end_gateway",
        STICK.format("20.5 64.2 0.5"),
        STICK.format("0.5 64.2 20.5"),
        3,
        ([1060, 60, 3], "end_gateway"),
        ([1060, 59, 3], "bedrock"),
        leads("1060 60 3", "20,64,0"),
        leads("20 64 0", "1060,60,3"),
        ([0, 75, 1280], "end_stone"),
        query("execute if entity @e[type=item,x=1060,y=62,z=3,distance=..2]", 1),
        query("execute if entity @e[type=item,x=0,y=76,z=1280,distance=..16]", 1),
        dimension="the_end",
        options=("--pack", PACK),
    )
