"""Files whose texts stand alone, each inside a frame that must not change."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..strings.runner import Runner
from .files import split_line


class Record(NamedTuple):
    """`before + raw + after` is the record as it stands in the file."""

    before: str
    raw: str = ""
    after: str = ""
    text: str = ""  # what `raw` means
    encode: Callable[[str], str] = str


def read_lines(lines: Iterable[str]) -> Iterator[Record]:
    return (Record("", text, end, text) for text, end in map(split_line, lines))


def restore_records(
    records: Iterable[Record], runner: Runner, *, by_line: bool, frames: bool
) -> Iterator[str]:
    """by_line: restore each line of a text alone. frames: write the file, not just its texts."""

    def split() -> Iterator[tuple[Record | None, str]]:
        for record in records:
            *lines, last = record.text.split("\n") if by_line else [record.text]
            yield from ((None, line) for line in lines)
            yield record, last

    lines = []
    for record, line in runner.each(split()):
        lines.append(line)
        if record is None:
            continue
        text, lines = "\n".join(lines), []
        if frames:
            raw = record.raw if text == record.text else record.encode(text)
            yield from (record.before, raw, record.after)
        elif text:
            yield text + "\n"
