"""Threads and worker processes."""

import contextlib
import multiprocessing
import sys
import threading

import numpy as np
import pytest

import tilebase
from support import DATA, MANY, vector_batch
from tilebase import Table, TableError

# Only so that a deadlock fails, and does not hang.
PATIENCE_SECONDS = 120

START_METHODS = multiprocessing.get_all_start_methods()
STARTS, GOALS, DISTANCES = vector_batch(length=MANY)


def in_worker(start_method, function, *arguments):
    with multiprocessing.get_context(start_method).Pool(1) as pool:
        return pool.apply_async(function, arguments).get(PATIENCE_SECONDS)


def all_pairs():
    return tilebase.distances(STARTS, GOALS)


@contextlib.contextmanager
def another_thread_inside(call):
    """Runs the body while a thread has released the GIL within `call`, which it repeats."""
    stop, calls = threading.Event(), []

    def repeat():
        while not stop.is_set() and len(calls) < 1000:
            calls.append(call())

    thread = threading.Thread(target=repeat)
    interval = sys.getswitchinterval()
    # With no forced switches, `start` returns only once the thread gives up the GIL or ends.
    sys.setswitchinterval(PATIENCE_SECONDS)
    try:
        thread.start()
        yield thread
    finally:
        stop.set()
        sys.setswitchinterval(interval)
        thread.join()


def test_the_batch_call_releases_the_gil():
    with another_thread_inside(all_pairs) as thread:
        assert thread.is_alive()


def test_a_signal_stops_a_long_call(table_folder, interrupted_soon):
    with interrupted_soon():
        tilebase.generate("3x4")
    # Had the call run to its end, there would be a table.
    assert not any(table_folder.iterdir())
    np.testing.assert_array_equal(all_pairs(), DISTANCES)


@pytest.mark.skipif("fork" not in START_METHODS, reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("call", [all_pairs, lambda: Table.generate("2x5")])
def test_a_child_forked_during_a_call_uses_all_its_own_threads(call):
    all_pairs()
    with another_thread_inside(call):
        np.testing.assert_array_equal(in_worker("fork", all_pairs), DISTANCES)
        assert in_worker("fork", tilebase.distance, "1 2 3 4 5/6 7 8 0 9") == 1


@pytest.mark.parametrize("start_method", START_METHODS)
def test_tables_and_grades_travel_between_processes(start_method):
    table = Table.open(DATA / "2x3.tbl")
    assert in_worker(start_method, table.check, "412503", "l") == table.check("412503", "l")


def test_a_table_error_travels_back():
    with pytest.raises(TableError, match="empty"):
        in_worker(None, Table.from_bytes, b"")
