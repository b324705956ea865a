"""A tablebase for sliding-tile puzzles: the fewest moves between any start and any goal.

>>> import tilebase
>>> tilebase.distance("13524678.", "46758123.")
22

A board is a string, a flat or nested sequence, or an array; 0 or -1 is the blank. The default goal
has the tiles in order and the blank last. `size` is needed only for boards that are neither 3x3 nor
4x4 and do not show their rows.
"""

from ._many import BatchQueries as _BatchQueries
from ._native import VERSION as _VERSION
from ._native import TableError
from ._table import Table, generate
from ._types import Grade

__all__ = [
    "Grade",
    "Table",
    "TableError",
    "all_boards",
    "check",
    "check_many",
    "count_solutions",
    "distance",
    "distances",
    "generate",
    "hint",
    "hints",
    "histogram",
    "move_distances",
    "sample",
    "slide",
    "solve",
    "solve_many",
]
__version__: str = _VERSION

# As in `random`, the functions are the methods of one hidden object.
_any_size = _BatchQueries()
all_boards = _any_size.all_boards
check = _any_size.check
check_many = _any_size.check_many
count_solutions = _any_size.count_solutions
distance = _any_size.distance
distances = _any_size.distances
hint = _any_size.hint
hints = _any_size.hints
histogram = _any_size.histogram
move_distances = _any_size.move_distances
sample = _any_size.sample
slide = _any_size.slide
solve = _any_size.solve
solve_many = _any_size.solve_many

# The native code looks up Python's and NumPy's types on first use, under locks. Get that over with:
# a child forked while another thread held one would wait for ever.
check_many(slide(sample(1, distance=0).astype(int), 0), [""])
count_solutions(sample(1, distance=0)[0])
hints(["123456780"])
