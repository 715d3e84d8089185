"""Write the compiled-in tables as C. The build runs this: expand.py OUTPUT_FOLDER."""

import json
import math
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from c_text import array, enum, fields, single
from components import component_source
from families import FAMILIES, family_of, soil_of
from games import GAMES, block_in, first_game, wire_ids
from instruments import instrument_of
from item_classes import item_class_source
from items import ENTITY_KINDS, item_source
from light import light_source
from living_types import living_source
from model import DIRECTIONS, FULL_CUBE, Block, load_blocks, shape, table, tag
from nature import blast_resistance, fire_odds, lava_lights, ticks_randomly, weathering
from signals import VARYING, has_analog_output, signal
from sounds import sound_source
from support import support_shapes, supports


def property_names(blocks: list[Block]) -> list[str]:
    return sorted({name for block in blocks for name in block.properties})


def instruments(blocks: list[Block]) -> list[str]:
    return next(block for block in blocks if block.name == "note_block").properties["instrument"]


def header(blocks: list[Block]) -> str:
    states = sum(len(block.states) for block in blocks)
    families = " ".join(f"X({family.upper()}, {family})" for family in FAMILIES)
    return (
        f"#pragma once\nenum {{ SC_STATE_COUNT = {states}, SC_STAND_IN = {states - 1} }};\n"
        + f"#define SC_EACH_FAMILY(X) {families}\n"
        + enum("SC_BLOCK_", (block.name for block in blocks), "sc_block_id")
        + enum("SC_PROPERTY_", property_names(blocks), "sc_property")
        + enum("SC_FAMILY_", FAMILIES, "sc_family")
        + enum("SC_INSTRUMENT_", instruments(blocks), "sc_instrument")
        + enum("SC_RULE_", table("game_rules"), "sc_game_rule")
        + enum("SC_TAG_", (name.replace("/", "_") for name in table("block_tags")), "sc_rule_tag")
        + enum("SC_ITEM_", table("items"), "sc_item_id")
        + enum("SC_ENTITY_", table("entities"), "sc_entity_type")
        + enum("SC_ATTRIBUTE_", table("attributes"), "sc_attribute")
        + enum("SC_EFFECT_", table("mob_effects"), "sc_effect_type")
        + enum("SC_GAME_EVENT_", table("game_events"), "sc_game_event_type")
        + enum("SC_KIND_", ENTITY_KINDS, "sc_entity_kind")
    )


def layout(block: Block) -> Iterator[tuple[str, list[str], int, int]]:
    """Each property with its values, its stride among the states, and its place in packed values."""
    stride, shift = len(block.states), 0
    for name, values in block.properties.items():
        stride //= len(values)
        yield name, values, stride, shift
        shift += (len(values) - 1).bit_length()
    assert shift <= 16


def block_info(block: Block) -> str:
    properties = [
        fields(
            f"SC_PROPERTY_{name.upper()}",
            len(values),
            "(const char *const[])" + fields(*map(json.dumps, values)),
        )
        for name, values in block.properties.items()
    ]
    return fields(
        json.dumps(block.name),
        block.first_state,
        block.first_state + block.row.get("default", 0),
        len(block.states),
        len(properties),
        "(const sc_block_property[])" + fields(*properties) if properties else "NULL",
        json.dumps(block.row["block_entity"]) if "block_entity" in block.row else "NULL",
        single(block.row.get("friction", 0.6)),
        single(block.row.get("speed_factor", 1)),
        f"SC_ITEM_{block.item.upper()}",
        f"SC_TAG_{soil_of(block).upper()}",
        f"SC_INSTRUMENT_{instrument_of(block).upper()}",
        int(block.row.get("needs_tool", 0)),
        block.row.get("unbreakable", 0),
        single(block.row.get("hardness", 0)),
        single(blast_resistance(block)),
        *fire_odds(block),
        *weathering(block),
    )


def places(block: Block) -> str:
    entries = [
        f"[SC_PROPERTY_{name.upper()}] = "
        + fields(stride, shift, (1 << (len(values) - 1).bit_length()) - 1)
        for name, values, stride, shift in layout(block)
    ]
    return fields(*entries or ["{0}"])


def packed_values(block: Block) -> list[int]:
    parts = list(layout(block))
    return [
        sum(values.index(state[name]) << shift for name, values, _, shift in parts)
        for state in block.states
    ]


def overhangs(index: int) -> bool:
    return any(not 0 <= edge <= 1 for box in shape(index) for edge in box)


def flags(block: Block) -> list[int]:
    """In the order of sc_state_flag."""
    count, shapes = len(block.states), block.column("collision")
    columns = [
        *map(block.column, ("air", "solid", "blocks_motion", "replaceable")),
        [index == FULL_CUBE for index in shapes],
        *map(block.column, ("fluid", "conductor", "signal_source")),
        [block.name in VARYING] * count,
        [has_analog_output(block)] * count,
        ["block_entity" in block.row] * count,
        [overhangs(index) or block.name == "moving_piston" for index in shapes],
        [ticks_randomly(block, state) for state in block.states],
        [lava_lights(block)] * count,
        [index == FULL_CUBE for index in block.column("occlusion")],
    ]
    return [sum(on << bit for bit, on in enumerate(row)) for row in zip(*columns, strict=True)]


def traits(block: Block) -> Iterator[str]:
    family, push = FAMILIES.index(family_of(block)), block.row.get("push", 0)
    for state, boxes in zip(block.states, support_shapes(block), strict=True):
        front = state.get("facing", state.get("orientation", "up").split("_")[0])
        yield fields(family, DIRECTIONS.index(front), *signal(block, state), *supports(boxes), push)


def fluids(block: Block) -> list[str]:
    if family_of(block) != "liquid":
        return ["{SC_WATER, 8, 1, 0}" if wet else "{0}" for wet in block.column("fluid")]
    # Level 0 is a source, 1 to 7 thin out, and 8 and up are all a full, falling column.
    levels = [int(state["level"]) for state in block.states]
    kind = f"SC_{block.name.upper()}"
    return [fields(kind, 8 - n if n < 8 else 8, int(n == 0), int(n >= 8)) for n in levels]


def shape_arrays() -> str:
    boxes: list[str] = []
    shapes = []
    for index in range(len(table("shapes"))):
        shapes.append(fields(len(boxes), len(shape(index))))
        boxes += [fields(fields(*box[:3]), fields(*box[3:])) for box in shape(index)]
    return array("const sc_box sc_boxes[]", boxes) + array("const sc_shape sc_shapes[]", shapes)


def block_source(blocks: list[Block]) -> str:
    by_name = sorted(range(len(blocks)), key=lambda index: blocks[index].name)
    per_state: dict[str, Iterable[Iterable[object]]] = {
        "sc_block sc_state_block": ([i] * len(block.states) for i, block in enumerate(blocks)),
        "uint16_t sc_state_flags": map(flags, blocks),
        "uint16_t sc_state_values": map(packed_values, blocks),
        "sc_traits sc_state_traits": map(traits, blocks),
        "sc_fluid sc_state_fluid": map(fluids, blocks),
        "uint16_t sc_state_outline": (block.column("outline") for block in blocks),
        "uint16_t sc_state_collision": (block.column("collision") for block in blocks),
    }
    return (
        array("const sc_block_info sc_blocks[]", map(block_info, blocks))
        + array("const sc_block sc_blocks_by_name[]", by_name)
        + array(
            "const sc_property_place sc_property_places[][SC_PROPERTY_COUNT]", map(places, blocks)
        )
        + array("const char *const sc_property_names[]", map(json.dumps, property_names(blocks)))
        + array("const char *const sc_rule_tag_names[]", map(json.dumps, table("block_tags")))
        + shape_arrays()
        + "".join(
            array(f"const {name}[]", (value for column in columns for value in column))
            for name, columns in per_state.items()
        )
    )


def heightmaps(game: str, block: Block) -> Iterator[int]:
    """For each state, a bit for each sc_heightmap_kind that counts it."""
    is_leaves = family_of(block) == "leaves"
    for air, motion, fluid in zip(
        *map(block.column, ("air", "blocks_motion", "fluid")), strict=True
    ):
        if game == "26.3":
            motion = block.name in tag("blocks_motion")
            no_leaves = fluid or (motion and not is_leaves)
        else:
            no_leaves = (fluid or motion) and not is_leaves
        counts = (motion or fluid, no_leaves, motion, motion, not air, not air)
        yield sum(bool(on) << bit for bit, on in enumerate(counts))


def version_source(blocks: list[Block]) -> str:
    def flags_in(game: str) -> str:
        return fields(*(value for block in blocks for value in flags(block_in(game, block))))

    def heightmaps_in(game: str) -> str:
        return fields(*(value for block in blocks for value in heightmaps(game, block)))

    def defaults_in(game: str) -> str:
        return fields(*(b.first_state + block_in(game, b).row.get("default", 0) for b in blocks))

    kinds = {"block": "blocks", "item": "items", "entity": "entities"}
    return (
        array("const uint16_t sc_wire_ids[][SC_STATE_COUNT]", (fields(*wire_ids(g)) for g in GAMES))
        + array("const uint16_t sc_game_state_flags[][SC_STATE_COUNT]", map(flags_in, GAMES))
        + array("const uint8_t sc_game_heightmaps[][SC_STATE_COUNT]", map(heightmaps_in, GAMES))
        + array("const sc_state sc_default_states[][SC_BLOCK_COUNT]", map(defaults_in, GAMES))
        + "".join(
            array(f"const uint8_t sc_{one}_since[]", (first_game(kind, n) for n in table(kind)))
            for one, kind in kinds.items()
        )
    )


def game_rule_source() -> str:
    rules = table("game_rules").items()
    rows = (f'{{"{name}", {int(value)}, {int(isinstance(value, bool))}}}' for name, value in rules)
    return array("const sc_game_rule_info sc_game_rules[]", rows)


def game_event_source() -> str:
    events = table("game_events")
    return array("const char *const sc_game_event_names[]", map(json.dumps, events)) + array(
        "const uint8_t sc_game_event_radii[]", events.values()
    )


def trigonometry_source() -> str:
    sines = (single(math.sin(step / 10430.378350470453)) for step in range(65536))
    angles = [math.asin(step / 256) for step in range(257)]
    return (
        array("const float sc_sine_table[]", sines)
        + array("const double sc_arcsine_table[]", (angle.hex() for angle in angles))
        + array("const double sc_arcsine_cosines[]", (math.cos(angle).hex() for angle in angles))
    )


def main() -> None:
    output = Path(sys.argv[1])
    output.mkdir(parents=True, exist_ok=True)
    blocks = load_blocks()
    headers = [
        "sim/base/java.h",
        "sim/data/game/presence.h",
        "sim/data/game_event_types.h",
        "sim/data/game_rules.h",
        "sim/data/item_classes.h",
        "sim/data/item_components.h",
        "sim/data/items.h",
        "sim/data/light_traits.h",
        "sim/data/living_tables.h",
        "sim/data/sound_types.h",
    ]
    source = "".join(f'#include "{name}"\n' for name in headers)
    source += block_source(blocks) + item_source(blocks) + light_source(blocks) + game_rule_source()
    source += living_source()
    source += version_source(blocks) + sound_source(blocks) + game_event_source()
    source += component_source() + item_class_source()
    # Nearly every file includes this one, so it keeps its date unless it has changed.
    ids, text = output / "block_ids.h", header(blocks)
    if not ids.exists() or ids.read_text(encoding="utf-8") != text:
        ids.write_text(text, encoding="utf-8")
    (output / "tables.c").write_text(source + trigonometry_source(), encoding="utf-8")


if __name__ == "__main__":
    main()
