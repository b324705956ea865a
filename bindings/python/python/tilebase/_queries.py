"""The queries: the package's functions, and the methods of a `Table`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from . import _native, _sample, _store
from ._batch import Batch
from ._boards import choose_size, read_goal
from ._types import BoardLike, BoardsLike, Grade, Notation, Shape, SizeLike


class Queries:
    """Answers for boards of any size, each from the table that is found for it."""

    _default_size = _store.BUILTIN_SIZE

    def distance(
        self, start: BoardLike, goal: BoardLike | None = None, *, size: SizeLike | None = None
    ) -> int | None:
        """The fewest moves from `start` to `goal`, or None if no moves lead there."""
        shape, pair = self._read_pair(start, goal, size)
        return self._table_for(shape).distance(*pair)

    def distances(
        self,
        starts: BoardsLike,
        goals: BoardLike | BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
    ) -> NDArray[np.int8]:
        """The distance of each start from its goal, or -1 if no moves lead there.

        `starts` is an integer array of shape (N, cells) or (N, rows, cols), or a sequence of
        boards. `goals` is one board, or N in the same forms. An error names the first bad row.

        The work runs on all cores without the GIL, so no other thread may write to the arrays
        meanwhile. Contiguous uint8 arrays are not copied.
        """
        batch = Batch(starts, goals, size, self._default_size)
        return batch.distances(self._table_for(batch.size))

    def solve(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        notation: Notation = "blank",
        order: str = "udlr",
    ) -> str | None:
        """The first shortest solution under `order`: "" if solved, None if unreachable.

        `notation` is "blank" (`udlr`, the way the blank goes), "tile" (`R2D`, the way the tile
        goes) or "number" (`5 8`, the tiles moved). `order` is always in the blank's letters.
        """
        shape, pair = self._read_pair(start, goal, size)
        return self._table_for(shape).solve(*pair, notation, order)

    def hint(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        notation: Notation = "blank",
        order: str = "udlr",
    ) -> str | None:
        """Every move that begins a shortest solution: "" if solved, None if unreachable."""
        shape, pair = self._read_pair(start, goal, size)
        return self._table_for(shape).hint(*pair, notation, order)

    def count_solutions(
        self, start: BoardLike, goal: BoardLike | None = None, *, size: SizeLike | None = None
    ) -> int:
        """The number of shortest solutions: 1 if solved, 0 if unreachable."""
        shape, pair = self._read_pair(start, goal, size)
        return self._table_for(shape).count_solutions(*pair)

    def check(
        self,
        start: BoardLike,
        moves: str | Iterable[str | int],
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        notation: Notation = "blank",
    ) -> Grade:
        """Replays `moves` from `start`, and grades them.

        They may be letters in any case, run lengths, words, a numbered list or, under the
        "number" notation, tiles. Moves that cannot be read are graded "illegal": they never raise.
        """
        shape, pair = self._read_pair(start, goal, size)
        if isinstance(moves, bytes):
            # Its items are numbers, so b"rr" would be graded as the moves 114 and 114.
            raise TypeError("moves must be decoded from bytes first")
        text = moves if isinstance(moves, str) else " ".join(map(str, moves))
        verdict, played, best, left, mistake, end = self._table_for(shape).check(
            *pair, text, notation
        )
        cols = shape[1]
        rows = tuple(tuple(end[cell : cell + cols]) for cell in range(0, len(end), cols))
        return Grade(
            verdict=verdict, played=played, best=best, left=left, first_mistake=mistake, end=rows
        )

    def sample(
        self,
        n: int,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        distance: int | tuple[int, int] | None = None,
        per_distance: bool = False,
        unsolvable: bool = False,
        seed: int | None = None,
    ) -> NDArray[np.uint8]:
        """Draws `n` boards that can reach `goal`, uniformly and without repeats.

        `distance` keeps to one distance, or to (low, high) with both ends included; with
        `per_distance`, `n` are drawn at each. `unsolvable` draws boards that cannot reach the goal.
        A seed gives the same boards everywhere and in every release. The result's shape is
        (boards, rows, cols).
        """
        shape = choose_size(size, None, goal, self._default_size)
        board = read_goal(goal, shape)
        table = self._table_for(shape)
        cells = _sample.draw(table, board, n, distance, per_distance, unsolvable, seed)
        return cells.reshape(-1, *shape)

    def _read_pair(
        self, start: BoardLike, goal: BoardLike | None, size: SizeLike | None
    ) -> tuple[Shape, tuple[_native.Board, _native.Board]]:
        shape = choose_size(size, start, goal, self._default_size)
        return shape, (_native.Board(start, shape, "start"), read_goal(goal, shape))

    def _table_for(self, size: Shape) -> _native.Table:
        return _store.find(size)
