"""The components, the functions and the command all give their choices to decoding in this form."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..text.terms import check_terms
from ..text.typed import Overwrite

STYLES = ("prose", "name")


@dataclass(frozen=True)
class Options:
    """This says what to restore, and how. None leaves a choice to the model or its pipeline."""

    case: bool = True
    punct: bool = True
    overwrite: Overwrite | None = None
    terms: Sequence[str] = ()
    hints: Sequence[str] = ()
    marks: str | None = None
    apostrophes: bool = False
    style: str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.overwrite, bool | None) or self.overwrite == "auto"):
            raise ValueError(f'`overwrite` must be true, false or "auto"; got {self.overwrite!r}.')
        if not isinstance(self.marks, str | None):
            raise ValueError(f'`marks` must be a string, such as ",.?!"; got {self.marks!r}.')
        if not isinstance(self.apostrophes, bool):
            raise ValueError(f"`apostrophes` must be true or false; got {self.apostrophes!r}.")
        if self.style not in (None, *STYLES):
            raise ValueError(f'`style` must be "prose" or "name"; got {self.style!r}.')
        for name in ("terms", "hints"):  # as tuples, so that options can be a key
            object.__setattr__(self, name, check_terms(getattr(self, name), name))
