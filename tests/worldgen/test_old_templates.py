"""Templates that an older version saved."""

from support import simctl
from worldgen.structure_packs import GROUND, World, make_pack, template


def test_blocks_jigsaws_and_items_are_upgraded(tmp_path):
    old_jigsaw = {"id": "minecraft:jigsaw", "final_state": "minecraft:grass_path"}
    items = [{"Slot": 0, "id": "minecraft:scute", "Count": 3, "tag": {"RepairCost": 2}}]
    blocks = {
        (0, 0, 0): "cauldron[level=2]",
        (0, 1, 0): ("jigsaw[facing=up]", old_jigsaw),
        (0, 2, 0): ("chest", {"id": "minecraft:chest", "Items": items}),
    }
    pack = make_pack(tmp_path, {"templates/start": template((1, 3, 1), blocks, DataVersion=2230)})
    world = World(pack)
    assert world.blocks_in(world.pieces()[0]["BB"]) == ["water_cauldron", "dirt_path", "chest"]
    (chest,) = world.block_entities
    assert chest["y"] == GROUND + 2
    stack = {"id": "minecraft:turtle_scute", "count": 3, "components": {"minecraft:repair_cost": 2}}
    assert chest["Items"] == [{"Slot": 0} | stack]


def test_what_no_step_knows_is_named(tmp_path):
    items = [{"Slot": 0, "id": "minecraft:stick", "Count": 1, "tag": {"ench": [{"id": 99}]}}]
    blocks = {(0, 0, 0): ("chest", {"id": "minecraft:chest", "Items": items})}
    pack = make_pack(tmp_path, {"templates/start": template((1, 1, 1), blocks, DataVersion=1343)})
    done = simctl("gen", "--seed", 1, "--pack", pack, "--preset", "flat", "--area=0,0:0,0")
    said = " ".join((done.stdout + done.stderr).split())
    assert "in the template t:start, data from before Minecraft 1.13 is not supported" in said
    assert "the enchantment with the number 99 is not supported" in said
