"""Finding, opening and pickling tables, sound or not."""

import contextlib
import pickle
import random
import re
import subprocess
import sys

import pytest

import tilebase
from support import DATA, ENTRIES, TWO_BY_THREE, forged
from tilebase import Table, TableError

SOUND = TWO_BY_THREE[ENTRIES]
DAMAGED = {
    "empty": b"",
    "not a tilebase table": b"some other file",
    "truncated": TWO_BY_THREE[:-1],
    "goes on": TWO_BY_THREE + b"\0",
    "newer": TWO_BY_THREE[:8] + b"\2" + TWO_BY_THREE[9:],
    "fails its checksum": TWO_BY_THREE[:100] + b"\xff" + TWO_BY_THREE[101:],
}
SENSELESS = {
    "all zero": bytes(len(SOUND)),
    "all one": b"\1" * len(SOUND),
    "all huge": b"\xff" * len(SOUND),
    "random": random.Random(1).choices(range(8), k=len(SOUND)),
    "a step missing": SOUND.replace(b"\3", b"\5"),
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_file_is_refused_however_it_is_reached(cause, table_folder):
    path = table_folder / "2x3.tbl"
    path.write_bytes(DAMAGED[cause])
    with pytest.raises(TableError, match=cause):
        Table.from_bytes(DAMAGED[cause])
    with pytest.raises(TableError, match=f"^{re.escape(str(path))}: .*{cause}"):
        Table.open(path)
    with pytest.raises(TableError, match=cause):
        tilebase.distance("1 2/3 4/5 0")


def test_a_file_that_cannot_be_opened_raises_the_usual_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.tbl"):
        Table.open(tmp_path / "absent.tbl")
    with pytest.raises((IsADirectoryError, PermissionError)):
        Table.open(tmp_path)


@pytest.mark.parametrize("kind", SENSELESS)
def test_senseless_distances_raise_and_nothing_worse(kind):
    table = Table.from_bytes(forged(SENSELESS[kind]))
    with pytest.raises(TableError, match="contradicts"):
        table.verify()

    boards = table.sample(360)
    for query in (table.solve, table.hint, table.count_solutions, lambda b: table.check(b, "u")):
        with pytest.raises(TableError, match="contradicts"):
            list(map(query, boards))
        for board in boards:
            with contextlib.suppress(TableError):
                query(board)
    assert len(table.sample(360, distance=(0, 255))) == 360


def test_a_file_in_the_folder_goes_before_generating(table_folder):
    (table_folder / "2x3.tbl").write_bytes(forged([42] * len(SOUND)))
    assert tilebase.distance("1 2/3 4/5 0") == 42


def test_generate_writes_to_the_tables_folder(table_folder, monkeypatch):
    path = tilebase.generate("3x2")
    assert (path, path.read_bytes()) == (table_folder / "2x3.tbl", TWO_BY_THREE)
    monkeypatch.setenv("TILEBASE_DIR", str(path / "below a file"))
    with pytest.raises(OSError, match="below a file"):
        tilebase.generate("2x3")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory as Linux does")
@pytest.mark.parametrize("call", ["generate", "Table.generate"])
def test_too_little_memory_is_an_exception(call, table_folder):
    script = f"""
import resource, tilebase
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 50_000_000, -1))
try:
    tilebase.{call}("3x4")
except MemoryError:
    print(tilebase.distance("123456708"))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"
    assert not any(table_folder.iterdir())


def test_the_built_in_table_goes_before_a_file(table_folder):
    (table_folder / "3x3.tbl").touch()
    assert tilebase.distance("123456708") == 1


def test_ten_cells_are_generated_and_twelve_are_not():
    assert tilebase.distance("1234567809", size="5x2") == 1
    with pytest.raises(FileNotFoundError, match="`tilebase generate 3x4`"):
        tilebase.distance(range(12), size="4x3")


def test_a_misnamed_file_is_refused(table_folder):
    (table_folder / "3x4.tbl").write_bytes(TWO_BY_THREE)
    with pytest.raises(TableError, match="expected a 3x4 table, found a 2x3 one"):
        tilebase.distance(range(12), size="3x4")


def test_a_table_keeps_its_own_copy_of_a_buffer():
    data = bytearray(TWO_BY_THREE)
    table = Table.from_bytes(data)
    data[:] = bytes(len(data))
    assert table.distance("412503") == 5


@pytest.mark.parametrize(
    "make",
    [
        lambda: Table.open(DATA / "3x3.tbl"),
        lambda: Table.from_bytes((DATA / "3x3.tbl").read_bytes()),
        lambda: Table.generate("4x2"),
    ],
)
def test_a_pickle_is_small_and_answers_alike(make):
    table = make()
    pickled = pickle.dumps(table)
    copy = pickle.loads(pickled)
    assert len(pickled) < 100 + len(str(DATA))
    assert copy.size == table.size
    assert (copy.sample(9, distance=9, seed=9) == table.sample(9, distance=9, seed=9)).all()


def test_a_pickle_finds_its_file_from_another_folder(tmp_path, monkeypatch):
    (tmp_path / "own.tbl").write_bytes(forged([42] * len(SOUND)))
    monkeypatch.chdir(tmp_path)
    table = Table.open("own.tbl")
    monkeypatch.chdir(DATA)
    assert pickle.loads(pickle.dumps(table)).distance("123450") == 42
