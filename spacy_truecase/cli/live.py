"""Run `spacy-truecase restore --stream`, which answers as lines arrive."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator

from ..formats.json_text import parse_values
from ..formats.recognisers.recording import Recording
from ..formats.recognisers.shapes import read_values
from ..formats.registry import guess_format
from ..inference.captions import CaptionLimits
from ..inference.live import LiveWriter
from ..inference.restorer import Stream
from .messages import report
from .options import open_text, read_options

_OPENERS = ("{", "[", "[{")  # the first line of a pretty-printed result
_MAX_RESULT = 100_000  # lines


def restore_live(args: Namespace, limits: CaptionLimits) -> int:
    stream = Stream(args.lookahead, before=args.before, **read_options(args))
    source = open_text(sys.stdin.buffer, args.encoding)
    head = source.head(1).strip().partition("\n")[0].strip()
    kind = args.format or ("json" if head in _OPENERS else guess_format("", head))
    if kind not in ("txt", "json"):
        raise ValueError(f"--stream reads text or JSON results, and this is {kind}. Leave it out.")
    problems: list[str] = []

    def complain(problem: object) -> None:
        problems[:] = [str(problem)]
        report(problem)

    if kind == "json":
        answers = _answer_results(source.lines(), stream, complain, by_line=args.lines)
    else:
        answers = _answer_lines(source.lines(), stream, by_line=args.lines)
    writer = LiveWriter(args.to, limits, args.lang)
    for text in _written_by(writer, answers, stream) if args.to else answers:
        sys.stdout.buffer.write(text.encode("utf8", "replace"))
        sys.stdout.buffer.flush()
    return 1 if problems else 0


def _written_by(writer: LiveWriter, answers: Iterable[str], stream: Stream) -> Iterator[str]:
    for _ in answers:  # each is of one call of the stream
        yield writer.write(stream.returned)
    yield writer.write([], is_end=True)


def _answer_lines(lines: Iterable[str], stream: Stream, *, by_line: bool) -> Iterator[str]:
    """Feed each line. A blank one ends the text so far, and brings out the words held back."""
    for line in lines:
        yield stream.feed(line)
        if by_line or not line.strip():
            yield stream.flush()
    yield stream.flush()


def _answer_results(
    lines: Iterable[str], stream: Stream, complain: Callable[[object], None], *, by_line: bool
) -> Iterator[str]:
    """Feed the timed words of each JSON result. A bad one is reported, and the rest go on."""

    def flush() -> str:
        return rest + "\n" if (rest := stream.flush()) else ""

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
    yield flush()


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
