"""A running world."""

import json
import os
from collections.abc import Callable
from typing import Any, NamedTuple

from ._arguments import Packs, Seed, choice, pack_list, seed_number
from ._library import Handle, StrPath, c_text, call, ffi, lib, owned_text
from .block import Block
from .chunk import Chunk
from .entity import Entity
from .errors import BadInputError
from .source import Source, WorldDigest, world_digest

_WORLDS = {
    "void": lib.SC_WORLD_VOID,
    "flat": lib.SC_WORLD_FLAT,
    "generated": lib.SC_WORLD_GENERATED,
}
_ORDERS = {"positional": lib.SC_ORDER_POSITIONAL, "patch": lib.SC_ORDER_PATCH}
_ACTIVITIES = {"java": False, "bedrock": True}

# Python notices Ctrl-C only between calls into the library.
_TICKS_PER_CALL = 100


class CommandResult(NamedTuple):
    """What a command gave, as `execute store success` and `execute store result` see it."""

    successes: int
    value: int


class Light(NamedTuple):
    """The light at a block, each kind from 0 to 15. Sky light is not dimmed by the night."""

    block: int
    sky: int


class Simulation(Handle):
    """A world that takes inputs and runs a tick at a time, exactly as a session does.

    The arguments are those of a session's header, in docs/sessions.md. `world` is "void", "flat" or
    "generated"; or give `save`, which is only read. `packs` is as for `Generator`.

    As in the game, only chunks that a ticket reaches are loaded, so begin with `forceload add`.
    Wherever a method takes a `dimension`, the default is the simulation's own.

    If something would have acted that simctl has no rule for, the world may no longer be the game's,
    so that input or step raises UnsupportedError. With `allow_unsupported` it is only listed in
    `caveats`.
    """

    def __init__(
        self,
        seed: Seed | None = None,
        world: str | None = None,
        *,
        save: StrPath | None = None,
        packs: Packs = None,
        game: str | None = None,
        dimension: str = "overworld",
        preset: str = "normal",
        order: str = "positional",
        view_distance: int = 10,
        simulation_distance: int = 10,
        activity: str = "java",
        threads: int = 0,
        allow_unsupported: bool = False,
    ) -> None:
        if save is not None and world is not None:
            raise BadInputError("give a world or a save, not both")
        paths, texts = pack_list(packs), [c_text(text) for text in (dimension, preset, save, game)]
        options = ffi.new("sc_simulation_options *", lib.sc_default_simulation_options())
        options.seed = 0 if seed is None else seed_number(seed)
        options.overrides_save_seed = seed is not None
        options.packs = paths.pointer
        options.dimension, options.preset, options.save_path, options.game = texts
        if save is None:
            options.world = choice("world", "void" if world is None else world, _WORLDS)
        else:
            options.world = lib.SC_WORLD_SAVE
        options.order = choice("order", order, _ORDERS)
        options.view_distance = view_distance
        options.simulation_distance = simulation_distance
        options.has_bedrock_activity = choice("activity", activity, _ACTIVITIES)
        options.threads = threads
        options.allows_unsupported = allow_unsupported
        super().__init__(call(lib.sc_simulation_create, options), lib.sc_simulation_free)

    def _call_at(
        self,
        function: Callable[..., Any],
        position: tuple[int, int, int],
        dimension: str | None,
        *arguments: object,
    ) -> Any:
        name = c_text(dimension)
        return self._call(function, (name, *position), *arguments)

    def run(self, command: str, *, dimension: str | None = None) -> CommandResult:
        """Runs one of the game's commands. Where the game would refuse it, it raises."""
        result = ffi.new("sc_command_result *")
        self._call(lib.sc_simulation_run, c_text(dimension), c_text(command), result)
        return CommandResult(result.successes, result.value)

    def set_block(
        self, x: int, y: int, z: int, block: str, *, dimension: str | None = None
    ) -> None:
        """Writes a block and updates its neighbours, as a mod would."""
        self._call_at(lib.sc_simulation_set_block, (x, y, z), dimension, c_text(block))

    def apply(self, line: dict[str, Any]) -> None:
        """Applies any input of docs/sessions.md, without its tick: `{"join": "Alex"}`, say."""
        self._call(lib.sc_simulation_apply, c_text(json.dumps(line, default=_plain)))

    def use(self, x: int, y: int, z: int, **keys: object) -> None:
        """Right-clicks a block. The keys are those of a session's `use`, such as `item`."""
        self.apply({"use": (x, y, z), **keys})

    def break_block(self, x: int, y: int, z: int, **keys: object) -> None:
        """Breaks a block at once. The keys are those of a session's `break`."""
        self.apply({"break": (x, y, z), **keys})

    def place_build(self, path: StrPath, x: int, y: int, z: int, **keys: object) -> None:
        """Places a build, such as a .litematic, by its lowest corner, and loads its chunks."""
        self.apply({"build": path, "at": (x, y, z), **keys})

    def step(self, ticks: int = 1) -> None:
        """Runs that many game ticks."""
        with self._lock:
            while ticks > _TICKS_PER_CALL:
                self._call(lib.sc_simulation_step, _TICKS_PER_CALL)
                ticks -= _TICKS_PER_CALL
            self._call(lib.sc_simulation_step, ticks)

    @property
    def tick(self) -> int:
        """How many game ticks have run."""
        return int(self._ask(lib.sc_simulation_game_time))

    @property
    def caveats(self) -> list[str]:
        """What it has left out so far, such as unsupported blocks and the AI of mobs."""
        return list(json.loads(owned_text(self._ask(lib.sc_simulation_caveats))))

    def spawn(self) -> tuple[int, int, int]:
        """The world spawn. In a generated world, the first call searches for it."""
        found = ffi.new("sc_block_position *")
        self._call(lib.sc_simulation_spawn, found)
        return found.x, found.y, found.z

    def block(self, x: int, y: int, z: int, *, dimension: str | None = None) -> Block:
        """The block there. A chunk that is not loaded is read as it would be loaded."""
        return Block(owned_text(self._call_at(lib.sc_simulation_block, (x, y, z), dimension)))

    def biome(self, x: int, y: int, z: int, *, dimension: str | None = None) -> str:
        """The biome at a block, as the game's debug screen shows it."""
        return owned_text(self._call_at(lib.sc_simulation_biome, (x, y, z), dimension))

    def light(self, x: int, y: int, z: int, *, dimension: str | None = None) -> Light:
        """The light at a block of a loaded chunk."""
        light = ffi.new("sc_light_levels *")
        self._call_at(lib.sc_simulation_light, (x, y, z), dimension, light)
        return Light(light.block, light.sky)

    def power(self, x: int, y: int, z: int, *, dimension: str | None = None) -> int:
        """The redstone power that a block gives if it is a source, and else the most that it gets."""
        power = ffi.new("int32_t *")
        self._call_at(lib.sc_simulation_power, (x, y, z), dimension, power)
        return int(power[0])

    def height(
        self, x: int, z: int, heightmap: str = "motion_blocking", *, dimension: str | None = None
    ) -> int:
        """The first free y of a column of a loaded chunk, by one of the game's heightmaps."""
        height = ffi.new("int32_t *")
        self._call_at(lib.sc_simulation_height, (x, 0, z), dimension, c_text(heightmap), height)
        return int(height[0])

    def block_entity(
        self, x: int, y: int, z: int, *, dimension: str | None = None
    ) -> dict[str, Any] | None:
        """The block entity there, as `/data get block` shows it. None if the block has none."""
        text = self._call_at(lib.sc_simulation_block_entity, (x, y, z), dimension)
        return dict(json.loads(owned_text(text))) if text else None

    def entities(self, *, dimension: str | None = None) -> list[Entity]:
        """The loaded entities, in the order in which they tick."""
        handles, count = ffi.new("sc_entity_handle **"), ffi.new("size_t *")
        try:
            self._call(lib.sc_simulation_entities, c_text(dimension), handles, count)
            found = (handles[0][index] for index in range(count[0]))
            return [Entity(self, (handle.index, handle.generation)) for handle in found]
        finally:
            lib.sc_free(handles[0])

    def chunk(self, x: int, z: int, *, dimension: str | None = None) -> Chunk:
        """A copy of a loaded chunk as it is now. x and z are the chunk's coordinates."""
        name = c_text(dimension)
        return Chunk(self._call(lib.sc_simulation_chunk, (name, (x, z))))

    def snapshot(self) -> bytes:
        """The whole state, as the bytes of a `--snapshot` file."""
        size = ffi.new("size_t *")
        pointer = self._call(lib.sc_simulation_snapshot, size)
        try:
            return bytes(ffi.buffer(pointer, size[0]))
        finally:
            lib.sc_free(pointer)

    def restore(self, snapshot: bytes) -> None:
        """Goes back, or on, to a snapshot. If that is refused, the world stays as it was."""
        self._call(
            lib.sc_simulation_restore, ffi.from_buffer(snapshot), memoryview(snapshot).nbytes
        )

    def digest(self) -> WorldDigest:
        """The digest of every chunk that has been loaded so far, as `simctl replay` prints it."""
        digest = ffi.new("sc_world_digest *")
        self._call(lib.sc_simulation_digest, digest)
        return world_digest(digest)

    def source(self) -> Source:
        """Those chunks as they are now, to keep, compare or write."""
        return Source._adopt(self._call(lib.sc_simulation_source))


def _plain(value: Any) -> object:
    """What JSON should hold for a path, or for one of NumPy's numbers or arrays."""
    return value.tolist() if hasattr(value, "tolist") else os.fspath(value)
