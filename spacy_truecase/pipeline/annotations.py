"""Copy annotations between two Docs of nearly the same text, whose tokens need not match."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from spacy.attrs import DEP, HEAD
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.util import filter_spans

from .doc_edits import REBUILT
from .rebuild import set_columns


def align(new: Doc, ranges: Sequence[tuple[int, int]]) -> list[range]:
    """Return the new tokens that each old one overlaps, given its characters in the new text."""
    starts, ends = [token.idx for token in new], [token.idx + len(token) for token in new]
    return [
        range(bisect_right(ends, start), bisect_left(starts, end)) if start < end else range(0)
        for start, end in ranges
    ]


def copy_annotations(old: Doc, new: Doc, alignment: Sequence[range]) -> None:
    """Copy entities, span groups, sentences, tags, lemmas, the parse and the tensor.

    A span widens to whole tokens. A new token takes after the old one that overlaps it and is
    nearest to the root of the parse, or else the first.
    """
    depths = _depths(old) if old.has_annotation("DEP") else [0] * len(old)
    donors: dict[int, Token] = {}
    for token in sorted(old, key=lambda token: depths[token.i]):
        for i in alignment[token.i]:
            donors.setdefault(i, token)
    _copy_tags(new, donors, alignment)
    if old.has_annotation("DEP"):
        _copy_parse(new, donors, alignment)
    elif old.has_annotation("SENT_START"):
        _copy_sentences(old, new, alignment)
    if old.tensor is not None and len(old.tensor) == len(old) > 0 and len(new):
        new.tensor = old.tensor[[donors[i].i if i in donors else 0 for i in range(len(new))]]
    if old.has_annotation("ENT_IOB"):
        unknown = [new[i : i + 1] for i, donor in donors.items() if not donor.ent_iob]
        entities = filter_spans(_move_spans(old.ents, new, alignment))
        inside = {token.i for entity in entities for token in entity}
        new.set_ents(entities, missing=[span for span in unknown if span.start not in inside])
    for name, group in old.spans.items():
        if name != REBUILT:
            spans = _move_spans(list(group), new, alignment)
            attrs = dict(group.attrs)
            if len(spans) != len(group):
                attrs = _drop_scores(attrs, group, alignment)
            new.spans[name] = SpanGroup(new, name=group.name, attrs=attrs, spans=spans)


def _depths(doc: Doc) -> list[int]:
    depths = [0] * len(doc)
    # `Token.children` can miss a child in a parse whose arcs cross.
    children: list[list[int]] = [[] for _ in doc]
    for token in doc:
        if token.head != token:
            children[token.head.i].append(token.i)
    pending = [token.i for token in doc if token.head == token]
    while pending:
        head = pending.pop()
        for child in children[head]:
            depths[child] = depths[head] + 1
            pending.append(child)
    return depths


def _copy_tags(new: Doc, donors: dict[int, Token], alignment: Sequence[range]) -> None:
    for i, donor in donors.items():
        token = new[i]
        token.tag, token.pos = donor.tag, donor.pos
        if donor.has_morph():
            token.morph = donor.morph
        if donor.lemma:  # that of a longer token would not be this one's
            token.lemma_ = donor.lemma_ if len(alignment[donor.i]) == 1 else token.text


def _copy_parse(new: Doc, donors: dict[int, Token], alignment: Sequence[range]) -> None:
    """Copy the parse. A head with no new token gives way to its own head, or to a new root."""
    strings = new.vocab.strings
    # The first new token that takes after an old one stands for it, and heads any others.
    leaders = {donor.i: i for i, donor in sorted(donors.items(), reverse=True)}
    roots: dict[int, int] = {}
    rows = []
    for i in range(len(new)):
        donor = donors.get(i)
        if donor is None or leaders[donor.i] != i:
            rows.append(((leaders[donor.i] if donor else max(i - 1, 0)) - i, strings.add("dep")))
            continue
        ancestors = (a for a in donor.ancestors if alignment[a.i])
        head = next((j for a in ancestors if (j := leaders.get(a.i, alignment[a.i][0])) != i), None)
        if head is None:
            top = donor if donor.head == donor else list(donor.ancestors)[-1]
            head = roots.setdefault(top.i, leaders.get(top.i, i))
        rows.append((head - i, strings.add("ROOT") if head == i and donor.dep else donor.dep))
    set_columns(new, [HEAD, DEP], [(head % 2**64, dep) for head, dep in rows])


def _copy_sentences(old: Doc, new: Doc, alignment: Sequence[range]) -> None:
    values, owed = [-1] * len(new), False
    for token, targets in zip(old, alignment, strict=True):
        owed = owed or bool(token.is_sent_start)
        if targets and owed:
            values[targets[0]], owed = 1, False
    set_columns(new, ["SENT_START"], [[value % 2**64] for value in [1, *values[1:]][: len(new)]])


def _targets(span: Span, alignment: Sequence[range]) -> list[range]:
    return [targets for targets in alignment[span.start : span.end] if targets]


def _move_spans(spans: Sequence[Span], new: Doc, alignment: Sequence[range]) -> list[Span]:
    """Return the spans on the new Doc, less any that had nothing but added marks."""
    return [
        Span(
            new, covered[0].start, covered[-1].stop, span.label, kb_id=span.kb_id, span_id=_id(span)
        )
        for span in spans
        if (covered := _targets(span, alignment))
    ]


def _id(span: Span) -> int:
    return 0 if span.id_ == REBUILT else span.id


def _drop_scores(attrs: dict, group: SpanGroup, alignment: Sequence[range]) -> dict:
    """Keep a span categorizer's scores in step with its spans."""
    if "scores" not in attrs:
        return attrs
    kept = [i for i, span in enumerate(group) if _targets(span, alignment)]
    scores = attrs["scores"]
    return attrs | {
        "scores": [scores[i] for i in kept] if isinstance(scores, list) else scores[kept]
    }
