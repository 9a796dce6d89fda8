"""Shift changes of speaker at random, and count how many `repunctuate` mends and spoils.

python -m benchmarks.turns FILE... [--words N] [--share P]

Each line of a FILE is a JSON object with lists of `words`, `start`, `end` and `speaker`.
"""

import argparse
import random
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby
from math import inf
from operator import eq
from pathlib import Path

from spacy_truecase import Restorer

from .data import read_records

_TURN = 5  # the fewest words on each side of a change, so that a shift leaves both turns


def find_changes(speakers: Sequence[Hashable]) -> list[int]:
    return [
        i
        for i in range(_TURN, len(speakers) - _TURN)
        if len({*speakers[i - _TURN : i]}) == len({*speakers[i : i + _TURN]}) == 1
        and speakers[i - 1] != speakers[i]
    ]


def count(record: dict[str, list], size: int, share: float, rng: random.Random) -> Counter[str]:
    words, starts, ends, true = (record[key][:size] for key in ("words", "start", "end", "speaker"))
    # A recogniser that hears one channel gives no words that overlap.
    changes = [i for i in find_changes(true) if (starts[i] or inf) >= (ends[i - 1] or 0)]
    given = list(true)
    for i in changes:
        shift = rng.choice([-2, -1, 1, 2]) if rng.random() < share else 0
        first, last = sorted((i, i + shift))
        given[first:last] = [true[i] if shift < 0 else true[i - 1]] * abs(shift)
    heard = [
        {"word": word.lower().rstrip(",.?!"), "start": start, "end": end, "speaker": speaker}
        for word, start, end, speaker in zip(words, starts, ends, given, strict=True)
    ]
    found = [word.speaker for word in Restorer(repunctuate=True).transcript(heard).words]
    was_right, is_right = (list(map(eq, own, true)) for own in (given, found))
    shifted = [i for i in changes if not all(was_right[i - 2 : i + 2])]
    runs = groupby(was and not still for was, still in zip(was_right, is_right, strict=True))
    return Counter(
        shifted=len(shifted),
        mended=sum(all(is_right[i - 2 : i + 2]) for i in shifted),
        spoiled=sum(is_spoiled for is_spoiled, _ in runs),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--words", type=int, default=20_000, help="of each recording")
    parser.add_argument("--share", type=float, default=0.3, help="of the changes that are shifted")
    args, rng = parser.parse_args(), random.Random(0)
    for path in args.files:
        counts = [count(record, args.words, args.share, rng) for record in read_records(path)]
        print(path.name, dict(sum(counts, Counter())))


if __name__ == "__main__":
    main()
