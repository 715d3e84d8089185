"""The rules of docs/design.md that no compiler enforces."""

import re
import subprocess

import pytest
from c_source import code_of, nested_conditionals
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
    "sim/loot",
    "sim/explosion",
    "sim/blocks",
    "sim/entity",
    "sim/environment",
    "sim/reach",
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

# What changes a level, and so belongs behind sc_apply_input and the simulation's own tick.
CHANGING = (
    r"sc_(set|remove|destroy|use|break)_block|sc_paste|sc_start_test|sc_apply_test_input|sc_run_tick"
    r"|sc_entity_(spawn|load|mount|discard|set_pos)|sc_(force_chunks|add_ticket|overrule_tickets)"
)
ASSIGNING = r"\b(?:level|server)->[\w.>\[\]-]+ [-+|]?= "
TESTING_A_MESSAGE = r"\b(?:g_str_\w+|strn?cmp|strstr|g_regex\w+)\([^;{]*[.>]message\b"
FREEING_A_LIST = r"\bg_free\([^;]*[.>]items\)"


def floor_of(path):
    return next(i for i, floor in enumerate(FLOORS) if path.startswith(floor + "/"))


def upward_includes(path, text):
    included = re.findall(r'#include "(\w+/[^"]+)"', text)
    return [name for name in included if floor_of(name) > floor_of(path)]


def calls(names, text):
    code = code_of(text)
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


def matches(pattern, *folders):
    found = ((path, re.findall(pattern, code_of(text))) for path, text in sources(*folders))
    return [(path, each) for path, each in found if each]


def test_every_input_goes_through_the_simulation():
    assert not matches(rf"\b({CHANGING})\(", "goldens", "cli")
    # The levels of goldens/saves are those of generation, and belong to no simulation.
    assert not [
        found for found in matches(ASSIGNING, "goldens", "cli") if "/saves/" not in found[0]
    ]
    # A renamed function must not slip out of the rule.
    for name in CHANGING.split("|sc_"):
        assert matches(rf"\b(sc_)?({name})\(", "replay"), name


def test_nothing_decides_by_the_text_of_a_message():
    assert not matches(TESTING_A_MESSAGE, *ENGINE, "cli")


def test_no_list_is_freed_by_hand():
    assert [path for path, _ in matches(FREEING_A_LIST, *ENGINE, "cli", "tests")] == [
        "sim/base/list.h"
    ]


def test_no_conditional_is_inside_another():
    assert not [
        (path, lines)
        for path, text in sources(*ENGINE, "cli", "tests")
        if (lines := nested_conditionals(text))
    ]


def test_the_libraries_have_no_mutable_globals():
    archives = sorted((ROOT / "build").glob("libsimctl_*.a"))
    symbols = subprocess.check_output(["objdump", "-t", *archives], text=True)
    assert " O .rodata" in symbols
    assert not re.findall(
        r" O \.(?:bss|data(?!\.rel\.ro))\S*\s+\w+ (?!__compound_literal)(\S+)", symbols
    )


def test_the_rules_catch_what_they_are_for():
    assert upward_includes("sim/base/a.c", '#include "corpus/digests/digest.h"') == [
        "corpus/digests/digest.h"
    ]
    assert upward_includes("include/simctl/a.h", '#include "sim/base/list.h"')
    assert calls(UNSTEADY, "x = rand () + sc_sin(1) + time(0); // qsort(") == ["rand", "time"]
    assert nested_conditionals("a = b ? f(c ? 1 : 2) : 3;\nd = e ? 1\n: f ? 2 : 3;") == [1, 3]
    assert not nested_conditionals("f(a ? 1 : 2, b ? '?' : 3); // why?")
    assert re.search(TESTING_A_MESSAGE, 'g_str_has_prefix(error->message, "function ")')
    assert re.search(ASSIGNING, "level->server->game_rules[RULE] = 0;")
