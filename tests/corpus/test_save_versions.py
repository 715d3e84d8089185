"""The statuses, the chunks and the layout of a save in each version of the game."""

import shutil

import pytest
from corpus.regions import read_region, write_region
from nbt import nbt
from support import drop_rings, fast, files_in, refusal, result, simctl

DATA_VERSIONS = {"1.21.11": 4671, "26.1": 4786, "26.2": 4903, "26.3": 5023}
OVERWORLD = "dimensions/minecraft/overworld/region/r.0.0.mca"
ONE_CHUNK = ("gen", "--seed=7", "--radius=0")


def regions_of(game):
    return "region/r.0.0.mca" if game == "1.21.11" else OVERWORLD


def generate(tmp_path, game, *options):
    save = tmp_path / "world"
    fast(*ONE_CHUNK, "--game", game, "--world", save, *options)
    return drop_rings(save)


def palettes(chunk):
    return [each["block_states"]["palette"] for each in chunk["sections"] if "block_states" in each]


def census_with(save, game, entry):
    """Fills the top section with one palette entry, and returns what `digest` prints."""
    region = read_region(save / regions_of(game))
    palette = nbt.TAG_List(type=type(entry))
    palette.append(entry)
    region[0]["sections"][-1]["block_states"]["palette"] = palette
    write_region(save / regions_of(game), region)
    return simctl("digest", save).stdout


def compound(**fields):
    tag = nbt.TAG_Compound()
    for key, value in fields.items():
        tag[key] = compound(**value) if isinstance(value, dict) else nbt.TAG_String(value)
    return tag


@pytest.mark.parametrize("game", DATA_VERSIONS)
def test_a_save_and_a_corpus_keep_the_version_and_the_digests(tmp_path, game):
    save, corpus = tmp_path / "world", tmp_path / "corpus"
    made = result(*ONE_CHUNK, "--game", game, "--status=terrain", "--world", save, "-o", corpus)
    status = "terrain" if game == "26.3" else "carvers"
    assert made["status"] == made["provenance"]["options"]["status"] == status
    simctl("diff", corpus, save)
    for source in (save, corpus):
        text = simctl("digest", source).stdout
        assert f"status {status}\n" in text and f'"game":"{game}"' in text.replace(" ", "")
    (tmp_path / "digests").write_text(text)
    assert simctl("digest", tmp_path / "digests").stdout == text
    assert made["digest"] in text
    chunk = read_region(save / regions_of(game))[0]
    level = nbt.NBTFile(save / "level.dat")["Data"]
    assert chunk["Status"].value == f"minecraft:{status}"
    assert level["Version"]["Name"].value == game
    stated = [chunk["DataVersion"], level["DataVersion"], level["Version"]["Id"]]
    assert {tag.value for tag in stated} == {DATA_VERSIONS[game]}


@pytest.mark.parametrize(
    ("dimension", "folder"), [("overworld", ""), ("the_nether", "DIM-1/"), ("the_end", "DIM1/")]
)
def test_the_older_layout_is_written_and_can_be_replaced(tmp_path, dimension, folder):
    save = generate(tmp_path, "1.21.11", "--dimension", dimension)
    chunks = {f"{folder}{kind}/r.0.0.mca" for kind in ("region", "entities")}
    assert set(map(str, files_in(save))) == {"level.dat", "simctl.json", *chunks}
    settings = nbt.NBTFile(save / "level.dat")["Data"]["WorldGenSettings"]
    assert (settings["seed"].value, settings["generate_features"].value) == (7, 1)
    assert f"minecraft:{dimension}" in settings["dimensions"]
    again = (*ONE_CHUNK, "--status=biomes", "--world", save)
    assert "--overwrite" in refusal(*again)
    simctl(*again, "--overwrite")
    assert (save / OVERWORLD).exists()


def test_a_default_state_is_a_bare_name_in_26_3(tmp_path):
    (chunk,) = read_region(generate(tmp_path, "26.3") / OVERWORLD).values()
    bare = [each for each in palettes(chunk) if each.tagID == nbt.TAG_STRING]
    mixed = [each for each in palettes(chunk) if each.tagID == nbt.TAG_COMPOUND]
    assert bare[-1][0].value == "minecraft:air"
    forms = [{tuple(entry.keys()) for entry in palette} for palette in mixed]
    assert set().union(*forms) == {("",), ("id", "properties")}
    assert all(("id", "properties") in each for each in forms)


@pytest.mark.parametrize(
    ("game", "entry", "name"),
    [
        ("26.3", nbt.TAG_String("minecraft:oak_log"), "oak_log[axis=y]"),
        ("26.3", compound(**{"": "minecraft:poplar_log"}), "poplar_log[axis=y]"),
        ("26.3", compound(id="oak_log", properties={"axis": "x"}), "oak_log[axis=x]"),
        ("26.3", nbt.TAG_String("mod:ore"), "mod:ore"),
        # A block that the version lacks is foreign, and so gets no default properties.
        ("26.2", compound(Name="minecraft:poplar_log"), "poplar_log"),
        ("26.1", compound(Name="minecraft:oak_log"), "oak_log[axis=y]"),
    ],
)
def test_each_form_of_a_state_is_read(tmp_path, game, entry, name):
    text = census_with(generate(tmp_path, game, "--status=terrain"), game, entry)
    assert f"{name} 4096\n" in text


@pytest.mark.parametrize("status", ["noise", "surface"])
def test_a_step_of_terrain_fits_a_corpus_of_26_3_but_no_save(tmp_path, status):
    job = (*ONE_CHUNK, "--game=26.3", "--status", status, "-o", tmp_path / "corpus")
    assert f"cannot hold a chunk at {status}" in refusal(*job, "--world", tmp_path / "world")
    assert not list(tmp_path.iterdir())
    simctl(*job)
    assert f"status {status}\n" in simctl("digest", tmp_path / "corpus").stdout


@pytest.mark.parametrize(
    ("game", "status"), [("26.3", "carvers"), ("26.3", "noise"), ("26.2", "terrain")]
)
def test_a_saved_status_that_the_version_lacks_is_refused(tmp_path, game, status):
    path = generate(tmp_path, game, "--status=terrain") / OVERWORLD
    region = read_region(path)
    region[0]["Status"].value = f"minecraft:{status}"
    write_region(path, region)
    message = refusal("digest", path)
    assert f"Minecraft {game}" in message and status in message and "chunk (0, 0)" in message


def test_regions_without_level_dat_show_their_version(tmp_path):
    save = generate(tmp_path, "26.1", "--status=biomes")
    shutil.copy(save / OVERWORLD, tmp_path)
    assert '"game":"26.1"' in simctl("digest", tmp_path / "r.0.0.mca").stdout.replace(" ", "")
