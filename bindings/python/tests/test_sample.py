"""Drawing boards."""

import numpy as np
import pytest

import tilebase


# From `Sample::of(2, 2024)` in Rust.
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


def test_the_defaults_are_one_board_and_every_distance():
    assert tilebase.sample().shape == (1, 3, 3)
    assert tilebase.distances(tilebase.sample(per_distance=True)).tolist() == [*range(32)]


def test_up_to_draws_all_there_are_of_too_few():
    boards = tilebase.sample(5, per_distance=True, up_to=True)
    expected = np.minimum(tilebase.histogram(), 5)
    assert np.bincount(tilebase.distances(boards)).tolist() == expected.tolist()


@pytest.mark.parametrize(("goal", "farthest"), [("123456780", 31), ("123804765", 30)])
def test_max_is_the_farthest_distance(goal, farthest):
    def distances(boards):
        return tilebase.distances(boards, goal).tolist()

    assert distances(tilebase.sample(2, goal, distance="max")) == [farthest] * 2
    assert {*distances(tilebase.all_boards(goal, "max"))} == {farthest}
    for distance in ((29, "max"), "29..max"):
        boards = tilebase.sample(1, goal, distance=distance, per_distance=True)
        assert distances(boards) == [*range(29, farthest + 1)]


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
        ({"n": 3, "distance": (30, 31), "per_distance": True}, "distance 31: .*available is 2"),
        ({"n": -1}, "n must be"),
        ({"seed": 2**64}, "seed must be"),
        ({"distance": -1}, "distance must be"),
        ({"distance": (5, 4)}, "5 is more than 4"),
        ({"distance": "far"}, "give a distance"),
        ({"per_distance": True, "unsolvable": True}, "have no distance"),
        ({"scramble": 3, "distance": 3}, "cannot be combined"),
        ({"distance": 3, "unsolvable": True}, "have no distance"),
    ],
)
def test_an_impossible_draw_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        tilebase.sample(**{"n": 1, **options})
