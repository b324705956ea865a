"""The starts and goals of a batch call."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import choose_size, read_goal
from ._cells import as_array, flat_cells, is_one_board, shown_size
from ._types import Blank, BoardLike, BoardsLike, Shape, SizeLike

T = TypeVar("T")


class Batch:
    """Starts and goals whose shapes are known to fit.

    Either side may be one board for all rows. `rows` is their number, if something else sets it.
    """

    def __init__(
        self,
        starts: BoardLike | BoardsLike,
        goals: BoardLike | BoardsLike | None,
        size: SizeLike | None,
        blank: Blank,
        default_size: Shape,
        rows: int | None = None,
    ) -> None:
        if blank == "":
            raise ValueError("blank must not be empty")
        self._blank = blank
        start_rows, goal_rows = as_array(starts, "starts"), as_array(goals, "goals")
        if size is None:
            size = shown_size(start_rows, "start", blank)
        likely_size = choose_size(size, None, None, default_size)

        # Each side goes into one of these: a board for all rows, or a board for each.
        one: dict[str, Any] = {}
        self._each = {"start": start_rows, "goal": goal_rows}
        if is_one_board(goal_rows, start_rows, likely_size):
            one["goal"] = self._each.pop("goal").tolist()
        if (rows is not None or not one) and is_one_board(start_rows, goal_rows, likely_size):
            one["start"] = self._each.pop("start").tolist()
        elif start_rows.ndim == 0:
            raise TypeError(f"starts is a sequence or an array of boards, not {type(starts)}")
        if size is None and "goal" in self._each:
            size = shown_size(goal_rows, "goal", blank)
        self.size = choose_size(size, one.get("start"), one.get("goal"), default_size, blank)

        cells = {role: self._read_one(board, role) for role, board in one.items()}
        self.len = _count_rows(self._each, rows)
        for role, boards in self._each.items():
            cells[role] = flat_cells(boards, self.size, blank, f"{role}s")
        self.start_cells = cells["start"]
        if len(self.start_cells) == len(cells["goal"]) == self.size[0] * self.size[1]:
            self.start_cells = np.tile(self.start_cells, self.len)
        self._pairs = _native.Pairs(self.size, self.start_cells, cells["goal"])

    def _read_one(self, board: BoardLike | None, role: str) -> NDArray[np.uint8]:
        if role == "goal" or board is None:
            checked = read_goal(board, self.size, self._blank)
        else:
            checked = _native.Board(board, self.size, role, self._blank)
        return np.frombuffer(checked.cells, np.uint8)

    def answer(self, call: Callable[..., T], *options: object) -> T:
        """Makes a native batch call on these pairs."""
        try:
            return call(self._pairs, *options)
        except _native.BadRow as error:
            row: int = error.args[0]
        # The flat bytes have lost what was wrong, so read the caller's own row for the error.
        for role, boards in self._each.items():
            own_row = min(row, len(boards) - 1)
            _native.Board(boards[own_row], self.size, f"{role} in row {own_row}", self._blank)
        raise ValueError(f"row {row} changed during the call")


def _count_rows(each: dict[str, NDArray[Any]], rows: int | None) -> int:
    """The number of rows. A stack of one board serves any number."""
    stacks = [(role, len(boards)) for role, boards in each.items() if len(boards) != 1]
    if rows is None:
        name, rows = stacks[0] if stacks else ("start", 1)
        name += "s"
    else:
        name = "rows of answers or moves"
    for role, count in stacks:
        if count != rows:
            raise ValueError(f"{rows} {name} need one {role} or as many, not {count}")
    return rows
