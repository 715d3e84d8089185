"""Terrain and structures from a seed."""

from typing import Any, NamedTuple

from ._arguments import Area, Packs, Seed, TextList, c_area, choice, pack_list, seed_number
from ._library import Handle, borrowed_text, c_text, call, ffi, lib
from .chunk import Chunk
from .errors import Error
from .source import Source

_STATUSES = {
    borrowed_text(lib.sc_status_name(status)): status for status in range(lib.SC_STATUS_COUNT)
} | {"terrain": lib.SC_STATUS_CARVERS}
_ORDERS = {
    "positional": lib.SC_ORDER_POSITIONAL,
    "patch": lib.SC_ORDER_PATCH,
    "raster": lib.SC_ORDER_RASTER,
    "reverse": lib.SC_ORDER_REVERSE,
}
_SET_ORDERS = {"java": lib.SC_SET_ORDER_JAVA, "insertion": lib.SC_SET_ORDER_INSERTION}


class StructureStart(NamedTuple):
    """Where a structure starts, and the two corners of the box around its pieces."""

    id: str
    chunk: tuple[int, int]
    low: tuple[int, int, int]
    high: tuple[int, int, int]
    pieces: int


def _structure_start(start: Any) -> StructureStart:
    return StructureStart(
        borrowed_text(start.id),
        (start.chunk.x, start.chunk.z),
        (start.min_x, start.min_y, start.min_z),
        (start.max_x, start.max_y, start.max_z),
        start.pieces,
    )


class Generator(Handle):
    """One dimension of one world.

    `packs` is a jar, a zip or a folder, or a list of them with the last on top. Without it,
    SIMCTL_PACK is used, and failing that the built-in pack, whose terrain is not vanilla's.
    `game` is a version such as "26.1", for when no jar names one.

    An area is a radius in chunks around the origin, or two corners: `((x0, z0), (x1, z1))`.
    `threads` is 0 for every core.
    """

    def __init__(
        self,
        seed: Seed = 0,
        *,
        packs: Packs = None,
        game: str | None = None,
        dimension: str = "overworld",
        preset: str = "normal",
        threads: int = 0,
    ) -> None:
        paths = pack_list(packs)
        names = c_text(dimension), c_text(preset), ffi.NULL if game is None else c_text(game)
        options = ffi.new("sc_generator_options *", lib.sc_default_generator_options())
        options.seed = self._seed = seed_number(seed)
        options.packs = paths.pointer
        options.dimension, options.preset, options.game = names
        self._threads = threads
        super().__init__(call(lib.sc_generator_create, options), lib.sc_generator_free)

    @property
    def seed(self) -> int:
        """The seed. Setting it is faster than making another generator."""
        return self._seed

    @seed.setter
    def seed(self, seed: Seed) -> None:
        number = seed_number(seed)
        with self._lock:
            try:
                self._call(lib.sc_generator_set_seed, number)
            except Error:
                self.close()
                raise
            self._seed = number

    @property
    def is_built_in(self) -> bool:
        """Whether its terrain comes from the built-in pack, and so is not vanilla's."""
        return bool(self._ask(lib.sc_generator_is_built_in))

    def generate(
        self,
        area: Area,
        *,
        status: str = "full",
        order: str = "positional",
        set_order: str = "java",
    ) -> Source:
        """Generates an area as `simctl gen` does, and keeps its chunks compressed in memory."""
        job = ffi.new("sc_job *", lib.sc_default_job())
        corners = c_area(area)
        job.area = corners[0]
        job.status = choice("status", status, _STATUSES)
        job.order.kind = choice("order", order, _ORDERS)
        job.set_order = choice("set order", set_order, _SET_ORDERS)
        job.threads = self._threads
        return Source._adopt(self._call(lib.sc_generate_source, job))

    def chunk(self, x: int, z: int, *, status: str = "full") -> Chunk:
        """One chunk. For many, `generate` is much faster, since neighbours share their work."""
        with self.generate(((x, z), (x, z)), status=status) as source:
            return source.chunk(x, z)

    def spawn(self) -> tuple[int, int, int]:
        """The world spawn that the game would choose, which is in the overworld."""
        found = ffi.new("sc_block_position *")
        self._call(lib.sc_generator_spawn, self._threads, found)
        return found.x, found.y, found.z

    def structures(self, area: Area, *names: str) -> list[StructureStart]:
        """The structures that start in an area, found without generating any terrain.

        Each name is a structure's, or a tag such as "#village". With none, all are found.
        """
        wanted, corners = TextList(names or None), c_area(area)
        search = ffi.new("sc_structure_search *", (corners[0], wanted.pointer, self._threads))
        starts, count = ffi.new("sc_found_structure **"), ffi.new("size_t *")
        with self._borrow() as generator:
            call(lib.sc_find_structures, generator, search, starts, count)
            try:
                return [_structure_start(starts[0][index]) for index in range(count[0])]
            finally:
                lib.sc_free(starts[0])
