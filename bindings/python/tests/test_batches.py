"""The batch calls, with the single calls and plain NumPy as their oracles."""

import numpy as np
import pandas as pd
import pytest

import tilebase
from support import MANY, slid, vector_batch

STARTS, GOALS, DISTANCES = vector_batch()
PAIRS = list(zip(STARTS, GOALS, strict=True))
BATCH_CALLS = [tilebase.distances, tilebase.move_distances, tilebase.hints, tilebase.solve_many]
# Each of these takes nothing but the boards.
ALL_CALLS = [
    *BATCH_CALLS,
    tilebase.search_many,
    tilebase.is_valid,
    lambda boards, **options: tilebase.slide(boards, 0, **options),
]


def test_move_distances_are_those_after_each_move():
    def after(start, goal, move):
        distance = tilebase.distance(slid(start.reshape(3, 3), move), goal)
        return -1 if distance is None else distance

    found = tilebase.move_distances(STARTS, GOALS)
    assert found.dtype == np.int32
    assert found.tolist() == [[after(*pair, move) for move in range(4)] for pair in PAIRS]


@pytest.mark.parametrize("size", ["2x2", "3x2"])
def test_move_distances_agree_with_slide_on_every_board(size):
    boards = tilebase.all_boards(size=size)
    after = tilebase.slide(boards[:, np.newaxis], range(4))
    found = tilebase.move_distances(boards, dtype=np.int8)
    assert (found.dtype, found.tolist()) == (np.int8, tilebase.distances(after).tolist())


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
        assert grade == tilebase.check(start, answer, goal, notation=notation)
    assert {grade.correct for grade in grades} == {True, False}


def test_a_long_batch_repeats_a_short_one():
    starts, goals, _ = vector_batch(length=MANY)
    for call in BATCH_CALLS:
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
    [
        (-1, "i1", None),
        (-1, ">i8", None),
        (-1, "i4", -1),
        (9, "u1", 9),
        (999, "u2", 999),
        (0, "i8", 257),
        (255, "i4", 255),
    ],
)
def test_the_blank_may_be_spelt_otherwise(call, spelling, dtype, blank):
    expected = np.array(call(STARTS, GOALS)).tolist()
    pair = [
        np.where(side == 0, spelling, side.astype(int)).astype(dtype) for side in (STARTS, GOALS)
    ]
    assert np.array(call(*pair, blank=blank)).tolist() == expected
    assert np.array(call(*(side.tolist() for side in pair), blank=blank)).tolist() == expected


@pytest.mark.parametrize("call", ALL_CALLS)
@pytest.mark.parametrize("board", [(9,), (3, 3)])
@pytest.mark.parametrize("axes", [(2, 3), (3, 3), (2, 4), (9, 9), (1, 2, 2), (0, 2), (2, 0)])
def test_leading_axes_are_those_of_the_result(call, board, axes):
    boards = STARTS[np.arange(np.prod(axes)) % len(STARTS)].reshape(-1, *board)
    flat = np.array(call(boards), object)
    found = np.array(call(boards.reshape(*axes, *board)), object)
    assert found.tolist() == flat.reshape(*axes, *flat.shape[1:]).tolist()


def test_leading_axes_are_broadcast():
    starts, goals = STARTS[:6].reshape(2, 3, 9), GOALS[:3]
    expected = [tilebase.distances(part, goals).tolist() for part in starts]
    assert tilebase.distances(starts, goals).tolist() == expected
    assert tilebase.distances(starts.tolist(), goals).tolist() == expected
    assert tilebase.distances(starts[:, :1], goals).shape == (2, 3)
    answers = [["u", "d", "l"], ["r", "", None]]
    expected = [tilebase.check_many(*part) for part in zip(starts, answers, strict=True)]
    assert tilebase.check_many(starts, answers) == expected
    starts = starts.copy()
    starts[1, 2] = 7
    with pytest.raises(ValueError, match=r"^start in row \(1, 2\): tile 7"):
        tilebase.distances(starts, goals)


@pytest.mark.parametrize(
    "call",
    [
        *ALL_CALLS,
        lambda boards: tilebase.check_many(boards, []),
        lambda boards: tilebase.slide(boards, []),
    ],
)
@pytest.mark.parametrize(
    "empty",
    [
        [],
        np.array([]),
        np.empty((0, 9), int),
        np.empty((0, 4, 4), np.uint8),
        np.empty((0, 7, 5)),
        pd.Series([], dtype=str),
        pd.DataFrame(columns=range(9)),
    ],
)
def test_an_empty_batch_has_no_answers(call, empty):
    assert len(call(empty)) == 0


@pytest.mark.parametrize("call", ALL_CALLS)
def test_the_threads_change_no_answer(call):
    assert np.array_equal(call(STARTS, threads=1), call(STARTS, threads=3))
    with pytest.raises(ValueError, match="threads must be at least 1"):
        call(STARTS, threads=0)


@pytest.mark.parametrize("size", [(3, 3), (3, 4), (4, 4), (5, 5), (4, 9)])
@pytest.mark.parametrize("junk", [0, 1, 999])
def test_is_valid_masks_bad_boards_wherever_they_are(size, junk):
    boards = tilebase.sample(6, size=size, unsolvable=True, seed=1).astype(int)
    boards[0] = junk
    boards[3, 0, 0] = boards[3, 0, 1]
    texts = ["/".join(" ".join(map(str, row)) for row in board) for board in boards]
    forms = [boards, boards.tolist(), texts, [None, *texts[1:]]]
    for form in [*forms, boards.reshape(6, -1)] if size[0] == size[1] else forms:
        assert tilebase.is_valid(form).tolist() == [False, True, True, False, True, True]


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


@pytest.mark.parametrize("size", [(3, 3), (2, 4), (4, 3), (4, 4), (2, 9), (17, 16)])
def test_slide_swaps_the_blank_with_its_neighbour(size):
    random = np.random.default_rng(1)
    boards = random.random((50, size[0] * size[1])).argsort().reshape(-1, *size)
    moves = random.integers(4, size=len(boards))
    np.testing.assert_array_equal(tilebase.slide(boards, moves), [*map(slid, boards, moves)])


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
        (0.5, ValueError),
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


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("123456780", 5),
        (list(range(9)), list(range(10, 19))),
        (np.arange(9).reshape(3, 3), np.arange(12).reshape(3, 4) % 9),
    ],
)
def test_one_bad_board_does_not_decide_how_a_stack_is_read(good, bad):
    assert tilebase.is_valid([good, bad]).tolist() == [True, False]
    assert tilebase.is_valid([bad, good], size="3x3").tolist() == [False, True]
