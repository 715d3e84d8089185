#!/usr/bin/env python3
"""Java movement beside the npm package prismarine-physics. docs/movement.md has the method."""

import shutil
import sys

from compare import Command, Peer, Test, Tick, fetch, main
from course import GROUND, HERE, SCRATCH, SNEAK

PACKAGES = "prismarine-physics@1.11.1 prismarine-block@1.23.0 minecraft-data@3.119.0 vec3@0.2.0"

# The game's sine table is a ten-thousandth of a radian coarse, and its constants are floats.
ROUNDING = 1e-4

# A speed that counts as none, and rounding.
SMALL = 0.003 + ROUNDING


def install() -> Command:
    folder = SCRATCH / "npm"
    folder.mkdir(parents=True, exist_ok=True)
    fetch(folder, "npm", "install", "--prefix=.", "--ignore-scripts", *PACKAGES.split())
    return ["node", shutil.copy(HERE / "prismarine.js", folder)]


def only_level(tick: Tick) -> bool:
    return max(tick.errors[1], tick.errors[4]) <= ROUNDING


def keeps_a_small_axis(tick: Tick) -> bool:
    x, _, z = tick.before["velocity"]
    return (0 < abs(x) < 0.003 or 0 < abs(z) < 0.003) and max(tick.errors) < SMALL


def in_its_liquid(tick: Tick, name: str, side: float) -> bool:
    x, y, z = tick.before["position"]
    half = 0.3 - side
    blocks = tick.course.within([x - half, y + 0.401, z - half], [x + half, y + 1.399, z + half])
    return any(block.startswith(name) for block in blocks)


def sees_other_liquid(tick: Tick) -> bool:
    """The game's test is of the surface against the feet."""
    x, y, z = tick.before["position"]
    for name, side in ("water", 0.001), ("lava", 0.1):
        low, high = [x - 0.299, y + 0.001, z - 0.299], [x + 0.299, y + 1.799, z + 0.299]
        is_near = any(block.startswith(name) for block in tick.course.within(low, high))
        if is_near and not (in_its_liquid(tick, name, side) and tick.either(f"is_in_{name}")):
            return True
    return False


def stands_on_another_block(tick: Tick) -> bool:
    x, y, z = tick.before["position"]
    bearing = tick.course.at(tick.before["support_x"], y - 0.500001, tick.before["support_z"])
    return bool(tick.before["is_on_ground"]) and bearing != tick.course.at(x, y - 1, z)


def rounds_a_corner(tick: Tick) -> bool:
    """The move is longer along z, and a wall is in the way of at least one of the two."""
    start, ends = tick.before["position"], (tick.after["position"], tick.theirs)
    x, z = (max(abs(end[axis] - start[axis]) for end in ends) for axis in (0, 2))
    return z > x and (
        tick.either("hit_x") or tick.hit_a_wall or 0 in (tick.theirs[3], tick.theirs[5])
    )


def only_upright(tick: Tick) -> bool:
    """But for a small axis that it dropped."""
    return max(tick.errors[axis] for axis in (0, 2, 3, 5)) <= SMALL


def wades_in_lava(tick: Tick) -> bool:
    is_shallow = tick.after["position"][1] >= GROUND - 1 / 9 - 0.4
    return tick.either("is_in_lava") and is_shallow and only_upright(tick)


def skips_a_tiny_move(tick: Tick) -> bool:
    is_still = tick.after["position"] == tick.before["position"]
    return is_still and max(tick.errors) ** 2 <= 1e-7


def steps_in_a_jump(tick: Tick) -> bool:
    return tick.after["jump_delay"] == 9 and tick.after["hit_y"] and tick.rise > 0


def sneaks_by_a_drop(tick: Tick) -> bool:
    x, y, z = tick.before["position"]
    below = tick.course.within([x - 0.7, y - 0.5, z - 0.7], [x + 0.7, y - 0.5, z + 0.7])
    return tick.holds(SNEAK) and tick.rise <= 0 and set(below) != {"stone"} and only_level(tick)


CAUSES: dict[str, Test] = {
    "it drops a small x or z alone, where the game drops both together": keeps_a_small_axis,
    "it looks for liquid in the middle of the box, whatever the depth": sees_other_liquid,
    "it has no swimming, or sprinting in water": lambda t: (
        (t.after["is_sprinting"] or t.after["is_swimming"]) and t.either("is_in_water")
    ),
    "it does not sink with the sneak key": lambda t: t.holds(SNEAK) and t.either("is_in_water"),
    "its Depth Strider aims at a speed of 0.7": lambda t: (
        t.after["depth_strider"] and t.either("is_in_water")
    ),
    "its currents have full strength at any depth and slope": lambda t: t.touches("water[level", 1),
    "it slows a sneaker a tick early, and has no low poses": lambda t: (
        (bool(t.after["is_sneaking"]) != t.holds(SNEAK) or t.before["pose"] > 1)
        and (t.either("is_in_lava") or not t.after["is_gliding"])
    ),
    "it bounces as before 26.2, and slime does not slow it": lambda t: t.touches(
        "slime", below=0.6
    ),
    "it reads friction under the middle of the feet": lambda t: (
        stands_on_another_block(t) and only_level(t)
    ),
    "it is slowed by soul sand a whole block below": lambda t: (
        t.touches("soul_sand", below=2) and only_level(t)
    ),
    "it leaps at any wall in lava": lambda t: t.either("is_in_lava") and t.theirs[4] == 0.3,
    "it has no rule for shallow lava": wades_in_lava,
    "it always moves along x before z": rounds_a_corner,
    "it settles after a step up, as before 1.21": lambda t: (
        t.stepped_up and t.theirs[1] < t.after["position"][1]
    ),
    "it finds a sneaker's edge by whole blocks": sneaks_by_a_drop,
    "it steps otherwise in the first tick of a jump": steps_in_a_jump,
    "it makes a blocked move however short": skips_a_tiny_move,
    "it lets a slow fall stall in water": lambda t: (
        t.after["velocity"][1] == -0.003 and only_upright(t)
    ),
}

PEER = Peer("prismarine-physics 1.11.1", install, ROUNDING, CAUSES)

if __name__ == "__main__":
    sys.exit(main(PEER))
