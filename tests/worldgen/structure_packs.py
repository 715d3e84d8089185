"""Small packs with structures of their own, on top of the built-in one."""

import gzip
import io
import tempfile
import zlib
from pathlib import Path

from nbt import nbt
from support import drop_rings, result, simctl, write_pack

GROUND = -60  # the first free y of the flat preset


def tag(value, name=""):
    if isinstance(value, dict):
        made = nbt.TAG_Compound(name=name)
        made.tags = [tag(child, key) for key, child in value.items()]
    elif isinstance(value, list | tuple):
        children = [tag(child) for child in value]
        made = nbt.TAG_List(name=name, type=type(children[0]) if children else nbt.TAG_Int)
        made.tags = children
    else:
        kinds = {str: nbt.TAG_String, int: nbt.TAG_Int, float: nbt.TAG_Double}
        made = kinds[type(value)](value, name=name)
    return made


def plain(value):
    if isinstance(value, nbt.TAG_Compound):
        return {child.name: plain(child) for child in value.tags}
    return [plain(child) for child in value] if isinstance(value, nbt.TAG_List) else value.value


def state(text):
    name, _, rest = text.rstrip("]").partition("[")
    properties = dict(pair.split("=") for pair in rest.split(",") if pair)
    return {"Name": name} | ({"Properties": properties} if properties else {})


def template(size, blocks, entities=(), **fields):
    """`blocks` maps a position to a state, or to a state and its data."""
    palette, entries = [], []
    for pos, block in blocks.items():
        text, data = (block, None) if isinstance(block, str) else block
        entries.append({"pos": pos, "state": len(palette)} | ({"nbt": data} if data else {}))
        palette.append(state(text))
    file = nbt.NBTFile()
    file.tags = tag(
        {"size": size, "palette": palette, "blocks": entries, "entities": entities} | fields
    ).tags
    buffer = io.BytesIO()
    file.write_file(buffer=buffer)
    return gzip.compress(buffer.getvalue())


def slab_of(block, side=5):
    return template((side, 1, side), {(x, 0, z): block for x in range(side) for z in range(side)})


def jigsaw(front, pool="empty", **fields):
    data = {"name": "t:door", "target": "t:door", "pool": pool, "final_state": "glass"}
    return f"jigsaw[orientation={front}]", data | fields


def element(location, processors=(), **fields):
    return {
        "element_type": "single_pool_element",
        "location": location,
        "processors": {"processors": list(processors)},
        "projection": "rigid",
    } | fields


def pool(*elements, fallback="empty"):
    return {"fallback": fallback, "elements": [{"weight": 1, "element": one} for one in elements]}


def structure(**fields):
    return {
        "type": "jigsaw",
        "biomes": ["plains", "desert", "beach", "ocean", "snowy_plains"],
        "step": "surface_structures",
        "spawn_overrides": {},
        "start_pool": "t:start",
        "size": 1,
        "start_height": {"absolute": GROUND + 1},
        "max_distance_from_center": 80,
        "use_expansion_hack": False,
    } | fields


def structure_set(*names, **placement):
    """By default, one start in chunk (0, 0) and no other near."""
    grid = {"type": "random_spread", "spacing": 64, "separation": 63, "salt": 1}
    entries = [{"structure": name, "weight": 1} for name in names or ["t:it"]]
    return {"structures": entries, "placement": grid | placement}


def make_pack(folder, files=None):
    """Keys are such as `structure/it`, or `templates/start` for a template."""
    defaults = {
        "structure_set/it": structure_set(),
        "structure/it": structure(),
        "template_pool/start": pool(element("t:start")),
        "templates/start": slab_of("gold_block"),
    }
    paths = {
        f"data/t/structure/{name.removeprefix('templates/')}.nbt"
        if name.startswith("templates/")
        else f"data/t/worldgen/{name}.json": value
        for name, value in (defaults | (files or {})).items()
    }
    return write_pack(Path(tempfile.mkdtemp(dir=folder)) / "pack.zip", paths)


def starts(pack, area="0,0:0,0", *options, seed=1, preset="flat"):
    arguments = ["--seed", seed, "--pack", pack, "--preset", preset, f"--area={area}", *options]
    return result("show", "structures", *arguments)["structures"]


def read_chunks(folder):
    chunks = []
    for path in folder.glob("*.mca"):
        data = path.read_bytes()
        for index in range(1024):
            if start := int.from_bytes(data[index * 4 : index * 4 + 3], "big") * 4096:
                unpacked = zlib.decompressobj().decompress(data[start + 5 :])
                chunks.append(plain(nbt.NBTFile(buffer=io.BytesIO(unpacked))))
    return chunks


class World:
    """The four chunks around the origin, as simctl saves them."""

    def __init__(self, pack, *options, preset="flat", status="features", area="-1,-1:0,0"):
        self.folder = Path(tempfile.mkdtemp(dir=pack.parent)) / "world"
        arguments = ["--seed", 1, "--pack", pack, "--preset", preset, "--status", status]
        simctl("gen", *arguments, f"--area={area}", "--world", self.folder, *options)
        dimension = drop_rings(self.folder) / "dimensions/minecraft/overworld"
        self.chunks = {(one["xPos"], one["zPos"]): one for one in read_chunks(dimension / "region")}
        chunks = self.chunks.values()
        self.block_entities = [one for chunk in chunks for one in chunk["block_entities"]]
        self.entities = [one for chunk in chunks for one in chunk.get("entities", [])] + [
            one for chunk in read_chunks(dimension / "entities") for one in chunk["Entities"]
        ]

    def pieces(self):
        return self.chunks[0, 0]["structures"]["starts"]["t:it"]["Children"]

    def state(self, x, y, z):
        sections = self.chunks[x >> 4, z >> 4]["sections"]
        states = next(one for one in sections if one["Y"] == y >> 4)["block_states"]
        bits = max(4, (len(states["palette"]) - 1).bit_length())
        word, place = divmod((y & 15) << 8 | (z & 15) << 4 | x & 15, 64 // bits)
        index = states["data"][word] >> place * bits & (1 << bits) - 1 if "data" in states else 0
        return states["palette"][index]

    def block(self, x, y, z):
        return self.state(x, y, z)["Name"].removeprefix("minecraft:")

    def blocks_in(self, box):
        xs, ys, zs = (range(box[axis], box[axis + 3] + 1) for axis in range(3))
        return [self.block(x, y, z) for y in ys for z in zs for x in xs]
