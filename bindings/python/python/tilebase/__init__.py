"""A tablebase for sliding-tile puzzles: the fewest moves between any start and any goal.

>>> import tilebase
>>> tilebase.distance("13524678.", "46758123.")
22

A board is a string, a flat or nested sequence, or an array; 0 is the blank. The default goal has
the tiles in order and the blank last. `size` is needed only for boards that are not 3x3 and do not
show their rows.
"""

from ._native import VERSION as _VERSION
from ._native import TableError
from ._queries import Queries as _Queries
from ._table import Table
from ._types import Grade

__all__ = [
    "Grade",
    "Table",
    "TableError",
    "check",
    "count_solutions",
    "distance",
    "distances",
    "hint",
    "sample",
    "solve",
]
__version__: str = _VERSION

# As in `random`, the functions are the methods of one hidden object.
_any_size = _Queries()
check = _any_size.check
count_solutions = _any_size.count_solutions
distance = _any_size.distance
distances = _any_size.distances
hint = _any_size.hint
sample = _any_size.sample
solve = _any_size.solve

# The native code looks up Python's and NumPy's types on first use, under locks. Get that over with:
# a child forked while another thread held one would wait for ever.
count_solutions(sample(1, distance=0)[0])
distances(["123456780"])
