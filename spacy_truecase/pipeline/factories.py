"""These are the factories.

Every `spacy.blank()` imports this module, so it loads nothing else of ours.
"""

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
    """Make a component that restores case, and adds no marks.

    nlp (Language): The pipeline that the component joins.
    name (str): The component's name in it.
    model (Model): A registered architecture that scores case. The default is the bundled `en`.
    rebuild (bool): Whether to return a new Doc of the restored text, for later components to read.
    overwrite (bool | str): False keeps typed capitals, and True decides every letter. "auto" is
        False, except in a line that is ALL CAPS or Title Case.
    terms (list[str]): Words and phrases that always get exactly this case.
    scorer (Callable | None): The function that scores examples.
    RETURNS (TrainablePipe): The component.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("truecaser")
    >>> nlp("we flew to paris")._.restored_text
    'We flew to Paris'
    """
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
    """Make a component that restores marks and, in the same pass, case.

    nlp (Language): The pipeline that the component joins.
    name (str): The component's name in it.
    model (Model): A registered architecture that scores marks. The default is the bundled `en`.
    rebuild (bool): Whether to return a new Doc of the restored text, for later components to read.
    overwrite (bool | str): False keeps typed capitals, and True decides every letter. "auto" is
        False, except in a line that is ALL CAPS or Title Case.
    terms (list[str]): Words and phrases that always get exactly this case, and no mark inside.
    recase (bool): Whether to restore case too.
    scorer (Callable | None): The function that scores examples.
    RETURNS (TrainablePipe): The component.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("punct_restorer", config={"rebuild": True})
    >>> nlp("we flew to paris").text
    'We flew to Paris.'
    """
    settings = {"rebuild": rebuild, "overwrite": overwrite, "terms": terms, "scorer": scorer}
    return _make(nlp, model, name, case=recase, punct=True, **settings)


def _make(nlp: Language, model: Any, name: str, **settings: Any) -> TrainablePipe:
    from .component import RestorerPipe

    return RestorerPipe(nlp, model, name, **settings)
