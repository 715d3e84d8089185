"""A seeded obstacle course, random keys to play on it, and simctl's run over it."""

import json
import math
import os
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SCRATCH = ROOT / "build/differential"

PLOT, PLOTS, HEIGHT, GROUND, LAP_TICKS = 6, 8, 16, 5, 100
SIDE = PLOT * PLOTS
FORWARD, BACK, LEFT, RIGHT, JUMP, SNEAK, SPRINT = (1 << bit for bit in range(7))
GEAR = ("speed", "slowness", "jump_boost", "levitation", "slow_falling", "depth_strider")
FLOORS = ("stone", "ice", "packed_ice", "blue_ice", "slime_block", "soul_sand")
KINDS = ("floor", "stairs", "ladder", "pool", "stream", "lava", "ledge", "clutter")

Cell = tuple[int, int, int]


class Course:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.blocks: dict[Cell, str] = {}
        self.fill((0, 0, 0), (SIDE - 1, GROUND - 1, SIDE - 1), "stone")
        kinds = [*KINDS] * PLOTS
        self.random.shuffle(kinds)
        for index, kind in enumerate(kinds):
            getattr(self, kind)(index % PLOTS * PLOT, index // PLOTS * PLOT)

    def fill(self, low: Cell, high: Cell, block: str) -> None:
        for x in range(low[0], high[0] + 1):
            for y in range(low[1], high[1] + 1):
                for z in range(low[2], high[2] + 1):
                    self.blocks[x, y, z] = block

    def at(self, x: float, y: float, z: float) -> str:
        return self.blocks.get((math.floor(x), math.floor(y), math.floor(z)), "air")

    def within(self, low: list[float], high: list[float]) -> Iterator[str]:
        xs, ys, zs = (
            range(math.floor(a), math.floor(b) + 1) for a, b in zip(low, high, strict=True)
        )
        return (self.at(x, y, z) for x in xs for y in ys for z in zs)

    def floor(self, x: int, z: int) -> None:
        for half in (0, 3):
            block = self.random.choice(FLOORS)
            self.fill((x + half, GROUND - 1, z), (x + half + 2, GROUND - 1, z + 5), block)

    def stairs(self, x: int, z: int) -> None:
        for step in range(3):
            y = GROUND + step
            self.fill((x + step, y, z + 1), (x + 4, y, z + 4), "stone")
            self.fill((x + step, y, z + 1), (x + step, y, z + 4), "oak_stairs[facing=east]")

    def ladder(self, x: int, z: int) -> None:
        self.fill((x + 1, GROUND, z + 2), (x + 4, GROUND + 3, z + 3), "stone")
        self.fill((x + 1, GROUND, z + 1), (x + 4, GROUND + 3, z + 1), "ladder[facing=north]")
        self.fill((x + 1, GROUND, z + 4), (x + 4, GROUND + 3, z + 4), "ladder[facing=south]")

    def pool(self, x: int, z: int) -> None:
        self.fill((x, 1, z), (x + 5, GROUND - 1, z + 5), "water")

    def stream(self, x: int, z: int) -> None:
        for level in range(1, 6):
            water = f"water[level={level}]"
            self.fill((x + level, GROUND - 1, z + 1), (x + level, GROUND - 1, z + 4), water)
        self.fill((x, GROUND - 1, z + 1), (x, GROUND + 2, z + 2), "water[level=8]")

    def lava(self, x: int, z: int) -> None:
        self.fill((x + 1, GROUND - 2, z + 1), (x + 4, GROUND - 1, z + 4), "lava")

    def ledge(self, x: int, z: int) -> None:
        self.fill((x + 2, GROUND, z + 2), (x + 4, GROUND + 2, z + 4), "stone")

    def clutter(self, x: int, z: int) -> None:
        for _ in range(12):
            block = self.random.choice(["stone_slab"] * 5 + ["stone", "oak_fence", "cobweb"])
            self.blocks[x + self.random.randrange(6), GROUND, z + self.random.randrange(6)] = block

    def lap(self) -> str:
        """A start on top of whatever is there, gear, and each tick's keys and look."""
        dice = self.random
        x, z = (dice.randrange(4, SIDE - 4) for _ in range(2))
        y = 1.5 + max(y for y in range(HEIGHT) if self.at(x, y, z) != "air")
        gear = [dice.randint(1, 3) * (dice.random() < 0.08) for _ in GEAR]
        has_elytra = dice.random() < 0.08
        dolphin_ticks = 60 * (dice.random() < 0.06)
        words = [x + 0.5, y + 12 * has_elytra, z + 0.5, *gear, dolphin_ticks, int(has_elytra)]
        chances = {FORWARD: 0.8, BACK: 0.1, LEFT: 0.2, RIGHT: 0.2, JUMP: 0.25, SNEAK: 0.15}
        keys, yaw, pitch, turn = 0, dice.uniform(-180, 180), 0.0, 0.0
        for _ in range(LAP_TICKS):
            if dice.random() < 0.12:
                keys = sum(key for key, odds in chances.items() if dice.random() < odds)
                keys |= SPRINT * (dice.random() < 0.4)
                turn, pitch = dice.gauss(0, 5), dice.uniform(-70, 70)
            yaw += turn
            words += [keys, round(yaw, 3), round(pitch, 3)]
        return " ".join(map(str, words))

    def write(self, folder: Path, ticks: int) -> None:
        """course.txt is for the runner, and terrain.json for the other implementation."""
        folder.mkdir(parents=True, exist_ok=True)
        palette = ["air", *sorted(set(self.blocks.values()))]
        cells = [
            palette.index(self.at(x, y, z))
            for y in range(HEIGHT)
            for z in range(SIDE)
            for x in range(SIDE)
        ]
        terrain = {"side": SIDE, "height": HEIGHT, "palette": palette, "cells": cells}
        (folder / "terrain.json").write_text(json.dumps(terrain))
        laps = [self.lap() for _ in range(math.ceil(ticks / LAP_TICKS))]
        words = [SIDE, HEIGHT, len(palette), *palette, *cells, len(laps), *laps]
        (folder / "course.txt").write_text("\n".join(map(str, words)))


def build_runner(folder: Path) -> Path:
    """Against the public headers alone, as an outside program would be."""
    runner = folder / "runner"
    needs = ["glib-2.0", "libcjson", "libcrypto", "libzip", "libdeflate"]
    libraries = subprocess.check_output(["pkg-config", "--libs", *needs], text=True).split()
    sources = [HERE / "runner.c", ROOT / "build/libsimctl_sim.a"]
    compiler = [os.environ.get("CC", "cc"), "-O2", f"-I{ROOT / 'include'}"]
    subprocess.run([*compiler, *sources, *libraries, "-lm", "-o", runner], check=True)
    return runner


def trace(folder: Path) -> Path:
    """Plays the course under Java's rules, and writes the state after each tick."""
    path = folder / "trace.jsonl"
    with path.open("w") as out:
        subprocess.run(
            [build_runner(folder), "java", folder / "course.txt"], stdout=out, check=True
        )
    return path
