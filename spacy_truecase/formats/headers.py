"""Find a table's header, and with it the delimiter."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from ..text.speech import is_phrase

HEADER_LINES = 20  # exports may put a title above the header

_NUMBER = re.compile(r"\W*+\d[\d\W]*+")


class Header(NamedTuple):
    """A line of a table, read as its header."""

    number: int  # of the line
    delimiter: str
    names: list[str]
    is_spaced: bool  # whether a space follows each delimiter

    def columns(self, field: str) -> list[int]:
        """Return the columns of that name or, failing that, of that name in another case."""
        exact = [i for i, name in enumerate(self.names) if name == field]
        wanted = field.strip().casefold()
        return exact or [i for i, name in enumerate(self.names) if name.casefold() == wanted]

    def column(self, field: str, setting: str = "`field`") -> int:
        found = self.columns(field)
        if len(found) > 1:
            raise ValueError(f"line {self.number} names the column {field!r} twice. Rename one.")
        if not found:
            names = [name[:30] for name in self.names[:20]]
            raise ValueError(
                f"there is no column {field!r}. Set {setting} to a name in the header: {names}."
            )
        return found[0]

    @property
    def width(self) -> int:
        """Count the cells up to the last that is filled. A spreadsheet pads a title with more."""
        return max((i + 1 for i, name in enumerate(self.names) if name), default=0)


def find_header(head: Sequence[str], field: str, delimiters: str) -> Header:
    """Return the first line that names the field, unless a line above it is the true header.

    The result may lack the field, and then lists the columns when it is asked for it.
    """
    readings = [[read_header(line, n, d) for d in delimiters] for n, line in enumerate(head, 1)]
    rows = [max(reading, key=lambda row: row.width) for reading in readings]
    for reading in readings:
        for candidate in reading:
            if candidate.columns(field):
                above = (
                    row for row in rows[: candidate.number - 1] if _heads(row, candidate, rows)
                )
                return next(above, candidate)
    return max(rows, key=lambda row: row.width)


def read_header(line: str, number: int, delimiter: str) -> Header:
    is_spaced = delimiter + " " in line
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=is_spaced), [])
    return Header(number, delimiter, [cell.strip() for cell in cells], is_spaced)


def _heads(row: Header, candidate: Header, rows: list[Header]) -> bool:
    """Say whether a row is a header with the candidate among its data, and so is no title."""
    if row.width < candidate.width or row.names[0].startswith(("#", "sep=")):
        return False
    is_set_apart = any(not between.width for between in rows[row.number : candidate.number])
    if row.width == 1:  # a title has several words, where a lone column's name has one
        return not is_set_apart and not is_phrase(row.names[0])
    if row.names[0].endswith(":") or row.is_spaced > candidate.is_spaced:  # "Report, May 2024"
        return False
    if any(map(_NUMBER.fullmatch, candidate.names)):
        return True
    # A date or a count in the row shows that it tells of the export.
    is_note = any(map(_NUMBER.fullmatch, row.names)) or rows[candidate.number - 2].width == 0
    return not is_note and (row.delimiter == candidate.delimiter or candidate.width == 1)
