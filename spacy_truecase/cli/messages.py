"""Tell the user of a problem, away from the output."""

import sys


def report(problem: object) -> None:
    print(f"spacy-truecase: {problem}", file=sys.stderr)
