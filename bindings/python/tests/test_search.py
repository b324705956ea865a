"""Sizes that are searched, with a table or without."""

import pickle

import numpy as np
import pytest

import tilebase
from support import ordered, slid
from tilebase import Bounds, Table

SIZES = [(3, 4), (4, 4), (5, 5), (2, 9), (16, 16), (17, 16), (64, 64)]
HOPELESS = tilebase.sample(size="6x6", seed=1)[0]


def replayed(board, letters):
    for letter in letters:
        board = slid(board, "udlr".index(letter))
    return board


def assert_every_query_answers(queries, size):
    near, unsolvable = replayed(ordered(*size), "ul"), ordered(*size)
    unsolvable[0, :2] = 2, 1
    assert (queries.is_solvable(near), queries.is_solvable(unsolvable)) == (True, False)
    assert (queries.distance(near), queries.distance(unsolvable)) == (2, None)
    assert (queries.solve(near), queries.hint(near), queries.count_solutions(near)) == (
        "rd",
        "r",
        1,
    )
    assert queries.search(near) == Bounds(2, 2, "rd", 0)
    grade = queries.check(near, "rlrd")
    assert (grade.verdict, grade.first_mistake) == ("longer", 2)
    assert np.array_equal(grade.end, ordered(*size))

    boards = np.array([near, unsolvable])
    up = 2 if size[0] == 2 else 3
    assert queries.distances(boards).tolist() == [2, -1]
    assert queries.distances(near, boards).tolist() == [0, -1]
    assert queries.move_distances(boards).tolist() == [[up, 3, 3, 1], [-1] * 4]
    assert queries.hints(boards).tolist() == [[False, False, False, True], [False] * 4]
    assert queries.solve_many(boards, notation="tile") == ["LU", None]
    assert queries.search_many(boards) == [queries.search(near), None]
    assert all(queries.check_many(boards, ["rd", "unsolvable"]))


@pytest.mark.parametrize("size", SIZES)
def test_every_query_answers_with_no_table(size, table_folder):
    assert_every_query_answers(tilebase, size)
    assert not any(table_folder.iterdir())


def test_every_query_answers_with_pattern_tables(fifteen_table):
    assert_every_query_answers(tilebase, (4, 4))
    assert_every_query_answers(pickle.loads(pickle.dumps(Table.open(fifteen_table))), (4, 4))


def test_the_fifteen_puzzle_is_drawn_and_listed_within_limits():
    boards = tilebase.sample(2, size="4x4", distance=(9, 10), per_distance=True, seed=1)
    assert tilebase.distances(boards).tolist() == [9, 9, 10, 10]
    counts = [len(tilebase.all_boards(size="4x4", distance=moves)) for moves in range(7)]
    assert counts == [1, 2, 4, 10, 24, 54, 107]


@pytest.mark.parametrize("size", ["4x4", "5x5"])
@pytest.mark.parametrize("call", [tilebase.all_boards, tilebase.histogram])
def test_too_many_boards_are_not_counted(call, size):
    with pytest.raises(ValueError, match=size):
        call(size=size)


def test_a_search_gives_bounds_and_a_solution():
    found = tilebase.search(HOPELESS, max_nodes=1000)
    assert 0 < found.lower < found.upper == len(found.solution)
    assert np.array_equal(replayed(HOPELESS, found.solution), ordered(6, 6))
    assert tilebase.search_many([HOPELESS] * 3, max_nodes=1e3, threads=2) == [found] * 3


@pytest.mark.parametrize(
    ("single", "batch"),
    [
        (tilebase.distance, tilebase.distances),
        (tilebase.solve, tilebase.solve_many),
        (tilebase.hint, tilebase.hints),
        (tilebase.count_solutions, tilebase.move_distances),
        (
            lambda board, **limit: tilebase.check(board, "", **limit),
            lambda boards, **limit: tilebase.check_many(boards, ["", ""], **limit),
        ),
    ],
)
def test_nothing_unproved_is_given_as_exact(single, batch):
    with pytest.raises(ValueError, match="search"):
        single(HOPELESS, max_nodes=1000)
    with pytest.raises(ValueError, match=r"^row 1: .*search"):
        batch([ordered(6, 6), HOPELESS], max_nodes=1000)


def test_a_grade_may_rest_on_bounds():
    found = tilebase.search(HOPELESS, max_nodes=1000)
    answers = [found.solution, found.solution + "ud"]
    grades = tilebase.check_many(HOPELESS, answers, bounds=True, max_nodes=1000)
    assert [grade.verdict for grade in grades] == ["solved", "longer"]
    assert {(it.correct, it.best, it.lower, it.upper) for it in grades} == {
        (True, None, found.lower, found.upper)
    }


def test_a_bad_row_is_named_before_any_search():
    with pytest.raises(ValueError, match=r"^start in row 1"):
        tilebase.distances([HOPELESS, HOPELESS // 2], max_nodes=1000)


def test_no_negative_number_is_a_tile_of_a_large_board():
    assert tilebase.is_valid(ordered(16, 16).astype(np.uint8)[np.newaxis]).tolist() == [True]
    assert tilebase.is_valid(ordered(12, 12).astype(np.int8)[np.newaxis]).tolist() == [False]


@pytest.mark.parametrize(("size", "dtype"), [("3x3", "u1"), ("16x16", "u1"), ("17x16", "u2")])
def test_a_scramble_is_as_near_as_its_moves(size, dtype):
    boards = tilebase.sample(5, "spiral", size=size, scramble=6, seed=1)
    assert boards.dtype == dtype
    assert tilebase.distances(boards, "spiral").tolist() == [6] * 5
    with_minus_one = tilebase.sample(5, "spiral", size=size, scramble=6, seed=1, blank=-1)
    assert np.array_equal(with_minus_one, np.where(boards == 0, -1, boards.astype(int)))
