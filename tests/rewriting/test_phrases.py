import pytest

from spacy_truecase import restore

from ..scripted import Hyphenating


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we sell Gear  Four cases", "we sell Gear4 cases"),
        ("gear four's rival", "Gear4's rival"),
        ("we sort of left", "we left"),
        ("gear fourteen", "gear fourteen"),
    ],
)
def test_phrases(script, text, expected):
    script(kind=Hyphenating)
    assert (
        restore(text, replace={"gear four": "Gear4", "sort of": ""}, case=False, punct=False)
        == expected
    )


def test_any_language_but_no_rewrite(script):
    assert restore("gonna go", lang="de", replace={"gonna": "going to"}) == "Going to go."
    with pytest.raises(ValueError, match="is for English"):
        restore("zwei", lang="de", rewrite="numbers")


@pytest.mark.parametrize(
    "table", ["gear four\tGear4\n", "Fixes\r\n\r\ngear four;Gear4;\r\n", '"gear four", Gear4']
)
def test_a_file_of_two_columns(script, run, table):
    assert run("restore --replace fixes", {"fixes": table}, stdin="a gear four")[1] == "A Gear4."
    assert "two cells" in run("restore --replace bad", {"bad": "a,b\nc\n"})[2]


@pytest.mark.parametrize(
    ("text", "pairs", "expected"),
    [
        ("it's late", {"it's": "it is"}, "it is late"),
        ("it is late", {"it's": "it is", "it": "that"}, "that is late"),
        ("a well-known well", {"well": "spring"}, "a well-known spring"),
        ("approx. ten, approx. Then", {"approx.": "about"}, "about ten, about. Then"),
        ("bring a +1", {"+1": "guest"}, "bring a guest"),
        ('"acme", (acme)?', {"acme": "ACME"}, '"ACME", (ACME)?'),
    ],
)
def test_only_whole_words_go_and_no_mark_beside_them(script, text, pairs, expected):
    assert restore(text, replace=pairs, case=False, punct=False) == expected


@pytest.mark.parametrize("mark", ["?", ",", "."])
def test_a_spelling_with_a_dot_still_takes_its_mark(script, mark):
    script(doubt={"inc": {mark: 1e4}})
    expected = {"?": "Acme Inc.? We", ",": "Acme Inc., we", ".": "Acme Inc. We"}[mark]
    assert restore("acme incorporated we left", replace={"incorporated": "Inc."}).startswith(
        expected
    )
