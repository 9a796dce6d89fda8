"""Run `spacy-truecase evaluate`."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from spacy.scorer import PRFScore
from tqdm import tqdm

from ..data.documents import find_files, read_documents
from ..inference.engine import get_engine
from ..training.evaluation import evaluate
from ..training.scorer import Tally
from .options import read_settings
from .terminal import defuse

_N_ERRORS = 10


def run(args: Namespace) -> int:
    engine = get_engine(read_settings(args))
    case = engine.restores_case
    if not case and not engine.restores_marks:
        raise ValueError("There is nothing to score. Leave out --no-case or --no-punct.")
    files = find_files(args.input).values()
    texts = (text for file in files for text in read_documents(file, args.field or "text"))
    with tqdm(unit=" words", unit_scale=True, delay=2, disable=None, leave=False) as progress:
        tally = evaluate(engine, texts, progress.update)
    if not tally.words or (case and not tally.case.tp + tally.case.fn):
        lacks = "capitals" if tally.words else "words"
        raise ValueError(f"{args.input} has no {lacks} to score. Give clean, correct text.")
    # UTF-8 whatever the locale, as `restore` writes: the errors quote the user's words.
    sys.stdout.buffer.write(defuse("\n".join([*_report(tally, case=case), ""])).encode())
    return 0


def _report(tally: Tally, *, case: bool) -> Iterator[str]:
    rows: dict[str, PRFScore] = {"case": tally.case} if case else {}
    if tally.punct:
        rows |= {"marks": tally.all_marks, **{f"  {m}": s for m, s in tally.marks.items()}}
    if tally.apostrophes.tp + tally.apostrophes.fn:
        rows["'"] = tally.apostrophes
    yield f"{tally.words:,} words\n"
    yield f"{'':8}{'precision':>10}{'recall':>8}{'F1':>8}{'in text':>10}"
    for name, s in rows.items():
        scores = f"{100 * s.precision:10.1f}{100 * s.recall:8.1f}{100 * s.fscore:8.1f}"
        yield f"{name:8}{scores}{s.tp + s.fn:10,}"
    yield from _list_errors("case", tally.case_errors)
    yield from _list_errors("mark", tally.mark_errors)


def _list_errors(kind: str, errors: Counter[tuple[str, str]]) -> Iterator[str]:
    if errors:
        yield f"\nCommonest {kind} errors (count, your text, restored)"
    for (right, guess), count in errors.most_common(_N_ERRORS):
        yield f"{count:7,}  {right:24} {guess}"
