"""`fillers`: drop "um" and "uh", words that are said twice, and a "you know" that is set off."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from ..text.edits import Edits
from .draft import Draft

_FILLER = re.compile(r"u+[hm]+|e+r+m+")
_DOUBTFUL = frozenset(["er", "ah", "eh"])  # also words, or sounds with a meaning
_ASSENT = frozenset(["huh", "hum", "oh"])  # uh huh, um hum, uh oh
# These are said twice on purpose.
_TWICE = frozenset(
    """had do her very really much many far long no yes yeah bye ha night knock well now
    there never again more over please hear tut blah right okay oh quite too way big little
    good bad thank thanks hello hi sorry come go wait ok yep sure""".split()
)
_SAID_ONCE = frozenset(
    """zero one two three four five six seven eight nine ten twenty thirty forty fifty sixty seventy
    eighty ninety dot""".split()
)
# Twice in a row, each of these may belong to another clause: "I know that that is so".
_ACROSS_CLAUSES = frozenset("that is you it in on to".split())
_MAX_REPEAT = 3  # words


def rewrite(draft: Draft) -> None:
    dropped = {i for i, word in enumerate(draft.words) if _is_filler(draft, i, word)}
    repeats: set[int] = set()
    for _ in range(2):  # one may hide another: "it's been it's it's been"
        gone = dropped | repeats
        repeats.update(_find_repeats(draft, [i for i in range(len(draft.words)) if i not in gone]))
    _drop_runs(draft, dropped | repeats, repeats)


def drop_asides(draft: Draft, restored: Edits) -> bool:
    """Drop each "you know" that has marks on both sides once it is restored. Say if any has."""
    gaps, found = restored.gaps(), set()
    for i in (i for i, pair in enumerate(pairwise(draft.words)) if pair == ("you", "know")):
        before = next(j for j in range(i, -1, -1) if j - 1 not in draft.dropped)
        starts = restored.opens[i] or "," in restored.after[before - 1] + gaps[before]
        is_mark = restored.after[i + 1] == "," or gaps[i + 2].startswith(",")
        if starts and is_mark and len(draft.phrase(i, 2)) == 2:
            found |= {i, i + 1}
    _drop_runs(draft, found, set())
    return bool(found)


def _is_filler(draft: Draft, i: int, word: str) -> bool:
    if i in draft.taken or not (_FILLER.fullmatch(word) or word in _DOUBTFUL):
        return False
    written = draft.edits.source[draft.starts[i] : draft.ends[i]]
    is_name = written.isupper() and not draft.edits.source.isupper()
    is_part = draft.after(i) in _ASSENT or "-" in (draft.gaps[i], draft.gaps[i + 1])
    is_set_off = draft.gaps[i + 1].startswith(",") and (draft.opens(i) or "," in draft.gaps[i])
    is_unit = word == "um" and draft.before(i).isdigit()
    return not (is_name or is_part or is_unit) and (
        word not in _DOUBTFUL or (is_set_off and word == "er")
    )


def _find_repeats(draft: Draft, spoken: list[int]) -> Iterator[int]:
    """Yield the first of two copies of up to three words."""
    words = [draft.words[i] for i in spoken]
    for n in range(len(words)):
        for size in range(_MAX_REPEAT, 0, -1):
            said = words[n : n + size]
            if (
                said == words[n + size : n + 2 * size]
                and len(said) == size
                and _is_slip(draft, spoken[n : n + 2 * size])
            ):
                yield from spoken[n : n + size]
                break


def _is_slip(draft: Draft, both: list[int]) -> bool:
    words, inner = [draft.words[i] for i in both], range(both[0] + 1, both[-1] + 1)
    if any(i in draft.taken for i in both) or any(i in draft.breaks for i in inner):
        return False
    if any(draft.gaps[i].strip() not in ("", ",") or draft.opens(i) for i in inner):
        return False
    if (
        not all(word[0].isalpha() for word in words)
        or _SAID_ONCE.intersection(words)
        or _TWICE.issuperset(words)
    ):
        return False
    if len(words) > 2:
        return (
            any(len(word) > 1 for word in words) and words[1] != "and" and words[0] != "and"
        ) or len(words) > 4
    word, last = words[0], both[-1]
    if len(word) == 1:  # not the letters of "a a a" or "i e e e"
        return (
            word in "ai" and len(draft.before(both[0])) != 1 and len(draft.after(last) or "..") > 1
        ) or word == "i" == draft.after(last)
    is_name = (
        draft.edits.source[draft.starts[last]].isupper()
        and not word.startswith("i'")
        and not draft.edits.source.isupper()
    )
    if word in _ACROSS_CLAUSES:
        return not is_name and not _ends_clause(draft, both[0])
    return not is_name and (
        len(word) < 6 or "'" in word or "," in draft.gaps[last] or last - both[0] > 1
    )


def _ends_clause(draft: Draft, i: int) -> bool:
    """Say whether the first of two like words may be needed by what comes before it."""
    word, before = draft.words[i], draft.before(i)
    needs = {
        "that": "know knew said say says think thought believe believed hope so sure mean means",
        "is": "it this that",
        "you": "thank tell told ask asked to for with give show see if",
        "it": "do did get got like love about with of for make made see saw use",
        "in": "log logged sign signed check checked come came get got move moved",
        "on": "go going goes went move moving put turn work working",
        "to": "want wanted need have going talk talked spoke",
    }
    return before in needs[word].split()


def _drop_runs(draft: Draft, words: set[int], repeats: set[int]) -> None:
    for _, run in groupby(enumerate(sorted(words)), lambda pair: pair[1] - pair[0]):
        found = [i for _, i in run]
        cuts = [
            i
            for i in found[1:]
            if draft.gaps[i].strip() not in ("", ",", ".")
            or "\n" in draft.gaps[i]
            or draft.opens(i)
        ]
        for start, end in pairwise([found[0], *cuts, found[-1] + 1]):
            draft.drop(start, end, keeps_comma=start in repeats)
