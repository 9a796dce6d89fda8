"""Restore a file: read it, and send its texts through a runner."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain

from ..formats.reading import Contents, FileLayout, Results, read_file
from ..formats.recognisers.recording import Recording
from ..formats.segments import Segment
from ..formats.text_files import TextFile
from ..formats.timed import Timed, group_channels, recording_of, to_recordings
from ..formats.values import is_data
from ..options import FIELD_STYLES
from ..text.chunks import Context
from ..text.copies import restore_copy
from ..text.gaps import BOUNDARY
from ..text.speech import Item
from .captions import CaptionLimits
from .recordings import restore_recordings, transcribe
from .results import rewrite_results, write_transcript
from .runner import Runner


@dataclass(frozen=True)
class FileOptions:
    """Which texts of a file to restore, and what to write."""

    layout: FileLayout
    styles: Mapping[str | None, str] = field(default_factory=dict)  # by field; None for the rest
    to: str | None = None  # a format to write a transcript in, in place of the file's own
    limits: CaptionLimits = field(default_factory=CaptionLimits)
    before: str = ""  # these two are for plain text
    final: bool = True
    speakers: Mapping[str, str] = field(default_factory=dict)  # their names, with `to`


def restore_file(
    source: TextFile, kind: str, runner: Runner, options: FileOptions
) -> Iterator[str]:
    """Return the restored file, in parts."""
    found = _read(source, kind, options)
    if options.to:
        recordings, is_json = _spoken(found, options), options.to == "json"
        transcript = transcribe(recordings, runner, options.speakers, lists_changes=is_json)
        return iter([write_transcript(transcript, options.to, options.limits)])
    if runner.options.rewrites and (isinstance(found, Results) or kind == "ctm"):
        raise ValueError(
            "this format has a place for each word, so it cannot hold words that `rewrite` or "
            "`replace` drop or merge. Write txt, srt, vtt or json with `to`."
        )
    if isinstance(found, Results):
        return rewrite_results(*found, runner)
    return (segment.with_text(text) for segment, text in _restore(found, runner, options))


def restore_texts(
    source: TextFile, kind: str, runner: Runner, options: FileOptions
) -> Iterator[tuple[Segment, str]]:
    """Return each segment of a file with its restored text. A result is one, of its paragraphs."""
    found = _read(source, kind, options)
    if isinstance(found, Results):
        transcript = transcribe(found.recordings, runner, lists_changes=False)
        return iter([(Segment(""), write_transcript(transcript, "txt", options.limits))])
    return _restore(found, runner, options)


def _read(source: TextFile, kind: str, options: FileOptions) -> TextFile | Contents:
    """Return what a file holds, or else the file itself if it is one plain text."""
    is_by_line = options.layout.by_line or options.styles.get(None) in FIELD_STYLES
    if kind == "txt" and not (is_by_line or options.to):
        return source
    if options.before or not options.final:
        raise ValueError("`before` and `final` are for one plain text. Leave them out.")
    return read_file(source, kind, options.layout)


def _spoken(found: TextFile | Contents, options: FileOptions) -> list[Recording]:
    if isinstance(found, Results):
        return found.recordings
    assert not isinstance(found, TextFile)
    if isinstance(found, Timed) or options.layout.continuous:
        return to_recordings(found)
    if any(segment.text.strip() for segment in found):  # a broken row fails here, by name
        raise ValueError(
            "`to` needs a transcript: a recogniser's result, subtitles, or rows with "
            "`continuous`. Leave it out."
        )
    return []


def _restore(
    found: TextFile | Iterable[Segment], runner: Runner, options: FileOptions
) -> Iterator[tuple[Segment, str]]:
    if isinstance(found, TextFile):
        parts = runner.restore_text(found.chunks(), options.before, options.final)
        return ((Segment(""), part) for part in parts)
    if isinstance(found, Timed):
        return _restore_timed(found, runner)
    if options.layout.continuous:
        return _restore_rows(found, runner)
    return _restore_each(found, runner, options)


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
    for (segment, is_last, stays), line in runner.restore_each(texts()):
        done.append(segment.text if stays else line)
        if is_last:
            yield segment, "\n".join(done)
            done = []


def _restore_rows(segments: Iterable[Segment], runner: Runner) -> Iterator[tuple[Segment, str]]:
    """Restore any number of rows as one text, with a new context for each group."""

    def items() -> Iterator[tuple[Segment, Item]]:
        group: Hashable = None
        for segment in segments:
            separator = segment.separator if segment.group == group else BOUNDARY
            text = segment.text if segment.text.strip() else ""
            group = segment.group if text else group
            yield segment, Item(text, separator, segment.timing)

    return (
        (segment, new.text if segment.text.strip() else segment.text)
        for segment, new in runner.restore_items(items())
    )


def _restore_timed(segments: Timed, runner: Runner) -> Iterator[tuple[Segment, str]]:
    """Restore subtitles or CTM rows as recordings. A copy follows its original."""
    channels = group_channels(segments)
    recordings = [recording_of(channel, whole_lines=True) for channel in channels]
    restored = chain(*restore_recordings(recordings, runner))
    texts = {
        id(line): new.text.removesuffix(new.line_break)
        for line, new in zip(chain(*channels), restored, strict=True)
    }
    originals = {line.line: line for line in chain(*channels)}
    for segment in segments:
        original = originals[segment.line] if segment.is_copy else segment
        text = texts.get(id(original), segment.text)
        is_same = original.text == segment.text
        yield segment, text if is_same else restore_copy(original.text, text, [segment.text])[0]
