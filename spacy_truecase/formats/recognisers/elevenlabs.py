"""Read a transcript of ElevenLabs, which may have one for each channel."""

from typing import Any

from .recording import Recording, each, get, has, timed_words
from .utterances import Utterance, collect


def is_elevenlabs(result: Any) -> bool:
    first = get(result, "transcripts", 0) or result
    is_typed = get(first, "words", 0, "type") in ("word", "spacing", "audio_event")
    return has(first, "words") and (
        is_typed or (has(first, "language_probability") and has(first, "language_code"))
    )


def read_elevenlabs(result: Any) -> list[Recording]:
    def read(own: Any) -> Utterance:
        items = [item for item in each(own, "words") if get(item, "type") != "spacing"]
        words = timed_words(items, keys=("text", "start", "end", "speaker_id"))
        letters = [
            get(letter, "text")
            for item in each(own, "words")
            for letter in each(item, "characters") or [{"text": " "}]
        ]
        lang, channel = get(own, "language_code"), get(own, "channel_index")
        return Utterance(get(own, "text"), words, channel=channel, lang=lang, copies=[letters])

    return collect(map(read, each(result, "transcripts") or [result]))
