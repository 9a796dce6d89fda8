"""Tell which recogniser a result is from by its shape, and read it."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from ...text.timing import UNTIMED, Timing
from ..json_text import parse_values
from ..segments import UnknownShapeError
from ..times import MAX_STEP_BACK
from . import (
    assemblyai,
    aws,
    azure,
    deepgram,
    elevenlabs,
    google,
    monologues,
    nemo,
    sherpa,
    speechmatics,
    vosk,
    watson,
    whisper,
    youtube,
)
from .recording import Recording, get, has, is_list, text_of, timing_of

KNOWN = (
    "Whisper, faster-whisper, WhisperX, whisper.cpp, Vosk, NeMo, sherpa-onnx, the transformers "
    "pipeline, YouTube, AssemblyAI, AWS Transcribe, Google Cloud Speech, Deepgram, Azure, "
    "ElevenLabs, IBM Watson, Rev AI, Speechmatics, and a list of words"
)
Reader = Callable[[Any], list[Recording]]


def _lists(key: str, *signs: str) -> Callable[[Any], bool]:
    """Make a test for a list under that key, whose items have a text and one of the others."""

    def matches(result: Any) -> bool:
        first = get(result, key, 0)
        if first is None:
            return is_list(get(result, key)) and key != "words"
        return any(has(first, sign) for sign in signs) and _has_text(first)

    return matches


def _alone(read: Reader) -> Reader:
    return lambda message: read([message])


# The first that matches is taken.
_SHAPES: list[tuple[Callable[[Any], bool], Reader]] = [
    (aws.is_aws, aws.read_aws),
    (azure.is_azure, azure.read_azure),
    (deepgram.is_deepgram, deepgram.read_deepgram),
    (deepgram.is_live, _alone(deepgram.read_live)),
    (speechmatics.is_speechmatics, _alone(speechmatics.read_speechmatics)),
    (watson.is_watson, _alone(watson.read_watson)),
    (google.is_google, google.read_google),
    (assemblyai.is_assemblyai, assemblyai.read_assemblyai),
    (assemblyai.is_live, _alone(assemblyai.read_live)),
    (elevenlabs.is_elevenlabs, elevenlabs.read_elevenlabs),
    (monologues.is_monologues, monologues.read_monologues),
    (youtube.is_json3, youtube.read_json3),
    (nemo.is_nemo, nemo.read_nemo),
    (sherpa.is_sherpa, _alone(sherpa.read_sherpa)),
    (vosk.is_vosk, _alone(vosk.read_vosk)),
    (_lists("segments", "start", "words", "id"), whisper.read_whisper),
    (_lists("transcription", "offsets"), whisper.read_whisper_cpp),
    (_lists("chunks", "timestamp"), whisper.read_chunks),
    (_lists("words", "start"), whisper.read_whisper),
]
# If any of several values is one of these, they are the messages of one recording.
_SERIES: list[tuple[Callable[[Any], bool], Reader]] = [
    (deepgram.is_live, deepgram.read_live),
    (assemblyai.is_live, assemblyai.read_live),
    (speechmatics.is_live, speechmatics.read_speechmatics),
    (watson.is_watson, watson.read_watson),
    (google.is_streaming, google.read_responses),
    (vosk.is_vosk, vosk.read_vosk),
]


def find_reader(result: Any) -> Reader | None:
    """Return the reader of a whole result that has more than its text."""
    return next((reader for matches, reader in _SHAPES if matches(result)), None)


def read_result(result: Any) -> list[Recording]:
    """Read a whole result, a list of results or of words, or the JSON text of any of these."""
    if isinstance(result, str):
        if not result.lstrip().startswith(("{", "[")):
            raise TypeError(
                "Give a recogniser's result or a list of words. For text, call restore()."
            )
        return read_values(parse_values(result))
    if isinstance(result, tuple) and len(result) == 2 and has(result[1], "language_probability"):
        segments, summary = result  # of faster-whisper
        return whisper.read_whisper(
            {"segments": list(segments), "language": get(summary, "language")}
        )
    if reader := find_reader(result):
        return reader(result)
    if isinstance(result, Mapping) and isinstance(result.get("text"), str):
        return vosk.read_vosk([result])
    if isinstance(result, Mapping | bytes) or not isinstance(result, Iterable):
        found = (
            f"the keys {list(result)[:20]}" if isinstance(result, Mapping) else repr(result)[:40]
        )
        raise UnknownShapeError(
            f"no known result has {found}. The known ones are those of {KNOWN}."
        )
    return _read_list(list(map(_parse_message, result)), get(result, "language_code"))


def read_values(values: list[Any]) -> list[Recording]:
    """Read the JSON values of one text."""
    reader = _find_series_reader(values)
    return (
        reader(values)
        if reader
        else [recording for value in values for recording in read_result(value)]
    )


def is_transcript(values: list[Any]) -> bool:
    """Say whether JSON values are surely speech: of a known tool, or words that have times."""
    if _find_series_reader(values) or not values or find_reader(values[0]):
        return True
    items = values[0] if isinstance(values[0], list) else []
    items = items[0] if items and isinstance(items[0], list) else items
    if (
        items
        and youtube.are_snippets(items)
        and re.fullmatch(r"[\d.]+", str(get(items, 0, "start")))
    ):
        return True
    # The spans that an annotator marks in a text have a `start` and an `end` too.
    are_spans = len(items) > 0 and all(map(_is_span, items))
    return any(map(find_reader, items)) or (any(map(_is_timed, items)) and not are_spans)


def _is_timed(item: Any) -> bool:
    times = get(item, "start"), get(item, "timestamp", 0)
    return _has_text(item) and any(isinstance(time, int | float) for time in times)


def _is_span(item: Any) -> bool:
    start, end, text = get(item, "start"), get(item, "end"), text_of(item)
    return isinstance(start, int) and isinstance(text, str) and end == start + len(text)


def _find_series_reader(values: Sequence[Any]) -> Reader | None:
    """Return the reader of values that are the utterances or the messages of one recording."""
    if len(values) > 1 and all(isinstance(v, dict) and list(v) == ["text"] for v in values):
        return vosk.read_vosk
    if values and all(map(sherpa.is_sherpa, values)) and sherpa.are_live(values):
        return sherpa.read_sherpa
    return next((reader for matches, reader in _SERIES if any(map(matches, values))), None)


def _has_text(item: Any) -> bool:
    return has(item, "text") or has(item, "word")


def _read_list(items: list[Any], lang: Any) -> list[Recording]:
    if not items:
        return [Recording()]
    if all(map(is_list, items)):  # as youtube-transcript-api's command gives one for each video
        return [own for inner in items for own in _read_list(list(inner), lang)]
    reader = _find_series_reader(items)
    if reader and not all(isinstance(item, dict) and list(item) == ["text"] for item in items):
        return reader(items)
    if is_list(get(items[0], "timestamp")) and not nemo.is_nemo(items[0]):
        return whisper.read_chunks({"chunks": items})
    if all(find_reader(item) and not has(item, "start") for item in items):
        return read_values(items)
    if youtube.are_snippets(items) and not has(items[0], "end"):
        return youtube.read_snippets(items, lang)
    texts = [get(item, "text") for item in items]
    if any(has(item, "words") for item in items) or whisper.have_several_words(texts):
        return whisper.read_whisper({"segments": items})
    if not any(isinstance(item, str) or _has_text(item) for item in items):
        raise UnknownShapeError(
            f'the list starts with {repr(items[0])[:60]}, which has no "word" or "text". '
            f"The known results are those of {KNOWN}."
        )
    recording, words = Recording(), []
    latest: dict[Hashable, float] = {}
    for i, item in enumerate(items):
        text = item if isinstance(item, str) else text_of(item)
        timing = UNTIMED if isinstance(item, str) else timing_of(item, f"Word {i} ({text!r})")
        _check_order(timing, latest, f"Word {i} ({text!r})")
        words.append((text, timing))
    recording.add(None, words)
    return [recording.finish()]


def _check_order(timing: Timing, latest: dict[Hashable, float], where: str) -> None:
    """Refuse a speaker's own times if they run backwards. Those of two speakers may overlap."""
    start, end, speaker = timing
    if start is None:
        return
    if end is not None and end < start:
        raise ValueError(f"{where} ends at {end}, before it starts at {start}. Correct its times.")
    if start < latest.get(speaker, start) - MAX_STEP_BACK:
        raise ValueError(
            f"{where} starts at {start}, and an earlier word at {latest[speaker]}. Sort the words, "
            "give each its speaker, or restore each recording by itself."
        )
    latest[speaker] = start


def _parse_message(item: Any) -> Any:
    """Parse a result that a recogniser returned as JSON text, as Vosk does."""
    is_object = isinstance(item, str) and item.startswith("{") and item.rstrip().endswith("}")
    if not is_object or '"' not in item:
        return item
    result = parse_values(item)[0]
    return result if find_reader(result) else {"result": [], **result}
