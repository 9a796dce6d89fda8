"""Read a transcript of AssemblyAI, whose times are in milliseconds."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..times import make_timing
from .recording import Recording, each, get, has, text_of, timed_words
from .utterances import Utterance, read_messages

_OWN_KEYS = ("acoustic_model", "language_model", "speech_model", "audio_url", "audio_duration")


def is_assemblyai(result: Any) -> bool:
    is_own = any(has(result, key) for key in _OWN_KEYS) and has(result, "status")
    is_own = is_own or (get(result, "status") == "error" and has(result, "error"))
    has_speech = any(has(result, key) for key in ("text", "words", "error"))
    return is_own and has_speech and not has(get(result, "words", 0), "word")


def read_assemblyai(result: Any) -> list[Recording]:
    if (status := get(result, "status")) in ("error", "queued", "processing"):
        raise ValueError(
            f"AssemblyAI's job has the status {status!r} ({get(result, 'error') or 'no error'}), "
            "and so no transcript. Fetch it again once it is completed."
        )
    recording, utterances = Recording(get(result, "language_code")), each(result, "utterances")
    spoken = [word for utterance in utterances for word in each(utterance, "words")]
    recording.add(get(result, "text") or "", timed_words(each(result, "words") or spoken, 1000))
    recording.add_copy(get(utterance, "text") for utterance in utterances)
    recording.add_copy(map(text_of, spoken if each(result, "words") else ()))
    return [recording.finish()]


def is_live(message: Any) -> bool:
    return get(message, "type") in ("Begin", "Turn", "Termination") or has(message, "turn_order")


def read_live(messages: Sequence[Any]) -> list[Recording]:
    """Read the turns of a stream. Each is sent again as it grows, and once it is formatted."""

    def read(message: Any) -> Iterator[Utterance]:
        if has(message, "transcript") or has(message, "words"):
            timing = make_timing(None, None, get(message, "speaker_label"), "A turn")
            words = timed_words(each(message, "words"), 1000)
            yield Utterance(
                get(message, "transcript"), words, timing, lang=get(message, "language_code")
            )

    recordings = read_messages(
        messages, read, lambda m: has(m, "turn_order"), lambda m: get(m, "turn_order")
    )
    for recording in recordings:
        recording.is_interim = not get(messages[-1], "end_of_turn")
        recording.turn = get(messages[-1], "turn_order")
    return recordings
