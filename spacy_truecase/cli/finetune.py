"""Run `spacy-truecase finetune`."""

from argparse import Namespace
from pathlib import Path

import spacy
from spacy.language import Language
from tqdm import tqdm

from ..data.documents import find_files, read_documents
from ..decoding.options import Options
from ..inference.engine import Engine, load_pipeline, read_pipeline
from ..models.layers.chains import add_labels
from ..models.optional import require
from ..pipeline.component import RestorerPipe
from ..training.evaluation import evaluate
from ..training.finetune import check_tunable, count_words, finetune, hold_out, usual_steps


def run(args: Namespace) -> int:
    require("torch")  # before the text is read, not after
    _check_output(args.output)
    files = find_files(args.input).values()
    train, dev = hold_out(text for f in files for text in read_documents(f, args.field or "text"))
    nlp = _start(args.model, args.marks)
    print(f"Training on {count_words(train):,} words, and scoring on {count_words(dev):,} others.")
    before = _score(nlp, dev, "Before")
    start, steps = nlp.to_bytes(), args.steps or usual_steps(train)
    for component in _restorers(nlp):
        with tqdm(total=steps, desc=component.name, unit=" steps", disable=None) as progress:
            finetune(nlp, component, train, steps, progress.update)
    if _score(nlp, dev, "After") <= before:
        print("The starting model was no worse, so that is the one saved. More text may help.")
        nlp.from_bytes(start)
    args.output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(args.output)
    print(f"Saved. To use it: spacy-truecase restore --model {args.output}")
    return 0


def _restorers(nlp: Language) -> list[RestorerPipe]:
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, RestorerPipe)]


def _start(model: str | None, marks: str | None) -> Language:
    """Return the pipeline to train, with a label for each mark that the user asks for."""
    if model is None:
        nlp = spacy.blank("en")
        nlp.add_pipe("punct_restorer", config={"marks": marks})
    else:
        nlp = load_pipeline(model)
        if marks is not None:
            names = [pipe.name for pipe in _restorers(nlp) if pipe.restorer.options.punct]
            nlp = spacy.load(
                model, config={"components": {name: {"marks": marks} for name in names}}
            )
    for component in _restorers(nlp):
        check_tunable(own := component.model)
        new = [
            mark for mark in dict.fromkeys(marks or "") if mark not in (" ", *own.scheme.leading)
        ]
        if component.restorer.options.punct and not set(new) <= set(own.scheme.marks):
            # A short run moves a score only a little, so a new mark starts close to its nearest.
            add_labels(own, own.scheme.extended(new, apostrophes=False), rarity=0.1)
    return nlp


def _score(nlp: Language, texts: list[str], title: str) -> float:
    engine = Engine(Options(), read_pipeline(nlp))
    tally = evaluate(engine, texts)
    scores = {"case": tally.case.fscore} if engine.restores_case else {}
    scores |= {"marks": tally.all_marks.fscore} if engine.restores_marks else {}
    print(f"{title}: " + ", ".join(f"{name} F1 {100 * f1:.1f}" for name, f1 in scores.items()))
    return sum(scores.values())


def _check_output(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ValueError(f"{path} is not empty. Give a new folder as --output.")
