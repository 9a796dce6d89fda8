"""Read a transcript of AssemblyAI, whose times are in milliseconds."""

from typing import Any

from .recording import Recording, each, get, has, text_of, timed_words

_OWN_KEYS = ("acoustic_model", "language_model", "speech_model", "audio_url", "audio_duration")


def is_assemblyai(result: Any) -> bool:
    is_own = any(has(result, key) for key in _OWN_KEYS) and has(result, "status")
    has_speech = has(result, "text") or has(result, "words")
    return is_own and has_speech and not has(get(result, "words", 0), "word")


def read_assemblyai(result: Any) -> list[Recording]:
    recording, utterances = Recording(get(result, "language_code")), each(result, "utterances")
    spoken = [word for utterance in utterances for word in each(utterance, "words")]
    recording.add(get(result, "text") or "", timed_words(each(result, "words") or spoken, 1000))
    recording.add_copy(get(utterance, "text") for utterance in utterances)
    recording.add_copy(map(text_of, spoken if each(result, "words") else ()))
    return [recording.finish()]
