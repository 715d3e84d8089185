"""Eggs, ice, cakes, candles, pots, signs, berries and trampling."""

from support import PACK, needs_captures

FLOOR = "fill -8 63 -8 24 63 24 stone"


def query(command, value):
    return {"expect": {"query": command, "is": value}}


def count(kind, number):
    return query(f"execute if entity @e[type={kind}]", number)


def use(x, item="air", **rest):
    return {"use": [x, 64, 0], "item": item, **rest}


def test_blocks_answer_a_click(play):
    play(
        FLOOR,
        "setblock 0 64 0 cake",
        use(0, "red_candle"),
        use(0, "flint_and_steel"),
        ([0, 64, 0], "red_candle_cake[lit=true]"),
        use(0, cursor=[0.5, 0.8, 0.5]),
        ([0, 64, 0], "red_candle_cake[lit=false]"),
        use(0),
        ([0, 64, 0], "cake[bites=1]"),
        "setblock 2 64 0 flower_pot",
        use(2, "azalea"),
        use(2, "poppy"),
        ([2, 64, 0], "potted_azalea_bush"),
        use(2),
        ([2, 64, 0], "flower_pot"),
        {"expect": {"hotbar": 0, "is": "azalea"}},
        'setblock 4 64 0 oak_sign[rotation=8]{front_text:{messages:["a","","",""]}}',
        use(4, "lime_dye"),
        use(4, "glow_ink_sac"),
        use(4, "honeycomb"),
        use(4, "red_dye"),
        query(
            'execute if block 4 64 0 oak_sign{is_waxed:1b,front_text:{color:"lime",has_glowing_text:1b}}',
            1,
        ),
        "setblock 6 64 0 light[level=15]",
        use(6),
        ([6, 64, 0], "light[level=0]"),
        "setblock 8 64 0 dragon_egg",
        use(8),
        ([8, 64, 0], "air"),
        "setblock 10 64 0 turtle_egg[eggs=3]",
        {"break": [10, 64, 0], "game_mode": "survival"},
        ([10, 64, 0], "turtle_egg[eggs=2]"),
        "setblock 12 64 0 cake",
        use(12),
        ([12, 64, 0], "cake[bites=0]"),
    )


def test_blocks_answer_entities(play):
    play(
        FLOOR,
        "setblock 0 63 0 farmland",
        "setblock 2 63 0 farmland",
        "summon pig 0.5 67 0.5",
        "summon chicken 2.5 67 0.5",
        "setblock 6 63 0 water",
        "setblock 6 64 0 frogspawn",
        "setblock 6 68 0 sand",
        "setblock 9 64 0 candle",
        "summon small_fireball 9.5 66 0.5 {Motion:[0d,-0.5d,0d]}",
        "setblock 12 63 0 clay",
        "setblock 12 64 0 big_dripleaf",
        "summon snowball 12.5 66 0.5",
        30,
        ([0, 63, 0], "dirt"),
        ([6, 64, 0], "air"),
        ([9, 64, 0], "candle[lit=true]"),
        ([12, 64, 0], "big_dripleaf[tilt=full]"),
    )


def test_eggs_hatch_and_frosted_ice_melts(play):
    play(
        FLOOR,
        "gamerule advance_time false",
        "time set noon",
        "setblock 0 63 0 moss_block",
        "setblock 0 64 0 sniffer_egg",
        "fill 5 60 -1 7 63 1 stone",
        "setblock 6 63 0 water",
        "setblock 6 64 0 frogspawn",
        "fill 10 63 0 11 63 1 frosted_ice",
        1000,
        ([10, 63, 0], "water"),
        ([11, 63, 1], "water"),
        ([6, 64, 0], "frogspawn"),
        3300,
        ([0, 64, 0], "sniffer_egg[hatch=1]"),
        8700,
        count("sniffer", 1),
        ([6, 64, 0], "air"),
        query("execute unless entity @e[type=tadpole]", 0),
    )


@needs_captures
def test_berries_are_picked_unless_bone_meal_can_ripen_them(play):
    play(
        "setblock 0 63 0 dirt",
        "setblock 0 64 0 sweet_berry_bush[age=2]",
        use(0, "bone_meal"),
        ([0, 64, 0], "sweet_berry_bush[age=3]"),
        use(0, "bone_meal"),
        ([0, 64, 0], "sweet_berry_bush[age=1]"),
        count("item", 2),
        options=("--pack", PACK),
    )
