"""Saves that the game wrote, run onward: what can be judged, and what the game did next."""

import math
from collections import Counter
from functools import cache

import nbtlib
import numpy as np
import pytest
import simctl
from corpus.regions import read_region
from support import CAPTURES, OPTIMISED, PACK, fast, needs_captures, result, write_session

pytestmark = needs_captures

DAY = 24000
BACKUPS = {tick: CAPTURES / f"more-worlds/timelapse/tick-{tick}" for tick in (11198, 12977, 13765)}
FLUIDS = {"minecraft:water", "minecraft:lava", "minecraft:bubble_column"}
GROWING = {"minecraft:vine", "minecraft:mangrove_propagule", "minecraft:sugar_cane"}


def write_lines(path, save, ticks, lines):
    return write_session(path, *lines, load=None, world={"save": str(save)}, seed=None, ticks=ticks)


@pytest.mark.slow
def test_a_day_with_a_player_at_the_spawn_is_judged_away_from_mobs(tmp_path):
    save = CAPTURES / "worlds/26.2-spawn-b"
    level = nbtlib.load(save / "level.dat")["Data"]
    x, y, z = map(int, level["spawn"]["pos"])
    expected = (
        {"block": [x, 300, z], "is": "air"},
        {"block": [x, -64, z], "is": "bedrock"},
        {"block": [x + 70, 20, z], "is": "diorite"},
        {"query": "time query gametime", "is": int(level["Time"]) + DAY},
        # A creeper could have blown up the ground beside the player.
        {"block": [x, y - 3, z], "is": "stone"},
    )
    lines = [{"tick": 0, "join": "Alex"}, *({"tick": DAY, "expect": each} for each in expected)]
    session = write_lines(tmp_path / "day.jsonl", save, DAY, lines)
    judged, masked = result("replay", session, "--pack", PACK, code=3, program=OPTIMISED)["cases"]
    assert judged["verdict"] == "match"
    assert (judged["counts"][0]["compared"], judged["counts"][0]["masked"]) == (4, 1)
    assert "creeper" in masked["reason"]


@cache
def inhabited_times(save):
    chunks = read_region(save / "dimensions/minecraft/overworld/region/r.0.0.mca").values()
    return {
        (chunk["xPos"].value, chunk["zPos"].value): chunk["InhabitedTime"].value
        for chunk in chunks
        if chunk["Status"].value == "minecraft:full"
    }


def changes(before, after):
    """The blocks that differ in the chunks that were full before, with both states."""
    found = {}
    with simctl.Source(before) as first, simctl.Source(after) as second:
        for place in inhabited_times(before):
            old, new = first.chunk(*place), second.chunk(*place)
            as_old = [old.palette.index(s) if s in old.palette else -1 for s in new.palette]
            for at in map(tuple, np.argwhere(np.array(as_old)[new.blocks] != old.blocks)):
                found[place, at] = old.palette[old.blocks[at]], new.palette[new.blocks[at]]
    return found


def flowed(changed):
    return {(at, new) for at, (old, new) in changed.items() if {old.name, new.name} & FLUIDS}


def grew(changed):
    return Counter(new.name for _, new in changed.values() if new.name in GROWING)


def run_onward(folder, start, end, ticks_of_chunk, *commands):
    """Each chunk ticks for the last so many ticks. Returns the world that the run writes."""
    lines = [{"tick": 0, "run": command} for command in commands]
    for (x, z), ticks in sorted(ticks_of_chunk.items(), key=lambda item: -item[1]):
        if ticks:
            lines.append({"tick": end - start - ticks, "run": f"forceload add {x * 16} {z * 16}"})
    folder.mkdir()
    session = write_lines(folder / "session.jsonl", BACKUPS[start], end - start, lines)
    fast("replay", session, "--pack", PACK, "--world", folder / "world")
    return folder / "world"


def is_within_chance(count, other, share=1.0):
    return abs(count - share * other) <= 3 * math.sqrt(count + share**2 * other)


def test_the_earliest_backup_runs_to_the_next(tmp_path):
    # Where the players went is not recorded, but how long one was near each chunk is.
    before, after = BACKUPS[11198], BACKUPS[12977]
    near = {at: inhabited_times(after)[at] - old for at, old in inhabited_times(before).items()}
    world = run_onward(tmp_path / "run", 11198, 12977, near)
    ours, games = changes(before, world), changes(before, after)
    assert flowed(ours) == flowed(games)
    assert is_within_chance(grew(games).total(), grew(ours).total())
    for name in "weather", "world_clocks":
        file = f"data/minecraft/{name}.dat"
        assert nbtlib.load(world / file) == nbtlib.load(after / file)
    # The ticks that were pending there have run, and the others still wait.
    fast("diff", after, world, "--common", "--layers=ticks", "--area=0,0:9,5")

    hasty = run_onward(tmp_path / "hasty", 11198, 12977, near, "gamerule random_tick_speed 4096")
    assert not is_within_chance(grew(games).total(), grew(changes(before, hasty)).total())


@pytest.mark.slow
def test_what_flowed_and_grew_before_the_third_backup_does_so_here(tmp_path):
    # Here the players were longer in range of the chunks, but for an unknown share of the time.
    before, after = BACKUPS[12977], BACKUPS[13765]
    always = dict.fromkeys(inhabited_times(before), 13765 - 12977)
    ours = changes(before, run_onward(tmp_path / "run", 12977, 13765, always))
    games = changes(before, after)
    assert len(flowed(games)) == 758
    assert flowed(games) <= flowed(ours)
    share = grew(games).total() / grew(ours).total()
    assert share <= 1
    assert all(is_within_chance(grew(games)[name], grew(ours)[name], share) for name in GROWING)
