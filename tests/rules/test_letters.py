import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "dear anna\n\nwe flew to paris\n\nbest wishes\nbo lind",
            "Dear Anna,\n\nWe flew to Paris.\n\nBest wishes,\nBo Lind",
        ),
        ("hi bo\nwe are here\ncheers\nanna", "Hi Bo,\nWe are here.\nCheers,\nAnna"),
        ("we are here\nthanks\nanna", "We are here\nthanks\nAnna."),
    ],
)
def test_a_bare_letter(script, text, expected):
    assert restore(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Dear Bo,\n\nWe are here.\n\nKind regards,\nAnna Lind",
        "Dear Bo\n\nWe are here.\n\nRegards\nAnna",
    ],
)
def test_a_finished_one_stays(script, text):
    assert restore(text) == text
