"""The vectors that every reader of the format must pass."""

import pytest

import tilebase
from support import DATA, VECTORS, vector_batch
from tilebase import Table

SOURCES = {
    "found": lambda path: tilebase,
    "opened": Table.open,
    "from bytes": lambda path: Table.from_bytes(path.read_bytes()),
    "generated": lambda path: Table.generate(path.stem),
}


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("size", sorted({(vector["rows"], vector["cols"]) for vector in VECTORS}))
def test_vectors(source, size):
    vectors = [vector for vector in VECTORS if (vector["rows"], vector["cols"]) == size]
    table = SOURCES[source](DATA / vectors[0]["table"])
    for vector in vectors:
        pair = vector["start"], vector["goal"]
        distance = None if vector["distance"] == -1 else vector["distance"]
        assert table.distance(*pair, size=size) == distance
        assert table.hint(*pair, size=size) == vector["hint"]
        assert table.solve(*pair, size=size) == vector["solution"]

    starts, goals, distances = vector_batch(*size)
    assert table.distances(starts, goals, size=size).tolist() == distances.tolist()
