"""Moves on many boards."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _store
from ._batch import Batch
from ._cells import as_array, is_one_board, with_blank
from ._types import Blank, BoardLike, BoardsLike, Shape, SizeLike


def slide(
    boards: BoardLike | BoardsLike,
    moves: ArrayLike,
    size: SizeLike | None,
    blank: Blank,
    default_size: Shape,
) -> NDArray[Any]:
    steps = _read_moves(moves)
    given = _as_integers(as_array(boards, "boards"))
    likely_size = default_size if size is None else _native.read_size(size)
    is_single = is_one_board(given, np.empty(0), likely_size)
    rows = len(steps) if steps.ndim else 1 if is_single else len(given)
    batch = Batch(given, None, size, blank, default_size, rows)
    each_step = np.broadcast_to(steps, rows).astype(np.uint8)
    tablebase = _store.shared(batch.size)
    cells = batch.answer(lambda _: tablebase.slide(batch.size, batch.start_cells, each_step))

    stack = (rows,) if steps.ndim or not is_single else ()
    if given.dtype.kind not in "iu":
        return cells.reshape(*stack, *batch.size)
    spelling = -1 if blank is None else blank
    is_spelt = not isinstance(spelling, str) and bool((given == spelling).any())
    typed = with_blank(cells, int(spelling) if is_spelt else 0, given.dtype)
    return typed.reshape(*stack, *(given.shape if is_single else given.shape[1:]))


def _as_integers(values: NDArray[Any]) -> NDArray[Any]:
    """Lists of nothing but integers become an array of them."""
    if values.dtype == object and all(isinstance(item, int | np.integer) for item in values.flat):
        typed = np.array(values.tolist())
        return typed if typed.size else typed.astype(int)
    return values


def _read_moves(moves: ArrayLike) -> NDArray[Any]:
    steps = _as_integers(as_array(moves, "moves"))
    if steps.dtype.kind not in "iu" or steps.ndim > 1:
        raise TypeError("moves is an integer from 0 to 3 (udlr), or a sequence of them")
    for row in np.flatnonzero((steps < 0) | (steps > 3))[:1]:
        raise ValueError(f"move in row {row}: {steps.flat[row]} is not from 0 to 3 (udlr)")
    return steps
