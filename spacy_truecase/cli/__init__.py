"""This is the `spacy-truecase` command.

Its help and its argument errors need no model, so are quick.
"""

import argparse
import codecs
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from .messages import report


def main(argv: Sequence[str] | None = None) -> int:
    args = _build_parser().parse_args(argv)
    try:
        status: int = import_module(f".{args.command}", __name__).run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has all that it wants. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (OSError, ValueError) as error:
        report(error)
        return 1
    return status


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spacy-truecase", description="Give case and punctuation back to text."
    )
    parser.add_argument("--version", action="version", version=version("spacy-truecase"))
    commands = parser.add_subparsers(dest="command", required=True)

    restore = commands.add_parser("restore", help="restore files, folders or standard input")
    add = restore.add_argument
    add("inputs", nargs="*", default=["-"], metavar="FILE", help="default: standard input")
    add("-o", "--output", metavar="PATH", help="a file, or a folder; default: standard output")
    add("--format", choices=["txt", "jsonl", "csv", "tsv", "srt", "vtt"], help="default: by name")
    add("--encoding", type=_encoding, help="default: UTF-8, or what a byte-order mark says")
    add("--overwrite", action="store_true", help="decide every letter, typed capitals too")
    add("--lines", action="store_true", help="restore each line by itself")
    add("--diff", action="store_true", help="show the changes in colour; doubtful ones underlined")
    add("--n-process", type=_processes, default=1, metavar="N", help="-1 for every core")

    evaluate = commands.add_parser("evaluate", help="score a model on clean text of your own")
    add = evaluate.add_argument
    add("input", type=Path, metavar="FILE", help="clean .txt, .jsonl or .spacy text, or a folder")

    for add in (restore.add_argument, evaluate.add_argument):
        add("--field", help='the key or column that holds the text; default: "text"')
        add("--no-case", dest="case", action="store_false", help="leave case as it is")
        add("--no-punct", dest="punct", action="store_false", help="add no marks")
        add(
            "--terms",
            type=Path,
            metavar="FILE",
            help="words that get exactly this case, one a line",
        )
        add("--model", metavar="PATH", help="a trained pipeline; default: the bundled weights")
    return parser


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except LookupError:
        message = f"unknown encoding {name!r}; try utf-8, utf-16 or cp1252"
        raise argparse.ArgumentTypeError(message) from None


def _processes(text: str) -> int:
    if text == "-1":
        return os.cpu_count() or 1
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected 1 or more, or -1; got {text!r}")
    return int(text)
