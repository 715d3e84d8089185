"""Loading the C library, calling it, and owning what it hands over."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from cffi import FFI

from .errors import BadFunctionError, BadInputError, UnsupportedError

StrPath = str | os.PathLike[str]
HandleT = TypeVar("HandleT", bound="Handle")

_FOLDER = Path(__file__).parent
ffi: Any = FFI()
ffi.cdef((_FOLDER / "api.h").read_text(encoding="utf-8"))
lib: Any = ffi.dlopen(str(_FOLDER / "libsimctl.so"))

_EXCEPTIONS = {
    lib.SC_BAD_INPUT: BadInputError,
    lib.SC_BAD_FUNCTION: BadFunctionError,
    lib.SC_UNSUPPORTED: UnsupportedError,
}


def call(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls a function whose last parameter is an error, and raises that error if it is set."""
    error = ffi.new("sc_error *")
    result = function(*arguments, error)
    if error.kind != lib.SC_OK:
        raise _EXCEPTIONS[error.kind](borrowed_text(error.message))
    return result


def c_text(text: StrPath | None) -> Any:
    """A C string, which lasts only as long as the returned object. None is NULL."""
    if text is None:
        return ffi.NULL
    encoded = os.fspath(text).encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise BadInputError(f"{text!r} holds a zero byte")
    return ffi.new("char[]", encoded)


def borrowed_text(pointer: Any) -> str:
    """A copy of a C string that the library keeps."""
    return str(ffi.string(pointer), "utf-8", "replace")


def owned_text(pointer: Any) -> str:
    """A copy of a C string that the library has handed over, and which is freed here."""
    try:
        return borrowed_text(pointer)
    finally:
        lib.sc_free(pointer)


class Handle:
    """Owns one object of the library, until it is closed or collected."""

    def __init__(self, pointer: Any, free: Callable[[Any], None]) -> None:
        self._pointer = ffi.gc(pointer, free)
        # cffi lets other threads run during a call, and the library's objects are not shared safely.
        self._lock = threading.RLock()

    @contextmanager
    def _borrow(self) -> Iterator[Any]:
        with self._lock:
            if self._pointer is None:
                raise ValueError(f"the {type(self).__name__.lower()} is closed")
            yield self._pointer

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._borrow() as pointer:
            return call(function, pointer, *arguments)

    def _ask(self, function: Callable[..., Any], *arguments: object) -> Any:
        """As `_call`, for a function that cannot fail."""
        with self._borrow() as pointer:
            return function(pointer, *arguments)

    def close(self) -> None:
        """Frees its memory now. Closing it again does nothing."""
        with self._lock:
            if self._pointer is not None:
                ffi.release(self._pointer)
            self._pointer = None

    def __enter__(self: HandleT) -> HandleT:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")
