"""Read a transcript of Speechmatics, or its live messages."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ..times import make_timing
from .recording import Recording, each, get, has
from .utterances import Utterance, read_messages

# The server's messages that hold no words of the transcript.
_NOTICES = """RecognitionStarted AudioAdded ChannelAudioAdded EndOfTranscript EndOfUtterance Info
Warning AddTranslation AddPartialTranslation AudioEventStarted AudioEventEnded SpeakersResult
LanguageInfo""".split()
_GLUED = {"previous": [0], "next": [1], "both": [0, 1]}  # the words, from a mark on, with no space


def is_speechmatics(result: Any) -> bool:
    is_empty = get(result, "results") == [] and (has(result, "job") or has(result, "message"))
    has_words = has(get(result, "results", 0, "alternatives", 0), "content")
    return has_words or is_empty or get(result, "message") in _NOTICES


def is_live(message: Any) -> bool:
    return has(message, "message") and is_speechmatics(message)


def read_speechmatics(messages: Sequence[Any]) -> list[Recording]:
    return read_messages(messages, _read, lambda m: get(m, "message") == "AddPartialTranscript")


def _read(message: Any) -> Iterator[Utterance]:
    if get(message, "message") in _NOTICES:
        return
    items = [item for item in each(message, "results") if get(item, "type") != "speaker_change"]
    for channel, run in groupby(items, lambda item: get(item, "channel")):
        words, glued, parts, flags, lang = [], [], [], [], None
        for i, item in enumerate(run):
            best = get(item, "alternatives", 0)
            speaker = get(best, "speaker")
            if speaker in (None, "UU"):  # unknown
                speaker = get(message, "channel")
            timing = make_timing(get(item, "start_time"), get(item, "end_time"), speaker, "A word")
            words.append((get(best, "content"), timing))
            lang = lang or get(best, "language")
            glued += [i + step for step in _GLUED.get(str(get(item, "attaches_to")), ())]
            if get(item, "is_eos"):
                flags.append((get(item, "is_eos"), i))
            written = (get(part, "alternatives", 0) for part in each(item, "written_form"))
            contents = (get(guess, "content") for guess in written)
            if texts := [text for text in contents if isinstance(text, str)]:
                parts.append((i, texts))
        yield Utterance(
            words=words,
            channel=channel or get(message, "channel"),
            lang=lang,
            copies=[[get(message, "metadata", "transcript")]],
            glued=glued,
            parts=parts,
            stop_flags=flags,
        )
