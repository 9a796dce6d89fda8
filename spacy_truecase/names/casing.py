"""Case a field that is a name or a postal address, by rules and a table of their exceptions."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..text.case import CaseMap, lookup_key, normalize, stem
from ..text.gaps import read_gap
from ..text.languages import ELIDING_LANGUAGES
from .particles import OWN_PARTICLES, PARTICLES, SMALL_WORDS
from .postal import REGION_CODES, find_regions

TABLE = Path(__file__).with_name("table.json")
# In a Vietnamese name, "Van" follows one of these and is a name itself.
_VIETNAMESE_FAMILIES = frozenset(
    "nguyen tran le pham hoang huynh phan vu vo dang bui do ho ngo duong ly dinh truong".split()
)
_VIETNAMESE_NAMES = frozenset("van an to la du da".split())  # elsewhere these are particles
_ELIDED = frozenset("d l dell dall all nell sull".split())
_PARTIES = frozenset(
    """state states people commonwealth city county united usa us board department dept commission
    inc llc ltd co corp company bank estate regina rex al""".split()
)
# The US Postal Service's, where a list of brands would give capitals.
_STREET_TYPES = frozenset("rd st dr ln ct pl sq ave blvd hwy pkwy cir ter trl apt ste".split())
_SPELLINGS = {
    form.lower(): form
    for form in """Jr Sr Esq MD DDS DVM CPA MBA RN QC OBE MBE CBE Mr Mrs Ms Dr St Mt Ft Rd Ln Ct
    Pl Sq Blvd Hwy Pkwy Ltd Pty LLC LLP PLLC LP PLC AG KG BV NV USA UK PO PMB NE NW SE SW APO FPO
    DPO PSC CMR RR PhD Ph.D MSc M.Sc BSc B.Sc DSc MPhil M.Phil DPhil D.Phil MRes EdD Ed.D PsyD
    PharmD BTech MTech B.Tech M.Tech GmbH gGmbH KGaA S.p.A S.r.l Oyj""".split()
}
_NUMERAL = re.compile(r"(?!xi$|vi$)x{0,3}(?:ix|iv|v?i{0,3})")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|s|er|e)")
_ELISION = re.compile(r"(?:[odl]|dell|dall|sant)['’](?=[^\W\d]{2})")
_MC = re.compile(r"mc(?=[^\W\d]{2})")
# In a surname. Machado, Mackie and Macy are none of these.
_MAC = re.compile(rf"{_MC.pattern}|mac(?!ro)(?=[bdfglmnpqrstw][a-z]{{3}})")
_ROAD = re.compile(r"hwy|highway|rte|route|\d{1,4}")
# Codes of states that also end the names of people, firms and works.
_ALSO_WORDS = frozenset("al co ct de hi id in la ma me mi mo ms ne nu oh ok on pa pe sa wa".split())
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz&]{2,5}")


class NameTable(NamedTuple):
    """The spellings that the rules would get wrong, by lowercase words.

    words: A key is a word, after "^" if it opens the field, or "-" if it follows a hyphen.
    pairs: A key is two words with a space between them, and its value their two forms.
    """

    words: Mapping[str, str]
    pairs: Mapping[str, str]


@cache
def load_table() -> NameTable:
    return NameTable(**json.loads(TABLE.read_bytes()))


def word_key(words: list[str], gaps: list[str], i: int) -> str:
    return ("^" if i == 0 else "-" if gaps[i] == "-" else "") + lookup_key(words[i])


def pair_key(words: list[str], i: int) -> str:
    return f"{lookup_key(words[i])} {lookup_key(words[i + 1])}"


def case_name(
    words: list[str],
    gaps: list[str],
    table: NameTable,
    case: CaseMap,
    guesses: Mapping[int, str],
    nouns: Collection[int] = (),
) -> list[str]:
    """Return the form of each lowercase word of a field.

    guesses: A model's forms, by index, for the words that it is sure are acronyms or mixed.
    nouns: The indices of those that it knows as ordinary words.
    """
    forms = []
    for i, word in enumerate(words):
        known = table.words.get(word_key(words, gaps, i)) or by_rule(words, gaps, i, case)
        is_particle = known == word and word.isalpha() and word not in SMALL_WORDS
        if is_particle and gaps[i] != "-" and not _is_between_names(words, gaps, i, nouns):
            known = None
        forms.append(
            case.copy_case(known, word) if known else guesses.get(i) or case.capitalize(word)
        )
    for i in range(len(words) - 1):
        if pair := table.pairs.get(pair_key(words, i)):
            forms[i : i + 2] = map(case.copy_case, pair.split(" "), words[i : i + 2])
            forms[0] = case.capitalize(forms[0])
    for i, form in _by_context(words, gaps, case):
        forms[i] = form
    for i in _address_capitals(words, gaps):
        forms[i] = case.upper(words[i])
    return forms


def _is_between_names(words: list[str], gaps: list[str], i: int, nouns: Collection[int]) -> bool:
    """Say whether a word stands where a particle can, as in Ludwig van Beethoven."""
    if not 0 < i < len(words) - 1 or words[i - 1].isdigit() or "," in gaps[i]:
        return False
    return i + 1 not in nouns or len(words[i + 1]) < 4


def _by_context(words: list[str], gaps: list[str], case: CaseMap) -> Iterator[tuple[int, str]]:
    """Yield the forms that the words around them settle, whatever the table says."""
    is_address, last = _is_address(words), len(words) - 1
    is_vietnamese = case.lang == "vi" or (words[0] in _VIETNAMESE_FAMILIES and 2 <= last <= 3)
    for i, word in enumerate(words[1:], 1):
        is_inner = i < last and not read_gap(gaps[i]).has_mark
        if (word in _STREET_TYPES and (is_address or i == last)) or (
            is_vietnamese
            and (
                word in _VIETNAMESE_NAMES or (case.lang == "vi" and word in SMALL_WORDS | PARTICLES)
            )
        ):
            yield i, case.capitalize(word)
        elif (is_inner and word in ("v", "vs") and _is_court_case(words, i)) or (
            is_inner and word in OWN_PARTICLES.get(case.lang, ()) and gaps[i + 1][0] != "."
        ):
            yield i, word
        elif case.lang in ELIDING_LANGUAGES and (size := case.elision(word)):
            is_surname = word[0] == "d" and case.lang == "it"  # D'Angelo
            if word[:size].rstrip("'’") in _ELIDED and not is_surname:
                yield i, word[:size] + case.capitalize(word[size:])


def _is_court_case(words: list[str], i: int) -> bool:
    """Tell "Ohio v. Mack" from "Mary V. Mack": a party is a body, or each has several words."""
    is_long = i > 1 and len(words) - i > 2
    return words[i] == "vs" or is_long or not _PARTIES.isdisjoint(words)


def by_rule(words: list[str], gaps: list[str], i: int, case: CaseMap) -> str | None:
    """Return a word's form, or None for one that needs only its first capital."""
    word = normalize(stem(words[i]))
    is_inner = 0 < i < len(words) - 1 and not read_gap(gaps[i]).has_mark
    if is_inner and (word in PARTICLES or word in SMALL_WORDS):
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
    for i, word in enumerate(words[:-1]):
        if (
            word in ("us", "sr", "cr", "fm")
            and _ROAD.fullmatch(words[i + 1])
            and _is_address(words)
        ):
            yield i
        elif word in ("apo", "fpo", "dpo") and words[i + 1] in ("aa", "ae", "ap"):
            yield i + 1
        elif i and word in REGION_CODES and "," in gaps[i] and "," in gaps[i + 1]:
            yield i
    if (code := words[last]) in REGION_CODES and len(code) == 2:
        # "Ct" ends a street, "Co" a firm and "Al" a name that is written surname first.
        if "," in gaps[last] and last:
            is_code = code != "al"
        elif _is_address(words):
            is_code = code not in ("ct", "co") and (code, last) != ("al", 1)
        else:
            is_code = code not in _ALSO_WORDS if last else code not in ("al", "ma", "co")
        if is_code:
            yield last
    elif last and code in REGION_CODES and ("," in gaps[last] or _is_address(words)):
        yield last
