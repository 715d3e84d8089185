"""A chunk's contents, as NumPy arrays."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._library import Handle, borrowed_text, c_text, ffi, lib, owned_text
from .block import Block, match_each
from .errors import BadInputError

Name = TypeVar("Name", bound=str)


def _with_palette(
    numbers: NDArray[np.uint16], name_of: Callable[[int], Name]
) -> tuple[NDArray[np.uint16], tuple[Name, ...]]:
    """Replaces the library's numbers, which mean nothing outside it, by indices of sorted names."""
    counts = np.bincount(numbers.ravel())
    named = sorted((name_of(int(number)), number) for number in np.flatnonzero(counts))
    index_of = np.zeros(len(counts), np.uint16)
    for index, (_, number) in enumerate(named):
        index_of[number] = index
    indices = index_of[numbers]
    indices.flags.writeable = False
    return indices, tuple(name for name, _ in named)


class Chunk(Handle):
    """A column of 16 by 16 blocks at one moment. It is a copy, and its arrays are read-only.

    The arrays are indexed `[y - chunk.min_y, z, x]`, with x and z from 0 to 15.
    """

    def __init__(self, pointer: Any) -> None:
        super().__init__(pointer, lib.sc_chunk_free)
        position = lib.sc_chunk_position(pointer)
        self.x: int = position.x
        self.z: int = position.z
        self.min_y: int = lib.sc_chunk_min_y(pointer)
        self.height: int = lib.sc_chunk_height(pointer)
        self.status: str = borrowed_text(lib.sc_chunk_status_name(pointer))

    def __repr__(self) -> str:
        return f"<Chunk ({self.x}, {self.z}), {self.status}>"

    @cached_property
    def _blocks(self) -> tuple[NDArray[np.uint16], tuple[Block, ...]]:
        states = np.empty((self.height, 16, 16), np.uint16)
        with self._borrow() as chunk:
            lib.sc_chunk_block_states(chunk, ffi.from_buffer("uint16_t[]", states))
            return _with_palette(
                states, lambda state: Block(owned_text(lib.sc_chunk_state_name(chunk, state)))
            )

    @property
    def blocks(self) -> NDArray[np.uint16]:
        """For each block, the index of its state in `palette`."""
        return self._blocks[0]

    @property
    def palette(self) -> tuple[Block, ...]:
        """The distinct states of this chunk, sorted by name."""
        return self._blocks[1]

    def where(self, *patterns: str) -> NDArray[np.bool_]:
        """For each block, whether it matches any of the patterns, as `Block.matches` decides."""
        matching = np.zeros(len(self.palette), np.bool_)
        for pattern in patterns:
            matching |= np.array(match_each(self.palette, pattern), np.bool_)
        return matching[self.blocks]

    def block(self, x: int, y: int, z: int) -> Block:
        """One block. x and z may be the world's coordinates, or from 0 to 15."""
        is_local = 0 <= x < 16 and 0 <= z < 16
        is_inside = is_local or (x >> 4, z >> 4) == (self.x, self.z)
        if not is_inside or not 0 <= y - self.min_y < self.height:
            raise IndexError(f"({x}, {y}, {z}) is not in chunk ({self.x}, {self.z})")
        return self.palette[int(self.blocks[y - self.min_y, z & 15, x & 15])]

    @cached_property
    def _biomes(self) -> tuple[NDArray[np.uint16], tuple[str, ...]]:
        biomes = np.empty((self.height // 4, 4, 4), np.uint16)
        with self._borrow() as chunk:
            if not lib.sc_chunk_biomes(chunk, ffi.from_buffer("uint16_t[]", biomes)):
                raise BadInputError(f"chunk ({self.x}, {self.z}) has no biomes")
            return _with_palette(
                biomes, lambda biome: borrowed_text(lib.sc_chunk_biome_name(chunk, biome))
            )

    @property
    def biomes(self) -> NDArray[np.uint16]:
        """For each cell of 4 by 4 by 4 blocks, the index of its biome in `biome_palette`."""
        return self._biomes[0]

    @property
    def biome_palette(self) -> tuple[str, ...]:
        """The distinct biomes of this chunk, sorted by name."""
        return self._biomes[1]

    def _light(self, read: Callable[..., Any], what: str) -> NDArray[np.uint8]:
        levels = np.empty((self.height, 16, 16), np.uint8)
        if not self._ask(read, ffi.from_buffer("uint8_t[]", levels)):
            raise BadInputError(f"chunk ({self.x}, {self.z}) holds no {what}")
        levels.flags.writeable = False
        return levels

    @cached_property
    def block_light(self) -> NDArray[np.uint8]:
        """The block light at each block, from 0 to 15. An unlit chunk raises BadInputError."""
        return self._light(lib.sc_chunk_block_light, "block light")

    @cached_property
    def sky_light(self) -> NDArray[np.uint8]:
        """The sky light at each block, as it is at noon.

        It also raises in a dimension with no sky, and for a stored chunk with no block in or beside
        it, for which the game keeps no light.
        """
        return self._light(lib.sc_chunk_sky_light, "sky light")

    def heights(self, heightmap: str = "motion_blocking") -> NDArray[np.int16]:
        """The first free y of each column, indexed `[z, x]`, by one of the game's heightmaps."""
        heights = np.empty((16, 16), np.int16)
        self._call(lib.sc_chunk_heights, c_text(heightmap), ffi.from_buffer("int16_t[]", heights))
        return heights

    @property
    def block_entities(self) -> list[dict[str, Any]]:
        """The block entities, with the fields that the game saves."""
        return list(json.loads(owned_text(self._ask(lib.sc_chunk_block_entities))))

    @property
    def entities(self) -> list[dict[str, Any]]:
        """The entities, likewise. Passengers are inside their vehicles."""
        return list(json.loads(owned_text(self._ask(lib.sc_chunk_entities))))

    def digest(self) -> str:
        """The digest of the whole chunk, as docs/digests.md defines it."""
        digest = self._ask(lib.sc_chunk_digest)
        return borrowed_text(digest.text)

    def layer_digest(self, layer: str, section_y: int = 0) -> str:
        """The digest of a layer such as "blocks". `section_y` is a block's y divided by 16."""
        digest = ffi.new("sc_digest_text *")
        self._call(lib.sc_chunk_layer_digest, c_text(layer), section_y, digest)
        return borrowed_text(digest.text)
