"""What chance and players can have changed in a save, and what they cannot."""

import json
import re
import subprocess

import pytest
from corpus.regions import read_region, write_region
from nbt import nbt
from support import (
    CAPTURES,
    ENVIRONMENT,
    OPTIMISED,
    SANITIZED,
    drop_rings,
    fast,
    needs_captures,
    write_pack,
    write_session,
)

from goldens.saves import REGIONS, VANILLA, counts, unpack

OLD = 44_000_000
MEADOW = "bedrock stone*8 dirt*2 grass_block"  # the first air is at y = 12
KELP = "bedrock sand kelp water*12"


def check(save, *options, program=SANITIZED):
    """The cases by subject. Planted blocks spoil the light, so the exit code says nothing."""
    command = [program, "check", save, *options, "--format=json"]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, timeout=600)
    assert done.returncode in (0, 1) and not done.stderr, done.stderr
    return {case["name"].split(": ")[-1]: case for case in json.loads(done.stdout)["cases"]}


def compound(**fields):
    tag = nbt.TAG_Compound()
    for key, value in fields.items():
        tag[key] = nbt.TAG_String(value) if isinstance(value, str) else value
    return tag


def put_blocks(section, blocks):
    """`blocks` gives a state such as `kelp[age=1]` for some of the section's indices."""
    states = section["block_states"]
    indices, palette, added = unpack(states, 4096, 4), states["palette"], {}
    for index, state in blocks.items():
        if state not in added:
            added[state] = len(palette)
            name, properties = state.partition("[")[0], dict(re.findall(r"(\w+)=(\w+)", state))
            name = name if ":" in name else f"minecraft:{name}"
            palette.append(compound(Name=name, Properties=compound(**properties)))
        indices[index] = added[state]
    bits = max((len(palette) - 1).bit_length(), 4)
    words = [
        sum(index << i * bits for i, index in enumerate(indices[first : first + 64 // bits]))
        for first in range(0, 4096, 64 // bits)
    ]
    states["data"] = nbt.TAG_Long_Array()
    states["data"].value = [word - (word >> 63 << 64) for word in words]


class FlatWorld:
    """A square of flat chunks from (0, 0). Here y counts from the bottom, and is below 16."""

    def __init__(self, folder, layers, side=1, biome="plains"):
        listed = [layer.partition("*") for layer in layers.split()]
        settings = {
            "biome": f"minecraft:{biome}",
            "layers": [{"block": name, "height": int(height or 1)} for name, _, height in listed],
        }
        overworld = {"type": "overworld", "generator": {"type": "flat", "settings": settings}}
        preset = {"dimensions": {"minecraft:overworld": overworld}}
        files = {"data/minecraft/worldgen/world_preset/flat.json": preset}
        self.pack = ("--pack", write_pack(folder / "pack", files))
        self.save = folder / "world"
        area = f"--area=0,0:{side - 1},{side - 1}"
        fast("gen", "--seed=1", "--preset=flat", area, *self.pack, "--world", self.save)
        self.region = drop_rings(self.save) / REGIONS / "r.0.0.mca"
        self.bytes = self.region.read_bytes()
        self.play(GameType=0)

    def play(self, **fields):
        level = nbt.NBTFile(str(self.save / "level.dat"))
        for key, value in fields.items():
            level["Data"][key] = nbt.TAG_Int(value)
        level.write_file(str(self.save / "level.dat"))

    def set_rules(self, **rules):
        file = nbt.NBTFile()
        file["data"] = compound(**{f"minecraft:{k}": nbt.TAG_Int(v) for k, v in rules.items()})
        file.write_file(str(self.save / "data/minecraft/game_rules.dat"))

    def add_mobs(self, kind, count):
        path = self.region.parents[1] / "entities/r.0.0.mca"
        chunk = nbt.NBTFile()
        chunk["DataVersion"] = read_region(self.region)[0]["DataVersion"]
        chunk["Entities"] = nbt.TAG_List(nbt.TAG_Compound)
        chunk["Entities"].extend(compound(id=f"minecraft:{kind}") for _ in range(count))
        write_region(path, {0: chunk})

    def judge(self, blocks, age=OLD, inhabited=0, has_marks=False, program=SANITIZED):
        """Checks the generated world with those blocks, and returns how many are unanswered."""
        self.region.write_bytes(self.bytes)
        chunks, by_chunk = read_region(self.region), {}
        for (x, y, z), state in blocks.items():
            by_chunk.setdefault(x // 16 + z // 16 * 32, {})[y * 256 + z % 16 * 16 + x % 16] = state
        for slot, chunk in chunks.items():
            chunk["LastUpdate"], chunk["InhabitedTime"] = nbt.TAG_Long(age), nbt.TAG_Long(inhabited)
            chunk["PostProcessing"].tags[0] = nbt.TAG_List(nbt.TAG_Short)
            if has_marks:
                chunk["PostProcessing"][0].append(nbt.TAG_Short(0))
            if slot in by_chunk:
                section = next(each for each in chunk["sections"] if each["Y"].value == -4)
                put_blocks(section, by_chunk[slot])
        write_region(self.region, chunks)
        cases = check(self.save, *self.pack, program=program)
        self.chance, self.edits = cases["overworld chance"], cases["overworld edits"]
        by_chance = sum(count["compared"] - count["differ"] for count in self.chance["counts"][1:])
        left = len(blocks) - by_chance - counts(self.edits)["edited blocks"]["compared"]
        assert left > 0 or cases["overworld blocks"]["verdict"] == "match"
        return left


def box(low, high, state):
    xs, ys, zs = (range(a, b + 1) for a, b in zip(low, high, strict=True))
    return {(x, y, z): state for x in xs for y in ys for z in zs}


def kelp(x, z, length, age=None):
    column = box((x, 2, z), (x, 1 + length, z), "kelp_plant")
    return column | {(x, 2 + length, z): f"kelp[age={length if age is None else age}]"}


def findings(case):
    return " ".join(case.get("findings", []))


def column(*states, y):
    return {(8, y + rise, 8): state for rise, state in enumerate(states)}


BUD = "medium_amethyst_bud[facing=up]"
# The layers, what chance can make of them, and something like it that chance cannot.
RULES = {
    "kelp and hanging vines grow": (KELP, kelp(8, 8, 3), kelp(8, 8, 3, age=2)),
    "sugar cane and cactus grow": (
        "bedrock sand sugar_cane*2",
        column("sugar_cane", y=4),
        column("sugar_cane", "sugar_cane", y=4),
    ),
    "bamboo grows": (
        "bedrock dirt bamboo",
        column("bamboo[stage=1]", y=3),
        column("bamboo[stage=1]", "bamboo", y=3),
    ),
    "crops ripen": (
        "bedrock farmland wheat",
        column("wheat[age=7]", y=2),
        column("carrots[age=7]", y=2),
    ),
    "saplings grow": (
        "bedrock dirt oak_sapling",
        column("oak_log", "oak_log", "oak_leaves", y=2),
        column("oak_log", "oak_leaves", y=3),
    ),
    "grass spreads": (
        "bedrock grass_block dirt",
        column("grass_block", y=2),
        column("mycelium", y=2),
    ),
    "amethyst grows": ("bedrock budding_amethyst", column(BUD, y=2), column(BUD, y=3)),
    "copper oxidises": (
        "bedrock exposed_copper",
        column("oxidized_copper", y=1),
        column("copper_block", y=1),
    ),
    "grass and nylium die under cover": (
        "bedrock grass_block stone grass_block",
        column("dirt", y=1),
        column("dirt", y=3),
    ),
    "mushrooms spread": (
        "bedrock podzol red_mushroom podzol",
        column("red_mushroom", y=4),
        column("brown_mushroom", y=4),
    ),
    "vines spread": ("bedrock air*3 vine", column("vine", "vine", y=2), column("vine", y=2)),
    "block entities switch": (
        "bedrock sculk_sensor",
        column("sculk_sensor[sculk_sensor_phase=active,power=3]", y=1),
        column("sculk_shrieker", y=1),
    ),
    "Nether portals form": (
        MEADOW,
        column("obsidian", "nether_portal", y=11),
        column("obsidian", "obsidian", "obsidian", "nether_portal", y=11),
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_of_chance_explains_only_its_own_change_however_old_the_world(tmp_path, rule):
    layers, possible, impossible = RULES[rule]
    world = FlatWorld(tmp_path, layers)
    assert world.judge(possible) == 0
    assert list(counts(world.chance)) == ["chunks", rule]
    assert world.judge(impossible, program=OPTIMISED) > 0


def test_a_chunk_that_never_ticked_has_no_budget(tmp_path):
    world = FlatWorld(tmp_path, KELP)
    assert world.judge(kelp(8, 8, 1), age=100) == 0
    assert world.judge(kelp(8, 8, 1), age=0) == 2
    assert world.judge(kelp(8, 8, 1), has_marks=True) == 2
    world.set_rules(random_tick_speed=0)
    assert world.judge(kelp(8, 8, 1)) == 2


def test_growth_is_held_against_the_time_and_the_tick_speed(tmp_path):
    world = FlatWorld(tmp_path, KELP)
    forest = {
        pos: state for x in range(16) for z in range(4) for pos, state in kelp(x, z, 1).items()
    }
    assert world.judge(forest, age=3000) == 0
    assert world.judge(forest, age=300) == len(forest)
    assert world.chance["verdict"] == "differs"
    assert '"kelp and hanging vines grow" is over its budget' in findings(world.chance)
    # One plant has a ceiling of its own, although the chunk's would allow twelve blocks.
    assert world.judge(kelp(8, 8, 12), age=300) > 0
    world.set_rules(random_tick_speed=30)
    assert world.judge(forest, age=300) == 0


def test_a_small_excess_in_every_chunk_passes_the_ceiling_of_them_all(tmp_path):
    world = FlatWorld(tmp_path, KELP, side=4)

    def grown(side):
        places = [(x, z * 16) for x in range(0, side * 16, 4) for z in range(side)]
        return {pos: state for x, z in places for pos, state in kelp(x, z, 1).items()}

    assert world.judge(grown(1), age=10) == 0
    assert world.judge(grown(4), age=10) == len(grown(4))


def test_bare_ground_needs_sheep_and_grows_back(tmp_path):
    world = FlatWorld(tmp_path, MEADOW, side=3)
    eaten = box((20, 11, 20), (27, 11, 21), "dirt")
    assert world.judge(eaten) == len(eaten)
    world.add_mobs("sheep", 4)
    assert world.judge(eaten) == 0
    assert world.judge(box((16, 11, 16), (31, 11, 31), "dirt")) == 256
    world.set_rules(mob_griefing=0)
    assert world.judge(eaten) == len(eaten)


def test_leaves_decay_but_never_appear(tmp_path):
    world = FlatWorld(tmp_path, "bedrock oak_leaves")
    assert world.judge({(8, 1, 8): "air"}) == 0
    assert "leaves decay" in counts(world.chance)
    assert world.judge({(8, 2, 8): "oak_leaves"}) == 1


def test_a_door_needs_a_villager_to_open_it(tmp_path):
    world = FlatWorld(tmp_path, "bedrock oak_door")
    opened = {(8, 1, 8): "oak_door[open=true]"}
    assert world.judge(opened) == 1
    world.add_mobs("villager", 1)
    assert world.judge(opened) == 0


def test_an_enderman_needs_a_player_near_and_mobs_to_spawn(tmp_path):
    world = FlatWorld(tmp_path, MEADOW)
    moved = {(3, 11, 3): "air", (8, 12, 8): "grass_block"}
    assert world.judge(moved, inhabited=20000) == 0
    assert counts(world.chance)["endermen move blocks"]["compared"] == 2
    assert world.judge(moved) == 2
    world.set_rules(spawn_mobs=0)
    world.judge(moved, inhabited=20000)
    assert "endermen move blocks" not in counts(world.chance)


@pytest.mark.parametrize(("biome", "left"), [("snowy_plains", 0), ("plains", 1)])
def test_snow_and_ice_need_cold_and_the_open_sky(tmp_path, biome, left):
    world = FlatWorld(tmp_path, "bedrock water stone air stone", biome=biome)
    assert world.judge({(8, 5, 8): "snow"}) == left
    assert world.judge({(8, 3, 8): "snow", (8, 1, 8): "ice", (8, 5, 8): "snow[layers=2]"}) == 3


def test_fire_needs_a_player_near_unless_the_game_rule_says_otherwise(tmp_path):
    world = FlatWorld(tmp_path, "bedrock stone fire")
    out = {(8, 2, 8): "air"}
    assert world.judge(out) == 1
    assert world.judge(out, inhabited=5) == 0
    world.set_rules(fire_spread_radius_around_player=-1)
    assert world.judge(out) == 0


def test_all_that_the_engines_random_ticks_do_is_within_budget(tmp_path):
    steps = ["gamerule random_tick_speed 300", "weather rain", 400]
    session = write_session(tmp_path / "run.jsonl", *steps, world="generated", seed="2")
    fast("replay", session, "--world", tmp_path / "world")
    cases = check(tmp_path / "world", program=OPTIMISED)
    chance = cases["overworld chance"]
    assert (chance["verdict"], cases["overworld blocks"]["verdict"]) == ("match", "match")
    assert sum(count["compared"] for count in chance["counts"][1:]) > 0


HUT = box((20, 12, 20), (24, 14, 24), "oak_planks") | box((22, 5, 22), (22, 11, 22), "air")


def test_edits_need_time_and_the_report_says_where_they_are(tmp_path):
    world = FlatWorld(tmp_path, MEADOW, side=4)
    edits = HUT | {(60, 12, 60): "some_mod:red_cube"}
    assert world.judge(edits, inhabited=2000) == 0
    assert world.edits["verdict"] == "match"
    assert world.edits["findings"] == [
        "players changed 82 blocks at 20 -59 20 to 24 -50 24: "
        "75 oak_planks, 4 stone removed, 2 dirt removed",
        "players changed 1 block at 60 -52 60: 1 some_mod:red_cube",
    ]
    assert world.judge(edits, inhabited=0) == len(edits)
    assert world.judge(HUT, inhabited=50) == len(HUT)
    assert "did not spend enough time" in findings(world.edits)
    world.play(allowCommands=1)
    assert world.judge(HUT, inhabited=50) == 0


def test_the_chunks_around_a_player_share_the_same_time(tmp_path):
    world = FlatWorld(tmp_path, MEADOW, side=3)
    huts = {(x + shift, y, z): state for (x, y, z), state in HUT.items() for shift in (-16, 0, 16)}
    assert world.judge(HUT, inhabited=150) == 0
    assert world.judge(huts, inhabited=150) == len(huts)


def test_bedrock_needs_creative_mode(tmp_path):
    world = FlatWorld(tmp_path, MEADOW)
    assert world.judge({(8, 12, 8): "bedrock"}, inhabited=OLD) == 1
    assert "only creative mode" in findings(world.edits)
    world.play(GameType=1)
    assert world.judge({(8, 12, 8): "bedrock"}, inhabited=OLD) == 0


def test_nobody_edits_rock_without_digging_to_it(tmp_path):
    world = FlatWorld(tmp_path, MEADOW)
    for state in ("air", "diamond_block"):
        assert world.judge(box((7, 3, 7), (8, 4, 8), state), inhabited=OLD) == 8
        assert "sealed in rock" in findings(world.edits)
    # The way in may have been filled with dirt again.
    assert world.judge(box((8, 3, 8), (8, 8, 8), "air"), inhabited=OLD) == 0
    # A vein that shows at the surface still reaches into the ground.
    assert world.judge(box((8, 9, 8), (8, 11, 8), "stone"), inhabited=OLD) == 3


@pytest.mark.parametrize(
    ("y", "state", "is_changed"),
    [
        pytest.param(12, "air", lambda x, z: (x + 2 * z) % 5 == 0, id="a fifth of the bushes"),
        pytest.param(12, "air", lambda x, z: x < 16, id="all the bushes of a few chunks"),
        pytest.param(11, "red_wool", lambda x, z: True, id="another surface"),
    ],
)
def test_no_amount_of_play_excuses_one_change_everywhere(tmp_path, y, state, is_changed):
    world = FlatWorld(tmp_path, MEADOW + " bush", side=4)
    changed = {(x, y, z): state for x in range(64) for z in range(64) if is_changed(x, z)}
    assert world.judge(changed, inhabited=OLD) == len(changed)
    assert "spread over many chunks" in findings(world.edits)
    in_one_place = {(x, y, z): state for x, y, z in changed if x < 24 and z < 24}
    assert world.judge(in_one_place, inhabited=OLD) == 0


@needs_captures
def test_real_growth_is_within_budget():
    save = CAPTURES / "worlds/26.2-spawn-b"
    chance = check(save, *VANILLA, "--area=-15,-11:-11,-7", program=OPTIMISED)["overworld chance"]
    assert chance["verdict"] == "match"
    assert counts(chance)["kelp and hanging vines grow"]["compared"] > 50


@needs_captures
def test_a_real_edit_is_found_and_a_real_portal_is_not_one():
    window = ("--dimension=the_nether", "--area=-2,-1:-2,-1")
    cases = check(CAPTURES / "worlds/26.2-nether", *VANILLA, *window, program=OPTIMISED)
    assert cases["the_nether edits"]["findings"] == [
        "players changed 1 block at -21 57 -4: 1 cubeconquest:red_cube"
    ]
    assert "Nether portals form" in counts(cases["the_nether chance"])
