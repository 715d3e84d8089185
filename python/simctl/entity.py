"""The entities of a running simulation."""

import json
from dataclasses import dataclass, field
from typing import Any

from ._library import Handle, borrowed_text, ffi, lib, owned_text
from .errors import StaleEntityError

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Entity:
    """One entity, which is followed from tick to tick: each property is read when it is asked for.

    Once the entity is removed or unloaded, or goes through a portal, `exists` is false and the other
    properties raise StaleEntityError. So do all entities after `Simulation.restore`.
    """

    _simulation: Handle = field(repr=False)
    _handle: tuple[int, int]

    def _view(self) -> Any:
        view = ffi.new("sc_entity_view *")
        if not self._simulation._ask(lib.sc_simulation_entity, self._handle, view):
            raise StaleEntityError("the entity is no longer in the world")
        return view

    @property
    def exists(self) -> bool:
        """Whether it is still in its level."""
        view = ffi.new("sc_entity_view *")
        return bool(self._simulation._ask(lib.sc_simulation_entity, self._handle, view))

    @property
    def type(self) -> str:
        """Its type, with the namespace: "minecraft:item"."""
        return f"minecraft:{borrowed_text(self._view().type)}"

    @property
    def position(self) -> Vector:
        """Where its feet are."""
        view = self._view()
        return (view.position.x, view.position.y, view.position.z)

    @property
    def velocity(self) -> Vector:
        """In blocks a tick."""
        view = self._view()
        return (view.velocity.x, view.velocity.y, view.velocity.z)

    @property
    def rotation(self) -> tuple[float, float]:
        """Its yaw and pitch, in degrees."""
        view = self._view()
        return (view.yaw, view.pitch)

    @property
    def is_on_ground(self) -> bool:
        """Whether its last move ended on something."""
        return bool(self._view().is_on_ground)

    @property
    def vehicle(self) -> "Entity | None":
        """The entity that it rides."""
        view = self._view()
        handle = (view.vehicle.index, view.vehicle.generation)
        return Entity(self._simulation, handle) if view.vehicle.generation else None

    @property
    def data(self) -> dict[str, Any]:
        """All that the game would save of it, as `/data get entity` shows."""
        text = self._simulation._ask(lib.sc_simulation_entity_data, self._handle)
        if not text:
            raise StaleEntityError("the entity is no longer in the world")
        return dict(json.loads(owned_text(text)))
