"""The size and the boards of a call."""

from typing import Any

from . import _native
from ._types import Blank, BoardLike, Shape, SizeLike


def choose_size(
    size: SizeLike | None,
    start: BoardLike | None,
    goal: BoardLike | None,
    default: Shape,
    blank: Blank = None,
) -> Shape:
    """The size asked for, else the one that a board shows, else the default."""
    if size is not None:
        return _native.read_size(size)
    return _shown(start, "start", blank) or _shown(goal, "goal", blank) or default


def read_goal(goal: BoardLike | None, size: Shape, blank: Blank = None) -> _native.Board:
    return _native.Board.solved(size) if goal is None else _native.Board(goal, size, "goal", blank)


def is_stack(boards: Any, size: SizeLike | None, default: Shape) -> bool:
    """Whether something that is no board begins with a whole one."""
    try:
        first = next(iter(boards.to_numpy() if hasattr(boards, "to_numpy") else boards))
        _native.Board(first, choose_size(size, first, None, default), "")
    except (StopIteration, TypeError, ValueError):
        return False
    return True


def size_name(size: Shape) -> str:
    return f"{size[0]}x{size[1]}"


def _shown(board: BoardLike | None, role: str, blank: Blank) -> Shape | None:
    return None if board is None else _native.shown_size(board, role, blank)
