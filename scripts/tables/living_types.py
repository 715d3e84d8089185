"""The tables of attributes and of status effects."""

import json

from c_text import array, fields
from model import table


def default_attributes(entity: str) -> str:
    """The row `*` lists those that every living entity has, and a type's own row says the rest."""
    rows, attributes = table("entity_attributes"), table("attributes")
    own = rows["*"] | rows[entity] if entity in rows else {}
    present = sum(1 << bit for bit, name in enumerate(attributes) if name in own)
    bases = (float(own.get(name, limits[0])).hex() for name, limits in attributes.items())
    return fields(f"{present}ULL", fields(*bases))


def living_source() -> str:
    attributes = (fields(json.dumps(name), *row) for name, row in table("attributes").items())
    effects = (
        fields(json.dumps(name), row["color"], int(row["instant"]))
        for name, row in table("mob_effects").items()
    )
    defaults = map(default_attributes, table("entities"))
    return (
        array("const sc_attribute_info sc_attributes[]", attributes)
        + array("const sc_default_attributes sc_entity_attributes[]", defaults)
        + array("const sc_effect_info sc_effect_types[]", effects)
    )
