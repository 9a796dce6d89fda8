"""Score the breaks between paragraphs, on clean documents that have a paragraph on each line.

python -m benchmarks.paragraphs TEXT ...
"""

import re
import sys
from itertools import accumulate
from pathlib import Path

from spacy.scorer import PRFScore

from spacy_truecase.data.documents import read_documents
from spacy_truecase.inference.paragraphs import find_breaks
from spacy_truecase.rules.lang.en import ENGLISH

_SENTENCE_END = re.compile(r"(?<![A-Z]\.)(?<!M[rs]\.)(?<=[.?!])\s+(?=[A-Z])")


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        ours, fifth = PRFScore(), PRFScore()
        for document in read_documents(path):
            paragraphs = list(map(_SENTENCE_END.split, document.split("\n")))
            gold = set(accumulate(map(len, paragraphs[:-1])))
            sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
            breaks = find_breaks(sentences, [0.0] * len(sentences), ENGLISH.paragraph_openers)
            ours.score_set(set(breaks), gold)
            fifth.score_set(set(range(5, len(sentences), 5)), gold)
        print(f"{path.name}: F1 {100 * ours.fscore:.1f}; every fifth, {100 * fifth.fscore:.1f}")


if __name__ == "__main__":
    main()
