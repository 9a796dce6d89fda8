"""Parse JSON so that its strings can be replaced, and all else stays byte for byte."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"(?P<colon>\s*+:)?|true')
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPACE = re.compile(r"\s*")


class Located(str):
    """A string that knows where it stands in the file, with its quotes."""

    span: tuple[int, int]


@dataclass(frozen=True, repr=False)
class LocatedTrue:
    """A `true` that knows where it stands in the file."""

    span: tuple[int, int]

    def __repr__(self) -> str:
        return "true"


def parse_values(text: str, first_line: int = 1) -> list[Any]:
    """Return the values of a text that holds one or more. Each string and `true` is located."""
    spans = (match.span() for match in _STRING.finditer(text) if not match["colon"])
    # Objects stay as pairs at first, so that even one with a repeated key has all of its strings.
    decoder = json.JSONDecoder(object_pairs_hook=tuple)
    values, position = [], 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            value, position = decoder.raw_decode(text, space.end())
            values.append(_locate(value, spans))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"line {first_line + error.lineno - 1} is not JSON ({error.msg}). Save it whole again."
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply. Give a recogniser's result.") from None
    return values


def replace_values(text: str, changes: Iterable[tuple[Any, str | bool]]) -> Iterator[str]:
    """Yield the text in parts, with each old value that is located in it replaced by its new."""
    new_by_span = {old.span: new for old, new in changes if hasattr(old, "span") and old != new}
    encode, position = string_encoder(text), 0
    for (start, end), new in sorted(new_by_span.items()):
        yield text[position:start] + (encode(new) if isinstance(new, str) else json.dumps(new))
        position = end
    yield text[position:]


def string_encoder(around: str) -> Callable[[str], str]:
    """Return a function that writes a string with escapes only if the JSON around it does."""
    return json.dumps if around.isascii() and "\\u" in around else _unescaped


def _unescaped(text: str) -> str:
    written = json.dumps(text, ensure_ascii=False)
    return _SURROGATE.sub(lambda half: f"\\u{ord(half[0]):04x}", written)


def _locate(value: Any, spans: Iterator[tuple[int, int]]) -> Any:
    if isinstance(value, str):
        value = Located(value)
        value.span = next(spans)
    elif value is True:
        return LocatedTrue(next(spans))
    elif isinstance(value, tuple):
        return {key: _locate(item, spans) for key, item in value}
    elif isinstance(value, list):
        return [_locate(item, spans) for item in value]
    return value
