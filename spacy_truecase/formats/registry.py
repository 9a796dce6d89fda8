"""Name the formats, and tell which one a file is in."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from .recognisers.kaldi import CTM_ROW, read_ctm
from .recognisers.shapes import find_reader
from .segments import Segment
from .subtitles.ass import read_ass
from .subtitles.blocks import SBV_TIMING, TIMING, read_sbv, read_srt, read_vtt

FORMATS = ("txt", "jsonl", "csv", "tsv", "srt", "vtt", "sbv", "ass", "json", "ctm", "kaldi")
SUFFIXES = {f".{name}": name for name in FORMATS[:-1]} | {".ndjson": "jsonl", ".ssa": "ass"}
# In these formats, the segments are one running text with times.
TIMED_READERS: dict[str, Callable[[Iterable[str]], Iterator[Segment]]] = {
    "srt": read_srt,
    "vtt": read_vtt,
    "sbv": read_sbv,
    "ass": read_ass,
    "ctm": read_ctm,
}

_JSON_START = re.compile(r'(?:\[\s*)?\{\s*"')
_UTTERANCE_NAME = re.compile(r"(?=\S*\d)(?=\S*[a-z_-])[\w.-]{3,}(?:\s|$)", re.IGNORECASE)
_MAX_SILENT_LINES = 1000


def guess_format(name: str, preview: str) -> str:
    """Go by the file's name, or else by how it starts, so that no frame is taken for speech."""
    if known := SUFFIXES.get(Path(name).suffix.lower()):
        return known
    start = preview.lstrip()
    lines = [line for line in start.splitlines()[:9] if line.strip()]
    if start.startswith("WEBVTT"):
        return "vtt"
    if start.lower().startswith("[script info]"):
        return "ass"
    if any(map(TIMING.match, lines[:2])):
        return "srt"
    if any(map(SBV_TIMING.match, lines[:1])):
        return "sbv"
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


def holds_results(lines: Iterator[str], *, is_named_jsonl: bool) -> tuple[bool, Iterator[str]]:
    """Say whether JSON is a recogniser's results, or else rows. Return all of its lines too."""
    head: list[str] = []
    verdict = False
    for line in islice(lines, _MAX_SILENT_LINES):
        head.append(line)
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except (ValueError, RecursionError):
            verdict = not is_named_jsonl and not "".join(head[:-1]).strip()  # it is pretty-printed
            break
        if value != {"text": ""}:  # which is silence to Vosk
            is_row = is_named_jsonl or (isinstance(value, dict) and "text" in value)
            verdict = bool(find_reader(value)) or not is_row
            break
    return verdict, chain(head, lines)
