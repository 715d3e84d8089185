"""Checking a save, against generating the same chunks, and against checking a tenth of them."""

import json
import shutil
import subprocess
from pathlib import Path

from overheads import Overhead, overhead
from timing import SCRATCH, SIMCTL, Command, Settings, cpu_seconds, generation

# What a check costs depends on the land, so the small saves are the nine parts of the large one.
SMALL_SIDE, PARTS_ALONG = 21, 3
LARGE_SIDE = SMALL_SIDE * PARTS_ALONG

# The save's 675 full chunks fill this square but for one.
TRUE_SAVE, TRUE_SEED, TRUE_AREA = "worlds/26.2-spawn-b", "8937560540281452535", "-17,-16:8,9"


def making(settings: Settings, side: int, x: int = 0, z: int = 0, threads: int = 1) -> Command:
    words = [
        word for word in generation(settings, side, threads=threads) if "--area=" not in str(word)
    ]
    return [*words, f"--area={x},{z}:{x + side - 1},{z + side - 1}"]


def write_save(settings: Settings, side: int, x: int = 0, z: int = 0) -> Path:
    """The save names its rings but not its order, so the check has to search for that."""
    save = SCRATCH / f"shuffled-{side}-{x}-{z}"
    # --overwrite would refuse a save that no longer shows that simctl wrote it.
    shutil.rmtree(save, ignore_errors=True)
    options: Command = ["--order=shuffle:7", "--world", save]
    subprocess.check_output([*making(settings, side, x, z, threads=2), *options])
    provenance = save / "simctl.json"
    provenance.write_text(json.dumps({"rings": json.loads(provenance.read_text())["rings"]}))
    return save


def checking(settings: Settings, save: Path) -> Command:
    return [SIMCTL, "check", save, "--pack", settings.pack, "--threads=1"]


def measure_true_save(settings: Settings) -> Overhead:
    gen: Command = [SIMCTL, "gen", "--seed", TRUE_SEED, "--pack", settings.pack, "--threads=1"]
    commands = checking(settings, settings.captures / TRUE_SAVE), [*gen, f"--area={TRUE_AREA}"]
    rounds = [cpu_seconds(*commands) for _ in range(settings.rounds)]
    return overhead([check / made for check, made in rounds], "generating its chunks")


def measure(settings: Settings) -> dict[str, Overhead]:
    """A check that does not pass stops the benchmark, since it may have done less work."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    starts = range(0, LARGE_SIDE, SMALL_SIDE)
    corners = [(x, z) for x in starts for z in starts]
    commands = [
        checking(settings, write_save(settings, LARGE_SIDE)),
        making(settings, LARGE_SIDE),
        *(checking(settings, write_save(settings, SMALL_SIDE, *corner)) for corner in corners),
        *(making(settings, SMALL_SIDE, *corner) for corner in corners),
    ]
    parts = len(corners)
    # Each round has the times of the small checks, their generation, the large check and its own.
    rounds = [
        (sum(times[2 : 2 + parts]), sum(times[2 + parts :]), times[0], times[1])
        for times in (cpu_seconds(*commands) for _ in range(settings.rounds))
    ]
    rows = {
        "check_small": overhead([times[0] / times[1] for times in rounds], "generating its chunks"),
        "check_large": overhead([times[2] / times[3] for times in rounds], "generating its chunks"),
        "check_growth": overhead(
            [times[2] / times[0] * 10 for times in rounds], "the check of a tenth"
        ),
    }
    if (settings.captures / TRUE_SAVE).is_dir():
        rows["check_true_save"] = measure_true_save(settings)
    return rows
