"""Read a file of any format into segments, or into a recogniser's recordings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..text.speech import Item
from .json_rows import read_json, read_jsonl
from .json_text import parse_values
from .recognisers.kaldi import read_utterances
from .recognisers.recording import Recording, has
from .recognisers.shapes import is_transcript, read_values
from .registry import TIMED_READERS, is_by_line
from .segments import Segment, UnknownShapeError, read_lines
from .tables import read_table
from .text_files import TextFile
from .timed import Timed
from .times import check_pace

DELIMITERS = {"csv": ",;\t|", "tsv": "\t,;|"}
_PACE_SAMPLE = 200  # segments


@dataclass(frozen=True)
class FileLayout:
    """Where a file has its texts, as far as the user says."""

    fields: Sequence[str] = ()
    by_line: bool = False  # whether each line stands alone
    continuous: bool = False  # whether rows are one running text
    group_by: str | None = None
    quoting: str | None = None
    is_found: bool = False  # whether the file was found in a folder, which may hold anything


class Results(NamedTuple):
    """A file of a recogniser's results."""

    text: str
    recordings: list[Recording]


Contents = Results | Timed | Iterator[Segment]


def read_file(source: TextFile, kind: str, layout: FileLayout) -> Contents:
    fields = layout.fields or ["text"]
    if kind in ("json", "jsonl"):
        found = _read_json(source, kind, layout)
        return found if isinstance(found, Results) else _checking_pace(found)
    if kind in DELIMITERS:
        return read_table(source.lines(), fields, DELIMITERS[kind], layout.group_by, layout.quoting)
    if kind in TIMED_READERS:
        source.hold_whole()
        segments = TIMED_READERS[kind](source.lines())
        if kind == "ctm":  # the others state their unit
            segments = _checking_pace(segments)
        return segments if layout.by_line else Timed(segments)
    return (read_utterances if kind == "kaldi" else read_lines)(source.lines())


def _read_json(source: TextFile, kind: str, layout: FileLayout) -> Results | Iterator[Segment]:
    rows = layout.fields or ["text"], layout.group_by
    has_fields = bool(layout.fields)
    may_be_other = kind == "json" and layout.is_found and not has_fields
    if kind == "json" and not source.head(1).rstrip(" \t").endswith(("}\n", "}\r\n")):
        source.hold_whole()  # before its first line is read, which may be all of it
    has_rows, lines = is_by_line(source.lines(), has_fields=has_fields, named=kind == "jsonl")
    if has_rows and not may_be_other:
        return read_jsonl(lines, *rows, timed=layout.continuous)
    source.hold_whole()
    values = parse_values(text := "".join(lines))
    if not has_fields and is_transcript(values):
        return Results(text, read_values(values))
    if may_be_other:
        raise UnknownShapeError("it is no transcript.")
    first = values[0][0] if values and isinstance(values[0], list) and values[0] else None
    if isinstance(first, str) and not (layout.by_line or layout.continuous):
        raise ValueError(
            "a list of strings may be the words of one text, or texts that each stand alone. Pass "
            "`continuous` for the first, or `lines` for the second."
        )
    if layout.continuous and not has_fields and (isinstance(first, str) or has(first, "word")):
        return Results(text, read_values(values))
    if not (has_fields or isinstance(first, str) or has(first or values[0], "text")):
        advice = "For rows of JSON, set `field` to a key of text."
        try:
            read_values(values)
        except UnknownShapeError as error:
            raise UnknownShapeError(f"{error} {advice}") from None
    return read_json(text, values, *rows, timed=layout.continuous)


def _checking_pace(segments: Iterable[Segment]) -> Iterator[Segment]:
    segments = iter(segments)
    while sample := list(islice(segments, _PACE_SAMPLE)):
        check_pace(Item(segment.text, "", segment.timing) for segment in sample)
        yield from sample
