"""The options of a restorer. The components, the functions and the command all use this form."""

import locale
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from spacy.util import find_matching_language, registry

from .text.languages import AUTO, MULTILINGUAL, split_tag
from .text.terms import check_terms

Overwrite = bool | Literal["auto"]
STYLES = ("prose", "name")


# For each option that needs no more: the types that it takes, any other values, and how to say so.
_SWITCH = bool, (), "true or false"
_CHECKS: dict[str, tuple[Any, tuple[str, ...], str]] = {
    **dict.fromkeys(("case", "punct", "apostrophes"), _SWITCH),
    "model": (str | Path | None, (), "a name or a path"),
    "overwrite": (bool | None, ("auto",), 'true, false or "auto"'),
    "marks": (str | None, (), 'a string, such as ",.?!"'),
    "style": (type(None), STYLES, '"prose" or "name"'),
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
    style (str | None): With "name", a text is a name or an address, and gets no marks.
    threads (int | None): The threads that share an encoder's work. The default is one for each
        core, and one in a worker process.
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

    def __post_init__(self) -> None:
        for name, (kind, others, wanted) in _CHECKS.items():
            if not isinstance(value := getattr(self, name), kind) and value not in others:
                raise ValueError(f"`{name}` must be {wanted}; got {value!r}.")
        if self.threads is not None and (type(self.threads) is not int or self.threads < 1):
            raise ValueError(f"`threads` must be an integer, 1 or more; got {self.threads!r}.")
        # In one spelling each, so that options can be the key of a cache.
        for name in ("terms", "hints"):
            object.__setattr__(self, name, check_terms(getattr(self, name), name))
        object.__setattr__(self, "lang", check_language(self.lang))
        if self.model is not None:
            is_folder = Path(self.model, "config.cfg").is_file()
            model = Path(self.model).absolute() if is_folder else self.model
            object.__setattr__(self, "model", str(model))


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
