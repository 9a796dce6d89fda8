"""Let a component train on restored text, from annotations that were made on the source."""

from collections.abc import Callable, Iterator

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..pipeline.annotations import align, copy_annotations
from ..pipeline.component import restorers
from ..pipeline.doc_edits import ensure_doc_edits


def create_augmenter_v1() -> Callable[[Language, Example], Iterator[Example]]:
    """Make an augmenter that restores each example with the pipeline's own rebuilding components.

    spaCy cannot align texts that differ in their marks, so both sides get the restored text, and
    the reference's annotations move with it.

    RETURNS (Callable): The augmenter, for the `augmenter` setting of `spacy.Corpus.v1`.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("punct_restorer", config={"rebuild": True})
    >>> given = Example.from_dict(nlp.make_doc("we flew to paris"), {"entities": [(11, 16, "GPE")]})
    >>> (example,) = create_augmenter_v1()(nlp, given)
    >>> example.text, example.reference.ents
    ('We flew to Paris.', (Paris,))
    """
    return _restore_example


def _restore_example(nlp: Language, example: Example) -> Iterator[Example]:
    rebuilders = [pipe for pipe in restorers(nlp).values() if pipe.rebuild]
    if not rebuilders:
        raise ValueError(
            "spacy-truecase.Augmenter.v1 needs a truecaser or a punct_restorer with rebuild = true "
            "in the pipeline. Add one, or remove the augmenter."
        )
    reference = example.reference
    doc = nlp.make_doc(reference.text)
    for restorer in rebuilders:
        doc = restorer(doc)
    forward = ensure_doc_edits(doc).to_source.inverse()
    ranges = [forward.range(token.idx, token.idx + len(token)) for token in reference]
    words, spaces = [token.text for token in doc], [bool(token.whitespace_) for token in doc]
    gold = Doc(reference.vocab, words, spaces)
    copy_annotations(reference, gold, align(gold, ranges))
    gold.cats = reference.cats
    yield Example(doc, gold)
