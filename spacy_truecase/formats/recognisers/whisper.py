"""Read Whisper and its kin, and the speech pipeline of `transformers`."""

from collections.abc import Sequence
from itertools import accumulate, repeat
from typing import Any

from ...text.speech import is_phrase
from ...text.timing import Timing
from ..times import make_timing
from .recording import Recording, each, get, text_of, timed_words, timing_of


def read_whisper(result: Any) -> list[Recording]:
    """Read Whisper, faster-whisper and WhisperX, with times for words or only for segments."""
    is_translated = get(result, "task") == "translate"
    recording = Recording("en" if is_translated else get(result, "language"))
    segments, words = each(result, "segments"), each(result, "words")
    if words and not any(get(segment, "words") for segment in segments):  # OpenAI's service
        recording.add(
            get(result, "text"), timed_words(words), Timing(speaker=get(result, "speaker"))
        )
        for key in ("segments", "sentences", "paragraphs"):  # the last two are of our own JSON
            recording.add_copy(get(part, "text") for part in each(result, key))
        return [recording.finish()]
    for i, segment in enumerate(segments):
        timed = timed_words(each(segment, "words"))
        recording.add(get(segment, "text"), timed, timing_of(segment, f"Segment {i}"))
    recording.add_copy([get(result, "text")])
    recording.add_copy(map(text_of, each(result, "word_segments")))
    return [recording.finish()]


def read_whisper_cpp(result: Any) -> list[Recording]:
    """Read segments that are phrases, words or pieces. In its full form, each has tokens too."""
    is_translated = get(result, "params", "translate")
    recording = Recording("en" if is_translated else get(result, "result", "language"))
    segments = each(result, "transcription")
    texts = [get(segment, "text") for segment in segments]
    are_phrases = have_several_words(texts)

    # Tinydiarize says where the speaker changes, and not who speaks, so each turn gets a number.
    changes = [bool(get(segment, "speaker_turn_next")) for segment in segments]
    turns = accumulate(changes, initial=1) if any(changes) else repeat(None)

    def timing(item: Any) -> Timing:
        start, end = (get(item, "offsets", key) for key in ("from", "to"))
        return make_timing(start, end, get(item, "speaker") or turn, repr(get(item, "text")), 1000)

    for segment, text in zip(segments, texts, strict=True):
        turn = next(turns)
        tokens = [(get(token, "text"), timing(token)) for token in each(segment, "tokens")]
        tokens = [token for token in tokens if not str(token[0]).startswith("[_")]
        if tokens and "".join(str(piece) for piece, _ in tokens) == text:
            recording.add(text, tokens, timing(segment))
        elif are_phrases:
            recording.add(text, timing=timing(segment))
        else:
            recording.add(None, [(text, timing(segment))])
    # Each word opens with its space, unless the file was made to be split on words.
    return [recording.finish(are_pieces=any(str(text).startswith(" ") for text in texts))]


def read_chunks(result: Any) -> list[Recording]:
    """Read chunks that are phrases, words or letters. The last may have no end."""
    chunks = each(result, "chunks")
    recording = Recording(get(chunks, 0, "language"))
    words = []
    for i, chunk in enumerate(chunks):
        start, end = (get(chunk, "timestamp", side) for side in (0, 1))
        timing = make_timing(start, end, get(chunk, "speaker"), f"Chunk {i}")
        words.append((get(chunk, "text"), timing))
    if words and not have_several_words([text for text, _ in words]):
        recording.add(get(result, "text"), words)
        return [recording.finish(are_pieces=any(text == " " for text, _ in words))]
    for text, timing in words:
        recording.add(text, timing=timing)
    recording.add_copy([get(result, "text")])
    return [recording.finish()]


def have_several_words(texts: Sequence[Any]) -> bool:
    """Say whether most of the texts are phrases."""
    return 2 * sum(isinstance(text, str) and is_phrase(text) for text in texts) > len(texts)
