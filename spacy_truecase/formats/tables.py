"""Read CSV and TSV. Only the named cells are rewritten: the rest of a row stays byte for byte."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, takewhile

from .headers import HEADER_LINES, Header, find_header, read_header
from .segments import Segment, on_one_line
from .text_files import MAX_LINE

_SPACES = re.compile(" *")
# What a header may call the two columns of a table of phrases.
_PAIR_NAMES = (
    "phrase from find search spoken source original".split(),
    "spelling to replace replacement written target".split(),
)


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
                encode = partial(_encode, cells[i], header.delimiter, quoted)
                before = raw[position:start]
                cell = Segment(before, raw[start:end], "", cells[i], encode, wanted[i], group)
                # Most readers of tabs know no quotes, and would take a line break for a new row.
                is_plain = quoted is None or (header.delimiter == "\t" and not (quoted or quoting))
                yield cell._replace(escape=on_one_line) if is_plain else cell
                position = end
        yield Segment(raw[position:])


def read_pairs(lines: Iterable[str]) -> dict[str, str]:
    """Read a table of two columns. It may have a title and a header, or neither."""
    csv.field_size_limit(MAX_LINE)
    lines = list(lines)
    readings = [[read_header(x, 0, sign) for x in lines[:HEADER_LINES]] for sign in "\t;,|"]
    best = max(readings, key=lambda rows: sum(len(row.names) > 1 for row in rows))
    if not best:
        return {}
    layout = best[0]._replace(is_spaced=True)
    read = _read_rows(lines, layout, "csv", advice="Close the quote, or remove it.")
    rows = [(number, list(map(str.strip, cells))) for number, _, cells in read]
    filled = [(number, cells) for number, cells in rows if any(cells)]
    titles = takewhile(lambda row: not any(row[1][1:]) and _is_title(*row, rows), filled[:-1])
    start = len(list(titles))
    for i, (_, names) in enumerate(filled[:HEADER_LINES]):
        found = [[n for n, name in enumerate(names) if name.lower() in own] for own in _PAIR_NAMES]
        if all(found):  # a header, which may have other columns too
            columns = [own[0] for own in found]
            filled = [(n, [cells[c] for c in columns if c < len(cells)]) for n, cells in filled]
            start = i + 1
            break
    for number, cells in filled[start:]:
        if len(cells) < 2 or not cells[0] or any(cells[2:]) or "\n" in "".join(cells):
            raise ValueError(
                f"line {number} has {cells!r:.80}. Give each row two cells, with a tab or a comma "
                "between them: a phrase, and the spelling to put in its place. For more columns, "
                'head those two "phrase" and "spelling".'
            )
    return {cells[0]: cells[1] for _, cells in filled[start:]}


def _is_title(number: int, cells: list[str], rows: list[tuple[int, list[str]]]) -> bool:
    """Tell a title from a phrase that is to be dropped, which no blank row follows."""
    return len(cells) == 1 or not any(rows[min(number, len(rows) - 1)][1])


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
    lines: Iterable[str],
    header: Header,
    quoting: str | None,
    advice: str = "If quotes are plain text here, pass `quoting` none.",
) -> Iterator[tuple[int, str, list[str]]]:
    """Yield each row's first line number, its text in the file, and its cells.

    advice: What the error for an open quote says to do.
    """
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
            f'close with one, and a quote inside it is written "". {advice}'
        ) from None


def _encode(old: str, delimiter: str, quoted: bool | None, text: str) -> str:
    """Write a cell. `quoted` is None in a table that has no quoting."""
    if quoted is None and delimiter in text:
        raise ValueError(
            f"a restored cell has {delimiter!r}, which needs quotes. Pass `quoting` csv, or leave "
            "it out of `marks`."
        )
    has_new_quote = text.count('"') > old.count('"') and delimiter != "\t"
    breaks_row = any(sign in text for sign in (delimiter, "\r", "\n")) or text.startswith('"')
    if quoted or (quoted is not None and (has_new_quote or breaks_row)):
        return '"' + text.replace('"', '""') + '"'
    return text
