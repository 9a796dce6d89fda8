"""Restore any amount of text in bounded memory, in order, on one process or several."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Self, TypeVar

from ..text.edits import Edits
from ..text.stretches import SIZE, Stretch, cut_stretches
from .engine import Settings, get_engine

T = TypeVar("T")
Render = Callable[[Edits, int, int | None], str]

_MAX_BATCH = 512


class Runner:
    """This restores texts in batches.

    `render` makes the output for a part of a text. It must pickle, to reach other processes.
    """

    def __init__(
        self, settings: Settings, *, n_process: int = 1, render: Render = Edits.restored_text
    ) -> None:
        get_engine(settings)  # fail now on a bad model; and forked workers share this copy
        self._work = partial(_restore, settings, render)
        self._backlog = 2 * n_process
        self._pool = None
        if n_process > 1:
            self._pool = ProcessPoolExecutor(n_process, initializer=_ignore_interrupts)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def flow(self, chunks: Iterable[str]) -> Iterator[str]:
        """Restore one text that arrives, and leaves, in parts."""
        return (text for _, text in self._run((None, s) for s in cut_stretches(chunks)))

    def each(self, records: Iterable[tuple[T, str]]) -> Iterator[tuple[T, str]]:
        """Restore texts that stand alone, each with a tag that stays in this process."""
        parts = []
        for (tag, is_last), text in self._run(_tag_stretches(records)):
            parts.append(text)
            if is_last:
                yield tag, "".join(parts)
                parts = []

    def _run(self, items: Iterable[tuple[T, Stretch]]) -> Iterator[tuple[T, str]]:
        waiting: deque[tuple[list[T], Future[list[str]]]] = deque()
        try:
            for tags, stretches in _batch(items):
                if not self._pool:
                    yield from zip(tags, self._work(stretches), strict=True)
                    continue
                waiting.append((tags, self._pool.submit(self._work, stretches)))
                if len(waiting) > self._backlog:
                    tags, future = waiting.popleft()
                    yield from zip(tags, future.result(), strict=True)
            for tags, future in waiting:
                yield from zip(tags, future.result(), strict=True)
        except BrokenProcessPool:
            raise OSError(
                "A worker died, perhaps for want of memory. Use fewer processes."
            ) from None


def _restore(settings: Settings, render: Render, stretches: list[Stretch]) -> list[str]:
    return [
        render(edits, stretch.start, stretch.end if stretch.cut_end else None)
        for stretch, edits in zip(stretches, get_engine(settings).edit(stretches), strict=True)
    ]


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C, once


def _tag_stretches(records: Iterable[tuple[T, str]]) -> Iterator[tuple[tuple[T, bool], Stretch]]:
    for tag, text in records:
        stretches = cut_stretches([text])
        held = next(stretches)
        for stretch in stretches:
            yield (tag, False), held
            held = stretch
        yield (tag, True), held


def _batch(items: Iterable[tuple[T, Stretch]]) -> Iterator[tuple[list[T], list[Stretch]]]:
    tags, stretches, size = [], [], 0
    for tag, stretch in items:
        tags.append(tag)
        stretches.append(stretch)
        size += len(stretch.text)
        if size >= SIZE or len(tags) == _MAX_BATCH:
            yield tags, stretches
            tags, stretches, size = [], [], 0
    if tags:
        yield tags, stretches
