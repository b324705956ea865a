"""The size and the goal of a call."""

from . import _native
from ._types import BoardLike, Shape, SizeLike


def choose_size(
    size: SizeLike | None, start: BoardLike | None, goal: BoardLike | None, default: Shape
) -> Shape:
    """The size asked for, else the one that a board shows, else the default."""
    if size is not None:
        return _native.read_size(size)
    return _shown(start, "start") or _shown(goal, "goal") or default


def read_goal(goal: BoardLike | None, size: Shape) -> _native.Board:
    return _native.Board.solved(size) if goal is None else _native.Board(goal, size, "goal")


def size_name(size: Shape) -> str:
    return f"{size[0]}x{size[1]}"


def _shown(board: BoardLike | None, role: str) -> Shape | None:
    return None if board is None else _native.shown_size(board, role)
