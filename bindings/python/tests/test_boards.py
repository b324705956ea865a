"""The spellings of a board, and the choice of its size."""

import inspect

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tilebase
from support import ordered, slid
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
        np.array(CELLS, float),
        np.array([tile or np.nan for tile in CELLS], np.float32),
        list(np.array(CELLS, np.float32)),
        [tile or pd.NA for tile in CELLS],
        pd.Series([tile or None for tile in CELLS], dtype="Int64"),
        pl.Series([tile or None for tile in CELLS]),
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
        (np.arange(130).reshape(2, 65), ValueError, "2x65 is too large"),
        (np.arange(65 * 65), ValueError, "65x65 is too large"),
        ([2.5, *CELLS[1:]], ValueError, "tile 2.5"),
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


def test_a_flat_board_is_square_unless_its_goal_shows_rows():
    start = slid(ordered(4, 4), 0).ravel()
    assert tilebase.solve(start) == tilebase.solve_many([start])[0] == "d"
    start, goal = slid(ordered(2, 8), 0).ravel(), ordered(2, 8)
    assert tilebase.solve(start, goal) == tilebase.solve_many([start], goal)[0] == "d"


@pytest.mark.parametrize(
    ("start", "goal", "blank"),
    [
        ("1 2 3/4 e 5", "Goal: 12345E", "E"),
        ("1 2 3/4 99 5", [1, 2, 3, 4, 5, 99], 99),
        ([[1, 2, 3], [4, 99, 5]], np.array([1, 2, 3, 4, 5, -1]), "99"),
        ([[1, 2, 3], [4, "gap", 5]], "1 2 3 4 5 Gap", "GAP"),
    ],
)
def test_blank_is_one_more_spelling_in_every_call(start, goal, blank):
    assert tilebase.is_solvable(start, goal, blank=blank)
    assert tilebase.solve(start, goal, blank=blank) == "r"
    assert tilebase.distances([start], goal, blank=blank).tolist() == [1]
    path = f"1 2 3/4 {blank} 5 -> 1 2 3/4 5 {blank}"
    assert tilebase.check(start, path, goal, blank=blank, notation="boards").verdict == "optimal"


@pytest.mark.parametrize(("blank", "message"), [(5, "a tile of a 3x3"), ("", "one short word")])
def test_a_bad_blank_is_refused(blank, message):
    for call in (tilebase.distance, lambda board, blank: tilebase.distances([board], blank=blank)):
        with pytest.raises(ValueError, match=message):
            call(CELLS, blank=blank)


@pytest.mark.parametrize(("name", "goal"), [("spiral", "123804765"), ("blank-first", "012345678")])
def test_a_goal_may_be_named(name, goal):
    assert tilebase.distance(goal, name) == 0
    assert tilebase.distances([goal], name).tolist() == [0]
    assert tilebase.distances([goal, CELLS], [name, "ordered"]).tolist() == [0, 19]
    assert "".join(map(str, tilebase.all_boards(name, 0).flat)) == goal


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize(("name", "cols"), [("c{cell}", 4), ("r{row}c{col}", 8)])
def test_a_frame_is_read_by_its_names(frame, name, cols):
    boards = np.array([slid(ordered(16 // cols, cols), move) for move in range(4)]).reshape(4, 16)
    columns = {
        name.format(cell=cell, row=cell // cols, col=cell % cols): [
            int(tile) or None for tile in boards[:, cell]
        ]
        for cell in sorted(range(16), key=str)
    }
    assert tilebase.solve_many(frame({"id": [*"abcd"], **columns})) == ["d", "", "r", ""]
    assert tilebase.solve(pd.DataFrame(columns).iloc[0]) == "d"


def test_a_column_holds_boards_as_text_or_as_lists():
    for boards in (["234150768", "123456780"], [CELLS, [*range(1, 9), 0]]):
        for column in (pd.Series(boards, index=["b10", "b2"]), pl.Series(boards)):
            assert tilebase.distances(column).tolist() == [19, 0]


def test_either_board_or_the_table_can_give_the_size():
    assert tilebase.solve("1 2/3 0/5 4", "123450") == "d"
    assert tilebase.solve("123054", [[1, 2], [3, 4], [5, 0]]) == "d"
    assert Table.generate("3x2").solve("123054") == "d"
    assert Table.generate("2x3").solve("123054", size="3x2") == "d"


def test_sizes_must_agree():
    with pytest.raises(ValueError, match="goal: expected a 2x3 board, found a 3x2 one"):
        tilebase.distance("1 2 3/4 5 0", [[1, 2], [3, 4], [5, 0]])
    with pytest.raises(ValueError, match="a 2x3 table has no 3x3 boards"):
        Table.generate("2x3").distance(CELLS)


@pytest.mark.parametrize(
    ("size", "error"),
    [("65x5", ValueError), ("3", ValueError), ((-3, -3), ValueError), (3, TypeError)],
)
def test_a_bad_size_is_refused(size, error):
    with pytest.raises(error):
        tilebase.distance(CELLS, size=size)


def test_the_promised_names_are_all_that_is_public():
    def public(namespace):
        return {name for name in dir(namespace) if not name.startswith("_")}

    queries = {"is_solvable", "distance", "search", "solve", "hint", "count_solutions", "check"}
    queries |= {"is_valid", "distances", "move_distances", "hints", "slide"}
    queries |= {"search_many", "solve_many", "check_many", "sample", "all_boards", "histogram"}
    others = {"generate", "Bounds", "Grade", "Table", "TableError"}
    assert public(tilebase) == {*tilebase.__all__} == queries | others
    assert public(Table) == {*queries, "open", "from_bytes", "generate", "size", "verify"}
    for name in queries:
        assert {"size", "blank"} <= inspect.signature(getattr(tilebase, name)).parameters.keys()
