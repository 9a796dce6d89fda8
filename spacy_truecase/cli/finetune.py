"""Run `spacy-truecase finetune`."""

from argparse import Namespace
from pathlib import Path

from spacy.language import Language
from tqdm import tqdm

from ..data.documents import find_files, read_documents
from ..inference.loading import active_restorers, load_pipeline
from ..models.layers.chains import add_labels
from ..models.optional import require
from ..options import Options
from ..text.languages import AUTO
from ..training.evaluation import evaluate
from ..training.finetune import (
    check_tunable,
    count_words,
    finetune,
    hold_out,
    hyperparameters_for,
    usual_steps,
)


def run(args: Namespace) -> int:
    require("torch")  # before the text is read, not after
    _check_output(args.output)
    if args.lang == AUTO:
        raise ValueError("A model is tuned for one language. Give its code as --lang.")
    files = find_files(args.input).values()
    nlp = _start(args.model, args.lang, args.marks)
    models = [component.model for component in active_restorers(nlp)]
    texts = (text for file in files for text in read_documents(file, args.field or "text"))
    train, dev = hold_out(texts, min(hyperparameters_for(model).max_dev_words for model in models))
    print(f"Training on {count_words(train):,} words, and scoring on {count_words(dev):,} others.")
    before = _score(nlp, dev, "Before")
    start = nlp.to_bytes()
    for component in active_restorers(nlp):
        steps = args.steps or usual_steps(component.model, train)
        with tqdm(total=steps, desc=component.name, unit=" steps", disable=None) as progress:
            finetune(nlp, component, train, steps, progress.update)
    if _score(nlp, dev, "After") <= before:
        print("The starting model was no worse, so that is the one saved. More text may help.")
        nlp.from_bytes(start)
    args.output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(args.output)
    print(f"Saved. To use it: spacy-truecase restore --model {args.output}")
    return 0


def _start(model: str | None, lang: str | None, marks: str | None) -> Language:
    """Return the pipeline to train, with a label for each mark that the user asks for."""
    nlp = load_pipeline(
        Options(model=model, lang=lang), **({} if marks is None else {"marks": marks})
    )
    for component in active_restorers(nlp):
        check_tunable(tuned := component.model)
        new = [
            mark for mark in dict.fromkeys(marks or "") if mark not in (" ", *tuned.scheme.leading)
        ]
        if component.options.punct and not set(new) <= set(tuned.scheme.marks):
            # A short run moves a score only a little, so a new mark starts close to its nearest.
            add_labels(tuned, tuned.scheme.extended(new, apostrophes=False), rarity=0.1)
    return nlp


def _score(nlp: Language, texts: list[str], title: str) -> float:
    pipes = active_restorers(nlp)
    tally = evaluate([(pipe.model, pipe.decoder) for pipe in pipes], texts)
    scores = {"case": tally.case.fscore} if any(pipe.options.case for pipe in pipes) else {}
    scores |= {"marks": tally.all_marks.fscore} if tally.punct else {}
    print(f"{title}: " + ", ".join(f"{name} F1 {100 * f1:.1f}" for name, f1 in scores.items()))
    return sum(scores.values())


def _check_output(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ValueError(f"{path} is not empty. Give a new folder as --output.")
