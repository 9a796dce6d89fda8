"""Read a result of IBM Watson Speech to Text, or its live messages."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..times import make_timing
from .recording import Recording, each, get, has, is_list
from .utterances import Utterance, read_messages


def is_watson(result: Any) -> bool:
    has_index = has(result, "result_index") and is_list(get(result, "results"))
    first = get(result, "results", 0)
    is_final = has(first, "final") and has(first, "alternatives")
    has_speakers = has(get(result, "speaker_labels", 0), "from")
    is_notice = get(result, "state") == "listening"
    return has_index or is_final or has_speakers or is_notice or _is_job(result)


def _is_job(result: Any) -> bool:
    """Say whether it is an asynchronous job, which holds its result in a list."""
    return has(get(result, "results", 0), "result_index")


def read_watson(messages: Sequence[Any]) -> list[Recording]:
    messages = [own for m in messages for own in (each(m, "results") if _is_job(m) else [m])]
    labels = (label for message in messages for label in each(message, "speaker_labels"))
    speakers = {str(get(label, "from")): get(label, "speaker") for label in labels}

    def read(message: Any) -> Iterator[Utterance]:
        for entry in each(message, "results"):
            for rank, guess in enumerate(each(entry, "alternatives")):
                words = [
                    (
                        get(row, 0),
                        make_timing(
                            get(row, 1), get(row, 2), speakers.get(str(get(row, 1))), "A word"
                        ),
                    )
                    for row in each(guess, "timestamps")
                ]
                rated = [get(row, 0) for row in each(guess, "word_confidence")]
                yield Utterance(
                    get(guess, "transcript"), words, is_alternative=rank > 0, copies=[rated]
                )

    return read_messages(messages, read, lambda m: get(m, "results", 0, "final") is False)
