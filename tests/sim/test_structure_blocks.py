from support import PACK, needs_captures

FLOOR = "fill -8 63 -8 24 63 24 stone"


def pulse(x, data):
    return (
        f"setblock {x} 64 0 structure_block{{{data}}}",
        f"setblock {x} 65 0 redstone_block",
        f"setblock {x} 65 0 air",
    )


def count(selector, number):
    return {"expect": {"query": f"execute if entity {selector}", "is": number}}


def test_a_box_is_saved_turned_and_forgotten(play):
    load = 'mode:"LOAD",name:"mine:hut",posY:0,posZ:2'
    play(
        FLOOR,
        "setblock 0 64 2 oak_stairs[facing=north]",
        'setblock 1 64 2 chest{Items:[{Slot:0b,id:"apple",count:3}]}',
        "setblock 2 64 2 structure_void",
        "summon armor_stand 0.5 65 2.5",
        *pulse(
            0, 'mode:"SAVE",name:"mine:hut",posY:0,posZ:2,sizeX:3,sizeY:2,sizeZ:1,ignoreEntities:0b'
        ),
        "setblock 8 64 4 gold_block",
        1,
        *pulse(8, load + ',rotation:"CLOCKWISE_90"'),
        ([8, 64, 2], "oak_stairs[facing=east]"),
        {"expect": {"query": "data get block 8 64 3 Items[0].count", "is": 3}},
        ([8, 64, 4], "gold_block"),
        count("@e[type=armor_stand]", 1),
        *pulse(12, load + ",ignoreEntities:0b"),
        count("@e[type=armor_stand]", 2),
        *pulse(16, load + ",integrity:0f"),
        ([16, 64, 2], "air"),
        *pulse(4, 'mode:"CORNER",name:"mine:hut"'),
        *pulse(20, load),
        ([20, 64, 2], "air"),
        options=("--reload-every", "1"),
    )


@needs_captures
def test_a_template_of_the_packs_is_loaded(play):
    play(
        *pulse(0, 'mode:"LOAD",name:"igloo/top",posX:1,posY:0'),
        ([4, 64, 3], "snow_block"),
        options=("--pack", PACK),
    )
