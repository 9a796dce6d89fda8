import pytest

from spacy_truecase import Stream, restore, restore_many
from spacy_truecase.text import chunks


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We use ZentroDB now. i like zentrodb's speed.",
            "We use ZentroDB now. I like ZentroDB's speed.",
        ),
        ("We use .NET now. is .net fast", "We use .NET now. Is .NET fast"),
        (
            "THE BASIC UNIT DOSE (BUD) WAS LOW. WE CUT THE BUD.",
            "The basic unit dose (BUD) was low. We cut the BUD.",
        ),
        ("Bill is here. we met bill", "Bill is here. We met bill"),
    ],
)
def test_a_typed_form_is_evidence(script, text, expected):
    script(odds=20)
    assert restore(text, punct=False) == expected


@pytest.mark.parametrize(("odds", "last"), [(9, "Bill"), (1000, "bill")])
def test_the_context_still_decides(script, odds, last):
    script(odds=odds)
    assert restore("We met Bill. he paid the bill", punct=False).endswith(last)


def test_lower_case_is_evidence_too(script):
    script(names="Rust", odds=9)
    assert restore(
        "In Rome the rust is bad, and rust spreads, as rust does.\n\nwe scrape rust", punct=False
    ).endswith("rust")


def test_it_holds_across_chunks_and_in_a_stream_but_not_across_rows(script, monkeypatch):
    monkeypatch.setattr(chunks, "SIZE", 200)
    monkeypatch.setattr(chunks, "CONTEXT", 40)
    text = "We use ZentroDB now. " + "it is so good to have " * 40 + "zentrodb"
    stream = Stream(punct=False)
    assert restore(text, punct=False).endswith("ZentroDB")
    assert ("".join(stream.feed([word]) for word in text.split()) + stream.flush()).endswith(
        "ZentroDB"
    )
    assert list(restore_many([text[:20], "in zentrodb"], punct=False))[1] == "In zentrodb"


@pytest.mark.parametrize(("odds", "last"), [(20, "CAP"), (10_000, "cap")])
def test_the_model_can_beat_a_definition(script, odds, last):
    script(odds=odds)
    assert restore("The Clean Air Plan (CAP) is out. we met the cap", punct=False).endswith(last)
