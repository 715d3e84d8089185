"""The chunks, sections and ticks in which a case differs.

These classes are embedded in a case's page as JSON, and the scripts in assets/ draw the map, the
slices and the timeline from them. So the scripts depend on the names of their fields.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from .document import Node, parse

SECTION_BLOCKS = 4096
# These limit how much of a recorded timeline is embedded in a page.
MAX_TICKS = 5000
MAX_CHANGES_PER_TICK = 16


@dataclass(frozen=True)
class Chunk:
    """A chunk that was compared, with its number of differing blocks and the layers that differ."""

    dimension: str
    x: int
    z: int
    differ: int
    layers: list[str]
    sections: list[tuple[int, int]]  # y, and how many blocks differ there


@dataclass(frozen=True)
class Section:
    """All the blocks of one section, on both sides. `colours` has one for each palette entry."""

    dimension: str
    x: int
    z: int
    y: int
    palette: list[str]
    colours: list[str]
    expected: list[int]  # run-length encoded: a palette index, then a length, and so on
    actual: list[int]


@dataclass(frozen=True)
class Change:
    """One block that changed in a tick: its state before, and its state after on each side."""

    position: list[int]
    before: str
    expected: str | None  # None if the run is not compared with another
    actual: str


@dataclass(frozen=True)
class Tick:
    """One tick of a timeline.

    `expected` and `actual` count the blocks that changed on each side, of which `changes` may list
    only some. For a single run, `expected` is None, and `layers` names the layers whose digests
    changed.
    """

    tick: int
    expected: int | None
    actual: int
    differs: bool
    changes: list[Change]
    layers: list[str]


@dataclass
class Detail:
    """Everything that the scripts of one case's page draw."""

    chunks: list[Chunk] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    ticks: list[Tick] = field(default_factory=list)
    ticks_left_out: int = 0


def read_chunk(node: Node) -> Chunk:
    x, z = node["chunk"].integers(2)
    sections = [
        (section["y"].integer(), section["differ"].count())
        for section in node["sections"].elements()
    ]
    differ = sum(count for _, count in sections)
    return Chunk(node["dimension"].text(), x, z, differ, node["layers"].texts(), sections)


def read_blocks(node: Node, palette: list[str]) -> list[int]:
    """Reads a section's run-length encoded blocks, and checks that they use the palette and fill
    the section.
    """
    runs = node.integers(len(node.value) if isinstance(node.value, list) else 2)
    indexes, lengths = runs[::2], runs[1::2]
    if len(runs) % 2 or sum(lengths) != SECTION_BLOCKS or min(runs) < 0:
        node.fail(f"runs that cover {SECTION_BLOCKS} blocks")
    if max(indexes) >= len(palette):
        node.fail(f"indexes into a palette of {len(palette)}")
    return runs


def read_section(node: Node) -> Section:
    x, z = node["chunk"].integers(2)
    palette = node["palette"].texts()
    colours = node["colours"].integers(len(palette))
    return Section(
        node["dimension"].text(),
        x,
        z,
        node["y"].integer(),
        palette,
        [f"#{colour & 0xFFFFFF:06x}" for colour in colours],
        read_blocks(node["expected"], palette),
        read_blocks(node["actual"], palette),
    )


def read_compared_tick(node: Node) -> Tick:
    """Reads one of the `ticks` of a case that compared two runs."""
    changes = [
        Change(
            change["position"].integers(3),
            change["from"].text(),
            change["expected"].text(),
            change["actual"].text(),
        )
        for change in node["changes"].elements()
    ]
    expected, actual = node["expected"].count(), node["actual"].count()
    return Tick(node["tick"].count(), expected, actual, node["differs"].flag(), changes, [])


def read_detail(case: Node) -> Detail:
    return Detail(
        [read_chunk(chunk) for chunk in case["map"]["chunks"].elements()],
        [read_section(section) for section in case["map"]["sections"].elements()],
        [read_compared_tick(tick) for tick in case["ticks"].elements()],
    )


def read_recorded_tick(node: Node) -> Tick:
    """Reads one line of a single run's timeline."""
    blocks = node["blocks"].elements()
    changes = [
        Change(block["at"].integers(3), block["from"].text(), None, block["to"].text())
        for block in blocks[:MAX_CHANGES_PER_TICK]
    ]
    layers = sorted({digest["layer"].text() for digest in node["digests"].elements()})
    return Tick(node["tick"].count(), None, len(blocks), False, changes, layers)


def read_timeline(digests: str, file: str) -> Detail:
    """Reads the timeline from the text of a run's digest file. `file` is its name, for errors."""
    lines = [
        (number, line.removeprefix("  tick "))
        for number, line in enumerate(digests.split("\n"), 1)
        if line.startswith("  tick ")
    ]
    ticks = [
        read_recorded_tick(parse(line, f"{file}:{number}")) for number, line in lines[:MAX_TICKS]
    ]
    return Detail(ticks=ticks, ticks_left_out=len(lines) - len(ticks))
