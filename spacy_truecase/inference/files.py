"""Restore a file: read it, and send its texts through a runner."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain

from ..formats.reading import DELIMITERS, FileLayout, Results, read_file
from ..formats.registry import TIMED_READERS
from ..formats.segments import Segment
from ..formats.text_files import TextFile
from ..formats.values import is_data
from ..text.chunks import Context
from ..text.copies import restore_copy
from ..text.gaps import BOUNDARY
from ..text.speech import Item
from ..text.timing import take_turns
from .captions import CaptionLimits
from .results import rewrite_results, to_recordings, write_transcript
from .runner import Runner
from .transcript import transcribe


@dataclass(frozen=True)
class FileOptions:
    """Which texts of a file to restore, and what to write."""

    layout: FileLayout
    styles: Mapping[str | None, str] = field(default_factory=dict)  # by field; None for the rest
    diff: bool = False  # whether the output is for a reader, who needs only the texts of rows
    to: str | None = None  # a format to write a transcript in, in place of the file's own
    limits: CaptionLimits = field(default_factory=CaptionLimits)
    before: str = ""  # these two are for plain text
    final: bool = True


def restore_file(
    source: TextFile, kind: str, runner: Runner, options: FileOptions
) -> Iterator[str]:
    """Return the restored file, in parts."""
    layout = options.layout
    if kind == "txt" and not (layout.by_line or options.to or options.styles.get(None) == "name"):
        return runner.flow(source.chunks(), options.before, options.final)
    if options.before or not options.final:
        raise ValueError("--before and --no-final are for one plain text. Leave them out.")
    found = read_file(source, kind, layout)
    is_running = layout.continuous or (kind in TIMED_READERS and not layout.by_line)
    if isinstance(found, Results):
        if not (options.to or options.diff):
            return rewrite_results(*found, runner)
        recordings = found.recordings
    elif not options.to:
        return _rewrite_segments(found, kind, runner, options, is_running=is_running)
    elif is_running:
        recordings = to_recordings(found, by_speaker=kind == "ctm")
    elif not any(segment.text.strip() for segment in found):  # a broken row fails here, by name
        recordings = []
    else:
        raise ValueError(
            "--to needs a transcript: a recogniser's result, subtitles, or rows with "
            "--continuous. Leave it out."
        )
    transcript = transcribe(recordings, runner)
    return iter([write_transcript(transcript, options.to or "txt", options.limits)])


def _rewrite_segments(
    segments: Iterable[Segment],
    kind: str,
    runner: Runner,
    options: FileOptions,
    *,
    is_running: bool,
) -> Iterator[str]:
    if kind == "ctm":
        restored = _restore_calls(segments, runner, options)
    else:
        restored = (_restore_running if is_running else _restore_each)(segments, runner, options)
    if options.diff and kind in ("json", "jsonl", "xml", *DELIMITERS):
        return (text + "\n" for _, text in restored if text)
    if options.diff:
        return (runner.verbatim(s.before) + text + runner.verbatim(s.after) for s, text in restored)
    return (segment.with_text(text) for segment, text in restored)


def _restore_each(
    segments: Iterable[Segment], runner: Runner, options: FileOptions
) -> Iterator[tuple[Segment, str]]:
    """Restore each text alone, or each line of it. Data is left as it is."""

    def texts() -> Iterator[tuple[tuple[Segment, bool, bool], str, Context]]:
        for segment in segments:
            style = options.styles.get(segment.field) or options.styles.get(None)
            context = Context(style=style, lang=segment.lang)
            if segment.field is not None and is_data(segment.text, as_name=style == "name"):
                yield (segment, True, True), "", context
                continue
            *lines, last = segment.text.split("\n") if options.layout.by_line else [segment.text]
            yield from (((segment, False, False), line, context) for line in lines)
            yield (segment, True, False), last, context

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
    segments, head = iter(segments), []
    for segment in segments:  # the first text knows the file's language
        head.append(segment)
        if segment.text:
            break

    def items() -> Iterator[tuple[Segment, Item]]:
        group: Hashable = None
        for segment in chain(head, segments):
            if segment.is_copy or not segment.text.strip():
                yield segment, Item("")
                continue
            separator = segment.separator if segment.group == group else BOUNDARY
            group = segment.group
            yield segment, Item(segment.text, separator, segment.timing)

    originals: dict[int | None, tuple[str, str]] = {}
    for segment, (text, _) in runner.running(items(), head[-1].lang if head else None):
        if segment.is_copy:
            source, text = originals[segment.line]
            text = text if options.diff else restore_copy(source, text, [segment.text])[0]
        else:
            originals[segment.line] = segment.text, text
        yield segment, text or runner.verbatim(segment.text)


def _restore_calls(
    segments: Iterable[Segment], runner: Runner, options: FileOptions
) -> Iterator[tuple[Segment, str]]:
    """Restore each group as a conversation, however its rows are ordered in the file."""
    rows = list(segments)
    calls: dict[Hashable, dict[Hashable, list[int]]] = defaultdict(lambda: defaultdict(list))
    for i, row in enumerate(rows):
        calls[row.group][row.timing.speaker].append(i)
    order = []
    for channels in (list(call.values()) for call in calls.values()):
        timings = [[rows[i].timing for i in channel] for channel in channels]
        order += [channels[number][i] for number, i in take_turns(timings)]
    restored = _restore_running((rows[i] for i in order), runner, options)
    texts = {i: text for i, (_, text) in zip(order, restored, strict=True)}
    return ((segment, texts[i]) for i, segment in enumerate(rows))
