"""Finds a size's table as the command does, and keeps it for the life of the process.

The caches take no lock, which a forked child could inherit held. At worst, two threads open the
same table and one copy is dropped.
"""

import functools
import math
import os

from . import _native
from ._boards import size_name
from ._native import TableError
from ._types import Shape

BUILTIN = _native.Table.builtin()
BUILTIN_SIZE = BUILTIN.size

# Larger tables take seconds and a gigabyte, which nobody should spend by accident.
_MAX_CELLS_GENERATED_UNASKED = 10


def find(size: Shape, *, generate_any_size: bool = False) -> _native.Table:
    if size == BUILTIN_SIZE:
        return BUILTIN
    stored = min(size), max(size)
    return _find(stored, _native.default_path(size), generate_any_size)


@functools.cache
def _find(size: Shape, path: str | None, generate_any_size: bool) -> _native.Table:
    if path is not None and os.path.exists(path):
        return map_once(path, size)
    if generate_any_size or math.prod(size) <= _MAX_CELLS_GENERATED_UNASKED:
        return _native.Table.generate(size)
    name, place = size_name(size), f" at {path}" if path else ""
    raise FileNotFoundError(
        f"there is no {name} table{place}: make it once with `tilebase generate {name}`, "
        f"or in memory with Table.generate({name!r})"
    )


@functools.cache
def map_once(path: str, size: Shape) -> _native.Table:
    table = map_file(path)
    if not table.serves(size):
        raise TableError(
            f"{path}: expected a {size_name(size)} table, found a {size_name(table.size)} one"
        )
    return table


def map_file(path: str) -> _native.Table:
    # Opened here too, for Python's own errors, which carry the errno and the file's name.
    with open(path, "rb"):
        try:
            return _native.Table.map(path)
        except TableError as error:
            raise TableError(f"{path}: {error}") from None
