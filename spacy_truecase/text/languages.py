"""List what each language does in its own way, in case and in marks."""

import re
from collections.abc import Iterator, Sequence

from .scripts import KANA, UNSPACED

MULTILINGUAL = "xx"  # spaCy's code for a pipeline of no one language
AUTO = "auto"  # in place of a code: the language of each text is to be detected
# A multilingual model takes its abbreviations and its sentence starters from these.
WESTERN_LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt")

# None of these is a common word in another of those languages. Initials need no entry.
ABBREVIATIONS = (
    "Dr Prof St etc vs Jr Sr Mr Mrs Ms Inc Ltd Co "
    "Abs Nr Hr bzw ca usw vgl evtl ggf inkl sog Mio Mrd Chr "
    "Sra Srta Sres Sras Dra Ud Uds Vd Vds Dña pág núm EE UU Av "
    "MM av apr cf "
    "Sig sig Dott dott prof ecc pag "
    "dhr mevr dr drs mr enz bv bijv blz nr"
).split()
# In its language, each of these is always written so, and its sentence goes on after it.
_IBERIAN_TITLES = ("Sr.", "Sra.", "Srta.", "Sras.", "Dr.", "Dra.")
SURE_ABBREVIATIONS = {
    "de": (
        "z. B.",
        "d. h.",
        "u. a.",
        "bzw.",
        "ca.",
        "evtl.",
        "ggf.",
        "inkl.",
        "sog.",
        "Dr.",
        "Nr.",
    ),
    "es": (*_IBERIAN_TITLES, "Sres.", "Dña.", "núm.", "pág."),
    "fr": ("cf.",),
    "it": ("dott.", "pag.", "sig."),
    "nl": ("bijv.", "blz.", "dhr.", "drs.", "mevr."),
    "pt": (*_IBERIAN_TITLES, "pág."),
}
# German and many more write "3. Oktober".
ORDINALS = tuple(map(str, range(1, 32)))
# These follow such a number, and are stop words in some other language.
NOT_STARTERS = frozenset(["mai", "mal", "tag", "grad"])

# An elided word in these takes no capital from the name after it: l'Europe, dell'ONU.
ELIDING_LANGUAGES = ("fr", "it", "ca", "oc", MULTILINGUAL)
# These open a question with ¿, and an exclamation with ¡.
INVERTING_LANGUAGES = ("es", "ast")
MARK_SPELLINGS = {
    "fr": {mark: "\u00a0" + mark for mark in "?!:;"},
    "fr-CA": {":": "\u00a0:"},
    "zh": dict(zip(",.?!:;", "，。？！：；", strict=True)),
    "ja": dict(zip(",.?!:;", "、。？！：；", strict=True)),
    "el": {"?": ";"},
    "hy": {".": "։", "?": "։"},  # its question mark goes inside a word
    "ur": {",": "،", ".": "۔", "?": "؟"},
    **{lang: {",": "،", "?": "؟"} for lang in ("ar", "fa")},
    **{lang: {".": "।"} for lang in ("bn", "hi", "ne", "pa")},
}

# The other names of the languages that have a model or conventions of their own.
_NAMES = {
    name: code
    for code, *names in map(
        str.split,
        """en english eng; de german deu ger; es spanish castilian spa; fr french fra fre;
        it italian ita; nl dutch flemish nld dut; pt portuguese por; ca catalan valencian cat;
        oc occitan; el greek ell gre; tr turkish tur; az azerbaijani aze; hy armenian hye;
        ur urdu urd; ar arabic ara; fa persian fas; bn bengali ben; hi hindi hin; ne nepali nep;
        pa punjabi panjabi pan; zh chinese mandarin cantonese cmn yue zho chi; ja japanese jpn;
        ast ast""".split(";"),
    )
    for name in names
}

# Before these, "'s" is a Dutch word of its own, and no possessive that a tokeniser has detached.
DUTCH_GENITIVES = "avonds|ochtends|morgens|middags|nachts|zomers|werelds|[a-z]{3,6}dags"
_DUTCH_CLITICS = frozenset("kmnrst")


def stated_language(stated: object) -> str | None:
    """Return the code for a language as a file states it: "de-DE", "<|de|>" or "german"."""
    words = re.findall("[a-z]+", stated.lower()) if isinstance(stated, str) else []
    if not words or words[0] in ("auto", "und", "unknown", "none", "null", "nospeech"):
        return None
    if words[0] == "fr" and "ca" in words:
        return "fr-CA"
    return words[0] if len(words[0]) == 2 else _NAMES.get(words[0], MULTILINGUAL)


def mark_spellings(lang: str, text: str) -> dict[str, str]:
    """Return how the language writes each mark. With no language, the script may still show it."""
    if (
        lang == MULTILINGUAL
        and not text.isascii()
        and len(UNSPACED.findall(text)) > text.count(" ")
    ):
        lang = "ja" if KANA.search(text) else "zh"
    return MARK_SPELLINGS.get(lang, {})


def find_abbreviations(words: list[str], gaps: list[str], lang: str) -> Iterator[tuple[int, str]]:
    """Yield each word of "Sra." and "z. B.", with its form. Many are too rare to be learned."""
    for abbreviation in SURE_ABBREVIATIONS.get(lang, ()):
        parts = abbreviation.replace(".", "").split()
        lowered = list(map(str.lower, parts))
        for start in (i for i, word in enumerate(words) if word == lowered[0]):
            end = start + len(parts)
            goes_on = end < len(words) and all(g in (" ", ". ") for g in gaps[start + 1 : end + 1])
            if goes_on and words[start:end] == lowered:
                yield from enumerate(parts, start)


def find_dutch_clitics(words: Sequence[str], gaps: Sequence[str]) -> list[int]:
    """Find the likes of 's and 't, which leave a sentence's capital to the word after them."""
    return [
        i
        for i, word in enumerate(words[:-1])
        if word in _DUTCH_CLITICS and gaps[i].endswith(("'", "’"))
    ]
