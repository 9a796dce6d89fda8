"""Name the formats, and tell which one a file is in."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from .recognisers.kaldi import CTM_ROW, read_ctm
from .recognisers.shapes import find_reader
from .recognisers.youtube import read_xml
from .segments import Segment
from .subtitles.ass import read_ass
from .subtitles.blocks import SBV_TIMING, TIMING, read_sbv, read_srt, read_vtt

FORMATS = ("txt", "jsonl", "csv", "tsv", "srt", "vtt", "sbv", "ass", "json", "xml", "ctm", "kaldi")
SUFFIXES = {f".{name}": name for name in FORMATS[:-1]} | {
    **dict.fromkeys([".md", ".markdown"], "txt"),
    ".ndjson": "jsonl",
    ".ssa": "ass",
    ".json3": "json",
    **dict.fromkeys([".srv1", ".srv2", ".srv3"], "xml"),
}
# In these formats, the segments are one running text with times.
TIMED_READERS: dict[str, Callable[[Iterable[str]], Iterator[Segment]]] = {
    "srt": read_srt,
    "vtt": read_vtt,
    "sbv": read_sbv,
    "ass": read_ass,
    "xml": read_xml,
    "ctm": read_ctm,
}

HEAD_LINES = 9  # with text in them, which show a file's format

_JSON_START = re.compile(r'(?:\[\s*){0,2}\{\s*"|\[\s*"(?:[^"\\]|\\.)*"\s*[,\]]')
# HTML has no declaration, and none of these roots. What stands between its tags is prose.
_XML_START = re.compile(
    r"<\?xml\b|<(?:transcript|timedtext)[\s>]|<(?!html\b)[\w:.-]+\s[^<>]*\bxmlns\b", re.IGNORECASE
)
_UTTERANCE_NAME = re.compile(r"(?=\S*\d)(?=\S*[a-z_-])[\w.-]{3,}(?:\s|$)", re.IGNORECASE)
_MAX_SILENT_LINES = 1000


def guess_format(name: str, head: str) -> str:
    """Go by the file's name, or else by how it starts, so that no frame is taken for speech."""
    if known := SUFFIXES.get(Path(name).suffix.lower()):
        return known
    start = head.lstrip()
    lines = [line for line in start.splitlines() if line.strip()][:HEAD_LINES]
    if start.startswith("WEBVTT"):
        return "vtt"
    if start.lower().startswith("[script info]"):
        return "ass"
    if any(map(TIMING.match, lines[:2])):
        return "srt"
    if any(map(SBV_TIMING.match, lines[:1])):
        return "sbv"
    if _XML_START.match(start):
        return "xml"
    if _JSON_START.match(start):
        return "json"
    rows = [line for line in lines if not line.startswith(";;")][:3]
    if rows and all(
        (row := CTM_ROW.fullmatch(x)) and "." in row[4] + row[5] and len(x.split()) < 9
        for x in rows
    ):
        return "ctm"
    is_kaldi = Path(name).name == "text" and rows and all(map(_UTTERANCE_NAME.match, rows))
    return "kaldi" if is_kaldi else "txt"


def is_by_line(
    lines: Iterator[str], *, has_fields: bool, named: bool
) -> tuple[bool, Iterator[str]]:
    """Say whether JSON is one row on each line, and so need not be held whole. Return its lines.

    has_fields: Whether the user said which keys hold the texts, so that it is no result.
    named: Whether the file's name says JSON Lines.
    """
    head: list[str] = []
    verdict = True
    for line in islice(lines, _MAX_SILENT_LINES):
        head.append(line)
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except (ValueError, RecursionError):
            is_first = not "".join(head[:-1]).strip()  # then it may be pretty-printed
            verdict = not is_first or (named and not line.lstrip().startswith("["))
            break
        if value != {"text": ""}:  # which is silence to Vosk
            is_array = isinstance(value, list) and all(isinstance(row, dict) for row in value)
            has_text = isinstance(value, dict) and (has_fields or "text" in value)
            is_row = has_text or (named and not is_array)
            verdict = is_row and (has_fields or not find_reader(value))
            break
    return verdict, chain(head, lines)
