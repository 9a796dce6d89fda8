"""A reader for configs/en.cfg, which counts case in lists of names as well as in running text."""

import lzma
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.util import registry

from spacy_truecase.data.corpus import create_texts_v1


@registry.readers("recipes.TextsAndNames.v1")
def create_reader(path: str | None, names: str | None) -> Callable[[], Iterator[str]]:
    def read() -> Iterator[str]:
        yield from create_texts_v1(path)()
        # Titles of articles give every common noun a capital.
        for file in sorted(Path(names).glob("*.xz")) if names else ():
            if not file.name.startswith("wikipedia"):
                with lzma.open(file, "rt", encoding="utf8") as lines:
                    # Two documents earn a pair of words its row. A first word is not counted.
                    yield from (f"0 {line.strip()}" for line in lines for _ in range(2))

    return read
