"""Block states, by name."""

import re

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
        wanted = _pattern(pattern)
        if self._fits(wanted):
            return True
        _check(wanted)
        return False

    def _fits(self, wanted: "Block") -> bool:
        return self.name == wanted.name and wanted.properties.items() <= self.properties.items()


def _pattern(text: str) -> Block:
    spelt = "".join(text.lower().split())
    pattern = Block(spelt if ":" in spelt else f"minecraft:{spelt}")
    # A property with no value would otherwise be passed over, and the rest would match.
    if not re.fullmatch(r"[^\[\]]+(\[([^\[\],=]+=[^\[\],=]+,?)*\])?", pattern):
        call(lib.sc_block_state_named, c_text(text), ffi.new("uint16_t *"))
    return pattern


def _check(pattern: Block) -> None:
    """A mod's blocks, which a save may hold, cannot be checked."""
    if pattern.startswith("minecraft:"):
        call(lib.sc_block_state_named, c_text(pattern), ffi.new("uint16_t *"))
