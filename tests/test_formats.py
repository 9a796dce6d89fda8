"""What earlier releases saved. These files are never regenerated."""

import pytest
import spacy
from spacy.tokens import DocBin

from .helpers import DATA

SOURCE = "anna met mr okafor in lisbon it was raining so they took a tram"
RESTORED = "Anna met Mr. Okafor in Lisbon. It was raining, so they took a TRAM."


def test_a_format_1_pipeline():
    nlp = spacy.load(DATA / "format-1/pipeline")
    assert nlp(SOURCE).text == RESTORED


@pytest.mark.parametrize(
    ("folder", "factory", "text"),
    [
        ("characters", "truecaser", "did nasa call mr. okafor? yes, on an iphone."),
        ("crfsuite", "punct_restorer", "did nasa call mr okafor yes on an iphone"),
        ("transformer", "punct_restorer", "did nasa call mr okafor yes on an iphone"),
    ],
)
def test_a_format_1_model_of_each_other_architecture(folder, factory, text):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory).from_disk(DATA / "format-1" / folder)
    assert nlp(text)._.restored_text == "Did NASA call Mr. Okafor? Yes, on an iPhone."


def test_a_format_1_docbin(truecaser):
    (doc,) = DocBin().from_disk(DATA / "format-1/docs.spacy").get_docs(truecaser.vocab)
    assert (doc._.source_text, doc._.restored_text) == (SOURCE, RESTORED)
    assert [token._.source_offsets for token in doc[5:8]] == [(22, 28), (28, 28), (29, 31)]
    assert (doc[5]._.truecase, doc[5]._.punct_after) == ("Lisbon", ".")
    assert 0.5 < doc[5]._.case_prob < 1
    assert 0.5 < doc[5]._.punct_prob < 1
    assert [sent.start for sent in doc.sents] == [0, 7]
    assert truecaser(doc)._.restored_text == RESTORED
