"""Block states, by name."""

import re
from collections.abc import Iterable

from ._library import c_text, call, ffi, lib


class Block(str):
    """A block state as the text `minecraft:name[key=value,...]`, with every property.

    It is a string, so `==` compares the whole text. Use `matches` to test only a part.
    """

    __slots__ = ()

    @property
    def name(self) -> str:
        """The block's name, with its namespace: "minecraft:water"."""
        return self.partition("[")[0]

    @property
    def properties(self) -> dict[str, str]:
        """The properties, whose values are text as the game writes it: {"level": "7"}."""
        return dict(re.findall(r"([^\[,=]+)=([^,\]]+)", self))

    def matches(self, pattern: str) -> bool:
        """Whether it is that block, with the properties that are named: "water[level=7]".

        A pattern that the game does not know raises BadInputError, since a misspelt one would be a
        test that can never be true.
        """
        return match_each([self], pattern)[0]


def match_each(blocks: Iterable[Block], text: str) -> list[bool]:
    """`Block.matches` for many blocks, with the pattern parsed and checked only once."""
    spelt = "".join(text.lower().split())
    pattern = Block(spelt if ":" in spelt else f"minecraft:{spelt}")
    # A property with no value would otherwise be passed over, and the rest would match.
    if not re.fullmatch(r"[^\[\]]+(\[([^\[\],=]+=[^\[\],=]+,?)*\])?", pattern):
        _check(text)
    name, wanted = pattern.name, pattern.properties.items()
    fits = [block.name == name and wanted <= block.properties.items() for block in blocks]
    # A mod's blocks, which a save may hold, cannot be checked.
    if not all(fits) and name.startswith("minecraft:"):
        _check(pattern)
    return fits


def _check(pattern: str) -> None:
    call(lib.sc_block_state_named, c_text(pattern), ffi.new("uint16_t *"))
