"""A slip of the shift key is no evidence, and is mended: THe, MOnday, hELLO."""

from ..text.case import TITLE, UPPER
from .state import MARKED, Stages, State, Text


def apply(text: Text, state: State) -> Stages:
    if text.options.overwrite is False or not text.options.case or state.forms == text.words:
        return
    slips = [i for i, form in enumerate(state.forms) if _is_slip(text, i, form)]
    for i in slips:
        is_inverted = state.forms[i][0].islower()  # the rest of its line may be in capitals too
        state.forms[i] = (text.case.upper if is_inverted else text.case.capitalize)(text.words[i])
    yield MARKED
    for i in slips:
        if not state.fixed[i]:
            state.force(i, text.case.capitalize(text.words[i]))


def _is_slip(text: Text, i: int, form: str) -> bool:
    if not form[1:2].isupper() or form[:2] == "IJ":
        return False
    is_late = form[0].isupper() and form[2:].islower() and form[2:] not in ("s", "'s", "’s")  # IDs
    is_inverted = form[0].islower() and form[1:].isupper() and len(form) > 2
    counts = text.model.case_counts(text.words[i])
    is_plain = counts[: TITLE + 1].sum() > 10 + 10 * counts[UPPER:].sum()  # not GStreamer or mRNA
    return (is_late or is_inverted) and (is_plain or text.scheme.is_starter(text.words[i]))
