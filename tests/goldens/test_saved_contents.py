"""The block entities, entities and settled pieces of a save, and its bonus chest."""

import shutil
from pathlib import Path

import pytest
from corpus.regions import read_region, write_region
from nbt import nbt
from support import CAPTURES, OPTIMISED, drop_rings, fast, needs_captures, refusal, result, simctl
from worldgen.structure_packs import World, make_pack, plain, tag, template

from goldens.saves import SETTINGS, VANILLA, Chunk, copy_of, counts, sanitized_scores, scores

BLOCK_ENTITIES, ENTITIES = "overworld block entities", "overworld entities"
PIECES = "overworld settled pieces"
LOOT = {"LootTable": "minecraft:chests/igloo_chest"}
LINES = [{"text": text} for text in "abcd"]
BLOCKS = {
    (0, 0, 0): ("chest", LOOT),
    (3, 0, 0): ("barrel", LOOT),
    (3, 0, 1): "hopper",
    (0, 0, 3): ("spawner", {"SpawnData": {"entity": {"id": "minecraft:spider"}}}),
    (1, 0, 3): ("vault", {"config": {"loot_table": "minecraft:chests/trial_chambers/reward"}}),
    (2, 0, 3): ("oak_sign", {"front_text": {"messages": LINES, "filtered_messages": LINES}}),
    (3, 0, 3): ("white_banner", {"patterns": []}),
}
MOBS = [
    {"pos": [x + 0.5, 0.0, 1.5], "blockPos": [x, 0, 1], "nbt": {"id": f"minecraft:{name}"} | data}
    for x, name, data in [
        (1, "villager", {}),
        (2, "chest_minecart", LOOT | {"LootTableSeed": 5}),
    ]
]


def edit(save, change, folder="region"):
    if (save / "simctl.json").exists():
        drop_rings(save)
    for path in save.glob(f"dimensions/*/overworld/{folder}/*.mca"):
        region = read_region(path)
        for chunk in region.values():
            change(chunk)
        write_region(path, region)


def edit_each(save, name, change):
    """Changes each block entity or entity of that type, or removes it if `change` is None."""
    found = []

    def in_chunk(chunk):
        for key in {"block_entities", "entities", "Entities"} & set(chunk.keys()):
            for each in [each for each in chunk[key] if each["id"].value == f"minecraft:{name}"]:
                found.append(each)
                if change:
                    change(each)
                else:
                    chunk[key].tags.remove(each)

    edit(save, in_chunk)
    edit(save, in_chunk, "entities")
    assert found


def put(**fields):
    def change(compound):
        for key, value in fields.items():
            if value is None:
                del compound[key]
            else:
                compound[key] = value if isinstance(value, nbt.TAG) else tag(value)

    return change


def moved_by(blocks):
    def change(entity):
        entity["Pos"][2].value += blocks

    return change


def let_time_pass(save, inhabited=0):
    edit(save, put(LastUpdate=nbt.TAG_Long(5000), InhabitedTime=nbt.TAG_Long(inhabited)))


def outcomes(case):
    """The numbers of a case that are not 0, but for its chunks."""
    first, *rest = case["counts"]
    found = {"equal": first["compared"] - first["differ"], "wrong": first["differ"]}
    found |= {count["unit"]: count["masked"] for count in rest}
    return {name: number for name, number in found.items() if number}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    pack = make_pack(folder, {"templates/start": template((4, 1, 4), BLOCKS, MOBS)})
    return World(pack, status="full"), pack


@pytest.fixture
def house(built, tmp_path):
    """A small flat world, and a function that checks it."""
    world, pack = built
    save = copy_of(world.folder, tmp_path)
    return save, lambda code: sanitized_scores(save, "--pack", pack, code=code)


def test_block_entities_are_generated_as_the_game_saves_them(built):
    made = {each["id"].removeprefix("minecraft:"): each for each in built[0].block_entities}
    assert "Items" not in made["chest"]
    assert (made["hopper"]["Items"], made["hopper"]["TransferCooldown"]) == ([], -1)
    assert made["mob_spawner"]["MaxSpawnDelay"] == 800
    assert (made["vault"]["config"], made["vault"]["server_data"]) == ({}, {})
    assert made["sign"]["front_text"] == {"messages": list("abcd")}
    assert "patterns" not in made["banner"]


def test_a_generated_world_has_all_its_contents(house):
    cases = house[1](0)
    assert outcomes(cases[BLOCK_ENTITIES]) == {"equal": 7}
    assert outcomes(cases[ENTITIES]) == {"equal": 2}


OPENED = put(LootTable=None, LootTableSeed=None, Items=[])
NEW, TICKED, GLIMPSED, VISITED = None, 0, 1, 2000  # InhabitedTime, once the world has run


@pytest.mark.parametrize(
    ("name", "change", "age", "outcome"),
    [
        ("chest", put(LootTable="minecraft:chests/other"), VISITED, "wrong"),
        ("chest", put(LootTableSeed=nbt.TAG_Long(1)), VISITED, "wrong"),
        ("chest", put(LootTable=None, LootTableSeed=None), VISITED, "wrong"),
        ("chest", None, VISITED, "wrong"),
        ("chest", OPENED, GLIMPSED, "wrong"),
        ("chest", OPENED, VISITED, "changed by players"),
        ("barrel", OPENED, NEW, "wrong"),
        ("barrel", OPENED, TICKED, "changed by ticks"),  # It is beside the hopper.
        ("mob_spawner", put(Delay=nbt.TAG_Short(3)), NEW, "wrong"),
        ("mob_spawner", put(Delay=nbt.TAG_Short(3)), TICKED, "changed by ticks"),
        ("mob_spawner", put(SpawnData={"entity": {"id": "minecraft:pig"}}), VISITED, "wrong"),
        ("banner", put(patterns=[{"color": "red"}]), VISITED, "wrong"),
    ],
)
def test_a_block_entity_changes_only_as_its_chunk_allows(house, name, change, age, outcome):
    save, check = house
    edit_each(save, name, change)
    if age is not NEW:
        let_time_pass(save, age)
    case = check(1 if outcome == "wrong" else 0)[BLOCK_ENTITIES]
    assert outcomes(case) == {"equal": 6, outcome: 1}
    assert all(each["subject"].startswith(name) for each in case["differences"])


def test_a_block_entity_without_its_block_is_wrong(house):
    save, check = house
    for x in 9, 2**31 - 1:
        with Chunk(save, 0, 0) as chunk:
            stray = tag({"id": "minecraft:chest", "x": x, "y": 9, "z": 9})
            chunk.tag["block_entities"] = tag([{}])
            chunk.tag["block_entities"].tags = [stray]
        differences = check(1)[BLOCK_ENTITIES]["differences"]
        assert any(each["actual"] == "nothing" for each in differences)


def test_a_placeholder_stands_only_for_a_default_block_entity(house):
    def pack_up(entity):
        entity.tags = [each for each in entity.tags if each.name in ("x", "y", "z")]
        entity["id"] = tag("DUMMY")

    save, check = house
    edit_each(save, "hopper", pack_up)
    check(0)
    edit_each(save, "chest", pack_up)
    assert outcomes(check(1)[BLOCK_ENTITIES]) == {"equal": 6, "wrong": 1}


@pytest.mark.parametrize(
    ("name", "change", "age", "expected"),
    [
        ("villager", None, NEW, {"wrong": 1}),
        ("villager", moved_by(0.25), NEW, {"wrong": 2}),
        ("villager", put(Rotation=[1.0, 0.0]), NEW, {"wrong": 1}),
        ("villager", None, TICKED, {"wrong": 1}),  # The minecart shows that nothing has ticked.
        ("chest_minecart", put(LootTableSeed=6), VISITED, {"wrong": 1}),
        ("chest_minecart", OPENED, TICKED, {"wrong": 1}),
        ("chest_minecart", OPENED, VISITED, {"changed by players": 1}),
        ("chest_minecart", None, TICKED, {"wrong": 1}),
        ("chest_minecart", moved_by(1), NEW, {"wrong": 2}),
        ("chest_minecart", moved_by(1), TICKED, {"changed by ticks": 1}),
    ],
)
def test_an_entity_changes_only_as_its_chunk_allows(house, name, change, age, expected):
    save, check = house
    edit_each(save, name, change)
    if age is not NEW:
        let_time_pass(save, age)
    assert outcomes(check(int("wrong" in expected))[ENTITIES]) == {"equal": 1} | expected


def test_a_mob_is_free_to_leave_once_entities_have_ticked(house):
    save, check = house
    let_time_pass(save)
    edit_each(save, "chest_minecart", put(OnGround=nbt.TAG_Byte(1)))
    edit_each(save, "villager", None)
    assert outcomes(check(0)[ENTITIES]) == {"equal": 1, "free to come and go": 1}


def test_entities_that_the_save_has_no_file_for_are_named_and_not_compared(house):
    save, check = house
    shutil.rmtree(save / "dimensions/minecraft/overworld/entities")
    cases = check(0)
    assert ENTITIES not in cases
    [finding] = cases["overworld block entities"]["findings"]
    assert "the entities of 4 full chunks are not compared" in finding


@pytest.mark.parametrize("status", ["spawn", "full"])
def test_the_animals_of_a_chunk_are_spawned_again(status):
    save = Path("save")
    fast("gen", "--seed=3", "--radius=2", "--status", status, "--world", save)
    animals = []
    for folder, key in ("region", "entities"), ("entities", "Entities"):
        edit(save, lambda chunk, key=key: animals.extend(plain(chunk).get(key, [])), folder)
    assert outcomes(scores(save)[ENTITIES]) == {"equal": len(animals)}
    edit_each(save, animals[0]["id"].removeprefix("minecraft:"), moved_by(0.125))
    assert "wrong" in outcomes(scores(save, code=1)[ENTITIES])


def set_bonus_chest(save, value):
    settings = nbt.NBTFile(save / SETTINGS)
    settings["data"]["bonus_chest"].value = value
    settings.write_file(save / SETTINGS)


def test_a_bonus_chest_belongs_only_in_a_world_that_asks_for_one():
    options = ["gen", "--seed=1", "--preset=flat", "--radius=1", "--world"]
    simctl(*options, "with", "--bonus-chest")
    simctl(*options, "without")
    assert list(nbt.NBTFile("with/level.dat")["Data"]["spawn"]["pos"]) == [0, -60, 0]
    names = list(Chunk(Path("with"), 0, 0).blocks(-60).values())
    assert (names.count("chest"), names.count("torch")) == (1, 4)
    edit_each(Path("with"), "chest", put(LootTableSeed=nbt.TAG_Long(1)))
    assert outcomes(sanitized_scores("with")[BLOCK_ENTITIES]) == {"equal": 1}
    for save, value in ("with", 0), ("without", 1):
        set_bonus_chest(Path(save), value)
        assert outcomes(sanitized_scores(save, code=1)[BLOCK_ENTITIES]) == {"wrong": 1}


def test_only_the_overworld_has_a_bonus_chest():
    assert "only the overworld" in refusal(
        "gen", "--seed=1", "--dimension=the_nether", "--bonus-chest"
    )


@needs_captures
@pytest.mark.parametrize("name", ["spawn-b", "wide", "nether", "endcity"])
def test_the_world_spawn_is_in_the_games_column(name):
    save = CAPTURES / f"worlds/26.2-{name}"
    seed = nbt.NBTFile(save / SETTINGS)["data"]["seed"].value
    x, _, z = nbt.NBTFile(save / "level.dat")["Data"]["spawn"]["pos"]
    options = [*VANILLA, f"--seed={seed}", "--radius=0", "--status=empty", "--bonus-chest"]
    assert result("gen", *options, program=OPTIMISED)["provenance"]["spawn"][::2] == [x, z]


WRECK = CAPTURES / "more-worlds/monument-bastions", -189, 204


def wreck_in(chunk):
    return chunk.tag["structures"]["starts"]["minecraft:shipwreck"]["Children"][0]


@needs_captures
@pytest.mark.parametrize("order", ["positional", "patch", "raster"])
def test_a_shipwreck_is_saved_as_the_game_settles_it(order):
    world, x, z = WRECK
    seed = nbt.NBTFile(world / SETTINGS)["data"]["seed"].value
    area = f"--area={x},{z}:{x},{z}"
    fast("gen", *VANILLA, f"--seed={seed}", area, "--order", order, "--world", "save")
    assert plain(wreck_in(Chunk(Path("save"), x, z))) == plain(wreck_in(Chunk(world, x, z)))
    assert outcomes(scores("save", *VANILLA)[PIECES]) == {"equal": 1}


@needs_captures
def test_the_games_shipwreck_and_its_loot_match_until_it_is_moved(tmp_path):
    world, x, z = WRECK
    save = copy_of(world, tmp_path)
    options = [*VANILLA, "--dimension=overworld", f"--area={x},{z}:{x},{z}"]
    cases = scores(save, *options)
    assert outcomes(cases[PIECES]) == {"equal": 1}
    assert counts(cases[BLOCK_ENTITIES])["block entities"]["compared"] > 0
    with Chunk(save, x, z) as chunk:
        wreck_in(chunk)["TPY"].value += 1
    [difference] = scores(save, *options, code=1)[PIECES]["differences"]
    assert difference["subject"] == "shipwreck.TPY"


@needs_captures
def test_the_loot_seed_of_a_beached_wreck_depends_on_its_first_chunk():
    fast("gen", *VANILLA, "--seed=13579", "--area=-18,-43:-16,-41", "--world", "save")

    def in_wreck(**fields):
        return lambda chest: "shipwreck" in chest["LootTable"].value and put(**fields)(chest)

    edit_each(Path("save"), "chest", in_wreck(LootTableSeed=nbt.TAG_Long(1)))
    assert "undecided" in outcomes(scores("save", *VANILLA)[BLOCK_ENTITIES])
    edit_each(Path("save"), "chest", in_wreck(LootTable="minecraft:chests/other"))
    assert "wrong" in outcomes(scores("save", *VANILLA, code=1)[BLOCK_ENTITIES])
