import importlib

import pytest

from ..helpers import ROOT


@pytest.fixture
def benchmark_script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module("benchmark")


def test_marks_are_pooled(benchmark_script):
    tokens, gold = benchmark_script.parse_ted(["a\tCOMMA", "\tO", "b\tO", "c.\tO", "d\tPERIOD"])
    found = benchmark_script.added_marks(tokens, "A, b, c. d?")
    score = benchmark_script.score_labels(gold, found)
    assert (score.tp, score.fp, score.fn) == (1, 2, 1)


@pytest.mark.usefixtures("benchmark_script")
def test_passages():
    lines = ["Jo I-PER", "ran O", "", "-DOCSTART- O", "", "Hi O", "", "Rome I-LOC"]
    passages = importlib.import_module("benchmark_data").parse_conll(lines, sentences=2)
    assert passages == [[("Jo", "PER"), ("ran", "O"), ("Hi", "O")], [("Rome", "LOC")]]


def test_a_wrong_file_is_refused(benchmark_script, tmp_path):
    (tmp_path / "ted").mkdir()
    (tmp_path / "ted/dev2012").write_text("a\tO")
    with pytest.raises(SystemExit, match="dev2012 is not the file at https"):
        benchmark_script.read_lines(tmp_path, "ted/dev2012")
