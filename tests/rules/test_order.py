from pathlib import Path

from spacy_truecase.rules import RULES


def test_each_rule_is_listed_once_and_has_its_own_tests():
    folder = Path(__file__).parent
    names = [rule.__module__.rpartition(".")[2] for rule in RULES]
    files = (folder.parents[1] / "spacy_truecase/rules").glob("*.py")
    assert sorted(names) == sorted(f.stem for f in files if "\ndef apply(" in f.read_text("utf8"))
    assert [name for name in names if not (folder / f"test_{name}.py").is_file()] == []
