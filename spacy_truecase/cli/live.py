"""Run `spacy-truecase restore --stream`, which answers as lines arrive."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from ..formats.recognisers.json_text import parse_values
from ..formats.recognisers.shapes import read_values
from ..formats.registry import guess_format
from ..formats.values import is_json
from ..inference.stream import Stream
from .options import open_text, read_keywords


def restore_live(args: Namespace) -> int:
    keywords = read_keywords(args)
    stream = Stream(args.lookahead, **keywords)
    source = open_text(sys.stdin.buffer, args.encoding)
    is_results = args.format == "json" or (
        not args.format
        and (source.preview.strip() == "{" or guess_format("", source.preview) == "json")
    )
    answer = _answer_results if is_results else _answer_lines
    for text in answer(source.lines(), stream, by_line=args.lines):
        sys.stdout.buffer.write(text.encode("utf8", "replace"))
        sys.stdout.buffer.flush()
    return 0


def _answer_lines(lines: Iterable[str], stream: Stream, *, by_line: bool) -> Iterator[str]:
    """A blank line ends the text so far, and so brings out the words that were held back."""
    for line in lines:
        yield stream.feed(line) + (stream.flush() if by_line or not line.strip() else "")
    yield stream.flush()


def _answer_results(lines: Iterable[str], stream: Stream, *, by_line: bool) -> Iterator[str]:
    """Feed the timed words of each JSON result, once its last line has come."""

    def flush() -> str:
        return rest + "\n" if (rest := stream.flush()) else ""

    held: list[str] = []
    for line in lines:
        held.append(line)
        # The inner lines of a pretty-printed result are indented.
        if line[0] in " \t" or not line.rstrip().endswith(("}", "]")) or not is_json("".join(held)):
            continue
        for recording in read_values(parse_values("".join(held))):
            if not recording.is_alternative:
                yield stream.feed({"word": w.text, **w.timing._asdict()} for w in recording.words)
        held = []
        yield flush() if by_line else ""
    yield flush()
    parse_values("".join(held))  # says what is wrong with a last result that is cut short
