"""Tell which alphabet a word is written in."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping

_SAMPLE = 1000  # characters
_MIN_LETTERS = 6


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
