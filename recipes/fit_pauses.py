"""Fit the networks that weigh pauses and speakers, one to each kind of model.

python -m recipes.fit_pauses TRAIN DEV

Each is a folder of .jsonl.xz files, with a recording on each line: the parallel lists `words` (in
their true case, with their marks), `start`, `end` and `speaker`.
"""

import argparse
import json
import lzma
from collections.abc import Callable, Iterator
from itertools import accumulate, product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch

from spacy_truecase.decoding.marks import allowed_probs, likeliest
from spacy_truecase.decoding.windows import predict_in_windows
from spacy_truecase.models.contract import RestorerModel
from spacy_truecase.models.pretrained import load_bundled
from spacy_truecase.rules import pauses
from spacy_truecase.rules.timing_features import describe
from spacy_truecase.text.edits import Edits
from spacy_truecase.text.marks import MarkScheme
from spacy_truecase.text.passages import Passage, Reading
from spacy_truecase.text.timing import TimedSpan, Timing, spread
from spacy_truecase.training.metrics import score_labels

_WORDS = 600  # in a sample
_WIDTH = 24
_CHANCE = 0.5  # a fall in F1 that samples of this size cannot tell from none
_BIASES = (-0.6, -0.3, 0.0)  # beside the model's own
# Where an aligner left words with no times, it misplaced their neighbours, and made false pauses.
_MAX_UNTIMED = 0.02


class Sample(NamedTuple):
    """Some bare speech, with the model's probabilities and the true labels."""

    source: str
    edits: Edits
    spans: list[TimedSpan]
    probs: Any
    gold: list[str]


def read_samples(
    folder: Path, count: int, model: RestorerModel, rng: Random, *, max_untimed: float = 1.0
) -> Iterator[Sample]:
    """Yield that many samples from each file, with at most that share of words that lack times."""
    scheme = model.scheme.only(None)
    for file in sorted(folder.glob("*.jsonl.xz")):
        with lzma.open(file, "rt", encoding="utf8") as lines:
            recordings = [json.loads(line) for line in lines]
        starts = [(r, i) for r in recordings for i in range(0, len(r["words"]) - _WORDS, _WORDS)]
        most = max_untimed * _WORDS
        starts = [(r, i) for r, i in starts if r["start"][i : i + _WORDS].count(None) <= most]
        for recording, first in rng.sample(starts, min(count, len(starts))):
            columns = (recording[key][first : first + _WORDS] for key in ("words", *Timing._fields))
            rows = [row for row in zip(*columns, strict=True) if any(map(str.isalnum, row[0]))]
            clean = Edits.blank(" ".join(row[0] for row in rows))
            bare = [row[0].lower().rstrip(",.?!:;…-") for row in rows]
            edits = Edits.blank(" ".join(bare))
            if len(edits.starts) != len(clean.starts):
                continue
            offsets = accumulate((len(word) + 1 for word in bare), initial=0)
            spans = [
                TimedSpan(offset, offset + len(word), Timing(*row[1:]))
                for offset, word, row in zip(offsets, bare, rows, strict=False)
            ]
            words = edits.forms(edits.source)
            passage = Passage(words, [" ", *edits.gaps()[1:-1], " "], [0] * len(words))
            (prediction,) = predict_in_windows(model, [Reading(passage, range(len(words)))])
            probs = allowed_probs(prediction, model, scheme)
            labels, _ = scheme.read(clean.forms(clean.source), clean.gaps())
            yield Sample(file.name, edits, spans, probs, [label.mark for label in labels])


def in_segments(timings: list[Timing], rng: Random) -> list[Timing]:
    """Keep times only at the ends of segments, which are cut at pauses or by their length."""
    result: list[Timing] = []
    least_pause, longest, runs_on = (
        rng.choice([0.3, 0.8, 99]),
        rng.randint(6, 30),
        rng.random() < 0.3,
    )
    first = 0
    for i, (word, following) in enumerate(zip(timings, [*timings[1:], None], strict=True), 1):
        pause = following.start - word.end if following and following.start and word.end else 0
        if (
            not following
            or following.speaker != word.speaker
            or pause > least_pause
            or i - first >= longest
        ):
            end = following.start if runs_on and following else word.end
            result += spread(Timing(timings[first].start, end, word.speaker), i - first)
            first = i
    return result


def _coarse(timings: list[Timing], rng: Random) -> list[Timing]:
    unit = rng.choice([0.1, 0.5, 1.0])
    return [
        Timing(start and round(start / unit) * unit, end and round(end / unit) * unit, speaker)
        for start, end, speaker in timings
    ]


def _running_on(timings: list[Timing], rng: Random) -> list[Timing]:
    """Give each pause to the word before it, or to the word after."""
    if rng.random() < 0.5:
        return [
            a._replace(end=b.start) for a, b in zip(timings, [*timings[1:], Timing()], strict=True)
        ]
    return [b._replace(start=a.end) for a, b in zip([Timing(), *timings], timings, strict=False)]


# The ways in which recognisers give their times.
KINDS: dict[str, Callable[[list[Timing], Random], list[Timing]]] = {
    "whole": lambda timings, rng: timings,
    "some missing": lambda timings, rng: [
        Timing(speaker=t.speaker) if rng.random() < 0.3 else t for t in timings
    ],
    "coarse": _coarse,
    "running on": _running_on,
    "starts alone": lambda timings, rng: [t._replace(end=None) for t in timings],
    "segments": in_segments,
    "speakers alone": lambda timings, rng: [Timing(speaker=t.speaker) for t in timings],
}


def retime(sample: Sample, kind: str, rng: Random, *, speakers: bool) -> list[TimedSpan]:
    timings = KINDS[kind]([span.timing for span in sample.spans], rng)
    timings = timings if speakers else [timing._replace(speaker=None) for timing in timings]
    return [span._replace(timing=t) for span, t in zip(sample.spans, timings, strict=True)]


def fit(samples: list[Sample], scheme: MarkScheme, rng: Random) -> dict[str, Any]:
    """Fit in two steps, so that the network learns what times mean, and not whose times they are.

    Each source has its own style of punctuation, which a network of its own first learns from the
    model's probabilities alone. Those networks are thrown away.
    """
    torch.manual_seed(0)
    kinds, parts = pauses.kinds_of_labels(scheme), []
    for group in by_source(samples).values():
        rows = []
        for sample in group:
            before = np.log(np.maximum(sample.probs @ kinds, 1e-6))
            gold = np.array([{"": 0, ",": 1}.get(mark, 2) for mark in sample.gold])
            for kind in ("whole", "running on", *rng.sample(list(KINDS), 2)):
                spans = retime(sample, kind, rng, speakers=rng.random() < 0.6)
                features, informed, _ = describe(sample.edits, spans)
                rows.append(np.column_stack([before / 4, features, gold])[informed])
        data = torch.from_numpy(np.concatenate(rows)).float()
        inputs, labels, scores = data[:, :-1], data[:, -1].long(), 4 * data[:, :3]
        style = _fit_correction(inputs[:, :3], scores, labels, steps=800)
        parts.append((inputs, scores + style(inputs[:, :3]).detach(), labels))
    hidden, _, output = _fit_correction(*map(torch.cat, zip(*parts, strict=True)), steps=6000)
    arrays = {"hidden_W": hidden.weight.T, "hidden_b": hidden.bias}
    arrays |= {"output_W": output.weight.T, "output_b": output.bias}
    return {name: array.detach().double().numpy().round(4) for name, array in arrays.items()}


def _fit_correction(inputs: Any, scores: Any, labels: Any, *, steps: int) -> Any:
    """Return a network whose output, added to the scores, best predicts the labels."""
    layers = torch.nn.Linear(inputs.shape[1], _WIDTH), torch.nn.Tanh(), torch.nn.Linear(_WIDTH, 3)
    network = torch.nn.Sequential(*layers)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(inputs), (1024,))
        optimizer.zero_grad()
        corrected = scores[batch] + network(inputs[batch])
        torch.nn.functional.cross_entropy(corrected, labels[batch]).backward()
        optimizer.step()
        schedule.step()
    return network


def score(
    samples: list[Sample], model: RestorerModel, weights: Any, kind: str | None
) -> tuple[float, float]:
    """Return the F1 of marks and that of stops, with that kind of times or with none."""
    gold, found, rng = [], [], Random(0)
    scheme = model.scheme.only(None)
    mark_bias = [model.bias.get(label.mark, 0.0) for label in scheme.labels]
    is_stop = np.array([label.is_stop for label in scheme.labels])
    for sample in samples:
        spans = retime(sample, kind, rng, speakers=True) if kind else []
        arguments = sample.probs, sample.edits, spans, scheme, weights
        added = pauses.pause_log_odds(*arguments) if spans and weights else ()
        best = likeliest(sample.probs * np.exp(sum(added) + np.array(mark_bias)), is_stop)
        gold += sample.gold
        found += [scheme.labels[i].mark for i in best]
    stops = ([mark not in ("", ",") for mark in side] for side in (gold, found))
    return 100 * score_labels(gold, found).fscore, 100 * score_labels(*stops).fscore


def tune(weights: dict[str, Any], dev: list[Sample], model: RestorerModel) -> dict[str, Any]:
    """Choose the network's strength, and a bias for a pause and for a stop.

    No kind of times should score below words alone on marks. Past that, sources differ in what
    suits them, so take the choice whose worst figure with whole times is nearest its best.
    """
    choices = [
        weights
        | {name: (gain * weights[name]).round(4) for name in ("output_W", "output_b")}
        | {"kind_bias": np.array([0.0, *biases])}
        for gain, *biases in product((1.0, 1.2), _BIASES, _BIASES)
    ]
    sources = by_source(dev).values()

    def figures(kind: str | None) -> Any:
        return np.array([np.ravel([score(s, model, c, kind) for s in sources]) for c in choices])

    timed = {kind: figures(kind) for kind in KINDS}
    falls = figures(None) - np.min(list(timed.values()), axis=0)
    harm = falls[:, ::2].max(axis=1).clip(_CHANCE)  # of marks, among which the stops count
    shortfall = (timed["whole"].max(axis=0) - timed["whole"]).max(axis=1)
    return choices[np.lexsort((shortfall, harm))[0]]


def by_source(samples: list[Sample]) -> dict[str, list[Sample]]:
    sources = sorted({sample.source for sample in samples})
    return {source: [sample for sample in samples if sample.source == source] for source in sources}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("dev", type=Path)
    parser.add_argument("--samples", type=int, default=250, help="from each file of training data")
    parser.add_argument("--models", nargs="+", default=["en", "en_trf"])
    parser.add_argument("--output", type=Path, default=pauses.PATH)
    args = parser.parse_args()
    networks = json.loads(pauses.PATH.read_bytes())
    for name in args.models:
        model, rng = load_bundled(name), Random(0)
        train = read_samples(args.train, args.samples, model, rng, max_untimed=_MAX_UNTIMED)
        weights = fit(list(train), model.scheme.only(None), rng)
        dev = list(read_samples(args.dev, 30, model, rng))
        weights = tune(weights, dev, model)
        networks[model.pause_network] = {key: array.tolist() for key, array in weights.items()}
        for source, group in by_source(dev).items():
            for kind in (None, *KINDS):
                marks, stops = score(group, model, weights, kind)
                print(
                    f"{name}, {source}, {kind or 'no times'}: marks {marks:.1f}, stops {stops:.1f}"
                )
    args.output.write_text(json.dumps(networks) + "\n", encoding="utf8")


if __name__ == "__main__":
    main()
