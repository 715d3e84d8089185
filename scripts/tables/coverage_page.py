"""Print docs/coverage.md: every block, item and entity against every way in which it can act.

ways.py says where the game acts. Such a cell is unsupported unless the C source has a rule for it,
and gaps.py knows of nothing that the rule lacks.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import ways
from block_groups import group_of
from families import family_of
from gaps import GAPS
from item_classes import class_of
from items import kind_of, providers_of
from model import Block, is_among, load_blocks, table
from rule_sources import (
    BLOCK_HOOKS,
    BLOCKS_IN_SHARED_CODE,
    ENTITY_HOOKS,
    ITEM_CLASS_RULES,
    SHARED_ENTITY_RULES,
    SHARED_ITEM_RULES,
)
from stand_ins import STAND_IN

SIM = Path(__file__).resolve().parents[2] / "sim"
IMPLEMENTED, NOTHING, UNSUPPORTED = "implemented", "the game does nothing", "unsupported"
NO_RULE = "It has no rule."
WAYS = {"block": ways.BLOCK_WAYS, "item": ways.ITEM_WAYS, "entity": ways.ENTITY_WAYS}
HEAD = """# Coverage

This table has every block, item and entity of all four versions against every way in which it can act.
`scripts/tables/coverage_page.py` writes it, and with `--cells` prints one cell to a line.

Where the game acts comes from groups of blocks that follow the game's classes, from the items' classes and
components, and from tags. Such a cell is **unsupported** unless the source has a rule for it, and a block that is in no
group is unsupported in every way. In any way that a row does not list, **the game does nothing**. **Implemented** means
that there is a rule. [The engine](engine.md#what-rests-on-what) says which rules a capture of the game confirms.

An unsupported cell is named in a run when it would have acted, and masks what it [could have reached](scope.md#reach).
"""


class Cell(NamedTuple):
    subject: str
    name: str
    group: str
    way: str
    status: str
    reason: str


@cache
def source(path: str) -> str:
    """The text of a file of sim/, or of all the C files in a folder."""
    files = [SIM / path] if (SIM / path).is_file() else sorted((SIM / path).rglob("*.c"))
    return "".join(file.read_text(encoding="utf-8") for file in files)


def mentions(path: str, word: str) -> bool:
    return re.search(rf"\b{word}\b", source(path)) is not None


@cache
def hooks(rules: str) -> set[str]:
    """The hooks that a table of rules sets."""
    found = re.search(rf"const sc_\w+_rules {rules} = \{{(.*?)\}};", source(""), re.DOTALL)
    return set(re.findall(r"\.(\w+) =", found[1])) if found else set()


def block_has_rule(block: Block, way: str) -> bool:
    family = family_of(block)
    if family == "unmodelled":
        return False
    if hooks(f"sc_{family}_rules") & set(BLOCK_HOOKS.get(way, "").split()):
        return True
    names = (f"SC_BLOCK_{block.name.upper()}", f"SC_FAMILY_{family.upper()}")
    return any(
        is_among(block.name, members) and mentions(path, word)
        if members
        else any(mentions(path, name) for name in names)
        for path, members, word in BLOCKS_IN_SHARED_CODE.get(way, [])
    )


def item_has_rule(name: str, way: str) -> bool:
    if way in SHARED_ITEM_RULES:
        return mentions(*SHARED_ITEM_RULES[way])
    class_word = f"SC_(CLASS|ITEM)_{class_of(name).upper()}"
    if ways.has_by_class(name, way) and not mentions(ITEM_CLASS_RULES[way], class_word):
        return False
    return all(f'"{each}"' in source("") for each in ways.components_by_way(name, way))


def entity_has_rule(name: str, way: str) -> bool:
    if kind_of(name) == "unmodelled":
        return False
    if way in SHARED_ENTITY_RULES:
        return mentions(*SHARED_ENTITY_RULES[way])
    return ENTITY_HOOKS.get(way) in hooks(f"sc_{kind_of(name)}_entity_rules")


def judge(subject: str, name: str, way: str, has_rule: bool) -> tuple[str, str]:
    tags = "entity_type" if subject == "entity" else subject
    for gap in GAPS:
        if (gap.subject, gap.way) != (subject, way):
            continue
        if not gap.members or is_among(name, gap.members, tags):
            return UNSUPPORTED, gap.reason
    return (IMPLEMENTED, "") if has_rule else (UNSUPPORTED, NO_RULE)


def row(subject: str, name: str, group: str, has_rule: dict[str, bool]) -> Iterator[Cell]:
    for way in WAYS[subject]:
        verdict = judge(subject, name, way, has_rule[way]) if way in has_rule else (NOTHING, "")
        yield Cell(subject, name, group, way, *verdict)


def cells() -> Iterator[Cell]:
    return (cell for cell in all_cells() if cell.name != STAND_IN)


def all_cells() -> Iterator[Cell]:
    for block in load_blocks():
        rules = {way: block_has_rule(block, way) for way in ways.block_ways(block)}
        yield from row("block", block.name, group_of(block.name) or "unknown", rules)
    for name in table("items"):
        rules = {way: item_has_rule(name, way) for way in ways.item_ways(name, providers_of(name))}
        yield from row("item", name, class_of(name), rules)
    for name in table("entities"):
        rules = {way: entity_has_rule(name, way) for way in ways.entity_ways(name, kind_of(name))}
        yield from row("entity", name, kind_of(name), rules)


def table_lines(*rows: tuple[object, ...]) -> Iterator[str]:
    for index, each in enumerate(rows):
        yield "| " + " | ".join(map(str, each)) + " |"
        if index == 0:
            yield "|---" * len(each) + "|"
    yield ""


def summary(everything: list[Cell]) -> Iterator[str]:
    counts = Counter((cell.subject, cell.status) for cell in everything)
    statuses = (IMPLEMENTED, NOTHING, UNSUPPORTED)
    yield from table_lines(
        ("Cells of", *statuses),
        *((subject, *(f"{counts[subject, each]:,}" for each in statuses)) for subject in WAYS),
    )
    left: dict[tuple[str, str, str], list[str]] = {}
    for cell in everything:
        if cell.status == UNSUPPORTED:
            left.setdefault((cell.subject, cell.way, cell.reason), []).append(cell.name)
    yield "## What is unsupported\n"
    yield from table_lines(
        ("Way", "Cells", "Of", "Why"),
        *((way, len(names), ", ".join(names), why) for (_, way, why), names in left.items()),
    )


def section(subject: str, everything: list[Cell]) -> Iterator[str]:
    """Those of one group whose cells are all alike share a line."""
    own: dict[tuple[str, str], list[Cell]] = {}
    for cell in everything:
        if cell.subject == subject:
            own.setdefault((cell.group, cell.name), []).append(cell)
    alike: dict[tuple[str, ...], list[str]] = {}
    for (group, name), its in sorted(own.items()):
        lists = (", ".join(c.way for c in its if c.status == s) for s in (IMPLEMENTED, UNSUPPORTED))
        alike.setdefault((group, *lists), []).append(name)
    yield f"## Each {subject}\n"
    yield from table_lines(("Way", "When"), *WAYS[subject].items())
    yield from table_lines(
        ("Group", "Implemented", "Unsupported", "Members"),
        *((*key, " ".join(names)) for key, names in alike.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", action="store_true", help="print each cell, with tabs")
    everything = list(cells())
    if parser.parse_args().cells:
        print(*("\t".join(cell) for cell in everything), sep="\n")
        return
    sections = (line for subject in WAYS for line in section(subject, everything))
    print("\n".join([HEAD, *summary(everything), *sections]).rstrip())


if __name__ == "__main__":
    main()
