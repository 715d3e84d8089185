"""The table of every block, item and entity against every way in which it can act."""

import json
import subprocess
import sys
from collections import defaultdict

import pytest
from support import CAPTURES, ROOT, needs_captures

TABLES = ROOT / "scripts/tables"
# The game's classes of block that add nothing but a shape, a look or a way of being placed.
PLAIN_CLASSES = """Air Barrier Chain CryingObsidian EndPortalFrame EndRod GlazedTerracotta
HalfTransparent HeavyCore MangroveRoots Mud Powered RotatedPillar Slab SoulSand StainedGlass
StructureVoid TintedGlass Transparent WaterloggedTransparent WeatheringCopperChain
WeatheringCopperFull WeatheringCopperGrate WeatheringCopperSlab"""


def python(*arguments):
    return subprocess.check_output([sys.executable, "-B", *arguments], text=True, cwd=TABLES)


@pytest.fixture(scope="module")
def cells():
    lines = python("coverage_page.py", "--cells").splitlines()
    return [line.split("\t") for line in lines]


def test_the_page_is_current():
    assert python("coverage_page.py") == (ROOT / "docs/coverage.md").read_text()


def test_every_unsupported_cell_has_a_reason_of_its_own(cells):
    assert not [cell for cell in cells if cell[5] == "It has no rule."]


def test_a_name_decides_nothing(cells):
    status = {(name, way): status for _, name, _, way, status, _ in cells}
    assert status["bamboo", "bone_meal"] == status["netherite_hoe", "harmed"] == "implemented"
    assert status["bamboo_door", "bone_meal"] == "the game does nothing"
    assert status["netherite_upgrade_smithing_template", "harmed"] == "the game does nothing"


def test_a_block_that_is_in_no_group_is_unsupported_in_every_way():
    script = """
import block_groups, coverage_page
del block_groups.BLOCK_GROUPS["plain block"]
print(*{cell.status for cell in coverage_page.cells() if cell[:2] == ("block", "stone")})
"""
    assert python("-c", script) == "unsupported\n"


@needs_captures
def test_the_groups_agree_with_the_games_classes(cells):
    group = {name: group for subject, name, group, *_ in cells if subject == "block"}
    by_class = defaultdict(set)
    for block in json.loads((CAPTURES / "data/block_classes.json").read_text())["blocks"]:
        by_class[block["class"].removesuffix("Block")].add(group[block["name"]])
    plain = {name for name, groups in by_class.items() if "plain block" in groups}
    assert plain == {"", *PLAIN_CLASSES.split()}
    # Only water takes bone meal.
    assert [name for name, groups in by_class.items() if len(groups) > 1] == ["Liquid"]
