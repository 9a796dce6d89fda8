"""Stream documents from files of clean text."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ..formats.folders import visible_files
from ..formats.json_rows import find_text, read_records
from ..formats.text_files import EncodingError, TextFile

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_FORMATS = (".txt", ".jsonl", ".spacy")
_MAX_DOCUMENT = 100_000  # characters of a .txt file with no blank line


def find_files(path: Path | str | None) -> dict[str, Path]:
    """Return the corpora at a path, each named by its place in the folder, less its endings."""
    if path is None:
        raise ValueError("No corpus was given. Pass --paths.train and --paths.dev.")
    path = Path(path)
    if not path.exists():
        raise ValueError(
            f"The corpus {path} does not exist. Give a file or a folder of clean text."
        )
    root, candidates = (path, visible_files(path)) if path.is_dir() else (path.parent, [path])
    files: dict[str, Path] = {}
    for file in candidates:
        if file.is_file() and is_corpus(file):
            name = _uncompressed(file.relative_to(root)).with_suffix("").as_posix()
            files[file.relative_to(root).as_posix() if name in files else name] = file
    if not files:
        raise ValueError(
            f"Found no corpus at {path}. Give {', '.join(_FORMATS)} files, or a folder of them; "
            f"they may be compressed ({', '.join(_OPENERS)})."
        )
    return files


def is_corpus(path: Path) -> bool:
    """Say whether the name is that of a format that we read."""
    return _uncompressed(path).suffix.lower() in _FORMATS


def read_documents(path: Path, field: str | None = None) -> Iterator[str]:
    """Yield the texts of one file. In each, a line break is a true boundary.

    field: The key of JSON Lines that holds the text, where the user can choose it.
    """
    kind = _uncompressed(path).suffix.lower()
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            if kind == ".spacy":
                yield from _read_docbin(file.read())
            elif kind == ".jsonl":
                yield from _read_jsonl(TextFile(file).lines(), field)
            else:
                yield from _read_txt(TextFile(file).lines())
    except EncodingError as error:
        raise ValueError(f"{path} is not UTF-8: {error} Save it as UTF-8.") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise ValueError(f"Cannot read {path} ({error}). Copy it again, or remove it.") from None


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _OPENERS else path


def _read_docbin(data: bytes) -> Iterator[str]:
    try:
        docs = DocBin().from_bytes(data)
    except (ValueError, KeyError, TypeError):
        raise ValueError("it is not a DocBin, or is damaged. Save it again.") from None
    return (doc.text for doc in docs.get_docs(Vocab()))


def _read_jsonl(lines: Iterable[str], field: str | None) -> Iterator[str]:
    remedy = "Set `field` to" if field else 'Give the name "text" to'
    for number, _, record in read_records(lines):
        text = (
            None if record is None else find_text(record, field or "text", f"line {number}", remedy)
        )
        if text is not None:
            yield text.encode("utf8", "replace").decode()  # spaCy cannot hold half an emoji


def _read_txt(lines: Iterable[str]) -> Iterator[str]:
    """Yield the documents, each of which ends at a blank line."""
    block: list[str] = []
    size = 0
    for line in map(str.strip, lines):
        if block and (not line or size > _MAX_DOCUMENT):
            yield _join_lines(block)
            block, size = [], 0
        if line:
            block.append(line)
            size += len(line)
    if block:
        yield _join_lines(block)


def _join_lines(lines: list[str]) -> str:
    """Hard-wrapped lines, many of which break inside a sentence, are one paragraph."""
    wrapped = sum(above[-1].isalnum() and below[0].islower() for above, below in pairwise(lines))
    return (" " if wrapped > len(lines) / 5 else "\n").join(lines)
