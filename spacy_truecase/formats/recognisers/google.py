"""Read a result of Google Cloud Speech, of either version, as JSON or as the client's objects."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from ...text.timing import UNTIMED
from ..times import make_timing
from .recording import Recording, Word, count_letters, each, get, has, is_list
from .utterances import Utterance, read_messages

_NO_SPEECH = ("total_billed_time", "speech_event_type")


def is_google(result: Any) -> bool:
    if files := _files(result):
        return all(has(file, "transcript") or _field(file, "inline_result") for file in files)
    guesses = [get(entry, "alternatives", 0) for entry in _results(result)[:20]]
    if any(has(guess, "transcript") or has(guess, "words") for guess in guesses):
        return True
    # Silence leaves only the bill, or results with nothing in them.
    has_ends = any(
        _field(entry, f"result_end_{x}") for entry in _results(result) for x in ("time", "offset")
    )
    return (_is_billed(result) or has_ends) and not any(guesses) and not has(result, "text")


def _is_billed(result: Any) -> bool:
    found = (_field(own, name) for own in (result, get(result, "response")) for name in _NO_SPEECH)
    return any(found) or bool(_field(get(result, "metadata"), "total_billed_duration"))


def _may_be_interim(entry: Any) -> bool:
    """Say whether a result has its end, and nothing that only a final one has."""
    guess = get(entry, "alternatives", 0)
    has_end = _field(entry, "result_end_time") or _field(entry, "result_end_offset")
    return bool(has_end) and not get(guess, "confidence") and not get(guess, "words")


def is_streaming(response: Any) -> bool:
    entries = _results(response)
    return is_google(response) and any(
        _field(e, "is_final") or has(e, "stability") for e in entries
    )


def read_google(result: Any) -> list[Recording]:
    if files := _files(result):
        inline = (get(_field(file, "inline_result") or file, "transcript") for file in files)
        return [recording for own in inline for recording in read_google(own)]
    each(result, "results")  # which names what is there, if it is no list
    return read_responses([result])


def read_responses(responses: Sequence[Any]) -> list[Recording]:
    said: dict[str, list[Word]] = defaultdict(list)  # by channel

    def is_interim(response: Any) -> bool:
        entries = _results(response)
        is_live = len(responses) > 1 or any(get(entry, "stability") for entry in entries)
        is_live = is_live or (all(map(_may_be_interim, entries)) and not _is_billed(response))
        return is_live and not any(_field(entry, "is_final") for entry in entries)

    def read(response: Any) -> Iterator[Utterance]:
        has_final = any(_field(entry, "is_final") for entry in _results(response))
        for entry in _results(response):
            lang, channel = _field(entry, "language_code"), _field(entry, "channel_tag")
            comes_again = has_final and not _field(entry, "is_final")
            for rank, guess in enumerate(each(entry, "alternatives")):
                about = UNTIMED, channel, lang, rank > 0 or comes_again
                own = Utterance(get(guess, "transcript"), _words(guess), *about)
                is_settled = not own.is_alternative and not is_interim(response)
                yield _without_repeats(own, said[str(channel)]) if is_settled else own

    recordings = read_messages(responses, read, is_interim)
    speakers = {t[:2]: t.speaker for words in said.values() for _, t in words if t.end is not None}
    for recording in (own for own in recordings if not own.is_alternative):
        for i, word in enumerate(recording.words):
            if (speaker := speakers.get(word.timing[:2])) is not None:
                recording.words[i] = word._replace(timing=word.timing._replace(speaker=speaker))
    return recordings


def _without_repeats(own: Utterance, said: list[Word]) -> Utterance:
    """With speakers, a result's words may start again from the first. The last has them right."""
    words, count = list(own.words), len(said)
    is_again = 0 < count <= len(words) and all(
        str(a).lower() == str(b).lower() or (s.end is not None and s[:2] == t[:2])
        for (a, s), (b, t) in zip(said, words, strict=False)
    )
    # With no times, the same words may as well be said twice. The text then has them too.
    if is_again and words[0][1].end is None:
        is_again = count_letters([own.text]) < count_letters(text for text, _ in words)
    if not (is_again and words[0][1][:2] == said[0][1][:2]):
        said += words
        return own
    said[:] = words
    in_words, in_text = count_letters(text for text, _ in words), count_letters([own.text])
    is_whole = not words[count:] or in_text >= in_words
    repeats = [[text for text, _ in words], [own.text] if is_whole else []]
    return own._replace(text=None if is_whole else own.text, words=words[count:], repeats=repeats)


def _files(result: Any) -> list[Any]:
    """Return the results of a batch, which has one for each file's address."""
    found = get(result, "results") or get(result, "response", "results")
    return (
        list(found.values())
        if isinstance(found, Mapping) and all("://" in key for key in found)
        else []
    )


def _results(result: Any) -> list[Any]:
    found = get(result, "results") or get(result, "response", "results")
    return list(found) if is_list(found) else []


def _words(guess: Any) -> list[Word]:
    words = []
    for i, word in enumerate(each(guess, "words")):
        start, end = (
            _seconds(_field(word, f"{side}_time") or _field(word, f"{side}_offset"))
            for side in ("start", "end")
        )
        speaker = _field(word, "speaker_label") or _field(word, "speaker_tag") or None
        start = 0 if start is None and end is not None else start  # protobuf leaves a zero out
        words.append((get(word, "word"), make_timing(start, end, speaker, f"Word {i}")))
    return words


def _field(item: Any, name: str) -> Any:
    """Return a field by its name in Python, or else by its name in JSON."""
    return get(item, name) or get(item, re.sub("_(.)", lambda letter: letter[1].upper(), name))


def _seconds(duration: Any) -> Any:
    if isinstance(duration, timedelta):
        return duration.total_seconds()
    with suppress(TypeError, ValueError):
        if has(duration, "seconds") or has(duration, "nanos"):
            return int(get(duration, "seconds") or 0) + (get(duration, "nanos") or 0) / 1e9
        if isinstance(duration, str):
            return float(duration.removesuffix("s"))
    return duration
