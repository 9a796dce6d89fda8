"""Run `spacy-truecase download`."""

from argparse import Namespace

from ..inference.restorer import Restorer


def run(args: Namespace) -> int:
    for model, _ in Restorer(model=args.model).components():
        model.load_encoder()
    print(f"{args.model} is ready, and now needs no network.")
    return 0
