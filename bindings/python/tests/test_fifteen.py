"""The 15-puzzle. Its table takes a while to make, so `TILEBASE_4X4` names a file to use."""

import os
import pickle

import numpy as np
import pytest

import tilebase
from tilebase import Table

TABLE_FILE = os.environ.get("TILEBASE_4X4")
NEAR = [*range(1, 14), 0, 14, 15]
UNSOLVABLE = [2, 1, *range(3, 16), 0]


@pytest.fixture
def _with_table(table_folder):
    if TABLE_FILE is None:
        pytest.skip("TILEBASE_4X4 names no table file")
    (table_folder / "4x4.tbl").symlink_to(os.path.abspath(TABLE_FILE))


@pytest.mark.parametrize("board", [NEAR, np.reshape(NEAR, (4, 4)), " ".join(map(str, NEAR))])
def test_sixteen_cells_ask_for_the_table(board):
    for call in (tilebase.distance, lambda board: tilebase.distances([board])):
        with pytest.raises(FileNotFoundError, match="`tilebase generate 4x4`"):
            call(board)


@pytest.mark.usefixtures("_with_table")
def test_every_query_answers():
    assert tilebase.distance(NEAR) == 2
    assert tilebase.distance(UNSOLVABLE) is None
    assert (tilebase.solve(NEAR), tilebase.hint(NEAR)) == ("rr", "r")
    assert tilebase.count_solutions(NEAR) == 1
    assert tilebase.check(NEAR, "rudr").first_mistake == 2

    boards = np.array([NEAR, UNSOLVABLE])
    assert tilebase.distances(boards).tolist() == [2, -1]
    assert tilebase.distances(np.reshape(NEAR, (4, 4)), boards).tolist() == [0, -1]
    assert tilebase.move_distances(boards).tolist() == [[3, -1, 3, 1], [-1] * 4]
    assert tilebase.hints(boards).tolist() == [[False, False, False, True], [False] * 4]
    assert tilebase.solve_many(boards, notation="number") == ["14 15", None]
    assert all(grade.correct for grade in tilebase.check_many(boards, ["rr", "unsolvable"]))


@pytest.mark.usefixtures("_with_table")
def test_boards_are_drawn_and_listed_within_limits():
    boards = tilebase.sample(2, size="4x4", distance=(29, 30), per_distance=True, seed=1)
    assert tilebase.distances(boards).tolist() == [29, 29, 30, 30]
    counts = [len(tilebase.all_boards(size="4x4", distance=moves)) for moves in range(7)]
    assert counts == [1, 2, 4, 10, 24, 54, 107]
    for beyond_limits in (tilebase.all_boards, tilebase.histogram):
        with pytest.raises(ValueError, match="4x4"):
            beyond_limits(size="4x4")


@pytest.mark.usefixtures("_with_table")
def test_a_table_serves_it_too():
    table = pickle.loads(pickle.dumps(Table.open(TABLE_FILE)))
    assert (table.size, table.solve(NEAR)) == ((4, 4), "rr")


@pytest.mark.usefixtures("_with_table")
def test_a_signal_stops_a_batch_of_searches(interrupted_soon):
    # They would take hours.
    boards = np.tile([13, 6, 8, 12, 15, 14, 0, 10, 11, 7, 4, 5, 9, 1, 3, 2], (2_000_000, 1))
    with interrupted_soon():
        tilebase.distances(boards)
