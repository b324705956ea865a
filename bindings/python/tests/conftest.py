import contextlib
import os
import signal
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def table_folder(tmp_path, monkeypatch):
    """An empty folder in place of the user's own tables."""
    folder = tmp_path / "tables"
    folder.mkdir()
    monkeypatch.setenv("TILEBASE_DIR", str(folder))
    return folder


@pytest.fixture
def fifteen_table(table_folder):
    """The 4x4 table, in the folder. It takes a while to make, so `TILEBASE_4X4` names a file."""
    if "TILEBASE_4X4" not in os.environ:
        pytest.skip("TILEBASE_4X4 names no table file")
    path = Path(os.environ["TILEBASE_4X4"]).resolve()
    (table_folder / "4x4.tbl").symlink_to(path)
    return path


@pytest.fixture
def interrupted_soon():
    """A context whose body gets a signal after a moment, and must end by its handler's error."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("this system has no timer signal")

    @contextlib.contextmanager
    def context():
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            yield

    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    yield context
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, previous)
