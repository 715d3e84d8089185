"""Worlds at rest."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from ._library import Handle, StrPath, borrowed_text, c_text, call, ffi, lib, owned_text
from .chunk import Chunk


class Place(NamedTuple):
    """Which chunk of which dimension."""

    x: int
    z: int
    dimension: str


class WorldDigest(NamedTuple):
    """The digest of a whole world, which means nothing without the number of its chunks."""

    digest: str
    chunks: int


def world_digest(filled: Any) -> WorldDigest:
    """From the library's sc_world_digest."""
    return WorldDigest(borrowed_text(filled.digest.text), filled.chunks)


class Source(Handle):
    """Some chunks: a corpus, a run, a digest file or a saved world, recognised by its content.

    `Generator.generate` and `Simulation.source` give one too. Iterating gives its chunks, which are
    read one at a time.
    """

    def __init__(self, path: StrPath) -> None:
        super().__init__(call(lib.sc_source_open, c_text(path)), lib.sc_source_free)

    @classmethod
    def _adopt(cls, pointer: Any) -> "Source":
        source = cls.__new__(cls)
        Handle.__init__(source, pointer, lib.sc_source_free)
        return source

    def __len__(self) -> int:
        return int(self._ask(lib.sc_source_chunk_count))

    def __iter__(self) -> Iterator[Chunk]:
        return (self.chunk(*place) for place in self.places)

    @property
    def places(self) -> list[Place]:
        """Where its chunks are, sorted by dimension, then x, then z."""
        with self._borrow() as source:
            found = (lib.sc_source_place(source, index) for index in range(len(self)))
            return [Place(one.pos.x, one.pos.z, borrowed_text(one.dimension)) for one in found]

    def chunk(self, x: int, z: int, dimension: str | None = None) -> Chunk:
        """One chunk, or KeyError. The dimension is the source's only one, or else the overworld."""
        name = c_text(self._only_dimension() if dimension is None else dimension)
        pointer = self._call(lib.sc_source_read_chunk, (name, (x, z)))
        if not pointer:
            raise KeyError(f"the source has no chunk ({x}, {z}) there")
        return Chunk(pointer)

    def _only_dimension(self) -> str | None:
        with self._borrow() as source:
            ends = (0, len(self) - 1) if len(self) else ()
            names = {borrowed_text(lib.sc_source_place(source, index).dimension) for index in ends}
        return names.pop() if len(names) == 1 else None

    @property
    def provenance(self) -> dict[str, Any]:
        """What it was made from, with its caveats, as docs/formats.md describes."""
        return dict(json.loads(owned_text(self._ask(lib.sc_source_provenance))))

    def digest(self, *, threads: int = 0) -> WorldDigest:
        """The digest that `simctl digest` ends with."""
        digest = ffi.new("sc_world_digest *")
        self._call(lib.sc_source_world_digest, threads, digest)
        return world_digest(digest)

    def write(self, path: StrPath, *, digests_only: bool = False, overwrite: bool = False) -> None:
        """Writes a corpus or a run, as `-o` does. `overwrite` replaces only an earlier one."""
        form = lib.SC_AS_DIGEST_FILE if digests_only else lib.SC_AS_CORPUS
        self._call(lib.sc_source_write, c_text(path), form, overwrite)

    def write_save(self, folder: StrPath, *, overwrite: bool = False) -> None:
        """Writes a world that the game can open, as `--world` does. Not for a source from a file."""
        self._call(lib.sc_source_write, c_text(folder), lib.SC_AS_SAVE, overwrite)
