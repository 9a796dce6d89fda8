"""Long texts, timed words and streams."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_truecase import Stream, restore, restore_words
from spacy_truecase.text import chunks

from ..helpers import assert_only_edits, texts

pytestmark = pytest.mark.usefixtures("script")

SPEECH = (
    "thank you all for coming my name is anna and i work in london today we will talk about rome"
)


@pytest.mark.parametrize("unit", ["thank you ", "thank you\n\n", "東京", "a-b", " ", "<i>a b</i> "])
def test_chunks_cover_a_text_however_it_arrives(unit):
    text = unit * (100_000 // len(unit))
    whole = list(chunks.cut_chunks([text]))
    assert "".join(s.text[s.start : s.end] for s in whole) == text
    assert max(len(s.text) for s in whole) <= chunks.SIZE + 2 * chunks.CONTEXT
    assert list(chunks.cut_chunks(text[i : i + 999] for i in range(0, len(text), 999))) == whole


@pytest.mark.parametrize("separator", [" ", "\n\n"])
def test_the_seams_of_a_long_text_do_not_show(script, monkeypatch, separator):
    script("Thank you very much. My name is Anna. I work in London. Thank you.")
    text = separator.join(["thank you very much my name is anna i work in london"] * 20)
    expected = restore(text)
    monkeypatch.setattr(chunks, "SIZE", 333)
    monkeypatch.setattr(chunks, "CONTEXT", 150)
    assert restore(text) == expected


def test_vosk_words():
    words = ["my", "name", "is", "[unk]", "", "anna"]
    assert restore_words(words) == ["My", "name", "is", "[unk]", "", "Anna."]


def test_whisper_words(script):
    script(names="Jean Paul New")
    words = [" i", " met", " jean", "-paul", " in", " new york"]
    assert restore_words(words) == [" I", " met", " Jean", "-Paul", " in", " New York."]


@given(st.lists(texts, max_size=5))
@pytest.mark.slow
def test_as_many_words_come_out_as_went_in(words):
    for word, restored in zip(words, restore_words(words), strict=True):
        assert_only_edits(word, restored)


@pytest.mark.parametrize(
    ("words", "message"), [("a b", r"call restore\(\)"), ([{"word": "a"}], "take the text first")]
)
def test_wrong_words(words, message):
    with pytest.raises(TypeError, match=message):
        restore_words(words)


@pytest.mark.parametrize("lookahead", [1, 3, 8, 13])
@pytest.mark.slow
def test_a_stream_keeps_within_its_lookahead(script, lookahead):
    script("Thank you all for coming. My name is Anna, and I work in London. Today we talk.")
    stream, output, words = Stream(lookahead), "", SPEECH.split() * 4
    for count, word in enumerate(words, 1):
        output += stream.feed([word])
        assert count - lookahead <= len(output.split()) < count
    output += stream.flush()
    assert_only_edits(" ".join(words), output)
    assert output.startswith("Thank you")
    assert output.endswith("Rome.")
    assert stream.feed(" ".join(words)) + stream.flush() == output
    for word, following in pairwise(output.split()):
        assert not word.endswith((".", "?")) or following[0].isupper()


def test_a_long_lookahead_gives_the_batch_result():
    stream = Stream(100, terms=["ANNA"])
    assert stream.feed(SPEECH) == ""
    assert stream.flush() == restore(SPEECH, terms=["ANNA"])
    assert stream.flush() == ""


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(texts, max_size=4), st.integers(1, 9), st.integers(1, 9))
def test_where_a_chunk_ends_makes_no_difference(parts, lookahead, size):
    text, stream = " ".join(parts), Stream(lookahead)
    whole = stream.feed(text) + stream.flush()
    chunks = [stream.feed(text[i : i + size]) for i in range(0, len(text), size)]
    assert "".join(chunks) + stream.flush() == whole
    assert_only_edits(text, whole)


def test_a_wrong_lookahead():
    with pytest.raises(ValueError, match="1 or more"):
        Stream(0)
