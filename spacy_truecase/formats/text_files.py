"""The one place where bytes become text. Line ends stay as they were."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import webencodings

MAX_LINE = 100_000_000  # characters in a line of JSON, a row or a line of a subtitle
MAX_WHOLE = 300_000_000  # bytes of a result or of subtitles. A day of speech takes under a third.

_BLOCK = 1 << 16
_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")


class EncodingError(ValueError):
    """Bytes that are no text in the expected encoding. The caller knows what to do about it."""


class TextFile:
    """An open binary file, read as text. Errors name the line, and leave the file to the caller.

    encoding: The default is UTF-8. A byte-order mark overrides it.
    on_read: Called with the size in bytes of each part that is read.
    size: The file's size in bytes, if that is known.
    """

    def __init__(
        self,
        file: Any,
        encoding: str | None = None,
        on_read: Callable[[int], object] | None = None,
        size: int = 0,
    ) -> None:
        self._file, self._on_read, self._size = file, on_read, size
        self._stated = webencodings.Encoding(
            encoding or "utf-8", codecs.lookup(encoding or "utf-8")
        )
        self._decoder = webencodings.IncrementalDecoder(self._stated, "strict")
        self._is_limited = False
        self._head: list[str] = []
        self._rest = self._read()

    @property
    def encoding(self) -> str:
        return (self._decoder.encoding or self._stated).codec_info.name

    @property
    def has_bom(self) -> bool:
        return self._decoder.encoding not in (None, self._stated)

    def head(self, lines: int) -> str:
        """Wait for that many lines with text in them, however they arrive, and return the start."""
        count = size = 0
        for chunk in chain(list(self._head), self._keep()):
            count += bool(chunk.strip()) and chunk[-1] in "\r\n"
            if count >= lines or (size := size + len(chunk)) >= _BLOCK:
                break
        return "".join(self._head)

    def hold_whole(self) -> None:
        """Refuse the file if it is too large to hold in memory: now, or once that shows."""
        self._is_limited = True
        self._check_size(self._size)

    def chunks(self) -> Iterator[str]:
        """Yield each line as soon as it has arrived. A long one comes in parts."""
        return chain(self._head, self._rest)

    def lines(self) -> Iterator[str]:
        """Yield each line whole, with its line end of whichever kind."""
        parts, size, number = [], 0, 1
        for chunk in self.chunks():
            parts.append(chunk)
            if (size := size + len(chunk)) > MAX_LINE:
                raise ValueError(
                    f"line {number} is longer than the limit of {MAX_LINE:,} characters. Split it. "
                    "Only plain text that is restored without `lines` has no limit."
                )
            if chunk[-1] in "\r\n":
                yield "".join(parts)
                parts, size, number = [], 0, number + 1
        if parts:
            yield "".join(parts)

    def _keep(self) -> Iterator[str]:
        for chunk in self._rest:
            self._head.append(chunk)
            yield chunk

    def _read(self) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=False)  # it keeps CR with its LF
        number, total, data = 1, 0, b"."
        while data:
            data = self._file.read1(_BLOCK)
            self._check_size(total := total + len(data))
            try:
                text = newlines.decode(self._decoder.decode(data, not data), not data)
            except UnicodeDecodeError as error:
                text = error.object[: error.start].decode(self.encoding, "replace")
                yield from _LINE.findall(newlines.decode(text.removeprefix("\ufeff"), True))
                number += text.count("\n")
                raise EncodingError(f"line {number} is not valid {self.encoding}.") from None
            number += text.count("\n")
            yield from _LINE.findall(text)
            if self._on_read:
                self._on_read(len(data))

    def _check_size(self, size: int) -> None:
        if self._is_limited and size > MAX_WHOLE:
            raise ValueError(
                f"it is over the limit of {MAX_WHOLE // 1_000_000} MB for subtitles and JSON, "
                "which are held in memory whole. Split it."
            )


def split_line(line: str) -> tuple[str, str]:
    """Part a line from its line end."""
    text = line.rstrip("\r\n")
    return text, line[len(text) :]
