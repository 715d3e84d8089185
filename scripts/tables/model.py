"""Read the compact tables in sim/data/tables.

A block's row holds a value for each key that is not zero. A list of one number stands for that
row of columns.json, which has a value for each of the block's states.
"""

import itertools
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from additions import added_rows, stored
from own_tags import OWN_BLOCK_TAGS
from stand_ins import STAND_IN, STAND_IN_ROWS

FULL_CUBE = 1  # its row in shapes.json

DIRECTIONS = ["down", "up", "north", "south", "west", "east"]

Box = tuple[float, ...]
T = TypeVar("T")


@cache
def table(name: str) -> dict[str, Any]:
    """The union of all versions. What 26.3 added comes last, so that 26.2's ids are the game's."""
    rows, added = stored(name), added_rows(name)
    if name.endswith("_tags"):
        return {key: rows.get(key, []) + added.get(key, []) for key in rows | added}
    if name in STAND_IN_ROWS:
        added = added | {STAND_IN: STAND_IN_ROWS[name]}
    return dict(sorted((rows | added).items())) if name == "entities" else rows | added


@cache
def tag(name: str, kind: str = "block") -> frozenset[str]:
    if kind == "block" and name in OWN_BLOCK_TAGS:
        return frozenset(OWN_BLOCK_TAGS[name].split())
    members: set[str] = set()
    for entry in table(f"{kind}_tags")[name]:
        members |= tag(entry[1:], kind) if entry.startswith("#") else {entry}
    return frozenset(members)


def is_among(name: str, members: str, kind: str = "block") -> bool:
    """The members are whole names and #tags, with spaces between."""
    return any(
        name in tag(member[1:], kind) if member[0] == "#" else name == member
        for member in members.split()
    )


def first_match(name: str, rules: dict[T, str], otherwise: T, kind: str = "block") -> T:
    return next((key for key, among in rules.items() if is_among(name, among, kind)), otherwise)


@cache
def shape(index: int) -> tuple[Box, ...]:
    return tuple(tuple(box) for box in table("shapes")[str(index)])


@dataclass(frozen=True)
class Block:
    name: str
    row: dict[str, Any]
    first_state: int
    properties: dict[str, list[str]]
    states: list[dict[str, str]]

    @property
    def item(self) -> str:
        return str(self.row.get("item", self.name))

    def column(self, key: str) -> list[int]:
        value = self.row.get(key, 0)
        if isinstance(value, list):
            return list(table("columns")[str(value[0])])
        return [value] * len(self.states)


@cache
def load_blocks() -> list[Block]:
    blocks = []
    first_state = 0
    for name, row in table("blocks").items():
        properties = row.get("properties", {})
        if isinstance(properties, int):
            properties = table("columns")[str(properties)]
        combinations = itertools.product(*properties.values())
        states = [dict(zip(properties, values, strict=True)) for values in combinations]
        blocks.append(Block(name, row, first_state, properties, states))
        first_state += len(states)
    return blocks
