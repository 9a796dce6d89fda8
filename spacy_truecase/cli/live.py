"""Run `spacy-truecase restore --stream`, which answers as lines arrive."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from math import inf

from ..formats.json_text import parse_values
from ..formats.recognisers.recording import Recording
from ..formats.recognisers.shapes import read_values
from ..formats.registry import guess_format
from ..inference.captions import CaptionLimits
from ..inference.live import LiveWriter
from ..inference.router import Router
from ..inference.stream import KEPT_BACK, StreamBuffer
from ..options import Options
from .messages import report
from .options import open_text, read_options
from .signals import leaving_when_killed
from .waiting import WatchedInput

_CAPTION_DELAY = 2.0  # seconds
_OPENERS = ("{", "[", "[{")  # the first line of a pretty-printed result
_MAX_RESULT = 100_000  # lines


def restore_live(args: Namespace, limits: CaptionLimits) -> int:
    is_captions = args.to in ("srt", "vtt")
    max_delay = _CAPTION_DELAY if args.max_delay is None and is_captions else args.max_delay
    is_timely = max_delay not in (None, inf)
    router = Router(Options(**read_options(args)))
    # A caption of one word cannot be read, so fewer words are kept back from it.
    kept_back = 1 if is_captions else KEPT_BACK
    stream = StreamBuffer(router, args.lookahead, args.before, max_delay, kept_back)
    writer = LiveWriter(args.to, limits, args.lang, args.speakers)

    def write(text: str, *, is_end: bool = False) -> None:
        if args.to:
            text = writer.write(stream.last_release, is_due=is_timely, is_end=is_end)
        sys.stdout.buffer.write(text.encode("utf8", "replace"))
        sys.stdout.buffer.flush()

    file = WatchedInput(lambda: write(stream.poll())) if is_timely else sys.stdin.buffer
    source = open_text(file, args.encoding)
    head = source.head(1).strip().partition("\n")[0].strip()
    kind = args.format or ("json" if head in _OPENERS else guess_format("", head))
    if kind not in ("txt", "json"):
        raise ValueError(f"--stream reads text or JSON results, and this is {kind}. Leave it out.")
    problems: list[str] = []

    def complain(problem: object) -> None:
        problems[:] = [str(problem)]
        report(problem)

    if kind == "json":
        answers = _answer_results(source.lines(), stream, complain, args.lines, args.final)
    else:
        answers = _answer_lines(source.chunks(), stream, args.lines)
    try:
        with leaving_when_killed():
            for text in answers:  # each is of one call of the stream
                write(text)
    finally:  # whatever has stopped the input, the words that were heard come out
        write(stream.flush(final=args.final), is_end=True)
    return 1 if problems else 0


def _answer_lines(parts: Iterable[str], stream: StreamBuffer, by_line: bool) -> Iterator[str]:
    """Feed each line. A blank one ends the text so far, and brings out the words held back."""
    is_blank = True
    for part in parts:
        yield stream.feed(part)
        is_blank = is_blank and part.isspace()
        if part[-1] in "\r\n":
            if by_line or is_blank:
                yield stream.flush()
            is_blank = True


def _answer_results(
    lines: Iterable[str],
    stream: StreamBuffer,
    complain: Callable[[object], None],
    by_line: bool,
    final: bool,
) -> Iterator[str]:
    """Feed the timed words of each JSON result. A bad one is reported, and the rest go on."""

    def flush(final: bool = True) -> str:
        return rest + "\n" if (rest := stream.flush(final=final)) else ""

    interim: list[Recording] = []  # they count only if nothing follows them
    turn = None
    for number, text in _group_lines(lines):
        try:
            values = parse_values(text.rstrip(), number)
            found = [own for own in read_values(values) if own.words and not own.is_alternative]
            interim = [own for own in found if own.is_interim] if found else interim
            for recording in (own for own in found if not own.is_interim):
                if recording.turn is None or recording.turn != turn:
                    yield stream.feed_recording(recording)
                turn = recording.turn
        except (ValueError, TypeError) as error:
            complain(error if str(error).startswith("line ") else f"line {number}: {error}")
        if by_line:
            yield flush()
    yield from map(stream.feed_recording, interim)
    yield flush(final)


def _group_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield each result as soon as it has ended, with the number of its first line."""
    held: list[str] = []
    first = 0
    for number, line in enumerate(lines, 1):
        # The inner lines of a pretty-printed result are indented.
        if held and (line[0] in "{[" or len(held) == _MAX_RESULT):
            yield first, "".join(held)
            held = []
        first = first if held else number
        held.append(line)
        if held[0].strip() not in _OPENERS or line[0] in "}]":
            yield first, "".join(held)
            held = []
    yield first, "".join(held)
