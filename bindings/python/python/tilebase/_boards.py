"""The boards of a call, however they are held, and their size."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from numbers import Number
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._types import Shape

T = TypeVar("T")

Axes = tuple[int, ...]

# The size and the layout of a stack are told from this many of its first boards.
_TELLING = 16
_NO_TILE = np.iinfo(np.int16).max


def size_name(size: Axes) -> str:
    return "x".join(map(str, size))


def choose_size(start: Shape | None, goal: Shape | None, default: Shape) -> Shape:
    """From the sizes that the boards show. A square one may have been told by their cells alone."""
    if start and goal and start[0] == start[1] and math.prod(start) == math.prod(goal):
        return goal
    return start or goal or default


def cells_by_name(boards: Any) -> Any:
    """A frame of cells, or a row of one, as an array in reading order. All else stays as it is."""
    if hasattr(boards, "columns"):
        names = getattr(boards, "column_names", boards.columns)
    elif hasattr(boards, "iloc") and any(map(_is_number, boards.iloc[:2])):
        names = boards.index
    else:
        return boards
    sets = _native.numbered_columns([str(name) for name in names])
    columns, per_row = sets[0] if len(sets) == 1 else (range(len(names)), None)
    if hasattr(boards, "iloc"):
        cells = boards.take(columns, axis=boards.ndim - 1).to_numpy()
    else:
        cells = np.asarray(boards.select([names[column] for column in columns]))
    return cells.reshape(*cells.shape[:-1], len(columns) // per_row, per_row) if per_row else cells


def _is_number(item: object) -> bool:
    return isinstance(item, Number) and not _native.is_missing(item)


def as_array(values: object, name: str) -> NDArray[Any]:
    kinds = set(map(type, values)) if isinstance(values, list | tuple) else {type(values)}
    # NumPy would drop the mask, and leave what lies beneath it to be answered.
    if any(issubclass(kind, np.ndarray) and hasattr(kind, "mask") for kind in kinds):
        raise TypeError(f"{name} is a masked array: fill it, or leave out the masked rows")
    if not isinstance(values, list | tuple):
        return np.asarray(values)
    try:
        # Left to choose a dtype for a list, NumPy would let one bad cell change all the others.
        return np.asarray(values, object)
    except ValueError:
        # Its arrays differ in shape.
        return np.fromiter(values, object)


class Stack:
    """The starts or the goals of a batch call: one board, or any number of axes of them."""

    def __init__(
        self, boards: object, role: str, reader: _native.Reader, size: Shape | None, default: Shape
    ) -> None:
        self.array = as_array(cells_by_name(boards), f"{role}s")
        self.role, self._reader = role, reader
        # The last axes, which one board takes: none for a string, 1 for flat cells, 2 for a grid.
        self._depth = 0
        if self._holds_cells():
            shows_rows = self.array.shape[-2:] == size if size else self._shows_rows(default)
            self._depth = 2 if shows_rows else 1
        self.axes: Axes = self.array.shape[: self.array.ndim - self._depth]

    def _holds_cells(self) -> bool:
        if self.array.ndim == 0 or self.array.shape == (0,):
            return False
        if self.array.dtype.kind in "iuf":
            return True
        items = (item for item in self.array.flat if not self._reader.is_blank(item))
        are_numbers = [isinstance(item, Number) for item in islice(items, _TELLING)]
        return 2 * sum(are_numbers) > len(are_numbers) if are_numbers else self.array.ndim > 1

    def _shows_rows(self, default: Shape) -> bool:
        """Whether the last two axes are a grid, and not a stack of flat boards.

        No array is good under both readings: a grid's rows have no tile in common, and flat boards
        have all. A bad board must not decide, so the likelier reading holds unless several deny it.
        """
        if self.array.ndim < 2 or min(self.array.shape[-2:]) < 2:
            return False
        rows, cols = self.array.shape[-2:]
        if cols < 4:
            return True
        grids = [self.array[index] for index in _first(self.array.shape[:-2])]
        kinds = [len(set(map(str, grid[:3].ravel().tolist()))) for grid in grids]
        is_board_long = cols == math.prod(default) or (cols > 4 and math.isqrt(cols) ** 2 == cols)
        if is_board_long and rows != cols:
            could_be = min(rows, 3) * cols in kinds
            return could_be and any(self._is_board(grid, (rows, cols)) for grid in grids)
        return not kinds or not all(cols <= count < 1.5 * cols for count in kinds)

    def _is_board(self, board: Any, size: Shape) -> bool:
        try:
            self._reader.board(board, size, self.role)
        except (TypeError, ValueError):
            return False
        return True

    def shown_size(self, default: Shape) -> Shape | None:
        """The size that the first good board shows, if it shows one."""
        if self._depth == 2:
            return _native.read_size(self.array.shape[-2:])
        if self._depth == 1:
            side = math.isqrt(self.array.shape[-1])
            is_square = side > 1 and side * side == self.array.shape[-1]
            return _native.read_size((side, side)) if is_square else None
        boards = [self.array[index] for index in _first(self.axes)]
        for board in boards:
            shown = self._reader.shown_size(board)
            if self._is_board(board, shown or default):
                return shown
        return self._reader.shown_size(boards[0]) if boards else None

    def read(self, size: Shape, index: Axes = ()) -> _native.Board:
        """One of the boards, at an index that is broadcast."""
        index = index[len(index) - len(self.axes) :]
        index = tuple(
            min(place, length - 1) for place, length in zip(index, self.axes, strict=True)
        )
        where = f" in row {index if len(index) > 1 else index[0]}" if index else ""
        return self._reader.board(self.array[index], size, self.role + where)

    def integers(self, size: Shape) -> NDArray[Any]:
        """The boards as flat cells. A bad one stays bad."""
        cells, array = math.prod(size), self.array
        if self.axes and array.shape[len(self.axes) :] not in ((), (cells,), size):
            raise ValueError(
                f"{self.role}s has shape {array.shape}, but {size_name(size)} boards need "
                f"(N, {cells}) or (N, {size[0]}, {size[1]}); size= sets the size"
            )
        if not (self._depth and self.axes and array.dtype.kind in "iuf"):
            boards = array.reshape(math.prod(self.axes), *array.shape[len(self.axes) :])
            array = np.zeros((len(boards), cells), np.uint16)
            self._reader.pack(boards, size, self.role == "goal", array)
        elif array.dtype.kind == "f":
            is_blank = np.isnan(array) | (array == self._reader.blank_number)
            is_cell = (array == np.floor(array)) & (np.abs(array) < _NO_TILE)
            array = np.where(is_blank, 0, np.where(is_cell, array, _NO_TILE)).astype(np.int32)
        elif array.dtype == np.int8 and cells > 128:
            # Read as unsigned, its negative numbers would be tiles.
            array = array.astype(np.int16)
        return array.reshape(*self.axes, cells)


def _first(axes: Axes) -> Iterator[Axes]:
    return (_index(row, axes) for row in range(min(math.prod(axes), _TELLING)))


def _index(row: int, axes: Axes) -> Axes:
    return (*_index(row // axes[-1], axes[:-1]), row % axes[-1]) if axes else ()


class Batch:
    """Starts and goals whose axes are known to fit, in the form that the native calls read.

    `others` are the name and the axes of what else there is for each row, such as its move.
    """

    def __init__(
        self,
        tablebase: _native.Tablebase,
        reader: _native.Reader,
        size: Shape,
        starts: Stack,
        goals: Stack | None,
        others: tuple[str, Axes] | None = None,
    ) -> None:
        self.tablebase, self.size, self._reader = tablebase, size, reader
        self._stacks = [starts, goals] if goals else [starts]
        default_goal = reader.goal(None, size)
        start_cells = starts.integers(size)
        goal_cells = goals.integers(size) if goals else np.array(default_goal.cells, np.uint16)

        named = [(f"{stack.role}s", stack.axes) for stack in self._stacks]
        self.axes = _broadcast([others, *named] if others else named)
        self.len = math.prod(self.axes)
        self.starts = self._rows(start_cells, self.axes)
        self.goals = self._rows(goal_cells, self.axes if goal_cells[..., 0].size != 1 else None)

    def _rows(self, cells: NDArray[Any], axes: Axes | None) -> tuple[NDArray[Any], Shape]:
        """A row of unsigned cells for each board, and the bits of the other blanks."""
        values = 1 << 8 * cells.itemsize
        least = -values // 2 if cells.dtype.kind == "i" else 0
        given = self._reader.blank_number or 0
        blanks = values - 1 if least else 0, given % values if 0 <= given - least < values else 0
        if not (cells.dtype.isnative and cells.flags.aligned):
            cells = cells.astype(cells.dtype.newbyteorder("="))
        if axes is not None and axes != cells.shape[:-1]:
            cells = np.broadcast_to(cells, (*axes, cells.shape[-1]))
        return cells.reshape(-1, cells.shape[-1]).view(f"u{cells.itemsize}"), blanks

    def answer(self, call: Callable[..., T], *options: object) -> T:
        """Makes a native batch call on these pairs."""
        # A board that serves every row must be good, even if there are none.
        for stack in self._stacks:
            if not stack.axes:
                stack.read(self.size)
        try:
            return call(self, *options)
        except _native.BadRow as error:
            row: int = error.args[0]
        # The integers have lost what was wrong, so read the caller's own row for the error.
        for stack in self._stacks:
            stack.read(self.size, _index(row, self.axes))
        raise ValueError(f"row {row} changed during the call")

    def fill(self, call: Callable[..., None], out: NDArray[Any], *options: object) -> NDArray[Any]:
        """Makes a native call that writes to `out`."""
        self.answer(call, *options, out.reshape(-1))
        return out

    def nested(self, results: list[Any]) -> list[Any]:
        """A list for each of the axes."""
        for depth in range(len(self.axes) - 1, 0, -1):
            length, lists = self.axes[depth], math.prod(self.axes[:depth])
            results = [results[row * length : (row + 1) * length] for row in range(lists)]
        return results


def _broadcast(named: list[tuple[str, Axes]]) -> Axes:
    (first, axes), *others = named
    for name, own in others:
        try:
            axes = np.broadcast_shapes(axes, own) if own and own != axes else axes
        except ValueError:
            counts = f"{size_name(axes)} {first} need one {name[:-1]} or as many"
            raise ValueError(f"{counts}, not {size_name(own)}") from None
    return axes
