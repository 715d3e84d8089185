"""Reading JSON, so that an error names the file, the place in it and the cause."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path
from typing import NoReturn

# Beyond this, a browser's numbers are no longer exact.
LARGEST = 2**53

MAX_PIPED_BYTES = 384 << 20


class InputError(Exception):
    pass


def printable(text: str) -> str:
    """JSON and file names can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


@dataclass(frozen=True)
class Node:
    """A value and where it came from. A key that is absent gives a false node."""

    value: object
    file: str
    place: str = ""

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> Node:
        return Node(self._object().get(key), self.file, f"{self.place}.{key}".lstrip("."))

    def fail(self, wanted: str) -> NoReturn:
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
        if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= LARGEST:
            return value
        self.fail("a number")

    def integer(self) -> int:
        return int(self.number()) if self.number() % 1 == 0 else self.fail("a whole number")

    def count(self) -> int:
        return self.integer() if self.integer() >= 0 else self.fail("a count")

    def integers(self, length: int) -> list[int]:
        if not isinstance(self.value, list) or len(self.value) != length:
            self.fail(f"{length} numbers")
        if all(type(value) is int and abs(value) <= LARGEST for value in self.value):
            return self.value
        return [element.integer() for element in self.elements()]

    def time(self) -> datetime:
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
