"""Measure what restoring does for named entities."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.cli.evaluate import evaluate
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc, DocBin, Span

from benchmarks.data import parse_conll, read_lines
from benchmarks.systems import System, component, peer

ENTITY_TYPES = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}
OTHER_PIPES = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]


def ner(data: Path, model: str | None) -> Iterator[str]:
    nlp = spacy.load("en_core_web_sm", enable=["ner"])
    whole = parse_conll(read_lines(data, "ner/wikigold.conll.txt"))

    def entity_f1(keep: Callable[[str], bool], case: Callable[[str], str], system: System) -> float:
        """Score the kept tokens. Spans are compared by their first and last token's number."""
        score = PRFScore()
        texts = system([case(" ".join(t for t, _ in passage if keep(t))) for passage in whole])
        for passage, text, doc in zip(whole, texts, nlp.pipe(texts), strict=True):
            gold, start = set(), 0
            for kind, run in groupby(passage, key=itemgetter(1)):
                size = sum(keep(token) for token, _ in run)
                if size and kind in ENTITY_TYPES.values():
                    gold.add((kind, start, start + size - 1))
                start += size
            found = {
                (kind, text.count(" ", 0, ent.start_char), text.count(" ", 0, ent.end_char))
                for ent in doc.ents
                if (kind := ENTITY_TYPES.get(ent.label_))
            }
            score.score_set(found, gold)
        return 100 * score.fscore

    def is_word(token: str) -> bool:
        return any(map(str.isalnum, token))

    original = entity_f1(bool, str, list)
    yield f"original text: F1 {original:.1f}"
    for title, keep, ours in (
        ("lowercase", bool, "truecaser"),
        ("bare", is_word, "punct_restorer"),
    ):
        degraded = entity_f1(keep, str.lower, list)
        yield f"{title} text: F1 {degraded:.1f}"
        for name, system in ((ours, component(ours, model)), ("truecase", peer())):
            f1 = entity_f1(keep, str.lower, system)
            yield f"  {name}: F1 {f1:.1f}, {(f1 - degraded) / (original - degraded):.0%} regained"


@Language.component("benchmark_entity_types")
def merge_entity_types(doc: Doc) -> Doc:
    """Keep the people, places and organisations, under WikiGold's names for them."""
    kept = [ent for ent in doc.ents if ent.label_ in ENTITY_TYPES]
    doc.ents = tuple(Span(doc, ent.start, ent.end, ENTITY_TYPES[ent.label_]) for ent in kept)
    return doc


def projected(data: Path) -> Iterator[str]:
    """Score NER on lowercase WikiGold with `spacy evaluate`, against the gold's own tokens."""
    vocab, docs = spacy.blank("en").vocab, DocBin()
    for passage in parse_conll(read_lines(data, "ner/wikigold.conll.txt")):
        doc, start, entities = Doc(vocab, [token.lower() for token, _ in passage]), 0, []
        for kind, run in groupby(kind for _, kind in passage):
            end = start + len(list(run))
            entities += [Span(doc, start, end, kind)] if kind in ENTITY_TYPES.values() else []
            start = end
        doc.set_ents(entities)
        docs.add(doc)
    for name in (None, "truecaser", "punct_restorer"):
        nlp = spacy.load("en_core_web_sm", exclude=OTHER_PIPES)
        nlp.add_pipe("benchmark_entity_types")
        if name:
            nlp.add_pipe(name, first=True, config={"rebuild": True, "scorer": None})
            nlp.add_pipe("source_projector")
        with TemporaryDirectory() as folder:
            nlp.to_disk(folder)
            docs.to_disk(gold := Path(folder, "gold.spacy"))
            yield f"{name or 'NER alone'}: F1 {100 * evaluate(folder, gold)['ents_f']:.1f}"
