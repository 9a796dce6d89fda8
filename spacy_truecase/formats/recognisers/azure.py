"""Read a batch transcription of Azure Speech. Its `lexical` and `itn` are meant to stay bare."""

from collections.abc import Iterator
from typing import Any

from ...text.timing import Timing
from .recording import Recording, check_text, each, get, has, timing_of
from .utterances import Utterance, collect

_TICKS = 10_000_000  # in a second


def is_azure(result: Any) -> bool:
    return has(result, "recognizedPhrases") or has(result, "combinedRecognizedPhrases")


def read_azure(result: Any) -> list[Recording]:
    def read() -> Iterator[Utterance]:
        for phrase in each(result, "recognizedPhrases"):
            for rank, guess in enumerate(each(phrase, "nBest")):
                words = [
                    (get(word, "displayText"), _timing(word))
                    for word in each(guess, "displayWords")
                ]
                about = _timing(phrase), get(phrase, "channel"), get(phrase, "locale")
                yield Utterance(
                    check_text(get(guess, "display"), "A phrase"), words, *about, rank > 0
                )
        for whole in each(result, "combinedRecognizedPhrases"):
            yield Utterance(channel=get(whole, "channel"), repeats=[[get(whole, "display")]])

    return collect(read())


def _timing(item: Any) -> Timing:
    times = {"start": get(item, "offsetInTicks"), "duration": get(item, "durationInTicks")}
    return timing_of(times | {"speaker": get(item, "speaker")}, "A phrase", _TICKS)
