"""Read standard input, and go on working while it is silent."""

import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

_TICK = 0.05  # seconds
_BLOCK = 1 << 16


class WatchedInput:
    """Standard input, which calls a function over and over while no bytes come."""

    def __init__(self, on_idle: Callable[[], object]) -> None:
        self._on_idle = on_idle
        self._blocks: Queue[bytes | OSError] = Queue(maxsize=4)
        Thread(target=self._fill, daemon=True).start()

    def read1(self, size: int) -> bytes:
        while True:
            with suppress(Empty):
                block = self._blocks.get(timeout=_TICK)
                break
            self._on_idle()
        if isinstance(block, OSError):
            raise block
        return block

    def _fill(self) -> None:
        # Past the buffer, whose lock this thread would still hold when the interpreter exits.
        file = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        try:
            while block := file.read(_BLOCK):
                self._blocks.put(block)
            self._blocks.put(b"")
        except OSError as error:
            self._blocks.put(error)
