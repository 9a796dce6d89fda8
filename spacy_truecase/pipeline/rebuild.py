"""Make a Doc of the restored text, and mark sentences on a Doc."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH, NORM, SENT_START
from spacy.tokens import Doc
from spacy.vocab import Vocab

from .carry import carry_over
from .doc_edits import REBUILT, DocEdits, ensure_doc_edits, text_of, write_doc_edits

_ANNOTATIONS = ("TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB")


def check_unannotated(doc: Doc, name: str) -> None:
    """Refuse a Doc that holds work which a new Doc would lose."""
    if not len(doc):
        return
    found = [attr for attr in _ANNOTATIONS if doc.has_annotation(attr)]
    if has_sentences(doc) and not ensure_doc_edits(doc).set_sentences:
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


def rebuild(doc: Doc, old: DocEdits, tokenizer: Callable[[str], Doc] | None) -> Doc:
    """Return a Doc of the restored text. Without a tokenizer, it keeps the old Doc's tokens."""
    text = old.edits.restored_text()
    forward, back = old.edits.offsets(), old.to_source
    tokens = doc.to_array([IDX, LENGTH]).astype("int32")
    stored = old._replace(
        differences=forward.inverse().rows,
        source_tokens=tokens if old.source_tokens is None else old.source_tokens,
    )

    def move_start(offset: int) -> int:
        return forward.start(back.start(offset))

    def move_end(offset: int) -> int:
        return forward.end(back.end(offset))

    if tokenizer is None:
        bounds = [forward.range(*back.range(t.idx, t.idx + len(t))) for t in doc]
        new = _keep_tokens(doc.vocab, text, [(a, b) for a, b in bounds if a < b])
    else:
        new = _tokenize(doc.vocab, text, tokenizer)
    carry_over(doc, new, move_start, move_end)
    write_doc_edits(new, stored)
    _mark_as_rebuilt(new, stored)
    if stored.set_sentences:
        set_sentences(new, stored)
    return new


def _tokenize(vocab: Vocab, text: str, tokenizer: Callable[[str], Doc]) -> Doc:
    new = tokenizer(text)
    if text_of(new) != text:
        raise ValueError(
            "The pipeline's tokenizer changes the text that it is given, so the tokens of a "
            "rebuilt Doc could not lead back to the input. Set `retokenize` to false, which keeps "
            "the tokens that the Doc came with."
        )
    if new.vocab is not vocab:  # a component that was sourced from another pipeline
        norms = [[vocab.strings.add(token.norm_)] for token in new]
        new = Doc(vocab, [t.text for t in new], [bool(t.whitespace_) for t in new])
        set_columns(new, [NORM], norms)
    return new


def _keep_tokens(vocab: Vocab, text: str, bounds: list[tuple[int, int]]) -> Doc:
    """Make the tokens at those offsets, and one of each character that was added between them."""
    words: list[str] = []
    spaces: list[bool] = []
    position = 0
    for start, end in [*bounds, (len(text), len(text))]:
        start = max(start, position)  # several tokens may have become one
        between = text[position:start]
        if between.endswith("'"):  # it belongs to the token after it, as in "I" and "'m"
            between, start = between[:-1], start - 1
        for char in between:
            if char == " " and spaces and not spaces[-1]:
                spaces[-1] = True
            else:
                words.append(char)
                spaces.append(False)
        if start < end:
            words.append(text[start:end])
            spaces.append(False)
        position = max(end, position)
    return Doc(vocab, words, spaces)


def _mark_as_rebuilt(doc: Doc, stored: DocEdits) -> None:
    doc.spans[REBUILT] = []
    rows = stored.to_source.rows
    if len(added := rows[rows[:, 2] == rows[:, 3]]):
        starts, lengths = doc.to_array([IDX, LENGTH]).astype("int64").T
        for i in set((starts.searchsorted(added[:, 0], "right") - 1).tolist()):
            start, end = stored.to_source.range(starts[i], starts[i] + lengths[i])
            if start == end:
                doc[i].ent_id_ = REBUILT


def set_sentences(doc: Doc, stored: DocEdits) -> None:
    if not len(doc):
        return
    edits = stored.edits
    # In the Doc's text, a sentence starts after the last one's marks and before its own.
    forward = stored.to_source.inverse()
    offsets = [
        forward.start(head) - len(edits.before[i]) * bool(len(forward.rows))
        for i, head in zip(
            np.flatnonzero(edits.opens).tolist()[1:],
            edits.heads[edits.opens].tolist()[1:],
            strict=True,
        )
    ]
    ends = doc.to_array([IDX, LENGTH]).sum(axis=1).astype("int64")
    values = np.full(len(doc), -1, "int64")
    values[0] = values[ends.searchsorted(offsets, side="right").clip(max=len(doc) - 1)] = 1
    # One call: setting `is_sent_start` scans the whole Doc each time.
    set_columns(doc, [SENT_START], values[:, None])


def set_columns(doc: Doc, attributes: list[Any], rows: Any) -> None:
    if len(doc):
        array: Any = np.array(rows, "uint64")
        doc.from_array(attributes, array)
