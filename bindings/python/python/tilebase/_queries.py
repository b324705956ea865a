"""The queries about one pair: functions of the package, and methods of a `Table`."""

from . import _native, _store
from ._answers import answer_text
from ._boards import choose_size, is_stack, read_goal
from ._types import Answer, BoardLike, Grade, Notation, Shape, SizeLike


class Queries:
    """Answers for boards of any size, each from the table that is found for it."""

    _default_size: Shape = (3, 3)

    def distance(
        self, start: BoardLike, goal: BoardLike | None = None, *, size: SizeLike | None = None
    ) -> int | None:
        """The fewest moves from `start` to `goal`, or None if no moves lead there."""
        shape, pair = self._read_pair(start, goal, size, "distances")
        return self._tablebase_for(shape).distance(*pair)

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
        goes), "number" (`5 8`, the tiles moved) or "boards" (those passed through). `order` is
        always in the blank's letters.
        """
        shape, pair = self._read_pair(start, goal, size, "solve_many")
        return self._tablebase_for(shape).solve(*pair, notation, order)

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
        shape, pair = self._read_pair(start, goal, size, "hints")
        return self._tablebase_for(shape).hint(*pair, notation, order)

    def count_solutions(
        self, start: BoardLike, goal: BoardLike | None = None, *, size: SizeLike | None = None
    ) -> int:
        """The number of shortest solutions: 1 if solved, 0 if unreachable."""
        shape, pair = self._read_pair(start, goal, size, None)
        return self._tablebase_for(shape).count_solutions(*pair)

    def check(
        self,
        start: BoardLike,
        moves: Answer,
        goal: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        notation: Notation = "blank",
        reply: bool = False,
        reply_pattern: str | None = None,
    ) -> Grade:
        """Replays `moves` from `start`, and grades them.

        They may be letters in any case, run lengths, words or a list, with a label or without; or,
        under their notations, tiles or boards. Moves that cannot be read are graded "illegal": they
        never raise.

        With `reply`, the text is a model's whole reply, and its final answer is graded. With
        `reply_pattern`, that answer is the first group of the last match of a regular expression.
        """
        shape, pair = self._read_pair(start, goal, size, "check_many")
        grader = _native.Grader(Grade, notation, bool(reply), reply_pattern)
        return self._tablebase_for(shape).check(*pair, answer_text(moves), grader)

    def _read_pair(
        self, start: BoardLike, goal: BoardLike | None, size: SizeLike | None, for_many: str | None
    ) -> tuple[Shape, tuple[_native.Board, _native.Board]]:
        """`for_many` names the call that takes a stack of boards instead."""
        try:
            shape = choose_size(size, start, goal, self._default_size)
            return shape, (_native.Board(start, shape, "start"), read_goal(goal, shape))
        except (TypeError, ValueError) as error:
            for role, board in ("start", start), ("goal", goal):
                if is_stack(board, size, self._default_size):
                    advice = f"use {for_many}()" if for_many else "call this for each"
                    raise type(error)(f"{role}: this is a stack of boards; {advice}") from None
            raise

    def _tablebase_for(self, size: Shape) -> _native.Tablebase:
        return _store.shared(size)
