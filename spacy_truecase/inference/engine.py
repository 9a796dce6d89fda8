"""Run the bundled model, or a saved pipeline's components, on stretches of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..decoding.prepare import Truncation
from ..decoding.restorer import Restorer
from ..models.contract import RestorerModel
from ..models.pretrained import build_pretrained_v1
from ..text.edits import Edits
from ..text.stretches import Stretch
from ..text.terms import check_terms


@dataclass(frozen=True)
class Settings:
    """This is all that another process needs to restore text in the same way."""

    case: bool = True
    punct: bool = True
    overwrite: bool = False  # decide every letter, whatever the components' own setting
    terms: tuple[str, ...] = ()
    model: str | None = None

    @classmethod
    def of(cls, case: bool, punct: bool, terms: Sequence[str], model: str | Path | None) -> Self:
        """Make settings from the arguments of the public functions."""
        return cls(
            case, punct, terms=check_terms(terms), model=None if model is None else str(model)
        )


class Step(NamedTuple):
    """A step is one component's model, and its settings."""

    model: RestorerModel
    restorer: Restorer


class Engine:
    """This applies the components that `settings` name, in their order."""

    def __init__(self, settings: Settings) -> None:
        lang, components = _load(settings.model)
        self.steps = [
            Step(
                model,
                Restorer(
                    lang=lang,
                    case=settings.case and config.get("recase", True),
                    punct=settings.punct and config["factory"] == "punct_restorer",
                    overwrite=settings.overwrite or config["overwrite"],
                    terms=[*config["terms"], *settings.terms],
                ),
            )
            for model, config in components
        ]
        self.restores_case = any(step.restorer.restores_case for step in self.steps)
        self.restores_marks = any(step.restorer.restores_marks for step in self.steps)

    def edit(self, stretches: Sequence[Stretch]) -> list[Edits]:
        """Return the edits of each stretch's whole text, context included."""
        texts = [Edits.blank(stretch.text) for stretch in stretches]
        truncations = [Truncation(stretch.cut_start, stretch.cut_end) for stretch in stretches]
        for model, restorer in self.steps:
            texts = restorer(model, texts, truncations)
        return texts


@lru_cache(maxsize=8)
def get_engine(settings: Settings) -> Engine:
    return Engine(settings)


@lru_cache(maxsize=2)
def _load(path: str | None) -> tuple[str, list[tuple[RestorerModel, dict[str, Any]]]]:
    """Return a language, and the model and config of each of our components."""
    if path is None:
        config = {"factory": "punct_restorer", "overwrite": "auto", "terms": []}
        return "en", [(build_pretrained_v1("en"), config)]
    import spacy

    from ..pipeline.component import RestorerPipe

    mend = "Give the folder of a trained pipeline, such as training/model-best."
    if not (Path(path, "config.cfg").is_file() or spacy.util.is_package(path)):
        raise ValueError(f"{path} is not a spaCy pipeline. {mend}")
    nlp = spacy.load(path)
    configs = nlp.config.interpolate()["components"]
    found = [(p.model, configs[name]) for name, p in nlp.pipeline if isinstance(p, RestorerPipe)]
    if not found:
        raise ValueError(f"{path} has neither a truecaser nor a punct_restorer. {mend}")
    return nlp.lang or "", found
