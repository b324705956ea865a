"""Labels partitioned Parquet files of 3x3 boards with their distances, on a Dask cluster.

Usage: python label_parquet.py SOURCE DESTINATION

The boards are in the columns `cell0` to `cell8`. The copy gains a column, `distance`.
"""

import argparse

import dask.dataframe as dd
import pandas as pd
from distributed import Client, LocalCluster

import tilebase

CELLS = [f"cell{number}" for number in range(9)]


def with_distances(partition: pd.DataFrame) -> pd.DataFrame:
    return partition.assign(distance=tilebase.distances(partition[CELLS]))


def label(source: str, destination: str) -> None:
    boards = dd.read_parquet(source)
    # Dask's own guess at the result would call the function on made-up rows, which are no boards.
    columns = with_distances(boards.head(0))
    boards.map_partitions(with_distances, meta=columns).to_parquet(destination)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("destination")
    arguments = parser.parse_args()

    # On a real cluster, install tilebase on the workers and give `Client` the scheduler's address.
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        # Even with no dashboard the scheduler serves health checks, so let it take any free port.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster):
        label(arguments.source, arguments.destination)


if __name__ == "__main__":
    main()
