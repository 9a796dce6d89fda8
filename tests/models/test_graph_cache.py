"""The cache of graphs may spare time, and never changes a result."""

import os
import sys

import numpy as np
import pytest

from spacy_truecase.models.layers import graph_cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(graph_cache.VARIABLE, str(tmp_path))
    return tmp_path


def added(key, number):
    """Return what the graph under the key adds. One that must be built adds the number."""
    session = graph_cache.open_graph(
        lambda graph: graph.op("Add", graph.input("x"), np.full(2000, float(number))), key
    )
    (total,) = set(session.run(None, {"x": np.zeros(1, "float32")})[0].tolist())
    return total


def test_a_graph_is_built_once_for_its_key():
    assert [added("a", 1), added("a", 2), added("b", 3), added("", 4), added("", 5)] == [
        1,
        1,
        3,
        4,
        5,
    ]


@pytest.mark.parametrize("suffix", ["onnx", "weights"])
@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-9], lambda data: data[:20] + b"?" + data[21:]]
)
def test_a_damaged_file_is_built_again(folder, suffix, damage):
    added("a", 1)
    (file,) = folder.glob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [added("a", 2), added("a", 3)] == [2, 2]


def test_a_folder_that_cannot_be_written_to(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setenv(graph_cache.VARIABLE, str(folder / "file/cache"))
    assert added("a", 1) == 1


def test_the_folder_is_bounded_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(graph_cache, "MAX_TOTAL", 20_000)
    (folder / "mine.weights").write_bytes(bytes(50_000))
    for key in "abcde":
        added(key, 1)
    assert len(list(folder.iterdir())) == 5
    assert (folder / "mine.weights").exists()


def test_what_a_killed_run_left_is_removed_later(folder):
    old, new = (folder / name / "draft" for name in (".abcd1234", ".efgh5678"))
    for draft in (old, new):
        draft.parent.mkdir()
        draft.touch()
    os.utime(old, (0, 0))
    added("a", 1)
    assert (old.parent.exists(), new.exists()) == (False, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take no such name")
def test_a_folder_whose_name_is_no_utf8(folder, monkeypatch):
    monkeypatch.setenv(graph_cache.VARIABLE, str(folder / os.fsdecode(b"caf\xe9")))
    assert added("a", 1) == 1
