"""Read CSV and TSV. Only the named cells are rewritten: the rest of a row stays byte for byte."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from .headers import HEADER_LINES, Header, find_header
from .segments import Segment
from .text_files import MAX_LINE

_SPACES = re.compile(" *")


def read_table(
    lines: Iterable[str],
    fields: Sequence[str],
    delimiters: str,
    group_by: str | None = None,
    quoting: str | None = None,
) -> Iterator[Segment]:
    """Read a table, whose delimiter is the one of `delimiters` that reveals the first field.

    quoting: "csv" if quotes enclose cells, "none" if they are text, and None if nobody has said.
    """
    csv.field_size_limit(MAX_LINE)
    lines = iter(lines)
    head = list(islice(lines, HEADER_LINES))
    if len(head) < HEADER_LINES and not "".join(head).strip():
        yield Segment("".join(head))
        return
    header = find_header(head, fields[0], delimiters)
    wanted = {header.column(field): field for field in fields}
    grouping = header.column(group_by, "`group_by`") if group_by else None
    yield Segment("".join(head[: header.number]))
    for number, raw, cells in _read_rows(chain(head[header.number :], lines), header, quoting):
        if any(cells[len(header.names) :]):
            raise ValueError(
                f"line {number} has {len(cells)} cells, and the header has {len(header.names)}. "
                f'Put "quotes" around a cell that holds {header.delimiter!r}.'
            )
        group = cells[grouping] if grouping is not None and grouping < len(cells) else None
        position = 0
        for i, (start, end) in enumerate(_locate(raw, cells[: max(wanted) + 1], header, quoting)):
            if i in wanted:
                quoted = None if quoting == "none" else raw.startswith('"', start)
                encode = partial(_encode, delimiter=header.delimiter, quoted=quoted)
                before = raw[position:start]
                yield Segment(before, raw[start:end], "", cells[i], encode, wanted[i], group)
                position = end
        yield Segment(raw[position:])


def _locate(
    raw: str, cells: list[str], header: Header, quoting: str | None
) -> Iterator[tuple[int, int]]:
    """Yield where each cell stands in its row, with its quotes."""
    end = -1
    for cell in cells:
        spaces = _SPACES.match(raw, end + 1) if header.is_spaced else None
        start = spaces.end() if spaces else end + 1
        is_quoted = quoting != "none" and raw.startswith('"', start)
        end = start + len(cell) + (cell.count('"') + 2 if is_quoted else 0)
        yield start, end


def _read_rows(
    lines: Iterable[str], header: Header, quoting: str | None
) -> Iterator[tuple[int, str, list[str]]]:
    """Yield each row's first line number, its text in the file, and its cells."""
    taken: list[str] = []
    number = header.number + 1

    def take() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(
        take(),
        delimiter=header.delimiter,
        skipinitialspace=header.is_spaced,
        quoting=csv.QUOTE_NONE if quoting == "none" else csv.QUOTE_MINIMAL,
        strict=True,
    )
    try:
        for cells in reader:
            # Many programs write tabs between cells and never quote one.
            is_in_doubt = not quoting and header.delimiter == "\t" and len(taken) > 1
            if is_in_doubt and any("\t" in cell for cell in cells):
                raise ValueError(
                    f"the quoting is ambiguous: a quote on line {number} may open a cell of "
                    f"{len(taken)} lines, or be text. Pass `quoting` none, or `quoting` csv."
                )
            yield number, "".join(taken), cells
            number += len(taken)
            taken.clear()
    except csv.Error as error:
        raise ValueError(
            f"line {number} is not a valid row ({error}). A cell that opens with a quote must "
            'close with one, and a quote inside it is written "". If quotes are plain text here, '
            "pass `quoting` none."
        ) from None


def _encode(text: str, *, delimiter: str, quoted: bool | None) -> str:
    """Write a cell. `quoted` is None in a table that has no quoting."""
    if quoted is None and delimiter in text:
        raise ValueError(
            f"a restored cell has {delimiter!r}, which needs quotes. Pass `quoting` csv, or leave "
            "it out of `marks`."
        )
    return '"' + text.replace('"', '""') + '"' if quoted or delimiter in text else text
