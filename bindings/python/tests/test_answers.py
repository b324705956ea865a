"""The Python objects that hold answers: chat messages, columns and missing values."""

import gc
from types import SimpleNamespace as Object

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tilebase

START = "123456078"


def said(role, content, **others):
    return {"role": role, "content": content, **others}


def chats(own, other):
    """The assistant's last word is `own`, and all else says `other`."""
    return [
        said("assistant", own),
        [said("assistant", own, reasoning_content=other, extra=object(), score=float("nan"))],
        [said("assistant", other), said("assistant", own), said("user", other)],
        [said("assistant", [{"type": "thinking", "text": other}, {"type": "text", "text": own}])],
        Object(role="assistant", content=own, reasoning=other),
        (Object(role="assistant", content=[Object(type="text", text=own)]), said("tool", other)),
        np.array([said("user", other), said("assistant", own)]),
    ]


@pytest.mark.parametrize(("own", "other"), [("rr", "u"), ("u", "rr")])
def test_only_the_assistants_last_message_counts(own, other):
    expected = tilebase.check(START, own)
    answers = chats(f"\ud800 <answer>{own}</answer>", f"<answer>{other}</answer>")
    assert tilebase.check_many(START, answers, reply=True) == [expected] * len(answers)
    assert all(tilebase.check(START, answer, reply=True) == expected for answer in answers)


@pytest.mark.parametrize("column", [list, iter, pd.Series, pl.Series])
@pytest.mark.parametrize("hold", [str, list, lambda text: [said("assistant", text)]])
def test_a_column_is_what_it_holds(column, hold):
    grades = tilebase.check_many(START, column([hold("rr"), None, hold("r")]))
    assert [grade.reason for grade in grades] == ["solved", "empty", "elsewhere"]


@pytest.mark.parametrize(
    "missing", [None, np.nan, np.float32("nan"), pd.NA, [said("user", "")], said("assistant", None)]
)
def test_a_missing_answer_is_never_correct(missing):
    grades = tilebase.check_many("123456780", [missing, ""])
    assert [grade.reason for grade in grades] == ["empty", "solved"]
    assert not tilebase.check("123456780", missing)


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        (b"rr", TypeError, "bytes"),
        (7, TypeError, "an answer is"),
        ({"r": 1}, TypeError, "chat messages"),
        ({"r"}, TypeError, "chat messages"),
        (object(), TypeError, "chat messages"),
        ([{"text": "<answer>rr</answer>"}], TypeError, "chat messages"),
        (["<answer>u</answer>", "<answer>rr</answer>"], ValueError, "several replies"),
    ],
)
def test_what_is_no_answer_is_refused(answer, error, message):
    with pytest.raises(error, match=message):
        tilebase.check(START, answer, reply=True)
    with pytest.raises(error, match=f"^answer in row 1: .*{message}"):
        tilebase.check_many(START, ["rr", answer], reply=True)


@pytest.mark.parametrize(
    ("answers", "error", "message"),
    [
        ("rr", TypeError, "answers is a sequence"),
        ({"rr": 1, "r": 2}, TypeError, "answers is a sequence"),
        (["rr"] * 3, ValueError, "3 answers need one start or as many, not 2"),
        (["rr"], ValueError, "1 answers need one start or as many, not 2"),
    ],
)
def test_answers_that_do_not_fit_are_refused(answers, error, message):
    with pytest.raises(error, match=message):
        tilebase.check_many([START] * 2, answers)


def test_the_callers_list_is_left_as_it_was():
    answers = [["r", "r"]]
    assert tilebase.check_many(START, answers)[0]
    assert answers == [["r", "r"]]


def test_grading_leaves_the_collector_as_it_was():
    for switch, is_enabled in (gc.disable, False), (gc.enable, True):
        switch()
        tilebase.check_many("123456078", ["r"])
        assert gc.isenabled() == is_enabled
