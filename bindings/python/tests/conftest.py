import pytest


@pytest.fixture(autouse=True)
def table_folder(tmp_path, monkeypatch):
    """An empty folder in place of the user's own tables."""
    folder = tmp_path / "tables"
    folder.mkdir()
    monkeypatch.setenv("TILEBASE_DIR", str(folder))
    return folder
