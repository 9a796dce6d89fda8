"""This is the one place where bytes become text. Line ends stay as they were."""

import codecs
import io
from collections.abc import Callable, Iterator
from typing import Any

MAX_LINE = 100_000_000  # characters in a line of JSON, a row or a line of a subtitle

_BLOCK = 1 << 16
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # starts like the next, so comes first
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class EncodingError(ValueError):
    """The bytes are not text in the encoding that was expected. The caller knows the mend."""


class TextFile:
    """This reads a binary file as text. Errors name the line, and leave the file's name to the
    caller.

    file: An open binary file that can `peek`.
    encoding: The default is UTF-8. A byte-order mark overrides it.
    on_read: This is told the size in bytes of each part that is read.
    """

    def __init__(
        self, file: Any, encoding: str | None = None, on_read: Callable[[int], object] | None = None
    ) -> None:
        start = file.peek(4)
        self.bom = next((bom for bom in _BOMS if start.startswith(bom)), b"")
        self.encoding = _BOMS.get(self.bom) or (encoding or "utf-8").removesuffix("-sig")
        if self.encoding in ("utf-16", "utf-32"):  # with no mark, as Windows writes them
            self.encoding += "-le"
        file.read(len(self.bom))
        self.preview = start[len(self.bom) :].decode(self.encoding, "replace")
        self._file = file
        self._on_read = on_read

    def chunks(self, size: int = _BLOCK) -> Iterator[str]:
        """Yield each line as soon as it has arrived, in parts of at most `size` characters."""
        text = io.TextIOWrapper(self._file, self.encoding, newline="")
        number = 1
        try:
            while chunk := text.readline(size):
                number += chunk.endswith("\n")
                if self._on_read:
                    self._on_read(len(chunk.encode(self.encoding, "replace")))
                yield chunk
        except UnicodeDecodeError as error:
            number += error.object[: error.start].decode(self.encoding, "replace").count("\n")
            raise EncodingError(f"line {number} is not valid {self.encoding}.") from None
        finally:
            if not self._file.closed:
                text.detach()  # the file is the caller's to close

    def lines(self) -> Iterator[str]:
        """Yield each line whole, with its line end of whichever kind."""
        for number, line in enumerate(self.chunks(MAX_LINE + 1), 1):
            if len(line) > MAX_LINE:
                raise ValueError(
                    f"line {number} is longer than the limit of {MAX_LINE:,} characters. Split it. "
                    "Only plain text that is restored without --lines has no limit."
                )
            yield line


def split_line(line: str) -> tuple[str, str]:
    """Part a line from its line end."""
    text = line.rstrip("\r\n")
    return text, line[len(text) :]
