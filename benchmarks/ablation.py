"""Leave out each rule in turn, and show what that costs.

python -m benchmarks.ablation TEXT [--cases FILE] [--model NAME] [--words N]

TEXT is clean text, as training reads it. Each line of FILE is a JSON object with an `input`, the
`call` that holds its options, and what the result must `expect`, or what it `keeps` and `lacks`.
"""

import argparse
import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, takewhile
from pathlib import Path
from typing import Any

import srsly

from spacy_truecase import restore
from spacy_truecase.data.documents import find_files, read_documents
from spacy_truecase.decoding import windows
from spacy_truecase.rules import RULES

# What is done to clean text before it is restored.
DAMAGE: dict[str, Callable[[str], str]] = {
    "clean": str,
    "lower": str.lower,
    "upper": str.upper,
    "phone": lambda text: re.sub(r"(?m)(?:^|[.?!] )\w|\bi\b", lambda m: m[0].upper(), text.lower()),
    "bare": lambda text: re.sub(r"[,.?!](?=\s|$)", "", text.lower()),
}


def remember_predictions() -> None:
    """Run the model once for each passage, since most rules leave what it reads as it is."""
    predict = windows.predict
    known: dict[Any, Any] = {}

    def remembered(model: Any, passages: list[Any], case: Any) -> list[Any]:
        keys = [(model.identity, windows._key(passage)) for passage in passages]
        new = {key: own for key, own in zip(keys, passages, strict=True) if key not in known}
        if new:
            known.update(zip(new, predict(model, list(new.values()), case), strict=True))
        return [known[key] for key in keys]

    windows.predict = remembered  # type: ignore[assignment]


def read_sample(path: Path, words: int) -> Iterator[str]:
    """Yield the first paragraphs of each file, up to that many words."""
    for file in find_files(path).values():
        paragraphs = [line for text in read_documents(file) for line in text.split("\n")]
        sizes = accumulate(len(paragraph.split()) for paragraph in paragraphs)
        yield "\n\n".join(paragraphs[: 1 + len(list(takewhile(words.__gt__, sizes)))])


def wrong_words(text: str, found: str) -> int:
    return sum(a != b for a, b in zip(text.split(), found.split(), strict=False))


def passes(case: dict[str, Any], run: Callable[..., str]) -> bool:
    found = run(case["input"], **case["call"])
    has_all = all(part in found for part in case.get("keeps", ()))
    has_other = any(part in found for part in case.get("lacks", ()))
    return found == case.get("expect", found) and has_all and not has_other


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--cases", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--words", type=int, default=1000, help="of each file")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    remember_predictions()
    texts = list(read_sample(args.text, args.words))
    cases = list(srsly.read_jsonl(args.cases)) if args.cases else []

    def errors(disable: list[str]) -> list[int]:
        run = partial(restore, disable=disable, threads=1)
        counts = [
            sum(wrong_words(text, run(damage(text), model=args.model)) for text in texts)
            for damage in DAMAGE.values()
        ]
        return [*counts, sum(not passes(case, run) for case in cases)]

    def show(name: str, cells: list[Any]) -> None:
        print(f"{name:16}" + "".join(f"{cell:>8}" for cell in cells), flush=True)

    show("wrong words", [*DAMAGE, "cases"])
    show("all rules", base := errors([]))
    for name in RULES:
        show(f"- {name}", [f"{a - b:+}" for a, b in zip(errors([name]), base, strict=True)])


if __name__ == "__main__":
    main()
