"""The saves that the game wrote pass in any window, under any name, and with a region missing.

The suite checks them whole. Set SIMCTL_WINDOWS to try more windows of each.
"""

import os
import random

import pytest
from corpus.regions import read_region
from support import CAPTURES, needs_captures

from goldens.saves import REGIONS, VANILLA, copy_of, scores

pytestmark = needs_captures

WORLDS = ["spawn-b", "spawn-b-fresh", "spawn-b-village", "wide", "nether", "endcity"]
SAVES = [
    *(f"worlds/26.2-{name}" for name in WORLDS),
    "more-worlds/monument-bastions",
    *(f"more-worlds/timelapse/tick-{tick}" for tick in (11198, 12977, 13765, 15565)),
]
WINDOWS = int(os.environ.get("SIMCTL_WINDOWS", "2"))


def windows_of(save, draws):
    """Each holds a full chunk, and is up to 10 chunks wide."""
    regions = sorted(save.glob("dimensions/*/*/region/*.mca"))
    full = {}
    for _ in range(WINDOWS):
        while True:
            region = draws.choice(regions)
            if region not in full:
                chunks = read_region(region).values()
                full[region] = [each for each in chunks if each["Status"].value == "minecraft:full"]
            if full[region]:
                break
        chunk = draws.choice(full[region])
        width, depth = draws.choices([0, 1, 2, 4, 4, 6, 9], k=2)
        x = chunk["xPos"].value - draws.randint(0, width)
        z = chunk["zPos"].value - draws.randint(0, depth)
        yield region.parts[-3], f"{x},{z}:{x + width},{z + depth}"


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", SAVES)
def test_a_true_save_passes_in_any_window(name):
    for dimension, area in windows_of(CAPTURES / name, random.Random(name)):
        found = scores(CAPTURES / name, *VANILLA, "--dimension", dimension, f"--area={area}")
        assert found[f"{dimension} blocks"]["verdict"] == "match"


@pytest.mark.slow
def test_a_true_save_passes_under_another_name_with_regions_missing(tmp_path):
    save = copy_of(CAPTURES / "worlds/26.2-spawn-b", tmp_path)
    for region in ("r.-1.-1.mca", "r.0.0.mca"):
        (save / REGIONS / region).unlink()
    assert scores(save, *VANILLA)["overworld blocks"]["verdict"] == "match"
