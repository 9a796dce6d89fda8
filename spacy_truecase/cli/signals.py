"""Let a command tidy up when it is told to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def leaving_when_killed() -> Iterator[None]:
    """Turn SIGTERM into an exception, as Python does Ctrl-C."""
    previous = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
