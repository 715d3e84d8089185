"""What blasts, ticks, entities, light and a flood cost, and how that grows at ten times the size."""

import json
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from timing import ROOT, SCRATCH, Settings

TIMER = ROOT / "build/session_times"
BLASTS = 240
RANDOM_TICKS = 200
FLOOD_TICKS = 400
CLOCK_TICKS = 20_000
ENTITIES, ENTITY_TICKS = 1000, 200

Steps = list[tuple[int, str]]


@dataclass(frozen=True)
class Work:
    world: str
    steps: Steps
    ticks: int  # none, to time the lighting
    units: int = 1


@dataclass(frozen=True)
class Cost:
    """Medians of the rounds. `growth` is 1 if ten times the work takes ten times as long."""

    milliseconds: float
    lowest: float
    highest: float
    growth: float
    unit: str

    def __str__(self) -> str:
        return (
            f"{self.milliseconds:.3g} ms {self.unit} ({self.lowest:.3g} to {self.highest:.3g}); "
            f"ten times the work costs {self.growth * 10:.1f} times as much"
        )


def loading(width: int, depth: int) -> Steps:
    """In chunks."""
    rows = [f"forceload add {x * 16} 0 {x * 16} {depth * 16 - 1}" for x in range(width)]
    return [(0, command) for command in ["gamerule max_block_modifications 60000000", *rows]]


def blasts(radius: int, at_once: int, scale: int) -> Work:
    """Each on fresh dirt, in a chunk of its own. Nothing drops, so no item's ticks are counted."""
    width, at_once = BLASTS * scale // 24, at_once if at_once == 1 else at_once * scale
    steps = [*loading(width, 24), (0, "gamerule block_drops false")]
    steps += [(0, "gamerule random_tick_speed 0"), (0, f"fill 0 56 0 {width * 16 - 1} 63 383 dirt")]
    data = f"{{fuse:0,explosion_power:{radius}}}"
    for i in range(BLASTS * scale):
        steps.append(
            (1 + i // at_once, f"summon tnt {i // 24 * 16 + 8} 64 {i % 24 * 16 + 8} {data}")
        )
    return Work("void", steps, steps[-1][0] + 1, BLASTS // (1 if at_once == 1 else 24))


def random_ticks(scale: int) -> Work:
    return Work("flat", loading(21 * scale, 21), RANDOM_TICKS, RANDOM_TICKS)


def clock(scale: int) -> Work:
    """Two observers that face each other drive a line of redstone wire and a piston."""
    commands = [
        "gamerule random_tick_speed 0",
        "fill 0 63 0 15 63 0 stone",
        "fill 2 64 0 12 64 0 redstone_wire",
        "setblock 13 64 0 sticky_piston[facing=up]",
        "setblock 0 64 0 observer[facing=east]",
        "setblock 1 64 0 observer[facing=west]",
    ]
    steps = [*loading(1, 1), *((0, command) for command in commands)]
    return Work("void", steps, CLOCK_TICKS * scale, CLOCK_TICKS)


def entities(scale: int) -> Work:
    """The area stays the same. They fall, land and lie."""
    kinds = ["item @ {Item:{id:stick}}", "minecart @", "armor_stand @", "tnt @ {fuse:999}"]
    steps = [*loading(21, 21), (0, "gamerule random_tick_speed 0")]
    for i in range(ENTITIES * scale):
        x, z = divmod(i * 10 // scale, 100)
        steps.append((0, "summon " + kinds[i % 4].replace("@", f"{x * 3} -30 {z * 3}")))
    return Work("flat", steps, ENTITY_TICKS, ENTITY_TICKS)


def lighting(scale: int) -> Work:
    """Two rings of chunks are loaded around those that are forced."""
    return Work("generated", loading(21 * scale - 4, 17), 0)


def flood(scale: int) -> Work:
    """The sea's floor gives way in patches, over a cavern with a ledge."""
    end = 64 * scale - 1
    layers = [(0, 50, "stone"), (1, 39, "air"), (41, 50, "water")]
    steps = [*loading(4 * scale, 4), (0, "gamerule random_tick_speed 0")]
    for low, high, block in layers:
        inset = block != "stone"
        steps.append(
            (0, f"fill {+inset} {low} {+inset} {end - inset} {high} {63 - inset} {block} strict")
        )
    steps.append((0, f"fill 1 20 16 {end - 1} 20 47 stone"))
    steps += [
        (1, f"fill {x} 40 {z} {x + 7} 40 {z + 7} air")
        for x in range(4, end, 16)
        for z in range(4, 63, 16)
    ]
    return Work("void", steps, FLOOD_TICKS)


WORKLOADS: dict[str, tuple[Callable[[int], Work], str]] = {
    "blast_4": (partial(blasts, 4, 1), "a blast"),
    "blast_6": (partial(blasts, 6, 1), "a blast"),
    "blasts_24": (partial(blasts, 4, 24), "a tick"),
    "random_ticks": (random_ticks, "a tick"),
    "clock": (clock, "a tick"),
    "entities": (entities, f"a tick of {ENTITIES:,}"),
    "light": (lighting, "for 441 chunks"),
    "flood": (flood, f"for {FLOOD_TICKS} ticks"),
}


def milliseconds(work: Work, settings: Settings) -> float:
    lines = [{"simctl_session": 1, "seed": "1", "world": work.world, "ticks": work.ticks}]
    lines += [{"tick": tick, "run": command} for tick, command in work.steps]
    session = SCRATCH / "living.jsonl"
    session.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    packs = [settings.pack] if settings.pack.exists() else []
    times = subprocess.check_output([TIMER, session, *packs]).split()
    return float(times[work.ticks > 0]) * 1000 / work.units


def build_timer() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    build = ["cmake", "--build", str(ROOT / "build"), "--target", TIMER.name]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)


def measure(settings: Settings) -> dict[str, Cost]:
    build_timer()
    costs = {}
    for name, (make, unit) in WORKLOADS.items():
        # In turn, so that a machine whose speed drifts slows both alike.
        rounds = [
            [milliseconds(make(scale), settings) for scale in (1, 10)]
            for _ in range(settings.rounds)
        ]
        times = [small for small, _ in rounds]
        growth = statistics.median(large / small / 10 for small, large in rounds)
        costs[name] = Cost(statistics.median(times), min(times), max(times), growth, unit)
    return costs
