"""Find the models that some options stand for, each with the decoder that applies it."""

from dataclasses import replace
from functools import cache
from typing import Any

import spacy
from spacy.language import Language

from ..decoding.decoder import Decoder
from ..models.contract import RestorerModel
from ..models.locks import LOADING
from ..models.pretrained import bundled_names, default_name, load_bundled, warn_of_language
from ..options import FIELD_STYLES, Options
from ..pipeline.component import RestorerPipe, is_pipeline, restorers

Component = tuple[RestorerModel, Decoder]

_REMEDY = "Give the folder of a trained pipeline, such as training/model-best"


def load_components(options: Options) -> list[Component]:
    """Return what restores a text, in order. Each model is loaded once in a process."""
    name = bundled_name(options)
    with LOADING:
        saved = _bundled_components(name) if name else _saved_components(options.model)
    # One component restores the apostrophes: the last that can.
    able = [model for model, _ in saved if model.scheme.apostrophes] or [saved[-1][0]]
    # One rewrites for all: the first that can tell what a phrase means.
    rewriter = next((model for model, _ in saved if model.scheme.written), saved[0][0])
    if options.repunctuate and not any(defaults.punct for _, defaults in saved):
        raise ValueError(f"{options.model} restores no marks. Leave out `repunctuate`, or `model`.")
    components = []
    for model, defaults in saved:
        if options.lang not in (None, defaults.lang):
            warn_of_language(model, options.lang, str(options.model))
        asked = replace(options, apostrophes=options.apostrophes and model is able[-1])
        if model is not rewriter:
            asked = replace(asked, rewrite=(), replace=None)
        decoder = Decoder(_overlay(asked, defaults))
        decoder.scheme(model)  # which fails now if the model lacks what is asked for
        components.append((model, decoder))
    return components


def load_pipeline(options: Options, **settings: Any) -> Language:
    """Return a new pipeline of the models, with these settings for each that restores marks."""
    lang = options.lang and options.lang.partition("-")[0]
    if name := bundled_name(options):
        model = load_bundled(name)
        nlp = spacy.blank(lang or model.lang)
        config = {"model": {"name": name}, **(settings if model.restores_marks else {})}
        nlp.add_pipe("punct_restorer" if model.restores_marks else "truecaser", config=config)
        return nlp
    if not is_pipeline(name := str(options.model)):
        raise ValueError(
            f"{name} is not a spaCy pipeline. {_REMEDY}, or one of {', '.join(bundled_names())}."
        )
    nlp = spacy.load(name)
    if not (pipes := active_restorers(nlp)):
        raise ValueError(f"{name} has neither a truecaser nor a punct_restorer. {_REMEDY}.")
    changes = {pipe.name: settings for pipe in pipes if pipe.options.punct and settings}
    if changes or lang not in (None, nlp.lang):
        return spacy.load(name, config={"components": changes, "nlp": {"lang": lang or nlp.lang}})
    return nlp


def active_restorers(nlp: Language) -> list[RestorerPipe]:
    return [pipe for name, pipe in restorers(nlp).items() if name not in nlp.disabled]


def bundled_name(options: Options) -> str:
    """Return the bundled model that is meant, if any. A pipeline of the same name comes first."""
    if options.model is None:
        needs_marks = options.punct and options.style not in FIELD_STYLES
        return default_name(options.lang, marks=needs_marks or bool(options.rewrite))
    name = str(options.model)
    return name if name in bundled_names() and not is_pipeline(name) else ""


@cache
def _saved_components(path: str) -> list[tuple[RestorerModel, Options]]:
    return [
        (pipe.model, pipe.options) for pipe in active_restorers(load_pipeline(Options(model=path)))
    ]


@cache
def _bundled_components(name: str) -> list[tuple[RestorerModel, Options]]:
    model = load_bundled(name)  # with no pipeline, whose tokenizer would go unused
    return [(model, Options(lang=model.lang, punct=model.restores_marks))]


def _overlay(asked: Options, saved: Options) -> Options:
    """Lay a caller's options over those that a component was saved with."""
    given = {name: value for name, value in vars(asked).items() if value is not None}
    punct = asked.punct and saved.punct
    changes: dict[str, Any] = {
        "case": asked.case and saved.case,
        "punct": punct,
        "terms": [*saved.terms, *asked.terms],
        "hints": [*saved.hints, *asked.hints],
        "disable": [*saved.disable, *asked.disable],
        "protect": [*saved.protect, *asked.protect],
        "marks": asked.marks if punct and asked.marks is not None else saved.marks,
        "apostrophes": asked.apostrophes or saved.apostrophes,
        "repunctuate": punct and (asked.repunctuate or saved.repunctuate),
        "rewrite": asked.rewrite or saved.rewrite,
        "replace": (*saved.replace, *asked.replace),
    }
    return replace(saved, **given | changes)
