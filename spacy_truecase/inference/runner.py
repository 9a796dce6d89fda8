"""Restore any amount of text in bounded memory, in order, on one process or several."""

import multiprocessing
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple, Self, TypeVar

from thinc.api import get_current_ops

from ..decoding.windows import count_cores
from ..text.changes import Change
from ..text.chunks import SIZE, Chunk, Context, cut_chunks
from ..text.edits import Edits
from ..text.speech import Item
from ..text.timing import UNTIMED, TimedSpan
from .parts import Render, Restored, split_output
from .router import Router
from .workers import Workers

T = TypeVar("T")

_MAX_BATCH = 512


class _Job(NamedTuple):
    chunk: Chunk
    cuts: Sequence[int] = ()  # the offsets at which its output is cut into parts
    lists_changes: bool = False


class Runner:
    """A batcher of texts, which restores them in this process or in workers.

    n_process: The number of processes, or -1 for one on each core.
    render: Makes the output for a part of a text. It must pickle, to reach other processes.
    """

    def __init__(
        self, router: Router, *, n_process: int = 1, render: Render = Edits.splice
    ) -> None:
        if not isinstance(n_process, int) or not (n_process >= 1 or n_process == -1):
            raise ValueError(f"`n_process` must be 1 or more, or -1; got {n_process!r}.")
        self._work = partial(_restore, router, render)
        self.options, self.language = router.options, router.language
        self._workers = None
        count = count_cores() if n_process == -1 else n_process
        if count > 1 and get_current_ops().device_type == "gpu":
            raise ValueError("Other processes cannot share this one's GPU. Leave `n_process` at 1.")
        # A pool's worker may start no process, and its siblings have the other cores.
        if count > 1 and not multiprocessing.current_process().daemon:
            router.load_encoders()  # for forked workers to share
            self._workers = Workers(self._work, count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._workers:
            self._workers.close()

    def restore_text(
        self, pieces: Iterable[str], before: str = "", final: bool = True
    ) -> Iterator[str]:
        """Restore one text that arrives, and leaves, in parts."""
        jobs = ((None, _Job(chunk)) for chunk in cut_chunks(pieces, before, final=final))
        return (parts[0].text for _, parts in self._run(jobs))

    def list_changes(self, text: str, before: str, final: bool) -> Iterator[Change]:
        """Yield the changes that restoring one text makes."""
        chunks, position = cut_chunks([text], before, final=final), 0
        for chunk, (part,) in self._run((chunk, _Job(chunk, (), True)) for chunk in chunks):
            yield from (change.moved(position - chunk.start) for change in part.changes)
            position += chunk.end - chunk.start

    def restore_each(self, texts: Iterable[tuple[T, str, Context]]) -> Iterator[tuple[T, str]]:
        """Restore texts that stand alone. Each has a tag, and its own style and language."""
        done = []
        for (tag, is_last), parts in self._run(_tag_chunks(texts)):
            done.append(parts[0].text)
            if is_last:
                yield tag, "".join(done)
                done = []

    def restore_items(
        self,
        items: Iterable[tuple[T, Item]],
        lang: str | None = None,
        before: str = "",
        final: bool = True,
        *,
        lists_changes: bool = False,
    ) -> Iterator[tuple[T, Restored]]:
        """Restore items as one running text, and return each with its tag.

        An item's part of the output runs from its first character to the next item's, so that it
        holds the mark after it. Its changes' offsets count from there too. The white space at its
        ends is put back as it came.
        """
        waiting: deque[tuple[T, str]] = deque()
        spans: deque[TimedSpan] = deque()

        def pieces() -> Iterator[str]:
            size = 0
            for tag, (text, separator, timing, is_answered) in items:
                waiting.append((tag, text))
                if core := text.strip():
                    first = size + (len(separator) if size else 0) + text.index(core[0])
                    spans.append(TimedSpan(first, first + len(core), timing, is_answered))
                if text:
                    yield (piece := separator + text if size else text)
                    size += len(piece)

        def release(part: Restored | None) -> Iterator[tuple[T, Restored]]:
            """Yield the blank items that are due, and then the one that the part is of."""
            while waiting and not waiting[0][1].strip():
                tag, text = waiting.popleft()
                yield tag, Restored(text, False)
            if part:
                tag, text = waiting.popleft()
                head, tail = _split_spaces(text)
                core = part.text.strip()
                head = openings.pop() + (head or " ") if openings and core else head
                yield tag, part._replace(text=core and head + core + (part.line_break or tail))

        openings: list[str] = []
        held, chunks = None, cut_chunks(pieces(), before, final=final)
        jobs = _place_spans(chunks, spans, lang, lists_changes)
        origin = 0  # of the held part, in the whole text
        for (shift, cuts), (rest, *parts) in self._run(jobs):
            if not held and rest.text.strip():  # the mark after earlier text
                openings.append(rest.text.strip())
            if held:
                later = [change.moved(shift - origin) for change in rest.changes]
                held = held._replace(text=held.text + rest.text, changes=[*held.changes, *later])
            for part, cut in zip(parts, cuts, strict=True):
                yield from release(held)
                held = part._replace(changes=[change.moved(-cut) for change in part.changes])
                origin = shift + cut
        yield from release(held)
        yield from release(None)

    def _run(self, jobs: Iterable[tuple[T, _Job]]) -> Iterator[tuple[T, list[Restored]]]:
        batches = _batch(jobs)
        if self._workers:
            results = self._workers.map(batches)
        else:
            results = ((tags, self._work(batch)) for tags, batch in batches)
        for tags, restored in results:
            yield from zip(tags, restored, strict=True)


def _restore(router: Router, render: Render, jobs: list[_Job]) -> list[list[Restored]]:
    """Restore each different job once. A column's rows often repeat."""
    by_text: dict[str, int] = {}
    firsts = [by_text.setdefault(job.chunk.text, i) for i, job in enumerate(jobs)]
    firsts = [first if jobs[first] == jobs[i] else i for i, first in enumerate(firsts)]
    different = {i: jobs[i] for i in firsts}
    all_edits = router.edit([job.chunk for job in different.values()])
    restored = {
        i: split_output(edits, *job, render)
        for (i, job), edits in zip(different.items(), all_edits, strict=True)
    }
    return [restored[i] for i in firsts]


def _split_spaces(text: str) -> tuple[str, str]:
    """Return the white space at the start of a text, and that at its end."""
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]


def _place_spans(
    chunks: Iterable[Chunk], spans: deque[TimedSpan], lang: str | None, lists_changes: bool
) -> Iterator[tuple[tuple[int, list[int]], _Job]]:
    """Give each chunk the items in it, and tag it with its offset and theirs.

    `spans` grows as the chunks are cut.
    """
    position = 0
    for chunk in chunks:
        origin = position - chunk.start
        while spans and spans[0].last <= origin:
            spans.popleft()
        inside = [
            span._replace(first=span.first - origin, last=span.last - origin)
            for span in spans
            if span.first - origin < len(chunk.text)
        ]
        context = chunk.context._replace(
            lang=lang, timings=[s for s in inside if s.timing != UNTIMED]
        )
        cuts = [span.first for span in inside if chunk.start <= span.first < chunk.end]
        yield (origin, cuts), _Job(chunk._replace(context=context), cuts, lists_changes)
        position = origin + chunk.end


def _tag_chunks(
    texts: Iterable[tuple[T, str, Context]],
) -> Iterator[tuple[tuple[T, bool], _Job]]:
    for tag, text, stated in texts:
        for chunk, following in pairwise(chain(cut_chunks([text]), [None])):
            assert chunk is not None
            context = chunk.context._replace(style=stated.style, lang=stated.lang)
            yield (tag, following is None), _Job(chunk._replace(context=context))


def _batch(jobs: Iterable[tuple[T, _Job]]) -> Iterator[tuple[list[T], list[_Job]]]:
    tags, batch, size = [], [], 0
    for tag, job in jobs:
        tags.append(tag)
        batch.append(job)
        size += len(job.chunk.text)
        if size >= SIZE or len(tags) == _MAX_BATCH:
            yield tags, batch
            tags, batch, size = [], [], 0
    if tags:
        yield tags, batch
