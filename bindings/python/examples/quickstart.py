"""One board, then many at once."""

import tilebase

start = "2 3 4/1 5 x/7 6 8"
print(tilebase.distance(start), tilebase.hint(start), tilebase.solve(start))
print(tilebase.distance("13524678.", goal="46758123."))

boards = tilebase.sample(100_000, seed=1)
distances = tilebase.distances(boards)
print(boards.shape, distances.min(), distances.max())
