"""Map case without changing a text's length, and tell the four shapes of a word apart."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache

from .languages import ELIDING_LANGUAGES

SHAPES = LOWER, TITLE, UPPER, MIXED = range(4)
SHAPE_NAMES = ("lower", "title", "upper", "mixed")

_POSSESSIVE = re.compile(r"(?<=\S) ?['’]s$", re.IGNORECASE)
_NAME_PREFIX = re.compile(r"(?:mc|mac|[^\W\d]['’])(?=[^\W\d]{2})")
_ELISION = re.compile(r"(?!o['’])[^\W\d]{1,7}['’](?=[aeiouhyà-ÿœ])", re.IGNORECASE)
_FINAL_SIGMA = re.compile(r"(?<=[^\W\d_]|[\u0300-\u036f])Σ(?![^\W\d_]|['’])")
_DOTLESS_I_LANGUAGES = ("tr", "az")


class _RoundTrips(dict[int, str]):
    """A `str.translate` table of the mappings that can be undone: not ß to SS."""

    def __init__(self, forth: Callable[[str], str], back: Callable[[str], str]) -> None:
        self.forth, self.back = forth, back

    def __missing__(self, code: int) -> str:
        char = chr(code)
        mapped = self.forth(char)
        self[code] = mapped if len(mapped) == 1 and self.back(mapped) == char else char
        return self[code]


class CaseMap:
    """Case mappings of one character to one, so that an offset holds in every casing of a text."""

    def __init__(self, lang: str) -> None:
        self._lower = _RoundTrips(str.lower, str.upper)
        self._upper = _RoundTrips(str.upper, str.lower)
        self._lower[ord("ẞ")] = "ß"
        self._upper[ord("ς")] = "Σ"
        # Georgian has capitals only for whole headlines.
        self._upper.update({code: chr(code) for code in range(0x10D0, 0x1100)})
        self.lang = lang
        self._elides = lang in ELIDING_LANGUAGES
        self._has_ij = lang == "nl"  # one letter, written as two
        self._plain_ascii = lang not in _DOTLESS_I_LANGUAGES
        if not self._plain_ascii:
            self._lower.update({ord("I"): "ı", ord("İ"): "i"})
            self._upper.update({ord("ı"): "I", ord("i"): "İ"})

    def lower(self, text: str) -> str:
        if self._plain_ascii and text.isascii():
            return text.lower()
        return (_FINAL_SIGMA.sub("ς", text) if "Σ" in text else text).translate(self._lower)

    def upper(self, text: str) -> str:
        return text.upper() if self._plain_ascii and text.isascii() else text.translate(self._upper)

    def capitalize(self, word: str) -> str:
        """Return the word as it opens a sentence.

        One that has a capital (iPhone) stays as it is, but for an elided word before it (l'Europe).
        """
        head = word[: self.elision(word)] or word
        size = 2 if self._has_ij and word.startswith("ij") else 1
        if head != self.lower(head):
            return word
        return self.upper(word[:size]) + word[size:]

    def elision(self, word: str) -> int:
        """Return the length of the elided word that this one begins with, such as "l'"."""
        return match.end() if self._elides and (match := _ELISION.match(word)) else 0

    def copy_case(self, pattern: str, word: str) -> str:
        """Give `word` capitals where `pattern` has them, and nowhere else."""
        if len(pattern) != len(word):  # one of them may spell its accents as separate marks
            composed = unicodedata.is_normalized("NFC", word)
            pattern = unicodedata.normalize("NFC" if composed else "NFD", pattern).ljust(len(word))
        return "".join(
            self.upper(char) if model != self.lower(model) else self.lower(char)
            for model, char in zip(pattern, word, strict=False)
        )

    def shape(self, word: str) -> int:
        """Return one of `SHAPES`. A possessive ending does not count: NASA's is `UPPER`."""
        lowered = self.lower(word)
        if word == lowered:
            return LOWER
        word = stem(word)
        if word[1:] == lowered[1 : len(word)]:
            return TITLE
        return UPPER if word == self.upper(word) else MIXED

    def apply(self, shape: int, word: str, spellings: Mapping[str, str]) -> str:
        """Give a lowercase word a shape. `spellings` maps a `lookup_key` to its spelling."""
        if shape == LOWER:
            return word
        if shape == TITLE:
            return self.capitalize(word)
        base = stem(word)
        if shape == UPPER:
            return self.upper(base) + word[len(base) :]
        return self.copy_case(spellings.get(lookup_key(word)) or self._guess_mixed(base), word)

    def _guess_mixed(self, word: str) -> str:
        if size := self.elision(word):
            return word[:size] + self.capitalize(word[size:])
        if self._has_ij and word.startswith("ij"):
            return self.capitalize(word)
        if prefix := _NAME_PREFIX.match(word):  # McTavish, O'Rourke
            return self.capitalize(prefix[0]) + self.capitalize(word[prefix.end() :])
        if len(word) <= 6 and word.endswith("s"):  # GPUs
            return self.upper(word[:-1]) + "s"
        return ".".join(map(self.capitalize, word.split(".")))  # M.Phil


@cache
def case_map(lang: str) -> CaseMap:
    return CaseMap(lang.partition("-")[0])


def stem(word: str) -> str:
    """Return the word without a possessive ending."""
    return _POSSESSIVE.sub("", word) if "'" in word or "’" in word else word


def normalize(word: str) -> str:
    """Return one spelling for curly, straight and detached apostrophes, and for accents."""
    if not word.isascii():
        word = unicodedata.normalize("NFC", word)
    return word.replace("’", "'").replace(" ", "")


def lookup_key(word: str) -> str:
    """Return what tables know a lowercase word by."""
    return normalize(stem(word))
