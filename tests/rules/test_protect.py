import pytest

from spacy_truecase import restore

from ..scripted import Meddler


def test_a_match_keeps_its_case_and_takes_no_mark_inside(script):
    script(kind=Meddler)
    found = restore("so Sku ab 12 and sku-c-3", protect=[r"(?i)sku[ -]\w+[ -]\d+"], terms=["AB"])
    assert found == "So, Sku ab 12, And, sku-c-3."


def test_nor_is_it_rewritten(script):
    options = {"rewrite": "all", "repunctuate": True, "replace": {"um": "x"}}
    text = "take twenty, um. ten to twenty"
    assert restore(text, protect=[r"twenty, um\. ten"], **options) == "Take twenty, um. ten to 20."


@pytest.mark.parametrize(
    ("patterns", "message"),
    [(["a", "sku-("], r"has 'sku-\(', which is no"), ("a", "must be a list")],
)
def test_a_bad_pattern_is_named(patterns, message):
    with pytest.raises(ValueError, match=message):
        restore("a", protect=patterns)
