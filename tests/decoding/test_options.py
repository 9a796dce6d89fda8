"""What a user may ask for beyond the usual: hints, other marks, apostrophes and names."""

import pytest
import spacy

from spacy_truecase import restore, restore_many, restore_words
from spacy_truecase.data.corpus import create_corpus_v1
from spacy_truecase.models.layers.chains import add_labels
from spacy_truecase.text.case import case_map
from spacy_truecase.text.terms import Terms

from ..helpers import DATA, pipeline, train_tiny


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("who called the it desk", "Who called the IT desk?"),
        ("it is late", "It is late."),
        ("we sent it to the who in geneva", "We sent it to the WHO in Geneva."),
        ("we keep it in zentrodb", "We keep it in ZentroDB."),
    ],
)
def test_hints_follow_the_context(text, expected):
    assert restore(text, model="en", hints=["IT", "WHO", "ZentroDB"]) == expected


def test_a_term_beats_a_hint_and_hints_serve_the_character_model():
    assert restore("in paris", punct=False, terms=["paris"], hints=["PARIS"]) == "In paris"
    nlp = pipeline("truecaser", model={"name": "en_char"}, hints=["ZentroDB", "THE"])
    assert (
        nlp("he works at zentrodb in the city")._.restored_text
        == "He works at ZentroDB in the city"
    )


def test_terms_that_share_a_first_word():
    terms = Terms([f"New Town{i}" for i in range(3000)] + ["New Town7 Hall"], case_map("en"))
    words = ["new", "town7", "hall", "new", "town9", "new"]
    found = list(terms.find(words, [" "] * 7))
    assert found == [(0, ["New", "Town7", "Hall"]), (3, ["New", "Town9"])]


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


NAMES = """Mary O'Neil-McKay|Anna van der Berg|Maria de la Cruz|Van Morrison|Angus MacTavish
|Tom Macy|J.R.R. Tolkien|Robert E Lee|John Smith III|John A Smith Jr.|Ann Lee, PhD|Smith, Al
|Acme Holdings LLC|Müller GmbH|Smith & Co|Bank of America|IBM|12 Elm Ct|221B Baker Street
|123 NW 5th Ave, Apt 4B, Portland, OR 97201|10 Downing St, London SW1A 2AA|Denver, CO
|PO Box 12, Toronto ON M5V 2T6|77 Mill Rd|20 US Hwy 9|TX|Salem OR|PSC 3 Box 9 APO AP 96266
|State of Iowa v. Macy|Nguyen Van Long|Le Van Do"""


@pytest.mark.parametrize("name", NAMES.replace("\n", "").split("|"))
def test_names(name):
    assert list(restore_many([name.upper(), name.lower()], style="name")) == [name, name]


def test_a_name_in_mixed_case_is_left_alone():
    assert restore("bell HOOKS", style="name") == "bell HOOKS"
    assert restore("bell HOOKS", style="name", overwrite=True) == "Bell Hooks"
    assert restore("ACME CO, A@B.ORG", style="name", terms=["aCme"]) == "aCme Co, A@B.ORG"
    assert pipeline("truecaser", style="name")("ANN MCKAY")._.restored_text == "Ann McKay"


@pytest.mark.parametrize(
    ("lang", "name"),
    [("fr", "Quai de l'Horloge"), ("fr", "Aix-les-Bains"), ("pt", "Rua Costa e Silva")],
)
def test_small_words_in_the_names_of_other_languages(script, lang, name):
    assert restore(name.upper(), style="name", lang=lang) == name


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
