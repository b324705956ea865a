"""The queries: functions of the package, and methods of a `Table`."""

import functools
import math
import secrets
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._answers import answer_text, answer_texts
from ._boards import Batch, Stack, as_array, cells_by_name, choose_size, size_name
from ._types import (
    Answer,
    Blank,
    BoardLike,
    BoardsLike,
    Bounds,
    Distances,
    Grade,
    MaxNodes,
    Notation,
    Shape,
    SizeLike,
)

_table_path = _native.Tablebase().table_path


@functools.cache
def tablebase_of_folder(path: str | None) -> _native.Tablebase:
    """The one that serves the functions while their tables belong at `path`.

    The cache takes no lock, which a forked child could inherit held.
    """
    return _native.Tablebase()


class Queries:
    """Answers for boards of any size, from the table that is found for it, or else by a search."""

    _default_size: Shape = (3, 3)

    def is_solvable(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
    ) -> bool:
        """Whether any moves lead from `start` to `goal`. It needs no table and no search."""
        _, pair = self._pair(start, goal, size, _native.Reader(blank), None)
        return _native.is_solvable(*pair)

    def distance(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> int | None:
        """The fewest moves from `start` to `goal`, or None if no moves lead there.

        A search that has not proved it within `max_nodes` raises ValueError.
        """
        shape, pair = self._pair(start, goal, size, _native.Reader(blank), "distances")
        return self._limited(shape, max_nodes, threads).distance(*pair)

    def search(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> Bounds | None:
        """What can be proved of the distance within `max_nodes`, and the shortest solution found.

        It is None if the goal is unreachable.
        """
        shape, pair = self._pair(start, goal, size, _native.Reader(blank), "search_many")
        found = self._limited(shape, max_nodes, threads).search(*pair, notation)
        return found and Bounds(*found)

    def solve(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        order: str = "udlr",
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> str | None:
        """The first shortest solution under `order`: "" if solved, None if unreachable.

        `notation` is "blank" (`udlr`, the way the blank goes), "tile" (`R2D`, the way the tile
        goes), "number" (`5 8`, the tiles moved) or "boards" (those passed through). `order` is
        always in the blank's letters.
        """
        shape, pair = self._pair(start, goal, size, _native.Reader(blank), "solve_many")
        return self._limited(shape, max_nodes, threads).solve(*pair, notation, order)

    def hint(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        order: str = "udlr",
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> str | None:
        """Every move that begins a shortest solution: "" if solved, None if unreachable."""
        shape, pair = self._pair(start, goal, size, _native.Reader(blank), "hints")
        return self._limited(shape, max_nodes, threads).hint(*pair, notation, order)

    def count_solutions(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> int:
        """The number of shortest solutions: 1 if solved, 0 if unreachable."""
        shape, pair = self._pair(start, goal, size, _native.Reader(blank), None)
        return self._limited(shape, max_nodes, threads).count_solutions(*pair)

    def check(
        self,
        start: BoardLike,
        moves: Answer,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        actions: str | None = None,
        reply: bool = False,
        reply_pattern: str | None = None,
        trace: bool = False,
        bounds: bool = False,
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> Grade:
        """Replays `moves` from `start`, and grades them.

        They are text, a list of moves or boards, or chat messages. Moves that cannot be read are
        graded "illegal": they never raise. A missing answer, such as None, is never correct. With
        `actions`, such as "urdl", the digits 0 to 3 are those directions.

        With `reply`, the text is a model's whole reply, and its final answer is graded. With
        `reply_pattern`, that answer is the first group of the last match of a regular expression.

        `trace` shows the work. With `bounds`, a grade may rest on bounds that have not met.
        """
        reader = _native.Reader(blank)
        shape, pair = self._pair(start, goal, size, reader, "check_many")
        grader = _native.Grader(
            Grade, reader, notation, actions, bool(reply), reply_pattern, bool(trace), bool(bounds)
        )
        text = answer_text(moves, grader)
        return self._limited(shape, max_nodes, threads).check(*pair, text, grader)

    def is_valid(
        self,
        boards: BoardsLike,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        threads: int | None = None,
    ) -> NDArray[np.bool_]:
        """Whether each is a board, solvable or not: a mask to filter a batch by."""
        reader = _native.Reader(blank)
        shape, stack, _ = self._stacks(boards, None, size, reader)
        batch = Batch(self._limited(shape, None, threads), reader, shape, stack, None)
        mask = np.empty(batch.axes, bool)
        _native.is_valid(batch, mask.reshape(-1))
        return mask

    def distances(
        self,
        starts: BoardsLike,
        goals: BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        dtype: DTypeLike = np.int32,
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> NDArray[Any]:
        """The distance of each start from its goal, or -1 if no moves lead there.

        `starts` is an array of shape (..., cells) or (..., rows, cols), or a sequence of boards.
        `goals` is in the same forms. Their leading axes are broadcast, and are those of the result.
        An error names the first bad row, or a distance that does not fit `dtype`.

        The work runs without the GIL, so no other thread may write to the arrays meanwhile.
        """
        batch = self._batch(starts, goals, size, blank, max_nodes, threads)
        return _distances(batch, _native.distances, batch.axes, dtype)

    def move_distances(
        self,
        starts: BoardsLike,
        goals: BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        dtype: DTypeLike = np.int32,
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> NDArray[Any]:
        """The distance after `slide` has made each of the moves `udlr`, in the shape (..., 4).

        A move off the board changes nothing. The arguments are those of `distances`.
        """
        batch = self._batch(starts, goals, size, blank, max_nodes, threads)
        return _distances(batch, _native.move_distances, (*batch.axes, 4), dtype)

    def hints(
        self,
        starts: BoardsLike,
        goals: BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> NDArray[np.bool_]:
        """Whether each of the moves `udlr` begins a shortest solution, in the shape (..., 4).

        All four are False if the start is the goal, or cannot reach it. The arguments are those
        of `distances`.
        """
        batch = self._batch(starts, goals, size, blank, max_nodes, threads)
        return batch.fill(_native.hints, np.empty((*batch.axes, 4), bool))

    def search_many(
        self,
        starts: BoardsLike,
        goals: BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> list[Bounds | None]:
        """What `search` gives for each pair. The boards are given as to `distances`."""
        batch = self._batch(starts, goals, size, blank, max_nodes, threads)
        return batch.nested(batch.answer(_native.search_many, notation, Bounds))

    def solve_many(
        self,
        starts: BoardsLike,
        goals: BoardsLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        order: str = "udlr",
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> list[str | None]:
        """What `solve` gives for each pair. The boards are given as to `distances`."""
        batch = self._batch(starts, goals, size, blank, max_nodes, threads)
        return batch.nested(batch.answer(_native.solve_many, notation, order))

    def check_many(
        self,
        starts: BoardsLike,
        answers: Iterable[Answer],
        goals: BoardsLike | None = None,
        reply: bool = False,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        notation: Notation = "blank",
        actions: str | None = None,
        reply_pattern: str | None = None,
        trace: bool = False,
        bounds: bool = False,
        max_nodes: MaxNodes = None,
        threads: int | None = None,
    ) -> list[Grade]:
        """What `check` gives for each answer.

        The boards are given as to `distances`, and one start may serve all the answers. Those are
        nested as deep as the boards have leading axes.
        """
        reader = _native.Reader(blank)
        grader = _native.Grader(
            Grade, reader, notation, actions, bool(reply), reply_pattern, bool(trace), bool(bounds)
        )
        shape, start_stack, goal_stack = self._stacks(starts, goals, size, reader)
        depth = max(len(stack.axes) for stack in (start_stack, goal_stack) if stack)
        texts, axes = answer_texts(answers, depth, grader)
        tablebase = self._limited(shape, max_nodes, threads)
        batch = Batch(tablebase, reader, shape, start_stack, goal_stack, ("answers", axes))
        if batch.len != len(texts):
            counts = f"{size_name(axes)} answers need one start or as many"
            raise ValueError(f"{counts}, not {size_name(batch.axes)}")
        return batch.nested(batch.answer(_native.check_many, texts, grader))

    def slide(
        self,
        boards: BoardsLike,
        moves: ArrayLike,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        threads: int | None = None,
    ) -> NDArray[Any]:
        """The boards after a move each, where 0 to 3 are the blank's `udlr`. It needs no table.

        A move off the board changes nothing. The moves are broadcast with the boards' leading axes.
        Boards of integers keep their shape, their dtype and their spelling of the blank; others
        come back as those of `sample` do.
        """
        reader, steps = _native.Reader(blank), _read_moves(moves)
        shape, stack, _ = self._stacks(boards, None, size, reader)
        tablebase = self._limited(shape, None, threads)
        batch = Batch(tablebase, reader, shape, stack, None, ("moves", steps.shape))
        each_step = np.broadcast_to(steps, batch.axes).astype(np.uint8).ravel()
        slid = batch.fill(_native.slide, np.empty((*batch.axes, *shape), np.uint16), each_step)

        given = _as_integers(stack.array)
        if given.dtype.kind not in "iu" or given.shape == (0,):
            return _with_blank(slid, 0, np.min_scalar_type(math.prod(shape) - 1))
        spelt = (it for it in (reader.blank_number, -1) if it and (given == it).any())
        slid = _with_blank(slid, next(spelt, 0), given.dtype)
        return slid.reshape(*batch.axes, *given.shape[len(stack.axes) :])

    def sample(
        self,
        n: int = 1,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        distance: Distances | None = None,
        per_distance: bool = False,
        up_to: bool = False,
        unsolvable: bool = False,
        scramble: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
    ) -> NDArray[Any]:
        """Draws `n` boards that can reach `goal`, uniformly and without repeats.

        `distance` keeps to one distance, or to (low, high) with both ends included; "max" is the
        farthest. With `per_distance`, `n` are drawn at each. With `up_to`, all are drawn where
        there are fewer than `n`. `unsolvable` draws boards that cannot reach the goal. `scramble`
        instead makes that many random moves from the goal, none of which undoes the last.

        A seed gives the same boards everywhere and in every release. The result's shape is
        (boards, rows, cols), and its dtype the smallest that holds the tiles and `blank`.
        """
        seed = secrets.randbits(64) if seed is None else seed
        sample = _native.Sample(
            n, seed, distance, bool(per_distance), bool(up_to), bool(unsolvable), scramble
        )
        return self._draw(sample, goal, size, blank, threads)

    def all_boards(
        self,
        goal: BoardLike | None = None,
        distance: Distances | None = None,
        *,
        size: SizeLike | None = None,
        blank: Blank = None,
        threads: int | None = None,
    ) -> NDArray[Any]:
        """Every board that can reach `goal`, or those at `distance`, in a fixed order.

        The result is as that of `sample`.
        """
        return self._draw(_native.Sample.every(distance), goal, size, blank, threads)

    def histogram(
        self, goal: BoardLike | None = None, *, size: SizeLike | None = None, blank: Blank = None
    ) -> NDArray[np.int64]:
        """How many boards lie at each distance from `goal`, from 0 to the farthest."""
        shape, board = self._goal(goal, size, _native.Reader(blank))
        return np.array(self._tablebase_for(shape).histogram(board), np.int64)

    def _tablebase_for(self, size: Shape) -> _native.Tablebase:
        return tablebase_of_folder(_table_path("3x3"))

    def _limited(self, size: Shape, max_nodes: MaxNodes, threads: int | None) -> _native.Tablebase:
        tablebase = self._tablebase_for(size)
        is_free = max_nodes is None and threads is None
        return tablebase if is_free else tablebase.limited(max_nodes, threads)

    def _goal(
        self,
        goal: BoardLike | None,
        size: SizeLike | None,
        reader: _native.Reader,
        start_shows: Shape | None = None,
    ) -> tuple[Shape, _native.Board]:
        goal = cells_by_name(goal)
        if size is None:
            shown = None if goal is None else reader.shown_size(goal)
            shape = choose_size(start_shows, shown, self._default_size)
        else:
            shape = _native.read_size(size)
        return shape, reader.goal(goal, shape)

    def _pair(
        self,
        start: BoardLike,
        goal: BoardLike | None,
        size: SizeLike | None,
        reader: _native.Reader,
        for_many: str | None,
    ) -> tuple[Shape, tuple[_native.Board, _native.Board]]:
        """`for_many` names the call that takes a stack of boards instead."""
        try:
            start = cells_by_name(start)
            shape, end = self._goal(goal, size, reader, reader.shown_size(start))
            return shape, (reader.board(start, shape, "start"), end)
        except (TypeError, ValueError) as error:
            for role, boards in ("start", start), ("goal", goal):
                if self._is_stack(boards, size, reader):
                    advice = f"use {for_many}()" if for_many else "call this for each"
                    raise type(error)(f"{role}: this is a stack of boards; {advice}") from None
            raise

    def _is_stack(self, boards: Any, size: SizeLike | None, reader: _native.Reader) -> bool:
        """Whether something that is no board begins with a whole one."""
        try:
            shape, stack, _ = self._stacks(boards, None, size, reader)
            stack.read(shape, (0,) * len(stack.axes))
        except (IndexError, TypeError, ValueError):
            return False
        return bool(stack.axes)

    def _stacks(
        self,
        starts: BoardsLike,
        goals: BoardsLike | None,
        size: SizeLike | None,
        reader: _native.Reader,
    ) -> tuple[Shape, Stack, Stack | None]:
        shape, default = None if size is None else _native.read_size(size), self._default_size
        start_stack = Stack(starts, "start", reader, shape, default)
        goal_stack = None if goals is None else Stack(goals, "goal", reader, shape, default)
        if shape is None:
            goals_show = goal_stack.shown_size(default) if goal_stack else None
            shape = choose_size(start_stack.shown_size(default), goals_show, default)
        return shape, start_stack, goal_stack

    def _batch(
        self,
        starts: BoardsLike,
        goals: BoardsLike | None,
        size: SizeLike | None,
        blank: Blank,
        max_nodes: MaxNodes,
        threads: int | None,
    ) -> Batch:
        reader = _native.Reader(blank)
        shape, start_stack, goal_stack = self._stacks(starts, goals, size, reader)
        if not start_stack.axes and not (goal_stack and goal_stack.axes):
            if own_axes := start_stack.array.shape:
                raise ValueError(f"starts has shape {own_axes}, which is that of one board")
            raise TypeError(f"starts is a sequence or an array of boards, not {type(starts)}")
        tablebase = self._limited(shape, max_nodes, threads)
        return Batch(tablebase, reader, shape, start_stack, goal_stack)

    def _draw(
        self,
        sample: _native.Sample,
        goal: BoardLike | None,
        size: SizeLike | None,
        blank: Blank,
        threads: int | None,
    ) -> NDArray[Any]:
        reader = _native.Reader(blank)
        shape, board = self._goal(goal, size, reader)
        cells = self._limited(shape, None, threads).sample(board, sample)
        spelling, tiles = reader.blank_number or 0, math.prod(shape) - 1
        # A signed type that holds `~tiles` holds the tiles.
        widest = min(spelling, ~tiles) if spelling < 0 else max(spelling, tiles)
        return _with_blank(cells, spelling, np.min_scalar_type(widest)).reshape(-1, *shape)


def _distances(
    batch: Batch, call: Callable[..., None], shape: tuple[int, ...], dtype: DTypeLike
) -> NDArray[Any]:
    """The native calls write int8 or int32."""
    wanted = np.dtype(dtype)
    if wanted.kind not in "iuf":
        raise TypeError(f"dtype is a type of numbers, such as int8, not {wanted}")
    found = batch.fill(call, np.empty(shape, np.int8 if wanted == np.int8 else np.int32))
    typed = found.astype(wanted, copy=False)
    if typed is not found:
        for place in np.argwhere(typed != found)[:1]:
            distance = found[tuple(place)]
            raise ValueError(f"row {place[0]}: the distance {distance} does not fit the dtype")
    return typed


def _with_blank(cells: NDArray[Any], blank: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    typed = cells.astype(dtype, copy=False)
    if blank != 0:
        typed[cells == 0] = blank
    return typed


def _as_integers(values: NDArray[Any]) -> NDArray[Any]:
    """Lists of nothing but integers become an array of them."""
    if values.dtype == object and all(isinstance(item, int | np.integer) for item in values.flat):
        typed = np.array(values.tolist())
        return typed if typed.size else typed.astype(int)
    return values


def _read_moves(moves: ArrayLike) -> NDArray[Any]:
    steps = as_array(moves, "moves")
    steps = np.array(steps.tolist()) if steps.dtype == object else steps
    if steps.dtype.kind not in "iuf":
        raise TypeError("moves is a number from 0 to 3 (udlr), or a sequence of them")
    for row in np.flatnonzero((steps < 0) | (steps > 3) | (steps != steps.round()))[:1]:
        raise ValueError(f"move in row {row}: {steps.flat[row]} is not from 0 to 3 (udlr)")
    return steps
