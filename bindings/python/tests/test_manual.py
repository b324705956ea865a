"""All that the README shows, the example that it names, and the recipes."""

import doctest
import re

import pandas as pd
import pytest

from support import PACKAGE, ROOT, python, vector_batch

README = (PACKAGE / "README.md").read_text(encoding="utf-8")

# Python runs this at start-up, in the cluster's workers too.
LOOPBACK_ONLY = """
import os, sys

def stop_beyond_loopback(event, arguments):
    if event in ("socket.bind", "socket.connect") and isinstance(arguments[1], tuple):
        if arguments[1][0] not in ("127.0.0.1", "::1"):
            print("not loopback:", arguments[1], file=sys.stderr, flush=True)
            os._exit(1)

sys.addaudithook(stop_beyond_loopback)
"""


def blocks(language, page):
    found = re.findall(f"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert found
    return found


@pytest.mark.parametrize("page", [PACKAGE / "README.md", ROOT / "docs" / "recipes.md"])
def test_the_transcripts_give_what_they_show(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    transcript = "".join(blocks("pycon", page.read_text(encoding="utf-8")))
    doctests = doctest.DocTestParser().get_doctest(transcript, {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(doctests).failed == 0


def test_the_readme_has_no_link_that_packaging_breaks():
    targets = re.findall(r"\]\((.*?)\)", README)
    assert [target for target in targets if not target.startswith(("#", "https://"))] == []


def test_dask_labels_every_partition(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(LOOPBACK_ONLY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    starts, goals, distances = vector_batch()
    # Renaming the tiles turns a goal whose blank is last into the default one.
    is_kept = goals[:, -1] == 0
    cells = [
        [(goal.tolist().index(tile) + 1) % 9 for tile in start]
        for start, goal in zip(starts[is_kept], goals[is_kept], strict=True)
    ]
    boards = pd.DataFrame(cells).add_prefix("cell").assign(expected=distances[is_kept])
    boards.assign(part=boards.index % 3).to_parquet(tmp_path / "boards", partition_cols=["part"])

    python(PACKAGE / "examples" / "label_parquet.py", tmp_path / "boards", tmp_path / "labelled")

    labelled = pd.read_parquet(tmp_path / "labelled")
    assert len(list((tmp_path / "labelled").iterdir())) == 3
    assert len(labelled) == len(boards)
    assert labelled["distance"].tolist() == labelled["expected"].tolist()
