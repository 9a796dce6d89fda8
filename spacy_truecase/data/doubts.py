"""Find the phrases of clean English that can be written in several ways once they are spoken.

Most are rare, so a model that read text at random would hardly meet them. Each kind is found by a
pattern, and some are made from a commoner phrase by changing a number or a word.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from ..rules.lang.en import MONTHS
from ..text.gaps import closing, opening
from ..text.marks import MarkScheme
from ..text.words import split_words
from .dictation import dictate, hesitate, stutter
from .excerpts import Excerpt, whole_excerpt

_REACH = 130  # the characters that are kept on each side of a phrase
_MAX_WORDS = 13  # and the most words of them that an example has
_MAX_SEARCHED = 25_000_000  # characters of one file
_MAX_FOUND = 800  # of one kind in one file, so that no genre has them all
_MAX_IN_TEXT = 20

_SMALL = "(?:one|two|three|four|five|six|seven|eight|nine)"
_NTH = "(?:first|second|third|fourth|fifth|sixth|seventh|eighth)"
_MONTH = f"(?:{'|'.join(sorted(MONTHS))})"
_STREET = "[A-Z][a-z]+ (?:Street|St|Road|Rd|Avenue|Ave|Drive|Lane|Boulevard|Way|Place)"
_NO_SCALE = r"(?![\d,.]*(?:\d| ?[mbt]))"

Change = Callable[[re.Match[str], Random], str]


class Kind(NamedTuple):
    """One kind of phrase.

    weight: How often it is drawn.
    change: Gives the text to put in the place of the phrase.
    vary: Is applied to the whole excerpt.
    """

    weight: float
    pattern: str
    change: Change | None = None
    vary: Callable[[Excerpt, Random], Excerpt] | None = None


def _one_of(*templates: str) -> Change:
    """Make a change from templates of `re`, in which each name in braces is a random number."""

    def change(match: re.Match[str], rng: Random) -> str:
        low = rng.choice([*range(10, 20), 15, 15, 15, 20, 20, 20, 30, 40])
        numbers = {
            "small": rng.choice("two two three four five six seven eight nine".split()),
            "digit": rng.randrange(10),
            "count": rng.choice([rng.randrange(10, 100), rng.randrange(10, 60, 5)]),
            "tens": rng.choice([20, *range(20, 100, 10)]),
            "rough": f"{low}, {low + (rng.choice([5, 10]) if low % 5 == 0 else 1)}",
            "hour": rng.randint(1, 12),
            "teen": rng.choice([*range(11, 21), 19, 19]),
            "minutes": f"{rng.choice([rng.randrange(1, 60), rng.randrange(5, 60, 5)]):02}",
            "cents": rng.choice([99, 99, 95, 50, 50, 25, 75, rng.randrange(10, 100)]),
            "pressure": f"{rng.randrange(90, 190, rng.choice([1, 5]))}/{rng.randrange(50, 110)}",
            "phone": f"{rng.randrange(200, 1000)}-{rng.randrange(10_000):04}",
            "byte": rng.choice([0, 1, 10, rng.randrange(256)]),
        }
        return match.expand(rng.choice(templates).format(**numbers))

    return change


_SAME = r"\g<0>"
_ANYWHERE = r"[a-z]{2}[,.?] \w+ \w+"
_RECENT_YEAR = r"([a-z]+) 20[12]\d\b"
_KINDS = (
    # Spoken marks, and their names as nouns.
    Kind(7, r"[a-z]{2}[,.] \w+ \w+", vary=dictate),
    Kind(2.5, r"\w+[.?!]$", vary=dictate),
    Kind(2, r"\w+[?!]\s", vary=dictate),
    Kind(4, r"(?m)^\w+ \w+", vary=dictate),
    Kind(2.5, r"[a-z]{2}[:;]\s\w+", vary=dictate),
    Kind(2.5, r"[a-z]{2}(?: [(\"“]| ?(?:—|--) ?)\w+", vary=dictate),
    Kind(4, r"(?<= )period\b.?\w*"),
    Kind(1.5, r"(?<= )period[.,]"),
    Kind(1.8, r"(?<= )colon\b.?\w*"),
    Kind(1.5, r"(?<= )(?:comma|hyphen|semicolon|full stop|question mark|exclamation|new ?line)\b"),
    Kind(0.7, r"(?<= )new (?:line|paragraph)\b.?\w*"),
    Kind(1.5, r"(?<= )(?:[Dd]ash|quote|bracket|parenthesis)\b.?\w*"),
    Kind(1.5, r"(?<= )(?:period|colon|dash|comma|new line)\b.?\w*", vary=dictate),
    # Stutters and fillers, and what only looks like them.
    Kind(12, _ANYWHERE, vary=stutter),
    Kind(1.5, r"(?m)^\w+ \w+", vary=stutter),
    Kind(0.4, r"So,? [a-z]+", _one_of("So we", "So I", "So the"), stutter),
    Kind(2, _ANYWHERE, vary=hesitate),
    Kind(2, r"\b([A-Z][a-z]+) \1\b"),
    Kind(0.7, r"(?<=[a-z] )([A-Z][a-z]{2,6})(?= [a-z]|[.,])", _one_of(r"\1 \1")),
    Kind(2, r"\b([a-z]{2,})-\1\b"),
    Kind(0.4, r"(?<=s )(?:mediocre|okay|OK|average|decent|so-so)\b", _one_of("so-so")),
    Kind(6, r"(?<= )([a-z]+),? \1\b"),
    Kind(1, r"(?i)(?<= )([a-z]+)[.?] \1\b"),
    Kind(2, r"(?i)\b([a-z']+ [a-z]+)[,.]? \1\b"),
    Kind(3, r"\w*.? [Yy]ou know\b.? ?\w*"),
    Kind(0.6, r"\b(Dr|Mr|Mrs|Ms|Professor)\.? [A-Z][a-z]+", _one_of(r"\1 Um", r"\1 Er")),
    Kind(0.5, r"(?<= )(?:ER|emergency room)\b", _one_of("ER", "Er", "Er")),
    Kind(0.5, r"(?<=sa(?:id|ys))(,? [\"“]?)[Nn]o(?=[.,])", _one_of(r"\1uh-uh")),
    # Spelt letters, and the words "a" and "I".
    Kind(1.5, r"(?<= )[A-Z]{2,5}\b"),
    Kind(2.5, r"(?<= )(?:[AI][A-Z]{1,2}|[A-Z]{1,2}[AI])\b"),
    Kind(2, r"(?<= )(?:a|I) [A-Z]{2,4}\b"),
    Kind(1.5, r"(?<= )[A-Z]{2,4}[,.]? (?:a|I)\b"),
    Kind(1.5, r"(?<= )a [A-HJ-Z]\b(?![.&])"),
    Kind(0.8, r"(?<= )an? [A-DF](?=[ .,+])", _one_of("a B", "a C", "a D")),
    Kind(1, r"(?:[IW]s|[Ww]as) (?:I|he|she|it|that) a (\w+)", _one_of(r"Am I a \1", r"Was I a \1")),
    Kind(1.5, r"(?<=[a-z] )[A-HJ-Z]([,.]? (?:a|I) )", _one_of(_SAME, r"A\1")),
    Kind(0.4, r"(?<= )AAA?\b"),
    Kind(1, r"(?<= )[A-Z]{1,2}&[A-Z]\b"),
    Kind(1, r"(?<= )[A-Z](?:,| and) [A-HJ-Z]\b"),
    # Years, times, prices, houses and codes, which may all sound alike.
    Kind(3, _RECENT_YEAR),
    # These also sound like two numbers, and the kinds below draw those far above their true share.
    Kind(6, _RECENT_YEAR, _one_of(r"\1 2020", r"\1 2020", r"\1 202{digit}")),
    Kind(3, r"(?<= )1[1-9]\d\d\b"),
    Kind(1, r"(?<= )\d\d?:\d\d\b"),
    Kind(4, r"(?<= )\d\d?(?::\d\d ?| ?)(?i:[ap]m\b|[ap]\.m\.)", _one_of("{hour}:{minutes}")),
    Kind(1, r"(?<= )\d\d? ?(?i:am\b|a\.m\.)", _one_of("{hour} am", "1 am", "2 am")),
    Kind(0.3, r"(?<=at )0\d:?\d\d\b", _one_of("0600", "0500", "0800", "0900")),
    Kind(0.6, r"\b(?:What|Who) am I\b", _one_of("Which one am I", "Which two am I")),
    Kind(2, rf"[$£€]\d{{1,3}}\.\d\d{_NO_SCALE}"),
    Kind(
        4,
        rf"([$£€])\d\d?(?:\.\d\d)?{_NO_SCALE}",
        _one_of(r"\g<1>{hour}.{cents}", r"\g<1>{teen}.{cents}", r"\g<1>{hour}.{minutes}"),
    ),
    Kind(1, r"(?<=at )\$?\d\.\d\d\b(?![% ]*(?:%|per|[mb]ill))"),
    Kind(2, rf"(?<= )\d{{1,5}} ({_STREET})\b", _one_of(_SAME, r"{hour}{minutes} \1")),
    Kind(1, rf"(?<= )(?:at|on) ({_STREET})\b", _one_of(r"at {hour}{minutes} \1")),
    Kind(2.5, r"(?<=[a-z] )[1-9]\d[1-9]\b"),
    Kind(2, r"(?<= )(?:\d{3}-\d{3,4}|0\d{2,}|\d{5,})\b"),
    Kind(0.7, rf"(?<=ed )({_SMALL} (?:times|days|hours|weeks|years))", _one_of(r"{phone} \1")),
    Kind(2, r"(?<= )\d\d?[-–]\d\d?\b(?!-)"),
    Kind(0.8, r"(?<= )(?:20/20|50/50|24/7|9/11|[1-9]0/[1-9]0)\b"),
    Kind(0.7, r"(?:(?<=was )|(?<= is ))\d{2,3}(?=[.,] )", _one_of("{pressure}")),
    Kind(0.5, r"(?<= )\d+\.\d+\.\d+\b", _one_of(_SAME, "{byte}.{byte}.{byte}.{byte}")),
    # Numbers side by side.
    Kind(1.5, r"(?<= )\d\d?, \d\d? [a-z]+"),
    Kind(3, r"(?<= )\d\d?(?: (?:or|to) \d\d)? ([a-z]+s|people)\b", _one_of(r"{rough} \1")),
    Kind(0.7, rf"(?<= ){_SMALL}, {_SMALL}\b"),
    Kind(1.5, rf"{_MONTH} \d\d?,? \d{{4}}"),
    Kind(2.5, rf"(?<= )\d[\d.]*[,.]? (?:\$?\d+|{_SMALL})\b"),
    # "Point", ordinals and days.
    Kind(1, rf"point,? (?:\$?\d+|{_SMALL})\b"),
    Kind(
        2,
        r"(?<=[Aa]t )(one|some|this|that) point,? (?:they|we|people)\b",
        _one_of(
            r"\1 point, {small} of them",
            r"one point, {small} people",
            r"one point, {count} people",
            r"\1 point, {count} of us",
            r"\1 point, {hour}% of them",
        ),
    ),
    Kind(
        1.5,
        r"(?<=[Aa]t )(one|some|this|that) point,? (?:the|some|many|several) (?=[a-z]+s\b)",
        _one_of(r"\1 point, {small} ", r"one point, {small} ", r"\1 point, {count} "),
    ),
    Kind(2, r"(?<= )\$?[01]\.\d+"),
    Kind(1.5, r"(?<=at )(\$?)\d+(\.\d)", _one_of(r"\g<1>1\2")),
    Kind(3, r"(?<= )[2-9][1-9](?:st|nd|rd|th)\b \w+"),
    Kind(0.7, r"(?<= )(his|her|my|their|its) \d+th\b", _one_of(r"\1 21st", r"\1 41st", r"\1 32nd")),
    Kind(1, r"(?<= )[1-9]\d\d(?:st|nd|rd|th)\b"),
    Kind(1.2, rf"(?<= )\d+([- ]{_NTH}\b)", _one_of(r"{tens}\1")),
    Kind(
        2.5,
        rf"(?<! a)(?<!'s) ({_NTH}(?:-[a-z]+ [a-z]+[^\Wsu]s| [a-z]+ers))\b",
        _one_of(r" {tens} \1"),
    ),
    Kind(1.5, rf"{_MONTH} \d\b(?!, \d)"),
    Kind(1.2, rf"(?:{_MONTH}|may|march),? (?:{_SMALL}|{_NTH})\b"),
)
_PATTERNS = {kind.pattern: re.compile(kind.pattern) for kind in _KINDS}


class _Place(NamedTuple):
    """A phrase in its text."""

    match: re.Match[str]
    before: str
    after: str


class Doubts:
    """The phrases in some files of clean documents."""

    def __init__(self, files: Iterable[Iterable[str]]) -> None:
        self._places: dict[str, list[_Place]] = defaultdict(list)
        rng = Random(0)
        seen: Counter[tuple[str, str]] = Counter()
        for texts in files:
            for pattern, match in _search(texts):
                key = pattern, match[0].lower()
                seen[key] += 1
                if rng.random() < 3 / seen[key] ** 0.5:  # or "had had" would crowd out the rest
                    self._places[pattern].append(_keep(match))
        self._kinds = [kind for kind in _KINDS if kind.pattern in self._places]

    def draw(self, scheme: MarkScheme, rng: Random) -> tuple[Excerpt, Kind] | None:
        """Return a short excerpt around a phrase, if the text has any."""
        if not self._kinds:
            return None
        # A kind with few phrases would be learned by heart.
        weights = [k.weight * min(len(self._places[k.pattern]) / 100, 1) for k in self._kinds]
        (kind,) = rng.choices(self._kinds, weights)
        match, before, after = rng.choice(self._places[kind.pattern])
        phrase = kind.change(match, rng) if kind.change else match[0]
        excerpt = _crop(before, phrase, after, scheme, rng)
        return (excerpt, kind) if excerpt.forms else None


def _search(texts: Iterable[str]) -> Iterator[tuple[str, re.Match[str]]]:
    left, searched = dict.fromkeys(_PATTERNS, _MAX_FOUND), 0
    for text in texts:
        for pattern in left:
            for match in islice(_PATTERNS[pattern].finditer(text), _MAX_IN_TEXT):
                left[pattern] -= 1
                yield pattern, match
        left = {pattern: count for pattern, count in left.items() if count > 0}
        if (searched := searched + len(text)) > _MAX_SEARCHED:
            return


def _keep(match: re.Match[str]) -> _Place:
    """Keep a match without its whole document. It is found again in what is kept."""
    start = max(match.start() - _REACH, 0)
    text = match.string[start : match.end() + _REACH]
    own = match.re.match(text, match.start() - start) or match
    return _Place(own, text[: match.start() - start], text[match.end() - start :])


def _crop(before: str, phrase: str, after: str, scheme: MarkScheme, rng: Random) -> Excerpt:
    """Cut out the phrase's sentence as a text of its own, or else some words around it."""
    (forms, gaps, labels), starts = whole_excerpt(before + phrase + after, scheme)
    first, last = (len(split_words(text)) for text in (before, before + phrase))
    # The outermost words may be cut short.
    least, most = int(len(before) == _REACH), len(forms) - int(len(after) == _REACH)
    start = max(first - rng.randint(6, _MAX_WORDS), least)
    end = min(last + rng.randint(4, _MAX_WORDS - 3), most)
    opens = [i for i in range(max(first - _MAX_WORDS, least), min(first + 1, most)) if starts[i]]
    ends = [i for i in range(last, min(last + _MAX_WORDS, most + 1)) if starts[i]]
    is_whole = rng.random() < 0.75
    if opens and is_whole:
        start = opens[-1]
    if ends and is_whole:
        end = ends[0]
    inner = gaps[start : max(start, end) + 1] or [""]
    if opens and is_whole:
        inner[0] = opening(inner[0])
    if ends and is_whole:
        inner[-1] = closing(inner[-1])
    return Excerpt(forms[start:end], inner, labels[start:end])
