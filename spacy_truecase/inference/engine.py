"""Run the bundled model, or a saved pipeline's components, on stretches of text."""

import os
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import spacy
from spacy.language import Language

from ..decoding.options import Options
from ..decoding.restorer import Restorer
from ..models.contract import RestorerModel
from ..models.pretrained import build_pretrained_v1
from ..pipeline.component import RestorerPipe
from ..text.edits import Edits
from ..text.stretches import Stretch

_LOADING = threading.Lock()  # threads that start together wait for one load
if hasattr(os, "register_at_fork"):  # a child must not inherit the lock while it is held
    os.register_at_fork(
        before=_LOADING.acquire, after_in_parent=_LOADING.release, after_in_child=_LOADING.release
    )


class Settings(NamedTuple):
    """This is all that another process needs to restore text in the same way."""

    model: str | None
    options: Options

    @classmethod
    def of(cls, model: str | Path | None, **options: Any) -> Self:
        """Check the arguments of a public function."""
        return cls(None if model is None else str(model), Options(**options))


class Components(NamedTuple):
    """These are a pipeline's language, and the model and config of each of our components."""

    lang: str
    parts: list[tuple[RestorerModel, dict[str, Any]]]


class Step(NamedTuple):
    """A step is one component's model, and its options."""

    model: RestorerModel
    restorer: Restorer


class Engine:
    """This applies a pipeline's components in their order, with a caller's options."""

    def __init__(self, asked: Options, pipeline: Components) -> None:
        lang, components = pipeline
        # One component restores the apostrophes: the last that can.
        able = [model for model, _ in components if model.scheme.apostrophes]
        chosen = able[-1] if able else components[-1][0]
        self.steps = []
        for model, config in components:
            own = replace(asked, apostrophes=asked.apostrophes and model is chosen)
            self.steps.append(Step(model, Restorer(lang, _combine(own, config))))
            self.steps[-1].restorer.scheme(model)  # fails now if it lacks what is asked for
        options = [step.restorer.options for step in self.steps]
        self.restores_case = any(own.case for own in options)
        self.restores_marks = any(own.punct for own in options)
        self.restores_apostrophes = any(own.apostrophes for own in options)

    def edit(self, stretches: Sequence[Stretch]) -> list[Edits]:
        """Return the edits of each stretch's whole text, context included."""
        texts = [Edits.blank(stretch.text) for stretch in stretches]
        contexts = [stretch.context for stretch in stretches]
        for model, restorer in self.steps:
            texts = restorer(model, texts, contexts)
        return texts


@lru_cache(maxsize=8)
def get_engine(settings: Settings) -> Engine:
    with _LOADING:
        pipeline = _load(settings.model)
    return Engine(settings.options, pipeline)


def _combine(asked: Options, config: dict[str, Any]) -> Options:
    """Lay a caller's options over those that a component was saved with."""
    punct = asked.punct and config["factory"] == "punct_restorer"
    return Options(
        case=asked.case and config.get("recase", True),
        punct=punct,
        overwrite=config.get("overwrite") if asked.overwrite is None else asked.overwrite,
        terms=[*config.get("terms", ()), *asked.terms],
        hints=[*config.get("hints", ()), *asked.hints],
        marks=asked.marks if punct and asked.marks is not None else config.get("marks"),
        apostrophes=asked.apostrophes or config.get("apostrophes", False),
        style=asked.style or config.get("style"),
    )


def load_pipeline(path: str) -> Language:
    """Load a saved pipeline that has a component of ours."""
    mend = "Give the folder of a trained pipeline, such as training/model-best."
    if not (Path(path, "config.cfg").is_file() or spacy.util.is_package(path)):
        raise ValueError(f"{path} is not a spaCy pipeline. {mend}")
    nlp = spacy.load(path)
    if not read_pipeline(nlp).parts:
        raise ValueError(f"{path} has neither a truecaser nor a punct_restorer. {mend}")
    return nlp


def read_pipeline(nlp: Language) -> Components:
    configs = nlp.config.interpolate()["components"]
    parts = [(p.model, configs[name]) for name, p in nlp.pipeline if isinstance(p, RestorerPipe)]
    return Components(nlp.lang or "", parts)


@cache
def _load(path: str | None) -> Components:
    if path is None:
        return Components("en", [(build_pretrained_v1("en"), {"factory": "punct_restorer"})])
    return read_pipeline(load_pipeline(path))
