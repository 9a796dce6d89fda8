"""The `spacy-truecase` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import restore


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="spacy-truecase", description="Restore case and marks.")
    commands = parser.add_subparsers(dest="command", required=True)
    command = commands.add_parser("restore", help="restore a text file, or standard input")
    command.add_argument("file", nargs="?", default="-", metavar="FILE")
    args = parser.parse_args(argv)
    try:
        # Bytes both ways, so that line ends and a byte-order mark come out as they went in.
        data = sys.stdin.buffer.read() if args.file == "-" else Path(args.file).read_bytes()
        sys.stdout.buffer.write(restore(data.decode("utf8")).encode("utf8"))
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except UnicodeDecodeError as error:
        parser.exit(1, f"spacy-truecase: the input is not UTF-8 ({error}). Save it as UTF-8.\n")
    except (OSError, ValueError) as error:
        parser.exit(1, f"spacy-truecase: {error}\n")
    return 0
