"""What the queries take and give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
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
Notation: TypeAlias = Literal["blank", "tile", "number", "boards"]
Distance: TypeAlias = int | Literal["max"]
Distances: TypeAlias = int | str | tuple[Distance, Distance]
Blank: TypeAlias = int | str | None
Answer: TypeAlias = str | Iterable[str | int | BoardLike]
Verdict: TypeAlias = Literal["optimal", "longer", "unfinished", "illegal", "unsolvable"]
Reason: TypeAlias = Literal[
    "solved",
    "right_claim",
    "false_claim",
    "no_claim",
    "elsewhere",
    "impossible",
    "unreadable",
    "empty",
]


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
    # A Grade made from only the fields above must equal the one that `check` gives.
    correct: bool = field(default=False, compare=False)
    """Whether the answer solves the board, in any number of moves, or says truly that none do."""
    reason: Reason = field(default="unreadable", compare=False)
    """Why the answer is right or wrong."""
