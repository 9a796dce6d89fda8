"""Read the results of NeMo."""

from typing import Any

from .recording import Recording, each, get, has, is_list, timed_words


def is_nemo(result: Any) -> bool:
    is_hypothesis = has(get(result, "timestamp"), "word") or has(result, "y_sequence")
    return has(result, "pred_text") or (is_hypothesis and has(result, "text"))


def read_nemo(result: Any) -> list[Recording]:
    """Read a hypothesis, or a line of a manifest, in which `text` is the reference and stays."""
    is_line = has(result, "pred_text")
    times = result if is_line else get(result, "timestamp")
    recording = Recording(get(result, "target_lang"))
    text = get(result, "pred_text" if is_line else "text")
    recording.add("" if text is None else text, timed_words(each(times, "word")))
    recording.add_copy(get(segment, "segment") for segment in each(times, "segment"))
    chars = (get(entry, "char") for entry in each(times, "char"))
    pieces = (char if is_list(char) else [char] for char in chars)
    recording.add_copy(piece for entry in pieces for piece in entry)
    return [recording.finish()]
