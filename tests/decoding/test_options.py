"""What a user may ask for beyond the usual: hints, other marks, apostrophes and names."""

import pytest
import spacy

from spacy_truecase import restore, restore_words
from spacy_truecase.data.corpus import create_corpus_v1
from spacy_truecase.models.layers.chains import add_labels

from ..helpers import DATA, pipeline, train_tiny


def test_hints_serve_the_character_model():
    nlp = pipeline("truecaser", model={"name": "en_char"}, hints=["ZentroDB", "THE"])
    assert (
        nlp("he works at zentrodb in the city")._.restored_text
        == "He works at ZentroDB in the city"
    )


def test_marks_can_be_limited(script):
    script("Yes, I do. Where are you?")
    text = "yes i do where are you"
    assert restore(text, marks=",.") == "Yes, I do. Where are you."
    assert restore(text, marks=".?") == "Yes I do. Where are you?"
    assert restore(text, marks="") == "Yes I do where are you"


FULL = "Look: I'm sure we're late! Don't go."
BARE = "look im sure were late dont go"


@pytest.fixture(scope="module")
def fuller(tmp_path_factory):

    folder = tmp_path_factory.mktemp("fuller")
    (folder / "a.txt").write_text(f"{FULL}\n\n" * 4)
    nlp = train_tiny(FULL, steps=0, optional_marks=["!", ":"], apostrophes=True)
    corpus = create_corpus_v1(folder / "a.txt", cuts=0, singles=0, cased=0, no_apostrophes=1)
    optimizer = nlp.create_optimizer()
    optimizer.learn_rate = 0.02
    for _ in range(60):
        nlp.update(list(corpus(nlp)), sgd=optimizer)
    nlp.to_disk(folder / "model")
    return folder / "model"


@pytest.mark.slow
def test_optional_marks_and_apostrophes_are_off_until_asked_for(fuller):
    assert restore(BARE, model=fuller) == "Look, Im sure were late. Dont go."
    assert restore(BARE, model=fuller, marks=",.?!:", apostrophes=True) == FULL
    assert restore_words(BARE.split(), model=fuller, marks=".!:", apostrophes=True) == FULL.split()


@pytest.mark.slow
@pytest.mark.parametrize("rebuild", [{}, {"rebuild": True}, {"rebuild": True, "retokenize": False}])
def test_an_apostrophe_is_an_edit_with_offsets(fuller, rebuild):
    config = {"marks": ",.?!:", "apostrophes": True, **rebuild}
    nlp = spacy.load(fuller, config={"components": {"punct_restorer": config}})
    doc = nlp(BARE)
    assert (doc._.source_text, doc._.restored_text) == (BARE, FULL)
    words = [token for token in doc if not token.is_punct]
    assert [t._.truecase for t in words][:3] == ["Look", "I", "'m"]
    assert "".join(BARE[slice(*t._.source_offsets)] for t in words) == BARE.replace(" ", "")
    assert doc[words[1].i : words[2].i + 1]._.restored_text == "I'm"
    assert nlp(doc)._.restored_text == FULL


def test_new_labels_leave_a_models_choices_as_they_were():
    nlp = spacy.load(DATA / "format-1/pipeline")
    text, model = "anna met mr okafor in lisbon it was raining", nlp.pipeline[0][1].model
    before = nlp(text).text
    add_labels(model, model.scheme.extended("!:", apostrophes=True))
    assert model.chains == {"case": 4, "mark": 11, "apostrophe": 4}
    assert nlp(text).text == before


def test_a_new_mark_takes_the_bias_of_its_nearest():
    model = spacy.load(DATA / "format-1/pipeline").pipeline[0][1].model
    model.bias = {",": 0.5, ".": 0.75}
    add_labels(model, model.scheme.extended("!:", apostrophes=False))
    assert model.bias == {",": 0.5, ".": 0.75, "!": 0.75, ":": 0.5}


def test_a_model_without_apostrophes_says_so():
    with pytest.raises(ValueError, match="restores no apostrophes"):
        restore("dont", model=DATA / "format-1/pipeline", apostrophes=True)


@pytest.mark.parametrize(
    "options",
    [
        {"case": "false"},
        {"punct": 0},
        {"apostrophes": None},
        {"marks": [","]},
        {"model": 3},
        {"threads": 0},
        {"threads": True},
        {"overwrite": "yes"},
        {"final": "no"},
        {"before": None},
    ],
    ids=str,
)
def test_an_option_is_checked_by_type(script, options):
    with pytest.raises(ValueError, match=f"`{next(iter(options))}` must be"):
        restore("a", **options)
