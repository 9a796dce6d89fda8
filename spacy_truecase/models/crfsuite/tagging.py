"""Tag bare words with a spaCy pipeline, which stands in for Lui and Wang's SENNA."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, islice

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .voting import Voting, majority

# Each kind of tag, and the annotation that it is read from.
KINDS = {"pos": "TAG", "chunks": "DEP", "entities": "ENT_IOB"}
_VERB_PARTS = {"VERB": "v", "AUX": "v", "PART": "p", "ADV": "a"}
_VERB_CHUNK = re.compile("p*v(?:[apv]*v)?")  # "to go", "has not yet been seen"

Tags = dict[str, list[str]]


@cache
def load_tagger(name: str) -> Language:
    try:
        return spacy.load(name, exclude=["lemmatizer"])
    except OSError:
        raise OSError(
            f"This CRF takes its tags from the spaCy pipeline {name!r}, which cannot be loaded. "
            f"Run `python -m spacy download {name}`, or train a CRF with `tagger` set to null."
        ) from None


def check_tagger(name: str, kinds: Sequence[str]) -> None:
    doc = load_tagger(name)("a few words to try")
    for kind in kinds:
        if not (doc.has_annotation(KINDS[kind]) or (kind == "pos" and doc.has_annotation("POS"))):
            raise ValueError(
                f"The pipeline {name!r} sets no {KINDS[kind]}, which the {kind!r} tags need. "
                f"Name another `tagger`, or take {kind!r} out of `tags`."
            )


def tag_streams(name: str, streams: Sequence[Sequence[str]], voting: Voting) -> list[Tags]:
    """Return each word's tag of each kind.

    A word comes with what joins it to the next: " " or "-".
    """
    windows = [words[window] for words in streams for window in voting.cover(len(words))]
    docs = load_tagger(name).pipe(map("".join, windows), batch_size=128)
    found = map(_read_tags, docs, windows)
    tagged = []
    for words in streams:
        ballots = voting.gather(len(words), islice(found, len(voting.cover(len(words)))))
        tagged.append(
            {
                kind: [majority([tags[i] for tags in ballot]) for ballot in ballots]
                for i, kind in enumerate(KINDS)
            }
        )
    return tagged


def chunk_tags(doc: Doc) -> list[str]:
    """Return IOB tags of the noun chunks, and of verb chunks made from the parts of speech."""
    verbs = _VERB_CHUNK.finditer("".join(_VERB_PARTS.get(token.pos_, " ") for token in doc))
    chunks = [("VP", *match.span()) for match in verbs]
    if doc.has_annotation("DEP") and doc.vocab.get_noun_chunks:
        chunks += [("NP", chunk.start, chunk.end) for chunk in doc.noun_chunks]
    tags = ["O"] * len(doc)
    for kind, start, end in chunks:
        tags[start:end] = [f"B-{kind}", *[f"I-{kind}"] * (end - start - 1)]
    return tags


def _read_tags(doc: Doc, words: Sequence[str]) -> list[tuple[str, str, str]]:
    """Give each word the tags of its first token."""
    rows = [
        (token.tag_ or token.pos_, chunk, token.ent_type_ or "O")
        for token, chunk in zip(doc, chunk_tags(doc), strict=True)
    ]
    by_char = [row for token, row in zip(doc, rows, strict=True) for _ in token.text_with_ws]
    return [by_char[start] for start in accumulate(map(len, words[:-1]), initial=0)]
