"""Score a model in each language, as the table of the card of `xx_trf`.

python -m benchmarks.languages FILE... [--model NAME] [--words N]

Each FILE is clean text, as training reads it, under a folder that is named by its language's code:
de/news.jsonl, or de/test/news.jsonl. It is scored as by `spacy-truecase evaluate`.
"""

import argparse
from pathlib import Path

from babel import Locale

from spacy_truecase.data.corpus import create_texts_v1
from spacy_truecase.inference.router import Router
from spacy_truecase.options import Options
from spacy_truecase.training.evaluation import evaluate, has_case

_NAMES = Locale("en").languages
_WEAK = 70  # marks F1


def language_of(path: Path) -> str:
    for folder in path.resolve().parents:
        if len(folder.name) == 2 and folder.name in _NAMES:
            return folder.name
    raise SystemExit(f"Put {path} under a folder that is named by its language's code, such as de.")


def make_row(path: Path, model: str, words: int | None) -> str:
    lang = language_of(path)
    components = Router(Options(model=model, lang=lang)).components()
    texts = list(create_texts_v1(path, max_words=words or 0)())
    tally = evaluate(components, texts)
    marks = round(100 * tally.all_marks.fscore, 1)
    cells = [
        _NAMES[lang],
        f"`{lang}`",
        f"{marks} †" if marks < _WEAK else str(marks),
        f"{100 * tally.case.fscore:.1f}" if has_case(" ".join(texts)) else "",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--model", default="xx_trf")
    parser.add_argument("--words", type=int, help="of each file; by default all")
    args = parser.parse_args()
    files = sorted(args.files, key=lambda path: _NAMES[language_of(path)])
    print("| Language | Code | Marks | Case |\n|---|---|--:|--:|")
    for path in files:
        print(make_row(path, args.model, args.words), flush=True)


if __name__ == "__main__":
    main()
