"""Checks the options of `sample` and `all_boards`."""

import operator
import secrets

from . import _native
from ._types import Distance, Distances

# The library's distances are bytes, and no board is that far.
_BEYOND_ALL = 255


def drawn(
    n: int,
    distance: Distances | None,
    per_distance: bool,
    up_to: bool,
    unsolvable: bool,
    seed: int | None,
) -> _native.Sample:
    n = _unsigned(n, "n")
    seed = secrets.randbits(64) if seed is None else _unsigned(seed, "seed")
    if unsolvable and (per_distance or distance is not None):
        raise ValueError("unsolvable boards have no distance")
    flags = map(bool, (per_distance, up_to, unsolvable))
    return _native.Sample(n, seed, _spelt(distance), *flags)


def every(distance: Distances | None) -> _native.Sample:
    return _native.Sample(None, 0, _spelt(distance), False, False, False)


def _spelt(distance: Distances | None) -> str | None:
    """As the command's `--distance` takes it."""
    if distance is None or isinstance(distance, str):
        return distance
    low, high = map(_end, distance if isinstance(distance, tuple) else (distance, distance))
    if isinstance(low, int) and isinstance(high, int) and low > high:
        raise ValueError(f"distance is (low, high), but {low} is more than {high}")
    ends = (end if isinstance(end, str) else min(end, _BEYOND_ALL) for end in (low, high))
    return "..".join(map(str, ends))


def _end(end: Distance) -> Distance:
    return end if isinstance(end, str) else _unsigned(end, "distance")


def _unsigned(number: int, name: str) -> int:
    number = operator.index(number)
    if not 0 <= number < 2**64:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, not {number}")
    return number
