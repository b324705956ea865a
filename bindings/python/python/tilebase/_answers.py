"""Answers, as the text that the library grades."""

import json
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

from . import _native

# Those of a chat message, and of a part of its content.
_ATTRIBUTES = ("role", "channel", "content", "type", "text")


def answer_text(answer: object, grader: _native.Grader) -> str | None:
    """None stands for a missing answer. The library decides what lists and messages say."""
    if isinstance(answer, str):
        return answer
    if _native.is_missing(answer):
        return None
    if isinstance(answer, Number | bytes):
        raise TypeError(
            f"an answer is a string, a list of moves, chat messages or None, not {type(answer)}"
        )
    return grader.text_of_json(json.dumps(_plain(answer), ensure_ascii=False))


def answer_texts(
    answers: object, depth: int, grader: _native.Grader
) -> tuple[list[str | None], tuple[int, ...]]:
    """The texts of answers that are nested `depth` deep, and the lengths of those axes."""
    items = _items(answers)
    if items is None:
        raise TypeError(f"answers is a sequence with one for each start, not {type(answers)}")
    if depth > 1:
        parts = [answer_texts(part, depth - 1, grader) for part in items]
        inner = {axes for _, axes in parts} or {(1,) * (depth - 1)}
        if len(inner) > 1:
            raise ValueError("the lists of answers differ in length")
        return [text for texts, _ in parts for text in texts], (len(parts), *inner.pop())
    if set(map(type, items)) == {str}:
        return items, (len(items),)
    for row, answer in enumerate(items):
        try:
            items[row] = answer_text(answer, grader)
        except (TypeError, ValueError) as error:
            raise type(error)(f"answer in row {row}: {error}") from None
    return items, (len(items),)


def _items(values: Any) -> list[Any] | None:
    """A new list of what a sequence, an array or a column holds, or None for anything else."""
    if hasattr(values, "columns"):
        values = values.to_numpy()
    for name in ("to_list", "to_pylist", "tolist"):
        if hasattr(values, name):
            values = getattr(values, name)()
    is_listed = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | set)
    return list(values) if is_listed else None


def _plain(value: Any) -> Any:
    """The value as JSON has it. Whatever JSON lacks becomes an object, which is no answer."""
    if isinstance(value, str | int):
        return value
    if _native.is_missing(value):
        return None
    if isinstance(value, Number):
        number = float(value)  # type: ignore[arg-type]
        return int(number) if number.is_integer() else str(number)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    fields = {name: _plain(getattr(value, name)) for name in _ATTRIBUTES if hasattr(value, name)}
    items = None if fields.keys() & {"role", "text"} else _items(value)
    return fields if items is None else [_plain(item) for item in items]
