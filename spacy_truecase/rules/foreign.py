"""What the model cannot read is left as it is: other scripts, and unless it is told, languages."""

import warnings

from ..text.scripts import foreign_script, is_foreign
from .lang.detection import find_foreign
from .state import State, Text


def apply(text: Text, state: State) -> None:
    edits, scripts, is_checked = text.edits, text.model.scripts, text.context.checks_language
    if is_checked and (script := foreign_script(edits.source, scripts)):
        _warn(f"is in the {script.title()} script, which the model does not know")
    elif is_checked and _is_assumed_english(text):
        for span in find_foreign(edits.without_code(), text.model.case_counts):
            _warn("is not in English")
            state.leave_alone(range(*edits.starts.searchsorted(span)))
    if scripts and not (edits.source.isascii() and "LATIN" in scripts):
        found = {i for i, word in enumerate(text.words) if is_foreign(word, scripts)}
        state.keep_case(found)
        is_alone = len(text.words) == 1
        state.no_mark_after.update(i for i in found if {i - 1, i + 1} & found or is_alone)


def _is_assumed_english(text: Text) -> bool:
    return text.model.lang == "en" and not text.context.lang and text.options.style != "name"


def _warn(problem: str) -> None:
    warnings.warn(
        f"This text {problem}, so it is left as it is. Name its language with `lang`, or give "
        '"auto", and leave `model` unset or set it to xx_trf.',
        stacklevel=1,  # one place, so that Python shows it once
    )
