"""A reader cuts a file into segments, each of them a text inside a frame that must not change."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from .text_files import split_line


class Segment(NamedTuple):
    """`before + raw + after` is the segment as it stands in the file."""

    before: str
    raw: str = ""
    after: str = ""
    text: str = ""  # what `raw` means
    encode: Callable[[str], str] = str


def read_lines(lines: Iterable[str]) -> Iterator[Segment]:
    return (Segment("", text, end, text) for text, end in map(split_line, lines))
