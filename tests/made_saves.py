"""Saves that tests make from SNBT, with an independent NBT library."""

import json
import zipfile

import nbtlib

VERSION = 4903
SETTINGS = "data/minecraft/world_gen_settings.dat"
OVERWORLD = "dimensions/minecraft/overworld/"


def write_dat(path, snbt):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbtlib.File(nbtlib.parse_nbt(snbt)).save(path, gzipped=True)


def flat(*layers, biome="plains", kind='"minecraft:overworld"', more="structure_overrides:[]"):
    """A dimension of one layer of each block."""
    listed = ",".join(f'{{block:"minecraft:{block}",height:1}}' for block in layers)
    settings = f'{{biome:"minecraft:{biome}",layers:[{listed}],{more}}}'
    return f'{{type:{kind},generator:{{type:"minecraft:flat",settings:{settings}}}}}'


def settings_of(dimensions, fields="seed:1L"):
    listed = ",".join(f'"{name}":{each}' for name, each in dimensions.items())
    return f"{{dimensions:{{{listed}}},{fields}}}"


def write_save(folder, overworld=None, level="Time:0L", fields="seed:1L", **others):
    """A save with no chunks, whose overworld is a layer of stone unless one is given."""
    dimensions = {"minecraft:overworld": overworld or flat("stone")}
    dimensions |= {f"minecraft:{name}": each for name, each in others.items()}
    write_dat(folder / "level.dat", f"{{Data:{{DataVersion:{VERSION},{level}}}}}")
    write_dat(
        folder / SETTINGS, f"{{DataVersion:{VERSION},data:{settings_of(dimensions, fields)}}}"
    )
    return folder


def zip_up(path, folders, rename=lambda name: name, more=()):
    """`folders` gives the folder to put under each prefix."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as out:
        for prefix, folder in folders.items():
            for file in sorted(folder.rglob("*")):
                if file.is_file():
                    out.writestr(rename(f"{prefix}{file.relative_to(folder)}"), file.read_bytes())
        for name, content in more:
            out.writestr(name, content)
    return path


def session_on(save, *lines, ticks=0, **header):
    """A line is a command at tick 0, or (position, block) to expect at the end, or an object."""
    written = [{"simctl_session": 1, "world": {"save": str(save)}, "ticks": ticks, **header}]
    for line in ("forceload add 0 0", *lines):
        if isinstance(line, str):
            written.append({"tick": 0, "run": line})
        elif isinstance(line, dict):
            written.append(line)
        else:
            written.append({"tick": ticks, "expect": {"block": line[0], "is": line[1]}})
    path = save.with_name(f"{save.name}.jsonl")
    path.write_text("".join(json.dumps(line) + "\n" for line in written))
    return path
