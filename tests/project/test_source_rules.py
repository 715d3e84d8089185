"""The floor plan's include rule, and the ban on whatever could make two runs differ."""

import re
import subprocess

import pytest
from support import ROOT

FLOORS = [
    "include",
    "sim/base",
    "sim/data",
    "sim/world",
    "sim/light",
    "sim/movement",
    "sim/spawning",
    "sim/item",
    "sim/level",
    "sim/explosion",
    "sim/blocks",
    "sim/entity",
    "sim/environment",
    "sim/command",
    "sim/tick",
    "worldgen/noise",
    "worldgen/density",
    "worldgen/biome",
    "worldgen/terrain",
    "worldgen/features",
    "worldgen/structures",
    "worldgen/ladder",
    "corpus",
    "replay",
    "goldens",
    "cli",
]
UNSTEADY = (
    r"s?rand(om|_r)?|[dlm]rand48|g_rand\w*|getrandom|time|clock\w*|gettimeofday|g_get_\w+_time|g_date_time\w*|getpid"
    r"|strcoll|strxfrm|setlocale|g_utf8_collate\w*|qsort\w*|g_(ptr_)?array_sort\w*|fmaf?"
    r"|(sin|cos|tan|asin|acos|atan2?|exp|log|pow|cbrt|hypot)f?"
)
PRINTING = r"printf|puts|putchar|perror|exit|_exit|g_print\w*|getenv|g_getenv"


def floor_of(path):
    return next(i for i, floor in enumerate(FLOORS) if path.startswith(floor + "/"))


def upward_includes(path, text):
    included = re.findall(r'#include "(\w+/[^"]+)"', text)
    return [name for name in included if floor_of(name) > floor_of(path)]


def calls(names, text):
    code = re.sub(r'"(\\.|[^"\\\n])*"|//.*', "", text)
    return [found.group(1) for found in re.finditer(rf"(?<![\w.>])({names})\s*\(", code)]


def sources(*folders):
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.[ch]")]
    assert paths
    return [(path.relative_to(ROOT).as_posix(), path.read_text()) for path in paths]


ENGINE = ("sim", "worldgen", "corpus", "replay", "goldens")


def test_a_folder_includes_only_from_those_below_it():
    assert not [
        (path, found)
        for path, text in sources("include", *ENGINE, "cli")
        if (found := upward_includes(path, text))
    ]


@pytest.mark.parametrize("banned", [UNSTEADY, PRINTING], ids=["unsteady", "printing"])
def test_the_libraries_make_no_banned_call(banned):
    assert not [(path, found) for path, text in sources(*ENGINE) if (found := calls(banned, text))]


def test_nothing_is_ordered_by_its_address():
    assert not [
        path for path, text in sources("sim", "worldgen") if re.search(r"\(u?intptr_t\)", text)
    ]


def test_the_libraries_have_no_mutable_globals():
    archives = sorted((ROOT / "build").glob("libsimctl_*.a"))
    symbols = subprocess.check_output(["objdump", "-t", *archives], text=True)
    assert " O .rodata" in symbols
    assert not re.findall(
        r" O \.(?:bss|data(?!\.rel\.ro))\S*\s+\w+ (?!__compound_literal)(\S+)", symbols
    )


def test_the_rules_catch_what_they_are_for():
    assert upward_includes("sim/base/a.c", '#include "corpus/digests/digest.h"') == ["corpus/digests/digest.h"]
    assert upward_includes("include/simctl/a.h", '#include "sim/base/list.h"')
    assert calls(UNSTEADY, "x = rand () + sc_sin(1) + time(0); // qsort(") == ["rand", "time"]
