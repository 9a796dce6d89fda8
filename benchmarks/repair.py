"""Score `repunctuate` on what two recognisers made of Earnings-21 (Del Rio et al. 2021).

The folder of data must hold `earnings21/` of https://github.com/revdotcom/speech-datasets.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from spacy_truecase import Restorer
from spacy_truecase.training.metrics import score_labels

from .data import MARK_CLASSES, mark_of

_WORDS = 1200  # of each call

Word = dict[str, Any]


def read_nlp(path: Path) -> list[Word]:
    """Read Rev's NLP format: token, speaker, start, end and mark, after a header."""
    rows = [line.split("|") for line in path.read_text("utf8").splitlines()[1:] if line]
    return [
        {"word": token + mark, "speaker": speaker}
        | ({"start": float(start), "end": float(end)} if start and end else {})
        for token, speaker, start, end, mark, *_ in rows
    ]


def gold_marks(heard: list[Word], said: list[Word]) -> dict[int, str]:
    """Return the reference's mark in each gap that has its words on both sides."""
    first, second = (
        [w["word"].lower().rstrip("".join(MARK_CLASSES)) for w in side] for side in (heard, said)
    )
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return {a + i: mark_of(said[b + i]["word"]) for a, b, size in blocks for i in range(size - 1)}


def repair(data: Path, model: str | None) -> Iterator[str]:
    folder, restorer = data / "earnings21", Restorer(model=model, repunctuate=True)
    for name in ("amazon", "google"):
        if not (paths := sorted((folder / "output" / name).glob("*.nlp"))):
            raise SystemExit(f"{folder} has no output/{name}/*.nlp. {__doc__.splitlines()[-1]}")
        gold, own, repaired = [], [], []
        for path in paths:
            heard = read_nlp(path)[:_WORDS]
            said = read_nlp(folder / "transcripts/nlp_references" / path.name)[: 2 * _WORDS]
            words = restorer.transcript(heard).words
            for i, mark in gold_marks(heard, said).items():
                gold.append(mark)
                own.append(mark_of(heard[i]["word"]))
                repaired.append(mark_of(words[i].text))
        before, after = (100 * score_labels(gold, marks).fscore for marks in (own, repaired))
        yield f"{name}: marks F1 {before:.1f} as it is, and {after:.1f} repaired"
