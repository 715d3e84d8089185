"""The inputs that each fuzz target starts from: the project's samples, and captures if present."""

import gzip
import io
import json
import os
import re
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CAPTURES = Path(os.environ.get("SIMCTL_CAPTURES", ROOT.parent / "shared/vanilla"))
BUILT_IN = ROOT / "worldgen/builtin"
SECTOR, LARGEST = 4096, 1 << 16
META = '{"pack": {"min_format": 1, "max_format": [999, 0]}, "overlays": {"entries": [{"directory": "o", "min_format": 1, "max_format": 999}]}, "filter": {"block": [{"path": "a.*"}]}}'
SCENE = [
    "forceload add 0 0",
    "fill 0 0 0 9 0 3 stone",
    'setblock 1 1 1 hopper{Items:[{Slot:0b,id:"stone",count:5}]}',
    "setblock 3 1 1 sticky_piston[facing=up]",
    "setblock 6 1 1 water",
    "setblock 8 1 1 furnace",
    "setblock 8 1 2 spawner",
    "summon hopper_minecart 8 2 1",
    "summon pig 2 2 2 {Passengers:[{id:'tnt'}]}",
    "summon item 5 2 2 {Item:{id:'stone'}}",
    "scoreboard objectives add a dummy",
    "setblock 4 1 1 redstone_block",
]

Seeds = Iterator[bytes]


def unpacked(frame: bytes) -> bytes:
    return subprocess.check_output(["zstd", "-dc"], input=frame) if frame else b""


def scene(option: str, *more: str) -> bytes:
    """The file that a small busy session leaves under that option."""
    lines: list[object] = [{"simctl_session": 1, "ticks": 1}]
    lines += [{"tick": 0, "run": command} for command in SCENE]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [ROOT / "build/simctl", "replay", "-", option, f"{folder}/out", *more],
            input="\n".join(map(json.dumps, lines)).encode(),
            stdout=subprocess.DEVNULL,
        )
        return Path(folder, "out").read_bytes()


def parts_of(corpus: bytes) -> list[bytes]:
    """Its index, its timeline and its chunks."""
    parts, rest = [], corpus[12:]
    for _ in range(2):
        end = 8 + int.from_bytes(rest[:8], "big")
        parts.append(unpacked(rest[8:end]))
        rest = rest[end:]
    return [*parts, rest]


def nbt() -> Seeds:
    sample = (ROOT / "tests/corpus/samples/1.corpus").read_bytes()
    for corpus in scene("-o"), scene("-o", "--game=26.3"), sample:
        for frame in parts_of(corpus)[2].split(b"\x28\xb5\x2f\xfd")[1:]:
            chunk = unpacked(b"\x28\xb5\x2f\xfd" + frame)
            yield re.sub(rb"(?s)(\x03\0\x04[xz]Pos)....", rb"\1\0\0\0\0", chunk)


def region() -> Seeds:
    for chunk in list(nbt())[::8]:
        for kind, packed in enumerate([gzip.compress(chunk), zlib.compress(chunk), chunk], 1):
            record = (len(packed) + 1).to_bytes(4, "big") + bytes([kind]) + packed
            yield bytes([0, 0, 2, len(record) // SECTOR + 1]).ljust(2 * SECTOR, b"\0") + record
    for path in CAPTURES.glob("formats/compression/lz4/*.mca"):
        whole = path.read_bytes()
        slot = next(whole[i : i + 4] for i in range(0, SECTOR, 4) if any(whole[i : i + 4]))
        start = int.from_bytes(slot[:3], "big") * SECTOR
        yield bytes([0, 0, 2, slot[3]]).ljust(2 * SECTOR, b"\0") + whole[start:][: slot[3] * SECTOR]


def corpus() -> Seeds:
    for path in (ROOT / "tests/corpus/samples").glob("1.[cr]*"):
        whole = path.read_bytes()
        yield whole if path.suffix == ".digests" else b"@@@@".join(parts_of(whole))


def snapshot() -> Seeds:
    yield unpacked(scene("--snapshot")[12:])
    yield unpacked((ROOT / "tests/replay/samples/1.snapshot").read_bytes()[12:])


LOOT = """summon zombie 0 64 0 {equipment:{mainhand:{id:iron_axe,components:{damage:5}}}}
execute as @e if predicate {condition:entity_properties,entity:this,predicate:{flags:{is_baby:false},\
nbt:"{Air:300s}",slots:{"weapon.*":{count:1}},location:{block:{state:{age:{min:"1"}}}}}}
loot spawn 0 64 0 loot {pools:[{rolls:{type:binomial,n:3,p:0.5},entries:[{type:alternatives,children:\
[{type:item,name:egg,weight:2,conditions:[{condition:random_chance,chance:0.5}],functions:\
[{function:set_count,count:{min:1,max:40}},{function:set_custom_data,tag:"{a:1}"}]},{type:empty}]}]}]}"""


def commands() -> Seeds:
    """Those in each of the tests, which between them use every command."""
    names = "setblock|fill|clone|summon|kill|tag|tp|data|item|execute|scoreboard|time|gamerule|forceload|tickingarea|weather|loot|enchant"
    yield "\n".join(SCENE).encode()
    yield LOOT.encode()
    yield b'{"set": [0, 63, 0], "block": "stone"}\n{"use": [0, 63, 0], "item": "lever"}\n{"join": "A"}'
    for path in sorted((ROOT / "tests").glob("[rs][ei]*/test_*.py")):
        for test in path.read_text(encoding="utf-8").split("\ndef "):
            found = re.findall(rf"""(?<!f)(["'])((?:{names}) .*?)\1""", test)
            if found:
                yield "\n".join(command for _, command in found[:20]).encode()


def snbt() -> Seeds:
    for text in commands():
        yield from re.findall(rb"\{.*\}", text)
    yield rb"""{a:[B;1b],b:[I;0x1f,1_0],c:[L;1L],d:[1.5e3f,2d],'e':"\u00e9\x41\n",f:[{},[]],g:true}"""


def session() -> Seeds:
    yield from (path.read_bytes() for path in (ROOT / "docs/examples").glob("*.jsonl"))
    yield from (
        path.read_bytes()
        for path in sorted(CAPTURES.glob("ticks/flint/**/*.json"))[::6]
        if path.stat().st_size < 4000
    )
    yield b"""{"simctl_session": 1}
{"tick": 0, "join": "A", "edition": "bedrock", "at": [0, 1, 0], "state": {"speed": 2}, "keys": ["jump"]}
{"tick": 1, "player": "A", "look": [1, 90], "knockback": [1, 1, 1], "reported": [0, 1, 0], "action": "use", "item": "tnt"}
{"tick": 1, "use": [0, 1, 0], "item": "oak_door", "face": "up", "cursor": [0.5, 1, 0.5], "yaw": 3}
{"tick": 2, "break": [0, 1, 0], "game_mode": "survival"}
{"tick": 3, "leave": "A"}
"""
    yield b"""{"simctl_session": 1}
{"tick": 0, "join": "A", "at": [0, 1, 0]}
{"tick": 0, "run": "give A arrow 9"}
{"tick": 0, "player": "A", "game_mode": "survival", "item": "bow", "offhand": true, "action": "use_item"}
{"tick": 4, "player": "A", "action": "release", "click": 36, "button": 1, "type": "quick_move", "rename": "B", "close": true}
{"tick": 4, "player": "A", "action": "attack", "target": "@n[type=arrow]"}
{"tick": 4, "expect": {"slot": 9, "player": "A", "is": "arrow", "count": 8}}
{"tick": 4, "run": "kill A"}
{"tick": 5, "player": "A", "action": "respawn"}
"""
    yield from (path.read_bytes() for path in sorted(CAPTURES.parent.glob("cases/flint/*.json")))


def build() -> Seeds:
    yield b'{size:[2,2,2],palette:[{Name:"chest",Properties:{facing:"east"}}],blocks:[{pos:[0,0,0],state:0,nbt:{Items:[]}}],entities:[{pos:[1d,1d,1d],nbt:{id:"item"}}]}'
    stacks = 'Items:[{Slot:0b,id:373s,Damage:16418s,Count:1b,tag:{ench:[{id:16s,lvl:1s}],display:{Name:"a"}}},{Slot:1b,id:"spawn_egg",Count:1b,tag:{EntityTag:{id:"Pig"},BlockEntityTag:{Base:1,Patterns:[{Color:1}]}}}]'
    entities = 'Entities:[{id:"Zombie",Pos:[1d,0d,0d],IsVillager:1b,Equipment:[{id:1s,Count:1b},{}],Riding:{id:"MinecartRideable",DisplayTile:1}},{id:"ItemFrame",Pos:[0d,0d,0d],Direction:1b},{id:"Painting",Pos:[0d,0d,0d],Motive:"Wither"},{id:"FallingSand",Pos:[0d,1d,0d],Tile:12b}]'
    for number, fields in (
        (54, stacks),
        (25, "note:3b"),
        (36, "blockId:1,blockData:2"),
        (52, 'EntityId:"Pig",SpawnPotentials:[{Type:"Cow",Properties:{}}]'),
        (63, 'Text1:"a"'),
        (84, "Record:2256"),
        (-116, "Item:38,Data:1"),
        (-112, "SkullType:3b,Rot:2b"),
    ):
        yield f'{{Width:2s,Height:1s,Length:1s,Blocks:[B;{number}b,64b],Data:[B;2b,8b],AddBlocks:[B;1b],SchematicaMapping:{{"a:b":320s}},TileEntities:[{{x:0,y:0,z:0,{fields}}}],TileTicks:[{{i:8,t:1,x:0,y:0,z:0}}],{entities}}}'.encode()
    yield b'{Version:1,Regions:{a:{Position:{x:0,y:0,z:0},Size:{x:-2,y:1,z:1},BlockStatePalette:[{Name:"a:b"},{Name:"log",Properties:{axis:"x",variant:"oak"}}],BlockStates:[L;4L],TileEntities:[{x:0,y:0,z:0,TileNBT:{}}],Entities:[{x:0d,y:0d,z:0d,EntityData:{id:"pig",Pos:[9d,0d,0d],leash:[I;9,0,0]}}],PendingBlockTicks:[{Block:"a:b",Time:1,SubTick:2L,x:0,y:0,z:0}]}}}'
    yield b'{Schematic:{Version:3,DataVersion:2586,Width:1s,Height:1s,Length:1s,Entities:[{Id:"painting",Pos:[0d,0d,0d],Data:{Facing:1b}}]}}'
    for pattern in (
        "builds/*/*.schematic",
        "builds/storage-tech/FL003*",
        "formats/litematic/*",
        "formats/schem/*",
        "ticks/lithium/**/*.*nbt",
        "builds/*/*.mcstructure",
    ):
        for path in sorted(CAPTURES.glob(pattern)):
            data = path.read_bytes()
            data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
            if len(data) < LARGEST // 4:
                yield data


def laid_over(files: dict[str, object]) -> bytes:
    return "".join(f"@@@@ {name}\n{json.dumps(value)}" for name, value in files.items()).encode()


def newer_terrain() -> Seeds:
    """Noise settings in 26.3's format, each with another type of density function."""
    ends = {"from_coordinate": 0, "to_coordinate": 9, "from_value": 1, "to_value": -1}
    noise = {"type": "noise", "noise": "it", "xz_scale": 1, "y_scale": 1}
    slope = {"type": "gradient", "axis": "y", "tiling": "repeat", **ends}
    fields: dict[str, object] = dict.fromkeys(["input", "left", "base", "first", "shift_x"], noise)
    fields |= dict.fromkeys(["right", "exponent", "alpha", "second", "multiple"], slope)
    fields |= {"cell_size_xz": 4, "cell_size_y": 5, "coordinate": 3, "point": [1, 2, 3]}
    fields |= noise | slope | {"metric": "manhattan"}
    blocks = dict.fromkeys(["ore_block", "raw_ore_block", "filler_block"], "tuff")
    vein = {"type": "ore_vein", "raw_ore_chance": 0.5, **blocks}
    vein |= dict.fromkeys(["density", "richness", "filler_gap"], "it")
    router = (
        "temperature vegetation continents erosion depth ridges chunk_surface_level final_density"
    )
    aquifers = "barrier fluid_level_floodedness fluid_level_spread lava exclusion surface_level"
    settings = {
        "default_block": "stone",
        "default_fluid": "water",
        "legacy_random_source": False,
        "sea_level": 9,
        "noise": {"min_y": 0, "height": 32},
        "noise_router": dict.fromkeys(router.split(), "it"),
        "aquifers": dict.fromkeys(aquifers.split(), "it"),
        "spawn_target": [{"it": [0, 1]}],
        "material_rule": {"type": "condition", "if_true": "it", "then_run": vein},
    }
    sizes = ["horizontal", "vertical", "room_vertical", "start_vertical"]
    carver: dict[str, object] = {f"{size}_radius_multiplier": 1 for size in sizes}
    carver |= {"floor_level": -1, "count": 1}
    carver |= {"type": "cave", "probability": 0.1, "y": {"absolute": 9}, "thickness": 2}
    files = {
        "version.json": {"world_version": 5023},
        "data/simctl/worldgen/noise_settings/overworld.json": settings,
        "data/simctl/worldgen/carver/tunnels.json": carver,
        "data/minecraft/worldgen/noise/it.json": {"base_octave": -3, "normalize": "legacy"},
        "data/minecraft/worldgen/material_condition/it.json": {"type": "above_preliminary_surface"},
    }
    kinds = "div sub pow log round lerp slice interpolated distance_to_point noise"
    for kind in kinds.split():
        function = fields | {"type": kind}
        yield laid_over(files | {"data/minecraft/worldgen/density_function/it.json": function})


def pack() -> Seeds:
    yield f"@@@@ pack.mcmeta\n{META}".encode()
    yield from newer_terrain()
    for path in sorted(BUILT_IN.rglob("*.json")):
        yield laid_over({path.relative_to(BUILT_IN).as_posix(): json.loads(path.read_bytes())})
    placement = [{"type": "in_square"}, {"type": "heightmap", "heightmap": "OCEAN_FLOOR"}]
    for path in sorted(CAPTURES.glob("**/pack-*.zip")):
        with zipfile.ZipFile(path) as vanilla:
            named = [name for name in vanilla.namelist() if name == "version.json"]
            version = {name: json.loads(vanilla.read(name)) for name in named}
            features = (
                json.loads(vanilla.read(name))
                for name in vanilla.namelist()
                if re.search(r"minecraft/worldgen/(configured_)?feature/.*json$", name)
            )
            for feature in {each["type"]: each for each in features}.values():
                placed = {"feature": feature, "placement": placement}
                yield laid_over(version | {"data/simctl/worldgen/placed_feature/coal.json": placed})


def zipped(files: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def zips() -> Seeds:
    files = {"pack.mcmeta": META.encode(), "o/data/a/worldgen/biome/b.json": b"{}"}
    yield zipped(files)
    yield zipped({f"outer/{name}": content for name, content in files.items()})
    yield zipped(
        {"META-INF/versions.list": b"0\t1\ta.jar", "META-INF/versions/a.jar": zipped(files)}
    )
    level = b"\n\0\0\n\0\x04Data\0\0"
    packs = {f"w/datapacks/a/{name}": content for name, content in files.items()}
    nether = {"w_nether/level.dat": level, "w_nether/DIM-1/region/r.0.0.mca": b""}
    yield zipped({"w/level.dat": level, "w/datapacks/b.zip": zipped(files)} | packs | nether)


def mapping() -> Seeds:
    yield b'{"minecraft:plains": {"bedrock_id": 1}, "mine:sky": {"bedrock_id": 300}}'
    yield (
        b"\n\0\x08\x04name\x03air\n\x06states\x01\x01a\x01\x03\x01b\x05\0\x03\nnetwork_id\x09\0" * 2
    )
    yield b"\n\0\0\t\0\x06blocks\n\0\0\0\x01\x08\0\x04name\0\x03air\n\0\x06states\0\0\0"
    # A block mapping must have a row for each state of some version, and these are 26.1's.
    first, rows = b"\n\0\x05state\x08\0\x01a\0\x01b\0\0", 29873
    head = b"\n\0\0\t\0\x10bedrock_mappings\n" + rows.to_bytes(4, "big")
    yield head + first + bytes(rows)


def hashes() -> Seeds:
    yield b"# Seed 1, of 26.3\ndimension\tx\tz\tprefix\nthe_end\t5355\t-23629\t01234567\n"
    yield b"table\tseed\tstacks\nblocks/gravel\t1\tgravel 1\n"
    yield b"settings overworld\nseed 1\nentry depth\nentry aquifers.lava\n0 1 0 3f2b5e39 00000000\n"
    chunks = [{"x": 5355, "z": -23629, "stages": {"terrain": "0", "carvers": "0", "features": "0"}}]
    yield json.dumps({"seed": 1, "chunks": chunks}).encode()
    header = {"seed": 1, "num_chunks": 100, "hashset_iteration_order": "vanilla"}
    yield json.dumps(header | {"dimensions": {"overworld": {"chunks": chunks}}}).encode()


def scenario() -> Seeds:
    own = (ROOT / "docs/examples/anvil.scenario.txt").read_bytes()
    yield own + b"\f@ 9 all ^E\nT 2\nE anvil minecraft:falling_block og=0\n@ line 10 tick 3: dump"
    yield own + b"\ftick\tname\tpos\n1\tanvil\t0.5,0.0,0.5"
    for path in sorted(CAPTURES.glob("recordings/*/*/checkpoints.txt")):
        lines = path.with_name("scenario.txt").read_bytes().splitlines(keepends=True)
        short = b"".join(line for line in lines[:40] if not line.startswith(b"preload"))
        yield short + b"\f" + path.read_bytes()


# A DataVersion, and how many longs a section's indices have in it.
OLD_CHUNKS = [(1519, 256), (1976, 320), (2731, 342)]


def old_chunk(longs: int) -> str:
    return (
        '{Level:{xPos:0,zPos:0,Status:"noise",Sections:[{Y:0b,Palette:[{Name:"bedrock"},'
        f'{{Name:"trapped_chest"}}],BlockStates:[L;{"0L," * (longs - 1)}1L]}}],'
        f"Biomes:[I;{'1,' * 255}2],Heightmaps:{{OCEAN_FLOOR:[L;{'1L,' * 35}0L]}},"
        'TileEntities:[{id:"chest",x:0,y:0,z:0}],ToBeTicked:[[1s]],CarvingMasks:{AIR:[B;1b]},'
        'UpgradeData:{Indices:{"0":[I;1]}},Structures:{Starts:{Village:{id:"Village"}}}}}'
    )


def upgrade() -> Seeds:
    """The tests' old tags and some of the game's own, each after its kind, a game and a version."""
    header = (ROOT / "sim/data/upgrades/upgrade.h").read_text(encoding="utf-8")
    kinds = re.findall(r"^    SC_DATA_(\w+),", header, re.MULTILINE)
    tests = (ROOT / "tests/sim/upgrade_cases.txt").read_text(encoding="utf-8")
    cases = re.findall(r"^([A-Z_]+) (\d+) \S+\n(.*)", tests, re.MULTILINE)
    for path in CAPTURES.glob("values/upgrades/*.jsonl.gz"):
        for pair in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()[::10]):
            cases += [
                (kind, pair["from_data_version"], pair["before"])
                for kind in ("ENTITY", "BLOCK_ENTITY")
            ]
    cases += [("CHUNK", version, old_chunk(longs)) for version, longs in OLD_CHUNKS]
    for number, (kind, version, text) in enumerate(cases):
        yield (
            bytes([kinds.index(kind), number % 4]) + int(version).to_bytes(2, "big") + text.encode()
        )
    for chunk in list(nbt())[::8]:
        yield bytes([kinds.index("CHUNK"), 3]) + (2860).to_bytes(2, "big") + chunk


def save() -> Seeds:
    for path in sorted((ROOT / "tests/fuzz/saves").iterdir()):
        yield path.read_bytes()


SEEDS: dict[str, Callable[[], Seeds]] = {
    "nbt": nbt,
    "snbt": snbt,
    "region": region,
    "corpus": corpus,
    "pack": pack,
    "zip": zips,
    "build": build,
    "session": session,
    "commands": commands,
    "snapshot": snapshot,
    "mapping": mapping,
    "hashes": hashes,
    "scenario": scenario,
    "upgrade": upgrade,
    "save": save,
}
