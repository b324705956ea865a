"""Finding, opening and pickling tables, sound or not."""

import contextlib
import os
import pickle
import random
import re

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
    "newer": TWO_BY_THREE[:8] + b"\x63" + TWO_BY_THREE[9:],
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
    assert tilebase.distances(["1 2/3 4/5 0"]) == [42]


def test_generate_writes_to_the_tables_folder(table_folder, monkeypatch):
    path = tilebase.generate("3x2")
    assert (path, path.read_bytes()) == (table_folder / "2x3.tbl", TWO_BY_THREE)
    monkeypatch.setenv("TILEBASE_DIR", str(path / "below a file"))
    with pytest.raises(OSError, match="below a file"):
        tilebase.generate("2x3")


@pytest.mark.parametrize("contents", [forged(SOUND[::-1]), b""])
def test_a_file_that_is_overwritten_in_place_answers_no_more(contents, tmp_path):
    path = tmp_path / "own.tbl"
    path.write_bytes(TWO_BY_THREE)
    os.utime(path, (0, 0))
    table = Table.open(path)
    assert table.distance("412503") == 5
    path.write_bytes(contents)
    singles = [table.distance, table.solve, table.hint, lambda board: table.check(board, "l")]
    batches = [
        table.distances,
        table.hints,
        table.solve_many,
        lambda it: table.check_many(it, ["l"]),
    ]
    for calls, boards in (singles, "412503"), (batches, ["412503"]):
        for call in calls:
            with pytest.raises(TableError, match=f"^{re.escape(str(path))}: .*changed"):
                call(boards)


def test_a_table_outlives_a_new_file_of_its_name(table_folder):
    table = Table.open(tilebase.generate("2x3"))
    tilebase.generate("2x3")
    assert table.distance("412503") == 5


def test_the_built_in_table_goes_before_a_file(table_folder):
    (table_folder / "3x3.tbl").touch()
    assert tilebase.distance("123456708") == 1


def test_ten_cells_are_generated_and_twelve_are_not():
    assert len(tilebase.histogram(size="5x2")) == 56
    with pytest.raises(FileNotFoundError, match="`tilebase generate 3x4`"):
        tilebase.histogram(size="4x3")


def test_a_misnamed_file_is_refused(table_folder):
    (table_folder / "3x4.tbl").write_bytes(TWO_BY_THREE)
    with pytest.raises(TableError, match="is for 2x3 boards, but these are 3x4"):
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
    assert pickle.loads(pickle.dumps(table)).distances(["123450"]) == [42]
