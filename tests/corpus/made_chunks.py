"""Chunks of any version, spelt as SNBT and saved without simctl."""

import io

import nbtlib
from corpus.regions import chunk_bytes, read_region, write_region
from nbt import nbt


def packed(values, bits, spans=False):
    """The SNBT of a long array. Before 1.16, a value could span two longs."""
    per_long = 64 // bits
    places = [
        i * bits if spans else i // per_long * 64 + i % per_long * bits for i in range(len(values))
    ]
    whole = sum(value << place for value, place in zip(values, places, strict=True) if value)
    data = whole.to_bytes(-(-(places[-1] + bits) // 64) * 8, "little")
    longs = (int.from_bytes(data[i : i + 8], "little", signed=True) for i in range(0, len(data), 8))
    return "[L;" + ",".join(f"{value}L" for value in longs) + "]"


def state(text):
    name, _, listed = text.rstrip("]").partition("[")
    pairs = ",".join('{}:"{}"'.format(*pair.split("=")) for pair in listed.split(",") if pair)
    name = name if ":" in name else f"minecraft:{name}"
    return f'{{Name:"{name}"' + (f",Properties:{{{pairs}}}}}" if pairs else "}")


def palette_and_data(blocks, y, spans=False):
    """Those of one section, from a dictionary of states by position. The rest is air."""
    own = {
        (pos[1] & 15) << 8 | (pos[2] & 15) << 4 | pos[0] & 15: name
        for pos, name in blocks.items()
        if pos[1] >> 4 == y
    }
    names = list(dict.fromkeys(["air", *own.values()]))
    indices = [names.index(own.get(i, "air")) for i in range(4096)]
    data = packed(indices, max((len(names) - 1).bit_length(), 4), spans) if own else None
    return "[" + ",".join(map(state, names)) + "]", data


def old_chunk(version, blocks, fields="", status="full", x=0, z=0):
    """In the layout of 1.13 to 1.17."""
    sections = [
        "{{Y:{}b,Palette:{},BlockStates:{}}}".format(
            y, *palette_and_data(blocks, y, version < 2527)
        )
        for y in sorted({pos[1] >> 4 for pos in blocks})
    ]
    return (
        f'{{DataVersion:{version},Level:{{xPos:{x},zPos:{z},Status:"{status}",'
        f"Sections:[{','.join(['{Y:-1b}', *sections])}]{',' * bool(fields)}{fields}}}}}"
    )


def chunk(version, blocks, fields="", status="full", x=0, z=0, biome="minecraft:plains"):
    """Of the overworld, in the layout that came with 1.18."""
    sections = []
    for y in range(-4, 20):
        palette, data = palette_and_data(blocks, y)
        states = f"{{palette:{palette}" + (f",data:{data}}}" if data else "}")
        sections.append(f'{{Y:{y}b,block_states:{states},biomes:{{palette:["{biome}"]}}}}')
    return (
        f'{{DataVersion:{version},xPos:{x},yPos:-4,zPos:{z},Status:"minecraft:{status}",'
        f"sections:[{','.join(sections)}]{',' * bool(fields)}{fields}}}"
    )


def save_chunks(path, *texts):
    """Writes them to a region file, each at the position that it names."""
    tags = {}
    for text in texts:
        root, buffer = nbtlib.parse_nbt(text), io.BytesIO()
        nbtlib.File(root).write(buffer)
        level = root.get("Level", root)
        x, z = level["Position"] if "Position" in level else (level["xPos"], level["zPos"])
        tags[(int(z) & 31) * 32 + (int(x) & 31)] = nbt.NBTFile(buffer=io.BytesIO(buffer.getvalue()))
    write_region(path, tags)


def saved_chunk(world, kind="region", index=0):
    """A chunk of the only r.0.0.mca of that kind."""
    (path,) = world.rglob(f"{kind}/r.0.0.mca")
    return nbtlib.File.parse(io.BytesIO(chunk_bytes(read_region(path)[index])))
