"""A model whose scores are scripted, so that a test of a rule leans on no trained weights."""

import re
from functools import cache

import numpy as np
import spacy

from spacy_truecase.data.examples import language_scheme
from spacy_truecase.data.excerpts import whole_excerpt
from spacy_truecase.decoding.decoder import Decoder
from spacy_truecase.models.contract import RestorerModel, Scores
from spacy_truecase.options import Options
from spacy_truecase.text.case import LOWER, TITLE
from spacy_truecase.text.chunks import Context
from spacy_truecase.text.edits import Edits
from spacy_truecase.text.marks import HYPHEN, NO_MARK, MarkScheme
from spacy_truecase.text.written import WRITTEN_LABELS

NAMES = "I, Anna, Bo, Paris, Rome, London, Lisbon, York, Oslo, Spain, Texas, Berlin, Boston, NASA"
SENTENCES = """Yes, I do.
We flew to New York.
Thank you. Thank you."""


@cache
def english():
    return MarkScheme(",.?").in_language_of(language_scheme(spacy.blank("en"), ["etc"]))


class Scripted(RestorerModel):
    """A model that knows some sentences and some names, and finds all else plain.

    A word takes its labels from where the sentences have it between the same two neighbours, or
    else before the same one. `doubt` gives a word the odds of each mark, against one for none.
    """

    def __init__(self, sentences=SENTENCES, names="", *, lang="en", doubt=None, odds=1e4):
        super().__init__("scripted", {}, english().extended("!:", apostrophes=False))
        self.lang, self.scripts = lang, ["LATIN"] * (lang == "en")
        self.chooses_by_word, self.doubt, self.odds = True, doubt or {}, odds
        self.passages, self.known = [], {}
        for form in f"{NAMES} {names}".replace(",", "").split():
            self.spellings.learn(form, self.case)
            self.known[self.case.lower(form),] = self.case.shape(form), NO_MARK
        for line in sentences.split("\n") if sentences else ():
            (forms, _, labels), starts = whole_excerpt(line, self.scheme)
            words = ["", *map(self.case.lower, forms), ""]
            for i, (form, label) in enumerate(zip(forms, labels, strict=True)):
                shape = self.case.shape(form)
                if starts[i] and shape == TITLE:
                    shape = self.known.get((words[i + 1],), [LOWER])[0]
                self.spellings.learn(form, self.case)
                self.known[tuple(words[i : i + 3])] = shape, label
                if words[i + 2]:
                    self.known[tuple(words[i + 1 : i + 3])] = shape, label

    def build(self, text):
        raise NotImplementedError

    def score(self, passages):
        self.passages += passages
        rows = []
        for passage in passages:
            words = ["", *passage.words, ""]
            rows += [self._row(*words[i : i + 3]) for i in range(len(passage.words))]
        return Scores(np.log(rows, dtype="float32"))

    def _row(self, before, word, after):
        keys = (before, word, after), (word, after), (word,)
        shape, label = next((self.known[k] for k in keys if k in self.known), (LOWER, NO_MARK))
        marks = [self.odds if own == label else 1 for own in self.scheme.labels]
        if label == NO_MARK:  # where a sentence must end, it ends with a period
            marks[self.scheme.labels.index((False, "."))] = 10
        if word in self.doubt:
            odds = {"": 1, **self.doubt[word]}
            marks = [odds.get(own.text, 1e-6) for own in self.scheme.labels]
        return [*(self.odds if own == shape else 1 for own in self.shapes), *marks]


class Meddler(Scripted):
    """A model that wants a capital and a comma for every word."""

    def _row(self, before, word, after):
        return [
            *(self.odds if own == TITLE else 1 for own in self.shapes),
            *(self.odds if own.text == "," else 1 for own in self.scheme.labels),
        ]


class Told(RestorerModel):
    """It gives the labels of one text to the words of any other, in order."""

    def __init__(self, text):
        scheme = MarkScheme(",.?", leading="¿¡", abbreviations=["Sra", "3"])
        super().__init__("told", {}, scheme.extended("!:", apostrophes=False))
        self.lang = "xx"
        (forms, gaps, labels), starts = whole_excerpt(text, self.scheme)
        rows = []
        for form, gap, label, start in zip(forms, gaps, labels, starts, strict=False):
            shape = self.case.shape(form)
            picks = [
                0 if start and shape == 1 else shape,
                self.scheme.labels.index(label),
                ["", *self.scheme.leading].index(self.scheme.read_leading(gap)),
            ]
            sizes = self.chains.values()
            rows.append(np.concatenate([np.eye(n)[i] for n, i in zip(sizes, picks, strict=True)]))
        self.rows = 9 * np.array(rows, "float32")

    def build(self, text):
        raise NotImplementedError

    def score(self, passages):
        count = sum(len(passage.words) for passage in passages)
        return Scores(self.rows[np.arange(count) % len(self.rows)])


def restore_as_told(lang, text, told, context=None, **options):
    decoder = Decoder(Options(lang=lang, **options))
    return decoder(Told(told), [Edits.blank(text)], [context or Context()])[0].restored_text()


class Hyphenating(Scripted):
    """A model that also joins "well", "five" and "year" to what follows, and knows acronyms."""

    def __init__(self, *arguments, **settings):
        super().__init__(*arguments, **settings)
        self.scheme.flags = [HYPHEN]

    def case_counts(self, word):
        known = "fbi api ai usa r&d m&a q&a at&t b&b a&e s&p".split()
        return np.array([0, 0, 9 * (word in known), 0])

    def _row(self, before, word, after):
        return [
            *super()._row(before, word, after),
            1,
            99 if word in ("well", "five", "year") else 0.01,
        ]


class Writing(Hyphenating):
    """A model with the `written` chain, which labels each word as `told` does.

    There `two/starts fifteen/colon` gives those words their labels, and `twenty/joins|dot` leaves
    two in doubt. A word that `told` has in no such place is a word.
    """

    def __init__(self, told="", **settings):
        super().__init__(**settings)
        self.scheme.written = list(WRITTEN_LABELS)
        rows = [token.lower().partition("/") for token in told.split()]
        words = ["", *(word.strip(",.?") for word, _, _ in rows), ""]
        self.told = {}
        for i, (_, _, labels) in enumerate(rows):
            self.told[tuple(words[i : i + 3])] = (
                labels.strip(",.?").split("|") if labels else ["word"]
            )

    def _row(self, before, word, after):
        labels = self.told.get((before, word, after), ["word"])
        odds = [self.odds if label in labels else 1 for label in self.scheme.written]
        return [*super()._row(before, word, after), *odds]


def said(told):
    """Return the words of a script for `Writing`."""
    return re.sub(r"/[a-z|]+", "", told)
