"""Opening containers, and clicking the slots of their menus."""

from support import CAPTURES, needs_captures, query, result, write_session

PACK = ("--pack", CAPTURES / "pack-26.2.zip")
HERE = [0, 0, 0]
OPEN, CLOSE = {"use": HERE}, {"close": True}


def stored(slot, count):
    return query(f"data get block 0 0 0 Items[{{Slot:{slot}b}}].count", count)


def holds(slot, item, count=1):
    return {"expect": {"slot": slot, "is": item, "count": count}}


def test_an_open_container_shows_it(play):
    play(
        "setblock 0 0 0 trapped_chest",
        "setblock 1 0 0 redstone_lamp",
        OPEN,
        12,
        ([1, 0, 0], "redstone_lamp[lit=true]"),
        CLOSE,
        "setblock 0 1 0 stone",
        OPEN,
        5,
        ([1, 0, 0], "redstone_lamp[lit=false]"),
        "setblock 0 0 0 barrel",
        OPEN,
        (HERE, "barrel[open=true]"),
        CLOSE,
        (HERE, "barrel[open=false]"),
        'data merge block 0 0 0 {lock:{items:"stick"}}',
        OPEN,
        (HERE, "barrel[open=false]"),
        {**OPEN, "item": "stick"},
        (HERE, "barrel[open=true]"),
    )


def test_a_shulker_box_lifts_what_stands_on_it(play):
    height = "data get entity @e[type=armor_stand,limit=1] Pos[1] 10"
    play(
        "setblock 0 0 0 shulker_box",
        "summon armor_stand 0.5 1 0.5",
        OPEN,
        30,
        query(height, 15),
        CLOSE,
        30,
        query(height, 10),
    )


def test_a_menu_closes_when_its_player_leaves(play):
    play(
        "setblock 0 1 2 barrel",
        {"join": "Alex", "at": [0.5, 0, 0.5], "state": {"is_flying": True}},
        {"player": "Alex", "action": "use"},
        6,
        ([0, 1, 2], "barrel[open=true]"),
        "tp Alex 0.5 0 -12",
        1,
        ([0, 1, 2], "barrel[open=false]"),
        view_distance=2,
    )


def test_each_kind_of_click_moves_items(play):
    play(
        "setblock 0 0 0 chest",
        {**OPEN, "item": "stick", "count": 9, "game_mode": "survival"},
        {"click": 54, "button": 1},
        {"click": 3, "button": 1},
        {"click": 4},
        stored(3, 1),
        stored(4, 4),
        {"click": 54, "type": "quick_move"},
        stored(3, 5),
        {"click": 4, "type": "swap", "button": 2},
        holds(2, "stick", 4),
        {"click": 3, "type": "throw"},
        query("execute if entity @e[type=item]", 1),
        {"click": 3},
        {"click": 3, "type": "pickup_all"},
        {"click": -999, "type": "quick_craft"},
        {"click": 7, "type": "quick_craft", "button": 1},
        {"click": 8, "type": "quick_craft", "button": 1},
        {"click": 9, "type": "quick_craft", "button": 1},
        {"click": -999, "type": "quick_craft", "button": 2},
        stored(9, 2),
        CLOSE,
        holds(0, "stick", 2),
    )


def test_ender_chests_share_their_items(play):
    play(
        "fill 0 0 0 1 0 0 ender_chest",
        {**OPEN, "item": "stick", "count": 3},
        {"click": 54, "type": "quick_move"},
        {"use": [1, 0, 0]},
        {"click": 0, "type": "quick_move"},
        holds(8, "stick", 3),
    )


@needs_captures
def test_a_table_crafts_and_a_furnace_sorts_what_it_is_given(play):
    play(
        "setblock 0 0 0 crafting_table",
        {**OPEN, "item": "oak_log", "count": 2, "game_mode": "survival"},
        {"click": 37, "type": "quick_move"},
        {"click": 0, "type": "quick_move"},
        holds(8, "oak_planks", 8),
        "setblock 0 0 0 furnace",
        {**OPEN, "item": "raw_iron"},
        {"click": 30, "type": "quick_move"},
        {"click": 38, "type": "quick_move"},
        stored(0, 1),
        stored(1, 8),
        200,
        {"click": 2, "type": "swap", "button": 1},
        holds(1, "iron_ingot"),
        options=PACK,
    )


def test_only_a_click_in_an_unmodelled_menu_is_unsupported(play, tmp_path):
    steps = ("setblock 0 0 0 cartography_table", {**OPEN, "item": "stone"}, ([0, 1, 0], "air"))
    play(*steps)
    session = write_session(tmp_path / "s", *steps, {"click": 0}, ([0, 1, 0], "air"))
    assert (
        "working at a cartography_table" in result("replay", session, code=3)["cases"][1]["reason"]
    )
