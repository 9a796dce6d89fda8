"""Read the benchmarks' files. Those that project.yml lists are fetched and checked."""

import hashlib
import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import srsly

ROOT = Path(__file__).resolve().parent.parent
FILES = {
    asset["dest"].partition("/")[2]: asset
    for asset in srsly.read_yaml(ROOT / "project.yml")["assets"]
}
WIKI_TRAIN = "wiki/input.txt"
_WIKI_TRAIN_BLOB = "33790ca00e7f5e772ae87e6bdd460896d7b2d040"  # its MD5 is not known
_TED_MARKS = {"O": "", "COMMA": ",", "PERIOD": ".", "QUESTION": "?"}
MARK_CLASSES = {",": ",", ":": ",", ".": ".", "!": ".", ";": ".", "…": ".", "?": "?"}


def md5(data: bytes) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()


def read_checked(folder: Path, name: str) -> bytes:
    """`spacy project assets` keeps a file whose checksum is wrong, and reports success."""
    path = folder / name
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SystemExit(f"Cannot read {path} ({error}). Copy it again, or remove it.") from None
    if name == WIKI_TRAIN:
        blob = hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False)
        is_whole = blob.hexdigest() == _WIKI_TRAIN_BLOB
    else:
        is_whole = md5(data) == FILES[name]["checksum"]
    if not is_whole:
        raise SystemExit(
            f"{path} is not the file at {FILES[name]['url']}: its checksum is wrong. "
            "Delete it, to download it again."
        )
    return data


def read_lines(folder: Path, name: str) -> list[str]:
    """Return a file's lines. It is downloaded first if the folder lacks it."""
    path, url = folder / name, FILES[name]["url"]
    if not path.exists():
        try:
            with urlopen(url, timeout=60) as response:
                data = response.read()
        except OSError as error:
            raise SystemExit(f"Cannot download {url} ({error}). Save it as {path}.") from None
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    text = read_checked(folder, name).decode("utf8")
    return [line.rstrip("\r") for line in text.strip().split("\n")]


def parse_ted(lines: list[str]) -> tuple[list[str], list[str]]:
    """Tokens, and the mark after each."""
    rows = [row for row in map(str.split, lines) if len(row) == 2 and row[1] in _TED_MARKS]
    return [token for token, _ in rows], [_TED_MARKS[label] for _, label in rows]


def parse_conll(lines: list[str], sentences: int = 10) -> list[list[tuple[str, str]]]:
    """Return passages of that many sentences, as tokens with their entity type or "O"."""
    blocks = [block for block in "\n".join(lines).split("\n\n") if "-DOCSTART-" not in block]
    passages = ["\n".join(blocks[i : i + sentences]) for i in range(0, len(blocks), sentences)]
    return [
        [(row[0], row[-1].rpartition("-")[2]) for row in map(str.split, text.split("\n")) if row]
        for text in passages
    ]


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    """Yield the records of a file of JSON Lines, which xz may have compressed."""
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
        yield from map(json.loads, file)


def mark_of(word: str) -> str:
    """Return the mark that ends a word as one of TED's three, or else nothing."""
    return MARK_CLASSES.get(word.rstrip()[-1:], "")
