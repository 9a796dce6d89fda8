"""The `spacy-truecase` command.

Its help and its argument errors need no model, so are quick.
"""

import argparse
import codecs
import os
import re
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from ..formats.registry import FORMATS
from ..inference.captions import CaptionLimits
from .messages import is_closed_pipe, report


def main(argv: Sequence[str] | None = None) -> int:
    args = _build_parser().parse_args(argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *where: report(message)
            status: int = import_module(f".{args.command}", __name__).run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except (ImportError, OSError, ValueError) as error:
        if not is_closed_pipe(error):
            report(error)
            return 1
        # The reader has all that it wants. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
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
    add("--overwrite", action="store_true", default=None, help="decide typed capitals too")
    add("--repunctuate", action="store_true", help="let typed commas and stops go or change")
    add(
        "--rewrite",
        type=_names,
        default=(),
        metavar="NAMES",
        help="numbers,acronyms,hyphens,fillers,spoken_marks or all",
    )
    add("--digits-from", type=int, metavar="N", help="the least count in digits; default: 10")
    add("--replace", type=Path, metavar="FILE", help="two columns: a phrase, and its spelling")
    add("--before", default="", metavar="TEXT", help="earlier text, which is read and not written")
    add("--no-final", dest="final", action="store_false", help="more is to come: force no stop")
    add("--diff", action="store_true", help="show the changes in colour; doubtful ones underlined")
    add("--explain", action="store_true", help="list each change, with its probability and cause")
    add("--n-process", type=_processes, default=1, metavar="N", help="-1 for every core")

    add = restore.add_argument_group("tables and JSON Lines").add_argument
    add("--field", action="append", default=[], help='a key or column of text; default: "text"')
    add(
        "--style",
        action="append",
        default=[],
        metavar="[FIELD=]STYLE",
        help="prose, name or headline",
    )
    add("--continuous", action="store_true", help="read the rows as one running text")
    add("--group-by", metavar="FIELD", help="as --continuous, but start anew where this changes")

    add = restore.add_argument_group("transcripts").add_argument
    add("--to", choices=["txt", "srt", "vtt", "json"], help="write paragraphs, captions or all")
    add("--speakers", type=_speakers, default={}, metavar="ID=NAME,...", help="names, with --to")
    for name, default in CaptionLimits._field_defaults.items():
        flag, unit = f"--{name.replace('_', '-')}", "N" if isinstance(default, int) else "SECONDS"
        add(flag, type=type(default), default=default, metavar=unit, help=f"default: {default:.3g}")
    add("--stream", action="store_true", help="answer as lines arrive on standard input")
    add("--lookahead", type=int, default=8, metavar="N", help="the words that --stream holds back")
    add("--max-delay", type=float, metavar="SECONDS", help="that a word waits; for captions, 2")

    evaluate = commands.add_parser("evaluate", help="score a model on clean text of your own")
    add = evaluate.add_argument
    add("input", type=Path, metavar="FILE", help="a file of clean text, or a folder")
    add("--field", help='the key or the column that holds the text; default: "text"')
    add("--style", choices=["prose", "name", "headline"], help="what each line or cell is")
    add("--json", action="store_true", help="print the scores as JSON")

    for add in (restore.add_argument, evaluate.add_argument):
        add("--threads", type=_count, metavar="N", help="for an encoder; default: one a core")
        add("--no-case", dest="case", action="store_false", help="leave case as it is")
        add("--no-punct", dest="punct", action="store_false", help="add no marks")
        add("--marks", help='the marks that may be added; default: ",.?"')
        add("--apostrophes", action="store_true", help="restore apostrophes too")
        add("--terms", type=Path, metavar="FILE", help="words that get this case, one a line")
        add("--min-prob", type=float, metavar="P", help="make only the changes that are this sure")
        add("--protect", action="append", default=[], metavar="REGEX", help="what stays as it is")
        add("--disable", type=_names, default=(), metavar="RULES", help="rules to leave out")
        add("--hints", type=Path, metavar="FILE", help="words that are likely in this case")

    finetune = commands.add_parser("finetune", help="adapt a model to clean text of your own")
    add = finetune.add_argument
    add("input", type=Path, metavar="TEXT", help="a file of clean text, or a folder")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="a new folder")
    add("--field", help='the key or the column that holds the text; default: "text"')
    add("--marks", help="the marks that the result adds; any that are new are learned")
    add(
        "--steps",
        type=_steps,
        metavar="N",
        help="of 1,000 words; 0 learns spellings alone; default: two passes",
    )

    for add in (restore.add_argument, evaluate.add_argument, finetune.add_argument):
        add("--format", choices=FORMATS, help="default: by the file's name, or by how it starts")
        add("--encoding", type=_encoding, help="default: UTF-8, or what a byte-order mark says")
        add("--quoting", choices=["csv", "none"], help="whether quotes in a table enclose cells")
        add("--lines", action="store_true", help="each line stands alone")
        add("--model", help="en, en_trf, en_trf_large, xx_trf or a path; default: by the language")
        add(
            "--lang",
            metavar="CODE",
            help="the text's language, or auto; default: the file's, or en",
        )

    download = commands.add_parser(
        "download", help="fetch a model's encoder ahead of its first use"
    )
    download.add_argument(
        "model", metavar="MODEL", help="xx_trf, en_trf_large, or a pipeline's path"
    )
    return parser


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        name = codecs.lookup(name).name.removesuffix("-sig")
        writes_bom = name in ("utf-16", "utf-32")
        return f"{name}-le" if writes_bom else name
    except LookupError:
        message = f"unknown encoding {name!r}; try utf-8, utf-16 or cp1252"
        raise argparse.ArgumentTypeError(message) from None


def _speakers(text: str) -> dict[str, str]:
    pairs = (part.partition("=") for part in re.split(r",(?=[^,=]*=)", text))  # a name may hold one
    names = {key.strip(): name.strip() for key, _, name in pairs}
    if not all(names.values()):
        raise argparse.ArgumentTypeError('give a name for each, as in "0=Host,1=Guest"')
    return names


def _names(text: str) -> list[str]:
    return text.lower().replace(",", " ").replace("-", "_").split()


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected 1 or more; got {text!r}")
    return int(text)


def _steps(text: str) -> int:
    return 0 if text == "0" else _count(text)


def _processes(text: str) -> int:
    return -1 if text == "-1" else _count(text)
