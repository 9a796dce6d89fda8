import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I DON'T WANNA MISS THE TRAIN TO BERLIN", "I don't wanna miss the train to Berlin"),
        ("Toyota Plans To Close Two Plants In Texas", "Toyota plans to close two plants in Texas"),
        (
            "Nurses Call for Talks With the Owners in Boston",
            "Nurses call for talks with the owners in Boston",
        ),
        ("Born in San Diego to Ann Marsh Kemp.", "Born in San Diego to Ann Marsh Kemp."),
        ("MacLEOD BOUGHT AN iPhone LAST WEEK.", "MacLeod bought an iPhone last week."),
        ("TAKE 20 ml OF THIS EVERY DAY.", "Take 20 ml of this every day."),
        ("ZQA, ZQB, ZQC, ZQD and ZQE", "ZQA, ZQB, ZQC, ZQD and ZQE"),
    ],
)
def test_lines_in_capitals(script, text, expected):
    script(names="MacLeod iPhone")
    assert restore(text, punct=False) == expected


def test_one_word_in_capitals_is_changed_only_by_a_sure_model(script):
    assert restore("REFUNDED", punct=False) == "Refunded"
    script(odds=9)
    assert restore("REFUNDED", punct=False) == "REFUNDED"


def test_a_line_in_title_case_gains_no_capitals(script):
    script(names="FE ZN")
    assert restore("New Alloys Of Fe And Zn", punct=False) == "New alloys of Fe and Zn"


@pytest.mark.parametrize(
    "text",
    [
        "51 Elm Street, Fifth Floor, Boston, MA 02110 USA",
        "Plans To Close Two Plants\n\nWe met Anna, as planned. It went well.",
        "READ THIS FIRST\n\nWe met Anna, as planned. It went well.",
    ],
)
def test_those_of_an_address_or_amid_edited_prose_stay(script, text):
    assert restore(text, punct=False) == text
