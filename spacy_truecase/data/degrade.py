"""Turn clean text into what users send, and keep the answer."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from random import Random
from typing import NamedTuple

from ..text.case import CaseMap
from ..text.gaps import closing, opening, read_gap
from ..text.inventory import DOUBLE_QUOTES, SPOKEN_SYMBOLS
from ..text.marks import Label, MarkScheme
from . import variants
from .doubts import Doubts, Kind
from .excerpts import Excerpt, whole_excerpt
from .speech import mishear, repeat_words, spell_out
from .written import read_written

_APOSTROPHE = re.compile("['’]")


class Gold(NamedTuple):
    """The answer to a degraded text, by offset, so that it holds however that text is split."""

    cased: str  # the degraded text in its true case
    offsets: Sequence[int]  # 0, then where each word ends
    gaps: Sequence[str]  # the clean gap at each offset
    apostrophes: Sequence[int] | None = None  # if they were all dropped: the offset of each
    lost_hyphens: bool = False
    written: Sequence[int | None] | None = None  # each word's label, where one alone is right
    only_written: bool = False  # whether it teaches no other chain

    def gaps_at(self, ends: Iterable[int]) -> list[str]:
        """Return the clean gaps around the words that end at these offsets."""
        by_offset = dict(zip(self.offsets, self.gaps, strict=True))
        return [by_offset.get(offset, " ") for offset in (0, *ends)]

    def written_at(self, ends: Iterable[int]) -> list[int | None]:
        """Return the `written` labels of the words that end at these offsets."""
        by_offset = dict(zip(self.offsets[1:], self.written or (), strict=False))
        return list(map(by_offset.get, ends))


@dataclass(frozen=True)
class Damage:
    """The damage that is done to one excerpt.

    Each number is the chance that one such thing survives.
    """

    capitals: float = 0.0
    stops: float = 0.0
    commas: float = 0.0  # and quotes and brackets
    dots: float = 0.0  # of abbreviations
    last_mark: bool = True
    line_breaks: bool = False
    hyphens: bool = True
    apostrophes: bool = True
    quotes: bool = False  # whether they survive the loss of the marks beside them
    tokenized: bool = False  # spaces around punctuation
    wrap: int = 0  # break lines after about this many characters
    bare_run: range = range(0)  # these words lose their case and marks, whatever the rest keep


BARE = Damage()
LOWERCASE = Damage(stops=1, commas=1, dots=1, line_breaks=True)


@dataclass(frozen=True)
class Recipe:
    """The shares in which clean text is cut into excerpts and damaged.

    Each share is of the excerpts.
    """

    length: int = 64  # the words in a cut; no excerpt has over twice as many
    cuts: float = 0.25  # from mid-stream
    singles: float = 0.35  # one sentence; the rest are runs of whole sentences
    all_marks: float = 0.22
    some_marks: float = 0.08  # the rest have none
    cased: float = 0.12  # with some or all of their capitals
    pairs: float = 0.0  # two sentences, or a model learns that a short text holds only one
    misheard: float = 0.0  # of those with no marks: with wrong, lost and extra words
    no_apostrophes: float = 0.03
    spoken: float = 0.0  # with their numbers in words
    bare_runs: float = 0.0  # of those with three sentences or more: clean, but for some inner ones
    tokenized: float = 0.15  # of those with all their marks
    repeats: float = 0.0  # with some short words said twice
    after_questions: float = 0.0  # of lone short sentences: put after a question
    questions: float = 0.0  # that are followed by an earlier question, as one more
    no_hyphens: float = 0.0  # beyond the few of bare text that always lose them
    quotes: float = 0.0  # that keep their quotes, whatever marks they lose
    # These are for English, and `variants` makes them.
    letters: float = 0.0
    digits: float = 0.0
    addresses: float = 0.0
    assent: float = 0.0
    dialogue: float = 0.0
    shortened: float = 0.0
    doubts: float = 0.0  # short ones that teach only the `written` chain, beside the others

    def __post_init__(self) -> None:
        shares = astuple(self)[1:]
        sums = (self.cuts + self.singles + self.pairs, self.all_marks + self.some_marks)
        if self.doubts == 1:
            raise ValueError("`doubts` must be under 1, or no example would teach case and marks.")
        if self.length < 1 or min(shares) < 0 or max(*shares, *sums) > 1:
            raise ValueError(
                "`length` must be at least 1, and the shares between 0 and 1, as must "
                f"cuts + singles + pairs and all_marks + some_marks; got {self}."
            )

    def apply(
        self, text: str, scheme: MarkScheme, case: CaseMap, rng: Random
    ) -> Iterator[tuple[str, Gold]]:
        """Yield degraded excerpts that cover the text, each with its answer."""
        for excerpt in self.cut(text, scheme, rng):
            yield self.degrade(excerpt, case, rng)

    def degrade(self, excerpt: Excerpt, case: CaseMap, rng: Random) -> tuple[str, Gold]:
        damage = self._draw_damage(rng)
        if self.no_hyphens and rng.random() < self.no_hyphens:
            damage = replace(damage, hyphens=False)
        if self.quotes and rng.random() < self.quotes:
            damage = replace(damage, quotes=True)
        for share, vary in (
            (self.letters, variants.spell_letters),
            (self.digits, variants.spell_digits),
            (self.addresses, variants.spell_addresses),
            (self.assent, variants.add_assent),
            (self.dialogue, variants.quote_speech),
            (self.shortened, variants.shorten_words),
        ):
            if share and case.lang == "en" and rng.random() < share:
                excerpt = vary(excerpt, rng)
                damage = replace(damage, quotes=damage.quotes or vary is variants.quote_speech)
        if self.spoken and rng.random() < self.spoken:
            excerpt = spell_out(excerpt, case.lang, rng, hyphens=not damage.hyphens)
        if self.repeats and rng.random() < self.repeats:
            excerpt = repeat_words(excerpt, case, rng)
        if self.bare_runs and rng.random() < self.bare_runs:
            damage = _draw_bare_run(excerpt, rng) or damage
        if self.misheard and not damage.stops and rng.random() < self.misheard:
            return degrade(mishear(excerpt, rng), damage, case, rng)
        text, gold = degrade(excerpt, damage, case, rng)
        return text, _with_written(gold, excerpt) if case.lang == "en" else gold

    def draw_doubts(
        self, doubts: Doubts, scheme: MarkScheme, case: CaseMap, rng: Random
    ) -> Iterator[tuple[str, Gold]]:
        """Yield those examples of phrases in doubt that go with one other example."""
        while self.doubts and rng.random() < self.doubts:
            if drawn := doubts.draw(scheme, rng):
                yield self._say_doubt(*drawn, case, rng)

    def _say_doubt(
        self, excerpt: Excerpt, kind: Kind, case: CaseMap, rng: Random
    ) -> tuple[str, Gold]:
        damage = replace(self._draw_damage(rng), apostrophes=True, tokenized=False, wrap=0)
        if not damage.stops:
            damage = replace(damage, hyphens=rng.random() < 0.1, dots=0.0)
        if not kind.vary or rng.random() < 0.5:
            excerpt = variants.spell_letters(excerpt, rng)
        excerpt = spell_out(excerpt, case.lang, rng)
        if kind.vary:
            excerpt = kind.vary(excerpt, rng)
        text, gold = degrade(excerpt, damage, case, rng)
        return text, _with_written(gold, excerpt)._replace(only_written=True)

    def cut(self, text: str, scheme: MarkScheme, rng: Random) -> Iterator[Excerpt]:
        length, cuts, singles = self.length, self.cuts, self.singles
        (forms, gaps, labels), starts = whole_excerpt(text, scheme)
        starts[-1] = True
        start = 0
        while start < len(forms):
            roll = rng.random()
            limit = min(start + 2 * length, len(forms))
            if roll < cuts:
                end = min(start + length, limit)
            else:
                is_short = roll < cuts + singles + self.pairs
                end = start if is_short else start + rng.randint(1, length) - 1
                for _ in range(2 if is_short and roll >= cuts + singles else 1):
                    end = min(end + 1, limit)
                    while end < limit and not starts[end]:
                        end += 1
            inner = gaps[start : end + 1]
            if starts[start]:
                inner[0] = opening(inner[0])
            if starts[end] and (roll >= cuts or end == len(forms)):
                inner[-1] = closing(inner[-1])
            yield Excerpt(forms[start:end], inner, labels[start:end])
            start = end

    def _draw_damage(self, rng: Random) -> Damage:
        """Choose at random among the ways in which texts arrive."""
        roll = rng.random()
        if roll < self.all_marks:
            stops = commas = dots = 1.0
        elif roll < self.all_marks + self.some_marks:
            stops, commas, dots = rng.choice([1.0, rng.random()]), rng.random() / 2, rng.random()
        else:
            stops, commas, dots = 0.0, 0.0, float(rng.random() < 0.4)
        capitals = 0.0
        if rng.random() < self.cased:
            # Whoever typed every capital and stop meant the commas too: leave such text alone.
            keeps_all = commas == 1 or (stops < 1 and rng.random() < 0.4)
            capitals = 1.0 if keeps_all else rng.random() * 0.7
        return Damage(
            capitals=capitals,
            stops=stops,
            commas=commas,
            dots=dots,
            last_mark=rng.random() < 0.85,
            line_breaks=rng.random() < (0.85 if commas == 1 else 0.2),
            hyphens=stops > 0 or rng.random() < 0.85,
            apostrophes=rng.random() < 1 - self.no_apostrophes,
            tokenized=commas == 1 and rng.random() < self.tokenized,
            wrap=rng.randint(30, 90) if rng.random() < 0.07 else 0,
        )


def _with_written(gold: Gold, excerpt: Excerpt) -> Gold:
    labels = read_written(excerpt)
    return gold._replace(written=[None if label is None else int(label) for label in labels])


def _draw_bare_run(excerpt: Excerpt, rng: Random) -> Damage | None:
    """Leave some sentences bare amid clean ones, as Whisper does."""
    ends = [i + 1 for i, label in enumerate(excerpt.labels) if label.is_stop]
    if len(ends) < 3:
        return None
    return replace(LOWERCASE, capitals=1, bare_run=range(*sorted(rng.sample(ends, 2))))


def degrade_whole(text: str, damage: Damage, scheme: MarkScheme, case: CaseMap) -> tuple[str, Gold]:
    """Damage all of a clean text, in the same way each time, as scoring needs."""
    return degrade(whole_excerpt(text, scheme)[0], damage, case, Random(0))


def degrade(excerpt: Excerpt, damage: Damage, case: CaseMap, rng: Random) -> tuple[str, Gold]:
    """Return the damaged text of an excerpt, and its answer."""
    forms, gaps, labels = excerpt
    if not damage.apostrophes:
        forms = [_APOSTROPHE.sub("", form) for form in forms]
    first = opening(gaps[0]).lstrip()
    left = [first if damage.commas == 1 else "".join(_kept_quotes(first, damage))]
    offsets = [0]
    size, line_start = len(left[0]), 0
    damages = [BARE if i in damage.bare_run else damage for i in range(len(forms))]
    for form, gap, label, word_damage in zip(forms, gaps[1:], labels, damages, strict=False):
        size += len(form)
        offsets.append(size)
        if len(left) == len(forms):
            kept = _damage_gap(closing(gap), label, word_damage, rng) if damage.last_mark else ""
            gap = kept.rstrip()
        elif gap != " ":
            gap = _damage_gap(gap, label, word_damage, rng)
        if damage.wrap and size - line_start > damage.wrap and gap[-1:] == " " and "\n" not in gap:
            gap, line_start = gap[:-1] + "\n", size
        left.append(gap)
        size += len(gap)
    typed = [
        form if rng.random() < word_damage.capitals else case.lower(form)
        for form, word_damage in zip(forms, damages, strict=True)
    ]
    apostrophes = None
    if not damage.apostrophes:
        found = zip(map(_APOSTROPHE.search, excerpt.forms), forms, offsets[1:], strict=True)
        apostrophes = [end - len(form) + match.start() for match, form, end in found if match]
    gold = Gold(_join(forms, left), offsets, gaps, apostrophes, not damage.hyphens)
    return _join(typed, left), gold


def _join(forms: list[str], gaps: list[str]) -> str:
    return "".join([gap + form for gap, form in zip(gaps, [*forms, ""], strict=True)])


def _damage_gap(gap: str, label: Label, damage: Damage, rng: Random) -> str:
    info = read_gap(gap)
    if info.glued and not info.has_mark:
        return " " if gap == "-" and not damage.hyphens else gap
    if rng.random() >= (damage.stops if label.is_stop else damage.commas):
        closers, openers = _kept_quotes(info.plain, damage)
        dot = "." if label.dot and rng.random() < damage.dots else ""
        gap = dot + closers + _strip_punctuation(info.plain) + openers
    elif damage.tokenized:
        marks = info.plain[label.dot :].replace(" ", "")
        gap = info.plain[: label.dot] + " ".join(["", *marks, ""])
    if info.breaks_line:  # a blank line would give the answer away
        head, _, tail = gap.replace("\r", "\n").partition("\n")
        gap = head + ("\n" if damage.line_breaks else " ") + tail.replace("\n", "")
    return gap


def _kept_quotes(gap: str, damage: Damage) -> tuple[str, str]:
    """Return the quotes that survive before the gap's first space, and after it."""
    sides = [*re.split(r"\s", gap, maxsplit=1), ""] if damage.quotes else ["", ""]
    closers, openers = ("".join(c for c in side if c in DOUBLE_QUOTES) for side in sides[:2])
    return closers, openers


def _strip_punctuation(gap: str) -> str:
    kept = "".join(c for c in gap if c in SPOKEN_SYMBOLS or unicodedata.category(c)[0] != "P")
    return " ".join(["", *kept.split(), ""]) if "\n" not in kept else "\n"
