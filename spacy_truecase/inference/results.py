"""Restore a file that holds a transcript, in its own format or into another."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..formats.json_text import replace_values
from ..formats.recognisers.recording import Recording
from ..text.copies import restore_copy
from .captions import CaptionLimits
from .recordings import restore_recordings
from .runner import Runner
from .transcript import Transcript


def rewrite_results(text: str, recordings: Sequence[Recording], runner: Runner) -> Iterator[str]:
    """Restore the JSON that the recordings were read from. Each copy of a word gets its edits."""
    changes: list[tuple[Any, str | bool]] = []
    for recording, words in zip(recordings, restore_recordings(recordings, runner), strict=True):
        pairs = list(zip(recording.words, (word.text for word in words), strict=True))
        for written, (item, new) in zip(recording.written, pairs, strict=True):
            if written:
                edited = new if written == item.text else restore_copy(item.text, new, [written])[0]
                changes.append((written, edited))
        changes += ((flag, False) for flag, i in recording.stop_flags if not words[i].text.strip())
        for parts, own_words in recording.copies:
            own = [pairs[i] for i in own_words]
            source = "".join(item.separator + item.text for item, _ in own)
            restored = "".join(item.separator + new for item, new in own)
            changes += zip(parts, restore_copy(source, restored, parts), strict=True)
    return replace_values(text, changes)


def write_transcript(transcript: Transcript, to: str, limits: CaptionLimits) -> str:
    if to == "json":
        return transcript.to_json()
    if to != "txt":
        return (transcript.to_srt if to == "srt" else transcript.to_vtt)(**limits._asdict())
    is_dialogue = len({paragraph.speaker for paragraph in transcript.paragraphs} - {None}) > 1
    return "\n".join(
        f"{p.speaker}: {p.text}\n" if is_dialogue and p.speaker is not None else f"{p.text}\n"
        for p in transcript.paragraphs
    )
