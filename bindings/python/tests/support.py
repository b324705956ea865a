"""Files and boards that several tests use."""

import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE.parents[1]
DATA = ROOT / "data"
VECTORS = [
    vector
    for vector in json.loads((DATA / "vectors.json").read_text())
    if (DATA / vector["table"]).exists()
]
TWO_BY_THREE = (DATA / "2x3.tbl").read_bytes()
ENTRIES = slice(64, -4)

# Enough for two threads, and not a whole number of their chunks.
MANY = 66_001


def vector_batch(rows=3, cols=3, length=None):
    """The starts, goals and distances of one size's vectors, repeated up to `length`."""
    vectors = [vector for vector in VECTORS if (vector["rows"], vector["cols"]) == (rows, cols)]
    picks = np.arange(length or len(vectors)) % len(vectors)
    dtypes = {"start": np.uint8, "goal": np.uint8, "distance": np.int8}
    return [np.array([v[key] for v in vectors], dtype)[picks] for key, dtype in dtypes.items()]


def slid(board, move):
    """A plain swap in a grid. A move off the board changes nothing."""
    (row,), (col,) = np.nonzero(board == 0)
    target = row + (-1, 1, 0, 0)[move], col + (0, 0, -1, 1)[move]
    after = board.copy()
    if all(0 <= place < side for place, side in zip(target, board.shape, strict=True)):
        after[row, col], after[target] = board[target], 0
    return after


def ordered(rows, cols):
    return np.roll(np.arange(rows * cols), -1).reshape(rows, cols)


def python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=ROOT, text=True, timeout=300)


def forged(entries):
    """A 2x3 file with these entries and the right checksum."""
    entries = bytes(entries)
    return TWO_BY_THREE[: ENTRIES.start] + entries + struct.pack("<I", zlib.crc32(entries))
