"""Threads, signals, memory and worker processes."""

import contextlib
import multiprocessing
import os
import sys
import threading

import numpy as np
import pytest

import tilebase
from support import DATA, MANY, python, vector_batch
from tilebase import Table, TableError

# Only so that a deadlock fails, and does not hang.
PATIENCE_SECONDS = 120

START_METHODS = multiprocessing.get_all_start_methods()
STARTS, GOALS, DISTANCES = vector_batch(length=MANY)
HOPELESS = tilebase.sample(size="6x6", seed=1)[0]
LONG_REPLY = "Let me think about it. " * 100 + "<answer>rr</answer>"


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


@pytest.mark.parametrize(
    "call",
    [
        all_pairs,
        lambda: tilebase.search(HOPELESS, max_nodes=1000),
        lambda: tilebase.check("123456078", LONG_REPLY, reply_pattern="<answer>(.*)</answer>"),
    ],
)
def test_long_work_releases_the_gil(call):
    with another_thread_inside(call) as thread:
        assert thread.is_alive()


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads as Linux shows them")
def test_no_thread_outlives_a_call():
    before = set(os.listdir("/proc/self/task"))
    tilebase.distances(STARTS.astype(int), GOALS, threads=4)
    tilebase.search_many([HOPELESS] * 4, max_nodes=1000, threads=4)
    assert set(os.listdir("/proc/self/task")) <= before


# None would end before the signal comes.
@pytest.mark.parametrize(
    "call",
    [
        lambda threads: tilebase.distance(HOPELESS, max_nodes="unlimited", threads=threads),
        lambda threads: tilebase.hints([HOPELESS] * 3, max_nodes="unlimited", threads=threads),
        lambda threads: tilebase.check_many(
            "123456078", [LONG_REPLY * 100] * 50_000, reply=True, threads=threads
        ),
    ],
)
@pytest.mark.parametrize("threads", [1, 2])
def test_a_signal_stops_a_search_or_a_batch(call, threads, interrupted_soon):
    with interrupted_soon():
        call(threads)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory as Linux does")
@pytest.mark.parametrize(
    "call",
    [
        "generate('3x4')",
        "Table.generate('3x4')",
        "sample(10**9, size='5x5')",
        "distances(copies(10**9))",
        "solve_many(copies(10**9))",
        "solve_many(copies(100_000), notation='boards', threads=1)",
        "search_many(copies(10**9))",
        "check_many(copies(10**6), ['u'] * 10**6)",
        "check_many(copies(50_000), ['u'] * 50_000)",
        "check_many(copies(50_000), ['u'] * 50_000, trace=True)",
    ],
)
def test_too_little_memory_is_an_exception(call, table_folder):
    script = f"""
import resource, numpy, tilebase
copies = lambda count: numpy.broadcast_to([1, 2, 3, 4, 5, 6, 0, 7, 8], (count, 9))
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 30_000_000, -1))
try:
    tilebase.{call}
except MemoryError:
    print(tilebase.distance("123456708"))
"""
    assert python("-c", script) == "1\n"
    assert not any(table_folder.iterdir())


def test_a_signal_stops_generating(table_folder, interrupted_soon):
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
    grade = in_worker(start_method, table.check, "412503", "lurrd")
    assert grade == table.check("412503", "lurrd")
    assert (grade.correct, grade.reason) == (True, "solved")


def test_a_table_error_travels_back():
    with pytest.raises(TableError, match="empty"):
        in_worker(None, Table.from_bytes, b"")
