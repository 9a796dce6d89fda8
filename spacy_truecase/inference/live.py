"""Write what a stream returns as paragraphs or as captions, each as soon as it is whole."""

from collections.abc import Mapping

from ..formats.subtitles.writing import write_srt, write_vtt
from ..text.speech import Item
from ..text.timing import UNTIMED, Timing
from .captions import CaptionLimits, make_captions
from .parts import Restored
from .speakers import with_name
from .stream import Pair, Release
from .transcript import PARAGRAPH_PAUSE, Transcript


class LiveWriter:
    """The part of a live transcript that is not written yet."""

    def __init__(
        self, to: str, limits: CaptionLimits, lang: str | None, speakers: Mapping[str, str]
    ) -> None:
        self._speakers = speakers
        self._to, self._limits, self._lang = to, limits, lang
        self._pairs: list[Pair] = []
        self._count = self._shown_until = 0  # of the captions so far
        self._last: Timing | None = None  # of the last word of the paragraphs so far

    def write(self, release: Release, *, is_due: bool, is_end: bool = False) -> str:
        """Take the words that a stream returned, and return what can be written.

        is_due: Whether they may not wait for their caption to fill.
        """
        pairs = [
            (with_name(item, self._speakers), part._replace(text=part.text.strip()))
            for item, part in release.pairs
        ]
        if self._to == "txt":
            text = release.late_mark
            text += "".join(self._in_paragraph(*pair) for pair in pairs if pair[1].text)
            return text + ("\n" if is_end and self._last is not None else "")
        if self._pairs:  # else its caption is gone, and the next should not open with a mark
            item, part = self._pairs[-1]
            self._pairs[-1] = item, part._replace(text=part.text + release.late_mark)
        self._pairs += pairs
        head = "WEBVTT\n" if self._to == "vtt" and self._last is None else ""
        self._last = UNTIMED
        return head + self._captions(is_end or is_due, release.next_start if is_due else None)

    def _in_paragraph(self, item: Item, part: Restored) -> str:
        last, (start, end, speaker) = self._last, item.timing
        speaker = last.speaker if last and speaker is None else speaker
        self._last = Timing(start, end, speaker)
        if last and speaker == last.speaker and "\n" not in item.separator:
            pause = start - last.end if start is not None and last.end is not None else 0
            if not part.opens or pause < PARAGRAPH_PAUSE:
                return item.separator + part.text
        return ("\n\n" if last else "") + ("" if speaker is None else f"{speaker}: ") + part.text

    def _captions(self, takes_all: bool, next_start: float | None) -> str:
        if not any(part.text for _, part in self._pairs):
            return ""
        items, parts = zip(*self._pairs, strict=True)
        words = Transcript(items, parts, self._lang)._caption_words()
        captions = list(make_captions(words, self._limits, self._shown_until))
        # The last may still grow.
        self._pairs = [] if takes_all else self._pairs[captions.pop().first_word :]
        if not captions:
            return ""
        if next_start is not None:  # or each short caption would make the next one later
            last = captions[-1]
            end = max(min(last.end, round(1000 * next_start)), last.start + 1)
            captions[-1] = last._replace(end=end)
        count, self._count = self._count, self._count + len(captions)
        self._shown_until = captions[-1].end
        if self._to == "vtt":
            return write_vtt(captions).removeprefix("WEBVTT\n")
        return ("\n" if count else "") + write_srt(captions, count + 1)
