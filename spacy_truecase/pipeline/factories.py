"""The factories. Every `spacy.blank()` imports this module, so it loads nothing else of ours."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import Model

_DEFAULTS = {
    "model": {"@architectures": "spacy-truecase.Pretrained.v1", "name": "en"},
    "rebuild": False,
    "overwrite": "auto",
    "terms": [],
    "scorer": {"@scorers": "spacy-truecase.Scorer.v1"},
}
_ASSIGNS = [
    "doc._.restored_text",
    "doc._.source_text",
    "span._.source_offsets",
    "token._.source_offsets",
    "token._.truecase",
    "token._.case_prob",
]


@Language.factory(
    "truecaser",
    default_config=_DEFAULTS,
    assigns=_ASSIGNS,
    default_score_weights={"case_f": 1.0, "case_p": None, "case_r": None},
)
def make_truecaser(
    nlp: Language,
    name: str,
    model: Model,
    rebuild: bool,
    overwrite: bool | str,
    terms: list[str],
    scorer: Callable | None,
) -> TrainablePipe:
    settings = {"rebuild": rebuild, "overwrite": overwrite, "terms": terms, "scorer": scorer}
    return _make(nlp, model, name, case=True, punct=False, **settings)


@Language.factory(
    "punct_restorer",
    default_config={**_DEFAULTS, "recase": True},
    assigns=[
        *_ASSIGNS,
        "token._.punct_after",
        "token._.punct_before",
        "token._.punct_prob",
        "token.is_sent_start",
        "doc.sents",
    ],
    default_score_weights={
        "punct_f": 0.5,
        "punct_p": None,
        "punct_r": None,
        "punct_per_type": None,
        "recase_f": 0.5,
        "recase_p": None,
        "recase_r": None,
    },
)
def make_punct_restorer(
    nlp: Language,
    name: str,
    model: Model,
    rebuild: bool,
    overwrite: bool | str,
    terms: list[str],
    recase: bool,
    scorer: Callable | None,
) -> TrainablePipe:
    settings = {"rebuild": rebuild, "overwrite": overwrite, "terms": terms, "scorer": scorer}
    return _make(nlp, model, name, case=recase, punct=True, **settings)


def _make(nlp: Language, model: Model, name: str, **settings: Any) -> TrainablePipe:
    from .component import RestorerPipe

    return RestorerPipe(nlp, model, name, **settings)
