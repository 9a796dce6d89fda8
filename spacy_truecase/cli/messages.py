"""Tell the user of a problem, away from the output."""

import errno
import re
import sys

from .terminal import defuse

# The library names a setting in backticks. These are flags here.
_FLAGS = """before continuous digits_from disable field final format group_by hints lang lines
lookahead marks max_delay max_duration max_line_length max_lines min_duration min_prob model
n_process protect quoting replace repunctuate rewrite speakers style terms to""".split()
_SETTING = re.compile(f"`({'|'.join(_FLAGS)})`")


def report(problem: object) -> None:
    text = _SETTING.sub(lambda name: f"--{name[1].replace('_', '-')}", str(problem))
    print(f"spacy-truecase: {defuse(text.replace('--final', '--no-final'))}", file=sys.stderr)


def is_closed_pipe(error: Exception) -> bool:
    """Say whether the reader of our output has gone, which Windows reports as a bad argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)
