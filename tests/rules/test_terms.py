from spacy_truecase import restore
from spacy_truecase.text.case import case_map
from spacy_truecase.text.terms import Terms

from ..scripted import Meddler


def test_terms_that_share_a_first_word():
    terms = Terms([f"New Town{i}" for i in range(3000)] + ["New Town7 Hall"], case_map("en"))
    words = ["new", "town7", "hall", "new", "town9", "new"]
    found = list(terms.find(words, [" "] * 7))
    assert found == [(0, ["New", "Town7", "Hall"]), (3, ["New", "Town9"])]


def test_a_term_has_its_case_and_no_mark_inside(script):
    script(kind=Meddler)
    assert restore("eBay motors sold it", terms=["ebay MOTORS"]) == "ebay MOTORS, Sold, It."


def test_a_term_beats_a_hint(script):
    assert restore("in paris", punct=False, terms=["paris"], hints=["PARIS"]) == "In paris"
