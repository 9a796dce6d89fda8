"""Read a transcript of Rev AI, and that of `vosk-transcriber`, which has its shape."""

from typing import Any

from ..times import make_timing
from .recording import Recording, each, get, has, is_list, timed_words
from .utterances import Utterance, collect


def is_monologues(result: Any) -> bool:
    return is_list(get(result, "monologues"))


def read_monologues(result: Any) -> list[Recording]:
    def read(turn: Any) -> Utterance:
        speaker = (
            get(turn, "speaker", "id") if has(get(turn, "speaker"), "id") else get(turn, "speaker")
        )
        elements = [item for item in each(turn, "elements") if get(item, "value") != " "]
        words = timed_words(elements, keys=("value", "ts", "end_ts", "speaker"))
        timing = make_timing(None, None, None if speaker == "unknown" else speaker, "A monologue")
        return Utterance(None, words or timed_words(each(turn, "terms")), timing)

    whole = Utterance(repeats=[get(result, "text") if is_list(get(result, "text")) else []])
    return collect([*map(read, each(result, "monologues")), whole])
