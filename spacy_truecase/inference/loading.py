"""Find the models that some options stand for, each with the decoder that applies it."""

import os
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..decoding.decoder import Decoder
from ..models.contract import RestorerModel
from ..models.pretrained import bundled_names, default_name, load_bundled, warn_of_language
from ..options import Options
from ..pipeline.component import RestorerPipe
from ..text.chunks import Chunk
from ..text.edits import Edits

Component = tuple[RestorerModel, Decoder]

_REMEDY = "Give the folder of a trained pipeline, such as training/model-best"
_LOADING = threading.Lock()  # threads that start together wait for one load
if hasattr(os, "register_at_fork"):  # a child must not inherit the lock while it is held
    os.register_at_fork(
        before=_LOADING.acquire, after_in_parent=_LOADING.release, after_in_child=_LOADING.release
    )


def load_components(options: Options) -> list[Component]:
    """Return what restores a text, in order. Each model is loaded once in a process."""
    name = bundled_name(options)
    with _LOADING:
        saved = _bundled_components(name) if name else _saved_components(options.model)
    # One component restores the apostrophes: the last that can.
    able = [model for model, _ in saved if model.scheme.apostrophes] or [saved[-1][0]]
    components = []
    for model, defaults in saved:
        if options.lang not in (None, defaults.lang):
            warn_of_language(model, options.lang, str(options.model))
        asked = replace(options, apostrophes=options.apostrophes and model is able[-1])
        decoder = Decoder(_overlay(asked, defaults))
        decoder.scheme(model)  # which fails now if the model lacks what is asked for
        components.append((model, decoder))
    return components


def apply_components(components: Sequence[Component], chunks: Sequence[Chunk]) -> list[Edits]:
    """Return the edits of each chunk's whole text, context included."""
    texts = [Edits.blank(chunk.text) for chunk in chunks]
    for model, decoder in components:
        texts = decoder(model, texts, [chunk.context for chunk in chunks])
    return texts


def load_pipeline(options: Options, **settings: Any) -> Language:
    """Return a new pipeline of the models, with these settings for each that restores marks."""
    lang = options.lang and options.lang.partition("-")[0]
    if name := bundled_name(options):
        model = load_bundled(name)
        nlp = spacy.blank(lang or model.lang)
        config = {"model": {"name": name}, **(settings if model.restores_marks else {})}
        nlp.add_pipe("punct_restorer" if model.restores_marks else "truecaser", config=config)
        return nlp
    if not _is_pipeline(name := str(options.model)):
        raise ValueError(
            f"{name} is not a spaCy pipeline. {_REMEDY}, or one of {', '.join(bundled_names())}."
        )
    nlp = spacy.load(name)
    if not (pipes := restorers(nlp)):
        raise ValueError(f"{name} has neither a truecaser nor a punct_restorer. {_REMEDY}.")
    changes = {pipe.name: settings for pipe in pipes if pipe.options.punct and settings}
    if changes or lang not in (None, nlp.lang):
        return spacy.load(name, config={"components": changes, "nlp": {"lang": lang or nlp.lang}})
    return nlp


def restorers(nlp: Language) -> list[RestorerPipe]:
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, RestorerPipe)]


def bundled_name(options: Options) -> str:
    """Return the bundled model that is meant, if any. A pipeline of the same name comes first."""
    if options.model is None:
        return default_name(options.lang, marks=options.punct and options.style != "name")
    name = str(options.model)
    return name if name in bundled_names() and not _is_pipeline(name) else ""


@cache
def _saved_components(path: str) -> list[tuple[RestorerModel, Options]]:
    return [(pipe.model, pipe.options) for pipe in restorers(load_pipeline(Options(model=path)))]


@cache
def _bundled_components(name: str) -> list[tuple[RestorerModel, Options]]:
    model = load_bundled(name)  # with no pipeline, whose tokenizer would go unused
    return [(model, Options(lang=model.lang, punct=model.restores_marks))]


def _is_pipeline(name: str) -> bool:
    return Path(name, "config.cfg").is_file() or spacy.util.is_package(name)


def _overlay(asked: Options, saved: Options) -> Options:
    """Lay a caller's options over those that a component was saved with."""
    given = {name: value for name, value in vars(asked).items() if value is not None}
    punct = asked.punct and saved.punct
    return replace(
        replace(saved, **given),
        case=asked.case and saved.case,
        punct=punct,
        terms=[*saved.terms, *asked.terms],
        hints=[*saved.hints, *asked.hints],
        marks=asked.marks if punct and asked.marks is not None else saved.marks,
        apostrophes=asked.apostrophes or saved.apostrophes,
    )
