"""Map a function over batches in other processes, which never hang and never outlive this one.

The standard pools share one pipe among their workers, so one that is killed while it writes leaves
them waiting for ever. Here each has a pipe of its own, which ends when either side does.
"""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

Tag = TypeVar("Tag")
Job = TypeVar("Job")
Result = TypeVar("Result")


class WorkerError(OSError):
    """A worker died."""


class Workers(Generic[Job, Result]):
    """Processes that start when they are first needed, and take one job at a time."""

    def __init__(self, work: Callable[[Job], Result], count: int) -> None:
        self._work = work
        self._count = count
        self._processes: dict[Connection, multiprocessing.Process] = {}

    def map(self, jobs: Iterable[tuple[Tag, Job]]) -> Iterator[tuple[Tag, Result]]:
        """Yield each job's result in order, with its tag, which stays in this process."""
        idle = list(self._processes)
        busy: deque[tuple[Tag, Connection]] = deque()
        try:
            for tag, job in jobs:
                finished = []
                if len(busy) == self._count:
                    finished.append((busy[0][0], _receive(busy[0][1])))
                    idle.append(busy.popleft()[1])
                busy.append((tag, idle.pop() if idle else self._start()))
                with suppress(OSError):  # a dead worker is reported when its answer is due
                    busy[-1][1].send(job)
                yield from finished
            while busy:
                result = _receive(busy[0][1])
                yield busy.popleft()[0], result
        finally:
            if busy:  # their answers would be taken for those of the next jobs
                self.close()

    def close(self) -> None:
        processes, self._processes = self._processes, {}
        for pipe, process in processes.items():
            process.kill()
            pipe.close()
        for process in processes.values():
            process.join()
            process.close()

    def _start(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        arguments = self._work, theirs, [ours, *self._processes]
        process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
        process.start()
        theirs.close()
        self._processes[ours] = process
        return ours


def _receive(pipe: Connection) -> Any:
    try:
        result, error = pipe.recv()
    except (EOFError, OSError):
        raise WorkerError(
            "A worker died, perhaps for want of memory. Use fewer processes."
        ) from None
    if error:
        raise error
    return result


def _serve(work: Callable[[Any], Any], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C, once
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for other in inherited:  # while a copy of the parent's end is open, its death would not show
        other.close()
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                answer: tuple[Any, Exception | None] = work(job), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)
