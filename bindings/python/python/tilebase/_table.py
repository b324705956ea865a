"""A table that the caller chooses."""

from __future__ import annotations

import functools
import os
import pathlib

from . import _native
from ._boards import size_name
from ._queries import Queries, tablebase_of_folder
from ._types import Shape, SizeLike


def generate(size: SizeLike) -> pathlib.Path:
    """Writes a size's table to the tables folder, where every later call finds it.

    An older file is replaced all at once. Too little memory raises MemoryError.
    """
    path = _native.Tablebase().generate(_native.read_size(size))
    tablebase_of_folder.cache_clear()
    return pathlib.Path(path)


class Table(Queries):
    """One size's table, in both orientations. Its queries are those of the package.

    Make one with `open`, `from_bytes` or `generate`. It never changes, and threads can share it.
    A pickle holds only its size, and its path if it has one.
    """

    __module__ = "tilebase"

    def __init__(
        self, *, _opened: tuple[_native.Tablebase, Shape], _path: str | None = None
    ) -> None:
        self._tablebase, self._default_size = _opened
        self._path = _path

    @staticmethod
    def open(path: str | os.PathLike[str]) -> Table:
        """Maps a table file into memory, and checks every block.

        Nothing should write to the file while the table lives: every later query then raises
        TableError. Deleting it, or renaming another file over it, does no harm.
        """
        # Opened here too, for Python's own errors, such as the one for a folder.
        with open(path, "rb"):
            opened = _native.Tablebase.of_file(os.fspath(path))
        return Table(_opened=opened, _path=os.path.realpath(path))

    @staticmethod
    def from_bytes(data: bytes | bytearray | memoryview) -> Table:
        """Copies the contents of a table file, and checks every block."""
        contents = data if isinstance(data, bytes) else memoryview(data).tobytes()
        return Table(_opened=_native.Tablebase.of_bytes(contents))

    @staticmethod
    def generate(size: SizeLike) -> Table:
        """Makes a size's table in memory, or raises MemoryError. Twelve cells need up to 1.2 GB."""
        return Table(_opened=_native.Tablebase.generated(_native.read_size(size)))

    @property
    def size(self) -> Shape:
        """The rows and columns of boards that do not show their own."""
        return self._default_size

    def verify(self) -> None:
        """Proves every distance right, or raises TableError."""
        self._tablebase.verify(self.size)

    def __repr__(self) -> str:
        return f"<tilebase.Table {size_name(self.size)}>"

    def __getstate__(self) -> tuple[Shape, str | None]:
        # A size has exactly one right table, so the bytes need not travel.
        return self.size, self._path

    def __setstate__(self, state: tuple[Shape, str | None]) -> None:
        self._default_size, self._path = state
        if self._path is not None:
            self._tablebase = _of_file(self._path, self.size)
            return
        try:
            self._tablebase = super()._tablebase_for(self.size)
            self._tablebase.open(self.size)
        except FileNotFoundError:
            self._tablebase = _generated((min(self.size), max(self.size)))

    def _tablebase_for(self, size: Shape) -> _native.Tablebase:
        if sorted(size) != sorted(self.size):
            raise ValueError(f"a {size_name(self.size)} table has no {size_name(size)} boards")
        return self._tablebase


# A worker may load the same pickle for every task.
@functools.cache
def _of_file(path: str, size: Shape) -> _native.Tablebase:
    tablebase, found = _native.Tablebase.of_file(path)
    if sorted(found) != sorted(size):
        raise _native.TableError(f"{path} now holds the {size_name(found)} table")
    return tablebase


@functools.cache
def _generated(size: Shape) -> _native.Tablebase:
    return _native.Tablebase.generated(size)[0]
