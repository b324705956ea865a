"""Turns the options of `sample` into draws from the table."""

import operator
import secrets

import numpy as np
from numpy.typing import NDArray

from . import _native

# An entry of a table is one byte, so no board is farther.
_FARTHEST = 255


def draw(
    table: _native.Table,
    goal: _native.Board,
    n: int,
    distance: int | tuple[int, int] | None,
    per_distance: bool,
    unsolvable: bool,
    seed: int | None,
) -> NDArray[np.uint8]:
    """The cells of the boards drawn, back to back."""
    n = _unsigned(n, "n")
    seed = secrets.randbits(64) if seed is None else _unsigned(seed, "seed")
    if distance is None:
        if per_distance:
            raise ValueError("per_distance needs a distance")
        return table.sample(goal, n, seed, None, unsolvable)
    if unsolvable:
        raise ValueError("unsolvable boards have no distance")

    low, high = _bounds(distance)
    if not per_distance:
        return table.sample(goal, n, seed, (low, high), False)
    draws = []
    for each in range(low, high + 1):
        try:
            draws.append(table.sample(goal, n, seed, (each, each), False))
        except ValueError as error:
            raise ValueError(f"at distance {each}: {error}") from None
    return np.concatenate(draws)


def _bounds(distance: int | tuple[int, int]) -> tuple[int, int]:
    ends = distance if isinstance(distance, tuple) else (distance, distance)
    low, high = (_unsigned(end, "distance") for end in ends)
    if low > high:
        raise ValueError(f"distance is (low, high), but {low} is more than {high}")
    return min(low, _FARTHEST), min(high, _FARTHEST)


def _unsigned(number: int, name: str) -> int:
    number = operator.index(number)
    if not 0 <= number < 2**64:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, not {number}")
    return number
