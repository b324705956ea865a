"""The batch calls, with the single calls and plain NumPy as their oracles."""

import gc

import numpy as np
import pandas as pd
import pytest

import tilebase
from support import MANY, vector_batch

STARTS, GOALS, DISTANCES = vector_batch()
PAIRS = list(zip(STARTS, GOALS, strict=True))
BATCH_CALLS = [tilebase.distances, tilebase.move_distances, tilebase.hints, tilebase.solve_many]


def slid(board, move):
    """A plain swap in a grid, or None for a move off the board."""
    (row,), (col,) = np.nonzero(board == 0)
    target = row + (-1, 1, 0, 0)[move], col + (0, 0, -1, 1)[move]
    if not all(0 <= place < side for place, side in zip(target, board.shape, strict=True)):
        return None
    after = board.copy()
    after[row, col], after[target] = board[target], 0
    return after


def test_move_distances_are_those_after_each_move():
    def after(start, goal, move):
        board = slid(start.reshape(3, 3), move)
        distance = None if board is None else tilebase.distance(board, goal)
        return -1 if distance is None else distance

    found = tilebase.move_distances(STARTS, GOALS)
    assert found.dtype == np.int8
    assert found.tolist() == [[after(*pair, move) for move in range(4)] for pair in PAIRS]


def test_hints_are_those_of_the_single_call():
    found = tilebase.hints(STARTS, GOALS)
    hints = [tilebase.hint(*pair) or "" for pair in PAIRS]
    assert found.dtype == bool
    assert found.tolist() == [[move in hint for move in "udlr"] for hint in hints]


@pytest.mark.parametrize("notation", ["blank", "tile", "number", "boards"])
def test_solutions_and_grades_are_those_of_the_single_calls(notation):
    solutions = tilebase.solve_many(STARTS, GOALS, notation=notation, order="rldu")
    assert solutions == [tilebase.solve(*pair, notation=notation, order="rldu") for pair in PAIRS]

    answers = [solution or "unsolvable" for solution in solutions]
    answers[::3] = answers[::-3][: len(answers[::3])]
    grades = tilebase.check_many(STARTS, answers, GOALS, notation=notation)
    for grade, answer, (start, goal) in zip(grades, answers, PAIRS, strict=True):
        assert vars(grade) == vars(tilebase.check(start, answer, goal, notation=notation))
    assert {grade.correct for grade in grades} == {True, False}


@pytest.mark.parametrize("call", BATCH_CALLS)
def test_a_long_batch_repeats_a_short_one(call):
    starts, goals, _ = vector_batch(length=MANY)
    short = np.array(call(STARTS, GOALS), object)
    assert (np.array(call(starts, goals), object) == short[np.arange(MANY) % len(short)]).all()


@pytest.mark.parametrize("call", BATCH_CALLS)
def test_one_start_serves_many_goals(call):
    expected = np.array(call(np.broadcast_to(STARTS[5], GOALS.shape), GOALS)).tolist()
    text = "".join(map(str, STARTS[5]))
    for start in (STARTS[5], STARTS[5].reshape(3, 3), STARTS[5].tolist(), STARTS[5:6], text):
        assert np.array(call(start, GOALS)).tolist() == expected
        assert len(call(start, GOALS[:0])) == 0


@pytest.mark.parametrize("call", BATCH_CALLS)
@pytest.mark.parametrize(
    ("spelling", "dtype", "blank"),
    [(-1, "i1", None), (-1, ">i8", None), (-1, "i4", -1), (9, "u1", 9), (999, "u2", 999)],
)
def test_the_blank_may_be_spelt_otherwise(call, spelling, dtype, blank):
    expected = np.array(call(STARTS, GOALS)).tolist()
    pair = [
        np.where(side == 0, spelling, side.astype(int)).astype(dtype) for side in (STARTS, GOALS)
    ]
    assert np.array(call(*pair, blank=blank)).tolist() == expected
    assert np.array(call(*(side.tolist() for side in pair), blank=blank)).tolist() == expected


def test_a_letter_may_spell_the_blank():
    assert tilebase.distances(["1 2 3/4 E 5"], "12345E", blank="E").tolist() == [1]


@pytest.mark.parametrize("dtype", ["u1", "u2", "u8"])
def test_the_largest_unsigned_value_is_no_minus_one(dtype):
    with pytest.raises(ValueError, match="start in row 0"):
        tilebase.distances(np.array([[np.iinfo(dtype).max, *range(1, 9)]], dtype))


@pytest.mark.parametrize("call", [*BATCH_CALLS, lambda boards: tilebase.slide(boards, 0)])
def test_a_masked_array_and_a_bad_row_are_refused(call):
    masked = np.ma.masked_equal(STARTS, 3)
    for boards in (masked, list(masked)):
        with pytest.raises(TypeError, match="masked"):
            call(boards)
    with pytest.raises(ValueError, match=r"^start in row 1: tile 5 appears twice"):
        call(["123456780", "123455780"])


@pytest.mark.parametrize(
    ("single", "batch"),
    [
        (tilebase.distance, "distances"),
        (tilebase.hint, "hints"),
        (tilebase.solve, "solve_many"),
        (lambda boards: tilebase.check(boards, "u"), "check_many"),
    ],
)
def test_a_stack_given_to_a_single_call_names_the_batch_call(single, batch):
    texts = ["123456780", "123456708"]
    grids = STARTS.reshape(-1, 3, 3)
    for stack in (
        STARTS,
        STARTS[:1],
        grids,
        grids[:3],
        texts,
        pd.Series(texts),
        pd.DataFrame(STARTS),
    ):
        with pytest.raises((TypeError, ValueError), match=rf"stack of boards; use {batch}\(\)"):
            single(stack)


def test_one_start_serves_many_answers_and_a_missing_one_is_empty():
    answers = pd.Series(["rr", None, float("nan"), ["Right", "Right"], "No <answer>r</answer>"])
    grades = tilebase.check_many("123456078", answers, reply=True)
    assert [grade.reason for grade in grades] == ["solved", "empty", "empty", "solved", "elsewhere"]
    assert tilebase.check_many("123456078", []) == []


def test_grading_leaves_the_collector_as_it_was():
    for switch, is_enabled in (gc.disable, False), (gc.enable, True):
        switch()
        tilebase.check_many("123456078", ["r"])
        assert gc.isenabled() == is_enabled


@pytest.mark.parametrize(
    ("answers", "error", "message"),
    [
        ("rr", TypeError, "not one text"),
        (["rr"] * 3, ValueError, "3 .* need one start or as many, not 2"),
        (["rr"], ValueError, "1 .* need one start or as many, not 2"),
        ([b"rr", "rr"], TypeError, "bytes"),
        ([7, 8], TypeError, "an answer is"),
    ],
)
def test_answers_that_do_not_fit_are_refused(answers, error, message):
    with pytest.raises(error, match=message):
        tilebase.check_many(["123456078"] * 2, answers)


@pytest.mark.parametrize("size", [(3, 3), (2, 4), (4, 3), (4, 4)])
def test_slide_swaps_the_blank_with_its_neighbour(size):
    random = np.random.default_rng(1)
    boards = random.random((50, size[0] * size[1])).argsort().reshape(-1, *size)
    moves = random.integers(4, size=len(boards))
    nexts = zip(boards, map(slid, boards, moves), strict=True)
    expected = [board if after is None else after for board, after in nexts]
    np.testing.assert_array_equal(tilebase.slide(boards, moves), expected)


def test_slide_keeps_the_form_of_its_boards():
    board = np.array([1, 2, 3, 4, 5, 6, 7, 8, -1], np.int16)
    up, left = [1, 2, 3, 4, 5, -1, 7, 8, 6], [1, 2, 3, 4, 5, 6, 7, -1, 8]
    assert tilebase.slide(board, 0).dtype == np.int16
    assert tilebase.slide(board, 0).tolist() == up
    assert tilebase.slide(board, [0, 1, 2]).tolist() == [up, board.tolist(), left]
    assert tilebase.slide([board.tolist()] * 2, 2).tolist() == [left, left]
    assert tilebase.slide(board.reshape(1, 3, 3), [0]).shape == (1, 3, 3)
    assert tilebase.slide([[1, 2], [3, 9]], 0, blank=9).tolist() == [[1, 9], [3, 2]]
    assert tilebase.slide(["1 2/3 0"], [0]).tolist() == [[[1, 0], [3, 2]]]
    assert board[-1] == -1


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ([0, 4], ValueError),
        (-1, ValueError),
        ([0] * 3, ValueError),
        ("u", TypeError),
        (0.0, TypeError),
    ],
)
def test_slide_refuses_what_is_no_move(moves, error):
    with pytest.raises(error, match="move"):
        tilebase.slide(STARTS[:2], moves)


def test_all_boards_and_the_histogram_agree_with_the_distances():
    boards = tilebase.all_boards()
    assert (boards.shape, boards.dtype) == ((181_440, 3, 3), np.uint8)
    assert len(np.unique(boards.reshape(-1, 9) @ 9 ** np.arange(9))) == len(boards)
    assert np.bincount(tilebase.distances(boards)).tolist() == tilebase.histogram().tolist()
    assert tilebase.histogram("123804765")[-1] == 148
    assert tilebase.all_boards([[1, 2], [3, -1]], 0, blank=-1).tolist() == [[[1, 2], [3, -1]]]
