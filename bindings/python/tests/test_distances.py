"""The batch call."""

import tracemalloc

import numpy as np
import pytest

import tilebase
from support import MANY, ordered, slid, vector_batch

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
    assert (distances.dtype, distances.tolist()) == (np.int32, expected.tolist())


@pytest.mark.parametrize("dtype", DTYPES)
def test_no_value_wraps_into_a_tile(dtype):
    limits = np.iinfo(dtype)
    ones = [1 + sign * 2**bit for sign in (1, -1) for bit in (7, 8, 15, 16, 31, 32, 63)]
    for value in [value for value in [-2, *ones] if limits.min <= value <= limits.max]:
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
        tilebase.distances([[*range(9)], [1j, *range(1, 9)]])


@pytest.mark.parametrize(
    ("starts", "goals", "error", "message"),
    [
        (np.arange(9), None, ValueError, r"starts has shape \(9,\)"),
        (np.tile(range(6), (2, 1)), None, ValueError, r"\(N, 9\).*size="),
        (np.zeros((5, 9), int), np.tile(range(8), (5, 1)), ValueError, r"goals has shape \(5, 8\)"),
        (np.zeros((3, 9), int), np.zeros((2, 9), int), ValueError, "3 starts .* not 2"),
        (np.zeros((2, 2, 3), int), np.zeros((2, 3, 2), int), ValueError, "goals has shape"),
        (np.zeros((2, 9), int), np.zeros((3, 3), int), ValueError, "^goal: the blank"),
        (np.full((2, 9), 0.5), None, ValueError, "no board has a tile 0.5"),
        ("123456780", None, TypeError, "starts is a sequence"),
    ],
)
def test_arguments_that_do_not_fit_are_refused(starts, goals, error, message):
    with pytest.raises(error, match=message):
        tilebase.distances(starts, goals)


def test_arithmetic_on_distances_does_not_overflow():
    assert sum(tilebase.distances(["867254301"] * 100)) == 3100


@pytest.mark.parametrize("dtype", ["i1", "i2", "i8", "u1", "f4"])
def test_distances_have_the_dtype_asked_for(dtype):
    distances = tilebase.distances(["867254301"], dtype=dtype)
    assert (distances.dtype, distances.tolist()) == (dtype, [31])


def test_a_distance_that_does_not_fit_is_an_error():
    with pytest.raises(ValueError, match="row 1: the distance -1 does not fit"):
        tilebase.distances(["123456780", "213456780"], dtype=np.uint8)
    # The blank goes round the edge, so each move takes another tile off its place.
    far = ordered(64, 64)
    for move in [0] * 63 + [2] * 63 + [1] * 2:
        far = slid(far, move)
    assert tilebase.distances([far]).tolist() == [128]
    with pytest.raises(ValueError, match="row 0: the distance 128 does not fit"):
        tilebase.distances([far], dtype=np.int8)


@pytest.mark.parametrize("layout", ["grids", "by column", "every other row"])
def test_arrays_are_read_where_they_lie(layout):
    starts, goals = (LAYOUTS[layout](side) for side in vector_batch(length=MANY)[:2])
    tracemalloc.start()
    distances = tilebase.distances(starts, goals, dtype=np.int8)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * distances.nbytes
