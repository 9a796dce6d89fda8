"""The codes of languages, and what splitting words and mapping case must know of some."""

import re

MULTILINGUAL = "xx"  # spaCy's code for a pipeline of no one language
AUTO = "auto"  # in place of a code: the language of each text is to be detected
# An elided word in these takes no capital from the name after it: l'Europe, dell'ONU.
ELIDING_LANGUAGES = ("fr", "it", "ca", "oc", MULTILINGUAL)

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

DETERMINERS = frozenset("a an the this that my your our their his her its".split())  # English

# Before these, "'s" is a Dutch word of its own, and no possessive that a tokeniser has detached.
DUTCH_GENITIVES = "avonds|ochtends|morgens|middags|nachts|zomers|werelds|[a-z]{3,6}dags"


def stated_language(stated: object) -> str | None:
    """Return the code for a language as a file states it: "de-DE", "<|de|>" or "german"."""
    code, name = split_tag(stated if isinstance(stated, str) else "")
    if not name or name in ("auto", "und", "unknown", "none", "null", "nospeech"):
        return None
    return code or _NAMES.get(name, MULTILINGUAL)


def split_tag(tag: str) -> tuple[str, str]:
    """Return a tag's code of two letters, with the one region that matters, and its first word."""
    name, *rest = re.findall("[a-z]+", tag.lower()) or [""]
    return "fr-CA" if name == "fr" and "ca" in rest else name * (len(name) == 2), name
