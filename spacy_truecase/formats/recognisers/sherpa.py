"""Read the results of sherpa-onnx."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ...text.timing import UNTIMED, Timing
from ..times import make_timing
from .recording import Recording, each, get, has, is_list
from .utterances import Utterance, read_messages

_TOKEN_SIGNS = re.compile(r"<0x\w\w>|@@$")


def is_sherpa(result: Any) -> bool:
    return has(result, "text") and has(result, "timestamps") and is_list(get(result, "tokens"))


def are_live(results: Sequence[Any]) -> bool:
    """Tell the results of one stream from those of several files, which are not final either."""
    texts = [str(get(result, "text")) for result in results]
    grows = all(b.startswith(a[: len(a) // 2]) and len(b) >= len(a) - 5 for a, b in pairwise(texts))
    is_online = all(has(result, "is_final") for result in results)
    return is_online and (grows or any(get(r, "is_final") or get(r, "segment") for r in results))


def read_sherpa(results: Sequence[Any]) -> list[Recording]:
    def is_interim(result: Any) -> bool:
        return get(result, "is_final") is False

    return read_messages(results, _read, is_interim, lambda result: get(result, "segment"))


def _read(result: Any) -> Iterator[Utterance]:
    """Read tokens with their starts, and with their lengths if the model gives those."""
    offset = make_timing(get(result, "start_time"), None, None, "The result").start or 0
    text, tokens, lang = get(result, "text"), each(result, "tokens"), get(result, "lang")
    segments = each(result, "segment_texts")

    def timing(i: int, prefix: str = "") -> Timing:
        times = (get(result, prefix + key, i) for key in ("timestamps", "durations"))
        start, length, _ = make_timing(next(times), next(times), None, f"Token {i}")
        return (
            UNTIMED
            if start is None
            else Timing(offset + start, offset + start + length if length else None)
        )

    if segments and not each(result, "timestamps"):
        yield from (
            Utterance(own, (), timing(i, "segment_"), lang=lang) for i, own in enumerate(segments)
        )
        yield Utterance(repeats=[[text], tokens])
    else:
        words = [(token, timing(i)) for i, token in enumerate(tokens)]
        yield Utterance(text, words, lang=lang, copies=[segments], clean=_clean_token)


def _clean_token(token: str) -> str:
    return _TOKEN_SIGNS.sub("", token).replace("▁", " ")
