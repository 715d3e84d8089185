"""Sessions on a save of one chunk."""

from corpus.made_chunks import save_chunks
from support import write_session

VERSION = 4903
LOAD = "forceload add 0 0"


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


def session_on(save, *steps, load=LOAD, **header):
    """As write_session, with another first command."""
    path = save.with_suffix(".jsonl")
    write_session(path, load, *steps, world={"save": str(save)}, **header)
    first, _, *lines = path.read_text().splitlines(keepends=True)
    path.write_text(first + "".join(lines))
    return path


def named(output):
    """What a run's notes call unsupported."""
    notes = (line[6:] for line in output.splitlines() if line.startswith("note: "))
    return {note.partition(" is not supported")[0] for note in notes if "would have acted" in note}
