"""What each state does to light. A few shapes block it only through some parts of their faces."""

from functools import cache

from c_text import array, fields
from model import Block, is_among, shape
from support import FACES

SHAPED = (
    "#stairs #slabs #wooden_shelves snow farmland dirt_path daylight_detector enchanting_table"
    " end_portal_frame lectern piston sticky_piston piston_head sculk_sensor calibrated_sculk_sensor sculk_shrieker stonecutter"
)
# The two axes across a face that is square to x, y or z.
ACROSS = [(2, 1), (0, 2), (0, 1)]


@cache
def face_masks(index: int) -> str:
    """For each face, a bit for each of its 16 by 16 cells that the shape covers."""
    faces = []
    for axis, plane in FACES:
        u, v = ACROSS[axis]
        touching = [box for box in shape(index) if box[axis] <= abs(plane - 1e-7) < box[axis + 3]]
        bits = sum(
            any(
                box[u] < (cell % 16 + 0.5) / 16 < box[u + 3]
                and box[v] < (cell // 16 + 0.5) / 16 < box[v + 3]
                for box in touching
            )
            << cell
            for cell in range(256)
        )
        faces.append(fields(*(f"{bits >> word * 64 & (2**64 - 1):#x}U" for word in range(4))))
    return fields(*faces)


def light_source(blocks: list[Block]) -> str:
    masks, rows = {face_masks(0): 0}, []
    for block in blocks:
        is_shaped = is_among(block.name, SHAPED)
        columns = map(block.column, ("emission", "dampening", "occlusion"))
        for state, emission, dampening, index in zip(block.states, *columns, strict=True):
            is_whole = state.get("type") == "double" or state.get("extended") == "false"
            faces = face_masks(index if is_shaped and not is_whole else 0)
            rows.append(fields(emission, dampening, masks.setdefault(faces, len(masks))))
    assert len(masks) <= 256
    return array("const sc_light_traits sc_state_light[]", rows) + array(
        "const uint64_t sc_light_faces[][SC_DIRECTIONS][4]", masks
    )
