"""Adapt a trained model to a user's text, without losing what it knew of other text."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Adam, fix_random_seed

from ..data.degrade import Recipe
from ..data.doubts import Doubts
from ..data.examples import make_example
from ..models.adapter.model import AdapterModel
from ..models.contract import RestorerModel, TrainableModel
from ..pipeline.component import RestorerPipe
from ..text.inventory import SURE_STOPS
from ..text.speech import count_words
from .batcher import create_batcher_v1
from .optimizer import create_schedule_v1

MIN_WORDS = 2000
_BLOCK_PARAGRAPHS = 10  # longer documents are cut, so that a few of them can be split too
_BATCH_WORDS = 1024
_PASSES = 2
_RECIPE = Recipe(length=96, cuts=0.2, singles=0.2, pairs=0.3, no_apostrophes=0.1)
_DOUBTS = 0.3


class Hyperparameters(NamedTuple):
    """How long and how hard a kind of model is trained."""

    max_steps: int = 2000
    max_dev_words: int = 20_000
    rate: float = 0.001
    dropout: float = 0.1
    # The result lies this far from the old weights towards the new (Wortsman et al. 2022). That
    # keeps most of the gain on the user's text, and spares most of the loss on any other.
    reach: float = 0.3


# An adapter's step takes ten times as long. These few keep a run under 20 minutes on a slow core.
_FOR_ADAPTERS = Hyperparameters(
    max_steps=80, max_dev_words=5000, rate=0.0003, dropout=0.0, reach=0.6
)


def hyperparameters_for(model: RestorerModel) -> Hyperparameters:
    return _FOR_ADAPTERS if isinstance(model, AdapterModel) else Hyperparameters()


def hold_out(
    documents: Iterable[str],
    max_dev_words: int = Hyperparameters().max_dev_words,
    *,
    for_spellings: bool = False,
) -> tuple[list[str], list[str]]:
    """Split clean text into training text, and about a tenth for development that it lacks."""
    seen: set[str] = set()
    blocks: list[str] = []
    for document in documents:
        paragraphs = [p for p in dict.fromkeys(document.split("\n")) if p.strip() and p not in seen]
        seen.update(paragraphs)
        blocks += map("\n".join, minibatch(paragraphs, _BLOCK_PARAGRAPHS))
    total = count_all(blocks)
    least = MIN_WORDS // 10 if for_spellings else MIN_WORDS
    if total < least or len(blocks) < 2:
        raise ValueError(
            f"Fine-tuning needs at least {least:,} words in several paragraphs or documents, "
            f"and this text has {total:,} that do not repeat. For a few names, use `terms`."
        )
    sample = "\n".join(blocks)[:200_000]
    has_case = sample.lower() != sample.upper()
    if has_case and sample in (sample.lower(), sample.upper()):
        raise ValueError(
            "This text has lost its case, so it cannot teach. Give clean, correct text."
        )
    if not for_spellings and not any(stop in sample for stop in SURE_STOPS):
        raise ValueError("This text has no stops, so it cannot teach. Give clean, correct text.")
    random.Random(0).shuffle(blocks)
    dev = [blocks.pop()]
    size = count_all(dev)
    while size < min(total // 10, max_dev_words) and len(blocks) > 1:
        dev.append(blocks.pop())
        size += count_all(dev[-1:])
    return blocks, dev


def count_all(texts: Iterable[str]) -> int:
    return sum(map(count_words, texts))


def usual_steps(model: RestorerModel, texts: Sequence[str]) -> int:
    return min(
        max(_PASSES * count_all(texts) // _BATCH_WORDS, 10), hyperparameters_for(model).max_steps
    )


def check_tunable(model: RestorerModel) -> TrainableModel:
    """Refuse a model with weights outside its parameters, which could not be interpolated."""
    if not isinstance(model, TrainableModel) or model.layers:
        raise ValueError(
            f"A {model.name} model cannot be fine-tuned by this command. Train it with "
            "`spacy train` and its config."
        )
    return model


def finetune(
    nlp: Language,
    component: RestorerPipe,
    texts: Sequence[str],
    steps: int,
    on_step: Callable[[], object] = lambda: None,
) -> None:
    """Train a component's model in place on clean texts, for that many batches."""
    model = check_tunable(component.model)
    settings = hyperparameters_for(model)
    fix_random_seed(0)
    old = {name: model.get_param(name).copy() for name in model.param_names}
    schedule = create_schedule_v1(rate=settings.rate, steps=steps, warmup=max(steps // 20, 1))
    optimizer = Adam(schedule, beta2=0.99, use_averages=False)  # type: ignore[arg-type]
    batches = create_batcher_v1(size=_BATCH_WORDS, buffer=1024)(_examples(nlp, model, texts))
    for batch in islice(batches, steps):
        component.update(batch, drop=settings.dropout, sgd=optimizer)
        optimizer.step_schedules()
        on_step()
    for name, start in old.items():
        model.set_param(name, start + settings.reach * (model.get_param(name) - start))


def _examples(nlp: Language, model: TrainableModel, texts: Sequence[str]) -> Iterator[Example]:
    """Yield examples for ever, degraded afresh on each pass."""
    rng, scheme, case = random.Random(0), model.scheme, model.case
    # Text as it is written holds no command and no stutter, so the chain would unlearn them.
    recipe = replace(_RECIPE, doubts=_DOUBTS) if scheme.written else _RECIPE
    doubts = Doubts([texts] if scheme.written else [])
    while True:
        for text in rng.sample(list(texts), len(texts)):
            for own in recipe.apply(text, scheme, case, rng):
                for degraded, gold in (own, *recipe.draw_doubts(doubts, scheme, case, rng)):
                    yield make_example(nlp.vocab, degraded, gold)
