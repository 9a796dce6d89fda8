import pytest

from spacy_truecase import restore

from ..scripted import Meddler


@pytest.mark.parametrize(
    "text",
    [
        "ann@example.com",
        "https://example.org/a",
        "3.75",
        "+44 20 7946 0123",
        "v2.4.1",
        "15 march 2024",
        "2024-03-15\n2024-03-16",
        "a.org\nb.org",
    ],
)
def test_a_lone_value_stays(script, text):
    script(kind=Meddler)
    assert restore(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we paid\n300", "We paid\n300."),
        ("see this\nhttps://example.org", "See this\nhttps://example.org"),
        ("thank you\n\nv2.1", "Thank you.\n\nv2.1"),
    ],
)
def test_but_a_sentence_may_end_in_one(script, text, expected):
    assert restore(text) == expected


@pytest.mark.parametrize("link", ["https://a.org/b", "www.a.org", "bo@a.org", "a.org/b"])
def test_no_stop_is_pasted_with_a_final_link(script, link):
    assert restore(f"write to {link}\n\nsee main.c") == f"Write to {link}\n\nSee main.c."
