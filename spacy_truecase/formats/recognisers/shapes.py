"""Tell which recogniser a result is from by its shape, and read it."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from ...text.timing import UNTIMED, Timing, spread
from .aws import is_aws, read_aws
from .deepgram import is_deepgram, read_deepgram
from .json_text import parse_values
from .recording import Recording, get, has, make_timing, text_of, timing_of

KNOWN = (
    "Whisper, faster-whisper, WhisperX, whisper.cpp, Vosk, the transformers pipeline, "
    "AWS Transcribe, Deepgram, and a list of words"
)
_SLACK = 0.1  # the seconds by which rounding may put a word before the last one


class UnknownShapeError(ValueError):
    """The value is no result that is known."""


def read_result(result: Any) -> list[Recording]:
    """Read a whole result, a list of results or of words, or the JSON text of any of these."""
    if isinstance(result, str):
        if not result.lstrip().startswith(("{", "[")):
            raise TypeError(
                "Give a recogniser's result or a list of words. For text, call restore()."
            )
        return read_values(parse_values(result))
    if isinstance(result, tuple) and len(result) == 2 and has(result[1], "language_probability"):
        result = result[0]  # faster-whisper gives its segments with a summary
    if reader := find_reader(result):
        return reader(result)
    if isinstance(result, Mapping) and isinstance(result.get("text"), str):
        return _read_vosk([result])
    if isinstance(result, Mapping | bytes) or not isinstance(result, Iterable):
        found = (
            f"the keys {list(result)[:20]}" if isinstance(result, Mapping) else repr(result)[:40]
        )
        raise UnknownShapeError(
            f"no known result has {found}. The known ones are those of {KNOWN}."
        )
    return _read_list([_parse_vosk(item) for item in result])


def read_values(values: list[Any]) -> list[Recording]:
    """Read the JSON values of one text. Vosk writes one for each utterance of a recording."""
    if len(values) > 1 and all(
        _is_vosk(v) or (isinstance(v, dict) and list(v) == ["text"]) for v in values
    ):
        return _read_vosk(values)
    return [recording for value in values for recording in read_result(value)]


def find_reader(result: Any) -> Callable[[Any], list[Recording]] | None:
    """Return the reader of a whole result that has more than its text."""
    if is_aws(result):
        return read_aws
    if is_deepgram(result):
        return read_deepgram
    if _is_vosk(result):
        return lambda result: _read_vosk([result])
    for key, sign, reader in (
        ("segments", "start", _read_whisper),
        ("transcription", "offsets", _read_whisper_cpp),
        ("chunks", "timestamp", _read_chunks),
        ("words", "start", _read_words_and_text),
    ):
        items = get(result, key)
        if not isinstance(items, list | tuple):
            continue
        if has(items[0], sign) and _has_text(items[0]) if items else key != "words":
            return reader
    return None


def _has_text(item: Any) -> bool:
    return has(item, "text") or has(item, "word")


def _read_list(items: list[Any]) -> list[Recording]:
    if any(map(_is_vosk, items)):
        return _read_vosk(items)
    if (
        items
        and has(items[0], "timestamp")
        and isinstance(get(items[0], "timestamp"), list | tuple)
    ):
        return _read_chunks({"chunks": items})
    if items and all(find_reader(item) and not has(item, "start") for item in items):
        return read_values(items)
    if any(has(item, "words") for item in items) or _are_segments(items):
        return _read_whisper({"segments": items})
    if items and not any(isinstance(item, str) or _has_text(item) for item in items):
        raise UnknownShapeError(
            f'the list starts with {repr(items[0])[:60]}, which has no "word" or "text". '
            f"The known results are those of {KNOWN}."
        )
    recording = Recording()
    latest: dict[Hashable, float] = {}
    for i, item in enumerate(items):
        text = item if isinstance(item, str) else text_of(item)
        timing = UNTIMED if isinstance(item, str) else timing_of(item, f"Word {i} ({text!r})")
        _check_order(timing, latest, f"Word {i} ({text!r})")
        recording.add_word(text, timing, f"Word {i}")
    return [recording.finish()]


def _check_order(timing: Timing, latest: dict[Hashable, float], where: str) -> None:
    """Speakers may overlap, but each speaker's own times run forwards."""
    start, end, speaker = timing
    if start is None:
        return
    if end is not None and end < start:
        raise ValueError(f"{where} ends at {end}, before it starts at {start}. Mend its times.")
    if start < latest.get(speaker, start) - _SLACK:
        raise ValueError(
            f"{where} starts at {start}, and an earlier word at {latest[speaker]}. Sort the words, "
            "give each its speaker, or restore each recording by itself."
        )
    latest[speaker] = start


def _are_segments(items: Sequence[Any]) -> bool:
    """Say whether most items have several words, under "text"."""
    texts = (get(item, "text") for item in items)
    return 2 * sum(isinstance(text, str) and len(text.split()) > 1 for text in texts) > len(items)


def _add_words(recording: Recording, words: Iterable[Any], where: str, speaker: Any = None) -> None:
    for i, word in enumerate(words):
        own = f"Word {i} of {where}"
        recording.add_word(text_of(word), timing_of(word, own, speaker), own)


def _read_whisper(result: Any) -> list[Recording]:
    """Read Whisper, faster-whisper and WhisperX, with times for words or only for segments."""
    recording, segments = Recording(), get(result, "segments")
    if (words := get(result, "words")) and not any(get(s, "words") for s in segments):
        _add_words(recording, words, "the result")  # OpenAI's service keeps them apart
        recording.add_copy([get(segment, "text") for segment in segments])
        segments = ()
    for i, segment in enumerate(segments):
        where, first = f"segment {i}", len(recording.words)
        if words := get(segment, "words"):
            _add_words(recording, words, where, get(segment, "speaker"))
            recording.add_copy([get(segment, "text")], first)
        else:
            recording.add_segment(get(segment, "text"), timing_of(segment, where), where)
    recording.add_copy([get(result, "text")])
    recording.add_copy([text_of(word) for word in get(result, "word_segments") or ()])
    return [recording.finish()]


def _read_words_and_text(result: Any) -> list[Recording]:
    return _read_whisper({"segments": [result]})


def _read_whisper_cpp(result: Any) -> list[Recording]:
    """Its segments are words or phrases. In its full form, each has tokens too."""
    recording, segments = Recording(), get(result, "transcription")

    def timing(item: Any, speaker: Any, where: str) -> Timing:
        offsets = get(item, "offsets")
        start, end, speaker = make_timing(get(offsets, "from"), get(offsets, "to"), speaker, where)
        return Timing(start and start / 1000, end and end / 1000, speaker)

    are_segments = _are_segments(segments)
    for i, segment in enumerate(segments):
        where, first = f"segment {i}", len(recording.words)
        text, speaker = get(segment, "text"), get(segment, "speaker")
        tokens = [
            t for t in get(segment, "tokens") or () if not str(get(t, "text")).startswith("[_")
        ]
        if tokens and "".join(str(get(token, "text")) for token in tokens) == text:
            timings = [timing(token, speaker, where) for token in tokens]
            if not any(
                has(token, "offsets") for token in tokens
            ):  # they have times only on request
                timings = spread(timing(segment, speaker, where), len(tokens))
            for token, own in zip(tokens, timings, strict=True):
                recording.add_word(get(token, "text"), own, where, "")
            recording.add_copy([text], first)
        elif are_segments:
            recording.add_segment(text, timing(segment, speaker, where), where)
        else:
            recording.add_word(text, timing(segment, speaker, where), where)
    return [recording.finish()]


def _read_chunks(result: Any) -> list[Recording]:
    """Read the speech pipeline of `transformers`. Its last chunk may have no end."""
    recording, chunks = Recording(), get(result, "chunks")
    add = recording.add_segment if _are_segments(chunks) else recording.add_word
    for i, chunk in enumerate(chunks):
        start, end = get(chunk, "timestamp") or (None, None)
        add(
            get(chunk, "text"),
            make_timing(start, end, get(chunk, "speaker"), f"chunk {i}"),
            f"chunk {i}",
        )
    recording.add_copy([get(result, "text")])
    return [recording.finish()]


def _is_vosk(result: Any) -> bool:
    if not isinstance(result, Mapping):
        return False
    best = result.get("alternatives")
    if isinstance(best, list) and best and has(best[0], "confidence") and has(best[0], "text"):
        return True
    words = result.get("result")
    has_words = isinstance(words, list) and all(has(word, "word") for word in words[:1])
    return has_words or isinstance(result.get("partial"), str)


def _parse_vosk(item: Any) -> Any:
    """Vosk's recogniser returns each result as JSON text."""
    if (
        isinstance(item, str)
        and item.startswith("{")
        and item.rstrip().endswith("}")
        and '"' in item
    ):
        result = json.loads(item)
        return result if _is_vosk(result) else {"result": [], **result}
    return item


def _read_vosk(results: Sequence[Any]) -> list[Recording]:
    """Partial results are passed over, since a final one repeats them."""
    main, others = Recording(), []
    for i, result in enumerate(results):
        for rank, guess in enumerate(get(result, "alternatives") or [result]):
            recording = Recording(is_alternative=True) if rank else main
            first = len(recording.words)
            if words := get(guess, "result"):
                _add_words(recording, words, f"result {i}")
                recording.add_copy([get(guess, "text")], first)
            elif has(guess, "text"):
                recording.add_segment(get(guess, "text"), UNTIMED, f"result {i}")
            others += [recording] if rank else []
    return [recording.finish() for recording in (main, *others)]
