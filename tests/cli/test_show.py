import struct
import zlib

import pytest
from support import OPTIMISED, refusal, result, simctl

WOODS = ["--seed=42", "--area=8,-5:9,-5"]


def pixels(path):
    """The rows of an 8-bit RGB PNG."""
    data, at, packed = path.read_bytes(), 8, b""
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    stride, raw = 3 * int.from_bytes(data[16:20], "big"), zlib.decompress(packed)
    rows = [bytes(stride + 3)]
    for start in range(0, len(raw), stride + 1):
        row, above = bytearray(3), rows[-1]
        for i, byte in enumerate(raw[start + 1 : start + 1 + stride]):
            left, up, corner = row[i], above[i + 3], above[i]
            paeth = min((left, up, corner), key=lambda near: abs(left + up - corner - near))
            row.append((byte + (0, left, up, (left + up) // 2, paeth)[raw[start]]) % 256)
        rows.append(bytes(row))
    return [[tuple(row[i : i + 3]) for i in range(3, stride + 3, 3)] for row in rows[1:]]


@pytest.mark.parametrize(("topic", "height"), [("map", 16), ("biomes", 16), ("slice", 384)])
def test_a_seed_a_corpus_and_a_save_draw_alike(tmp_path, topic, height):
    simctl("gen", *WOODS, "-o", tmp_path / "c", "--world", tmp_path / "w", program=OPTIMISED)
    drawn = []
    for source in (WOODS, [tmp_path / "c"], [tmp_path / "w"]):
        done = result("show", topic, *source, "-o", tmp_path / "a.png", "--overwrite")
        assert (done["width"], done["height"], done["area"]) == (32, height, [8, -5, 9, -5])
        drawn.append(pixels(tmp_path / "a.png"))
    assert drawn[0] == drawn[1] == drawn[2]
    assert (0, 0, 0) not in drawn[0][0]


def test_a_slice_has_the_sky_at_the_top_and_each_layer_in_its_place(tmp_path):
    flat = ["--seed=1", "--preset=flat", "--area=0,0:0,1", "-o", tmp_path / "a.png"]
    simctl("show", "slice", *flat, "--plane=x=3")
    column = [row[31] for row in pixels(tmp_path / "a.png")]
    sky, grass, dirt, bedrock = column[0], column[-4], column[-3], column[-1]
    assert column == [sky] * 380 + [grass, dirt, dirt, bedrock]
    assert (max(sky), max(grass), max(dirt)) == (sky[2], grass[1], dirt[0])
    simctl("show", "map", *flat, "--overwrite")
    assert pixels(tmp_path / "a.png") == [[grass] * 16] * 32


def test_the_listed_writes_are_the_blocks_and_each_names_its_feature():
    runs = result("show", "features", "--seed=42", "--chunk=9,-5")["features"]
    woods = next(run for run in runs if run["name"] == "simctl:woods")
    *at, log = next(write for write in woods["writes"] if "_log" in write[3])
    assert woods["draws"] > 0
    question = ["show", "block", "--seed=42", "--at", ",".join(map(str, at))]
    answer = result(*question)
    assert answer["history"][0] == {"kind": "terrain", "name": "noise", "state": "minecraft:air"}
    assert (answer["history"][1]["name"], answer["history"][1]["state"]) == ("simctl:woods", log)
    assert answer["history"][-1]["state"] == answer["state"]
    assert f"the feature simctl:woods of chunk (9, -5) wrote {log}" in simctl(*question).stdout
    listing = simctl("show", "features", "--seed=42", "--chunk=9,-5").stdout
    assert f"simctl:woods, seed {woods['seed']}, {woods['draws']} draws: wrote" in listing
    assert "not vanilla terrain" in listing


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("show", "usage"),
        ("show off", "topics"),
        ("show features --seed 1", "--chunk"),
        ("show features --chunk 0,0", "--seed"),
        ("show features --seed 1 --chunk 0", "X,Z"),
        ("show features --seed 1 --chunk 9,9 --radius 1", "outside"),
        ("show features --seed 1 --chunk 0,0 --status noise", "no features"),
        ("show features --seed 1 --chunk 0,0 -o a.png", "--output"),
        ("show block world --at 0,0,0", "no source"),
        ("show block --seed 1 --preset flat --at 0,999,0", "-64 to 319"),
        ("show map --seed 1", "--output"),
        ("show map -o a.png", "a source or --seed"),
        ("show map world --seed 1 -o a.png", "--seed"),
        ("show map nowhere -o a.png", "nowhere"),
        ("show map --seed 1 --radius 1000 -o a.png", "limit"),
        ("show map --seed 1 --radius 0 -o /nowhere/a.png", "/nowhere"),
        ("show slice --seed 1 --plane y=3 -o a.png", "x=N or z=N"),
        ("show slice --seed 1 --plane z=999 -o a.png", "misses"),
    ],
)
def test_bad_usage_is_exit_2_with_its_cause(words, cause):
    assert cause in refusal(*words.split())


def test_a_source_with_nothing_to_draw_is_not_measured(tmp_path):
    flat = ["gen", "--seed=1", "--preset=flat", "--radius=0", "-o", tmp_path / "c"]
    draw = ["show", "map", tmp_path / "c", "-o", tmp_path / "a.png"]
    simctl(*flat)
    assert "no such chunks" in refusal(*draw, "--dimension=the_end", code=3)
    (tmp_path / "c").unlink()
    simctl(*flat, "--digests-only")
    assert "only digests" in refusal(*draw, code=3)
    assert not (tmp_path / "a.png").exists()
