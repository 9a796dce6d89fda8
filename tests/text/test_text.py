from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_truecase.data.degrade import BARE, LOWERCASE, Recipe, degrade
from spacy_truecase.data.excerpts import whole_excerpt
from spacy_truecase.text.case import LOWER, MIXED, TITLE, UPPER, case_map
from spacy_truecase.text.marks import MarkScheme
from spacy_truecase.text.words import split_words

from ..helpers import texts

EN = case_map("en")
SCHEME = MarkScheme([",", ".", "?"], abbreviations=["Mr", "Miss"], starters=["the", "he"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Jean-Paul O'Brien, of the U.S.", ["Jean", "Paul", "O'Brien", "of", "the", "U.S"]),
        ("$1,250.50 at 9:30, or 5%", ["$1,250.50", "at", "9:30", "or", "5%"]),
        ("AT&T's C++ and/or 'cafe\u0301'", ["AT&T's", "C++", "and", "or", "cafe\u0301"]),
        ("I do n't see NASA 's", ["I", "do n't", "see", "NASA 's"]),
        ('<font color="red">hi</font> [door slams] &amp; bye', ["hi", "bye"]),
    ],
)
def test_words(text, words):
    split = split_words(text)
    assert split.forms(text) == words
    assert not split.protected


@pytest.mark.parametrize(
    "address",
    [
        "https://example.com/a?b=c,d",
        "www.example.de",
        "example.com/london",
        "jo.doe+x@example.org",
        "@paris_fan",
        "#london",
        "$path",
        "${home}",
        "/usr/bin",
        "~/london",
        "../london",
        "src/london.rs",
        "c:\\users\\jo",
        "london.pdf",
    ],
)
def test_addresses_are_one_protected_word(address):
    text = f"see ({address}), then"
    split = split_words(text)
    assert split.forms(text) == ["see", address, "then"]
    assert split.protected == {1}


@given(texts)
def test_the_split_does_not_depend_on_case(text):
    assert split_words(text) == split_words(EN.lower(text)) == split_words(EN.upper(text))


@given(texts, st.sampled_from(["en", "tr"]))
def test_case_maps_one_character_to_one_and_back(text, lang):
    case = case_map(lang)
    assert len(case.lower(text)) == len(case.upper(text)) == len(text)
    assert case.copy_case(text, case.lower(text)) == text


def test_letters_that_would_not_come_back_stay():
    assert EN.upper("straße ﬁn ı") == "STRAßE ﬁN ı"
    assert EN.lower("İ") == "İ"


def test_a_final_sigma():
    assert (EN.lower("ΣΟΣ ΣΑΣ."), EN.upper("σος")) == ("σος σας.", "ΣΟΣ")


def test_turkish_i():
    assert case_map("tr").upper("iı") == "İI"
    assert case_map("tr").lower("İI") == "iı"


@pytest.mark.parametrize(
    ("form", "shape"),
    [
        ("3rd", LOWER),
        ("I", TITLE),
        ("I'm", TITLE),
        ("Anna's", TITLE),
        ("NASA’s", UPPER),
        ("U.S", UPPER),
        ("3D", UPPER),
        ("iPhone's", MIXED),
        ("PhDs", MIXED),
        ("O’Neill", MIXED),
        # In no table:
        ("McTavish", MIXED),
        ("D'Arcy", MIXED),
        ("GPUs", MIXED),
        ("M.Phil", MIXED),
    ],
)
def test_a_shape_gives_the_form_back(form, shape):
    table = {"iphone": "iPhone", "phds": "PhDs", "o'neill": "O'Neill"}
    assert EN.shape(form) == shape
    assert EN.apply(shape, form.lower(), table) == form


@pytest.mark.parametrize(
    ("text", "labels", "starts"),
    [
        ("Mr. Li left. Why?", [".", "", ".", "?"], [0, 3]),
        ("The U.S. Army, the U.S. He", ["", ".", ",", "", ".", "."], [0, 5]),
        ("U.S., or", [".,", "."], [0]),
        ("I miss. Ann", ["", ".", "."], [0, 2]),
        ('"Why?" he said: no; go!', [",", "", ",", ".", "."], [0]),
        ("Well... so -- in 1990–95", [",", ",", "", "", "."], [0]),
        ("A heading\nText that is\nwrapped", ["", ".", "", "", "", "."], [0, 2]),
    ],
)
def test_labels_of_clean_text(text, labels, starts):
    excerpt, opens = whole_excerpt(text, SCHEME)
    assert [label.text for label in excerpt.labels] == labels
    assert [i for i, start in enumerate(opens[:-1]) if start] == starts


def test_marks_are_a_setting():
    scheme = MarkScheme([".", "!", ":"])
    excerpt, _ = whole_excerpt("Look: a, b! Yes?", scheme)
    assert [label.text for label in excerpt.labels] == [":", "", "!", "."]


@pytest.mark.parametrize("marks", [["..."], ["a"], [",", ","], [""]])
def test_bad_marks(marks):
    with pytest.raises(ValueError, match="different punctuation characters"):
        MarkScheme(marks)


def test_degrading():
    text = 'Mr. Li said, "Go (now) -- it\'s well-known & $5."\nOK?'
    excerpt, _ = whole_excerpt(text, SCHEME)
    bare, gold = degrade(excerpt, BARE, EN, Random(0))
    assert bare == "mr li said go now it's well-known & $5 ok"
    assert gold.cased == "Mr Li said Go now it's well-known & $5 OK"
    assert gold.gaps_at(split_words(bare).ends) == excerpt.gaps
    assert degrade(excerpt, LOWERCASE, EN, Random(0))[0] == text.lower()


@given(texts, st.integers(0, 99))
def test_excerpts_cover_the_text_and_match_their_answers(text, seed):
    pairs = list(Recipe(length=3).apply(text, SCHEME, EN, Random(seed)))
    assert sum(len(gold.offsets) - 1 for _, gold in pairs) == len(split_words(text))
    for damaged, gold in pairs:
        assert EN.lower(damaged) == EN.lower(gold.cased)
