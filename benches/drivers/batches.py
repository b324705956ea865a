"""Times the batch calls and loops over the single ones, for src/groups/batches.rs.

The arguments are the rounds, a file of the starts' cells and a file of their distances. It prints a
name and the median seconds an item on each line.
"""

import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
import tilebase

# A loop's time a board does not depend on their number.
LOOPED = 20_000

# Replies of each length, and this many bytes of them in all.
REPLY_LENGTHS = {"short": 10_000, "long": 100_000}
REPLY_BYTES = 2_000_000
# What a reply says again and again before its answer, and the options that find that answer.
REPLIES: dict[str, tuple[str, str | None]] = {
    "prose": ("The blank is in a corner, so try up. Then 4 is astray.\n", None),
    "marks": ('<answer>\\boxed{ {"moves": [ **Answer: ', None),
    "pattern": ("<answer> u d ", r"(?s)<answer>(.*)</answer>|\b([udlr]+)\b"),
}


def grading(filler: str, pattern: str | None, length: int) -> Callable[[], object]:
    reply = filler * (length // len(filler)) + "\n\nFinal answer: rr"
    replies = [reply] * (REPLY_BYTES // length)
    return lambda: tilebase.check_many(
        "123456078", replies, reply=True, reply_pattern=pattern
    )


def main() -> None:
    rounds = int(sys.argv[1])
    boards = np.fromfile(sys.argv[2], np.uint8).reshape(-1, 9)
    expected = np.fromfile(sys.argv[3], np.int8)
    wide = boards.astype(np.int64)
    few = boards[:LOOPED]
    solutions = [solution or "" for solution in tilebase.solve_many(boards)]

    def solve_each() -> list[str | None]:
        return [tilebase.solve(board) for board in few]

    def check_each() -> list[tilebase.Grade]:
        return [tilebase.check(*each) for each in zip(few, solutions, strict=False)]

    closer = (expected - 1)[:, np.newaxis]
    is_optimal = (tilebase.move_distances(boards) == closer) & (closer >= 0)
    assert (tilebase.distances(wide) == expected).all()
    assert (tilebase.hints(boards) == is_optimal).all()
    assert list(map(len, solutions)) == expected.tolist()
    assert solve_each() == solutions[:LOOPED]
    assert check_each() == tilebase.check_many(boards, solutions)[:LOOPED]

    calls: dict[str, tuple[Callable[[], object], int]] = {
        "distances": (lambda: tilebase.distances(boards, dtype=np.int8), len(boards)),
        "int32": (lambda: tilebase.distances(boards), len(boards)),
        "int64": (lambda: tilebase.distances(wide), len(boards)),
        "hints": (lambda: tilebase.hints(boards), len(boards)),
        "move_distances": (lambda: tilebase.move_distances(boards), len(boards)),
        "solve_many": (lambda: tilebase.solve_many(boards), len(boards)),
        "solve": (solve_each, len(few)),
        "check_many": (lambda: tilebase.check_many(boards, solutions), len(boards)),
        "check": (check_each, len(few)),
    }
    for kind, reply in REPLIES.items():
        for name, length in REPLY_LENGTHS.items():
            calls[f"{name}_{kind}"] = grading(*reply, length), REPLY_BYTES
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(rounds):
        for name, (call, count) in calls.items():
            began = time.perf_counter()
            call()
            times[name].append((time.perf_counter() - began) / count)
    for name, seconds in times.items():
        print(name, statistics.median(seconds))


if __name__ == "__main__":
    main()
