"""All that the README shows, and the examples that it names."""

import doctest
import re
import shlex
import subprocess
import sys

import pandas as pd

from support import PACKAGE, ROOT, vector_batch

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


def blocks(language, page=README):
    found = re.findall(f"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert found
    return found


def python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=ROOT, text=True, timeout=300)


def test_the_transcripts_give_what_they_show(monkeypatch):
    monkeypatch.chdir(ROOT)
    doctests = doctest.DocTestParser().get_doctest("".join(blocks("pycon")), {}, "README", None, 0)
    assert doctest.DocTestRunner().run(doctests).failed == 0


def test_the_recipes_give_what_they_show():
    recipes = blocks("pycon", (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8"))
    assert len(recipes) == 2
    for recipe in recipes:
        doctests = doctest.DocTestParser().get_doctest(recipe, {}, "recipes", None, 0)
        assert doctest.DocTestRunner().run(doctests).failed == 0


def test_the_listing_is_the_example():
    assert blocks("python") == [(PACKAGE / "examples" / "quickstart.py").read_text()]


def test_the_commands_print_what_they_show():
    for block in blocks("console"):
        command, output = block.removeprefix("$ python ").split("\n", 1)
        assert python(*shlex.split(command)) == output


def test_ci_installs_as_the_readme_says():
    assert set("".join(blocks("sh")).splitlines()) <= set(
        (ROOT / ".ci" / "python").read_text().splitlines()
    )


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
    assert labelled["distance"].equals(labelled["expected"])
