"""Read English number words. Each function takes all of the words it is given, or returns None."""

import re
from collections.abc import Sequence

DIGITS = {
    word: n for n, word in enumerate("zero one two three four five six seven eight nine".split())
}
ZEROS = ("oh", "o", "nought")
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
TENS = {
    word: 10 * n
    for n, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
SMALL = DIGITS | {word: n for n, word in enumerate(_TEENS, 10)} | TENS
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_IRREGULAR = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
# The cardinal of each ordinal.
ORDINALS = {
    _IRREGULAR.get(word) or re.sub("y$", "ie", word) + "th": word
    for word in SMALL
    if word != "zero"
}


def cardinal(words: Sequence[str], below: float = float("inf")) -> int | None:
    """Read "a hundred and five", "twelve hundred" or "two million forty thousand"."""
    for name, scale in SCALES.items():
        if name in words:
            i = words.index(name)
            rest = words[i + 1 + (words[i + 1 : i + 2] == ["and"] and len(words) > i + 2) :]
            count = (
                1 if words[:i] == ["a"] else cardinal(words[:i], 100 if scale == 100 else 10_000)
            )
            more = cardinal(rest, scale) if rest else 0
            if not count or more is None or (rest and not more) or count * scale >= below:
                return None
            return count * scale + more
    values = [SMALL.get(word, -1) for word in words]
    is_pair = len(words) == 2 and words[0] in TENS and 0 < values[1] < 10
    return sum(values) if is_pair or (len(words) == 1 and values[0] >= 0) else None


def digits(words: Sequence[str]) -> str | None:
    """Read "five oh five"."""
    values = [0 if word in ZEROS else DIGITS.get(word) for word in words]
    return "".join(map(str, values)) if words and None not in values else None


def pair(words: Sequence[str]) -> int | None:
    """Read the last two digits of a year or a time: "oh five", or "forty seven"."""
    if len(words) == 2 and words[0] in ZEROS:
        return DIGITS.get(words[1]) or None
    value = cardinal(words, 100)
    return value if value and value >= 10 else None


def amount(words: Sequence[str]) -> str | None:
    """Write a cardinal or a decimal as a newspaper does: "1,250", "0.5", "2.5 million"."""
    if (
        words[-1] in SCALES
        and SCALES[words[-1]] >= 10**6
        and words[:-1] != ["a"]
        and len(words) > 1
    ):
        is_plain = all(SCALES.get(word, 0) < 10**6 for word in words[:-1])
        if is_plain and (head := amount(words[:-1])):
            return f"{head} {words[-1]}"
    if words[-1] == "thousand" and "point" in words and (head := amount(words[:-1])):
        return f"{head} thousand"
    if words[-3:] == ["and", "a", "half"]:
        whole = cardinal(words[:-3], 1000)
        return f"{whole}.5" if whole else None
    if "point" in words:
        i = words.index("point")
        whole = 0 if " ".join(words[:i]) in ("", *ZEROS) else cardinal(words[:i])
        decimals = digits(words[i + 1 :]) or pair(words[i + 1 :])
        return f"{whole:,}.{decimals}" if whole is not None and decimals else None
    if (value := cardinal(words)) is None:
        return None
    return (
        f"1 {words[-1]}" if value >= 10**6 and words[0] == "a" and len(words) == 2 else f"{value:,}"
    )
