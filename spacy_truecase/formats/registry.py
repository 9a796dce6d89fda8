"""Name the formats, and tell which one a file is in."""

from pathlib import Path

from .subtitles import TIMING

SUFFIXES = {
    **{f".{name}": name for name in ("txt", "jsonl", "csv", "tsv", "srt", "vtt")},
    ".ndjson": "jsonl",
}


def guess_format(name: str, preview: str) -> str:
    """Go by the file's name, or else by how it starts, so that no frame is taken for speech."""
    if known := SUFFIXES.get(Path(name).suffix.lower()):
        return known
    start = preview.lstrip()
    if start.startswith("WEBVTT"):
        return "vtt"
    if any(map(TIMING.match, start.splitlines()[:2])):
        return "srt"
    is_json = name.lower().endswith(".json") or start.replace(" ", "").startswith('{"')
    return "jsonl" if is_json else "txt"
