"""Tell which alphabet a word is written in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

_SAMPLE = 1000  # characters
_MIN_LETTERS = 6
# Accents, and the vowel signs of Indic scripts. Those above U+2000 mostly belong to emoji.
COMBINING = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]")
# A character of Chinese or Japanese, which have no spaces, with any signs that it bears.
UNSPACED = re.compile(
    "[\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af]"
    "[\u3099\u309a\uff9e\uff9f\ufe00-\ufe0f\U000e0100-\U000e01ef]*"
)
_OPENING = re.compile(r"[「『（《〈【〔“‘(\[]*$")


def script_of(letter: str) -> str:
    """Return the first word of the letter's Unicode name, such as "LATIN" or "CYRILLIC"."""
    return unicodedata.name(letter, "").partition(" ")[0]


def main_scripts(frequencies: Mapping[str, int]) -> list[str]:
    """Return the scripts in which at least one word in a hundred begins."""
    counts: Counter[str] = Counter()
    for word, count in frequencies.items():
        if word[0].isalpha():
            counts[script_of(word[0])] += count
    return sorted(script for script, count in counts.items() if count >= counts.total() / 100)


def is_foreign(word: str, scripts: Collection[str]) -> bool:
    """Say whether the word begins with a letter of some other script."""
    return word[0].isalpha() and script_of(word[0]) not in scripts


def foreign_script(text: str, scripts: Collection[str]) -> str:
    """Return the script of a text that is plainly in none of these, or else an empty string."""
    if not scripts or (text.isascii() and "LATIN" in scripts):
        return ""
    counts = Counter(map(script_of, filter(str.isalpha, text[:_SAMPLE])))
    others = Counter({script: n for script, n in counts.items() if script not in scripts})
    is_plain = others.total() >= max(_MIN_LETTERS, counts.total() * 2 / 3)
    return others.most_common(1)[0][0] if is_plain else ""


def is_unspaced(before: str, after: str) -> bool:
    """Say whether two texts meet at a character of Chinese or Japanese, and so need no space."""
    return bool(UNSPACED.match(before[-1:]) or UNSPACED.match(after))


def space_gaps(gaps: list[str], text: str, starts: Sequence[int]) -> list[str]:
    """Put a space in each gap beside such a character, since a mark may go there."""
    if not text.isascii() and UNSPACED.search(text):
        for i, gap in enumerate(gaps[1:-1], 1):
            meets = UNSPACED.match(text, starts[i - 1]) or UNSPACED.match(text, starts[i])
            if meets and len(gap) < 100 and gap not in ("・", "·") and gap.split() in ([], [gap]):
                cut = min(match.start() for match in _OPENING.finditer(gap))
                gaps[i] = gap if gap.isspace() else f"{gap[:cut]} {gap[cut:]}"
    return gaps
