"""Train an adapter or a character model as `spacy train` does, with workers that read the text.

python -m recipes.train_in_parallel configs/en_char.cfg --gpu-id 0 --paths.checkpoint FILE ...

It is meant for a GPU, which would else wait while one core degrades text. It takes the overrides
of `spacy train`, scores nothing, learns no new spellings, and writes only the checkpoint.
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

from spacy.cli._util import parse_config_overrides, setup_gpu
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.util import load_config, registry, resolve_dot_names
from torch.utils.data import DataLoader, IterableDataset

from spacy_truecase.data.examples import for_training
from spacy_truecase.models.adapter.model import AdapterModel
from spacy_truecase.models.characters.model import CharacterModel
from spacy_truecase.models.loss import GoldLabels, get_gold_labels, learn
from spacy_truecase.training.checkpoints import create_checkpoint_v1

_AHEAD = 128  # batches for each worker: they come in bursts, whenever the batcher's buffer is full


class Batches(IterableDataset[tuple[Any, GoldLabels, int]]):
    """Endless batches, each with its gold and its count of words. Torch seeds each worker."""

    def __init__(self, nlp: Language, model: AdapterModel | CharacterModel) -> None:
        self.nlp, self.model = nlp, model

    def __iter__(self) -> Iterator[tuple[Any, GoldLabels, int]]:
        model, config = self.model, self.nlp.config.interpolate()
        (corpus,) = resolve_dot_names(config, [config["training"]["train_corpus"]])
        batcher, rng = _resolve(self.nlp, "batcher"), random.Random(random.getrandbits(64))
        while True:
            for examples in batcher(corpus(self.nlp)):
                found = (for_training(eg, model.scheme, model.case, rng) for eg in examples)
                if passages := [passage for group in found for passage in group]:
                    encoded = model.encode(passages)
                    gold = get_gold_labels(model, passages, getattr(encoded, "letters", None))
                    yield encoded, gold, sum(len(passage.words) for passage in passages)


def train(nlp: Language, workers: int) -> None:
    pipe: Any = nlp.pipeline[0][1]
    if not isinstance(pipe.model, AdapterModel | CharacterModel):
        raise SystemExit("This trains only adapters and character models. Use `spacy train`.")
    config = nlp.config.interpolate()
    training, path = config["training"], config["paths"].get("checkpoint")
    if not path or not training["max_steps"]:
        raise SystemExit("Give --paths.checkpoint and --training.max_steps.")
    optimizer, save = _resolve(nlp, "optimizer"), _resolve(nlp, "before_update")
    batches = DataLoader(
        Batches(nlp, pipe.model),
        batch_size=None,
        collate_fn=tuple,
        num_workers=workers,
        prefetch_factor=_AHEAD,
        multiprocessing_context="fork",  # the workers share the tokenizer, and never use the device
        in_order=False,
    )
    losses, words, began = [], 0, time.perf_counter()
    for step, (encoded, gold, count) in enumerate(islice(batches, training["max_steps"]), 1):
        scores, backprop = pipe.model.score_encoded(encoded, training["dropout"])
        loss = learn(pipe.model, scores, backprop, gold)
        pipe.finish_update(optimizer)
        optimizer.step_schedules()
        save(nlp, {"step": step})
        losses.append(loss)
        words += count
        if step % training["eval_frequency"] == 0:
            mean, seconds = sum(losses) / len(losses), time.perf_counter() - began
            print(f"step {step}: loss {mean:.5f}, {words:,} words in {seconds:.0f} s", flush=True)
            losses.clear()
    create_checkpoint_v1(path, every=1)(nlp, {"step": training["max_steps"]})


def _resolve(nlp: Language, key: str) -> Any:
    return registry.resolve({key: nlp.config.interpolate()["training"][key]})[key]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("config")
    parser.add_argument("--gpu-id", type=int, default=-1)
    parser.add_argument("--workers", type=int, default=4)
    args, overrides = parser.parse_known_args()
    setup_gpu(args.gpu_id)
    config = load_config(args.config, parse_config_overrides(overrides))
    train(init_nlp(config, use_gpu=args.gpu_id), args.workers)


if __name__ == "__main__":
    main()
