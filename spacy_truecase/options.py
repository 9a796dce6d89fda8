"""The options of a restorer. The components, the functions and the command all use this form."""

import locale
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, Literal

from spacy.util import find_matching_language, registry

from .text.languages import AUTO, MULTILINGUAL, split_tag
from .text.terms import check_terms

Overwrite = bool | Literal["auto"]
FIELD_STYLES = ("name", "headline")  # such a text is no prose, and gets no marks
STYLES = ("prose", *FIELD_STYLES)
REWRITES = ("numbers", "acronyms", "hyphens", "fillers", "spoken_marks")


# For each option that needs no more: the types that it takes, any other values, and how to say so.
_SWITCH = bool, (), "true or false"
_CHECKS: dict[str, tuple[Any, tuple[str, ...], str]] = {
    **dict.fromkeys(("case", "punct", "apostrophes", "repunctuate"), _SWITCH),
    "model": (str | Path | None, (), "a name or a path"),
    "overwrite": (bool | None, ("auto",), 'true, false or "auto"'),
    "marks": (str | None, (), 'a string, such as ",.?!"'),
    "style": (type(None), STYLES, '"prose", "name" or "headline"'),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    """What to restore, and with which model.

    case (bool): Whether to restore capitals.
    punct (bool): Whether to restore marks.
    terms (Sequence[str]): Words and phrases that always get exactly this case, and no mark inside.
    model (str | Path | None): A bundled model, such as "en", or a saved pipeline. By default the
        language chooses.
    lang (str | None): The language's code, or "auto" to detect that of each text.
    overwrite (bool | str | None): False keeps typed capitals, and True decides every letter. The
        default is a pipeline's own setting, or else "auto": False but in ALL CAPS and Title Case.
    hints (Sequence[str]): Words and phrases that are likely in this case, where the context allows.
    marks (str | None): The marks that may be added. The default is the model's usual ones.
    apostrophes (bool): Whether to restore apostrophes too.
    style (str | None): With "name", a text is a name or an address. With "headline", it is in
        Title Case. Neither gets marks.
    threads (int | None): The threads that share an encoder's work. The default is one for each
        core, and one in a worker process.
    repunctuate (bool): Whether typed commas and stops are only evidence, and may go or change.
    rewrite (Sequence[str] | str): What to turn from spoken into written English: any of "numbers",
        "acronyms", "hyphens", "fillers" and "spoken_marks", or "all" for those of the first four
        that the model can do.
    replace (Mapping[str, str] | None): Phrases, each with the spelling to put in its place.
    digits_from (int | None): The least plain count that `rewrite` puts in digits; by default 10.
    disable (Sequence[str]): The names of rules to leave out, such as "units".
    min_prob (float | None): Make only the changes that are at least this likely to be right.
    protect (Sequence[str]): Regular expressions. What one matches stays as it is.
    """

    case: bool = True
    punct: bool = True
    terms: Sequence[str] = ()
    model: str | Path | None = None
    lang: str | None = None
    overwrite: Overwrite | None = None
    hints: Sequence[str] = ()
    marks: str | None = None
    apostrophes: bool = False
    style: str | None = None
    threads: int | None = None
    repunctuate: bool = False
    rewrite: Sequence[str] | str = ()
    replace: Any = None  # kept as a tuple of pairs
    digits_from: int | None = None
    disable: Sequence[str] = ()
    min_prob: float | None = None
    protect: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name, (kind, others, wanted) in _CHECKS.items():
            if not isinstance(value := getattr(self, name), kind) and value not in others:
                raise ValueError(f"`{name}` must be {wanted}; got {value!r}.")
        for name, least in (("threads", 1), ("digits_from", 0)):
            value = getattr(self, name)
            if value is not None and (type(value) is not int or value < least):
                raise ValueError(f"`{name}` must be an integer, {least} or more; got {value!r}.")
        prob = 0 if self.min_prob is None else self.min_prob
        if isinstance(prob, bool) or not isinstance(prob, Real) or not 0 <= float(prob) <= 1:
            raise ValueError(f"`min_prob` must be a number from 0 to 1; got {prob!r}.")
        # In one spelling each, so that options can be the key of a cache.
        for name in ("terms", "hints", "disable"):
            object.__setattr__(self, name, check_terms(getattr(self, name), name))
        object.__setattr__(self, "lang", check_language(self.lang))
        object.__setattr__(self, "rewrite", _check_rewrite(self.rewrite, self.lang))
        object.__setattr__(self, "replace", _check_replace(self.replace))
        object.__setattr__(self, "protect", _check_patterns(self.protect))
        if self.repunctuate and not self.punct:
            raise ValueError("`repunctuate` restores marks, which are turned off. Leave one out.")
        if self.model is not None:
            is_folder = Path(self.model, "config.cfg").is_file()
            model = Path(self.model).absolute() if is_folder else self.model
            object.__setattr__(self, "model", str(model))

    @property
    def rewrites(self) -> bool:
        """Say whether words may change."""
        return bool(self.rewrite or self.replace)

    def asks_for(self, name: str) -> bool:
        """Say whether `rewrite` has one of `REWRITES`, by name or as a part of "all"."""
        return name in self.rewrite or ("all" in self.rewrite and name != "spoken_marks")

    def find_protected(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the offsets of what `protect` matches."""
        matches = (match for pattern in self.protect for match in re.finditer(pattern, text))
        return (match.span() for match in matches if match[0])


def _check_patterns(patterns: Any) -> tuple[Any, ...]:
    if not isinstance(patterns, list | tuple):
        raise ValueError(f"`protect` must be a list of regular expressions; got {patterns!r}.")
    for pattern in patterns:
        try:
            re.search(pattern, "")
        except (re.error, TypeError, OverflowError) as error:
            raise ValueError(
                f"`protect` has {pattern!r}, which is no regular expression ({error}). Put a "
                "backslash before a sign that stands for itself."
            ) from None
    return tuple(patterns)


def _check_rewrite(names: object, lang: str | None) -> tuple[str, ...]:
    listed = [names] if isinstance(names, str) else names or ()
    if not isinstance(listed, Collection) or any(name not in (*REWRITES, "all") for name in listed):
        raise ValueError(f'`rewrite` must be "all", or a list of {REWRITES}; got {names!r}.')
    if listed and lang not in (None, "en", AUTO):
        raise ValueError(
            f"`rewrite` is for English, and the text is in {lang!r}. Leave it out. `replace` works "
            "in any language."
        )
    return tuple(name for name in ("all", *REWRITES) if name in listed)


def _check_replace(phrases: Any) -> tuple[tuple[str, str], ...]:
    pairs = tuple(phrases.items()) if isinstance(phrases, Mapping) else phrases or ()
    if not isinstance(pairs, tuple) or not all(
        isinstance(pair, tuple) and list(map(type, pair)) == [str, str] for pair in pairs
    ):
        raise ValueError(
            f'`replace` must be a mapping of strings, such as {{"gear four": "Gear4"}}; got '
            f"{phrases!r}."
        )
    return pairs


def check_language(lang: str | None) -> str | None:
    """Return spaCy's code for a language tag, with the one region that matters: "pt", "fr-CA"."""
    if lang is None:
        return None
    if isinstance(lang, str) and lang in registry.languages:  # a user may register their own
        return lang
    code, name = split_tag(lang if isinstance(lang, str) and lang.strip()[:1].isalpha() else "")
    is_known = code and any(alias.startswith(f"{name}_") for alias in locale.locale_alias)
    if is_known or name in (AUTO, MULTILINGUAL):
        return code or name
    if 0 < len(name) <= 3 and (found := find_matching_language(name)):
        return found
    raise ValueError(
        f'`lang` must be a language\'s code, such as "de" or "pt-BR", or "auto"; got {lang!r}. For '
        'one that has no code here, give "xx".'
    )
