"""Rewrite corpus/builds/legacy/tables from the published npm package minecraft-data.

Usage: python3 scripts/tables/import_legacy.py minecraft-data-3.119.0.tgz

The package gives the 1.13 form of each numbered block and item, and separately their names in 1.12.
This joins the two. corpus/builds/legacy/table.c describes what it writes.
"""

import argparse
import hashlib
import json
import re
from pathlib import Path
from typing import Any

from import_bedrock import PACKAGES, unpack

PACKAGE = "minecraft-data 3.119.0"
TABLE = Path(__file__).resolve().parents[2] / "corpus/builds/legacy/tables/legacy.json"

LEVER, BUTTONS, COMPARATORS = 69, (77, 143), (149, 150)
POWERED = 8


def corrected(number: int, value: int, state: str) -> str:
    """Mends the states in which the package departs from the game's own conversion."""
    if number == LEVER and "face=wall" not in state:
        facing = "west" if value % POWERED in (0, 6) else "north"
        return re.sub(r"facing=\w+", f"facing={facing}", state)
    if number in BUTTONS and "face=wall" not in state:
        return re.sub(r"facing=\w+", "facing=north", state)
    if number in COMPARATORS:
        return re.sub(r"powered=\w+", f"powered={str(value >= POWERED).lower()}", state)
    return state.replace("shape=outer_right", "shape=straight")


def forms_by_number(listed: dict[str, str]) -> dict[int, dict[int, str]]:
    forms: dict[int, dict[int, str]] = {}
    for key, form in listed.items():
        number, value = map(int, key.split(":"))
        forms.setdefault(number, {})[value] = form.removeprefix("minecraft:")
    return forms


def as_list(forms: dict[int, str]) -> list[str | None]:
    return [forms.get(value) for value in range(max(forms) + 1)]


def block_rows(names: list[dict[str, Any]], listed: dict[str, str]) -> dict[str, Any]:
    forms = forms_by_number(listed)
    return {
        # The package gives two blocks the colour's name of 1.13.
        block["name"].replace("light_gray", "silver"): {
            "id": (number := block["id"]),
            "forms": as_list({v: corrected(number, v, form) for v, form in forms[number].items()}),
        }
        for block in names
    }


def item_rows(names: list[dict[str, Any]], listed: dict[str, str]) -> dict[str, Any]:
    forms = forms_by_number(listed)
    return {
        item["name"]: {"id": item["id"], "forms": as_list(forms[item["id"]])}
        | ({"wears": True} if "maxDurability" in item else {})
        for item in [{"id": 0, "name": "air"}, *names]
    }


def section(name: str, rows: dict[str, Any]) -> str:
    lines = (f'"{key}":{json.dumps(row, separators=(",", ":"))}' for key, row in rows.items())
    return f'"{name}":{{\n' + ",\n".join(lines) + "\n}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    path = parser.parse_args().package
    if hashlib.sha256(path.read_bytes()).hexdigest() != PACKAGES[PACKAGE]:
        parser.error(f"{path} is not {PACKAGE}")
    files = unpack(path, r"data/pc/(?:common|1\.12)/(legacy|blocks|items|enchantments)\.json$")
    data = {name: json.loads(text) for name, text in files.items()}
    sections = [
        section("blocks", block_rows(data["blocks"], data["legacy"]["blocks"])),
        section("items", item_rows(data["items"], data["legacy"]["items"])),
        section(
            "enchantments", {each["name"]: {"id": each["id"]} for each in data["enchantments"]}
        ),
    ]
    TABLE.write_text("{" + ",\n".join(sections) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
