"""Each language's lists and conventions, apart from the rules that use them."""

from . import de, en, es, fr, it, nl, pt
from .language import Language

_FULL_WIDTH = dict(zip(",.?!:;", "，。？！：；", strict=True))
_ARABIC = {",": "،", "?": "؟", ";": "؛"}
# A language that only spells its marks in its own way needs no file.
LANGUAGES = {
    "de": de.GERMAN,
    "en": en.ENGLISH,
    "es": es.SPANISH,
    "fr": fr.FRENCH,
    "fr-CA": fr.CANADIAN,
    "it": it.ITALIAN,
    "nl": nl.DUTCH,
    "pt": pt.PORTUGUESE,
    "ast": Language(inverts=True),
    "zh": Language(marks=_FULL_WIDTH),
    "ja": Language(marks=_FULL_WIDTH | {",": "、"}),
    "el": Language(marks={"?": ";"}),
    "hy": Language(marks={".": "։", "?": "։"}),  # its question mark goes inside a word
    "ur": Language(marks=_ARABIC | {".": "۔"}),
    **dict.fromkeys(("ar", "fa"), Language(marks=_ARABIC)),
    **dict.fromkeys(("bn", "hi", "ne", "pa"), Language(marks={".": "।"})),
}
# Where no language is known, the marks are those of the commonest in the text's script.
BY_SCRIPT = {
    "ARABIC": "ar",
    "ARMENIAN": "hy",
    "BENGALI": "bn",
    "DEVANAGARI": "hi",
    "GREEK": "el",
    "GURMUKHI": "pa",
}


def language(code: str | None) -> Language:
    """Return a language's tables. A text that states none is taken to be English."""
    return LANGUAGES.get(code or "en") or Language()
