import pytest

from benchmarks import gpu, languages
from benchmarks.data import parse_conll, parse_ted, read_lines
from benchmarks.repair import repair
from benchmarks.sentences import sentences
from benchmarks.systems import added_marks
from spacy_truecase.training.metrics import score_labels


def test_marks_are_pooled():
    tokens, gold = parse_ted(["a\tCOMMA", "\tO", "b\tO", "c.\tO", "d\tPERIOD"])
    score = score_labels(gold, added_marks(tokens, "A, b, c. d?"))
    assert (score.tp, score.fp, score.fn) == (1, 2, 1)


def test_passages():
    lines = ["Jo I-PER", "ran O", "", "-DOCSTART- O", "", "Hi O", "", "Rome I-LOC"]
    passages = parse_conll(lines, sentences=2)
    assert passages == [[("Jo", "PER"), ("ran", "O"), ("Hi", "O")], [("Rome", "LOC")]]


def test_a_wrong_file_is_refused(tmp_path):
    (tmp_path / "ted").mkdir()
    (tmp_path / "ted/dev2012").write_text("a\tO")
    with pytest.raises(SystemExit, match="dev2012 is not the file at https"):
        read_lines(tmp_path, "ted/dev2012")


def test_a_missed_sentence_shows(script, tmp_path):
    shown = "\n".join(sentences(tmp_path, None))
    assert "wanted I met Mrs. Brown at noon.\n   got I met mrs brown at noon." in shown
    assert "wanted Me too." not in shown


def test_a_recogniser_is_scored_where_it_heard_the_words(script, tmp_path):
    script("We met Anna in Lisbon. It was cold, so we left.")
    said, heard = (
        "We met Anna in Lisbon. It was cold, so we left.",
        "We met. Anna in Lisbon. It was gold, so we left.",
    )
    folders = {"transcripts/nlp_references": said, "output/amazon": heard, "output/google": said}
    for name, text in folders.items():
        (folder := tmp_path / "earnings21" / name).mkdir(parents=True)
        rows = [f"{w.rstrip(',.')}|0|||{w[len(w.rstrip(',.')) :]}|LC|[]" for w in text.split()]
        (folder / "1.nlp").write_text(
            "\n".join(["token|speaker|ts|endTs|punctuation|case|tags", *rows])
        )
    assert list(repair(tmp_path, None)) == [
        "amazon: marks F1 66.7 as it is, and 100.0 repaired",
        "google: marks F1 100.0 as it is, and 100.0 repaired",
    ]


def test_a_language_is_named_and_a_weak_one_marked(script, tmp_path):
    script("We met Anna in Lisbon. It was cold so we left.")
    (folder := tmp_path / "en/test").mkdir(parents=True)
    (folder / "good.txt").write_text("We met Anna in Lisbon. It was cold, so we left.")
    (folder / "weak.txt").write_text("We met Anna, in Lisbon. It was cold, so we left.")
    assert (
        languages.make_row(folder / "good.txt", "en", None) == "| English | `en` | 80.0 | 100.0 |"
    )
    assert "| 66.7 † |" in languages.make_row(folder / "weak.txt", "en", None)


@pytest.mark.slow
def test_the_check_of_a_gpu_passes_on_a_cpu(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["gpu", "truecase", "--gpu-id", "-1", "--steps", "1"])
    gpu.main()
    assert "truecase: losses differ by 0.00%" in capsys.readouterr().out
