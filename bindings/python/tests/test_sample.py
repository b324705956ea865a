"""Drawing boards."""

import numpy as np
import pytest

import tilebase


# From `population(goal, selection).sample(2, 2024)` in Rust.
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "013824675 834761205"),
        ({"goal": "123804765"}, "013528764 538671204"),
        ({"unsolvable": True}, "876410523 502641387"),
        ({"distance": 20}, "831507462 817602453"),
        ({"distance": (20, 21)}, "458712603 135806742"),
        ({"distance": (20, 21), "per_distance": True}, "831507462 817602453 275036481 726014835"),
    ],
)
def test_a_seed_gives_the_boards_that_rust_gives(options, expected):
    boards = tilebase.sample(2, seed=2024, **options)
    assert ["".join(map(str, board.flat)) for board in boards] == expected.split()


def test_no_seed_gives_new_boards():
    assert not np.array_equal(tilebase.sample(10), tilebase.sample(10))


@pytest.mark.parametrize("n", [0, 360])
def test_a_sample_shows_its_rows_and_has_no_repeats(n):
    boards = tilebase.sample(n, size="3x2", distance=(0, 1000))
    assert (boards.shape, boards.dtype) == ((n, 3, 2), np.uint8)
    assert len({board.tobytes() for board in boards}) == n


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 2**60}, "available is 181440"),
        ({"distance": 256}, "available is 0"),
        ({"n": 3, "distance": (30, 31), "per_distance": True}, "at distance 31: .*available is 2"),
        ({"n": -1}, "n must be"),
        ({"seed": 2**64}, "seed must be"),
        ({"distance": -1}, "distance must be"),
        ({"distance": (5, 4)}, "5 is more than 4"),
        ({"per_distance": True}, "needs a distance"),
        ({"distance": 3, "unsolvable": True}, "have no distance"),
    ],
)
def test_an_impossible_draw_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        tilebase.sample(**{"n": 1, **options})
