"""A table that the caller chooses."""

from __future__ import annotations

import os

from . import _native, _store
from ._boards import size_name
from ._queries import Queries
from ._types import Shape, SizeLike


class Table(Queries):
    """One size's table, in both orientations. Its queries are those of the package.

    Make one with `open`, `from_bytes` or `generate`. It never changes, and threads can share it.
    A pickle holds only its size, and its path if it has one.
    """

    __module__ = "tilebase"

    def __init__(self, *, _table: _native.Table, _size: Shape, _path: str | None = None) -> None:
        self._table, self._default_size, self._path = _table, _size, _path

    @staticmethod
    def open(path: str | os.PathLike[str]) -> Table:
        """Maps a table file into memory, and checks every block.

        Nothing may write to the file or shorten it while the table lives: that can crash the
        process. Deleting it, or renaming another file over it, is safe.
        """
        table = _store.map_file(os.fspath(path))
        return Table(_table=table, _size=table.size, _path=os.path.realpath(path))

    @staticmethod
    def from_bytes(data: bytes | bytearray | memoryview) -> Table:
        """Copies the contents of a table file, and checks every block."""
        contents = data if isinstance(data, bytes) else memoryview(data).tobytes()
        table = _native.Table.from_bytes(contents)
        return Table(_table=table, _size=table.size)

    @staticmethod
    def generate(size: SizeLike) -> Table:
        """Solves every board of a size, in memory. Twelve cells need up to 1.2 GB."""
        shape = _native.read_size(size)
        return Table(_table=_native.Table.generate(shape), _size=shape)

    @property
    def size(self) -> Shape:
        """The rows and columns of boards that do not show their own."""
        return self._default_size

    def verify(self) -> None:
        """Proves every distance right, or raises TableError."""
        self._table.verify()

    def __repr__(self) -> str:
        return f"<tilebase.Table {size_name(self.size)}>"

    def __getstate__(self) -> tuple[Shape, str | None]:
        # A size has exactly one right table, so the bytes need not travel.
        return self.size, self._path

    def __setstate__(self, state: tuple[Shape, str | None]) -> None:
        self._default_size, self._path = state
        if self._path is None:
            self._table = _store.find(self.size, generate_any_size=True)
        else:
            self._table = _store.map_once(self._path, self.size)

    def _table_for(self, size: Shape) -> _native.Table:
        if not self._table.serves(size):
            raise ValueError(f"a {size_name(self.size)} table has no {size_name(size)} boards")
        return self._table
