"""Which reader a file gets."""

from collections.abc import Iterator
from pathlib import Path

from ..strings.runner import Runner
from .files import Input
from .jsonl import read_jsonl
from .records import read_lines, restore_records
from .subtitles import TIMING, read_subtitles, restore_cues
from .tables import read_table

SUFFIXES = {
    **{f".{name}": name for name in ("txt", "jsonl", "csv", "tsv", "srt", "vtt")},
    ".ndjson": "jsonl",
}


def guess_format(name: str, preview: str) -> str:
    """By the file's name; else by how it starts, so that no frame is taken for speech."""
    if known := SUFFIXES.get(Path(name).suffix.lower()):
        return known
    start = preview.lstrip()
    if start.startswith("WEBVTT"):
        return "vtt"
    if any(map(TIMING.match, start.splitlines()[:2])):
        return "srt"
    is_json = name.lower().endswith(".json") or start.replace(" ", "").startswith('{"')
    return "jsonl" if is_json else "txt"


def restore_input(
    source: Input, kind: str, runner: Runner, *, field: str | None, by_line: bool, diff: bool
) -> Iterator[str]:
    """The restored file in parts. The diff of a table or of JSON is of its texts alone."""
    if kind == "txt" and not by_line:
        return runner.flow(source.chunks())
    lines = source.lines()
    if kind == "txt":
        return restore_records(read_lines(lines), runner, by_line=False, frames=True)
    if kind in ("srt", "vtt"):
        records = read_subtitles(lines, vtt=kind == "vtt")
        if not by_line:
            return restore_cues(records, runner)
        return restore_records(records, runner, by_line=False, frames=True)
    field = "text" if field is None else field
    if kind == "jsonl":
        records = read_jsonl(lines, field)
    else:
        records = read_table(lines, field, "\t,;|" if kind == "tsv" else ",;\t|")
    return restore_records(records, runner, by_line=by_line, frames=not diff)
