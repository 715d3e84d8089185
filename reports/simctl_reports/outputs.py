"""Writing output files. Everything that goes to a path that the user named goes through here.

The rules are those of simctl's own outputs (see docs/commands.md): a file replaces only an earlier
output of its kind, never an input, and appears in one step.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .document import InputError


def resolve(path: Path) -> Path:
    """Returns the absolute path that the file system would use, following symlinks.

    The end of the path need not exist yet, provided that no ".." comes after a missing folder.
    """
    if path.exists() or path.name in ("", ".."):
        return path.resolve(strict=True)
    whole = resolve(path.parent) / path.name
    if not whole.is_symlink():
        return whole
    with suppress(FileNotFoundError):  # any other failure, such as a loop of links, is an error
        whole.stat()
    return resolve(whole.parent / whole.readlink())


def is_standard_input(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(0))
    except OSError:
        return False


@dataclass(frozen=True)
class Output:
    """One file that is to be written, and the rule for what it may replace."""

    name: Path  # as the user gave it, for messages
    path: Path  # with symlinks and ".." resolved
    text: str
    is_same_kind: Callable[[bytes], bool]  # whether an existing file's content is of our kind
    may_overwrite: bool

    def check(self) -> None:
        """Raises an InputError unless the path is free, or holds a file that may be replaced."""
        folder = next(each for each in self.path.parents if each.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
            raise InputError(f"{self.name}: {folder} is not a folder that can be written to")
        if not self.path.exists():
            return
        old = self.path.read_bytes() if self.path.is_file() else None
        if is_standard_input(self.path):
            raise InputError(f"{self.name} is on standard input, so it is not replaced")
        if old is None or (old and not self.is_same_kind(old)):
            raise InputError(f"{self.name} is not a dashboard's, so it is not replaced")
        if old and not self.may_overwrite:
            raise InputError(f"{self.name} is there; pass --overwrite to replace it")

    def write(self) -> None:
        """Writes a temporary file beside the path and renames it, so no partial file appears."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        temporary = self.path.with_name(f".{self.path.name}.{os.getpid()}.unfinished")
        with temporary.open("x", encoding="utf-8") as file:
            try:
                file.write(self.text)
                file.flush()
                self.move_into_place(temporary)
            finally:
                temporary.unlink(missing_ok=True)

    def move_into_place(self, temporary: Path) -> None:
        """Renames the finished file to the path.

        Another file may have appeared there since the first check. Creating the path exclusively
        detects that, and whatever is there is then checked again.
        """
        try:
            self.path.touch(exist_ok=False)
        except FileExistsError:
            self.check()
        temporary.replace(self.path)


def check_outside_inputs(outputs: Iterable[Output], inputs: Iterable[Path]) -> None:
    """Raises an InputError if any output is an input, or is inside one."""
    read = {resolve(each): each for each in inputs}
    for output in outputs:
        for place in (output.path, *output.path.parents):
            if place in read:
                raise InputError(f"{output.name} is inside {read[place]}, which is an input")


def write_all(outputs: list[Output], inputs: Iterable[Path]) -> None:
    """Checks every output before writing any, so that a refusal changes nothing."""
    check_outside_inputs(outputs, inputs)
    for output in outputs:
        output.check()
    for output in outputs:
        output.write()
