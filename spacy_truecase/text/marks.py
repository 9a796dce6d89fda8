"""Define the marks that a model restores, and read them off clean text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from .gaps import read_gap
from .inventory import LATIN, NEAREST, OPENERS, STOPS

_INITIALS = re.compile(r"[^\W\d]|(?:[^\W\d]{1,2}\.)+[^\W\d]")
_QUOTED_STOP = re.compile(r"""[?!]["”’')]""")


class Label(NamedTuple):
    """The dot and the mark that follow a word."""

    dot: bool  # an abbreviation's dot, which ends no sentence
    mark: str

    @property
    def text(self) -> str:
        return f".{self.mark}" if self.dot else self.mark

    @property
    def is_stop(self) -> bool:
        return bool(self.mark) and self.mark in STOPS


NO_MARK = Label(False, "")
APOSTROPHE_PLACES = (-1, -2, 1)  # don't, we're, o'clock
# The yes-or-no labels that a model may learn beside a word's mark.
HYPHEN = "hyphen"  # it joins the word to the next
QUOTED_QUESTION = "quoted_question"  # the comma that ends a quotation is a "?": "Why?" she asked


class MarkScheme:
    """A model's labels for marks, with the facts of its language that tell them apart.

    abbreviations: words that take a dot, in their usual case and without it.
    starters: lowercase words whose capital, after an abbreviation, shows a new sentence.
    optional: those of the marks that are added only for a user who asks for them.
    apostrophes: where in a word one may be restored, as an index from its start or its end.
    flags: those of `HYPHEN` and `QUOTED_QUESTION` that are scored.
    written: the labels of the `written` chain, if the model has it, in the order of its scores.
    labels: the labels in the order of a saved model's scores. A new scheme makes its own.
    """

    def __init__(
        self,
        marks: Sequence[str],
        *,
        leading: Sequence[str] = (),
        abbreviations: Iterable[str] = (),
        starters: Iterable[str] = (),
        optional: Sequence[str] = (),
        apostrophes: Sequence[int] = (),
        flags: Sequence[str] = (),
        written: Sequence[str] = (),
        labels: Iterable[Sequence[Any]] = (),
    ) -> None:
        for setting, values in (("marks", marks), ("leading_marks", leading)):
            if len(set(values)) != len(values) or not all(map(_is_mark, values)):
                raise ValueError(
                    f"`{setting}` must list different punctuation characters, one to an item, "
                    f'such as [",", ".", "?"]; got {values!r}.'
                )
        self.marks = list(marks)
        self.leading = list(leading)
        self.optional = list(optional)
        self.apostrophes = list(apostrophes)
        self.flags = list(flags)
        self.written = list(written)
        self._subsets: dict[str | None, MarkScheme] = {}
        self.abbreviations = frozenset(abbreviations)
        self.starters = frozenset(starters)
        self._lowered = frozenset(word.lower() for word in self.abbreviations)
        self._added_marks = [mark for mark in marks if mark not in NEAREST]
        # Its own spelling of each kind of mark, such as "।" for a period.
        self._spellings = {LATIN.get(mark, mark): mark for mark in reversed(marks)}
        self.labels = [Label(*label) for label in labels] or _make_labels(marks)

    @property
    def usual(self) -> list[str]:
        """Return the marks that are added unless a user chooses others."""
        optional = {*self.optional, *map(OPENERS.get, self.optional)}
        return [mark for mark in (*self.marks, *self.leading) if mark not in optional]

    def to_dict(self) -> dict[str, Any]:
        """Return the constructor's arguments."""
        return {
            "marks": self.marks,
            "leading": self.leading,
            "abbreviations": sorted(self.abbreviations),
            "starters": sorted(self.starters),
            "optional": self.optional,
            "apostrophes": self.apostrophes,
            "flags": self.flags,
            "written": self.written,
            "labels": list(map(list, self.labels)),
        }

    def in_language_of(self, other: "MarkScheme") -> Self:
        """Return these labels with the other scheme's abbreviations and starters."""
        return self._with(abbreviations=other.abbreviations, starters=other.starters)

    def extended(self, optional: Iterable[str], *, apostrophes: bool) -> Self:
        """Return this scheme with more marks that a user may ask for, and perhaps apostrophes."""
        new = [mark for mark in optional if mark not in self.marks]
        places = self.apostrophes or (APOSTROPHE_PLACES if apostrophes else ())
        marks = [*self.marks, *new]
        return self._with(marks=marks, optional=self.optional + new, apostrophes=places, labels=())

    def only(self, marks: str | None) -> "MarkScheme":
        """Return the scheme of the marks that a user asked for, or else of the usual ones."""
        if marks not in self._subsets:
            known = {*self.marks, *self.leading}
            wanted = set(self.usual) if marks is None else set(marks) - {" "}
            if unknown := wanted - known:
                raise ValueError(
                    f"This model cannot restore {''.join(sorted(unknown))!r}. Choose `marks` from "
                    f"{''.join(self.marks + self.leading)!r}, or train a model that has more."
                )
            self._subsets[marks] = self
            if wanted != known:
                trailing, leading = (
                    [m for m in ms if m in wanted] for ms in (self.marks, self.leading)
                )
                self._subsets[marks] = self._with(marks=trailing, leading=leading, labels=())
        return self._subsets[marks]

    def nearest(self, label: Label) -> Label:
        """Return what another scheme's label counts as in this one."""
        return self._label(*label)

    def _with(self, **changes: Any) -> Self:
        return type(self)(**self.to_dict() | changes)

    def nearest_indices(self, other: "MarkScheme") -> list[int]:
        """Return, for each label of another scheme, the index of its nearest in this one."""
        return [self.labels.index(self.nearest(label)) for label in other.labels]

    def takes_dot(self, word: str) -> bool:
        """Say whether a lowercase word can be an abbreviation."""
        may_be_initials = len(word) == 1 or "." in word  # which spares most words the pattern
        return word in self._lowered or (may_be_initials and bool(_INITIALS.fullmatch(word)))

    def read(self, forms: Sequence[str], gaps: Sequence[str]) -> tuple[list[Label], list[bool]]:
        """From clean text, return each word's label, and for each gap whether a sentence starts
        there.
        """
        first = read_gap(gaps[0])
        labels, starts = [], [first.has_stop or first.breaks_line]
        rows = zip(forms, gaps[1:], [*forms[1:], ""], strict=False)
        for i, (form, gap, following) in enumerate(rows):
            if gap == " ":
                label, start = NO_MARK, False
            else:  # the last letter of "F B I" is no initial
                pair = forms[i - 1] + form if i and gaps[i] == " " else ""
                is_spelt = len(pair) == 2 and pair.isalpha() and (pair.isupper() or pair.islower())
                label, start = self._read("" if is_spelt else form, gap, following)
            labels.append(label)
            starts.append(start)
        return labels, starts

    def read_leading(self, gap: str) -> str:
        """Return the leading mark in the gap before a word."""
        return next((mark for mark in self.leading if mark in gap), "")

    def _read(self, form: str, gap: str, following: str) -> tuple[Label, bool]:
        info = read_gap(gap)
        rest = info.plain
        dot = rest.startswith(".") and self._is_abbreviation(form, rest[1:], following)
        rest = rest[dot:]
        mark = next((mark for mark in (*self._added_marks, *LATIN) if mark in rest), "")
        runs_on = following[:1].islower() and not info.breaks_paragraph
        if runs_on and (mark == "…" or _QUOTED_STOP.search(rest)):  # "Why?" she asked
            return self._label(dot, ","), False
        is_stop = bool(mark) and mark in STOPS
        if info.breaks_line and not runs_on and not is_stop and LATIN.get(mark) != ",":
            return self._label(dot, "."), True
        if dot and not mark and following[:1].isupper() and self.is_starter(following):
            return self._label(dot, "."), True
        return self._label(dot, mark), is_stop

    def _is_abbreviation(self, form: str, rest: str, following: str) -> bool:
        if form in self.abbreviations or _INITIALS.fullmatch(form):
            return True
        # Such as "No. 5" and "mr. smith", where the word alone does not settle it.
        return form.lower() in self._lowered and ("," in rest or not following[:1].isupper())

    def is_starter(self, form: str) -> bool:
        return form.lower().replace("’", "'").partition("'")[0] in self.starters

    def _label(self, dot: bool, mark: str) -> Label:
        if mark not in self.marks:
            latin = LATIN.get(mark, "")
            mark = self._spellings.get(latin) or self._spellings.get(NEAREST.get(latin, ""), "")
        return Label(dot and mark != "." and "." in self.marks, mark)


def _make_labels(marks: Sequence[str]) -> list[Label]:
    labels = [NO_MARK, *(Label(False, mark) for mark in marks)]
    if "." in marks:  # one dot serves an abbreviation and the sentence it ends
        labels += [Label(True, mark) for mark in ["", *marks] if mark != "."]
    return labels


def _is_mark(mark: object) -> bool:
    return isinstance(mark, str) and len(mark) == 1 and unicodedata.category(mark)[0] == "P"
