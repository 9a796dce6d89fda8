"""Write captions as SRT or WebVTT. Whatever their text holds, it stays text."""

import html
import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from ..segments import on_one_line

# SRT has no escapes, so an invisible word joiner breaks up whatever a player would obey.
_SRT_SYNTAX = re.compile(r"<(?=[/\w])|--(?=>)|&(?=#?\w+;)|\{(?=\\|\w:)|\\(?=[Nnh])")


class Caption(NamedTuple):
    """Some lines that are shown together. Its times are in milliseconds."""

    start: int
    end: int
    lines: list[str]
    speaker: Hashable | None
    first_word: int


def escape_srt(text: str) -> str:
    return _SRT_SYNTAX.sub("\\g<0>\u2060", on_one_line(text))


def escape_vtt(text: str) -> str:
    return html.escape(on_one_line(text), quote=False)


def escape_ass(text: str) -> str:
    """Nor has SubStation an escape that every player knows, and any braces hide their text."""
    return escape_srt(text.replace("{", "｛").replace("}", "｝"))


def write_srt(captions: Iterable[Caption], first_number: int = 1) -> str:
    return "\n".join(
        f"{number}\n{_times(caption, ',')}\n"
        + "".join(escape_srt(line) + "\n" for line in caption.lines)
        for number, caption in enumerate(captions, first_number)
    )


def write_vtt(captions: Iterable[Caption]) -> str:
    blocks = ["WEBVTT\n"]
    for caption in captions:
        name = "" if caption.speaker is None else " ".join(str(caption.speaker).split())
        voice = f"<v {html.escape(name, quote=False)}>" if name else ""
        text = html.escape("\n".join(caption.lines), quote=False)
        blocks.append(f"{_times(caption, '.')}\n{voice}{text}\n")
    return "\n".join(blocks)


def _times(caption: Caption, point: str) -> str:
    return " --> ".join(
        f"{t // 3_600_000:02}:{t // 60_000 % 60:02}:{t // 1000 % 60:02}{point}{t % 1000:03}"
        for t in (caption.start, caption.end)
    )
