import sys
from unittest.mock import Mock

import pytest
import spacy

from spacy_truecase.training.finetune import hold_out

from ..helpers import DATA, annotations

pytestmark = pytest.mark.slow
START = DATA / "format-1/pipeline"
TEXT = "".join(f"Anna met Sarah {i} times; they took a tram.\n\n" for i in range(250))


def test_it_learns_a_style_and_a_new_mark(run):
    status, output, errors = run(
        "finetune a.txt -o new --model en --marks ,.; --steps 25", {"a.txt": TEXT}
    )
    assert status == 0, errors
    before, after = (float(line.split()[-1]) for line in output.splitlines()[1:3])
    assert after > before + 20
    restored = run("restore --model new", stdin="anna met sarah 7 times they took a tram")[1]
    assert restored == "Anna met Sarah 7 times; they took a tram."


def test_a_model_that_got_no_better_is_kept(run, tmp_path, monkeypatch):
    def spoil(nlp, component, *arguments):
        component.model.set_param("output_W", 0 * component.model.get_param("output_W"))
        component.model.set_param("output_b", 0 * component.model.get_param("output_b"))

    monkeypatch.setattr("spacy_truecase.cli.finetune.finetune", spoil)
    assert "starting weights" in run(f"finetune a.txt -o new --model {START}", {"a.txt": TEXT})[1]
    old, new = (spacy.load(path)("anna met mr okafor") for path in (START, tmp_path / "new"))
    assert annotations(new) == annotations(old)


def test_a_closed_pipe_does_not_cost_the_result(run, tmp_path, monkeypatch):
    def closed(*arguments, **settings):
        raise BrokenPipeError

    monkeypatch.setattr("builtins.print", closed)
    run(f"finetune a.txt -o new --model {START} --steps 0", {"a.txt": TEXT})
    assert spacy.load(tmp_path / "new").pipe_names == ["punct_restorer"]


def test_development_text_is_not_trained_on():
    train, dev = hold_out([TEXT.replace("\n\n", "\n")] * 2)
    train, dev = ("\n".join(side).split("\n") for side in (train, dev))
    assert len(set(train + dev)) == len(train + dev) == 250
    assert 25 <= len(dev) <= 35


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("b.txt -o new", "at least 2,000 words"),
        ("a.txt -o .", "is not empty"),
        ("lower.txt -o new --model en", "lost its case"),
        ("bare.txt -o new --model en", "has no stops"),
        (f"a.txt -o new --model {START} --marks x", "punctuation characters"),
    ],
)
def test_wrong_arguments(run, tmp_path, arguments, message):
    files = {"a.txt": TEXT, "b.txt": "Too short.", "lower.txt": TEXT.lower()}
    status, _, errors = run(f"finetune {arguments}", files | {"bare.txt": TEXT.replace(".", "")})
    assert (status, message in errors, (tmp_path / "new").exists()) == (1, True, False)


def test_it_starts_from_the_default_with_the_train_extra_alone(run, monkeypatch):
    for module in ("transformers", "spacy_transformers"):
        monkeypatch.setitem(sys.modules, module, None)
    status, _, errors = run("finetune a.txt -o new --steps 1", {"a.txt": TEXT})
    assert status == 0, errors
    assert spacy.load("new").get_pipe("punct_restorer").model.packed


def test_no_steps_learn_spellings_from_markdown_with_no_torch(run, monkeypatch):
    monkeypatch.setattr(
        "spacy_truecase.models.optional.import_module", Mock(side_effect=ImportError)
    )
    text = "".join(
        f"## Part {n}\n\nWe sent file {n} to the zentroDb\nteam on time.\n\n" for n in range(40)
    )
    assert "--steps 0" in run("finetune a.md -o none --model en", {"a.md": text})[2]
    status, output, errors = run("finetune a.md -o new --model en --steps 0")
    assert (status, errors, "zentroDb" in output) == (0, "", True)
    assert run("restore --model new", stdin="we use zentrodb")[1] == "We use zentroDb."
