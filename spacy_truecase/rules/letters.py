"""A letter's greeting and its sign-off take a comma, and the name under them nothing."""

from ..options import FIELD_STYLES
from ..text.gaps import find_lines, read_gap
from .lang import Language
from .state import MARKED, Stages, State, Text

_MAX_WORDS = 5  # in a greeting, or in a line of a signature
_MAX_SIGNATURE = 4  # lines


def apply(text: Text, state: State) -> Stages:
    if text.context.timings or text.options.style in FIELD_STYLES or "\n" not in text.edits.source:
        return
    lines = list(find_lines(text.gaps))
    said = [" ".join(text.words[line.start : line.stop][: _MAX_WORDS + 1]) for line in lines]
    greetings = tuple(f"{greeting} " for greeting in text.language.greetings)
    greets = len(lines[0]) <= _MAX_WORDS and f"{said[0]} ".startswith(greetings)
    sign_off = _find_sign_off(lines, said, text.language, greets=greets)
    is_letter = sign_off or said[0].startswith("dear ")
    addressed = [lines[0]] if greets and len(lines) > 1 and is_letter else []
    addressed += [lines[sign_off]] if sign_off else []
    signature = lines[sign_off + 1 :] if sign_off else []
    # Some writers leave those commas out, and then still type the capital.
    lacking = [
        line[-1]
        for line in addressed
        if not read_gap(text.gaps[line.stop]).has_mark and state.forms[line.start].islower()
    ]
    for line in (*addressed, *signature):
        state.no_mark_after.update(i for i in line if not text.scheme.takes_dot(text.words[i]))
        state.no_mark_after.add(line[-1])
        state.breaks.add(line.start)
    state.breaks.update(i + 1 for i in lacking)
    yield MARKED
    for i in lacking if "," in text.scheme.marks else ():
        state.set_mark(i, ",")
    for i in signature[0] if signature and len(signature[0]) <= 3 else ():
        state.propose(i, text.case.capitalize(state.form(i)))


def _find_sign_off(lines: list[range], said: list[str], tables: Language, *, greets: bool) -> int:
    """Return the number of its line, or 0."""
    for n in range(len(lines) - 2, max(len(lines) - 2 - _MAX_SIGNATURE, 0), -1):
        if len(lines[n + 1]) > _MAX_WORDS:
            break
        if said[n] in tables.sign_offs or (greets and said[n] in tables.casual_sign_offs):
            return n
    return 0
