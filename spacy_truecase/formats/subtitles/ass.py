"""Read SubStation Alpha, in which each line of dialogue is a cue."""

import re
from collections.abc import Iterable, Iterator

from ...text.copies import TAGS
from ...text.timing import UNTIMED, Timing
from ..segments import Segment
from .blocks import seconds
from .cues import Cue, join_doubled_line_ends, to_segments
from .writing import escape_ass

_USUAL_COLUMNS = "layer start end style name marginl marginr marginv effect text".split()
_CODES = re.compile(r"(?P<path>\{[^{}]*+\})|\\N|(?P<space>\\[nh])")
_UNSPOKEN = re.compile(rf"\{{[^{{}}]*+\}}|{TAGS.pattern}", re.IGNORECASE)  # overrides and comments
_DRAWING = re.compile(r"\\p[1-9]")


def read_ass(lines: Iterable[str]) -> Iterator[Segment]:
    cues, columns, section = [Cue(UNTIMED)], _USUAL_COLUMNS, ""
    for number, line in enumerate(join_doubled_line_ends(lines), 1):
        kind, _, rest = line.strip().lower().partition(":")
        if kind.startswith("["):
            section = kind
        elif kind == "format" and section == "[events]":
            columns = [name.strip() for name in rest.split(",")]
        elif kind == "dialogue":
            cues.append(_read_dialogue(line, columns, number))
            continue
        elif kind and not section and not kind.startswith(";"):
            raise ValueError(
                f'line {number} is in no section. The file must open with "[Script Info]".'
            )
        cues[-1].segments.append(Segment(line))
    return to_segments(cues, escape_ass)


def _read_dialogue(line: str, columns: list[str], number: int) -> Cue:
    values = line.partition(":")[2].split(",", len(columns) - 1)
    try:
        row = dict(zip(columns, values, strict=True))
        timing = Timing(
            seconds(row["start"]), seconds(row["end"]), row.get("name", "").strip() or None
        )
    except (ValueError, KeyError):
        raise ValueError(
            f"line {number} does not have the columns {columns}. Fix it, or the Format line above."
        ) from None
    text = values[-1]
    cue = Cue(timing, [Segment(line[: len(line) - len(text)])])
    cue.add_line(text, _CODES, _UNSPOKEN)
    if _DRAWING.search(text):
        cue.silence()
    return cue
