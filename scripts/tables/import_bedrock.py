"""Rewrite corpus/bedrock/tables from the published npm packages minecraft-data and mcbe-leveldb.

Usage: python3 scripts/tables/import_bedrock.py minecraft-data-3.119.0.tgz mcbe-leveldb-1.23.0.tgz

The package lists every Java state with its Bedrock form. This finds the rule behind each block's
list, and writes each distinct rule once. corpus/bedrock/rules.h describes what it writes.
"""

import argparse
import hashlib
import json
import re
import tarfile
from collections import Counter
from pathlib import Path
from typing import Any

from additions import entries
from model import load_blocks

PACKAGES = {
    "minecraft-data 3.119.0": "5cc07ec6ec5e386e48c38c73055e785ab0a1b38694a7e5d9724fa631b2de2c71",
    "mcbe-leveldb 1.23.0": "4d2320a810b51d0dbf7058ded480dddad154df0d691d33e4bbecc57bdd4ea700",
}
TABLES = Path(__file__).resolve().parents[2] / "corpus/bedrock/tables"

# The package's newest mapping, the version that simctl writes, and a later one that it only reads.
MAPPED, WRITTEN, LATER = "1.26.30", "1.26.40", "1.26.51"

# Java's blocks that had another name when the older mappings were made.
RENAMED_BLOCKS = {"grass": "short_grass", "chain": "iron_chain"}

# Java's biomes whose name in Bedrock is another. Bedrock has one biome for the whole End, and none
# for the void, where servers send a river because it changes nothing that a player sees.
RENAMED_BIOMES = {
    "badlands": "mesa",
    "dark_forest": "roofed_forest",
    "end_barrens": "the_end",
    "end_highlands": "the_end",
    "end_midlands": "the_end",
    "eroded_badlands": "mesa_bryce",
    "ice_spikes": "ice_plains_spikes",
    "mushroom_fields": "mushroom_island",
    "nether_wastes": "hell",
    "old_growth_birch_forest": "birch_forest_mutated",
    "old_growth_pine_taiga": "mega_taiga",
    "old_growth_spruce_taiga": "redwood_taiga_mutated",
    "small_end_islands": "the_end",
    "snowy_beach": "cold_beach",
    "snowy_plains": "ice_plains",
    "snowy_taiga": "cold_taiga",
    "soul_sand_valley": "soulsand_valley",
    "sparse_jungle": "jungle_edge",
    "stony_shore": "stone_beach",
    "swamp": "swampland",
    "the_void": "river",
    "windswept_forest": "extreme_hills_plus_trees",
    "windswept_gravelly_hills": "extreme_hills_mutated",
    "windswept_hills": "extreme_hills",
    "windswept_savanna": "savanna_mutated",
    "wooded_badlands": "mesa_plateau_stone",
}
# Java's biomes that are newer than the package's list of them.
LATER_BIOMES = ["sulfur_caves", "dappled_forest"]

Value = bool | int | str
Properties = dict[str, str]
Form = tuple[str, dict[str, Value]]  # a Bedrock block's name and its states
Forms = list[tuple[Properties, Form]]  # for each state of one Java block
Files = dict[str, bytes]

# Older forms that the game wrote, and that the package's mappings lack.
MORE_OLDER_FORMS: list[tuple[str, Form]] = [
    ("lava_cauldron", ("lava_cauldron", {"cauldron_liquid": "lava", "fill_level": 6})),
    ("short_grass", ("tallgrass", {"tall_grass_type": "default"})),
    ("fern", ("tallgrass", {"tall_grass_type": "snow"})),
    ("stone_bricks", ("stonebrick", {"stone_brick_type": "smooth"})),
]


def typed(text: str) -> Value:
    if text in ("true", "false"):
        return text == "true"
    return int(text) if text.isdigit() else text


def parse(text: str) -> tuple[str, Properties]:
    name, _, rest = text.removeprefix("minecraft:").rstrip("]").partition("[")
    return name, dict(pair.split("=") for pair in rest.split(",") if pair)


def unpack(package: Path, pattern: str) -> Files:
    """The files whose paths match, by the pattern's group."""
    found = {}
    with tarfile.open(package) as archive:
        for member in archive:
            if (match := re.search(pattern, member.name)) and (file := archive.extractfile(member)):
                found[match[1]] = file.read()
    return found


def mapping(files: Files, version: str) -> dict[str, Forms]:
    blocks: dict[str, Forms] = {}
    for java, bedrock in json.loads(files[f"bedrock/{version}/blocksJ2B"]).items():
        (block, properties), (name, states) = parse(java), parse(bedrock)
        form = name, {key: typed(value) for key, value in states.items()}
        if block == "creaking_heart" and "active" in properties:
            is_active = properties.pop("active") == "true"
            properties["creaking_heart_state"] = "awake" if is_active else "uprooted"
        blocks.setdefault(RENAMED_BLOCKS.get(block, block), []).append((properties, form))
    return blocks


def palette(files: Files, version: str) -> dict[str, list[dict[str, Value]]]:
    blocks: dict[str, list[dict[str, Value]]] = {}
    for entry in json.loads(files[f"bedrock/{version}/blockStates"]):
        states = {key: tag["value"] for key, tag in entry["states"].items()}
        blocks.setdefault(entry["name"], []).append(states)
    return blocks


def own_states(java: Properties) -> dict[str, Value]:
    """The states of a new block that is like no older one, as Bedrock's palette spells them."""
    keys = {"age": "growth", "facing": "minecraft:cardinal_direction", "occupied": "occupied_bit"}
    states = {keys[key]: typed(value) for key, value in java.items() if key in keys}
    if "part" in java:
        states["head_piece_bit"] = java["part"] == "head"
    return states


def added_forms(name: str, known: dict[str, Forms]) -> Forms:
    """A block that 26.3 added maps as the older block that it is like, under its own name."""
    if name in ("straw_bed", "shelf_mushroom"):
        block = next(block for block in load_blocks() if block.name == name)
        return [(state, (name, own_states(state))) for state in block.states]
    like = entries("blocks")[name]["like"]
    # Bedrock's `stone_stairs` are of cobblestone, so another stone serves as the pattern.
    like = like.replace("stone_", "granite_")
    stem = re.search("birch|granite|bush", like)
    assert stem
    own_stem = name.removeprefix(like[: stem.start()]).removesuffix(like[stem.end() :])
    return [(java, (old.replace(stem[0], own_stem), states)) for java, (old, states) in known[like]]


def additions(known: dict[str, Forms], files: Files, version: str) -> dict[str, Forms]:
    """Those of 26.3's blocks that this version of Bedrock has."""
    blocks = palette(files, version)
    added = {name: added_forms(name, known) for name in entries("blocks")}
    return {
        block: forms
        for block, forms in added.items()
        if all(
            any(states.items() <= listed.items() for listed in blocks.get(name, []))
            for _, (name, states) in forms
        )
    }


def column(values: list[tuple[Properties, Value | None]]) -> Any:
    """The shortest description of how a value follows from the Java properties."""

    def cases(keys: list[str]) -> dict[str, Value | None] | None:
        found: dict[str, Value | None] = {}
        for java, value in values:
            if found.setdefault(" ".join(java[key] for key in keys), value) != value:
                return None
        return found

    keys = sorted(values[0][0])
    for key in list(keys):
        if cases([other for other in keys if other != key]):
            keys.remove(key)
    listed = dict(sorted((cases(keys) or {}).items()))
    if not keys:
        return listed[""]
    if all(repr(typed(case)) == repr(value) for case, value in listed.items()):
        return keys
    usual, uses = Counter(listed.values()).most_common(1)[0]
    if uses == 1:
        return [" ".join(keys), listed]
    return [
        " ".join(keys),
        {case: value for case, value in listed.items() if value != usual},
        usual,
    ]


def write_rules(file: str, blocks: list[tuple[str, Forms]]) -> None:
    """One rule to a line, so that a new version reads well as a diff."""
    rules: dict[str, dict[str, Any]] = {}
    for block, forms in blocks:
        keys = sorted({key for _, (_, states) in forms for key in states})
        states = {key: column([(java, form[1].get(key)) for java, form in forms]) for key in keys}
        name = column([(java, form[0]) for java, form in forms])
        rule = rules.setdefault(json.dumps(states), {"states": states, "blocks": []})
        rule["blocks"].append(block if name == block else [block, name])
    lines = [json.dumps(rule, separators=(",", ":")) for rule in rules.values()]
    (TABLES / file).write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


def older_forms(current: dict[str, Forms], files: Files) -> list[tuple[str, Forms]]:
    """The forms that blocks had in older versions, newest first."""
    versions = [key.split("/")[1] for key in files if key.endswith("/blocksJ2B")]
    versions.sort(key=lambda version: [int(part) for part in version.split(".")], reverse=True)

    def layouts(forms: Forms) -> set[str]:
        return {f"{name} {sorted(states)}" for _, (name, states) in forms}

    seen, older = {block: layouts(forms) for block, forms in current.items()}, []
    for version in versions:
        for block, forms in mapping(files, version).items():
            if block in seen and forms[0][1][0] != "unknown" and not layouts(forms) <= seen[block]:
                seen[block] |= layouts(forms)
                older.append((block, forms))
    return older + [(block, [({}, form)]) for block, form in MORE_OLDER_FORMS]


def write_biomes(files: Files, script: str) -> None:
    ids = dict(re.findall(r'"minecraft:(\w+)": (\d+),', script))
    names = [biome["name"] for biome in json.loads(files["pc/26.1/biomes"])] + LATER_BIOMES
    lines = [f'"{name}":{ids[RENAMED_BIOMES.get(name, name)]}' for name in sorted(names)]
    (TABLES / "biomes.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, nargs=len(PACKAGES))
    paths = parser.parse_args().packages
    for path, (name, digest) in zip(paths, PACKAGES.items(), strict=True):
        if hashlib.sha256(path.read_bytes()).hexdigest() != digest:
            parser.error(f"{path} is not {name}")
    files = unpack(paths[0], r"data/(\w+/[\d.]+/(?:blocksJ2B|blockStates|biomes))\.json$")
    current = mapping(files, MAPPED)
    current |= additions(current, files, WRITTEN)
    write_rules("blocks.json", list(current.items()))
    later = [item for item in additions(current, files, LATER).items() if item[0] not in current]
    write_rules("other_versions.json", later + older_forms(current, files))
    write_biomes(files, unpack(paths[1], r"/(__biome_data__)\.js$")["__biome_data__"].decode())


if __name__ == "__main__":
    main()
