"""What the queries take and give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, SupportsFloat, TypeAlias

from numpy.typing import NDArray


class Array(Protocol):
    """A NumPy array, or anything that turns into one, such as a pandas column."""

    def __array__(self) -> NDArray[Any]: ...


class Message(Protocol):
    """A chat message, as an SDK hands it over."""

    @property
    def role(self) -> object: ...
    @property
    def content(self) -> object: ...


Cells: TypeAlias = Sequence[SupportsFloat | None] | Array
BoardLike: TypeAlias = str | Cells | Sequence[Cells]
BoardsLike: TypeAlias = BoardLike | Sequence["BoardsLike"]
Shape: TypeAlias = tuple[int, int]
SizeLike: TypeAlias = str | Shape
Blank: TypeAlias = int | str | None
MaxNodes: TypeAlias = float | Literal["unlimited"] | None
Notation: TypeAlias = Literal["blank", "tile", "number", "boards"]
Distance: TypeAlias = int | Literal["max"]
Distances: TypeAlias = int | str | tuple[Distance, Distance]
MessageLike: TypeAlias = Message | Mapping[str, object]
Answer: TypeAlias = str | MessageLike | Iterable[int | BoardLike | MessageLike] | None
Verdict: TypeAlias = Literal["optimal", "longer", "solved", "unfinished", "illegal", "unsolvable"]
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
    """How an answer did. It is true if the answer is correct."""

    __module__ = "tilebase"

    verdict: Verdict
    correct: bool
    """Whether the answer solves the board, in any number of moves, or says truly that none do."""
    reason: Reason
    """Why the answer is right or wrong."""
    played: int
    """The legal moves played. An illegal one ends the replay; reaching the goal does not."""
    best: int | None
    """The distance from the start, or None if the goal is unreachable or it was not proved."""
    left: int | None
    """The same for the board where the replay ended."""
    first_mistake: int | None
    """The number, from 1, of the first move that was illegal or did not lead closer."""
    end: tuple[tuple[int, ...], ...]
    """The rows of the board where the replay ended."""

    lower: int | None = None
    """With `bounds=True`, the least that the distance from the start can be."""
    upper: int | None = None
    """With `bounds=True`, the most that it can be."""

    extracted: str | None = None
    """With `trace=True`, the text that was graded, if there was any."""
    parsed: str | None = None
    """With `trace=True`, its legal moves, as `solve` would write them."""
    distances: tuple[int | None, ...] | None = None
    """With `trace=True`, the distance from the start, and then after each of those moves."""

    def __bool__(self) -> bool:
        return self.correct


@dataclass(frozen=True)
class Bounds:
    """What a search has proved. The distance is exact where `lower` equals `upper`."""

    __module__ = "tilebase"

    lower: int
    """No solution has fewer moves."""
    upper: int
    """The number of moves in `solution`."""
    solution: str
    """The shortest solution found."""
    nodes: int = field(compare=False)
    """The boards that the search generated. It may differ between runs, so `==` leaves it out."""
