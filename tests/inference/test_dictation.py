import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_truecase import Dictation

from ..rewriting.test_spoken_marks import commands
from ..scripted import Hyphenating, Writing


def typed(session, *utterances, text=""):
    """Type each edit, and return the text after each."""
    found = []
    for utterance in utterances:
        edit = session.say(utterance)
        assert edit.delete <= len(text)
        found.append(text := text[: len(text) - edit.delete] + edit.insert)
    return found


def test_the_last_sentence_is_corrected(script):
    script("We left. It costs $25.")
    found = typed(Dictation(), "we left it costs twenty", "five dollars", " ")
    assert found == ["We left. It costs 20.", "We left. It costs $25.", "We left. It costs $25."]


def test_and_nothing_before_it(script):
    model, session = script("We left. It rained."), Dictation()
    session.say("we left it rained")
    model.known.clear()  # it would now find no stop there
    assert session.say("all day") == (1, " all day.")


def test_scratch_that(script):
    script("We left. It rained. So we sat.")
    said = ["we left", "it rained so we sat", "Scratch that.", "do not scratch that"]
    found = typed(Dictation(), *said, *["scratch that"] * 3)
    assert found[1:4] == [
        "We left. It rained. So we sat.",
        "We left.",
        "We left do not scratch that.",
    ]
    assert found[4:] == ["We left.", "", ""]


@pytest.mark.parametrize(
    ("utterances", "expected"),
    [
        (["so", "period", "we left"], "So. We left."),
        (["so literal period", "we left"], "So period we left."),
        (["so", "literal scratch that"], "So scratch that."),
        (["a literal sense"], "A literal sense."),
    ],
)
def test_literal(script, utterances, expected):
    model = script(commands("so {period} we"), kind=Writing)
    model.told["so", "period", ""] = ["command"]
    assert typed(Dictation(), *utterances)[-1] == expected


def test_earlier_text_and_another_language(script):
    script("We flew to Paris. It was late.")
    session = Dictation(before="We flew to Paris")
    assert typed(session, "it was", "late")[-1] == session.text == ". It was late."
    assert typed(Dictation(lang="zh"), "我们", "走")[-1] == "我们走。"


@pytest.mark.parametrize("words", ["we flew to new york thank you", "on and on"])
def test_a_long_session_reads_no_more_for_each_utterance(script, words):
    model, session = script(), Dictation(rewrite=())
    for _ in range(150):
        session.say(words)
    assert max(len(passage.words) for passage in model.passages) <= 200
    assert session.text.lower().replace(".", "").split() == words.split() * 150


WORDS = "um we left thank you twenty five dollars comma new paragraph literal f b i well known"
utterances = st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join)


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.lists(st.one_of(utterances, st.just("scratch that")), min_size=1, max_size=8))
def test_the_edits_type_the_text(script, said):
    script(kind=Hyphenating, doubt={"left": {".": 9}})
    session = Dictation()
    assert typed(session, *said)[-1] == session.text
    assert "  " not in session.text
