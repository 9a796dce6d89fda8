"""Tell a text's language, where it is plain."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from numpy.typing import NDArray
from spacy.util import get_lang_class

from ...names.particles import PARTICLES
from ...text.code import PARAGRAPH
from ...text.inventory import STOPS
from ...text.languages import MULTILINGUAL, stated_language
from ...text.scripts import COMBINING, UNSPACED, foreign_script
from .en import COMMONEST_WORDS

_SAMPLE = 1500  # characters
_MIN_WORDS = 6  # in fewer, a few names or loanwords would decide
_ENGLISH_SHARE = 0.15  # of its commonest words: a text with more is English, with no more ado
_USUAL_COUNT, _USUAL_SHARE = 100, 0.7  # and so is one whose longer words are mostly usual ones
_MAX_ENGLISH_PROB = 0.001
_LETTERS = rf"[^\W\d_](?:[^\W\d_]|[{COMBINING}])*+"
_WORD = re.compile(rf"(?<![\w@#/.<&-]){_LETTERS}(?:['’]{_LETTERS})?(?![\w@/=]|[.:]\w|://)")
# A long paragraph may change its language, so it is judged by some lines at a time.
_PART = re.compile(r"(?s).{1,200}[^\n]{0,400}\S*+(?:.{1,100}\Z)?")


def detect_language(text: str) -> str:
    """Return the likeliest language's code. Where that is in doubt, "en" or else "xx"."""
    words = _words(text)
    is_latin = not foreign_script(text, ["LATIN"]) and not UNSPACED.search(text[:_SAMPLE])
    if not words or (is_latin and _looks_english(words)):
        return "en"
    probs = _rank(words)
    lang, prob = next(iter(probs.items()))
    if is_latin and probs["en"] > prob / 20:
        return "en"
    if len(words) < _MIN_WORDS and _may_be_name(text, words, lang, is_latin=is_latin):
        return "en"
    return (stated_language(lang) or MULTILINGUAL) if prob > 0.5 else MULTILINGUAL


def _may_be_name(text: str, words: list[str], lang: str, *, is_latin: bool) -> bool:
    """Say whether a few words lack all that a sentence of the language would have."""
    if not is_latin:
        return 1 < len(words) < 4 and text.istitle() and not set(text) & set(STOPS)
    try:
        grammar = get_lang_class(lang).Defaults.stop_words
    except ImportError:
        return True
    return (grammar - PARTICLES).isdisjoint(words) and not set(text) & set("¿¡")


def check_stated(lang: str | None, text: str) -> str | None:
    """Return the language that a file states, unless its text is plainly in another.

    Whisper states that of the audio, even for a translation, and WhisperX may state English.
    """
    words = _words(text)
    if lang is None or not words or (lang == "en" and _looks_english(words)):
        return lang
    if lang == "en":
        return detect_language(text) if _is_foreign(words) else lang
    probs = _rank(words) if _looks_english(words) else {}
    return "en" if probs and probs["en"] > 20 * probs.get(lang[:2], 0) else lang


def find_foreign(text: str, counts: Callable[[str], NDArray[Any]]) -> Iterator[tuple[int, int]]:
    """Yield the offsets of what is plainly not English: some paragraphs, or the whole text.

    counts: How often English text has a word, in each shape.
    """

    def is_foreign(words: list[str]) -> bool:
        # Most English is told by its words, which spares loading the identifier: 100 MB.
        known = [counts(word).sum() >= _USUAL_COUNT for word in words if len(word) > 3]
        return sum(known) <= _USUAL_SHARE * len(known) and _is_foreign(words)

    paragraphs = {
        part.span(): _words(part[0])
        for paragraph in PARAGRAPH.finditer(text)
        for part in _PART.finditer(text, *paragraph.span())
    }
    doubtful = {span: words for span, words in paragraphs.items() if not _looks_english(words)}
    # Paragraphs that are too short to tell go with the rest, unless much of that is English.
    pooled = [word for words in doubtful.values() for word in words]
    is_most = 2 * len(pooled) > sum(map(len, paragraphs.values()))
    if is_most and is_foreign(pooled[:_SAMPLE]):
        yield from doubtful
    elif len(paragraphs) > 1:
        yield from (span for span, words in doubtful.items() if is_foreign(words))


def _words(text: str) -> list[str]:
    """Return the plain words. In text with case, those with a capital may be names, and go."""
    words = _WORD.findall(text[:_SAMPLE])
    lower = [word for word in words if word.islower()]
    return lower if 2 * len(lower) > len(words) else [word.lower() for word in words]


def _looks_english(words: list[str]) -> bool:
    count = sum(word.replace("’", "'") in COMMONEST_WORDS for word in words)
    return count > _ENGLISH_SHARE * len(words)


def _is_foreign(words: list[str]) -> bool:
    if len(set(words)) < _MIN_WORDS:
        return False
    probs = _rank(words)
    return probs["en"] < _MAX_ENGLISH_PROB and max(probs.values()) > 0.5


def _rank(words: list[str]) -> dict[str, float]:
    return dict(_identifier().rank(" ".join(words)))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # The others include creoles of English, for which plain English is often taken.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
