"""Train the bundled adapters on, from their checkpoints, which it then replaces.

python -m recipes.gpu adapt configs/xx_trf.cfg XX.checkpoint --paths.train FOLDER ...
python -m recipes.gpu distill configs/en_trf.cfg SMALL.checkpoint --large LARGE.checkpoint ...

`adapt` trains one adapter. `distill` fine-tunes the large model's encoder itself, and lets that
teach the large adapter and all of the small model's encoder, which it then packs. Of the config,
only the corpora are used. It takes the overrides of `spacy train`.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

from spacy.cli._util import parse_config_overrides
from spacy.util import load_config, resolve_dot_names
from thinc.api import fix_random_seed

from recipes.bundle import read_model
from recipes.gpu.batches import Batch, Batcher
from recipes.gpu.network import DEVICE, Network, to_device
from recipes.gpu.training import Lesson, Stage, teach, train
from recipes.pack_encoder import pack_encoder, round_embeddings
from recipes.seed_checkpoint import write_checkpoint
from spacy_truecase.models.adapter.encoder import WORDS
from spacy_truecase.models.adapter.model import AdapterModel
from spacy_truecase.models.layers.params import set_params

STAGES = {
    stage.name: stage
    for stage in (
        Stage("adapter", steps=3000, rate=0.0005, dropout=0.1),
        Stage("teacher", steps=4000, rate=0.000025, dropout=0.1),
        Stage("small encoder", steps=9000, rate=0.00009),
        Stage("small adapter", steps=1200, rate=0.00015),
        Stage("large adapter", steps=2400, rate=0.0006),
    )
}
LESSONS = 5000  # the batches that the teacher labels
_DEV_BATCHES = 16
_PACKING_SAMPLES = 1000


def adapt(path: Path, batches: Iterator[Batch], dev: Sequence[Batch]) -> None:
    network = Network(_read_adapter(path))
    train(network, STAGES["adapter"], map(Lesson, batches), dev)
    network.update_model()
    write_checkpoint(path, network.model)


def distill(small: Path, large: Path, batches: Iterator[Batch], dev: Sequence[Batch]) -> None:
    teacher = Network(_read_adapter(large))
    teacher.merge_adapter()
    train(teacher, STAGES["teacher"], map(Lesson, batches), dev)
    lessons = [teach(teacher, batch) for batch in islice(batches, LESSONS)]
    del teacher
    for path, model, stage in (
        (small, _train_encoder(small, lessons, dev), STAGES["small adapter"]),
        (large, _read_adapter(large), STAGES["large adapter"]),
    ):
        network = Network(model)
        train(network, stage, _repeat(lessons, stage), dev)
        network.update_model()
        write_checkpoint(path, model)


def _train_encoder(path: Path, lessons: Sequence[Lesson], dev: Sequence[Batch]) -> AdapterModel:
    """Return the model with a new packed encoder, which starts from the published one."""
    model, stage = _read_adapter(path), STAGES["small encoder"]
    model.packed = model.checksums = None
    set_params(model, model.new_adapter() | {"output_W": 0 * model.get_param("output_W")})
    network = Network(model)
    network.merge_adapter()
    # The embeddings do not learn. The blocks learn to read them as they will be packed.
    network.words = to_device(round_embeddings(model.encoder.tensor(WORDS)).rows())
    train(network, stage, _repeat(lessons, stage), dev)
    network.update_model()
    passages = (ids for lesson in lessons for ids in lesson.batch.passages() if len(ids) > 30)
    pack_encoder(model, network.get_block_weights(), islice(passages, _PACKING_SAMPLES), DEVICE)
    return model


def _repeat(lessons: Sequence[Lesson], stage: Stage) -> Iterator[Lesson]:
    rng = Random(stage.name)
    while True:
        yield from rng.sample(lessons, len(lessons))


def _read_adapter(path: Path) -> AdapterModel:
    model = read_model(path)
    if not isinstance(model, AdapterModel):
        raise SystemExit(f"{path} holds no adapter. Train other models with `spacy train`.")
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("recipe", choices=["adapt", "distill"])
    parser.add_argument("config")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--large", type=Path, help="for `distill`, the large model's checkpoint")
    parser.add_argument("--rows", type=int, default=64, help="in a batch")
    parser.add_argument("--width", type=int, default=256, help="the pieces in a row")
    parser.add_argument("--workers", type=int, default=14)
    args, overrides = parser.parse_known_args()
    if args.recipe == "distill" and not args.large:
        parser.error("`distill` needs --large.")
    config = load_config(args.config, parse_config_overrides(overrides), interpolate=True)
    corpus, dev_corpus = resolve_dot_names(config, ["corpora.train", "corpora.dev"])
    model, seed = _read_adapter(args.large or args.checkpoint), config["system"]["seed"]
    count = STAGES["teacher"].steps + LESSONS if args.large else STAGES["adapter"].steps
    dev_batches = Batcher(model, dev_corpus, args.rows, args.width).draw(_DEV_BATCHES, 1, 0)
    batches = Batcher(model, corpus, args.rows, args.width).draw(count, args.workers, seed)
    dev = list(dev_batches)
    fix_random_seed(seed)
    if args.recipe == "distill":
        distill(args.checkpoint, args.large, batches, dev)
    else:
        adapt(args.checkpoint, batches, dev)


if __name__ == "__main__":
    main()
