"""Solutions, hints, counts and grades."""

import pytest

import tilebase
from tilebase import Grade


@pytest.mark.parametrize("notation", ["blank", "tile", "number"])
@pytest.mark.parametrize("size", ["3x3", "2x4", "4x2"])
def test_solutions_are_graded_optimal(notation, size):
    goal, *starts = tilebase.sample(20, size=size, seed=3)
    for start in starts:
        solution = tilebase.solve(start, goal, notation=notation)
        grade = tilebase.check(start, solution, goal, notation=notation)
        assert (grade.verdict, grade.played) == ("optimal", tilebase.distance(start, goal))
        assert [list(row) for row in grade.end] == goal.tolist()


def test_hints_follow_the_order_and_the_notation():
    assert tilebase.hint("234150768", order="ldru") == "ldu"
    assert tilebase.hint("234150768", notation="number") == "4 8 5"


@pytest.mark.parametrize(
    ("start", "count"), [("012345678", 1), ("856723410", 64), ("021345678", 0)]
)
def test_shortest_solutions_are_counted(start, count):
    assert tilebase.count_solutions(start, "012345678") == count


def test_a_grade_has_every_field():
    end = ((1, 2, 3), (0, 5, 6), (4, 7, 8))
    assert tilebase.check("123456078", "rlul") == Grade(
        verdict="illegal", played=3, best=2, left=3, first_mistake=2, end=end
    )


@pytest.mark.parametrize(
    ("start", "moves", "notation", "verdict"),
    [
        ("123456078", ["Right", "Right"], "blank", "optimal"),
        ("123456078", [7, 8], "number", "optimal"),
        ("123456078", "rrlr", "blank", "longer"),
        ("123456078", "unsolvable", "blank", "unfinished"),
        ("123456078", "r \ud800", "blank", "illegal"),
        ("213456780", "u", "blank", "unsolvable"),
    ],
)
def test_verdicts(start, moves, notation, verdict):
    assert tilebase.check(start, moves, notation=notation).verdict == verdict


def test_bytes_are_not_graded_as_numbers():
    with pytest.raises(TypeError, match="bytes"):
        tilebase.check("123456078", b"rr")


@pytest.mark.parametrize(("option", "value"), [("notation", "arrows"), ("order", "uudd")])
def test_a_bad_option_is_refused(option, value):
    with pytest.raises(ValueError, match=option):
        tilebase.solve("123456780", **{option: value})
