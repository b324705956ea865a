"""A tablebase for sliding-tile puzzles: the fewest moves between any start and any goal.

>>> import tilebase
>>> tilebase.distance("13524678.", "46758123.")
22

A board is a string, a flat or nested sequence, or an array; 0 or -1 is the blank, and `blank` names
one more spelling of it. The default goal has the tiles in order and the blank last. `size` is
needed only for boards that are not square and do not show their rows. `max_nodes` limits the search
for one pair, and `threads` the cores that a call uses.
"""

from ._native import VERSION as _VERSION
from ._native import TableError
from ._queries import Queries as _Queries
from ._table import Table, generate
from ._types import Bounds, Grade

__all__ = [
    "Bounds",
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
    "is_solvable",
    "is_valid",
    "move_distances",
    "sample",
    "search",
    "search_many",
    "slide",
    "solve",
    "solve_many",
]
__version__: str = _VERSION

# As in `random`, the functions are the methods of one hidden object.
_any_size = _Queries()
all_boards = _any_size.all_boards
check = _any_size.check
check_many = _any_size.check_many
count_solutions = _any_size.count_solutions
distance = _any_size.distance
distances = _any_size.distances
hint = _any_size.hint
hints = _any_size.hints
histogram = _any_size.histogram
is_solvable = _any_size.is_solvable
is_valid = _any_size.is_valid
move_distances = _any_size.move_distances
sample = _any_size.sample
search = _any_size.search
search_many = _any_size.search_many
slide = _any_size.slide
solve = _any_size.solve
solve_many = _any_size.solve_many

# The native code looks up Python's and NumPy's types on first use, under locks. Get that over with:
# a child forked while another thread held one would wait for ever.
check_many(slide(sample(1, distance=0).astype(int), 0), [""], trace=True, bounds=True)
count_solutions(sample(1, distance=0)[0])
hints(["123456780"])
