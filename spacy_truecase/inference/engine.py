"""Run a bundled model, or a saved pipeline's components, on stretches of text."""

import os
import threading
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..decoding.options import Options
from ..decoding.restorer import Restorer
from ..models.contract import RestorerModel
from ..text.edits import Edits
from ..text.scripts import foreign_script
from ..text.stretches import Stretch
from .loading import Components, check_language, load_components

_LOADING = threading.Lock()  # threads that start together wait for one load
if hasattr(os, "register_at_fork"):  # a child must not inherit the lock while it is held
    os.register_at_fork(
        before=_LOADING.acquire, after_in_parent=_LOADING.release, after_in_child=_LOADING.release
    )


class Settings(NamedTuple):
    """This is all that another process needs to restore text in the same way."""

    model: str | None
    lang: str | None
    options: Options

    @classmethod
    def of(cls, model: str | Path | None, lang: str | None = None, **options: Any) -> Self:
        """Check the arguments of a public function."""
        if model is not None and Path(str(model), "config.cfg").is_file():
            model = Path(model).absolute()  # or its cached copy would answer in another directory
        return cls(None if model is None else str(model), check_language(lang), Options(**options))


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
        self._warn_of_scripts(stretches)
        texts = [Edits.blank(stretch.text) for stretch in stretches]
        contexts = [stretch.context for stretch in stretches]
        for model, restorer in self.steps:
            texts = restorer(model, texts, contexts)
        return texts

    def _warn_of_scripts(self, stretches: Sequence[Stretch]) -> None:
        scripts = self.steps[0].model.scripts
        for script in {foreign_script(stretch.text, scripts) for stretch in stretches} - {""}:
            warnings.warn(
                f"This text is in the {script.title()} script, which the model does not know and "
                "leaves as it is. Name its language with `lang` or --lang, and leave `model` unset "
                "or set it to xx_trf.",
                stacklevel=1,  # one place, so that Python shows it once
            )


@lru_cache(maxsize=8)
def get_engine(settings: Settings) -> Engine:
    with _LOADING:
        pipeline = load_components(settings.model, settings.lang)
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
