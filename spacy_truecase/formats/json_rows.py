"""Read rows of JSON. Only the named values are rewritten: the rest stays byte for byte."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..text.timing import Timing
from .json_text import Located, parse_values, string_encoder
from .recognisers.recording import timing_of
from .segments import Segment


def read_records(
    lines: Iterable[str], parse: Callable[[str], Any] = json.loads
) -> Iterator[tuple[int, str, dict[str, Any] | None]]:
    """Yield each line's number, its text, and its object unless it is blank."""
    for number, line in enumerate(lines, 1):
        try:
            record = parse(line) if line.strip() else None
        except (ValueError, RecursionError):
            raise ValueError(
                f"line {number} is not JSON. Put one whole object on each line."
            ) from None
        if line.strip() and not isinstance(record, dict):
            raise ValueError(f"line {number} is not a JSON object. Put one object on each line.")
        yield number, line, record


def find_text(
    record: dict[str, Any], field: str, where: str, remedy: str = "Set `field` to"
) -> str | None:
    """Return a field's text. `remedy` says how to choose another."""
    value = _find(record, field, where, remedy)
    if not isinstance(value, str | None):
        raise ValueError(f"{where} has {str(value)[:40]} for {field!r}. {remedy} a key of text.")
    return value


def read_jsonl(
    lines: Iterable[str], fields: Sequence[str], group_by: str | None, *, timed: bool
) -> Iterator[Segment]:
    """Read an object from each line. With `timed`, the usual keys give its times and speaker."""

    def parse(line: str) -> Any:
        (value,) = parse_values(line)
        return value

    for number, line, record in read_records(lines, parse):
        rows = [] if record is None else [(f"line {number}", record)]
        yield from _read_rows(line, rows, fields, group_by, timed)


def read_json(
    text: str, values: list[Any], fields: Sequence[str], group_by: str | None, *, timed: bool
) -> Iterator[Segment]:
    """Read the objects or the strings that a text has as its values, or in lists."""
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    rows = (
        (f"item {i}", item if isinstance(item, dict) else dict.fromkeys(fields, item))
        for i, item in enumerate(items, 1)
    )
    return _read_rows(text, rows, fields, group_by, timed)


def _read_rows(
    text: str,
    rows: Iterable[tuple[str, dict[str, Any]]],
    fields: Sequence[str],
    group_by: str | None,
    timed: bool,
) -> Iterator[Segment]:
    encode, position = string_encoder(text), 0
    for where, record in rows:
        group = group_by and repr(_find(record, group_by, where, "Set `group_by` to"))
        found = ((field, find_text(record, field, where)) for field in fields)
        spans = {
            located.span: (field, located)
            for field, located in found
            if located and isinstance(located, Located)
        }
        timing = _read_timing(record, where) if timed else Timing()
        for (start, end), (field, located) in sorted(spans.items()):
            before, raw = text[position:start], text[start:end]
            yield Segment(before, raw, "", str(located), encode, field, group, timing=timing)
            position = end
    yield Segment(text[position:])


def _find(record: dict[str, Any], field: str, where: str, remedy: str) -> Any:
    """Follow a field such as "a.b" into nested objects, unless a key has that whole name."""
    keys: list[str] = []
    rest = field
    value: Any = record
    while isinstance(value, dict):
        if rest in value:
            return value[rest]
        names = [name for name in value if rest.startswith(name + ".")]
        if not names:
            break
        keys.append(max(names, key=len))
        value, rest = value[keys[-1]], rest[len(keys[-1]) + 1 :]
    if value is None:
        return None
    if not isinstance(value, dict):
        keys, value = [], record
    names = [".".join([*keys, name]) for name in list(value)[:20]]
    raise ValueError(f"{where} has no key {field!r}. {remedy} one of {names}.")


def _read_timing(record: dict[str, Any], where: str) -> Timing:
    """Read a row's times and speaker. A date, or a speaker's whole profile, is passed over."""
    kinds = {
        "start": int | float,
        "end": int | float,
        "duration": int | float,
        "speaker": str | int,
    }
    return timing_of({k: record[k] for k in kinds if isinstance(record.get(k), kinds[k])}, where)
