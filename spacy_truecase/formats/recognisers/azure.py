"""Read a batch transcription of Azure Speech. Its `lexical` and `itn` are meant to stay bare."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from ...text.speech import split_speech
from ...text.timing import Timing, spread
from .recording import Recording, Word, check_text, each, get, has, timing_of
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
                display = check_text(get(guess, "display"), "A phrase")
                words = words or _timed_by_lexical(display, each(guess, "words"))
                about = _timing(phrase), get(phrase, "channel"), get(phrase, "locale")
                yield Utterance(display, words, *about, rank > 0)
        for whole in each(result, "combinedRecognizedPhrases"):
            yield Utterance(channel=get(whole, "channel"), repeats=[[get(whole, "display")]])

    return collect(read())


def _timed_by_lexical(display: str, said: list[Any]) -> list[Word]:
    """Give the words that are shown the times of those that were said, of which "$5" has two."""
    shown = split_speech(display)[0] if said else []
    sides = shown, [str(get(word, "word")) for word in said]
    keys = (["".join(filter(str.isalnum, word.lower())) for word in side] for side in sides)
    timings: list[Timing] = []
    for kind, a, b, c, d in SequenceMatcher(None, next(keys), next(keys), False).get_opcodes():
        own = list(map(_timing, said[c:d]))
        whole = Timing(own[0].start, own[-1].end) if own else Timing()
        timings += own if kind == "equal" else spread(whole, b - a)
    return list(zip(shown, timings, strict=True))


def _timing(item: Any) -> Timing:
    times = {"start": get(item, "offsetInTicks"), "duration": get(item, "durationInTicks")}
    return timing_of(times | {"speaker": get(item, "speaker")}, "A phrase", _TICKS)
