"""Tell the user of a problem, away from the output."""

import errno
import sys

from .terminal import defuse


def report(problem: object) -> None:
    print(f"spacy-truecase: {defuse(str(problem))}", file=sys.stderr)


def is_closed_pipe(error: Exception) -> bool:
    """Say whether the reader of our output has gone, which Windows reports as a bad argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)
