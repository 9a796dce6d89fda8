"""The `._.` attributes, each computed on demand from the Doc's edits.

A Doc that no component has seen reads as a text with no edits.
"""

from bisect import bisect_right
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..text.changes import Change, list_changes
from ..text.edits import Edits
from .doc_edits import DocEdits, read_doc_edits


def get_restored_text(doc: Doc) -> str:
    stored = read_doc_edits(doc)
    return stored.edits.restored_text() if stored else doc.text


def get_source_text(doc: Doc) -> str:
    stored = read_doc_edits(doc)
    return stored.edits.source if stored else doc.text


def get_changes(doc: Doc) -> list[Change]:
    stored = read_doc_edits(doc)
    return list_changes(stored.edits, stored.edits.splices()) if stored else []


def get_span_restored_text(span: Span) -> str:
    """Return the span as it is restored, without a mark that follows it."""
    if not (stored := read_doc_edits(span.doc)):
        return span.text
    start, end = get_span_offsets(span)
    if start == end:
        return span.text
    # In a rebuilt Doc, a span may have added marks at its ends as characters of its own.
    before = _count_added(stored, range(span.start_char, span.end_char))
    after = _count_added(stored, range(span.end_char - 1, span.start_char - 1, -1))
    inner = [
        c for c in stored.edits.splices(start, end) if c.offset > start or c.length or c.text == "'"
    ]
    return (
        span.text[:before].rstrip("'")
        + stored.edits.splice(inner, start, end)
        + span.text[len(span.text) - after :]
    )


def _count_added(stored: DocEdits, offsets: range) -> int:
    """Count how many of these characters, from the first on, the source lacks."""
    ranges = (stored.to_source.range(at, at + 1) for at in offsets)
    return sum(1 for _ in takewhile(lambda found: found[0] == found[1], ranges))


def get_span_offsets(span: Span) -> tuple[int, int]:
    return _to_source(span.doc, span.start_char, span.end_char)


def get_token_offsets(token: Token) -> tuple[int, int]:
    return _to_source(token.doc, token.idx, token.idx + len(token))


def get_truecase(token: Token) -> str:
    if not (stored := read_doc_edits(token.doc)):
        return token.text
    chars, to_source = [], stored.to_source
    for offset, char in enumerate(token.text, token.idx):
        start, end = to_source.range(offset, offset + 1)
        # A rebuilt Doc has the apostrophe as a character of its own.
        if start < end and stored.has_apostrophe(start) and to_source.start(offset - 1) < start:
            chars.append("'")
        is_own = end - start == 1 and (
            not stored.edits.replaced or char.lower() == stored.edits.cased[start].lower()
        )
        chars.append(stored.edits.cased[start] if is_own else char)
    return "".join(chars)


def get_case_prob(token: Token) -> float:
    """Return the least sure of the words that the token overlaps."""
    if not (stored := read_doc_edits(token.doc)):
        return 1.0
    edits, (start, end) = stored.edits, get_token_offsets(token)
    words = slice(bisect_right(edits.ends, start), bisect_right(edits.starts, end - 1))
    return float(edits.case_probs[words].min(initial=1.0))


def get_punct_after(token: Token) -> str:
    edits, words = _words_ending_in(token)
    return "".join(edits.after[words]) if edits else ""


def get_punct_prob(token: Token) -> float:
    edits, words = _words_ending_in(token)
    return float(edits.mark_probs[words].min(initial=1.0)) if edits else 1.0


def get_punct_before(token: Token) -> str:
    if not (stored := read_doc_edits(token.doc)):
        return ""
    edits, (start, end) = stored.edits, get_token_offsets(token)
    words = slice(bisect_right(edits.heads, start - 1), bisect_right(edits.heads, end - 1))
    return "".join(edits.before[words])


def _to_source(doc: Doc, start: int, end: int) -> tuple[int, int]:
    stored = read_doc_edits(doc)
    return stored.to_source.range(start, end) if stored else (start, end)


def _words_ending_in(token: Token) -> tuple[Edits | None, slice]:
    if not (stored := read_doc_edits(token.doc)):
        return None, slice(0)
    tails, (start, end) = stored.edits.tails, get_token_offsets(token)
    return stored.edits, slice(bisect_right(tails, start), bisect_right(tails, end))


_GETTERS: list[tuple[Any, str, Callable[[Any], object]]] = [
    (Doc, "restored_text", get_restored_text),
    (Doc, "source_text", get_source_text),
    (Doc, "changes", get_changes),
    (Span, "restored_text", get_span_restored_text),
    (Span, "source_offsets", get_span_offsets),
    (Token, "source_offsets", get_token_offsets),
    (Token, "truecase", get_truecase),
    (Token, "case_prob", get_case_prob),
    (Token, "punct_after", get_punct_after),
    (Token, "punct_prob", get_punct_prob),
    (Token, "punct_before", get_punct_before),
]


def register_extensions() -> None:
    for owner, name, getter in _GETTERS:
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter)
        elif owner.get_extension(name)[2] is not getter:
            raise ValueError(
                f"spacy-truecase needs the extension {owner.__name__}._.{name}, which other code "
                f'has set. Rename that one, or call {owner.__name__}.remove_extension("{name}").'
            )
