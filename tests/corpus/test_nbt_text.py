"""The strings of NBT are Java's modified UTF-8."""

import json
import struct
import subprocess
import zlib

import pytest
from support import ROOT, refusal, result, simctl, write_session

REGION = "dimensions/minecraft/overworld/region/r.0.0.mca"
EMOJI, JAVAS_EMOJI = "😀".encode(), bytes.fromhex("eda0bdedb880")

# As typed in a command, and as meant.
TEXTS = {
    "a 😀 b": "a 😀 b",
    "c\\u0000d": "c\0d",
    "e\0f": "e\0f",
    "\\ud83d\\ude00 é 日本": "😀 é 日本",
    "half \\ud83d": "half \ud83d",
}


def chunk_in(save):
    data = (save / REGION).read_bytes()
    return zlib.decompressobj().decompress(data[int.from_bytes(data[:3], "big") * 4096 + 5 :])


def put_chunk(save, chunk):
    packed = zlib.compress(chunk)
    record = struct.pack(">IB", len(packed) + 1, 2) + packed
    header = struct.pack(">I", 2 << 8 | -(-len(record) // 4096)).ljust(8192, b"\0")
    (save / REGION).write_bytes(header + record + bytes(-len(record) % 4096))


def read_by_java(chunk):
    command = ["java", ROOT / "tests/corpus/ReadTexts.java"]
    done = subprocess.run(command, input=chunk, capture_output=True)
    lines = done.stdout.decode().splitlines()
    return done, {bytes.fromhex(line).decode("utf-16-be", "surrogatepass") for line in lines}


@pytest.fixture
def save(tmp_path):
    signs = [
        f'setblock {x} 64 0 oak_sign{{front_text:{{messages:["{typed}","","",""]}}}}'
        for x, typed in enumerate(TEXTS)
    ]
    session = write_session(tmp_path / "s", "fill 0 63 0 9 63 0 stone", *signs)
    simctl("replay", session, "--world", tmp_path / "save", "-o", tmp_path / "run")
    return tmp_path / "save"


def test_the_jdk_reads_back_emoji_and_nul(save):
    chunk = chunk_in(save)
    done, texts = read_by_java(chunk)
    assert done.returncode == 0, done.stderr
    assert texts >= set(TEXTS.values())
    done, _ = read_by_java(chunk.replace(JAVAS_EMOJI, EMOJI + b".."))
    assert b"UTFDataFormatException" in done.stderr


def test_they_survive_a_save_and_a_second_one(save, tmp_path):
    simctl("diff", tmp_path / "run", save, "--layers=block_entities")
    again = write_session(tmp_path / "again", world={"save": "save"})
    simctl("replay", again, "--world", tmp_path / "second")
    assert chunk_in(tmp_path / "second").count(JAVAS_EMOJI) == 2
    simctl("diff", save, tmp_path / "second", "--layers=block_entities")


def test_plain_utf8_as_other_tools_write_it_is_the_same_text(save):
    def digest():
        return result("digest", save, "--area=0,0:0,0")["digest"]

    def stored(emoji):
        return struct.pack(">H", len(emoji) + 4) + b"a " + emoji + b" b"

    before, chunk = digest(), chunk_in(save)
    assert stored(JAVAS_EMOJI) in chunk
    put_chunk(save, chunk.replace(stored(JAVAS_EMOJI), stored(EMOJI)))
    assert digest() == before
    put_chunk(save, chunk.replace(stored(JAVAS_EMOJI), stored("😁".encode())))
    assert digest() != before


def test_a_report_shows_them_as_valid_json(save, tmp_path):
    put_chunk(save, chunk_in(save).replace(b"c\xc0\x80d", b"c\xc0\x80x"))
    diff = ["diff", tmp_path / "run", save, "--area=0,0:0,0", "--layers=block_entities"]
    found = json.loads(simctl(*diff, "--format=json", code=1).stdout)["cases"][0]["differences"][0]
    assert "x" in found["actual"] and "d" in found["expected"]


def test_the_limit_of_a_text_is_in_stored_bytes(tmp_path):
    def session(count):
        return write_session(tmp_path / "s", f'data merge storage a:b {{text:"{"😀" * count}"}}')

    simctl("replay", session(65535 // 6))
    assert "65,535" in refusal("replay", session(65535 // 6 + 1))
