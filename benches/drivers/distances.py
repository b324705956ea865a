"""Calls tilebase.distances on request. Driver, in src/groups/bindings.rs, has the protocol."""

import sys

import numpy as np
import tilebase


def main() -> None:
    starts, goals = (np.fromfile(path, np.uint8).reshape(-1, 9) for path in sys.argv[1:])
    distances = tilebase.distances(starts, goals)
    while request := sys.stdin.buffer.read(1):
        distances = tilebase.distances(starts, goals)
        sys.stdout.buffer.write(request)
        sys.stdout.buffer.flush()
    sys.stdout.buffer.write(distances.astype(np.int8).tobytes())


if __name__ == "__main__":
    main()
