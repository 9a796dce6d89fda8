"""Train a network on gold labels, or on a teacher's probabilities too (Hinton et al. 2015)."""

import time
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor

from recipes.gpu.batches import Batch
from recipes.gpu.network import DEVICE, Network, to_device
from spacy_truecase.training.optimizer import create_schedule_v1, muon_step

_TEACHER_SHARE = 0.75  # of the loss
_OUTPUT_RATE = 0.0003
_REPORTS = 4  # in a stage


class Lesson(NamedTuple):
    """A batch, and a teacher's probabilities of its labels."""

    batch: Batch
    probs: Tensor | None = None


class Stage(NamedTuple):
    """The settings of one run of training."""

    name: str
    steps: int
    rate: float
    dropout: float = 0.0


@torch.no_grad()
def teach(teacher: Network, batch: Batch) -> Lesson:
    return Lesson(batch, torch.cat(teacher.score(batch), dim=1).exp().half())


def get_losses(network: Network, scores: Sequence[Tensor], lesson: Lesson) -> Tensor:
    """Return each chain's mean loss for a word."""
    losses = []
    for i, allowed in enumerate(network.split(to_device(lesson.batch.allowed))):
        loss = -scores[i].masked_fill(~allowed, -1e4).logsumexp(1)
        if lesson.probs is not None:
            probs = network.split(lesson.probs)[i].float()
            divergence = (probs.xlogy(probs) - probs * scores[i]).sum(1)
            # Where every label is right, the teacher has learned nothing either.
            loss = loss.lerp(divergence * ~allowed.all(1), _TEACHER_SHARE)
        losses.append(loss.mean())
    return torch.stack(losses)


@torch.no_grad()
def report(network: Network, title: str, dev: Sequence[Batch]) -> None:
    losses = [get_losses(network, network.score(b, compiled=False), Lesson(b)) for b in dev]
    means: Mapping[str, float] = dict(
        zip(network.model.chains, torch.stack(losses).mean(0).tolist(), strict=True)
    )
    print(f"{title}: dev loss", *(f"{name} {loss:.5f}" for name, loss in means.items()), flush=True)


def train(network: Network, stage: Stage, lessons: Iterable[Lesson], dev: Sequence[Batch]) -> None:
    """Train the output layer, and the adapter by Muon or else the encoder's blocks by AdamW."""
    adapter, output = list(network.adapter.values()), list(network.output.values())
    blocks = [] if adapter else list(network.weights.values())
    params = [param.requires_grad_() for param in (*adapter, *blocks, *output)]
    groups = [{"params": output, "weight_decay": 0.0}, {"params": blocks, "weight_decay": 0.01}]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=DEVICE == "cuda")
    momenta = list(map(torch.zeros_like, adapter))
    shares = create_schedule_v1(rate=1.0, steps=stage.steps, warmup=stage.steps // 25)
    report(network, f"{stage.name}, at the start", dev)
    began, step, words = time.perf_counter(), 0, 0
    for share, lesson in zip(islice(shares, stage.steps), lessons, strict=False):
        get_losses(network, network.score(lesson.batch, stage.dropout), lesson).sum().backward()
        torch.nn.utils.clip_grad_norm_(params, 1.0)
        for group, rate in zip(adam.param_groups, (_OUTPUT_RATE, stage.rate), strict=True):
            group["lr"] = share * rate
        adam.step()
        for param, momentum in zip(adapter, momenta, strict=True):
            param.data -= share * stage.rate * muon_step(param.grad, momentum)
        for param in params:
            param.grad = None
        step, words = step + 1, words + len(lesson.batch.reads)
        if step % (stage.steps // _REPORTS + 1) == 0:
            report(network, f"{stage.name}, step {step}, {time.perf_counter() - began:.0f} s", dev)
    for param in params:
        param.requires_grad_(False)
    seconds = time.perf_counter() - began
    report(network, f"{stage.name}, {step} steps of {words:,} words in {seconds:.0f} s", dev)
