"""Read JSON Lines. Only the one value is rewritten: the rest of a line stays byte for byte."""

import json
import re
from collections.abc import Iterable, Iterator

from .segments import Segment

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"\s*[{,:]?\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_values(
    lines: Iterable[str], field: str, mend: str = "Set --field to"
) -> Iterator[tuple[str, str | None]]:
    """Yield each line with its text, or None. `mend` tells the user how to choose another key."""
    for number, line in enumerate(lines, 1):
        yield line, _read_value(line, field, number, mend) if line.strip() else None


def read_jsonl(lines: Iterable[str], field: str) -> Iterator[Segment]:
    for line, text in read_values(lines, field):
        if text is None:
            yield Segment(line)
            continue
        start, end = _locate(line, field)
        encode = _escaped if line.isascii() and "\\u" in line else _unescaped
        yield Segment(line[:start], line[start:end], line[end:], text, encode)


def _read_value(line: str, field: str, number: int, mend: str) -> str | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        problem = f"is not JSON ({getattr(error, 'msg', error)}). Put one whole object on each line"
    else:
        if not isinstance(record, dict):
            problem = "is not a JSON object. Put one object on each line"
        elif field not in record:
            problem = f"has no key {field!r}. {mend} one of {list(record)[:20]}"
        elif not isinstance(record[field], str | None):
            problem = f"has {str(record[field])[:40]} for {field!r}. {mend} a key of text"
        else:
            return record[field]
    raise ValueError(f"line {number} {problem}.")


def _locate(line: str, field: str) -> tuple[int, int]:
    """Find where a valid object has the value of a key: the last one, as in `json.loads`."""

    def skip(position: int) -> int:
        between = _BETWEEN.match(line, position)
        return between.end() if between else position

    span, position = (0, 0), skip(0)
    while line[position] != "}":
        key, position = _DECODER.raw_decode(line, position)
        start = skip(position)
        _, end = _DECODER.raw_decode(line, start)
        if key == field:
            span = start, end
        position = skip(end)
    return span


def _escaped(text: str) -> str:
    return json.dumps(text)


def _unescaped(text: str) -> str:
    # Half an emoji, as in a cut-off tweet, can be written only as an escape.
    return _SURROGATE.sub(lambda c: f"\\u{ord(c[0]):04x}", json.dumps(text, ensure_ascii=False))
