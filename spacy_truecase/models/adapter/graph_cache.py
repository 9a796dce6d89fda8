"""Built graphs in the user's cache folder, which spare each later process some seconds."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ...formats.output import replace_when_complete

VARIABLE = "SPACY_TRUECASE_CACHE"
MIN_SIZE = 10_000_000  # bytes; a smaller graph is built as quickly as it is read
MAX_TOTAL = 400_000_000
_DIGEST_SIZE = hashlib.sha256().digest_size


def cached_graph(key: str, build: Callable[[], bytes]) -> bytes:
    """Return the graph that is kept under the key, or build and keep it.

    A file that is damaged, or a folder that cannot be written to, only costs the time to build.
    """
    folder = Path(os.environ.get(VARIABLE) or user_cache_path("spacy-truecase"))
    path = folder / f"{key}.graph"
    with suppress(OSError), path.open("rb") as file:
        digest, graph = file.read(_DIGEST_SIZE), file.read()
        if digest == hashlib.sha256(graph).digest():
            with suppress(OSError):
                os.utime(path)
            return graph
    graph = build()
    if MIN_SIZE <= len(graph) <= MAX_TOTAL:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _make_room(folder, len(graph))
            with replace_when_complete(path) as file:
                file.writelines([hashlib.sha256(graph).digest(), graph])
    return graph


def _make_room(folder: Path, size: int) -> None:
    """Delete the graphs that have gone unused the longest."""
    for path in sorted(folder.glob("*.graph"), key=os.path.getmtime, reverse=True):
        if (size := size + path.stat().st_size) > MAX_TOTAL:
            path.unlink()
