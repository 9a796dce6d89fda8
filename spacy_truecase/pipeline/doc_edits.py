"""Keep a text's edits on its Doc, in a form that msgpack can carry."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ..text.edits import Edits

KEY = "spacy_truecase"
FORMAT = 1


class DocEdits(NamedTuple):
    edits: Edits
    inserted: Sequence[int]  # the offsets in `doc.text` of characters that the source lacks
    set_sentences: bool  # whether the Doc's sentence starts are ours

    def to_source(self, offset: int) -> int:
        return offset - bisect_left(self.inserted, offset)


def read_doc_edits(doc: Doc) -> DocEdits | None:
    if (data := doc.user_data.get(KEY)) is None:
        return None
    if data["format"] != FORMAT:
        raise ValueError(
            f"This Doc was restored by a newer spacy-truecase (format {data['format']}). "
            "Upgrade the package to read it."
        )
    stored = DocEdits(Edits(**data["edits"]), data["inserted"], data["set_sentences"])
    # `Span.as_doc` can copy the edits to a Doc of only part of the text.
    length = doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
    return stored if stored.to_source(length) == len(stored.edits.source) else None


def ensure_doc_edits(doc: Doc) -> DocEdits:
    return read_doc_edits(doc) or DocEdits(Edits.blank(doc.text), [], False)


def write_doc_edits(doc: Doc, stored: DocEdits) -> None:
    doc.user_data[KEY] = {**stored._asdict(), "edits": vars(stored.edits), "format": FORMAT}
