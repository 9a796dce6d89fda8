"""Restore a file: choose its reader, and send its texts through a runner."""

from collections import deque
from collections.abc import Iterable, Iterator

from ..formats.jsonl import read_jsonl
from ..formats.segments import Segment, read_lines
from ..formats.subtitles import read_subtitles
from ..formats.tables import read_table
from ..formats.text_files import TextFile
from .runner import Runner


def restore_input(
    source: TextFile, kind: str, runner: Runner, *, field: str | None, by_line: bool, diff: bool
) -> Iterator[str]:
    """Yield the restored file in parts. The diff of a table or of JSON is of its texts alone."""
    if kind == "txt" and not by_line:
        return runner.flow(source.chunks())
    lines = source.lines()
    if kind == "txt":
        return restore_segments(read_lines(lines), runner, by_line=False, frames=True)
    if kind in ("srt", "vtt"):
        segments = read_subtitles(lines, vtt=kind == "vtt")
        if not by_line:
            return restore_cues(segments, runner)
        return restore_segments(segments, runner, by_line=False, frames=True)
    field = "text" if field is None else field
    if kind == "jsonl":
        segments = read_jsonl(lines, field)
    else:
        segments = read_table(lines, field, "\t,;|" if kind == "tsv" else ",;\t|")
    return restore_segments(segments, runner, by_line=by_line, frames=not diff)


def restore_segments(
    segments: Iterable[Segment], runner: Runner, *, by_line: bool, frames: bool
) -> Iterator[str]:
    """Restore each text, or with `by_line` each line, alone. Without `frames`, yield only texts."""

    def split() -> Iterator[tuple[Segment | None, str]]:
        for segment in segments:
            *lines, last = segment.text.split("\n") if by_line else [segment.text]
            yield from ((None, line) for line in lines)
            yield segment, last

    lines = []
    for segment, line in runner.each(split()):
        lines.append(line)
        if segment is None:
            continue
        text, lines = "\n".join(lines), []
        if frames:
            raw = segment.raw if text == segment.text else segment.encode(text)
            yield from (segment.before, raw, segment.after)
        elif text:
            yield text + "\n"


def restore_cues(segments: Iterable[Segment], runner: Runner) -> Iterator[str]:
    """Restoring adds and removes no line break, so each line finds its place again."""
    frames: deque[tuple[str, str]] = deque()
    between: list[str] = []

    def spoken() -> Iterator[str]:
        for segment in segments:
            between.append(segment.before)
            if segment.text:
                frames.append(("".join(between), segment.after))
                between.clear()
                yield segment.text + "\n"

    rest = ""
    for chunk in runner.flow(spoken()):
        *lines, rest = (rest + chunk).split("\n")
        for line in lines:
            before, after = frames.popleft()
            yield before + line + after
    yield "".join(between)
