"""Read the results of Vosk."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .recording import Recording, each, get, has, timed_words
from .utterances import Utterance, read_messages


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
    """Read the utterances as one recording. A partial one is repeated by any that follows it."""

    def read(result: Any) -> Iterator[Utterance]:
        if result is results[-1] and (partial := get(result, "partial")):
            yield Utterance(partial, timed_words(each(result, "partial_result")))
        for rank, guess in enumerate(each(result, "alternatives") or [result]):
            yield Utterance(
                get(guess, "text"), timed_words(each(guess, "result")), is_alternative=rank > 0
            )

    return read_messages(results, read, lambda result: has(result, "partial"))
