"""The redstone signal that each state gives.

A side is named as the game asks for it: by the direction from the receiver to the source.
"""

from families import family_of
from model import DIRECTIONS, Block

EVERY_SIDE = 63
# Their strength, or their sides, depend on more than the state.
VARYING = {"redstone_wire", "comparator", "jukebox", "test_block", "trapped_chest", "foreign"}
ANALOG_FAMILIES = {
    *("chest", "shelf", "brewing_stand", "hopper", "dispenser", "composter", "furnace"),
    *("crafter", "jukebox", "lectern", "command_block", "cake", "copper_bulb"),
    *("barrel", "shulker_box", "copper_golem_statue", "decorated_pot", "chiseled_bookshelf"),
    *("cauldron", "beehive", "end_portal_frame", "respawn_anchor", "foreign"),
}


def has_analog_output(block: Block) -> bool:
    others = ("detector_rail", "sculk_sensor", "creaking_heart")
    return family_of(block) in ANALOG_FAMILIES or block.name.endswith(others)


def side(name: str) -> int:
    return 1 << DIRECTIONS.index(name)


def sides(block: Block, state: dict[str, str]) -> tuple[int, int]:
    """Those that are powered weakly, and those that are powered strongly."""
    family, facing = family_of(block), state.get("facing", "up")
    if family == "redstone_wire":
        return EVERY_SIDE ^ side("down"), EVERY_SIDE ^ side("down")
    if family == "redstone_torch":
        return EVERY_SIDE ^ side(facing), side("down")
    if family in ("repeater", "comparator", "observer"):
        return side(facing), side(facing)
    if family in ("lever", "button"):
        return EVERY_SIDE, side({"floor": "up", "ceiling": "down", "wall": facing}[state["face"]])
    if family in ("tripwire_hook", "lightning_rod"):
        return EVERY_SIDE, side(facing)
    if block.name == "calibrated_sculk_sensor":
        return EVERY_SIDE ^ side(facing), side("up")
    if family == "foreign":
        return EVERY_SIDE, EVERY_SIDE
    on_the_ground = (
        family in ("pressure_plate", "rail", "lectern", "chest") or block.name == "sculk_sensor"
    )
    return EVERY_SIDE, side("up") * on_the_ground


def signal(block: Block, state: dict[str, str]) -> tuple[int, int, int]:
    """The strength, and the sides as above."""
    is_source = block.row.get("signal_source") or block.name in VARYING
    if not is_source:
        return 0, 0, 0
    is_on = state.get("powered", state.get("lit", "true")) == "true"
    strength = int(state.get("power", 15 * is_on))
    return (strength, *sides(block, state)) if strength else (0, 0, 0)
