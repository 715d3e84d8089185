"""Saves that tests make from SNBT, with an independent NBT library."""

import zipfile

import nbtlib
from corpus.made_chunks import save_chunks
from support import write_session

VERSION = 4903
LOAD = "forceload add 0 0"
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


def make_save(folder, terrain, entities=None, entities_version=VERSION, sections=(-4, 19)):
    """Chunk (0, 0) has empty ones around it, so that loading it generates nothing."""
    ends = ",".join(f'{{Y:{y}b,biomes:{{palette:["minecraft:plains"]}}}}' for y in sections)
    regions = {(0, 0): [terrain]}
    for x, z in ((x, z) for x in range(-2, 3) for z in range(-2, 3) if x or z):
        regions.setdefault((x >> 5, z >> 5), []).append(
            f'{{DataVersion:{VERSION},xPos:{x},zPos:{z},Status:"minecraft:full",sections:[{ends}]}}'
        )
    for (x, z), chunks in regions.items():
        save_chunks(folder / f"region/r.{x}.{z}.mca", *chunks)
    if entities:
        holder = f"{{DataVersion:{entities_version},Position:[I;0,0],Entities:{entities}}}"
        save_chunks(folder / "entities/r.0.0.mca", holder)
    return folder


def session_on(save, *steps, load=LOAD, seed=None, **header):
    """Writes a session beside the save. The steps are those of write_session."""
    path = save.with_name(f"{save.name}.jsonl")
    return write_session(path, *steps, load=load, world={"save": str(save)}, seed=seed, **header)


def named(output):
    """What a run's notes call unsupported."""
    notes = (line[6:] for line in output.splitlines() if line.startswith("note: "))
    return {note.partition(" is not supported")[0] for note in notes if "would have acted" in note}
