"""Make a Doc of the restored text, and mark sentences on a Doc."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH, NORM, SENT_START
from spacy.tokens import Doc

from .doc_edits import KEY, DocEdits, read_doc_edits, write_doc_edits

_ANNOTATIONS = ("TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB")


def check_unannotated(doc: Doc, name: str) -> None:
    """Refuse a Doc that holds work which a new Doc would lose."""
    if not len(doc):
        return
    found = [attr for attr in _ANNOTATIONS if doc.has_annotation(attr)]
    if has_sentences(doc) and not ((stored := read_doc_edits(doc)) and stored.set_sentences):
        found.append("sentences")
    if doc.tensor is not None and doc.tensor.size:
        found.append("tensor")
    if any(doc.spans.values()):
        found.append("spans")
    if found:
        raise ValueError(
            f"'{name}' has rebuild=True, but this Doc is already annotated ({', '.join(found)}), "
            "and a rebuilt Doc would lose that. Put the component before the others, with "
            f'nlp.add_pipe("{name}", first=True, config={{"rebuild": True}}), or set rebuild=False.'
        )


def has_sentences(doc: Doc) -> bool:
    return len(doc) > 1 and doc.has_annotation("SENT_START")


def rebuild(doc: Doc, old: DocEdits, tokenizer: Callable[[str], Doc]) -> Doc:
    """Return a Doc of the restored text, with everything of `doc` that is not about its tokens."""
    new = tokenizer(old.edits.restored_text())
    if new.vocab is not doc.vocab:  # a component that was sourced from another pipeline
        norms = [doc.vocab.strings.add(token.norm_) for token in new]
        new = Doc(doc.vocab, [t.text for t in new], [bool(t.whitespace_) for t in new])
        _set_column(new, NORM, norms)
    added = [mark.offset for mark in old.edits.insertions() for _ in mark.text]
    stored = old._replace(inserted=[offset + i for i, offset in enumerate(added)])

    def move(key: Any) -> Any:
        """Token and span extensions are keyed by their offsets."""
        if not (
            isinstance(key, tuple) and len(key) >= 4 and key[0] == "._." and key[2] is not None
        ):
            return key
        start = old.to_source(key[2])
        start += bisect_right(added, start)
        end = key[3] and old.to_source(key[3])
        return (*key[:2], start, end and end + bisect_left(added, end), *key[4:])

    new.user_data.update({move(key): value for key, value in doc.user_data.items() if key != KEY})
    new.cats = doc.cats
    new._context = doc._context
    for hooks in ("user_hooks", "user_span_hooks", "user_token_hooks"):
        getattr(new, hooks).update(getattr(doc, hooks))
    write_doc_edits(new, stored)
    if stored.set_sentences:
        set_sentences(new, stored)
    return new


def set_sentences(doc: Doc, stored: DocEdits) -> None:
    if not len(doc):
        return
    edits = stored.edits
    inserted = np.asarray(stored.inserted, "int64")
    heads = edits.heads[edits.opens][1:]
    # In the Doc's text, a sentence starts after the last one's marks and before its own.
    offsets = heads + (inserted - np.arange(len(inserted))).searchsorted(heads)
    ends = doc.to_array([IDX, LENGTH]).sum(axis=1).astype("int64")
    values = np.full(len(doc), -1, "int64")
    values[0] = values[ends.searchsorted(offsets, side="right")] = 1
    # One call: setting `is_sent_start` scans the whole Doc each time.
    _set_column(doc, SENT_START, values)


def _set_column(doc: Doc, attribute: int, values: Any) -> None:
    column: Any = np.array(values, "uint64")
    doc.from_array([attribute], column)
