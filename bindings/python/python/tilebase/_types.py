"""What the queries take and give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

from numpy.typing import NDArray


class Array(Protocol):
    """A NumPy array, or anything that turns into one, such as a pandas column."""

    def __array__(self) -> NDArray[Any]: ...


Cells: TypeAlias = Sequence[SupportsIndex | None] | Array
BoardLike: TypeAlias = str | Cells | Sequence[Cells]
BoardsLike: TypeAlias = Sequence[BoardLike] | Array
Shape: TypeAlias = tuple[int, int]
SizeLike: TypeAlias = str | Shape
Notation: TypeAlias = Literal["blank", "tile", "number"]
Verdict: TypeAlias = Literal["optimal", "longer", "unfinished", "illegal", "unsolvable"]


@dataclass(frozen=True, kw_only=True)
class Grade:
    """How an answer did."""

    __module__ = "tilebase"

    verdict: Verdict
    played: int
    """The legal moves played. An illegal one ends the replay; reaching the goal does not."""
    best: int | None
    """The distance from the start, or None if the goal is unreachable."""
    left: int | None
    """The distance from where the replay ended, or None if the goal is unreachable."""
    first_mistake: int | None
    """The number, from 1, of the first move that was illegal or did not lead closer."""
    end: tuple[tuple[int, ...], ...]
    """The rows of the board where the replay ended."""
