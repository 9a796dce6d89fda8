"""Put what the components found on a rebuilt Doc back on the Doc that came in."""

from spacy.tokens import Doc

from .annotations import align, copy_annotations
from .carry import carry_over
from .doc_edits import read_doc_edits, write_doc_edits
from .extensions import register_extensions


def project(doc: Doc) -> Doc:
    """Return a Doc of the source's text and tokens. One that was not rebuilt is returned itself."""
    register_extensions()  # in a new process, no other component may have done it
    stored = read_doc_edits(doc)
    if not stored or stored.source_tokens is None:
        if stored and len(stored.differences):
            raise ValueError(
                "This Doc was rebuilt by spacy-truecase 0.1.0, which kept no record of its first "
                "tokens. Run the pipeline on `doc._.source_text` again."
            )
        return doc
    source, to_source = stored.edits.source, stored.to_source
    bounds = [(start, start + length) for start, length in stored.source_tokens.tolist()]
    followers = [start for start, _ in bounds[1:]] + [len(source)]
    spaces = [end < following for (_, end), following in zip(bounds, followers, strict=False)]
    new = Doc(doc.vocab, [source[start:end] for start, end in bounds], spaces)
    ranges = [to_source.range(t.idx, t.idx + len(t)) for t in doc]
    copy_annotations(doc, new, align(new, ranges))
    carry_over(doc, new, to_source.start, to_source.end)
    write_doc_edits(new, stored._replace(differences=(), source_tokens=None))
    return new
