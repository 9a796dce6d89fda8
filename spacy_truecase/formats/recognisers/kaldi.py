"""Read the two line formats of Kaldi and the NIST tools: CTM, and `text`."""

import re
from collections.abc import Iterable, Iterator

from ..segments import Segment, on_one_line
from ..times import MAX_STEP_BACK, make_timing
from .recording import NO_SPEECH

_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d\d?)?"
# The recording, the channel, the start, the length, the word, and then perhaps a confidence.
CTM_ROW = re.compile(rf"(\s*+(\S++)\s++(\S++)\s++({_NUMBER})\s++({_NUMBER})\s++)(\S++)(.*)", re.S)
_ALTERNATION = re.compile(
    r"\s*+(?:\S++\s++){2}\*\s++\*\s++<ALT(_BEGIN|_END)?>(?:\s++\S++)*+\s*+", re.I
)
_UTTERANCE = re.compile(r"(\s*+\S++[^\S\r\n]*+)([^\r\n]*+)(.*)", re.S)
_ROUNDING = 0.05  # seconds, by which a decoder may end a word before its start
_SILENCE = re.compile(r"!?sil|!sent_\w+|%\w+|@", re.IGNORECASE)


def read_ctm(lines: Iterable[str]) -> Iterator[Segment]:
    """Read each recording as a group. A channel is a speaker, unless a column names one."""
    latest: dict[tuple[str, str], float] = {}  # the last start of each speaker in each recording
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
        named = "".join(after.split()[2:3])  # NeMo and NIST: after a confidence and a type
        speaker = channel if named.upper() in ("", "NA", "<NA>", "UNKNOWN") else named
        if length < -_ROUNDING or start < latest.get((recording, speaker), start) - MAX_STEP_BACK:
            raise ValueError(f"line {number} runs backwards in time. Sort the rows by their start.")
        latest[recording, speaker] = start
        timing = make_timing(start, start + max(length, 0), speaker, f"line {number}")
        spoken = Segment(
            before, word, after, word, str, None, recording, " ", timing, channel=speaker
        )
        yield Segment(line) if _SILENCE.fullmatch(word) or NO_SPEECH.fullmatch(word) else spoken


def read_utterances(lines: Iterable[str]) -> Iterator[Segment]:
    """Read lines that have the name of an utterance, and then its words."""
    for line in lines:
        row = _UTTERANCE.fullmatch(line)
        yield Segment(row[1], row[2], row[3], row[2], escape=on_one_line) if row else Segment(line)
