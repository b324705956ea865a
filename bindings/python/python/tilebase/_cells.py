"""Turns many boards, however they are held, into the flat bytes that the library reads."""

import math
from numbers import Number
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import size_name
from ._types import Blank, Shape

_FIFTEEN_PUZZLE = (4, 4)
_MAX_CELLS = math.prod(_FIFTEEN_PUZZLE)


def as_array(values: object, name: str) -> NDArray[Any]:
    is_list = isinstance(values, list | tuple)
    kinds = set(map(type, values)) if isinstance(values, list | tuple) else {type(values)}
    # NumPy would drop the mask, and leave what lies beneath it to be answered.
    if any(issubclass(kind, np.ndarray) and hasattr(kind, "mask") for kind in kinds):
        raise TypeError(f"{name} is a masked array: fill it, or leave out the masked rows")
    # Left to choose a dtype for a list, NumPy would let one bad cell change all the others.
    return np.asarray(values, dtype=object if is_list else None)


def is_one_board(boards: NDArray[Any], others: NDArray[Any], likely_size: Shape) -> bool:
    """A small table of cells is one board, unless its rows are as long as a whole one."""
    if boards.ndim == 2:
        flat_widths = math.prod(likely_size), math.prod(others.shape[1:])
        return 0 < boards.size <= _MAX_CELLS and boards.shape[1] not in (*flat_widths, _MAX_CELLS)
    return boards.ndim == 0 or (boards.ndim == 1 and any(map(_is_cell, boards[:1])))


def shown_size(boards: NDArray[Any], role: str, blank: Blank) -> Shape | None:
    if boards.ndim == 3:
        return boards.shape[1], boards.shape[2]
    if boards.shape[1:] == (_MAX_CELLS,):
        return _FIFTEEN_PUZZLE
    if boards.ndim == 1 and len(boards) > 0 and not _is_cell(boards[0]):
        return _native.shown_size(boards[0], f"{role} in row 0", blank)
    return None


def _is_cell(item: object) -> bool:
    return item is None or isinstance(item, Number)


def flat_cells(boards: NDArray[Any], size: Shape, blank: Blank, name: str) -> NDArray[np.uint8]:
    """The cells of every board, back to back, with 0 for the blank. The first bad row stays bad."""
    cells = math.prod(size)
    if boards.dtype.kind not in "iu":
        packed = np.zeros(len(boards) * cells, np.uint8)
        _native.pack(boards, size, blank, packed)
        return packed
    if boards.shape[1:] not in ((cells,), size):
        raise ValueError(
            f"{name} has shape {boards.shape}, but {size_name(size)} boards need "
            f"(N, {cells}) or (N, {size[0]}, {size[1]}); size= sets the size"
        )
    blank_bits = _blank_bits(boards.dtype, blank)
    if boards.dtype == np.uint8 and blank_bits == 0:
        return boards.ravel()
    # A frame lies column by column, and is quicker to turn round once it is narrow.
    order: Literal["C", "F"] = "F" if boards.flags.f_contiguous else "C"
    wide = np.require(boards.ravel(order), boards.dtype.newbyteorder("="), "A")
    narrow = np.empty(boards.size, np.uint8)
    # Read as unsigned, a negative number is too large for a tile as well.
    _native.narrow(wide.view(f"u{boards.itemsize}"), blank_bits, narrow)
    return narrow.reshape(boards.shape, order=order).ravel()


def _blank_bits(dtype: np.dtype[Any], blank: Blank) -> int:
    """The blank's spelling, read as unsigned, or 0 if no cell of this type can have it."""
    value = -1 if blank is None else blank
    limits = np.iinfo(dtype)
    if isinstance(value, str) or not limits.min <= value <= limits.max:
        return 0
    return int(value) % (1 << limits.bits)


def with_blank(cells: NDArray[np.uint8], blank: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """The cells in a type of the caller's, and with the caller's spelling of the blank."""
    typed = cells.astype(dtype, copy=False)
    if blank != 0:
        typed[cells == 0] = blank
    return typed
