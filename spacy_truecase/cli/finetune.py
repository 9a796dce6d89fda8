"""Run `spacy-truecase finetune`."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from spacy.language import Language
from tqdm import tqdm

from ..inference.loading import active_restorers, load_pipeline
from ..models.contract import AT_START
from ..models.layers.chains import add_labels
from ..models.optional import require
from ..options import Options
from ..text.languages import AUTO
from ..training.evaluation import evaluate
from ..training.finetune import (
    check_tunable,
    count_all,
    finetune,
    hold_out,
    hyperparameters_for,
    usual_steps,
)
from ..training.vocabulary import learn_vocabulary
from .clean_text import read_clean_text
from .terminal import defuse

_SHOWN = 10  # spellings


def run(args: Namespace) -> int:
    if args.steps != 0:  # before the text is read, not after
        try:
            require("torch")
        except ImportError as error:
            raise ImportError(
                f"{error}. Or pass --steps 0, which learns spellings with no torch."
            ) from None
    _check_output(args.output)
    if args.lang == AUTO:
        raise ValueError("A model is tuned for one language. Give its code as --lang.")
    texts = (text for text, _ in read_clean_text(args))
    nlp = _start(args.model, args.lang, args.marks, trains=args.steps != 0)
    pipes = active_restorers(nlp)
    most = min(hyperparameters_for(pipe.model).max_dev_words for pipe in pipes)
    train, dev = hold_out(texts, most, for_spellings=args.steps == 0)
    _say(f"Learning from {count_all(train):,} words, and scoring on {count_all(dev):,} others.")
    best = _score(nlp, dev, "Before")
    if args.steps != 0:
        start = nlp.to_bytes()
        for pipe in pipes:
            steps = args.steps or usual_steps(pipe.model, train)
            with tqdm(total=steps, desc=pipe.name, unit=" steps", disable=None) as progress:
                finetune(nlp, pipe, train, steps, progress.update)
        if _score(nlp, dev, "After") <= best:
            _say("The starting weights were no worse, so those are saved. More text may help.")
            nlp.from_bytes(start)
    _learn_spellings(nlp, train, dev)
    args.output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(args.output)
    _say(f"Saved. To use it: spacy-truecase restore --model {args.output}")
    return 0


def _learn_spellings(nlp: Language, train: list[str], dev: list[str]) -> None:
    pipes = [pipe for pipe in active_restorers(nlp) if pipe.options.case]
    found = [own for pipe in pipes for own in learn_vocabulary(pipe.model, train, nlp.lang or "")]
    if found:
        _score(nlp, dev, f"With {len(found):,} spellings")
        _say("Those that changed most (times, your text, before):")
    for form, misses, was in found[:_SHOWN]:
        where = ", first in a sentence" if form.startswith(AT_START) else ""
        _say(defuse(f"{misses:7,}  {form.lstrip(AT_START):24} {was.lstrip(AT_START)}{where}"))


def _start(model: str | None, lang: str | None, marks: str | None, *, trains: bool) -> Language:
    """Return the pipeline to train, with a label for each mark that the user asks for."""
    nlp = load_pipeline(
        Options(model=model, lang=lang), **({} if marks is None else {"marks": marks})
    )
    for component in active_restorers(nlp) if trains else ():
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
    _say(f"{title}: " + ", ".join(f"{name} F1 {100 * f1:.1f}" for name, f1 in scores.items()))
    return sum(scores.values())


def _say(line: str) -> None:
    with suppress(BrokenPipeError):  # a reader that has left, as `head` does, must not cost the run
        print(line, flush=True)


def _check_output(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ValueError(f"{path} is not empty. Give a new folder as --output.")
