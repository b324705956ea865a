"""The batch call."""

import tracemalloc

import numpy as np
import pytest

import tilebase
from support import MANY, vector_batch

DTYPES = [f"{order}{kind}{width}" for order in "<>" for kind in "iu" for width in (1, 2, 4, 8)]


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "flat": lambda boards: boards,
    "grids": lambda boards: boards.reshape(-1, 3, 3),
    "by column": np.asfortranarray,
    "grids by column": lambda boards: np.asfortranarray(boards.reshape(-1, 3, 3)),
    "every other row": lambda boards: boards.repeat(2, axis=0)[::2],
    "every other cell": lambda boards: boards.repeat(2, axis=1)[:, ::2],
    "backwards": lambda boards: boards[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": unaligned,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_any_integer_type_in_any_layout(dtype, layout):
    *boards, expected = vector_batch()
    distances = tilebase.distances(*(LAYOUTS[layout](side.astype(dtype)) for side in boards))
    assert (distances.dtype, distances.tolist()) == (np.int8, expected.tolist())


@pytest.mark.parametrize("dtype", DTYPES)
def test_no_value_wraps_into_a_tile(dtype):
    limits = np.iinfo(dtype)
    ones = [1 + sign * 2**bit for sign in (1, -1) for bit in (7, 8, 15, 16, 31, 32, 63)]
    for value in [value for value in [-1, *ones] if limits.min <= value <= limits.max]:
        boards = np.array([range(9), [0, value, *range(2, 9)]], dtype)
        with pytest.raises(ValueError, match=f"^start in row 1: .*tile {value}"):
            tilebase.distances(boards)


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)])
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_one_goal_is_told_from_many(size, count):
    starts = tilebase.sample(count, size=size, seed=1)
    goals = tilebase.sample(count, size=size, seed=2)
    to_each = [tilebase.distance(*pair) for pair in zip(starts, goals, strict=True)]
    to_first = [tilebase.distance(start, goals[0]) for start in starts]
    flat = goals.reshape(count, -1)
    for each in (goals, flat, goals.tolist(), flat.tolist()):
        assert tilebase.distances(starts, each).tolist() == to_each
        assert tilebase.distances(starts, each[0]).tolist() == to_first
        assert tilebase.distances(starts, each[:1]).tolist() == to_first
    assert tilebase.distances(starts.reshape(count, -1), goals).tolist() == to_each
    assert tilebase.distances(starts.reshape(count, -1), goals[0]).tolist() == to_first


def test_threads_put_every_answer_in_its_place():
    starts, goals, expected = vector_batch(length=MANY)
    np.testing.assert_array_equal(tilebase.distances(starts, goals), expected)
    np.testing.assert_array_equal(tilebase.distances(starts.astype(int), goals), expected)
    np.testing.assert_array_equal(
        tilebase.distances(starts, goals[0]),
        tilebase.distances(starts, np.broadcast_to(goals[0], starts.shape)),
    )


@pytest.mark.parametrize("row", [0, 65_535, 65_536, MANY - 2])
@pytest.mark.parametrize("role", ["start", "goal"])
def test_the_first_bad_row_is_named(role, row):
    starts, goals, _ = vector_batch(length=MANY)
    starts[row + 1 :] = goals[row + 1 :] = 0
    {"start": starts, "goal": goals}[role][row] = 7
    with pytest.raises(ValueError, match=f"^{role} in row {row}: tile 7 appears twice"):
        tilebase.distances(starts, goals)


def test_the_first_bad_row_of_lists_is_named():
    good = "123456780"
    with pytest.raises(ValueError, match=r"^goal in row 1: tile 5"):
        tilebase.distances([good, good, "?"], [good, "123455780", good])
    with pytest.raises(TypeError, match=r"^start in row 1: a cell"):
        tilebase.distances([[*range(9)], [0.5, *range(1, 9)]])


@pytest.mark.parametrize(
    ("starts", "goals", "error", "message"),
    [
        (np.arange(9), None, ValueError, r"starts has shape \(9,\)"),
        (np.zeros((2, 6), int), np.zeros((2, 6), int), ValueError, r"\(N, 9\).*size="),
        (np.zeros((5, 9), int), np.zeros((5, 8), int), ValueError, r"goals has shape \(5, 8\)"),
        (np.zeros((3, 9), int), np.zeros((2, 9), int), ValueError, "3 starts .* not 2"),
        (np.zeros((2, 2, 3), int), np.zeros((2, 3, 2), int), ValueError, "goals has shape"),
        (np.zeros((2, 9), int), np.zeros((3, 3), int), ValueError, "^goal: the blank"),
        (np.zeros((2, 9)), None, TypeError, "float"),
        ("123456780", None, TypeError, "starts is a sequence"),
    ],
)
def test_arguments_that_do_not_fit_are_refused(starts, goals, error, message):
    with pytest.raises(error, match=message):
        tilebase.distances(starts, goals)


@pytest.mark.parametrize("empty", [[], np.empty((0, 9), int), np.empty((0, 2, 3), np.uint8)])
def test_no_boards_give_no_distances(empty):
    for goals in (None, empty):
        distances = tilebase.distances(empty, goals)
        assert (distances.shape, distances.dtype) == ((0,), np.int8)


def test_contiguous_bytes_are_not_copied():
    starts, goals, _ = vector_batch(length=MANY)
    tracemalloc.start()
    distances = tilebase.distances(starts, goals.reshape(-1, 3, 3))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert distances.nbytes <= peak < 2 * distances.nbytes
