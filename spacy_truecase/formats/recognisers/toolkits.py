"""Read the results of Vosk, NeMo and sherpa-onnx."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..times import make_timing
from .recording import Recording, each, get, has, is_list, timed_words

_TOKEN_SIGNS = re.compile(r"<0x\w\w>|@@$")


def is_vosk(result: Any) -> bool:
    if not isinstance(result, Mapping):
        return False
    best = get(result, "alternatives", 0)
    words = result.get("result")
    return (
        (has(best, "confidence") and has(best, "text"))
        or (isinstance(words, list) and all(has(word, "word") for word in words[:1]))
        or isinstance(result.get("partial"), str)
        or {"spk", "text"} <= result.keys()
    )


def read_vosk(results: Sequence[Any]) -> list[Recording]:
    """Read the utterances as one recording. A partial one is repeated by a final one."""
    main, others = Recording(), []
    for result in results:
        for rank, guess in enumerate(each(result, "alternatives") or [result]):
            if rank:
                others.append(Recording(is_alternative=True))
            if (words := each(guess, "result")) or has(guess, "text"):
                (others[-1] if rank else main).add(get(guess, "text"), timed_words(words))
    return [recording.finish() for recording in (main, *others)]


def is_nemo(result: Any) -> bool:
    is_hypothesis = has(get(result, "timestamp"), "word") or has(result, "y_sequence")
    return has(result, "pred_text") or (is_hypothesis and has(result, "text"))


def read_nemo(result: Any) -> list[Recording]:
    """Read a hypothesis, or a line of a manifest, in which `text` is the reference and stays."""
    is_line = has(result, "pred_text")
    times = result if is_line else get(result, "timestamp")
    recording = Recording(get(result, "target_lang"))
    text = get(result, "pred_text" if is_line else "text")
    recording.add(text or "", timed_words(each(times, "word")))
    recording.add_copy(get(segment, "segment") for segment in each(times, "segment"))
    pieces = (each(entry, "char") or [get(entry, "char")] for entry in each(times, "char"))
    recording.add_copy(piece for entry in pieces for piece in entry)
    return [recording.finish()]


def is_sherpa(result: Any) -> bool:
    return has(result, "text") and has(result, "timestamps") and is_list(get(result, "tokens"))


def read_sherpa(result: Any) -> list[Recording]:
    """Read tokens with their starts, and with their lengths if the model gives those."""
    offset = make_timing(get(result, "start_time"), None, None, "The result").start or 0
    words = []
    for i, token in enumerate(each(result, "tokens")):
        start, length = (get(result, key, i) for key in ("timestamps", "durations"))
        start, length, _ = timing = make_timing(start, length, None, f"Token {i}")
        if start is not None:
            timing = timing._replace(start=offset + start, end=length and offset + start + length)
        words.append((token, timing._replace(end=timing.end or None)))
    recording = Recording(get(result, "lang"))
    recording.add(get(result, "text"), words, clean=_clean_token)
    return [recording.finish()]


def _clean_token(token: str) -> str:
    return _TOKEN_SIGNS.sub("", token).replace("▁", " ")
