"""A save as a folder, a zip or Bukkit's three folders, and the moves of an older layout."""

import shutil
import zipfile

import pytest
from made_saves import OVERWORLD, flat, session_on, settings_of, write_dat, zip_up
from support import files_in, refusal, result, simctl


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A world in the older layout, with gold in the overworld and iron in the Nether."""
    folder = tmp_path_factory.mktemp("old")
    lines = [
        '{"simctl_session": 1, "seed": "1", "game": "1.21.11"}',
        '{"tick": 0, "run": "forceload add 0 0"}',
        '{"tick": 0, "run": "setblock 0 5 0 gold_block"}',
        '{"tick": 0, "run": "forceload add 0 0", "dimension": "the_nether"}',
        '{"tick": 0, "run": "setblock 0 5 0 iron_block", "dimension": "the_nether"}',
    ]
    (folder / "s").write_text("\n".join(lines))
    simctl("replay", folder / "s", "--world", folder / "world")
    return folder / "world"


def digests(path):
    return result("digest", path)["chunk_digests"]


def test_a_zip_holds_the_same_world_as_its_folder(old, tmp_path):
    litter = [("__MACOSX/a/my world/level.dat", "x"), ("a/read me.txt", "x")]
    backup = [("level_backup/level.dat", "x")]
    wanted = digests(old)
    assert wanted == digests(zip_up(tmp_path / "top.zip", {"": old}, more=backup))
    assert wanted == digests(zip_up(tmp_path / "deep", {"./a/my world/": old}, more=litter))
    windows = zip_up(tmp_path / "w.zip", {"w/": old}, lambda name: name.replace("/", "\\"))
    simctl("replay", session_on(windows, ([0, 5, 0], "gold_block")), "--strict")


def test_a_large_chunk_is_found_in_a_zip(old, tmp_path):
    world = shutil.copytree(old, tmp_path / "world")
    region = bytearray((world / "region/r.0.0.mca").read_bytes())
    start = int.from_bytes(region[:3], "big") * 4096
    length = int.from_bytes(region[start : start + 4], "big")
    (world / "region/c.0.0.mcc").write_bytes(region[start + 5 : start + 4 + length])
    region[start : start + 5] = b"\0\0\0\1\x82"
    (world / "region/r.0.0.mca").write_bytes(region)
    assert digests(zip_up(tmp_path / "w.zip", {"w/": world})) == digests(old)


def test_a_bad_zip_is_refused_with_the_cause(old, tmp_path):
    two = zip_up(tmp_path / "two.zip", {"a/": old, "b/": old})
    assert "more than one world (a/ and b/)" in refusal("digest", two)
    climbing = zip_up(tmp_path / "up.zip", {"": old}, more=[("data\\..\\..\\x", "x")])
    assert "climbs out" in refusal("digest", climbing)
    whole = zip_up(tmp_path / "whole.zip", {"": old}).read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[: len(whole) // 2])
    assert "cut.zip: cannot be opened as a zip" in refusal("digest", tmp_path / "cut.zip")
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w") as bomb:
        bomb.writestr("level.dat", "x")
        bomb.getinfo("level.dat").file_size = 1 << 30
    assert "more than 100 times its size" in refusal("digest", tmp_path / "bomb.zip")


def test_bukkits_folders_are_one_world_with_each_dimensions_own_settings(old, tmp_path):
    server = tmp_path / "server"
    world = shutil.copytree(old, server / "world")
    (server / "world_nether").mkdir()
    (world / "DIM-1").rename(server / "world_nether/DIM-1")
    own = settings_of({"minecraft:the_nether": flat("soul_sand", kind='"minecraft:the_nether"')})
    level = f"{{Data:{{DataVersion:4671,WorldGenSettings:{own}}}}}"
    write_dat(server / "world_nether/level.dat", level)
    assert digests(world) == digests(old)
    zipped = zip_up(tmp_path / "server.zip", {"": server})
    expected = ([0, 5, 0], "iron_block"), ([160, 0, 0], "soul_sand")
    session = session_on(zipped, *expected, dimension="the_nether")
    simctl("replay", session, "--strict", "--world", tmp_path / "out")
    assert digests(tmp_path / "out") == digests(old)
    simctl("replay", session_on(tmp_path / "out", *expected, dimension="the_nether"), "--strict")


def test_the_files_of_an_older_layout_move_as_in_the_game(tmp_path):
    moves = {
        "stats/a.json": "players/stats/a.json",
        "advancements/a.json": "players/advancements/a.json",
        "playerdata/a.txt": "players/data/a.txt",
        "resources.zip": "resourcepacks/resources.zip",
        "generated/x/structures/y/z.nbt": "generated/x/structure/y/z.nbt",
        "data/map_7.dat": "data/minecraft/maps/7.dat",
        "data/idcounts.dat": "data/minecraft/maps/last_id.dat",
        "data/command_storage_x.dat": "data/x/command_storage.dat",
        "data/raids.dat": OVERWORLD + "data/minecraft/raids.dat",
        "DIM1/data/raids_end.dat": "dimensions/minecraft/the_end/data/minecraft/raids.dat",
        "DIM-1/poi/r.0.0.mca": "dimensions/minecraft/the_nether/poi/r.0.0.mca",
        "dimensions/x/y/data/chunks.dat": "dimensions/x/y/data/minecraft/chunk_tickets.dat",
        "data/of_a_mod.dat": "data/of_a_mod.dat",
        "data/command_storage_...dat": "data/command_storage_...dat",
    }
    save = tmp_path / "save"
    settings = settings_of({"minecraft:overworld": flat("stone")})
    write_dat(save / "level.dat", f"{{Data:{{DataVersion:4189,WorldGenSettings:{settings}}}}}")
    for name in moves:
        write_dat(save / name, "{DataVersion:4189,data:{}}")
    (save / "DIM-1/poi/r.0.0.mca").write_bytes(b"")
    simctl("replay", session_on(save), "--world", tmp_path / "out")
    written = {str(name) for name in files_in(tmp_path / "out")}
    assert written >= set(moves.values())
    assert not written & (set(moves) - set(moves.values()))
