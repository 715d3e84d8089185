"""docs/digests.md, computed again from its words, and the stored formats of every release."""

import hashlib
import re

import pytest
from support import ROOT, refusal, result, simctl, write_session

SAMPLES = ROOT / "tests/corpus/samples"


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def palette_digest(names):
    palette = {name: index for index, name in enumerate(dict.fromkeys(names))}
    width = 2 if len(palette) > 256 else 1
    indices = b"".join(palette[name].to_bytes(width, "little") for name in names)
    return sha256("".join(f"{name}\n" for name in palette).encode() + b"\0" + indices)


def digests_after(tmp_path, *commands):
    simctl("replay", write_session(tmp_path / "s", *commands), "-o", tmp_path / "run")
    return result("digest", tmp_path / "run", "--area=0,0:0,0")["chunk_digests"][0]


def test_the_documented_vectors(tmp_path):
    chunk = digests_after(tmp_path, "setblock 1 2 3 oak_log")
    blocks = ["minecraft:air"] * 4096
    assert chunk["sections"][0]["blocks"] == palette_digest(blocks)
    blocks[2 * 256 + 3 * 16 + 1] = "minecraft:oak_log[axis=y]"
    assert chunk["sections"][4]["blocks"] == palette_digest(blocks)
    assert chunk["sections"][4]["biomes"] == palette_digest(["minecraft:the_void"] * 64)
    heights = b"".join(
        (3 if column == 3 * 16 + 1 else -64).to_bytes(2, "little", signed=True)
        for column in range(256)
    )
    kinds = [b"MOTION_BLOCKING", b"MOTION_BLOCKING_NO_LEAVES", b"OCEAN_FLOOR", b"WORLD_SURFACE"]
    assert chunk["heightmaps"] == sha256(b"".join(kind + b"\n" + heights for kind in kinds))
    vectors = [
        chunk["sections"][0]["blocks"],
        chunk["sections"][4]["blocks"],
        chunk["sections"][4]["biomes"],
        chunk["heightmaps"],
    ]
    assert re.findall("[0-9a-f]{64}", (ROOT / "docs/digests.md").read_text()) == vectors


def test_indices_widen_past_256_states(tmp_path):
    states = [
        f"minecraft:note_block[instrument={instrument},note={note},powered={powered}]"
        for instrument in ("harp", "bass", "bell", "hat", "bit", "snare")
        for note in range(25)
        for powered in ("true", "false")
    ]
    chunk = digests_after(
        tmp_path,
        *(
            f"setblock {i % 16} {i // 256} {i // 16 % 16} {state} strict"
            for i, state in enumerate(states)
        ),
    )
    assert chunk["sections"][4]["blocks"] == palette_digest(
        states + ["minecraft:air"] * (4096 - len(states))
    )


@pytest.mark.parametrize("damage", ["\0" * 5000 + "\n", "  status full\0 and more\n"])
def test_zero_bytes_in_a_digest_file_are_named(tmp_path, damage):
    file = tmp_path / "digests"
    simctl("gen", "--seed=1", "--radius=0", "--status=biomes", "--digests-only", "-o", file)
    lines = file.read_text().splitlines(keepends=True)
    file.write_text("".join([*lines[:3], damage, *lines[3:]]))
    assert "digests:4: it holds zero bytes" in refusal("digest", file)


def test_the_chunk_and_the_total_are_hashes_of_their_lines(tmp_path):
    simctl("gen", "--seed=1", "--radius=0", "-o", tmp_path / "d", "--digests-only")
    lines = (tmp_path / "d").read_text().splitlines(keepends=True)
    layers = [line[2:] for line in lines if line.startswith("  ")]
    assert layers.pop().startswith("structure_references ")
    chunk = sha256("".join(layers).encode())
    assert lines[2] == f"chunk minecraft:overworld 0 0 {chunk}\n"
    assert lines[-1] == f"total 1 chunks {sha256(lines[2].removeprefix('chunk ').encode())}\n"


def test_a_digest_file_is_what_digest_prints_and_survives_an_editor(tmp_path):
    simctl("gen", "--seed=1", "--radius=1", "-o", tmp_path / "whole")
    simctl("gen", "--seed=1", "--radius=1", "-o", tmp_path / "small", "--digests-only")
    text = simctl("digest", tmp_path / "whole").stdout
    assert text == (tmp_path / "small").read_text()
    (tmp_path / "small").write_text("\ufeff" + text.replace("\n", "\r\n\r\n"), newline="")
    simctl("diff", tmp_path / "small", tmp_path / "whole", "--strict")
    (tmp_path / "small").write_text(text[: len(text) // 2])
    assert "small:" in refusal("digest", tmp_path / "small")


@pytest.mark.parametrize("name", ["corpus", "run"])
def test_stored_files_of_format_1_open_whole(name):
    assert (
        simctl("digest", SAMPLES / f"1.{name}").stdout
        == (SAMPLES / f"1.{name}.digests").read_text()
    )
    simctl("diff", SAMPLES / f"1.{name}.digests", SAMPLES / f"1.{name}", "--strict")


def test_a_session_of_format_1_still_passes():
    assert result("replay", SAMPLES / "1.session")["summary"]["match"] == 1


def test_a_newer_or_cut_corpus_is_refused(tmp_path):
    data = (SAMPLES / "1.corpus").read_bytes()
    (tmp_path / "c").write_bytes(data[:11] + b"\x63" + data[12:])
    assert "format version 99" in refusal("digest", tmp_path / "c")
    for size in (9, 40, len(data) - 1):
        (tmp_path / "c").write_bytes(data[:size])
        assert str(tmp_path / "c") in refusal("digest", tmp_path / "c")
