"""The queries about many boards: functions of the package, and methods of a `Table`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _sample, _slide
from ._answers import answer_texts
from ._batch import Batch
from ._boards import choose_size, read_goal
from ._cells import with_blank
from ._queries import Queries
from ._types import Answer, Blank, BoardLike, BoardsLike, Distances, Grade, Notation, SizeLike


class BatchQueries(Queries):
    """Adds the calls that take or give arrays of boards."""

    def distances(
        self,
        starts: BoardLike | BoardsLike,
        goals: BoardLike | BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
    ) -> NDArray[np.int8]:
        """The distance of each start from its goal, or -1 if no moves lead there.

        `starts` is an integer array of shape (N, cells) or (N, rows, cols), or a sequence of
        boards. `goals` is one board, or N in the same forms; with N goals, `starts` may be one
        board. `blank` is another spelling of the blank. An error names the first bad row.

        The result is int8, which overflows past 127: widen it before arithmetic.

        The work runs on all cores without the GIL, so no other thread may write to the arrays
        meanwhile. Contiguous uint8 arrays are not copied.
        """
        batch = Batch(starts, goals, size, blank, self._default_size)
        return batch.answer(self._tablebase_for(batch.size).distances).view(np.int8)

    def move_distances(
        self,
        starts: BoardLike | BoardsLike,
        goals: BoardLike | BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
    ) -> NDArray[np.int8]:
        """The distance after each of the blank's moves `udlr`, in the shape (N, 4).

        It is -1 for a move off the board, and for all four if the goal is unreachable. The
        arguments are those of `distances`, and so is the need to widen the result for arithmetic.
        """
        batch = Batch(starts, goals, size, blank, self._default_size)
        distances = batch.answer(self._tablebase_for(batch.size).move_distances)
        return distances.view(np.int8).reshape(-1, 4)

    def hints(
        self,
        starts: BoardLike | BoardsLike,
        goals: BoardLike | BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
    ) -> NDArray[np.bool_]:
        """Whether each of the blank's moves `udlr` begins a shortest solution, in the shape (N, 4).

        All four are False if the start is the goal, or cannot reach it. The arguments are those
        of `distances`.
        """
        batch = Batch(starts, goals, size, blank, self._default_size)
        return batch.answer(self._tablebase_for(batch.size).hints).reshape(-1, 4)

    def solve_many(
        self,
        starts: BoardLike | BoardsLike,
        goals: BoardLike | BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        order: str = "udlr",
    ) -> list[str | None]:
        """What `solve` gives for each pair. The boards are given as to `distances`."""
        batch = Batch(starts, goals, size, blank, self._default_size)
        return batch.answer(self._tablebase_for(batch.size).solve_many, notation, order)

    def check_many(
        self,
        starts: BoardLike | BoardsLike,
        answers: Iterable[Answer | None],
        goals: BoardLike | BoardsLike | None = None,
        reply: bool = False,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        reply_pattern: str | None = None,
    ) -> list[Grade]:
        """What `check` gives for each answer. A missing one, None or NaN, is empty.

        The boards are given as to `distances`, and one start may serve all the answers.
        """
        texts = answer_texts(answers)
        grader = _native.Grader(Grade, notation, bool(reply), reply_pattern)
        batch = Batch(starts, goals, size, blank, self._default_size, len(texts))
        return batch.answer(self._tablebase_for(batch.size).check_many, texts, grader)

    def slide(
        self,
        boards: BoardLike | BoardsLike,
        moves: ArrayLike,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
    ) -> NDArray[Any]:
        """The boards after a move each, where 0 to 3 are the blank's `udlr`. It needs no table.

        A move off the board changes nothing. One move may serve all the boards, or one board all
        the moves. Boards of integers keep their shape, their dtype and their spelling of the
        blank; others come back as uint8 grids.
        """
        return _slide.slide(boards, moves, size, blank, self._default_size)

    def sample(
        self,
        n: int = 1,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        distance: Distances | None = None,
        per_distance: bool = False,
        up_to: bool = False,
        unsolvable: bool = False,
        seed: int | None = None,
    ) -> NDArray[np.uint8]:
        """Draws `n` boards that can reach `goal`, uniformly and without repeats.

        `distance` keeps to one distance, or to (low, high) with both ends included; "max" is the
        farthest. With `per_distance`, `n` are drawn at each. With `up_to`, all are drawn where
        there are fewer than `n`. `unsolvable` draws boards that cannot reach the goal.

        A seed gives the same boards everywhere and in every release. The result's shape is
        (boards, rows, cols).
        """
        shape = choose_size(size, None, goal, self._default_size)
        board = read_goal(goal, shape)
        sample = _sample.drawn(n, distance, per_distance, up_to, unsolvable, seed)
        return self._tablebase_for(shape).sample(board, sample).reshape(-1, *shape)

    def all_boards(
        self,
        goal: BoardLike | None = None,
        distance: Distances | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
    ) -> NDArray[Any]:
        """Every board that can reach `goal`, or those at `distance`, in a fixed order.

        The result is as that of `sample`. If `blank` is an integer, it spells the blank there too.
        """
        shape = choose_size(size, None, goal, self._default_size, blank)
        board = read_goal(goal, shape, blank)
        cells = self._tablebase_for(shape).sample(board, _sample.every(distance))
        spelling = 0 if blank is None or isinstance(blank, str) else int(blank)
        return with_blank(cells, spelling, np.min_scalar_type(spelling)).reshape(-1, *shape)

    def histogram(
        self, goal: BoardLike | None = None, *, size: SizeLike | None = None, blank: Blank = None
    ) -> NDArray[np.int64]:
        """How many boards lie at each distance from `goal`, from 0 to the farthest."""
        shape = choose_size(size, None, goal, self._default_size, blank)
        counts = self._tablebase_for(shape).histogram(read_goal(goal, shape, blank))
        return np.array(counts, np.int64)
