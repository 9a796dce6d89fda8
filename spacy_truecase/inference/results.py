"""Restore a file that holds a transcript, in its own format or into another."""

import html
from collections.abc import Hashable, Iterable, Iterator

from ..formats.recognisers.json_text import parse_values, replace_strings
from ..formats.recognisers.recording import Recording
from ..formats.recognisers.shapes import UnknownShapeError, read_values
from ..formats.segments import Segment
from ..text.copies import restore_copy, strip_tags
from ..text.timing import Item, spread
from .captions import CaptionLimits
from .runner import Runner
from .transcript import Transcript, restore_recordings, transcribe


def restore_results(
    text: str, runner: Runner, to: str | None, limits: CaptionLimits, *, diff: bool
) -> Iterator[str]:
    """Restore JSON of a recogniser's results.

    Each of its copies of the words gets the same edits.
    """
    try:
        recordings = read_values(parse_values(text))
    except UnknownShapeError as error:
        raise UnknownShapeError(
            f"{error} For rows of JSON, set --field to a key of text."
        ) from None
    if to or diff:
        return iter([_write(transcribe(recordings, runner), to or "txt", limits)])
    changes: list[tuple[str, str]] = []
    for recording, words in zip(recordings, restore_recordings(recordings, runner), strict=True):
        pairs = list(zip(recording.words, (word.text for word in words), strict=True))
        changes += ((item.text, new) for item, new in pairs)
        for parts, own in recording.copies:
            source = "".join(item.separator + item.text for item, _ in pairs[own])
            restored = "".join(item.separator + new for item, new in pairs[own])
            changes += zip(parts, restore_copy(source, restored, parts), strict=True)
    return replace_strings(text, changes)


def convert_segments(
    segments: Iterable[Segment], runner: Runner, to: str, limits: CaptionLimits, *, escaped: bool
) -> Iterator[str]:
    """Write the spoken words of a running text, each once and without its styling."""
    recordings: dict[Hashable, Recording] = {}
    for segment in segments:
        text = (
            segment.text if segment.field or segment.separator == " " else strip_tags(segment.text)
        )
        if not segment.is_copy and (words := (html.unescape(text) if escaped else text).split()):
            separators = [segment.separator, *" " * (len(words) - 1)]
            items = map(Item, words, separators, spread(segment.timing, len(words)))
            recordings.setdefault(segment.group, Recording()).words.extend(items)
    yield _write(transcribe(list(recordings.values()), runner), to, limits)


def _write(transcript: Transcript, to: str, limits: CaptionLimits) -> str:
    if to != "txt":
        return (transcript.to_srt if to == "srt" else transcript.to_vtt)(**limits._asdict())
    is_dialogue = len({paragraph.speaker for paragraph in transcript.paragraphs} - {None}) > 1
    return "\n".join(
        f"{p.speaker}: {p.text}\n" if is_dialogue and p.speaker is not None else f"{p.text}\n"
        for p in transcript.paragraphs
    )
