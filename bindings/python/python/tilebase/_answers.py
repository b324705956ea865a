"""Answers, as the text that the library grades."""

import math
from collections.abc import Iterable

from ._cells import as_array
from ._types import Answer


def answer_text(moves: Answer) -> str:
    if isinstance(moves, str):
        return moves
    if isinstance(moves, bytes):
        # Its items are numbers, so b"rr" would be graded as the moves 114 and 114.
        raise TypeError("moves must be decoded from bytes first")
    return "\n".join(map(str, moves))


def answer_texts(answers: Iterable[Answer | None]) -> list[str]:
    """A missing answer, which pandas spells NaN, is an empty one."""
    if isinstance(answers, str | bytes):
        raise TypeError("answers is a sequence with an answer for each start, not one text")
    if hasattr(answers, "__array__"):
        answers = as_array(answers, "answers").tolist()
    return [answer if type(answer) is str else _text_or_empty(answer) for answer in answers]


def _text_or_empty(answer: Answer | float | None) -> str:
    if answer is None or (isinstance(answer, float) and math.isnan(answer)):
        return ""
    if not isinstance(answer, Iterable):
        raise TypeError(f"an answer is a string, a sequence of moves or None, not {type(answer)}")
    return answer_text(answer)
