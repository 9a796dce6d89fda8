"""Restore a file: choose its reader, and send its texts through a runner."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..formats.jsonl import read_jsonl
from ..formats.recognisers.kaldi import read_utterances
from ..formats.registry import TIMED_READERS, holds_results
from ..formats.segments import Segment, read_lines
from ..formats.subtitles.cues import MAX_ROLLING, line_key
from ..formats.tables import read_table
from ..formats.text_files import TextFile
from ..formats.values import is_data
from ..text.copies import restore_copy
from ..text.gaps import BOUNDARY
from ..text.timing import Item
from .captions import CaptionLimits
from .results import convert_segments, restore_results
from .runner import Runner

_DELIMITERS = {"csv": ",;\t|", "tsv": "\t,;|"}


@dataclass(frozen=True)
class FileOptions:
    """This says which texts of a file to restore, and what to write."""

    fields: Sequence[str] = ()
    styles: Mapping[str | None, str] = field(default_factory=dict)  # by field; None for the rest
    by_line: bool = False  # whether each line stands alone
    continuous: bool = False  # whether rows are one running text
    group_by: str | None = None
    diff: bool = False  # whether the output is for a reader, who needs only the texts of rows
    to: str | None = None  # a format to write a transcript in, in place of the file's own
    limits: CaptionLimits = field(default_factory=CaptionLimits)


def restore_file(
    source: TextFile, kind: str, runner: Runner, options: FileOptions, *, is_guess: bool = True
) -> Iterator[str]:
    """Yield the restored file in parts. `is_guess` says that the user did not name its kind."""
    style = options.styles.get(None)
    if kind == "txt" and not (options.by_line or options.to or style == "name"):
        return runner.flow(source.chunks())
    lines = source.lines()
    if (kind == "json" or (kind == "jsonl" and is_guess)) and not options.fields:
        is_result, lines = holds_results(lines, is_named_jsonl=kind == "jsonl")
        if is_result:
            text = "".join(lines)
            return restore_results(text, runner, options.to, options.limits, diff=options.diff)
    segments = _read(lines, kind, options)
    is_running = options.continuous or (kind in TIMED_READERS and not options.by_line)
    if options.to:
        if not is_running:
            raise ValueError(
                "--to needs a transcript: a recogniser's result, subtitles, or rows with "
                "--continuous. Leave it out."
            )
        return convert_segments(segments, runner, options.to, options.limits, escaped=kind == "vtt")
    if kind == "ctm":
        restored = _restore_by_group(segments, runner, options)
    elif is_running:
        restored = _restore_running(segments, runner, options)
    else:
        restored = _restore_each(segments, runner, options)
    if options.diff and kind in ("json", "jsonl", *_DELIMITERS):
        return (text + "\n" for _, text in restored if text)
    if options.diff:
        return (runner.verbatim(s.before) + text + runner.verbatim(s.after) for s, text in restored)
    return (segment.with_text(text) for segment, text in restored)


def _read(lines: Iterable[str], kind: str, options: FileOptions) -> Iterator[Segment]:
    fields = options.fields or ["text"]
    if kind in ("json", "jsonl"):
        return read_jsonl(lines, fields, options.group_by)
    if kind in _DELIMITERS:
        return read_table(lines, fields, _DELIMITERS[kind], options.group_by)
    return {**TIMED_READERS, "kaldi": read_utterances, "txt": read_lines}[kind](lines)


def _restore_each(
    segments: Iterable[Segment], runner: Runner, options: FileOptions
) -> Iterator[tuple[Segment, str]]:
    """Restore each text alone, or each line of it. Data is left as it is."""

    def texts() -> Iterator[tuple[tuple[Segment, bool, bool], str, str | None]]:
        for segment in segments:
            style = options.styles.get(segment.field) or options.styles.get(None)
            if segment.field is not None and is_data(segment.text, as_name=style == "name"):
                yield (segment, True, True), "", None
                continue
            *lines, last = segment.text.split("\n") if options.by_line else [segment.text]
            yield from (((segment, False, False), line, style) for line in lines)
            yield (segment, True, False), last, style

    done = []
    for (segment, is_last, stays), line in runner.each(texts()):
        done.append(runner.verbatim(segment.text) if stays else line)
        if is_last:
            yield segment, "\n".join(done)
            done = []


def _restore_running(
    segments: Iterable[Segment], runner: Runner, options: FileOptions
) -> Iterator[tuple[Segment, str]]:
    """Restore the texts as one, with a new context for each group. A copy follows its original."""

    def items() -> Iterator[tuple[Segment, Item]]:
        group: Hashable = None
        for segment in segments:
            if segment.is_copy or not segment.text.strip():
                yield segment, Item("")
                continue
            separator = segment.separator if segment.group == group else BOUNDARY
            group = segment.group
            yield segment, Item(segment.text, separator, segment.timing)

    recent: deque[tuple[str, str]] = deque(maxlen=MAX_ROLLING)
    for segment, (text, _) in runner.running(items()):
        if segment.is_copy:
            key = line_key(segment.text)
            source, text = next(pair for pair in reversed(recent) if line_key(pair[0]) == key)
            text = text if options.diff else restore_copy(source, text, [segment.text])[0]
        elif text:
            recent.append((segment.text, text))
        yield segment, text or runner.verbatim(segment.text)


def _restore_by_group(
    segments: Iterable[Segment], runner: Runner, options: FileOptions
) -> Iterator[tuple[Segment, str]]:
    """Restore each group as a running text, however the groups are mixed in the file."""
    rows = list(segments)
    ranks: dict[Hashable, int] = {}
    order = sorted(range(len(rows)), key=lambda i: ranks.setdefault(rows[i].group, len(ranks)))
    restored = _restore_running((rows[i] for i in order), runner, options)
    texts = {i: text for i, (_, text) in zip(order, restored, strict=True)}
    return ((segment, texts[i]) for i, segment in enumerate(rows))
