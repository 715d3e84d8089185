"""Reading JSON, so that an error names the file, the place in it and the cause."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path
from typing import NoReturn

# Above this, JavaScript's numbers can no longer hold every integer exactly.
MAX_EXACT_INTEGER = 2**53

# A pipe or a device may never end, so it gets the same limit as in simctl itself.
MAX_PIPED_BYTES = 384 << 20


class InputError(Exception):
    """Bad input or a refused output path. The command prints the message and exits 2."""


def printable(text: str) -> str:
    """Replaces unpaired surrogates, which JSON and file names can hold but UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()


@dataclass(frozen=True)
class Node:
    """A JSON value, with its file and its path in that file.

    Each accessor returns the value as one type, or raises an InputError that names the place.
    Looking up an absent key gives a node that is false, as a JSON null does. Such a node reads as
    an empty object, an empty array or a false flag.
    """

    value: object
    file: str
    place: str = ""

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> Node:
        return Node(self._object().get(key), self.file, f"{self.place}.{key}".lstrip("."))

    def fail(self, wanted: str) -> NoReturn:
        """Raises an InputError that says what was wanted here, and what was found."""
        found = json.dumps(self.value)[:40] if self else "nothing"
        raise InputError(f"{self.file}: {self.place or 'the top'}: expected {wanted}, not {found}")

    def _object(self) -> dict[str, object]:
        if not self:
            return {}
        return self.value if isinstance(self.value, dict) else self.fail("an object")

    def fields(self) -> dict[str, Node]:
        return {printable(key): self[key] for key in self._object()}

    def elements(self) -> list[Node]:
        if not self:
            return []
        values = self.value if isinstance(self.value, list) else self.fail("an array")
        return [Node(value, self.file, f"{self.place}[{i}]") for i, value in enumerate(values)]

    def text(self, default: str | None = None) -> str:
        """Returns the string, or `default` if one is given and the value is absent."""
        if not self and default is not None:
            return default
        return printable(self.value) if isinstance(self.value, str) else self.fail("text")

    def texts(self) -> list[str]:
        return [element.text() for element in self.elements()]

    def choice(self, choices: Collection[str]) -> str:
        return self.text() if self.text() in choices else self.fail(f"one of {', '.join(choices)}")

    def flag(self) -> bool:
        if not self or isinstance(self.value, bool):
            return bool(self.value)
        self.fail("true or false")

    def number(self) -> float:
        value = self.value
        if (
            isinstance(value, int | float)
            and not isinstance(value, bool)
            and abs(value) <= MAX_EXACT_INTEGER
        ):
            return value
        self.fail("a number")

    def integer(self) -> int:
        return int(self.number()) if self.number() % 1 == 0 else self.fail("a whole number")

    def count(self) -> int:
        """Returns a whole number that is not negative."""
        return self.integer() if self.integer() >= 0 else self.fail("a count")

    def integers(self, length: int) -> list[int]:
        """Returns an array of exactly `length` whole numbers."""
        if not isinstance(self.value, list) or len(self.value) != length:
            self.fail(f"{length} numbers")
        # Sections have long arrays, so avoid making a Node for each element of a valid one.
        if all(type(value) is int and abs(value) <= MAX_EXACT_INTEGER for value in self.value):
            return self.value
        return [element.integer() for element in self.elements()]

    def time(self) -> datetime:
        """Returns an ISO 8601 time in UTC. A time with no zone is taken to be in UTC."""
        try:
            time = datetime.fromisoformat(self.text().replace("Z", "+00:00"))
            return time.replace(tzinfo=time.tzinfo or timezone.utc).astimezone(timezone.utc)
        except (ValueError, OverflowError):
            self.fail("a time such as 2026-01-31T12:00:00Z")


def parse(text: str, file: str) -> Node:
    if not text.strip():
        raise InputError(f"{file}: it is empty; did the command that wrote it fail?")
    try:
        return Node(json.loads(text), file)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: not JSON: {error}") from None


def read_text(path: Path) -> str:
    """Reads a result file as UTF-8. One of simctl's binary files is refused with a hint."""
    with path.open("rb") as file:
        data = file.read(-1 if path.is_file() else MAX_PIPED_BYTES + 1)
    if len(data) > MAX_PIPED_BYTES and not path.is_file():
        limit = f"{MAX_PIPED_BYTES >> 20} MiB for a pipe or a device"
        raise InputError(f"{path}: larger than the limit of {limit}")
    if data.startswith(b"SIMCTL\0"):
        raise InputError(
            f"{path}: this is not a result; for a run, pass what `simctl digest` prints"
        )
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: byte {error.start}: not UTF-8") from None
