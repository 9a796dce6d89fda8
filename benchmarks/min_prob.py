"""Show how many changes each `min_prob` keeps, and how many of those are right.

python -m benchmarks.min_prob TEXT [--model NAME] [--words N]

TEXT is clean text, as training reads it. It loses its case and its marks.
"""

import argparse
import re
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from spacy_truecase import changes

from .ablation import DAMAGE, read_sample, remember_predictions

_MARKS = ",.?!"


def count(clean: str, model: str | None, min_prob: float | None) -> Counter[tuple[str, bool]]:
    """Count the changes of each kind that are right, and those that are wrong."""
    words, bare = clean.split(), DAMAGE["bare"](clean)
    starts = [match.start() for match in re.finditer(r"\S+", bare)]
    counts: Counter[tuple[str, bool]] = Counter()
    for change in changes(bare, model=model, min_prob=min_prob):
        i = bisect_right(starts, change.start) - 1
        rest = words[i][change.start - starts[i] :]
        if change.kind == "mark":  # it may stand inside or outside a closing quote
            rest = "".join(char for char in rest.replace("!", ".") if char in _MARKS)
        counts[change.kind, rest.startswith(change.new)] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--words", type=int, default=3000, help="of each file")
    args = parser.parse_args()
    remember_predictions()
    # A mark that stands alone would leave no word in the damaged text.
    texts = [re.sub(r" +(?=[,.?!]+(\s|$))", "", own) for own in read_sample(args.text, args.words)]
    totals: dict[str, int] = {}
    print("| `min_prob` | Marks kept | Right | Case kept | Right |\n|---|--:|--:|--:|--:|")
    for min_prob in (None, 0.5, 0.7, 0.9, 0.99):
        counts = sum((count(text, args.model, min_prob) for text in texts), Counter())
        cells = []
        for kind in ("mark", "case"):
            kept = counts[kind, True] + counts[kind, False]
            share = kept / totals.setdefault(kind, kept)
            cells += [f"{share:.1%}", f"{counts[kind, True] / max(kept, 1):.1%}"]
        print(f"| {min_prob} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
