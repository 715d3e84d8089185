"""Checking a save, and planting faults in a copy of one."""

import shutil
import struct

from corpus.regions import read_region, write_region
from nbt import nbt
from support import CAPTURES, OPTIMISED, PACK, result

FRESH = CAPTURES / "worlds/26.2-spawn-b-fresh"
REGIONS = "dimensions/minecraft/overworld/region"
SETTINGS = "data/minecraft/world_gen_settings.dat"
VANILLA = ("--pack", PACK)


def scores(save, *options, code=0, program=OPTIMISED):
    cases = result("check", save, *options, code=code, program=program)["cases"]
    return {case["name"].removeprefix(f"{save}: "): case for case in cases}


def sanitized_scores(save, *options, code=0):
    cases = result("check", save, *options, code=code)["cases"]
    return {case["name"].removeprefix(f"{save}: "): case for case in cases}


def counts(case):
    return {count["unit"]: count for count in case["counts"]}


def places(case):
    return [tuple(difference["position"]) for difference in case["differences"]]


def copy_of(world, tmp_path):
    copy = tmp_path / "world"
    shutil.copytree(world, copy, copy_function=shutil.copyfile)
    for folder in [copy, *copy.rglob("*/")]:
        folder.chmod(0o755)
    return copy


class Chunk:
    """One chunk of a save, written back at the end of a `with`."""

    def __init__(self, save, x, z, regions=REGIONS):
        self.path = save / regions / f"r.{x >> 5}.{z >> 5}.mca"
        self.region = read_region(self.path)
        self.tag = self.region[x % 32 + z % 32 * 32]
        self.corner = (x * 16, z * 16)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        write_region(self.path, self.region)

    def section(self, y):
        return next(each for each in self.tag["sections"] if each["Y"].value == y >> 4)

    def blocks(self, y):
        """The names in the section that holds `y`, by position."""
        states = self.section(y)["block_states"]
        return {
            (self.corner[0] + i % 16, y // 16 * 16 + i // 256, self.corner[1] + i // 16 % 16): (
                states["palette"][index]["Name"].value.removeprefix("minecraft:")
            )
            for i, index in enumerate(unpack(states, 4096, 4))
        }

    def put(self, pos, name, **properties):
        entry = nbt.TAG_Compound()
        entry["Name"] = nbt.TAG_String(f"minecraft:{name}")
        entry["Properties"] = nbt.TAG_Compound()
        for key, value in properties.items():
            entry["Properties"][key] = nbt.TAG_String(str(value))
        x, y, z = (axis % 16 for axis in pos)
        replace(self.section(pos[1])["block_states"], 4096, 4, y * 256 + z * 16 + x, entry)

    def put_block_light(self, pos, level):
        """The rest of its section goes dark."""
        x, y, z = (axis % 16 for axis in pos)
        light = self.section(pos[1])["BlockLight"] = nbt.TAG_Byte_Array()
        light.value = bytearray(2048)
        light.value[y * 128 + z * 8 + x // 2] = level << x % 2 * 4

    def put_biome(self, pos, name):
        x, y, z = (axis % 16 // 4 for axis in pos)
        replace(self.section(pos[1])["biomes"], 64, 1, y * 16 + z * 4 + x, nbt.TAG_String(name))


def width(container, least_bits):
    return max((len(container["palette"]) - 1).bit_length(), least_bits)


def unpack(container, cells, least_bits):
    if "data" not in container:
        return [0] * cells
    bits, longs = width(container, least_bits), container["data"].value
    each = 64 // bits
    return [longs[i // each] >> i % each * bits & (1 << bits) - 1 for i in range(cells)]


def replace(container, cells, least_bits, cell, entry):
    indices = unpack(container, cells, least_bits)
    indices[cell] = len(container["palette"])
    container["palette"].append(entry)
    bits = width(container, least_bits)
    each = 64 // bits
    words = [
        sum(index << i * bits for i, index in enumerate(indices[first : first + each]))
        for first in range(0, cells, each)
    ]
    data = container["data"] = nbt.TAG_Long_Array()
    # The library's longs are signed, unless another test has imported anvil, which changes that.
    data.update_fmt(len(words))
    data.value = list(data.fmt.unpack(struct.pack(f">{len(words)}Q", *words)))
