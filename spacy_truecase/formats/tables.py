"""Read CSV and TSV. Only the one cell is rewritten: the rest of a row stays byte for byte."""

import csv
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from .segments import Segment
from .text_files import MAX_LINE

_HEADER_LINES = 20  # exports may put a title above the header


def read_table(lines: Iterable[str], field: str, delimiters: str) -> Iterator[Segment]:
    """The delimiter is the one of `delimiters` under which a header names `field`."""
    csv.field_size_limit(MAX_LINE)
    lines = iter(lines)
    head = list(islice(lines, _HEADER_LINES))
    if len(head) < _HEADER_LINES and not "".join(head).strip():
        yield Segment("".join(head))
        return
    skipped, delimiter, column, width = _find_header(head, field, delimiters)
    yield Segment("".join(head[:skipped]))
    for number, raw, cells in _read_rows(chain(head[skipped:], lines), delimiter, skipped + 1):
        if any(cells[width:]):
            raise ValueError(
                f"line {number} has {len(cells)} cells, and the header has {width}. "
                f'Put "quotes" around a cell that holds {delimiter!r}.'
            )
        if column >= len(cells):
            yield Segment(raw)
            continue
        start = end = -1
        for cell in cells[: column + 1]:
            start = end + 1
            quoted = raw.startswith('"', start)
            end = start + len(cell) + (cell.count('"') + 2 if quoted else 0)
        encode = partial(_encode, delimiter=delimiter, quoted=quoted)
        yield Segment(raw[:start], raw[start:end], raw[end:], cells[column], encode)


def _find_header(head: list[str], field: str, delimiters: str) -> tuple[int, str, int, int]:
    """Return the lines up to the end of the header, the delimiter, the column, and the number of
    them.
    """
    seen: list[list[str]] = []
    for number, line in enumerate(head, 1):
        for delimiter in delimiters:
            names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter), [])]
            seen.append(names)
            found = [i for i, name in enumerate(names) if name == field] or [
                i for i, name in enumerate(names) if name.casefold() == field.strip().casefold()
            ]
            if len(found) > 1:
                raise ValueError(f"line {number} names the column {field!r} twice. Rename one.")
            if found:
                return number, delimiter, found[0], len(names)
    names = [name[:30] for name in max(seen, key=len)[:20]]
    raise ValueError(f"there is no column {field!r}. Set --field to a name in the header: {names}.")


def _read_rows(
    lines: Iterable[str], delimiter: str, number: int
) -> Iterator[tuple[int, str, list[str]]]:
    """Yield each row's first line number, its text in the file, and its cells."""
    taken: list[str] = []

    def take() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    try:
        for cells in csv.reader(take(), delimiter=delimiter, strict=True):
            yield number, "".join(taken), cells
            number += len(taken)
            taken.clear()
    except csv.Error as error:
        raise ValueError(
            f"line {number} is not a valid row ({error}). A cell that opens with a quote must "
            'close with one, and a quote inside it is written "".'
        ) from None


def _encode(text: str, *, delimiter: str, quoted: bool) -> str:
    return '"' + text.replace('"', '""') + '"' if quoted or delimiter in text else text
