"""The one way in which anything reaches a path that a user named. It has simctl's own rules."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .document import InputError


def resolve(path: Path) -> Path:
    """As the file system reads it. Its last folders may be missing, if no ".." follows them."""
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
    name: Path  # as it was given
    path: Path  # resolved
    text: str
    is_same_kind: Callable[[bytes], bool]  # of what is there already
    may_overwrite: bool

    def check(self) -> None:
        """Fails unless the path is free, or what is there may give way."""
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
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(f".{self.path.name}.{os.getpid()}.unfinished")
        with draft.open("x", encoding="utf-8") as file:
            try:
                file.write(self.text)
                file.flush()
                self.commit(draft)
            finally:
                draft.unlink(missing_ok=True)

    def commit(self, draft: Path) -> None:
        """Creating the file fails if anything has come meanwhile, which is then looked at."""
        try:
            self.path.touch(exist_ok=False)
        except FileExistsError:
            self.check()
        draft.replace(self.path)


def check_apart(outputs: Iterable[Output], inputs: Iterable[Path]) -> None:
    read = {resolve(each): each for each in inputs}
    for output in outputs:
        for place in (output.path, *output.path.parents):
            if place in read:
                raise InputError(f"{output.name} is inside {read[place]}, which is an input")


def write_all(outputs: list[Output], inputs: Iterable[Path]) -> None:
    """None is written unless all can be."""
    check_apart(outputs, inputs)
    for output in outputs:
        output.check()
    for output in outputs:
        output.write()
