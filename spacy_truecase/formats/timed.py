"""Read segments that are one running text as recordings, the form of a recogniser's result."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from ..text.speech import Item, split_speech
from ..text.timing import spread
from .recognisers.recording import Recording
from .segments import Segment


class Timed(list[Segment]):
    """All the segments of subtitles, or of a CTM file."""


def group_channels(segments: Iterable[Segment]) -> list[list[Segment]]:
    """Return the spoken segments of each channel, without those that are only shown again."""
    channels: dict[Hashable, list[Segment]] = defaultdict(list)
    for segment in segments:
        if segment.text.strip() and not segment.is_copy:
            channels[segment.group, segment.channel].append(segment)
    return list(channels.values())


def recording_of(channel: Sequence[Segment], *, whole_lines: bool = False) -> Recording:
    """Return a channel's words as they are said, or else its segments as they are written."""
    recording = Recording(channel[0].lang, call=("group", channel[0].group))
    for segment in channel:
        text = segment.text if segment.spoken is None else segment.spoken
        if whole_lines:
            recording.words.append(Item(segment.text, segment.separator, segment.timing))
        elif (found := split_speech(text))[0]:
            words, (_, *separators) = found
            first = segment.separator or (" " if text[0].isspace() else "")
            spaces = [first, *(separator or "" for separator in separators)]
            recording.words += map(Item, words, spaces, spread(segment.timing, len(words)))
    return recording


def to_recordings(segments: Iterable[Segment]) -> list[Recording]:
    return list(map(recording_of, group_channels(segments)))
