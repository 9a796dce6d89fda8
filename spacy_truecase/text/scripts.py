"""Tell which alphabet a word is written in."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping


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
