"""Seeded random sessions. SIMCTL_RANDOM_SESSIONS sets how many of each kind are run."""

import json
import os
import random
import re
import subprocess

import pytest
from support import ENVIRONMENT, OPTIMISED, ROOT, SANITIZED, write_session

COUNT = int(os.environ.get("SIMCTL_RANDOM_SESSIONS", 25))
SANITIZED_ONE_IN = 25
BLOCKS = [
    name
    for name, row in json.loads((ROOT / "sim/data/tables/blocks.json").read_text()).items()
    if row.get("collision") != 1 or "block_entity" in row or "properties" in row
]
PARTS = [
    *(
        f"{name}[facing={side}]"
        for name in ("piston", "sticky_piston", "observer")
        for side in ("up", "down", "east", "north")
    ),
    *["redstone_wire", "redstone_block", "slime_block", "stone"] * 3,
    *[
        "honey_block",
        "redstone_torch",
        "repeater",
        "comparator",
        "sand",
        "water",
        "rail",
        "powered_rail",
        "detector_rail",
        "oak_pressure_plate",
        "note_block",
        "cobweb",
        "tripwire",
        "composter",
        "oak_trapdoor",
    ],
    *(
        f"{name}{{Items:[{{Slot:0b,id:melon,count:9}}]}}"
        for name in ("hopper", "dropper", "barrel")
    ),
]
ENTITIES = [
    "item @ {Item:{id:stick}}",
    "minecart @ {Motion:[.3d,0d,0d],Passengers:[{id:pig}]}",
    "hopper_minecart @",
    "armor_stand @",
    "oak_boat @",
    "falling_block @",
]
LIQUIDS = [
    "water",
    "lava",
    "water",
    "air",
    "stone",
    "sponge",
    "ice",
    "soul_sand",
    "magma_block",
    "sand",
    "red_concrete_powder",
    "oak_slab[waterlogged=true]",
    "kelp",
    "oak_planks",
]
TINDER = [
    "tnt",
    "tnt",
    "fire",
    "redstone_block",
    "oak_leaves",
    "sand",
    "water",
    "white_wool",
    "dirt",
]
CHARGES = [
    "tnt @ {fuse:3}",
    "tnt @ {fuse:9,explosion_power:2}",
    "tnt_minecart @ {fuse:4}",
    "end_crystal @",
    "fireball @ {Motion:[0d,-1d,0d]}",
    "lightning_bolt @",
    *ENTITIES,
]
KINDS = {
    "machine": (PARTS, ENTITIES),
    "flood": (LIQUIDS, ENTITIES),
    "blast": (TINDER, CHARGES),
    "anything": (PARTS * 8 + BLOCKS, ENTITIES),
}


def random_steps(dice, blocks, entities):
    def place():
        return f"{dice.randrange(-3, 3)} {dice.randrange(64, 67)} {dice.randrange(-2, 2)}"

    steps = ["forceload remove all", "forceload add -1 -1 0 0", "fill -8 63 -8 8 63 8 obsidian"]
    steps.append(f"gamerule random_tick_speed {dice.choice([0, 3, 500])}")
    steps.append("gamerule fire_spread_radius_around_player -1")
    for _ in range(30):
        steps += [f"setblock {place()} {dice.choice(blocks)}" for _ in range(4)]
        steps += ["summon " + dice.choice(entities).replace("@", place()), dice.randrange(3)]
    return [*steps, 30]


def replay(program, session, *options):
    """A session that meets something unsupported still has its digests."""
    run = session.with_suffix(".run")
    command = [program, "replay", session, "--threads=1", "-o", run, "--digests-only", *options]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
    assert done.returncode in (0, 3), f"{session}: {done.stderr[-2000:]}"
    text = run.read_text()
    run.unlink()
    return text


@pytest.mark.parametrize("kind", KINDS)
def test_they_run_the_same_twice_traced_and_restored(tmp_path, kind):
    for seed in range(COUNT):
        dice = random.Random(f"{kind} {seed}")
        steps = random_steps(dice, *KINDS[kind])
        # Only the newest version has every block.
        game = "26.3" if kind == "anything" else "26.2"
        session = write_session(tmp_path / f"{seed}.jsonl", *steps, seed=str(seed), game=game)
        ticks = sum(step for step in steps if isinstance(step, int))
        program = SANITIZED if seed % SANITIZED_ONE_IN == 0 else OPTIMISED
        plain = replay(OPTIMISED, session)
        assert '"layer":"entities"' in plain and '"layer":"blocks"' in plain
        assert replay(program, session, "--trace", session.with_suffix(".trace")) == plain, session
        assert replay(program, session, f"--reload-every={dice.randrange(5, ticks)}") == plain, (
            session
        )


CHANGES = [
    "setblock 0 64 0 spawner{Delay:5s}",
    "data merge block 0 64 0 {Delay:7s}",
    "data merge block 0 64 0 {SpawnData:{entity:{id:pig}}}",
    "setblock 1 64 0 barrel{CustomName:a}",
    "setblock 1 64 0 air",
    "setblock 1 64 0 barrel{CustomName:b}",
    "setblock 2 64 0 barrel",
    "item replace block 2 64 0 container.0 with stick 2",
    "clone 2 64 0 2 64 0 3 64 0",
    "setblock 2 63 0 hopper",
    "setblock 4 64 0 oak_sign",
    'data merge block 4 64 0 {front_text:{messages:[a,"","",""]}}',
    "setblock 5 64 0 furnace{Items:[{Slot:0b,id:sand},{Slot:1b,id:coal}]}",
    "setblock 1 64 0 glowstone",
]


def test_the_timeline_has_the_digests_that_a_chunk_has_from_scratch(tmp_path):
    """A recording remembers digests, and the chunks at the end of a run do not."""
    steps = [step for command in CHANGES for step in (1, command)]
    session = write_session(tmp_path / "s.jsonl", *steps)
    layers = set()
    for tick in range(1, len(CHANGES) + 1):
        text = replay(OPTIMISED, session, f"--until={tick}")
        chunk = re.search(r"chunk minecraft:overworld 0 0 \w+\n((  .*\n)+)", text)[1]
        for moved in json.loads(re.findall(r"(?m)^  tick (.*)", text)[-1])["digests"]:
            # Waiting ticks are counted from the start in one, and from the end in the other.
            if moved["chunk"] == [0, 0] and moved["layer"] != "ticks":
                assert re.search(rf"  {moved['layer']} .*{moved['digest']}", chunk), tick
                layers.add(moved["layer"])
    assert replay(SANITIZED, session, "--reload-every=1") == text
    assert layers >= {"blocks", "block_entities", "heightmaps", "block_light", "sky_light"}


NUMBERS = ["2147483647", "-2147483648", "-1", "0", "1e300d", "-1e300d", "32767s"]
HOLDERS = {
    "comparator[facing=west,powered=true]": "OutputSignal",
    "hopper": "TransferCooldown",
    "furnace": "lit_time_remaining lit_total_time cooking_time_spent cooking_total_time",
    "spawner": "Delay MinSpawnDelay MaxSpawnDelay SpawnRange RequiredPlayerRange MaxNearbyEntities",
    "command_block": "SuccessCount",
    "chiseled_bookshelf": "last_interacted_slot",
    "crafter": "crafting_ticks_remaining triggered",
    "moving_piston": "facing progress",
    "lectern[has_book=true]": "Page",
}
CREATURES = {
    "tnt": "fuse",
    "item": "Age PickupDelay Health",
    "falling_block": "Time",
    "pig": "Health DeathTime Age",
    "oak_boat": "",
    "tnt_minecart": "fuse",
    "furnace_minecart": "PushX PushZ Fuel",
    "fireball": "acceleration_power",
    "snowball": "",
}


@pytest.mark.parametrize("number", NUMBERS)
def test_no_number_in_a_block_or_an_entity_breaks_the_engine(tmp_path, number):
    steps = ["fill -9 63 -9 30 63 30 obsidian", {"join": "Alex", "at": [0, 64, -5]}]
    for row, (block, fields) in enumerate(HOLDERS.items()):
        data = ",".join(f"{field}:{number}" for field in fields.split())
        steps.append(f"setblock 0 64 {row * 2} {block}{{{data}}}")
        reader = "redstone_wire" if "comparator" in block else "comparator[facing=west]"
        steps += [f"setblock 1 64 {row * 2} {reader}", f"setblock 2 64 {row * 2} redstone_wire"]
        steps.append(f"setblock 1 65 {row * 2} stone")
    for row, (entity, fields) in enumerate(CREATURES.items()):
        data = "".join(f"{field}:{number}," for field in f"{fields} Fire fall_distance".split())
        data += (
            f"Rotation:[{number},{number}],Motion:[{number},{number},{number}],Item:{{id:stone}}"
        )
        steps += [f"setblock 20 64 {row * 3} rail", f"summon {entity} 20 64 {row * 3} {{{data}}}"]
    session = write_session(tmp_path / "s.jsonl", *steps, 8, view_distance=2)
    assert json.dumps("minecraft:overworld") in replay(SANITIZED, session)


def test_dust_beside_an_overfull_comparator_is_full(play):
    play(
        "fill 0 63 0 2 63 0 stone",
        "setblock 0 64 0 comparator[facing=west,powered=true]{OutputSignal:900}",
        "setblock 1 64 0 redstone_wire",
        ([1, 64, 0], "redstone_wire[power=15]"),
    )
