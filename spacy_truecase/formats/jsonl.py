"""Read JSON Lines. Only the named values are rewritten: the rest of a line stays byte for byte."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..text.timing import Timing
from .segments import Segment

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"\s*[{,:]?\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MAX_SECONDS_A_WORD = 10  # slower times than this are in some other unit


def read_records(lines: Iterable[str]) -> Iterator[tuple[int, str, dict[str, Any] | None]]:
    """Yield each line's number, its text, and its object unless it is blank."""
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line) if line.strip() else None
        except (ValueError, RecursionError) as error:
            raise ValueError(
                f"line {number} is not JSON ({getattr(error, 'msg', error)}). Put one whole object "
                "on each line."
            ) from None
        if line.strip() and not isinstance(record, dict):
            raise ValueError(f"line {number} is not a JSON object. Put one object on each line.")
        yield number, line, record


def find_text(
    record: dict[str, Any], field: str, number: int, mend: str = "Set --field to"
) -> tuple[list[str], str | None]:
    """Return the keys that lead to a field, and its text. `mend` says how to choose another."""
    keys, value = _find(record, field, number, mend)
    if not isinstance(value, str | None):
        raise ValueError(
            f"line {number} has {str(value)[:40]} for {field!r}. {mend} a key of text."
        )
    return keys, value


def read_jsonl(
    lines: Iterable[str], fields: Sequence[str], group_by: str | None = None
) -> Iterator[Segment]:
    for number, line, record in read_records(lines):
        position = 0
        if record is not None:
            group = group_by and repr(_find(record, group_by, number, "Set --group-by to")[1])
            found = [(field, *find_text(record, field, number)) for field in fields]
            spans = {_locate(line, keys): (field, text) for field, keys, text in found if text}
            encode = string_encoder(line)
            for (start, end), (field, text) in sorted(spans.items()):
                before, raw = line[position:start], line[start:end]
                timing = _read_timing(record, text)
                yield Segment(before, raw, "", text, encode, field, group, timing=timing)
                position = end
        yield Segment(line[position:])


def string_encoder(around: str) -> Callable[[str], str]:
    """Return a function that writes a string with escapes only if the JSON around it does."""
    return json.dumps if around.isascii() and "\\u" in around else _unescaped


def _find(record: dict[str, Any], field: str, number: int, mend: str) -> tuple[list[str], Any]:
    """Follow a field such as "a.b" into nested objects, unless a key has that whole name."""
    keys: list[str] = []
    rest = field
    value: Any = record
    while isinstance(value, dict):
        if rest in value:
            return [*keys, rest], value[rest]
        names = [name for name in value if rest.startswith(name + ".")]
        if not names:
            break
        keys.append(max(names, key=len))
        value, rest = value[keys[-1]], rest[len(keys[-1]) + 1 :]
    if value is None:
        return keys, None
    if not isinstance(value, dict):
        keys, value = [], record
    names = [".".join([*keys, name]) for name in list(value)[:20]]
    raise ValueError(f"line {number} has no key {field!r}. {mend} one of {names}.")


def _locate(line: str, keys: list[str]) -> tuple[int, int]:
    """Find where a valid object has a value. Of two like keys the last counts, as in `json`."""

    def skip(position: int) -> int:
        between = _BETWEEN.match(line, position)
        return between.end() if between else position

    span = 0, 0
    for wanted in keys:
        position = skip(span[0])
        while line[position] != "}":
            key, position = _DECODER.raw_decode(line, position)
            start = skip(position)
            _, end = _DECODER.raw_decode(line, start)
            if key == wanted:
                span = start, end
            position = skip(end)
    return span


def _read_timing(record: dict[str, Any], text: str) -> Timing:
    """Return the times and the speaker that a segment of a transcript has beside its text."""
    start, end, speaker = map(record.get, Timing._fields)
    speaker = speaker if isinstance(speaker, str | int) else None
    if not (isinstance(start, int | float) and isinstance(end, int | float)):
        return Timing(speaker=speaker)
    is_seconds = 0 <= end - start <= _MAX_SECONDS_A_WORD * (text.count(" ") + 1)
    return Timing(start, end, speaker) if is_seconds else Timing(speaker=speaker)


def _unescaped(text: str) -> str:
    # Half an emoji, as in a cut-off tweet, can be written only as an escape.
    return _SURROGATE.sub(lambda c: f"\\u{ord(c[0]):04x}", json.dumps(text, ensure_ascii=False))
