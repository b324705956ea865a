"""The tablebases that live as long as the process.

The caches take no lock, which a forked child could inherit held. At worst, two threads open the
same table and one copy is dropped.
"""

import functools

from . import _native
from ._boards import size_name
from ._native import TableError
from ._types import Shape


def shared(size: Shape) -> _native.Tablebase:
    """The tablebase that finds this size's table. A new tables folder gets a new one."""
    return _for_path(_native.default_path(size))


@functools.cache
def _for_path(path: str | None) -> _native.Tablebase:
    return _native.Tablebase()


def forget_folder() -> None:
    """Makes later calls look in the tables folder again."""
    _for_path.cache_clear()


def found_or_generated(size: Shape) -> _native.Tablebase:
    try:
        tablebase = shared(size)
        tablebase.open(size)
    except FileNotFoundError:
        return _generated((min(size), max(size)))
    return tablebase


@functools.cache
def _generated(size: Shape) -> _native.Tablebase:
    return _native.Tablebase.generated(size)[0]


@functools.cache
def of_file(path: str, size: Shape) -> _native.Tablebase:
    tablebase, found = _native.Tablebase.of_file(path)
    if sorted(found) != sorted(size):
        raise TableError(
            f"{path}: expected a {size_name(size)} table, found a {size_name(found)} one"
        )
    return tablebase
