"""Score the bundled models on a fixed list of sentences, and show each miss."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_truecase import restore

_MARKS = re.compile(r"\u00a0?[,.?](?= |$)|¿")


def sentences(data: Path, model: str | None) -> Iterator[str]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf8").splitlines()
    rows = [line.rpartition("\t") for line in lines if not line.startswith("#")]
    right = 0
    for lang, _, expected in rows:
        bare = _MARKS.sub("", expected).lower()
        found = restore(bare, lang=lang or "en", model=None if lang else model)
        right += found == expected
        if found != expected:
            yield f"wanted {expected}\n   got {found}"
    yield f"{right} of {len(rows)} are exact"
