"""Run `spacy-truecase evaluate`."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from spacy.scorer import PRFScore
from tqdm import tqdm

from ..inference.router import Router
from ..options import FIELD_STYLES, Options
from ..rules.lang.detection import detect_language
from ..text.languages import AUTO
from ..training.evaluation import evaluate, has_case
from ..training.scorer import Tally
from .clean_text import read_clean_text
from .options import read_options
from .terminal import defuse

_N_ERRORS = 10


def run(args: Namespace) -> int:
    router = Router(Options(**read_options(args), style=args.style))
    args.lines |= args.style in FIELD_STYLES
    texts = read_clean_text(args)
    head = list(islice(texts, 20))
    lang = detect_language("\n".join(text for text, _ in head)) if args.lang == AUTO else None
    components = router.components((head[0][1] if head else None) or lang)
    case = any(decoder.options.case for _, decoder in components)
    if not case and not any(decoder.options.punct for _, decoder in components):
        raise ValueError("There is nothing to score. Leave out --no-case or --no-punct.")
    with tqdm(unit=" words", unit_scale=True, delay=2, disable=None, leave=False) as progress:
        tally = evaluate(components, (text for text, _ in chain(head, texts)), progress.update)
    if tally.punct and not has_case(" ".join(text for text, _ in head)):
        case = False
    if not tally.words or (case and not tally.case.tp + tally.case.fn):
        lacks = "capitals" if tally.words else "words"
        raise ValueError(f"{args.input} has no {lacks} to score. Give clean, correct text.")
    rows = _rows(tally, case=case)
    lines = [json.dumps(_as_json(tally, rows), indent=2)] if args.json else _report(tally, rows)
    # UTF-8 whatever the locale, as `restore` writes: the errors quote the user's words.
    sys.stdout.buffer.write(defuse("\n".join([*lines, ""])).encode())
    return 0


def _rows(tally: Tally, *, case: bool) -> dict[str, PRFScore]:
    rows = {"case": tally.case} if case else {}
    if tally.punct:
        rows |= {"marks": tally.all_marks, **tally.marks}
    if tally.apostrophes.tp + tally.apostrophes.fn:
        rows["'"] = tally.apostrophes
    return rows


def _as_json(tally: Tally, rows: dict[str, PRFScore]) -> dict[str, Any]:
    scores = {
        name: score.to_dict() | {"count": score.tp + score.fn} for name, score in rows.items()
    }
    errors = {
        f"{kind}_errors": [
            {"expected": right, "restored": guess, "count": count}
            for (right, guess), count in counts.most_common(_N_ERRORS)
        ]
        for kind, counts in (("case", tally.case_errors), ("mark", tally.mark_errors))
    }
    return {"words": tally.words, **scores, **errors}


def _report(tally: Tally, rows: dict[str, PRFScore]) -> Iterator[str]:
    yield f"{tally.words:,} words\n"
    yield f"{'':8}{'precision':>10}{'recall':>8}{'F1':>8}{'in text':>10}"
    for name, s in rows.items():
        scores = f"{100 * s.precision:10.1f}{100 * s.recall:8.1f}{100 * s.fscore:8.1f}"
        label = f"  {name}" if name in tally.marks else name
        yield f"{label:8}{scores}{s.tp + s.fn:10,}"
    yield from _list_errors("case", tally.case_errors)
    yield from _list_errors("mark", tally.mark_errors)


def _list_errors(kind: str, errors: Counter[tuple[str, str]]) -> Iterator[str]:
    if errors:
        yield f"\nCommonest {kind} errors (count, your text, restored)"
    for (right, guess), count in errors.most_common(_N_ERRORS):
        yield f"{count:7,}  {right:24} {guess}"
