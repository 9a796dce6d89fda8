"""Read a user's correct text, from a corpus or from any file that `restore` reads."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from ..data.documents import find_files, is_corpus, read_documents
from ..formats.folders import visible_files
from ..formats.reading import FileLayout, Results, read_file
from ..formats.registry import HEAD_LINES, SUFFIXES, TIMED_READERS, guess_format
from ..formats.timed import Timed, to_recordings
from ..text.code import find_code, hide_code
from .options import open_text


def read_clean_text(args: Namespace) -> Iterator[tuple[str, str | None]]:
    """Yield each text that stands alone, with any language that its file states."""
    return (text for file in _find_files(args) for text in _read_texts(file, args))


def _find_files(args: Namespace) -> list[Path]:
    paths = visible_files(args.input) if args.input.is_dir() else [args.input]
    # In a folder, JSON and XML are more likely something else than clean text.
    skipped = ("json", "xml", None) if args.input.is_dir() else (None,)
    known = [
        path
        for path in paths
        if is_corpus(path) or (args.format or SUFFIXES.get(path.suffix.lower())) not in skipped
    ]
    return [path for path in known if path.is_file()] or list(find_files(args.input).values())


def _read_texts(path: Path, args: Namespace) -> Iterator[tuple[str, str | None]]:
    is_plain = path.suffix.lower() == ".txt"
    if is_corpus(path) and not args.format and not (is_plain and (args.lines or args.encoding)):
        documents = read_documents(path, args.field or "text")
        yield from ((t, None) for d in documents for t in (d.split("\n") if args.lines else [d]))
        return
    with path.open("rb") as file:
        try:
            source = open_text(file, args.encoding, size=path.stat().st_size)
            kind = args.format or guess_format(path.name, source.head(HEAD_LINES))
            if path.suffix.lower() in (".md", ".markdown") and kind == "txt":
                yield "\n".join(_prose_of("".join(source.chunks()))), None
                return
            by_line = args.lines or kind not in TIMED_READERS
            layout = FileLayout([args.field] if args.field else (), by_line, quoting=args.quoting)
            found = read_file(source, kind, layout)
            if isinstance(found, Results):
                recordings = [entry for entry in found.recordings if not entry.is_alternative]
            elif isinstance(found, Timed):
                recordings = to_recordings(found)
            else:
                yield from (
                    (entry.spoken or entry.text, entry.lang) for entry in found if entry.text
                )
                return
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    for entry in recordings:  # the end of a cue is no end of a sentence
        words = (f" {word.text}" if word.separator else word.text for word in entry.words)
        yield "".join(words), entry.lang


def _prose_of(markdown: str) -> Iterator[str]:
    """Yield each paragraph and item on one line, and no heading, table or code."""
    tokens = MarkdownIt().parse(hide_code(markdown, find_code(markdown)))
    for opener, token in pairwise(tokens):
        if opener.type == "paragraph_open":
            yield " ".join(token.content.split())
