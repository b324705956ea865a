"""Calls tilebase.distances on request, as Driver in src/groups/bindings.rs asks."""

import sys

import numpy as np
import tilebase


def main() -> None:
    files = sys.argv[1:]
    starts, goals = (np.fromfile(file, np.uint8).reshape(-1, 9) for file in files)
    distances = tilebase.distances(starts, goals, dtype=np.int8)
    while request := sys.stdin.buffer.read(1):
        distances = tilebase.distances(starts, goals, dtype=np.int8)
        sys.stdout.buffer.write(request)
        sys.stdout.buffer.flush()
    sys.stdout.buffer.write(distances.tobytes())


if __name__ == "__main__":
    main()
