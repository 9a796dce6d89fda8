"""Turn the training text in a folder into train, dev and test corpora that share no paragraph."""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import srsly
from spacy.util import minibatch

from benchmarks.data import FILES, md5, read_checked
from spacy_truecase.data.documents import is_corpus, read_documents
from spacy_truecase.formats.folders import visible_files

_HELD_OUT = 0.05  # of the documents, for dev and again for test
_MAX_PARAGRAPHS = 50  # longer documents are cut, so that the split is even
_FORBIDDEN = re.compile(r"(?<![a-z])(test(s|set)?|ted|ner)(?![a-z])", re.IGNORECASE)
_TED_LINE = re.compile(r"\S+\t(O|COMMA|PERIOD|QUESTION)\s")
_CHECKSUMS = {asset.get("checksum") for asset in FILES.values()}


def find_text(assets: Path, benchmarks: Path) -> dict[Path, list[str]]:
    """Return the documents of each file that may be trained on. Say why others are left out."""
    roots = {folder.resolve(): folder for folder in (benchmarks, assets)}.values()
    files = {path: path.relative_to(root) for root in roots for path in visible_files(root)}
    found = {}
    for path, name in files.items():
        if name.name == "README.md":
            continue
        if "checksum" in FILES.get(name.as_posix(), ()):
            reason = "a benchmark"
        elif _FORBIDDEN.search(name.as_posix()):
            reason = 'its name says "test", "ted" or "ner"'
        elif not is_corpus(path):
            reason = "not .txt, .jsonl or .spacy"
        else:
            documents = list(read_documents(path))
            if md5(path.read_bytes()) in _CHECKSUMS or any(map(_TED_LINE.match, documents[:1])):
                reason = "a copy of a benchmark"
            else:
                found[path] = documents
                print(f"Found {path}: {count_words(documents):,} words")
                continue
        print(f"Left out {path}: {reason}")
    return found


def deduplicate(documents: Iterable[str], seen: set[str]) -> Iterator[str]:
    """Drop each paragraph whose key is in `seen`, and add the keys of the others to it."""
    for document in documents:
        kept = []
        for paragraph in document.split("\n"):
            if (key := paragraph_key(paragraph)) and key not in seen:
                seen.add(key)
                kept.append(paragraph)
        yield from map("\n".join, minibatch(kept, _MAX_PARAGRAPHS))


def paragraph_key(paragraph: str) -> str:
    """Return a key that is the same for texts that differ only in case, spaces and marks."""
    return re.sub(r"\W+", "", paragraph.casefold())


def count_words(documents: Iterable[str]) -> int:
    return sum(len(document.split()) for document in documents)


def convert(assets: Path, output: Path, benchmarks: Path) -> None:
    reserved: set[str] = set()
    for name in FILES:
        if (benchmarks / name).exists():
            data = read_checked(benchmarks, name)
            if name in ("wiki/test.txt", "wiki/val_input.txt"):
                reserved.update(map(paragraph_key, data.decode("utf8").split("\n")))
    found = find_text(assets, benchmarks)
    documents = list(deduplicate((d for texts in found.values() for d in texts), reserved))
    if len(documents) < 3:
        raise ValueError(f"{assets} has under three documents to split. Add clean text to it.")
    Random(0).shuffle(documents)
    size = max(round(_HELD_OUT * len(documents)), 1)
    splits = {
        "train": documents[2 * size :],
        "dev": documents[:size],
        "test": documents[size : 2 * size],
    }
    output.mkdir(parents=True, exist_ok=True)
    for name, part in splits.items():
        srsly.write_jsonl(output / f"{name}.jsonl", ({"text": text} for text in part))
        print(f"Wrote {output / name}.jsonl: {count_words(part):,} words")
    if all(path.parent == assets / "sample" for path, texts in found.items() if texts):
        print(
            "ONLY THE SAMPLE WAS FOUND. It shows that the steps run, and the models will be "
            f"useless. Run `spacy project assets`, or put your own text in {assets}."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--benchmarks", type=Path, help="their folder, if it is not the assets")
    args = parser.parse_args()
    try:
        convert(args.assets, args.output, args.benchmarks or args.assets)
    except ValueError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
