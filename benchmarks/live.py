"""Score a stream that has a greatest delay, and a dictation, against their usual counterparts.

python -m benchmarks.live delay FILE [--words N] [--seconds S]
python -m benchmarks.live dictation TEXT [--words N]

Each line of FILE is a JSON object with lists of `words`, `start`, `end` and `speaker`. TEXT is
clean text, as training reads it.
"""

import argparse
import random
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import numpy as np

from spacy_truecase import Dictation, Stream, restore
from spacy_truecase.training.metrics import score_labels

from .ablation import DAMAGE, read_sample
from .data import mark_of, read_records

_OPENING = 500  # words
_TICK = 0.1  # seconds between polls


def read_timed(path: Path, size: int) -> Iterator[list[dict[str, Any]]]:
    """Yield some words of each recording, from past its opening formalities."""
    for record in read_records(path):
        rows = zip(*(record[key] for key in ("words", "start", "end", "speaker")), strict=True)
        words = [dict(zip(("word", "start", "end", "speaker"), row, strict=True)) for row in rows]
        yield [word for word in words if word["word"][:1].isalnum()][_OPENING:][:size]


def listen(words: list[dict[str, Any]], max_delay: float | None) -> tuple[list[str], list[float]]:
    """Feed each word when it ends, by a simulated clock. Return the marks and the delays."""
    known = {i: word["end"] for i, word in enumerate(words) if word["end"]}
    ends = np.interp(range(len(words)), list(known), list(known.values())).tolist()
    now, text, stream = ends[0], "", Stream(max_delay=max_delay)
    arrivals: list[float] = []
    delays: list[float] = []
    with patch("time.monotonic", lambda: now):
        for word, end in zip(words, ends, strict=True):
            while now < end - _TICK:
                now += _TICK
                text += stream.poll() if max_delay else ""
                delays += [now - at for at in arrivals[len(delays) : len(text.split())]]
            arrivals.append(now := max(now, end))
            text += stream.feed([word | {"word": word["word"].lower().rstrip(",.?!")}])
            delays += [now - at for at in arrivals[len(delays) : len(text.split())]]
    return list(map(mark_of, (text + stream.flush()).split())), delays


def score_delay(path: Path, size: int, seconds: float) -> Iterator[str]:
    for max_delay in (None, seconds):
        gold, found, delays = [], [], []
        for words in read_timed(path, size):
            marks, own = listen(words, max_delay)
            gold += [mark_of(word["word"]) in (".", "?") for word in words]
            found += [mark in (".", "?") for mark in marks]
            delays += own
        stops = score_labels(*(["." if stop else "" for stop in own] for own in (gold, found)))
        yield (
            f"max_delay={max_delay}: stop F1 {100 * stops.fscore:.1f}, median delay "
            f"{median(delays):.2f} s, greatest {max(delays):.2f} s"
        )


def score_marks(clean: str, found: str) -> float:
    """Score the marks after the words that both texts have."""
    words = clean.split(), found.split()
    first, second = ([word.lower().rstrip(",.?!") for word in own] for own in words)
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    pairs = [(words[0][a + i], words[1][b + i]) for a, b, size in blocks for i in range(size)]
    return 100 * score_labels(*([mark_of(pair[n]) for pair in pairs] for n in (0, 1))).fscore


def score_dictation(path: Path, size: int) -> Iterator[str]:
    rng = random.Random(0)
    for clean in read_sample(path, size):
        words, session = DAMAGE["bare"](clean).split(), Dictation()
        whole = restore(" ".join(words), rewrite=["all", "spoken_marks"])
        while words:
            count = rng.randint(2, 15)
            session.say(" ".join(words[:count]))
            del words[:count]
        numbers = [re.findall(r"\S*\d(?:\S*[\w%])?", text) for text in (whole, session.text)]
        yield (
            f"marks F1 {score_marks(clean, whole):.1f} whole and "
            f"{score_marks(clean, session.text):.1f} dictated; {len(numbers[0])} numbers, and "
            f"{'the same' if numbers[0] == numbers[1] else numbers}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["delay", "dictation"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--words", type=int, default=1000, help="of each recording or file")
    parser.add_argument("--seconds", type=float, default=2.0, help="the greatest delay")
    args = parser.parse_args()
    if args.what == "delay":
        print(*score_delay(args.path, args.words, args.seconds), sep="\n")
    else:
        print(*score_dictation(args.path, args.words), sep="\n")


if __name__ == "__main__":
    main()
