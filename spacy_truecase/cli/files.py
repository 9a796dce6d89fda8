"""Bytes to text and back, with line ends and byte-order marks as they were."""

import codecs
import io
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

MAX_RECORD = 100_000_000  # characters in a line of JSON, a row or a line of a subtitle

_BLOCK = 1 << 16
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # starts like the next, so comes first
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class Input:
    """A text file. Errors name the line, and leave it to the caller to name the file."""

    def __init__(
        self,
        file: io.BufferedReader,
        encoding: str | None,
        on_read: Callable[[int], object] = lambda size: None,
    ) -> None:
        start = file.peek(4)
        self.bom = next((bom for bom in _BOMS if start.startswith(bom)), b"")
        self.encoding = _BOMS.get(self.bom) or (encoding or "utf-8").removesuffix("-sig")
        if self.encoding in ("utf-16", "utf-32"):  # with no mark, as Windows writes them
            self.encoding += "-le"
        file.read(len(self.bom))
        self.preview = start[len(self.bom) :].decode(self.encoding, "replace")
        if "\0" in self.preview:
            raise ValueError(
                "this is not a text file. Export it as text, or if it is UTF-16, pass "
                "--encoding utf-16."
            )
        self._file = file
        self._on_read = on_read

    def chunks(self) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.encoding)()
        line = 1
        while True:
            block = self._file.read1(_BLOCK)
            self._on_read(len(block))
            try:
                chunk = decoder.decode(block, final=not block)
            except UnicodeDecodeError as error:
                line += error.object[: error.start].decode(self.encoding, "replace").count("\n")
                raise ValueError(
                    f"line {line} is not valid {self.encoding}. Name the file's encoding, as in "
                    "--encoding cp1252 for one from Windows."
                ) from None
            line += chunk.count("\n")
            yield chunk
            if not block:
                return

    def lines(self) -> Iterator[str]:
        """Each with its line end, of whichever kind."""
        parts: list[str] = []
        number, size = 1, 0
        for chunk in self.chunks():
            for part in io.StringIO(chunk, newline=""):
                # Only the next character shows whether a carriage return is the whole line end.
                if parts and parts[-1][-1] in "\r\n" and (parts[-1][-1], part) != ("\r", "\n"):
                    yield "".join(parts)
                    parts, number, size = [], number + 1, 0
                parts.append(part)
                size += len(part)
            if size > MAX_RECORD:
                raise ValueError(
                    f"line {number} is longer than the limit of {MAX_RECORD:,} characters. Split "
                    "it, or restore it as plain text without --lines, which has no limit."
                )
        if parts:
            yield "".join(parts)


def split_line(line: str) -> tuple[str, str]:
    """A line, and its line end."""
    text = line.rstrip("\r\n")
    return text, line[len(text) :]


@contextmanager
def replace_when_complete(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only once all has gone well."""
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name[:50]}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
