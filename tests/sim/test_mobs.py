"""What is particular to each type of mob. These are authored rules, unless a test says otherwise."""

import json

from support import PACK, ROOT, needs_captures, query, result, write_session

PACKED = ("--pack", PACK)
STEVE = "spawn_player Steve survival 0.5 -60 3.5 180 0"


def still(name, kind, x, data="", y=-60):
    return f"spawn {name} {kind} {x + 0.5} {y} 0.5 0 0 {{NoAI:1b,PersistenceRequired:1b,{data}}}"


def types(output):
    return sorted(line.split()[2].removeprefix("minecraft:") for line in output.starting("E "))


def saved(output, name):
    return output.starting(f"N {name} ")


def use(item, target):
    return [f"give Steve mainhand {item}", f"interact Steve {target}"]


def test_spawn_rolls_are_the_games(run):
    """The numbers were printed by the 26.3 server, in the recording mob_finalize_equipment."""
    steps = ["difficulty easy", "time 30000"]
    for name, seed, reason in [("zombie", 7919, "natural"), ("horse", 498897, "natural")]:
        steps += [f"level_seed {seed}", f"mobspawn {name} {name} 1.5 -60 1.5 reason={reason}"]
    out = run(*steps, "dump mob:zombie nbt:horse")
    assert "follow_range:33.8990457013087;" in out.of("zombie", "attrs")[0]
    assert "Variant:768" in saved(out, "horse")[0]
    assert "base:0.6276128558494312d" in saved(out, "horse")[0]


def test_water_snow_lightning_and_the_overworld_convert_mobs(run):
    out = run(
        "fill -1 -60 -1 1 -58 1 glass",
        "fill 0 -60 0 0 -59 0 water",
        still("zombie", "zombie", 0, "DrownedConversionTime:3,CustomName:Bob"),
        still("villager", "villager", 10),
        still("pig", "pig", 11),
        still("cow", "mooshroom", 12),
        still("creeper", "creeper", 9),
        still("cured", "zombie_villager", 20, "ConversionTime:3"),
        "spawn piglin piglin 24.5 -60 0.5 0 0 {TimeInOverworld:298}",
        "spawn bolt lightning_bolt 10.5 -60 0.5",
        "tick 1",
        "dump nbt:cow nbt:creeper",
        "tick 30",
        "dump entities",
        moving=True,
    )
    assert 'Type:"brown"' in saved(out, "cow")[0]
    assert "powered:1b" in saved(out, "creeper")[0]
    assert {"witch", "villager"} < set(types(out))
    assert types(out).count("zombified_piglin") == 2
    assert not {"pig", "piglin", "zombie_villager"} & set(types(out))


def test_a_slime_splits_and_a_lit_creeper_explodes(run):
    out = run(
        still("big", "slime", -12, "Size:3"),
        still("small", "slime", -20, "Size:0"),
        still("creeper", "creeper", 12, "ignited:1b,Fuse:10s"),
        "hurt big generic 100",
        "hurt small generic 100",
        "tick 9",
        "dump entity:creeper",
        "tick 16",
        "dump mobs blocks:12,-61,0,12,-61,0",
    )
    assert out.of("creeper", "alive") == ["1"]
    assert not out.starting("B ")
    assert 2 <= types(out).count("slime") <= 4
    assert out.of("slime#1", "size", "hp", "noai") == ["2 4.0 1"]


def test_the_sun_the_air_and_water_hurt_those_that_they_should(run):
    out = run(
        "time 6000",
        still("zombie", "zombie", 0),
        still("helmeted", "zombie", 2, "equipment:{head:{id:iron_helmet}}"),
        still("husk", "husk", 4),
        still("cod", "cod", 6, "Air:0s"),
        "block 8 -61 0 water",
        still("blaze", "blaze", 8, y=-61),
        still("golem", "snow_golem", 12),
        "tick 200",
        "dump entities blocks:12,-60,0,12,-60,0",
    )
    assert float(out.of("zombie", "hp")[0]) < 20
    assert out.of("helmeted", "hp") == out.of("husk", "hp") == ["20.0"]
    assert not out.of("cod", "hp")
    assert not out.of("blaze", "hp")
    assert "minecraft:snow[" in out.starting("B ")[0]


def test_animals_breed_and_their_young_grow_up(run):
    out = run(
        STEVE,
        still("a", "cow", 0),
        still("b", "cow", 2),
        still("calf", "cow", 4, "Age:-5"),
        "love a Steve",
        "love b Steve",
        "dump mob:a",
        "breed a b",
        "dump mobs",
        "tick 6",
        "dump mob:calf",
        moving=True,
    )
    assert out.of("a", "love", "age") == ["600 0", "0 6000"]
    assert out.of("cow#1", "age") == ["-24000"]
    assert out.of("calf", "baby") == ["1", "0"]


@needs_captures
def test_a_hand_shears_milks_dyes_feeds_names_saddles_and_leads(run):
    out = run(
        STEVE,
        still("sheep", "sheep", 0),
        still("cow", "cow", 1),
        still("pig", "pig", -1),
        still("golem", "iron_golem", 2, "Health:50f"),
        still("cod", "cod", -2),
        "tick 1",
        *use("red_dye", "sheep"),
        *use("shears", "sheep"),
        *use("wheat", "cow"),
        *use("name_tag[custom_name=Daisy]", "cow"),
        *use("saddle", "pig"),
        *use("lead", "pig"),
        *use("iron_ingot", "golem"),
        *use("bucket", "cow"),
        "dump inventory:Steve",
        *use("water_bucket", "cod"),
        "dump inventory:Steve mobs entities nbt:sheep nbt:cow",
        options=PACKED,
    )
    text = "\n".join(out.lines)
    assert all(
        item in text for item in ("red_wool", "milk_bucket", "cod_bucket", 'CustomName:"Daisy"')
    )
    assert "Sheared:1b" in saved(out, "sheep")[0]
    assert out.of("cow", "love") == ["600"]
    assert out.of("pig", "leash", "equip") == ["Steve saddle:minecraft:saddle*1"]
    assert out.of("golem", "hp")[0] == "75.0"
    assert not out.of("cod", "hp")


def test_an_armour_stand_is_dressed_by_hand_and_breaks_at_the_second_hit(run):
    out = run(
        STEVE,
        "spawn stand armor_stand 0.5 -60 0.5",
        "tick 10",
        *use("iron_helmet", "stand center"),
        "dump nbt:stand",
        "attack Steve stand",
        "tick 1",
        "dump entity:stand",
        "attack Steve stand",
        "dump entities",
    )
    assert 'head:{count:1,id:"minecraft:iron_helmet"}' in saved(out, "stand")[0]
    assert out.of("stand", "alive") == ["1"]
    dropped = "".join(line for line in out.starting("E item"))
    assert "iron_helmet" in dropped
    assert "armor_stand" in dropped


def test_a_hen_lays_and_falls_slowly(run):
    out = run(
        "spawn hen chicken 0.5 -40 0.5 0 0 {EggLayTime:500}",
        "tick 20",
        "dump entity:hen",
        "tick 200",
        "dump entity:hen",
        moving=True,
    )
    assert float(out.of("hen", "pos")[0].split(",")[1]) > -44
    assert out.of("hen", "og", "hp")[1] == "1 4.0"


@needs_captures
def test_every_mob_lives_dies_and_survives_a_snapshot(tmp_path):
    kinds = json.loads((ROOT / "sim/data/tables/entity_attributes.json").read_text())
    kinds = [kind for kind in kinds if kind not in ("*", "player", "ender_dragon")]
    absurd = "{Age:2147483647,Size:2147483647,size:-9,Variant:-1,Color:99b,Fuse:-1s,Invul:-5,ForcedAge:-2147483648,leash:[I;0,0,2147483647]}"
    session = write_session(
        tmp_path / "s",
        "fill -16 63 -16 31 63 31 obsidian",
        "fill -16 64 -16 31 64 -4 water",
        *(f"summon {kind} {i % 10 * 4 - 14} 65 {i // 10 * 4 - 14}" for i, kind in enumerate(kinds)),
        query("execute if entity @e[type=cow]", 1),
        12,
        "kill @e",
        22,
        *(
            f"summon {kind} {i % 10 * 4 - 14} 65 {i // 10 * 4 - 14} {absurd}"
            for i, kind in enumerate(kinds)
            if "cube" not in kind and kind != "slime"
        ),
        2,
    )
    whole = result("replay", session, *PACKED)
    assert whole["digest"] == result("replay", session, *PACKED, "--reload-every=5")["digest"]
