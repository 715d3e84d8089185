"""Checking a save, against generating the same chunks, and against checking a tenth of them."""

import shutil
import subprocess
from pathlib import Path

from overheads import Overhead, overhead
from timing import SCRATCH, SIMCTL, Command, Settings, cpu_seconds, generation

SMALL_SIDE, LARGE_SIDE = 20, 63

# The save's 675 full chunks fill this square but for one.
TRUE_SAVE, TRUE_SEED, TRUE_AREA = "worlds/26.2-spawn-b", "8937560540281452535", "-17,-16:8,9"


def write_save(settings: Settings, side: int) -> Path:
    """Without simctl.json the save does not say its order, so the check has to search for it."""
    save = SCRATCH / f"shuffled-{side}"
    # --overwrite would refuse a save that no longer shows that simctl wrote it.
    shutil.rmtree(save, ignore_errors=True)
    options: Command = ["--order=shuffle:7", "--world", save]
    subprocess.check_output([*generation(settings, side, threads=2), *options])
    (save / "simctl.json").unlink()
    return save


def checking(settings: Settings, save: Path) -> Command:
    return [SIMCTL, "check", save, "--pack", settings.pack, "--threads=1"]


def measure_true_save(settings: Settings) -> Overhead:
    making: Command = [SIMCTL, "gen", "--seed", TRUE_SEED, "--pack", settings.pack, "--threads=1"]
    commands = checking(settings, settings.captures / TRUE_SAVE), [*making, f"--area={TRUE_AREA}"]
    rounds = [cpu_seconds(*commands) for _ in range(settings.rounds)]
    return overhead([check / made for check, made in rounds], "generating its chunks")


def measure(settings: Settings) -> dict[str, Overhead]:
    """A check that does not pass stops the benchmark, since it may have done less work."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    small, large = (write_save(settings, side) for side in (SMALL_SIDE, LARGE_SIDE))
    commands = [
        checking(settings, small),
        generation(settings, SMALL_SIDE),
        checking(settings, large),
        generation(settings, LARGE_SIDE),
    ]
    rounds = [cpu_seconds(*commands) for _ in range(settings.rounds)]
    to_tenfold = 10 * SMALL_SIDE**2 / LARGE_SIDE**2
    rows = {
        "check_small": overhead([times[0] / times[1] for times in rounds], "generating its chunks"),
        "check_large": overhead([times[2] / times[3] for times in rounds], "generating its chunks"),
        "check_growth": overhead(
            [times[2] / times[0] * to_tenfold for times in rounds], "the check of a tenth"
        ),
    }
    if (settings.captures / TRUE_SAVE).is_dir():
        rows["check_true_save"] = measure_true_save(settings)
    return rows
