"""A deterministic simulator of Minecraft Java Edition. docs/python.md is the guide.

`Simulation` runs a world, `Generator` makes terrain from a seed, `Source` reads a stored world,
`diff` compares two worlds, and `replay` runs a session's file.
"""

from . import _library
from .block import Block
from .chunk import Chunk
from .entity import Entity
from .errors import BadFunctionError, BadInputError, Error, StaleEntityError, UnsupportedError
from .generator import Generator, StructureStart
from .report import Difference, Report, diff, replay
from .simulation import CommandResult, Light, Simulation
from .source import Place, Source, WorldDigest

__version__ = _library.borrowed_text(_library.lib.sc_version())
GAME_VERSION = _library.borrowed_text(_library.lib.sc_game_version())

__all__ = [
    "GAME_VERSION",
    "BadFunctionError",
    "BadInputError",
    "Block",
    "Chunk",
    "CommandResult",
    "Difference",
    "Entity",
    "Error",
    "Generator",
    "Light",
    "Place",
    "Report",
    "Simulation",
    "Source",
    "StaleEntityError",
    "StructureStart",
    "UnsupportedError",
    "WorldDigest",
    "diff",
    "replay",
]
