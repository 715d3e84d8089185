"""The rows that stand in for a block, an item or an entity that no version has, such as a mod's.

Nothing moves or breaks the block, since that would lose it. sim/level/foreign.h says the rest.
"""

from typing import Any

STAND_IN = "foreign"
CUBE = ("solid", "blocks_motion", "occludes", "collision", "outline", "occlusion")

STAND_IN_ROWS: dict[str, dict[str, Any]] = {
    "blocks": dict.fromkeys(CUBE, 1)
    | {"dampening": 15, "resistance": 3600000.0, "unbreakable": 1, "block_entity": STAND_IN},
    "items": {"stack": 64},
    "entities": {"width": 0.0, "height": 0.0, "eye": 0.0},
}
