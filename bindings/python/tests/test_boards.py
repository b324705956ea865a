"""The spellings of a board, and the choice of its size."""

import inspect

import numpy as np
import pytest

import tilebase
from tilebase import Table

CELLS = [2, 3, 4, 1, 5, 0, 7, 6, 8]


@pytest.mark.parametrize(
    "board",
    [
        "234150768",
        "2 3 4\n1 5 x\n7 6 8",
        CELLS,
        tuple(CELLS),
        bytes(CELLS),
        [[2, 3, 4], (1, 5, None), [7, 6, 8]],
        [2, 3, 4, 1, 5, -1, 7, 6, 8],
        np.array(CELLS),
        np.array(CELLS, ">u2").reshape(3, 3),
        list(np.array(CELLS)),
        list(np.reshape(CELLS, (3, 3))),
    ],
)
def test_every_spelling_is_the_same_board(board):
    assert tilebase.distance(board) == 19
    assert tilebase.distance("123456780", board) == 19
    assert tilebase.distances([board, board]).tolist() == [19, 19]
    assert tilebase.distances(["123456780"] * 3, board).tolist() == [19] * 3


@pytest.mark.parametrize(
    ("board", "error", "message"),
    [
        ("123455780", ValueError, "tile 5 appears twice"),
        ("1 2/3 3/5 0", ValueError, "tile 3 appears twice"),
        ("1234\ud8006780", ValueError, "is not a tile"),
        ("412503", ValueError, "found 6 cells.*size="),
        ([], ValueError, "found 0 cells"),
        ([258, *CELLS[1:]], ValueError, "tile 258"),
        ([-254, *CELLS[1:]], ValueError, "tile -254"),
        ([2**70, *CELLS[1:]], ValueError, f"tile {2**70}"),
        ([[1, 2, 3], [4, 5], [6, 7, 8, 0]], ValueError, "rows differ"),
        (np.arange(25).reshape(5, 5), ValueError, "5x5 is too large"),
        (np.array(CELLS, float), TypeError, "a cell is .*float"),
        ([[1, 2, 3], *CELLS[3:]], TypeError, "a cell is .*list"),
        (set(CELLS), TypeError, "a board is .*set"),
        (234150768, TypeError, "a board is .*int"),
    ],
)
def test_a_bad_board_is_refused_by_name(board, error, message):
    with pytest.raises(error, match=f"^start: .*{message}"):
        tilebase.distance(board)
    with pytest.raises(error, match=f"^goal: .*{message}"):
        tilebase.sample(1, board)


def test_either_board_or_the_table_can_give_the_size():
    assert tilebase.solve("1 2/3 0/5 4", "123450") == "d"
    assert tilebase.solve("123054", [[1, 2], [3, 4], [5, 0]]) == "d"
    assert Table.generate("3x2").solve("123054") == "d"
    assert Table.generate("2x3").solve("123054", size="3x2") == "d"


def test_sizes_must_agree():
    with pytest.raises(ValueError, match="goal: expected a 2x3 board, found a 3x2 one"):
        tilebase.distance("1 2 3/4 5 0", [[1, 2], [3, 4], [5, 0]])
    with pytest.raises(ValueError, match="a 2x3 table has no 3x3 boards"):
        Table.generate("2x3").distance("123456780")


@pytest.mark.parametrize(
    ("size", "error"),
    [("5x5", ValueError), ("3", ValueError), ((-3, -3), ValueError), (3, TypeError)],
)
def test_a_bad_size_is_refused(size, error):
    with pytest.raises(error):
        tilebase.distance(CELLS, size=size)


def test_the_promised_names_are_all_that_is_public():
    def public(namespace):
        return {name for name in dir(namespace) if not name.startswith("_")}

    queries = {"check", "count_solutions", "distance", "distances", "hint", "sample", "solve"}
    queries |= {"check_many", "hints", "move_distances", "slide", "solve_many"}
    queries |= {"all_boards", "histogram"}
    others = {"generate", "Grade", "Table", "TableError"}
    assert public(tilebase) == {*tilebase.__all__} == queries | others
    assert public(Table) == {*queries, "open", "from_bytes", "generate", "size", "verify"}
    assert [*inspect.signature(tilebase.distance).parameters] == ["start", "goal", "size"]
    assert [*inspect.signature(tilebase.distances).parameters] == [
        "starts",
        "goals",
        "size",
        "blank",
    ]
