"""Writing builds in each format, with another library's NBT.

`blocks` maps a position to a state, and NBT is given as SNBT.
"""

import nbtlib


def save(path, snbt):
    nbtlib.File(nbtlib.parse_nbt(snbt)).save(path, gzipped=True)
    return path


def listed(items, prefix=""):
    return f"[{prefix}{','.join(map(str, items))}]"


def state(text):
    name, _, rest = text.rstrip("]").partition("[")
    pairs = (pair.split("=") for pair in rest.split(",") if pair)
    properties = ",".join(f'{key}:"{value}"' for key, value in pairs)
    return f'{{Name:"{name if ":" in name else "minecraft:" + name}",Properties:{{{properties}}}}}'


def xyz(pos):
    return "x:{},y:{},z:{}".format(*pos)


def size_of(blocks):
    return [max(pos[axis] for pos in blocks) + 1 for axis in range(3)]


def cells(size):
    return [(x, y, z) for y in range(size[1]) for z in range(size[2]) for x in range(size[0])]


def signed(value, bits):
    return (value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def byte_array(values):
    return listed((f"{signed(value, 8)}b" for value in values), "B;")


def structure(path, blocks, data=(), entities=(), version=4903):
    """An entity is its position and its fields."""
    palette = list(dict.fromkeys(blocks.values()))
    entries = (
        f"{{pos:{list(pos)},state:{palette.index(name)}"
        + (f",nbt:{{{data[pos]}}}}}" if pos in data else "}")
        for pos, name in blocks.items()
    )
    placed = (f"{{pos:{listed(f'{at}d' for at in pos)},nbt:{{{nbt}}}}}" for pos, nbt in entities)
    return save(
        path,
        ("{" if version is None else f"{{DataVersion:{version},")
        + f"size:{size_of(blocks)},palette:{listed(map(state, palette))},"
        + f"blocks:{listed(entries)},entities:{listed(placed)}}}",
    )


def region(blocks, data=(), position=(0, 0, 0), signs=(1, 1, 1), more=""):
    """`signs` say along which axes it runs backwards from its position."""
    size, palette = size_of(blocks), list(dict.fromkeys(["air", *blocks.values()]))
    bits = max(2, (len(palette) - 1).bit_length())
    indices = [palette.index(blocks.get(pos, "air")) for pos in cells(size)]
    packed = sum(index << cell * bits for cell, index in enumerate(indices))
    longs = (f"{signed(packed >> at, 64)}L" for at in range(0, len(indices) * bits, 64))
    entries = (f"{{{xyz(pos)},{fields}}}" for pos, fields in dict(data).items())
    sides = [side * sign for side, sign in zip(size, signs, strict=True)]
    return (
        f"{{Position:{{{xyz(position)}}},Size:{{{xyz(sides)}}},BlockStates:{listed(longs, 'L;')},"
        f"BlockStatePalette:{listed(map(state, palette))},TileEntities:{listed(entries)}{more}}}"
    )


def litematic(path, *regions, version=4903, form=7):
    named = ",".join(f"r{index}:{each}" for index, each in enumerate(regions))
    return save(path, f"{{Version:{form},MinecraftDataVersion:{version},Regions:{{{named}}}}}")


def sides_of(size):
    return "Width:{}s,Height:{}s,Length:{}s".format(*size)


def sponge(path, blocks, more, form=2):
    """For versions 1 and 2."""
    size, palette = size_of(blocks), list(dict.fromkeys(["air", *blocks.values()]))
    names = ",".join(f'"minecraft:{name}":{index}' for index, name in enumerate(palette))
    data = byte_array(palette.index(blocks.get(pos, "air")) for pos in cells(size))
    return save(
        path, f"{{Version:{form},{sides_of(size)},Palette:{{{names}}},BlockData:{data},{more}}}"
    )


def mcedit(path, blocks, data=(), more=""):
    """Here a block is its number and its data value."""
    size = size_of(blocks)
    numbers, values = zip(*(blocks.get(pos, (0, 0)) for pos in cells(size)), strict=True)
    entries = (f"{{{xyz(pos)},{fields}}}" for pos, fields in dict(data).items())
    return save(
        path,
        f'{{Materials:"Alpha",{sides_of(size)},Blocks:{byte_array(numbers)},'
        f"Data:{byte_array(values)},TileEntities:{listed(entries)}{more}}}",
    )


def place(path, at=(0, 0, 0), **keys):
    """A step that places the build with no updates."""
    return {"build": str(path), "at": list(at), "placement": "loaded", **keys}


def has_data(pos, fields):
    """A step that expects a block entity to have those fields."""
    command = "execute if data block {} {} {} ".format(*pos) + f"{{{fields}}}"
    return {"expect": {"query": command, "is": 1}}


def has_entity(kind, fields, count=1):
    command = f"execute if entity @e[type={kind},nbt={{{fields}}}]"
    return {"expect": {"query": command, "is": count}}
