"""Case a field that is a name or a postal address, by rules and a table of their exceptions."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .case import CaseMap, lookup_key, normalize, stem
from .english import SMALL_WORDS
from .gaps import read_gap
from .postal import REGION_CODES, find_regions

# These stay in lower case inside a name.
_PARTICLES = frozenset(
    "van von der den ter zu de del della dei degli da das dos du des la y et sur bin ibn".split()
)
_SPELLINGS = {
    form.lower(): form
    for form in """Jr Sr Esq PhD MD DDS DVM CPA MBA RN QC OBE MBE CBE Mr Mrs Ms Dr St Mt Ft Rd Ln Ct
    Pl Sq Blvd Hwy Pkwy Ltd Pty LLC LLP PLLC LP PLC GmbH AG KG BV NV USA UK PO PMB NE NW SE SW
    """.split()
}
_NUMERAL = re.compile(r"(?!xi$|vi$)x{0,3}(?:ix|iv|v?i{0,3})")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|s|er|e)")
_ELISION = re.compile(r"(?:[odl]|dell|dall|sant)['’](?=[^\W\d]{2})")
_MC = re.compile(r"mc(?=[^\W\d]{2})")
# In a surname. Machado, Mackie and Macy are none of these.
_MAC = re.compile(rf"{_MC.pattern}|mac(?!ro)(?=[bdfglmnpqrstw][a-z]{{3}})")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz&]{2,5}")


class NameTable(NamedTuple):
    """These are the spellings that the rules would get wrong, by lowercase words.

    words: A key is a word, after "^" if it opens the field, or "-" if it follows a hyphen.
    pairs: A key is two words with a space between them, and its value their two forms.
    """

    words: Mapping[str, str]
    pairs: Mapping[str, str]


def word_key(words: list[str], gaps: list[str], i: int) -> str:
    return ("^" if i == 0 else "-" * (gaps[i] == "-")) + lookup_key(words[i])


def pair_key(words: list[str], i: int) -> str:
    return f"{lookup_key(words[i])} {lookup_key(words[i + 1])}"


def case_name(
    words: list[str], gaps: list[str], table: NameTable, case: CaseMap, guesses: Mapping[int, str]
) -> list[str]:
    """Return the form of each lowercase word of a field.

    guesses: A model's forms, by index, for the words that it is sure are acronyms or mixed.
    """
    forms = []
    for i, word in enumerate(words):
        known = table.words.get(word_key(words, gaps, i))
        if known and known.islower() and i == len(words) - 1 and gaps[i] != "-":
            known = None  # a particle that comes last is a surname
        known = known or by_rule(words, gaps, i, case)
        forms.append(
            case.copy_case(known, word) if known else guesses.get(i) or case.capitalize(word)
        )
    for i in range(len(words) - 1):
        if pair := table.pairs.get(pair_key(words, i)):
            forms[i : i + 2] = map(case.copy_case, pair.split(" "), words[i : i + 2])
            forms[0] = case.capitalize(forms[0])
    for i in _address_capitals(words, gaps):
        forms[i] = case.upper(words[i])
    return forms


def by_rule(words: list[str], gaps: list[str], i: int, case: CaseMap) -> str | None:
    """Return a word's form, or None for one that needs only its first capital."""
    word = normalize(stem(words[i]))
    is_inner = 0 < i < len(words) - 1 and not read_gap(gaps[i]).has_mark
    if is_inner and (word in _PARTICLES or word in SMALL_WORDS):
        # A lone letter is more likely an initial, and "de" before a comma a state.
        is_initial = len(word) == 1 and (word == "a" or gaps[i + 1].startswith("."))
        return case.upper(word) if is_initial else word
    if word in _SPELLINGS:
        is_word = (word in ("po", "se", "ne") and not _is_address(words)) or (word, i) == ("md", 0)
        return None if is_word else _SPELLINGS[word]
    if _ORDINAL.fullmatch(word):
        return word
    if any(map(str.isdigit, word)) or _NO_VOWEL.fullmatch(word) or (i and _NUMERAL.fullmatch(word)):
        return case.upper(word)
    if "." in word or "&" in word:  # J.R.R, Ph.D, B&Q
        return "".join(map(case.capitalize, re.split(r"([.&])", word)))
    if prefix := _ELISION.match(word) or (_MAC if i else _MC).match(word):
        return case.capitalize(prefix[0]) + case.capitalize(word[prefix.end() :])
    return None


def _is_address(words: list[str]) -> bool:
    return any(word[0].isdigit() for word in words)


def _address_capitals(words: list[str], gaps: list[str]) -> Iterator[int]:
    """Yield the codes of states: before a postcode, or last and after a comma or a street."""
    yield from find_regions(words, gaps, in_prose=False)
    last = len(words) - 1
    if last and words[last] in REGION_CODES:
        # "Ct" ends a street, "Co" a firm and "Al" a name that is written surname first.
        is_other = words[last] in ("ct", "co") or (words[last] == "al" and last == 1)
        if ("," in gaps[last] and words[last] != "al") or (_is_address(words) and not is_other):
            yield last
