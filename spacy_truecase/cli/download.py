"""Run `spacy-truecase download`."""

from argparse import Namespace

from ..inference.router import Router
from ..options import Options


def run(args: Namespace) -> int:
    Router(Options(model=args.model)).load_encoders()
    print(f"{args.model} is ready, and now needs no network.")
    return 0
