"""Run `spacy-truecase evaluate`."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy.scorer import PRFScore
from tqdm import tqdm

from ..data.documents import find_files, is_corpus, read_documents
from ..formats.folders import visible_files
from ..formats.reading import FileLayout, Results, read_file
from ..formats.registry import HEAD_LINES, SUFFIXES, TIMED_READERS, guess_format
from ..formats.timed import Timed, to_recordings
from ..inference.editor import Editor
from ..options import Options
from ..rules.lang.detection import detect_language
from ..text.languages import AUTO
from ..training.evaluation import evaluate
from ..training.scorer import Tally
from .options import open_text, read_options
from .terminal import defuse

_N_ERRORS = 10


def run(args: Namespace) -> int:
    editor = Editor(Options(**read_options(args)))
    texts = (text for file in _find_files(args) for text in _read_texts(file, args))
    head = list(islice(texts, 20))
    lang = detect_language("\n".join(text for text, _ in head)) if args.lang == AUTO else None
    components = editor.components((head[0][1] if head else None) or lang)
    case = any(decoder.options.case for _, decoder in components)
    if not case and not any(decoder.options.punct for _, decoder in components):
        raise ValueError("There is nothing to score. Leave out --no-case or --no-punct.")
    with tqdm(unit=" words", unit_scale=True, delay=2, disable=None, leave=False) as progress:
        tally = evaluate(components, (text for text, _ in chain(head, texts)), progress.update)
    if not tally.words or (case and not tally.case.tp + tally.case.fn):
        lacks = "capitals" if tally.words else "words"
        raise ValueError(f"{args.input} has no {lacks} to score. Give clean, correct text.")
    rows = _rows(tally, case=case)
    lines = [json.dumps(_as_json(tally, rows), indent=2)] if args.json else _report(tally, rows)
    # UTF-8 whatever the locale, as `restore` writes: the errors quote the user's words.
    sys.stdout.buffer.write(defuse("\n".join([*lines, ""])).encode())
    return 0


def _find_files(args: Namespace) -> list[Path]:
    paths = visible_files(args.input) if args.input.is_dir() else [args.input]
    # In a folder, JSON and XML are more likely something else than clean text.
    skipped = ("json", "xml", None) if args.input.is_dir() else (None,)
    known = [
        path
        for path in paths
        if is_corpus(path) or (args.format or SUFFIXES.get(path.suffix.lower())) not in skipped
    ]
    return [path for path in known if path.is_file()] or list(find_files(args.input).values())


def _read_texts(path: Path, args: Namespace) -> Iterator[tuple[str, str | None]]:
    """Yield each text that is to be restored by itself, with any language that its file states."""
    is_plain = path.suffix.lower() == ".txt"
    if is_corpus(path) and not args.format and not (is_plain and (args.lines or args.encoding)):
        documents = read_documents(path, args.field or "text")
        yield from ((t, None) for d in documents for t in (d.split("\n") if args.lines else [d]))
        return
    with path.open("rb") as file:
        try:
            source = open_text(file, args.encoding, size=path.stat().st_size)
            kind = args.format or guess_format(path.name, source.head(HEAD_LINES))
            by_line = args.lines or kind not in TIMED_READERS
            layout = FileLayout([args.field] if args.field else (), by_line, quoting=args.quoting)
            found = read_file(source, kind, layout)
            if isinstance(found, Results):
                recordings = [entry for entry in found.recordings if not entry.is_alternative]
            elif isinstance(found, Timed):
                recordings = to_recordings(found)
            else:
                yield from (
                    (entry.spoken or entry.text, entry.lang) for entry in found if entry.text
                )
                return
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    for entry in recordings:  # the end of a cue is no end of a sentence
        yield "".join(" " * bool(word.separator) + word.text for word in entry.words), entry.lang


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
        yield f"{'  ' * (name in tally.marks) + name:8}{scores}{s.tp + s.fn:10,}"
    yield from _list_errors("case", tally.case_errors)
    yield from _list_errors("mark", tally.mark_errors)


def _list_errors(kind: str, errors: Counter[tuple[str, str]]) -> Iterator[str]:
    if errors:
        yield f"\nCommonest {kind} errors (count, your text, restored)"
    for (right, guess), count in errors.most_common(_N_ERRORS):
        yield f"{count:7,}  {right:24} {guess}"
