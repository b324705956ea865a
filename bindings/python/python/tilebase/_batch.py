"""Turns many boards, however they are held, into the flat bytes that the kernel reads."""

import math
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import choose_size, read_goal, size_name
from ._types import BoardLike, BoardsLike, Shape, SizeLike

_MAX_CELLS = 12


class Batch:
    """The arguments of `distances`, once their shapes are known to fit."""

    def __init__(
        self,
        starts: BoardsLike,
        goals: BoardLike | BoardsLike | None,
        size: SizeLike | None,
        default_size: Shape,
    ) -> None:
        start_rows = _as_array(starts)
        if start_rows.ndim == 0:
            raise TypeError(f"starts is a sequence or an array of boards, not {type(starts)}")
        if size is None:
            size = _shown_size(start_rows, "start")
        goal, goal_rows = _one_or_each(
            _as_array(goals), start_rows, choose_size(size, None, None, default_size)
        )
        if size is None and goal_rows is not None:
            size = _shown_size(goal_rows, "goal")

        self.size = choose_size(size, None, goal, default_size)
        self._rows = {"start": start_rows}
        self._start_cells = _flat_cells(start_rows, self.size, "starts")
        if goal_rows is None:
            self._goal_cells = np.frombuffer(read_goal(goal, self.size).cells, np.uint8)
        else:
            self._rows["goal"] = goal_rows
            self._goal_cells = _flat_cells(goal_rows, self.size, "goals")

    def distances(self, table: _native.Table) -> NDArray[np.int8]:
        out = np.empty(len(self._rows["start"]), np.int8)
        row = table.distances(self.size, self._start_cells, self._goal_cells, out.view(np.uint8))
        if row is None:
            return out
        # The flat bytes have lost what was wrong, so read the caller's own row for the error.
        for role, boards in self._rows.items():
            _native.Board(boards[row], self.size, f"{role} in row {row}")
        raise ValueError(f"row {row} changed during the call")


def _as_array(boards: object) -> NDArray[Any]:
    # Left to choose a dtype for a list, NumPy would let one bad cell change all the others.
    return np.asarray(boards, dtype=object if isinstance(boards, list | tuple) else None)


def _shown_size(boards: NDArray[Any], role: str) -> Shape | None:
    if boards.ndim == 3:
        return boards.shape[1], boards.shape[2]
    if boards.ndim == 1 and len(boards) > 0 and not _is_cell(boards[0]):
        return _native.shown_size(boards[0], f"{role} in row 0")
    return None


def _is_cell(item: object) -> bool:
    return item is None or isinstance(item, Number)


def _one_or_each(
    goals: NDArray[Any], starts: NDArray[Any], likely_size: Shape
) -> tuple[BoardLike | None, NDArray[Any] | None]:
    """Either the goal that all starts share, or a goal for each."""
    if goals.ndim == 2:
        flat_widths = math.prod(likely_size), math.prod(starts.shape[1:])
        is_one_board = goals.size <= _MAX_CELLS and goals.shape[1] not in flat_widths
    else:
        is_one_board = goals.ndim == 0 or (goals.ndim == 1 and any(map(_is_cell, goals[:1])))
    if is_one_board:
        return goals.tolist(), None
    if len(goals) == len(starts):
        return None, goals
    if len(goals) == 1:
        return goals[0], None
    raise ValueError(f"{len(starts)} starts need one goal or as many, not {len(goals)}")


def _flat_cells(boards: NDArray[Any], size: Shape, name: str) -> NDArray[np.uint8]:
    """The cells of every board, back to back. The first bad row stays bad."""
    cells = math.prod(size)
    if boards.dtype.kind not in "iu":
        packed = np.zeros(len(boards) * cells, np.uint8)
        _native.pack(boards, size, packed)
        return packed
    if boards.shape[1:] not in ((cells,), size):
        raise ValueError(
            f"{name} has shape {boards.shape}, but {size_name(size)} boards need "
            f"(N, {cells}) or (N, {size[0]}, {size[1]}); size= sets the size"
        )
    # Read as unsigned, a negative number is too large for a tile as well.
    unsigned = boards.view(boards.dtype.str.replace("i", "u"))
    if boards.itemsize == 1:
        return unsigned.ravel()
    # A plain cast would wrap 257 into the tile 1.
    narrow = np.empty(boards.shape, np.uint8)
    np.minimum(unsigned, 255, out=narrow, casting="unsafe")
    return narrow.ravel()
