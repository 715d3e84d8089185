"""Bedrock's digests and sub-chunks, held to docs/bedrock.md and to a reader that is not ours."""

import base64
import gzip
import hashlib
import itertools
import json
import re
from pathlib import Path

import bedrockworldoperator as reader
import nbtlib
import pytest
from support import (
    CAPTURES,
    ROOT,
    fast,
    first_difference,
    needs_captures,
    refusal,
    result,
    simctl,
    write_pack,
    write_session,
)

PAGE = (ROOT / "docs/bedrock.md").read_text()
TABLES = CAPTURES / "bedrock"
BEDROCK = "--edition=bedrock"
FLAT = ["gen", "--seed=1", "--preset=flat", "--area=0,0:1,0", "--status=features"]
AIR, WATER = "minecraft:air", "minecraft:water[liquid_depth=0]"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def documented(name):
    """A function of the page, run as it is printed there."""
    scope = {}
    for code in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(code, scope)
    return scope[name]


def run_of(*commands, name="run"):
    session = write_session(Path("s"), "forceload remove all", "forceload add 0 0", *commands)
    fast("replay", session, "-o", name, "--overwrite")
    return name


def sub_chunks(path):
    lines = map(json.loads, Path(path).read_text().splitlines()[1:])
    return {(line["x"], line["y"], line["z"]): line for line in lines}


def plain(tag):
    return bool(tag) if isinstance(tag, nbtlib.Byte) else tag.unpack()


def decoded(line):
    """The texts of both layers in the order of a digest, by the other reader and its own palette."""
    found = reader.from_sub_chunk_network_payload(base64.b64decode(line["blocks"]))
    assert found.index == line["y"] + 4
    layers, text = [], documented("state_text")
    for layer in 0, 1:
        ids = found.sub_chunk.blocks(layer).blocks.reshape(16, 16, 16).transpose(1, 2, 0).ravel()
        states = {each: reader.runtime_id_to_state(each) for each in set(ids.tolist())}
        # It gives air for an id that it does not know.
        assert all(
            each == reader.state_to_runtime_id(AIR) for each in states if states[each].Name == AIR
        )
        texts = {
            each: text(state.Name, {key: plain(tag) for key, tag in state.States.items()})
            for each, state in states.items()
        }
        layers.append([texts[each] for each in ids.tolist()])
    return layers


def test_the_documented_vectors():
    run = run_of("setblock 1 2 3 oak_stairs[facing=south,half=top,waterlogged=true] strict")
    section = result("digest", run, BEDROCK, "--area=0,0:0,0")["chunk_digests"][0]["sections"][4]
    states = {"weirdo_direction": 2, "upside_down_bit": True}
    layers = [[AIR] * 4096, [AIR] * 4096]
    layers[0][2 * 256 + 3 * 16 + 1] = documented("state_text")("minecraft:oak_stairs", states)
    layers[1][2 * 256 + 3 * 16 + 1] = WATER
    digest = documented("section_digest")
    vectors = [digest(layers[0]), digest(layers[1]), digest(["7"] * 64)]
    assert [section[key] for key in ("blocks", "layer_1", "biomes")] == vectors
    assert re.findall("[0-9a-f]{64}", PAGE) == vectors
    tags = nbtlib.Compound(weirdo_direction=nbtlib.Int(2), upside_down_bit=nbtlib.Byte(1))
    assert f"0x{reader.state_to_runtime_id('minecraft:oak_stairs', tags):08x}" in PAGE


def test_another_reader_finds_the_blocks_where_they_were_set():
    blocks = {
        (1, 2, 3): (
            "cobblestone_stairs[facing=west,waterlogged=true]",
            "stone_stairs[upside_down_bit=false,weirdo_direction=1]",
            WATER,
        ),
        (15, 0, 4): (
            "repeater[delay=3,facing=east,powered=true]",
            "powered_repeater[minecraft:cardinal_direction=east,repeater_delay=2]",
            AIR,
        ),
        (0, 15, 9): ("kelp[age=7]", "kelp[kelp_age=7]", WATER),
        (7, 8, 15): ("water[level=3]", "flowing_water[liquid_depth=3]", AIR),
        (5, 5, 5): ("cave_air", "air", AIR),
    }
    run = run_of(
        *(f"setblock {x} {y - 32} {z} {java[0]} strict" for (x, y, z), java in blocks.items())
    )
    simctl("digest", run, BEDROCK, "--area=0,0:0,0", "--sub-chunks", "out")
    expected = [[AIR] * 4096, [AIR] * 4096]
    for (x, y, z), (_, bedrock, second) in blocks.items():
        expected[0][y * 256 + z * 16 + x] = f"minecraft:{bedrock}"
        expected[1][y * 256 + z * 16 + x] = second
    assert decoded(sub_chunks("out")[0, -2, 0]) == expected


def test_every_width_of_index_decodes_to_the_digests():
    walls = [
        f"{stone}_wall[east={east},north={north},south={south},west={west},up={up}]"
        for stone in ("cobblestone", "brick")
        for east, north, south, west in itertools.product(("none", "low", "tall"), repeat=4)
        for up in ("true", "false")
    ]
    counts = [0, 1, 2, 4, 8, 16, 32, 64, 255, 256]
    run = run_of(
        *(
            f"setblock {i * 13 % 16} {y * 16 + i * 13 // 256} {i * 13 // 16 % 16} {wall} strict"
            for y, count in enumerate(counts)
            for i, wall in enumerate(walls[:count])
        )
    )
    done = result("digest", run, BEDROCK, "--area=0,0:0,0", "--sub-chunks", "out")
    lines, widths = sub_chunks("out"), []
    for y, count in enumerate(counts):
        blocks, _ = decoded(lines[0, y, 0])
        assert len(set(blocks)) == count + 1
        assert (
            documented("section_digest")(blocks)
            == done["chunk_digests"][0]["sections"][y + 4]["blocks"]
        )
        widths.append(base64.b64decode(lines[0, y, 0]["blocks"])[3] >> 1)
    assert widths == [1, 1, 2, 3, 4, 5, 6, 8, 8, 16]


def biome_cells(line):
    """The other reader decodes any storage if it is wrapped as a sub-chunk."""
    payload = bytes([9, 1, 0]) + base64.b64decode(line["biomes"])
    ids = reader.from_sub_chunk_network_payload(payload).sub_chunk.blocks(0).blocks
    return [str(each) for each in ids.reshape(16, 16, 16).transpose(1, 2, 0)[::4, ::4, ::4].ravel()]


def write_digest_file(path, chunks):
    """As a server would, from what it sends. `chunks` has the lines of each chunk's sections."""

    def sha256(text):
        return hashlib.sha256(text.encode()).hexdigest()

    out, total = 'simctl digests 1\nprovenance {"edition": "bedrock"}\n', ""
    for (x, z), sections in chunks.items():
        text = "status full\n"
        for layer in "blocks", "biomes", "layer_1":
            for y, layers in sections.items():
                text += f"{layer} {y} {documented('section_digest')(layers[layer])}\n"
        out += f"chunk overworld {x} {z} {sha256(text)}\n{text}"
        total += f"minecraft:overworld {x} {z} {sha256(text)}\n"
    Path(path).write_text(f"{out}total {len(chunks)} chunks {sha256(total)}\n")


def test_a_server_is_scored_by_a_digest_file_of_its_own():
    job = ["gen", "--seed=3", "--area=-1,2:-1,2", BEDROCK]
    fast(*job, "-o", "corpus", "--world", Path("save").absolute(), "--sub-chunks", "sent")
    sections = {
        y: dict(zip(("blocks", "layer_1"), decoded(line), strict=True), biomes=biome_cells(line))
        for (_, y, _), line in sub_chunks("sent").items()
    }
    write_digest_file("server", {(-1, 2): sections})
    fast(*job, "-o", "ours", "--digests-only")
    for sides in ("corpus", "server"), ("server", "save"), ("ours", "server"):
        tallies = result("diff", *sides)["cases"][0]["counts"]
        assert [tally["compared"] for tally in tallies[:3]] == [24, 24, 24]
    for layer, wrong in ("blocks", WATER), ("layer_1", WATER), ("biomes", "300"):
        changed = sections[-3] | {layer: [wrong, *sections[-3][layer][1:]]}
        write_digest_file("server", {(-1, 2): sections | {-3: changed}})
        found = first_difference("diff", "corpus", "server")
        assert (found["subject"], found["section"]) == (layer, -3)


def test_biomes_are_sent_for_the_right_blocks():
    fast(
        "gen", "--seed=3", "--radius=6", "--status=biomes", BEDROCK, "-o", "a", "--sub-chunks", "b"
    )
    lines, mixed = sub_chunks("b"), 0
    for chunk in json.loads(fast("digest", "a", BEDROCK, "--format=json").stdout)["chunk_digests"]:
        cells = biome_cells(lines[chunk["x"], 4, chunk["z"]])
        assert documented("section_digest")(cells) == chunk["sections"][8]["biomes"]
        mixed += len(set(cells)) > 1
    assert mixed > 0


def test_editions_are_never_mixed():
    simctl(*FLAT, "-o", "java", "--digests-only")
    simctl(*FLAT, "-o", "bedrock", "--digests-only", BEDROCK)
    for words in (
        ("diff", "java", "bedrock"),
        ("diff", "bedrock", "java"),
        ("digest", "java", BEDROCK),
    ):
        assert "java: holds Java's digests" in refusal(*words)
    assert "holds Bedrock's digests" in refusal("diff", "bedrock", "bedrock", "--edition=java")
    assert "needs chunks" in refusal("digest", "bedrock", BEDROCK, "--sub-chunks=out")
    assert "need --edition bedrock" in refusal(*FLAT, "--sub-chunks=out")
    assert simctl("digest", "bedrock").stdout == Path("bedrock").read_text()
    Path("unmarked").write_text(Path("bedrock").read_text().replace('"edition":"bedrock",', ""))
    assert "only Bedrock has this layer" in refusal("diff", "unmarked", "java")
    simctl(*FLAT, "-o", "1", "--digests-only", "--shard=1/2")
    simctl(*FLAT, "-o", "2", "--digests-only", "--shard=2/2", BEDROCK)
    assert "different jobs" in refusal("merge", "1", "2")
    Path("tiles").mkdir()
    Path("1").rename("tiles/1-of-2.digests")
    assert "holds Java's digests" in refusal(*FLAT, BEDROCK, "--resume=tiles", "--tile=1")


def test_shards_tiles_and_seed_lists_give_the_same_files():
    whole = result(*FLAT, BEDROCK, "-o", "whole", "--digests-only", "--sub-chunks=sent")["digest"]
    for part in "1", "2":
        fast(*FLAT, BEDROCK, "-o", part, "--digests-only", f"--shard={part}/2")
    simctl("merge", "1", "2", "-o", "merged", "--digests-only")
    tiled = [*FLAT, BEDROCK, "--resume=tiles", "--tile=1"]
    simctl(*tiled, "-o", "tiled", "--digests-only")
    assert Path("merged").read_text() == Path("tiled").read_text() == Path("whole").read_text()
    assert result(*tiled, "--sub-chunks=sent-tiled", "-o", "corpus")["digest"] == whole
    listed = result("gen", "--seed-list=1", *FLAT[2:], BEDROCK, "--sub-chunks=sent-{seed}")
    assert listed["seeds"][0]["digest"] == whole == result("digest", "corpus", BEDROCK)["digest"]
    assert sub_chunks("sent") == sub_chunks("sent-tiled") == sub_chunks("sent-1")
    assert result("digest", "corpus")["digest"] == result(*FLAT)["digest"] != whole


def test_what_bedrock_cannot_tell_apart_is_no_difference():
    first = run_of("setblock 0 0 0 oak_fence[north=true] strict", name="first")
    second = run_of("setblock 0 0 0 oak_fence[north=false] strict", name="second")
    simctl("diff", first, second, code=1)
    simctl("diff", first, second, BEDROCK)


def test_a_state_with_no_counterpart_is_named_and_masks_only_its_section():
    run = run_of("setblock 0 0 0 test_block strict", "setblock 0 16 0 stone")
    done = simctl("digest", run, BEDROCK, "--area=0,0:0,0", "--sub-chunks=out", code=3)
    assert "no counterpart of minecraft:test_block[mode=start]" in done.stderr
    assert f"blocks 0 {'0' * 64}" in done.stdout and "census minecraft:unknown 1" in done.stdout
    assert decoded(sub_chunks("out")[0, 0, 0])[0][0] == "minecraft:unknown"
    Path("digests").write_text(done.stdout)
    simctl("diff", "digests", "digests", code=3)
    whole, masked = result("diff", run, "digests", "--area=0,0:0,0", code=3)["cases"]
    assert (whole["counts"][0]["compared"], whole["counts"][0]["masked"]) == (23, 1)
    assert "test_block" in masked["reason"]
    other = run_of("setblock 0 0 0 test_block strict", name="other")
    assert first_difference("diff", other, "digests", "--area=0,0:0,0")["section"] == 1


def write_block_mapping(path, count, rows):
    """Geyser's blocks.nbt. `rows` has the rows that are not empty, by Java's id."""
    listed = nbtlib.List[nbtlib.Compound](rows.get(i, nbtlib.Compound()) for i in range(count))
    nbtlib.File({"bedrock_mappings": listed}).save(path, gzipped=True)


def test_files_of_the_user_replace_the_tables():
    run = run_of("setblock 0 0 0 stone", "setblock 1 0 0 granite", "setblock 2 0 0 cinnabar")
    row = nbtlib.parse_nbt('{bedrock_identifier: "mine:rock", state: {b: 1b, a: 3}}')
    write_block_mapping("blocks.nbt", 29873, {1: row})
    Path("biomes.json").write_text('\ufeff{"the_void":\r\n {"bedrock_id": 300}}')
    files = ["--mapping=blocks.nbt", "--mapping=biomes.json"]
    job = ["digest", run, BEDROCK, "--area=0,0:0,0"]
    done = result(*job, *files)
    names = [AIR, "minecraft:cinnabar", "minecraft:granite", "mine:rock[a=3,b=true]"]
    assert set(done["census"]) == set(names)
    assert done["chunk_digests"][0]["sections"][0]["biomes"] == documented("section_digest")(
        ["300"] * 64
    )
    Path("digests").write_text(fast(*job, *files).stdout)
    simctl("diff", run, "digests", *job[2:], *files)
    assert "mappings differs" in simctl("diff", run, "digests", *job[2:], code=1).stdout

    listed = [nbtlib.parse_nbt(f'{{name: "{name}", states: {{}}}}') for name in names[:3]]
    nbtlib.File({"blocks": nbtlib.List(listed)}).save("palette.nbt", gzipped=True)
    assert refusal(*job, "--mapping=palette.nbt", code=3).endswith("of minecraft:stone\n")


def test_a_bad_mapping_is_refused_with_its_cause():
    write_block_mapping("short", 5, {})
    Path("biomes").write_text('{"plains": {"bedrock_id": "one"}}')
    Path("palette").write_bytes(b"\n\0\x08\x04name\x7fair")
    Path("other").write_text("{}")
    causes = {
        "short": "5 rows",
        "biomes": "plains.bedrock_id",
        "palette": "ends inside",
        "other": "not Geyser's",
    }
    for name, cause in causes.items():
        complaint = refusal(*FLAT, BEDROCK, "--mapping", name)
        assert cause in complaint and f"{name}:" in complaint


def test_a_biome_with_no_counterpart_is_named():
    preset = {"type": "minecraft:flat", "settings": {"biome": "mine:sky", "layers": []}}
    dimension = {"type": "minecraft:overworld", "generator": preset}
    biome = next((ROOT / "worldgen/builtin/data/minecraft/worldgen/biome").iterdir()).read_text()
    write_pack(
        Path("pack"),
        {
            "data/minecraft/dimension/overworld.json": dimension,
            "data/mine/worldgen/biome/sky.json": biome,
        },
    )
    job = ["gen", "--seed=1", "--radius=0", "--status=noise", "--pack=pack", BEDROCK]
    assert "the biome mine:sky" in refusal(*job, "-o", "out", "--digests-only", code=3)
    assert '"no_counterpart":["the biome mine:sky"]' in Path("out").read_text()
    Path("biomes.json").write_text('{"mine:sky": {"bedrock_id": 1}}')
    simctl(*job, "--mapping=biomes.json")


@needs_captures
def test_the_tables_equal_the_published_ones():
    files = [TABLES / name for name in ("block_states.nbt", "blocks.nbt", "biomes.json")]
    cases = result("check", *files)["cases"]
    counts = {tally["unit"]: tally["compared"] for case in cases for tally in case["counts"]}
    assert counts.pop("mapped states") > 32366
    assert counts == {"network hashes": 17499, "block states": 29873, "biomes": 65}


@needs_captures
@pytest.mark.parametrize(
    ("name", "old", "new", "subject"),
    [
        (
            "block_states.nbt",
            b"minecraft:cyan_terracotta",
            b"minecraft:cyan_terracottb",
            "terracottb",
        ),
        ("blocks.nbt", b"pillar_axis\0\1x", b"pillar_axis\0\1y", "pale_oak_wood[axis=x]"),
        ("biomes.json", b": 37", b": 38", "badlands"),
    ],
)
def test_a_changed_table_differs(name, old, new, subject):
    data = (TABLES / name).read_bytes()
    data = gzip.decompress(data) if name == "blocks.nbt" else data
    Path(name).write_bytes(data.replace(old, new, 1))
    differences = json.loads(fast("check", name, "--format=json", code=1).stdout)["cases"][0][
        "differences"
    ]
    assert subject in differences[0]["subject"]
    if name == "block_states.nbt":
        assert differences[1]["subject"] == "minecraft:cyan_terracotta"
