"""Saves that have only .dat files, made and read with an independent NBT library."""

import hashlib
import struct
import uuid

import nbtlib
from made_saves import session_on, write_dat
from support import files_in, result

VOID = """{seed: 7L, bonus_chest: 0b, %s: 0b, dimensions: {
    "minecraft:overworld": {type: "minecraft:overworld", generator: FLAT},
    "minecraft:the_nether": {type: "minecraft:the_nether", generator: FLAT},
    "minecraft:the_end": {type: "minecraft:the_end", generator: FLAT}}}""".replace(
    "FLAT",
    """{type: "minecraft:flat", settings: {biome: "minecraft:plains", layers: [],
        features: 0b, lakes: 0b, structure_overrides: []}}""",
)
OVERWORLD, NETHER, END = (
    f"dimensions/minecraft/{name}/" for name in ("overworld", "the_nether", "the_end")
)


def read_dat(path):
    """The compound that matters in a file: "Data", "data", or else the root."""
    root = nbtlib.load(path)
    return root.get("Data", root.get("data", root))


def write_data(folder, files, version):
    for name, snbt in files.items():
        write_dat(folder / f"{name}.dat", f"{{DataVersion: {version}, data: {snbt}}}")


def new_save(folder, level="", files=(), settings_in=""):
    """A void world of 26.2. `level` is more fields of level.dat, each followed by a comma."""
    write_dat(folder / "level.dat", f"{{Data: {{{level} DataVersion: 4903, version: 19133}}}}")
    settings = {f"{settings_in}data/minecraft/world_gen_settings": VOID % "generate_structures"}
    write_data(folder, settings | dict(files), 4903)
    return folder


def old_save(folder, version, level="", files=()):
    """The same in the layout from before 26.1."""
    settings = VOID % "generate_features"
    fields = f"{level} DataVersion: {version}, version: 19133, WorldGenSettings: {settings}"
    write_dat(folder / "level.dat", f"{{Data: {{{fields}}}}}")
    write_data(folder, dict(files), version)
    return folder


def bare_session(save, *steps, **header):
    """Nothing is loaded beforehand, and a player loads little."""
    distances = {"view_distance": 2, "simulation_distance": 2}
    return session_on(save, *steps, load=None, **distances | header)


def run_on(save, *steps, name="out", options=(), **header):
    """Replays the steps, whose expectations must be met, and returns the world that it wrote."""
    out = save.with_name(name)
    result("replay", bare_session(save, *steps, **header), "--strict", "--world", out, *options)
    return out


def dat_files(folder):
    return {str(name): data for name, data in files_in(folder).items() if ".dat" in name.name}


def shape(tag):
    """A tag's keys and types, without its values."""
    if isinstance(tag, nbtlib.Compound):
        return {key: shape(child) for key, child in tag.items()}
    return "List" if isinstance(tag, nbtlib.List) else type(tag).__name__


def same(tag, snbt):
    """Whether a tag has exactly those values and those types."""

    def typed(tag):
        if isinstance(tag, nbtlib.Compound):
            return {key: typed(child) for key, child in tag.items()}
        if isinstance(tag, nbtlib.List):
            return [typed(child) for child in tag]
        return struct.pack("f", tag) if isinstance(tag, nbtlib.Float) else tag.snbt()

    assert typed(tag) == typed(nbtlib.parse_nbt(snbt))
    return True


def offline_uuid(name):
    digest = hashlib.md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest()
    return str(uuid.UUID(bytes=digest, version=3))
