"""The data that the rules need even with no pack of the game's: damage types, and their tags."""

from typing import Any

from additions import stored
from built_in_data import in_pack, tag_files


def files() -> dict[str, Any]:
    made = {f"damage_type/{name}": row for name, row in stored("damage_types").items()}
    for kind in ("entity_type", "damage_type", "game_event"):
        made |= tag_files(kind, stored(f"{kind}_tags"))
    return in_pack(made)
