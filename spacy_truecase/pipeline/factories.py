"""The factories.

Every `spacy.blank()` imports this module, so it loads nothing else of ours.
"""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from thinc.api import Model

_DEFAULTS = {
    "model": {"@architectures": "spacy-truecase.Pretrained.v1", "name": None},
    "rebuild": False,
    "retokenize": True,
    "overwrite": "auto",
    "terms": [],
    "hints": [],
    "apostrophes": False,
    "threads": None,
    "rewrite": [],
    "replace": {},
    "digits_from": None,
    "disable": [],
    "min_prob": None,
    "protect": [],
    "scorer": {"@scorers": "spacy-truecase.Scorer.v1"},
}
_ASSIGNS = [
    "doc._.restored_text",
    "doc._.source_text",
    "doc._.changes",
    "span._.restored_text",
    "span._.source_offsets",
    "token._.source_offsets",
    "token._.truecase",
    "token._.case_prob",
]
_SETTINGS = """nlp (Language): The pipeline that the component joins.
    name (str): The component's name in it.
    model (Model | str): A bundled model's name, a trained pipeline's path, or a registered
        architecture. By default the pipeline's language chooses.
    rebuild (bool): Whether to return a new Doc of the restored text, for later components to read.
    overwrite (bool | str): False keeps typed capitals, and True decides every letter. "auto" is
        False, except in a line that is ALL CAPS or Title Case.
    terms (list[str]): Words and phrases that always get exactly this case, and no mark inside.
    scorer (Callable | None): The function that scores examples.
    hints (list[str]): Words and phrases that are likely in this case, where the context allows.
    apostrophes (bool): Whether to restore apostrophes too.
    retokenize (bool): Whether a rebuilt Doc is tokenized afresh. If not, it keeps the old tokens.
    threads (int | None): The threads that share an encoder's work. The default is one a core.
    rewrite (list[str] | str): What to turn from spoken into written English, or "all".
    replace (dict[str, str]): Phrases, each with the spelling to put in its place.
    digits_from (int | None): The least plain count that `rewrite` puts in digits, or else 10.
    disable (list[str]): The names of rules to leave out.
    min_prob (float | None): Make only the changes that are at least this likely to be right.
    protect (list[str]): Regular expressions. What one matches stays as it is."""

Factory = TypeVar("Factory", bound=Callable[..., TrainablePipe])


def _describe_settings(factory: Factory) -> Factory:
    """Spell out the settings that both components have, in the docstring of one."""
    text = inspect.cleandoc(factory.__doc__ or "")
    factory.__doc__ = text.replace("**settings", inspect.cleandoc(_SETTINGS))
    return factory


@Language.factory(
    "truecaser",
    default_config={**_DEFAULTS, "style": None},
    assigns=_ASSIGNS,
    default_score_weights={"case_f": 1.0, "case_p": None, "case_r": None},
)
@_describe_settings
def make_truecaser(
    nlp: Language,
    name: str,
    model: Model | str,
    rebuild: bool,
    overwrite: bool | str,
    terms: list[str],
    scorer: Callable | None,
    style: str | None,
    hints: list[str],
    apostrophes: bool,
    retokenize: bool,
    threads: int | None,
    rewrite: list[str] | str,
    replace: dict[str, str],
    digits_from: int | None,
    disable: list[str],
    min_prob: float | None,
    protect: list[str],
) -> TrainablePipe:
    """Make a component that restores case, and adds no marks.

    **settings
    style (str | None): With "name", each text is a name or an address. With "headline", it is in
        Title Case.
    RETURNS (TrainablePipe): The component.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("truecaser")
    >>> nlp("we flew to paris")._.restored_text
    'We flew to Paris'
    """
    return _make(**locals(), punct=False)


@Language.factory(
    "punct_restorer",
    default_config={**_DEFAULTS, "recase": True, "marks": None, "repunctuate": False},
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
@_describe_settings
def make_punct_restorer(
    nlp: Language,
    name: str,
    model: Model | str,
    rebuild: bool,
    overwrite: bool | str,
    terms: list[str],
    recase: bool,
    scorer: Callable | None,
    marks: str | None,
    repunctuate: bool,
    hints: list[str],
    apostrophes: bool,
    retokenize: bool,
    threads: int | None,
    rewrite: list[str] | str,
    replace: dict[str, str],
    digits_from: int | None,
    disable: list[str],
    min_prob: float | None,
    protect: list[str],
) -> TrainablePipe:
    """Make a component that restores marks and, in the same pass, case.

    **settings
    recase (bool): Whether to restore case too.
    marks (str | None): The marks that may be added. The default is the model's usual ones.
    repunctuate (bool): Whether typed commas and stops are only evidence, and may go or change.
    RETURNS (TrainablePipe): The component.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("punct_restorer", config={"rebuild": True})
    >>> nlp("we flew to paris").text
    'We flew to Paris.'
    """
    return _make(**locals())


@Language.factory("source_projector", retokenizes=True)
def make_source_projector(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    """Make a component that gives back the input's own text and tokens, with all that was found.

    nlp (Language): The pipeline that the component joins, as its last.
    name (str): The component's name in it.
    RETURNS (Callable): The component.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("punct_restorer", config={"rebuild": True})
    >>> nlp.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "Paris"}])
    >>> _ = nlp.add_pipe("source_projector")
    >>> doc = nlp("we flew to paris")
    >>> doc.text, doc.ents, doc.ents[0]._.restored_text
    ('we flew to paris', (paris,), 'Paris')
    """
    from .projector import project

    return project


def _make(
    nlp: Language,
    name: str,
    model: Model | str,
    rebuild: bool,
    retokenize: bool,
    scorer: Callable | None,
    recase: bool = True,
    **settings: Any,
) -> TrainablePipe:
    """Make a component. Its other settings are options of the same names."""
    from ..options import Options
    from .component import RestorerPipe

    if not isinstance(recase, bool):
        raise ValueError(f"`recase` must be true or false; got {recase!r}.")
    options = Options(case=recase, lang=nlp.lang, **settings)
    return RestorerPipe(
        nlp, model, name, options=options, rebuild=rebuild, retokenize=retokenize, scorer=scorer
    )
