"""Each rule does something that no other does, and a later one overrides an earlier."""

from pathlib import Path

import pytest
import spacy

from spacy_truecase import restore, restore_transcript
from spacy_truecase.rules import RULES

from ..scripted import Hyphenating, Meddler, Scripted

EDITED = "So, Bo. " * 9 + "If so go."
# For each rule: a text, the options that it needs, and what comes out only with the rule.
EXAMPLES = {
    "protect": ("see paris", {"protect": ["paris"]}, "See paris."),
    "edges": ("we left", {"final": False, "doubt": {"left": {",": 99}}}, "We left"),
    "foreign": ("so москва", {"punct": False, "kind": Meddler}, "So москва"),
    "markup": ("## in paris", {}, "## In Paris"),
    "values": ("3.75", {}, "3.75"),
    "speakers": ("BO LEE: we left", {}, "BO LEE: We left."),
    "hashtags": ("so #rome #oslo", {}, "So #rome #oslo"),
    "numbers": ("1 000 000 so", {"kind": Meddler}, "1 000 000, So."),
    "pauses": ([("so", 0, 1), ("we", 20, 21)], {}, "So. We."),
    "slips": ("THe end", {}, "The end."),
    "headlines": ("Big Day", {"style": "headline"}, "Big day"),
    "capitals": ("WE LEFT ROME", {}, "We left Rome."),
    "tight_marks": ("see a/rome/b", {}, "See a/rome/b."),
    "ellipses": ("so we... ...left", {"doubt": {"we": {".": 99}}}, "So we... ...left."),
    "short_forms": ("add 2 tbsp. oil", {}, "Add 2 tbsp. oil."),
    "quotes": ('"we left" so', {"doubt": {"left": {",": 99}}}, '"We left," so.'),
    "letters": ("dear bo\nwe left", {}, "Dear Bo,\nWe left."),
    "repunctuate": ("We. Left.", {"repunctuate": True}, "We left."),
    "commands": ("git push failed", {}, "git push failed."),
    "units": ("only 90 mah", {}, "Only 90 mAh."),
    "clitics": ("'t is zo", {"lang": "nl"}, "'t Is zo."),
    "abbreviations": ("el dr ruiz", {"lang": "es"}, "El Dr. ruiz."),
    "postcodes": ("in boston, me 04401", {}, "In Boston, ME 04401."),
    "vocabulary": ("see zentrodb", {"vocabulary": ["ZentroDB"]}, "See ZentroDB."),
    "own_spellings": ("We use ZentroDB. so zentrodb", {}, "We use ZentroDB. So ZentroDB."),
    "writer": (EDITED, {"doubt": {"so": {",": 9}}}, EDITED),
    "conventions": ("我们走", {"lang": "zh"}, "我们走。"),
    "hyphens": ("well known", {"rewrite": "hyphens", "kind": Hyphenating}, "Well-known."),
    "hints": ("see bill", {"hints": ["Bill"], "odds": 20}, "See Bill."),
    "names": ("JO MCKAY", {"style": "name"}, "Jo McKay"),
    "terms": ("see spacy", {"terms": ["spaCy"]}, "See spaCy."),
}


def restored(script, text, *, kind=Scripted, doubt=None, odds=1e4, vocabulary=(), **options):
    script(kind=kind, doubt=doubt, odds=odds).set_vocabulary(vocabulary)
    if isinstance(text, str):
        return restore(text, **options)
    words = [{"word": word, "start": start, "end": end} for word, start, end in text]
    return restore_transcript(words, **options).text


@pytest.mark.parametrize("name", RULES)
def test_each_rule_is_missed_when_it_is_disabled(script, name):
    text, options, expected = EXAMPLES[name]
    assert restored(script, text, **options) == expected
    assert restored(script, text, **options, disable=[name]) != expected


def test_each_rule_is_listed_and_has_its_own_tests():
    folder = Path(__file__).parent
    files = (folder.parents[1] / "spacy_truecase/rules").glob("*.py")
    assert sorted(RULES) == sorted(f.stem for f in files if "\ndef apply(" in f.read_text("utf8"))
    assert [name for name in RULES if not (folder / f"test_{name}.py").is_file()] == []


def test_a_later_rule_wins(script):
    options = {}
    for option, form in (("vocabulary", "MAh"), ("hints", "mAH"), ("terms", "MAH")):
        options[option] = [form]
        assert restored(script, "only 90 mah", odds=9, punct=False, **options) == f"Only 90 {form}"


def test_every_way_in_takes_the_names(script, run):
    assert run("restore --disable units,values", stdin="only 90 mah")[1] == "Only 90 mah."
    with pytest.raises(ValueError, match=r"names no rule: \['unit'\]. Choose from .*'units'"):
        spacy.blank("en").add_pipe("truecaser", config={"disable": ["unit"]})
