"""Read the two line formats of Kaldi and the NIST tools: CTM, and `text`."""

import re
from collections.abc import Iterable, Iterator

from ...text.timing import Timing
from ..segments import Segment

_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d\d?)?"
# The recording, the channel, the start, the length, the word, and then perhaps a confidence.
CTM_ROW = re.compile(rf"(\s*+(\S++)\s++(\S++)\s++({_NUMBER})\s++({_NUMBER})\s++)(\S++)(.*)", re.S)
_ALTERNATION = re.compile(r"\s*+(?:\S++\s++){2}\*\s++\*\s++<ALT(_BEGIN|_END)?>\s*+", re.I)
_UTTERANCE = re.compile(r"(\s*+\S++[^\S\r\n]*+)([^\r\n]*+)(.*)", re.S)
_SILENCE = re.compile(r"!?sil|!sent_\w+|%\w+|@", re.IGNORECASE)


def read_ctm(lines: Iterable[str]) -> Iterator[Segment]:
    """Each recording is a group. A channel is a speaker, unless the times start again with it."""
    latest: dict[str, tuple[str, float, int]] = {}  # by recording: a channel, a start and a group
    is_alternative = False  # a second guess at the same speech, which stays as it is
    for number, line in enumerate(lines, 1):
        if marker := _ALTERNATION.fullmatch(line):
            is_alternative = not marker[1]
        if marker or is_alternative or not line.strip() or line.lstrip().startswith(";;"):
            yield Segment(line)
            continue
        if not (row := CTM_ROW.fullmatch(line)):
            raise ValueError(
                f"line {number} ({line.strip()[:40]!r}) is no CTM row. A row has a recording, a "
                'channel, a start, a length and a word, as in "call1 A 0.50 0.25 hello".'
            )
        before, recording, channel, _, _, word, after = row.groups()
        start, length = float(row[4]), float(row[5])
        last_channel, last_start, part = latest.get(recording, (channel, start, 0))
        if length < 0 or (start < last_start and channel == last_channel):
            raise ValueError(f"line {number} runs backwards in time. Sort the rows by their start.")
        part += start < last_start
        latest[recording] = channel, start, part
        timing = Timing(start, start + length, channel)
        spoken = Segment(before, word, after, word, str, None, (recording, part), " ", timing)
        yield Segment(line) if _SILENCE.fullmatch(word) else spoken


def read_utterances(lines: Iterable[str]) -> Iterator[Segment]:
    """Each line is the name of an utterance, and then its words."""
    for line in lines:
        row = _UTTERANCE.fullmatch(line)
        yield Segment(row[1], row[2], row[3], row[2]) if row else Segment(line)
