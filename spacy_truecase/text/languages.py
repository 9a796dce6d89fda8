"""List what each language does in its own way, in case and in marks."""

from collections.abc import Sequence

MULTILINGUAL = "xx"  # spaCy's code for a pipeline of no one language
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
    "el": {"?": ";"},
    "hy": {".": "։", "?": "։"},  # its question mark goes inside a word
    "ur": {",": "،", ".": "۔", "?": "؟"},
    **{lang: {",": "،", "?": "؟"} for lang in ("ar", "fa")},
    **{lang: {".": "।"} for lang in ("bn", "hi", "ne", "pa")},
}

# Before these, "'s" is a Dutch word of its own, and no possessive that a tokeniser has detached.
DUTCH_GENITIVES = "avonds|ochtends|morgens|middags|nachts|zomers|werelds|[a-z]{3,6}dags"
_DUTCH_CLITICS = frozenset("kmnrst")


def find_dutch_clitics(words: Sequence[str], gaps: Sequence[str]) -> list[int]:
    """Find the likes of 's and 't, which leave a sentence's capital to the word after them."""
    return [
        i
        for i, word in enumerate(words[:-1])
        if word in _DUTCH_CLITICS and gaps[i].endswith(("'", "’"))
    ]
