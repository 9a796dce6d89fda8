"""Find the models that a `model` and a `lang` argument stand for."""

import locale
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language

from ..models.contract import RestorerModel
from ..models.pretrained import build_pretrained_v1, bundled_names, warn_of_language
from ..pipeline.component import RestorerPipe

_MEND = "Give the folder of a trained pipeline, such as training/model-best"


class Components(NamedTuple):
    """These are a pipeline's language, and the model and config of each of our components."""

    lang: str
    parts: list[tuple[RestorerModel, dict[str, Any]]]


def check_language(lang: str | None) -> str | None:
    """Return spaCy's code for a language tag: "pt" for "pt-BR"."""
    if lang is None:
        return None
    code = re.split("[-_]", lang.strip().lower())[0] if isinstance(lang, str) else ""
    if len(code) == 2 and any(alias.startswith(f"{code}_") for alias in locale.locale_alias):
        return code
    if code.isalpha() and len(code) <= 3 and (found := spacy.util.find_matching_language(code)):
        return found
    raise ValueError(
        f'`lang` must be a language\'s code, such as "de" or "pt-BR"; got {lang!r}. For one that '
        'has no code here, give "xx".'
    )


def load_components(model: str | None, lang: str | None) -> Components:
    """Return the models, ready to use. Each is loaded once in a process."""
    name = _bundled_name(model, lang)
    own_lang, parts = _load_bundled(name) if name else _load_saved(model)
    if lang not in (None, own_lang):
        for own, _ in parts:
            warn_of_language(own, lang, model or "The model")
    return Components(lang or own_lang, parts)


def load_pipeline(model: str | None, lang: str | None = None, **settings: Any) -> Language:
    """Return a new pipeline of the models, with these settings for each that restores marks."""
    if name := _bundled_name(model, lang):
        own = build_pretrained_v1(name)
        nlp = spacy.blank(lang or own.lang)
        config = {"model": {"name": name}, **(settings if own.restores_marks else {})}
        nlp.add_pipe(_factory(own), config=config)
        return nlp
    if not _is_pipeline(name := str(model)):
        raise ValueError(
            f"{name} is not a spaCy pipeline. {_MEND}, or one of {', '.join(bundled_names())}."
        )
    nlp = spacy.load(name)
    if not (pipes := restorers(nlp)):
        raise ValueError(f"{name} has neither a truecaser nor a punct_restorer. {_MEND}.")
    changes = {pipe.name: settings for pipe in pipes if pipe.restorer.options.punct and settings}
    if changes or lang not in (None, nlp.lang):
        return spacy.load(name, config={"components": changes, "nlp": {"lang": lang or nlp.lang}})
    return nlp


def restorers(nlp: Language) -> list[RestorerPipe]:
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, RestorerPipe)]


def read_pipeline(nlp: Language) -> Components:
    configs = nlp.config.interpolate()["components"]
    return Components(nlp.lang or "", [(p.model, configs[p.name]) for p in restorers(nlp)])


@cache
def _load_saved(path: str) -> Components:
    return read_pipeline(load_pipeline(path))


@cache
def _load_bundled(name: str) -> Components:
    model = build_pretrained_v1(name)  # with no pipeline, whose tokenizer would go unused
    model.load_encoder()
    return Components(model.lang, [(model, {"factory": _factory(model)})])


def _bundled_name(model: str | None, lang: str | None) -> str:
    """Return the bundled model that is meant, if any. A pipeline of the same name comes first."""
    if model is None:
        return "en" if lang in (None, "en") else "xx_trf"
    return model if model in bundled_names() and not _is_pipeline(model) else ""


def _factory(model: RestorerModel) -> str:
    return "punct_restorer" if model.restores_marks else "truecaser"


def _is_pipeline(name: str) -> bool:
    return Path(name, "config.cfg").is_file() or spacy.util.is_package(name)
