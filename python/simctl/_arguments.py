"""Turning the arguments that several classes take into the library's."""

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._library import StrPath, c_text, ffi, lib
from .errors import BadInputError

Seed = int | str
Packs = StrPath | Iterable[StrPath] | None
Area = int | tuple[tuple[int, int], tuple[int, int]]


class TextList:
    """An array of C strings that ends with NULL. One text stands for a list of one."""

    def __init__(self, texts: StrPath | Iterable[StrPath] | None) -> None:
        listed = [texts] if isinstance(texts, str | os.PathLike) else texts
        # The array does not keep its strings alive, so this object does.
        self._texts = [c_text(text) for text in listed or ()]
        self.pointer = ffi.NULL if listed is None else ffi.new("char *[]", [*self._texts, ffi.NULL])


def pack_list(packs: Packs) -> TextList:
    """As on the command line, SIMCTL_PACK is the pack when none is named."""
    if packs is None:
        return TextList(os.environ.get("SIMCTL_PACK") or [])
    return TextList(packs)


def seed_number(seed: Seed) -> int:
    """Text is hashed as the game does. A number must fit in 64 bits, with its sign."""
    if isinstance(seed, str):
        return int(lib.sc_parse_seed(c_text(seed)))
    number = operator.index(seed)
    if not -(2**63) <= number < 2**63:
        raise BadInputError(f"the seed {number} is not a signed 64-bit number")
    return number


def c_area(area: Area) -> Any:
    """A radius in chunks around the origin, or two corners that are both included."""
    if isinstance(area, tuple | list):
        return ffi.new("sc_area *", area)
    return ffi.new("sc_area *", ((-area, -area), (area, area)))


def choice(what: str, given: str, values: Mapping[str, int]) -> int:
    """The value of one of a few names, in any letter case and with or without `minecraft:`."""
    name = given.lower().removeprefix("minecraft:")
    if name not in values:
        raise BadInputError(f'unknown {what} "{given}"; expected one of {", ".join(values)}')
    return values[name]
