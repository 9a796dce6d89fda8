"""Restore a file that holds a transcript, in its own format or into another."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from ..formats.json_text import replace_strings
from ..formats.recognisers.recording import Recording
from ..formats.segments import Segment
from ..text.copies import restore_copy
from ..text.speech import Item, split_speech
from ..text.timing import spread
from .captions import CaptionLimits
from .runner import Runner
from .transcript import Transcript, restore_recordings


def rewrite_results(text: str, recordings: Sequence[Recording], runner: Runner) -> Iterator[str]:
    """Restore the JSON that the recordings were read from. Each copy of a word gets its edits."""
    changes: list[tuple[str, str]] = []
    for recording, words in zip(recordings, restore_recordings(recordings, runner), strict=True):
        pairs = list(zip(recording.words, (word.text for word in words), strict=True))
        for written, (item, new) in zip(recording.written, pairs, strict=True):
            if written:
                edited = new if written == item.text else restore_copy(item.text, new, [written])[0]
                changes.append((written, edited))
        for parts, own_words in recording.copies:
            source = "".join(item.separator + item.text for item, _ in pairs[own_words])
            restored = "".join(item.separator + new for item, new in pairs[own_words])
            changes += zip(parts, restore_copy(source, restored, parts), strict=True)
    return replace_strings(text, changes)


def to_recordings(segments: Iterable[Segment], *, by_speaker: bool) -> list[Recording]:
    """Collect the spoken words of a running text, each once and without its styling.

    by_speaker: Whether each speaker of a group is a channel, with an order of its own.
    """
    recordings: dict[Hashable, Recording] = {}
    for segment in segments:
        text = segment.text if segment.spoken is None else segment.spoken
        words, separators = split_speech(text)
        if words and not segment.is_copy:
            first = segment.separator or " " * text[0].isspace()
            spaces = [first, *(gap or "" for gap in separators[1:])]
            key = segment.group, by_speaker and segment.timing.speaker
            if key not in recordings:
                recordings[key] = Recording(segment.lang, call=("group", segment.group))
            recordings[key].words += map(Item, words, spaces, spread(segment.timing, len(words)))
    return list(recordings.values())


def write_transcript(transcript: Transcript, to: str, limits: CaptionLimits) -> str:
    if to != "txt":
        return (transcript.to_srt if to == "srt" else transcript.to_vtt)(**limits._asdict())
    is_dialogue = len({paragraph.speaker for paragraph in transcript.paragraphs} - {None}) > 1
    return "\n".join(
        f"{p.speaker}: {p.text}\n" if is_dialogue and p.speaker is not None else f"{p.text}\n"
        for p in transcript.paragraphs
    )
