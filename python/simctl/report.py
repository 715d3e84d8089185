"""Judging: comparing two worlds, and replaying a session against its expectations."""

import json
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from ._arguments import Area, Packs, TextList, c_area, pack_list
from ._library import StrPath, c_text, call, ffi, lib, owned_text
from .errors import BadInputError
from .simulation import Simulation
from .source import Source


@dataclass(frozen=True)
class Difference:
    """When, where and how two things differ. A part that is not known is None."""

    subject: str
    expected: str
    actual: str
    tick: int | None
    dimension: str | None
    chunk: tuple[int, ...] | None
    position: tuple[int, ...] | None


def _difference(fields: dict[str, Any]) -> Difference:
    return Difference(
        fields["subject"],
        fields["expected"],
        fields["actual"],
        fields.get("tick"),
        fields.get("dimension"),
        tuple(fields["chunk"]) if "chunk" in fields else None,
        tuple(fields["position"]) if "position" in fields else None,
    )


@dataclass(frozen=True)
class Report:
    """What came of `diff` or `replay`. Printing it gives what the command line prints.

    `data` is the object of `--format json`, which docs/commands.md describes.
    """

    data: dict[str, Any] = field(repr=False)
    text: str

    @property
    def exit_code(self) -> int:
        """0 if all is well, 1 for a difference, 2 for unreadable input, 3 for something unmeasured."""
        return int(self.data["exit_code"])

    @property
    def ok(self) -> bool:
        """Whether everything that was asked for was measured, and matches."""
        return self.exit_code == 0

    @property
    def differences(self) -> list[Difference]:
        """The first few differences of each case, the earliest first."""
        return [_difference(one) for case in self.data["cases"] for one in case["differences"]]

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        # Any object is true by default, so `assert simctl.diff(a, b)` would pass whatever it found.
        raise TypeError("a report is neither true nor false: use report.ok")


def _report(pointer: Any) -> Report:
    try:
        data = json.loads(owned_text(lib.sc_report_json_text(pointer)))
        return Report(data, owned_text(lib.sc_report_text(pointer)))
    finally:
        lib.sc_report_free(pointer)


def _source_of(world: Source | Simulation | StrPath, stack: ExitStack) -> Source:
    if isinstance(world, Source):
        return world
    return stack.enter_context(world.source() if isinstance(world, Simulation) else Source(world))


def diff(
    expected: Source | Simulation | StrPath,
    actual: Source | Simulation | StrPath,
    *,
    layers: str | Iterable[str] | None = None,
    dimension: str | None = None,
    area: Area | None = None,
    common: bool = False,
    threads: int = 0,
) -> Report:
    """Compares two worlds as `simctl diff` does. Each is a source, a simulation or a path.

    With `common`, a chunk that only one side has is no difference.
    """
    names, dimension_name = TextList(layers), c_text(dimension)
    if names.pointer and not names.pointer[0]:
        raise BadInputError("the list of layers is empty, so nothing would be compared")
    corners = ffi.NULL if area is None else c_area(area)
    options = ffi.new(
        "sc_compare_options *", (names.pointer, dimension_name, corners, common, threads)
    )
    with ExitStack() as stack:
        sides = _source_of(expected, stack), _source_of(actual, stack)
        # Two threads that compare the same two sources must lock them in the same order.
        pointers = {side: stack.enter_context(side._borrow()) for side in sorted(sides, key=id)}
        return _report(
            call(lib.sc_compare_sources, pointers[sides[0]], pointers[sides[1]], options)
        )


def replay(
    session: StrPath,
    *,
    packs: Packs = None,
    game: str | None = None,
    until: int | None = None,
    output: StrPath | None = None,
    save: StrPath | None = None,
    overwrite: bool = False,
    threads: int = 0,
) -> Report:
    """Runs a session's file as `simctl replay` does, and judges its expectations.

    `output` gets the run and `save` the final world. The report's `data` also has the run's "ticks",
    "digest" and "provenance".
    """
    paths, texts = pack_list(packs), (c_text(output), c_text(save), c_text(game))
    options = ffi.new("sc_session_options *", lib.sc_default_session_options())
    options.packs = paths.pointer
    if until is not None:
        options.until_tick = until
    options.run_path, options.save_path, options.game = texts
    options.overwrite = overwrite
    options.threads = threads
    return _report(call(lib.sc_replay_session, c_text(session), options))
