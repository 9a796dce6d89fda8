"""Tell the user of a problem, away from the output."""

import sys

from .terminal import defuse


def report(problem: object) -> None:
    print(f"spacy-truecase: {defuse(str(problem))}", file=sys.stderr)
