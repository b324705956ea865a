import contextlib
import signal

import pytest


@pytest.fixture(autouse=True)
def table_folder(tmp_path, monkeypatch):
    """An empty folder in place of the user's own tables."""
    folder = tmp_path / "tables"
    folder.mkdir()
    monkeypatch.setenv("TILEBASE_DIR", str(folder))
    return folder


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
