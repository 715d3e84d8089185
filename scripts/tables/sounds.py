"""The table of sound types, and which of them each block has."""

import json

from c_text import array, fields, single
from model import Block, table


def sound_source(blocks: list[Block]) -> str:
    types = table("sound_types")
    names = list(types)
    rows = (fields(*map(single, row[:2]), *map(json.dumps, row[2:])) for row in types.values())

    def type_of(block: Block, state: dict[str, str]) -> int:
        name = block.row.get("sound", "stone")
        return names.index(f"{name}_cracked" if state.get("cracked") == "true" else name)

    return array("const sc_sound_type sc_sound_types[]", rows) + array(
        "const uint8_t sc_state_sound_type[]",
        (type_of(block, state) for block in blocks for state in block.states),
    )
