"""Built graphs in the user's cache folder, which spare each later process some seconds and memory.

A graph is two files: its operations, and its weights with the CRC-32 of both at their end.
"""

import hashlib
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from platformdirs import user_cache_path

from ...formats.output import DRAFT, replace_when_complete
from ..locks import shared
from .graph import Graph, Session, open_session

VARIABLE = "SPACY_TRUECASE_CACHE"
MAX_TOTAL = 1_000_000_000  # bytes; the graphs of all the bundled models together take half of it
_VERSION = 3  # raise it whenever any graph is built another way
_ABANDONED = 60  # seconds since a draft last grew
_BLOCK = 1 << 20
_NAME = "[0-9a-f]" * 64  # the folder may hold files of the user's too

Build = Callable[[Graph], str]  # it adds the operations, and returns the output


def open_graph(build: Build, key: str = "") -> Session:
    """Open the graph that is kept under the key, or build and keep it. With no key, only build it.

    Files that are damaged, or a folder that cannot be written to, only cost the time to build.
    """
    if not key:
        graph = Graph()
        return open_session(graph.to_bytes(build(graph)))
    name = hashlib.sha256(f"{_VERSION} {key}".encode()).hexdigest()
    return shared(name, lambda: _open_cached(build, name) or open_graph(build))


def _open_cached(build: Build, name: str) -> Session | None:
    folder = Path(os.environ.get(VARIABLE) or user_cache_path("spacy-truecase"))
    path, weights = folder / f"{name}.onnx", folder / f"{name}.weights"
    try:
        str(path).encode()  # ONNX Runtime takes a path only in UTF-8
        _remove_drafts(folder)
        if not _is_whole(path, weights):
            _write(build, path, weights)
            _make_room(folder, weights)
        with suppress(OSError):
            os.utime(weights)
        return open_session(str(path)) if path.is_file() else None
    except (OSError, UnicodeEncodeError):
        return None


def _remove_drafts(folder: Path) -> None:
    """Remove what a process left that was killed as it wrote."""
    for draft in folder.glob(f".????????/{DRAFT}"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED:
                draft.unlink()
                draft.parent.rmdir()


def _is_whole(path: Path, weights: Path) -> bool:
    with suppress(OSError), weights.open("rb") as file:
        return _checksum(path.read_bytes(), file, weights.stat().st_size - 4) == file.read()
    return False


def _checksum(operations: bytes, weights: IO[bytes], size: int) -> bytes:
    crc = zlib.crc32(operations)
    for start in range(0, size, _BLOCK):
        crc = zlib.crc32(weights.read(min(_BLOCK, size - start)), crc)
    return crc.to_bytes(4)


def _write(build: Build, path: Path, weights: Path) -> None:
    with replace_when_complete(path) as first, replace_when_complete(weights) as second:
        graph = Graph(second, weights.name)
        first.write(operations := graph.to_bytes(build(graph)))
        size = second.tell()
        second.seek(0)
        second.write(_checksum(operations, second, size))


def _make_room(folder: Path, newest: Path) -> None:
    """Delete the graphs that have gone unused the longest."""
    size = 0
    for path in sorted(folder.glob(f"{_NAME}.weights"), key=os.path.getmtime, reverse=True):
        if (size := size + path.stat().st_size) > MAX_TOTAL and path != newest:
            with suppress(OSError):  # on Windows, while another process has it open
                path.unlink()
                path.with_suffix(".onnx").unlink()
