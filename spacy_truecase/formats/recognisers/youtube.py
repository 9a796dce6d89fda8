"""Read YouTube's captions: as json3, as the snippets of youtube-transcript-api, and as XML."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any
from xml.etree import ElementTree

from ...text.copies import TAGS, restore_copy, strip_tags
from ...text.timing import UNTIMED, Timing
from ..segments import Segment, UnknownShapeError
from ..times import make_timing
from .recording import Recording, each, get, has, timing_of

_CUE = re.compile(r"<(text|p)\b([^<>]*)(?<!/)>(.*?)</\1\s*>", re.DOTALL)
_WORD = re.compile(r"<s\b([^<>]*)(?<!/)>(.*?)</s\s*>", re.DOTALL)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*["']([^"']*)""")
_BREAK = re.compile(r"<br\s*/?>")
_HIDDEN = re.compile(rf"{TAGS.pattern}|&lt;/?[a-z](?:(?!&gt;)[^<>]){{0,100}}(?:>|&gt;)", re.I)


def is_json3(result: Any) -> bool:
    return has(get(result, "events", 0), "tStartMs")


def read_json3(result: Any) -> list[Recording]:
    events = [
        entry for entry in each(result, "events") if any(map(_is_spoken, each(entry, "segs")))
    ]
    timings = (_shown(get(entry, "tStartMs"), get(entry, "dDurationMs"), 1000) for entry in events)
    recording = Recording()
    for event, timing in zip(events, _without_overlaps(list(timings)), strict=True):
        parts = each(event, "segs")
        texts = [get(part, "utf8") for part in parts]
        if any(has(part, "tOffsetMs") for part in parts):
            starts = (_word_start(timing, get(part, "tOffsetMs")) for part in parts)
            recording.add("".join(map(str, texts)), zip(texts, starts, strict=True))
        else:
            first = len(recording.words)
            recording.add("".join(map(str, texts)), timing=timing)
            recording.add_copy(texts, first)
    return [recording.finish()]


def are_snippets(items: Sequence[Any]) -> bool:
    return all(has(items[0], key) for key in ("text", "start", "duration"))


def read_snippets(snippets: Sequence[Any], lang: Any) -> list[Recording]:
    recording = Recording(lang)
    timings = [timing_of(snippet, f"Snippet {i}") for i, snippet in enumerate(snippets)]
    for snippet, timing in zip(snippets, _without_overlaps(timings), strict=True):
        recording.add(get(snippet, "text"), timing=timing)
    return [recording.finish()]


def read_xml(lines: Iterable[str]) -> Iterator[Segment]:
    """Read the form with <text> in seconds, or that with <p> in milliseconds."""
    text = "".join(lines)
    try:
        root = ElementTree.fromstring(text.lstrip()).tag
    except ElementTree.ParseError as error:
        raise UnknownShapeError(f"it is not well-formed XML ({error}). Save it again.") from None
    if root not in ("transcript", "timedtext"):
        raise UnknownShapeError(
            f"it is XML of <{root}>, and the only XML that is read is YouTube's captions. Export "
            "its text, or pass `format` txt to take all between its tags for prose."
        )
    cues = [cue for cue in _CUE.finditer(text) if _plain(cue[3]).strip()]
    timings, position = [], 0
    for cue in cues:
        attributes = _numbers(cue[2])
        keys, per_second = (("start", "dur"), 1) if "start" in attributes else (("t", "d"), 1000)
        timings.append(_shown(attributes.get(keys[0]), attributes.get(keys[1]), per_second))
    for cue, timing in zip(cues, _without_overlaps(timings), strict=True):
        words = list(_WORD.finditer(text, *cue.span(3)))
        is_timed = any("t" in _numbers(word[1]) for word in words)
        spans = [word.span(2) for word in words] if is_timed else [cue.span(3)]
        starts = [_word_start(timing, _numbers(word[1]).get("t")) for word in words]
        for i, (start, end) in enumerate(spans):
            raw, plain = text[start:end], _plain(text[start:end])
            yield Segment(
                text[position:start],
                raw,
                text=plain,
                encode=partial(_encode, plain, raw),
                separator="" if i else " ",
                timing=starts[i] if is_timed else timing,
            )
            position = end
    yield Segment(text[position:])


def _is_spoken(part: Any) -> bool:
    return bool(str(get(part, "utf8") or "").strip())


def _shown(start: Any, length: Any, per_second: int) -> Timing:
    start, length, _ = make_timing(start, length, None, "A caption", per_second)
    return UNTIMED if start is None else Timing(start, None if length is None else start + length)


def _word_start(cue: Timing, offset: Any) -> Timing:
    seconds = make_timing(offset, None, None, "A word", 1000).start or 0
    return UNTIMED if cue.start is None else Timing(cue.start + seconds)


def _without_overlaps(timings: list[Timing]) -> list[Timing]:
    """End each line where the next starts. It stays on the screen longer than it is spoken."""
    return [
        timing._replace(end=following.start)
        if None not in (timing.start, timing.end, following.start)
        and timing.start < following.start < timing.end  # type: ignore[operator]
        else timing
        for timing, following in zip(timings, [*timings[1:], UNTIMED], strict=False)
    ]


def _numbers(attributes: str) -> dict[str, float]:
    pairs = _ATTRIBUTE.findall(attributes)
    return {name: float(value) for name, value in pairs if re.fullmatch(r"\d+(\.\d+)?", value)}


def _plain(raw: str) -> str:
    """Return what is said. The older form escapes its text twice, and its styling once."""
    return html.unescape(strip_tags(html.unescape(strip_tags(_BREAK.sub("\n", raw)))))


def _encode(plain: str, raw: str, restored: str) -> str:
    parts = re.split(f"({_BREAK.pattern})", raw)
    return "".join(restore_copy(plain, restored, parts, _HIDDEN, escaped=True))
