"""A speaker's label or a sound cue is no speech, and a sentence starts after it."""

import re
from collections.abc import Collection, Iterator

from ..text.case import LOWER
from ..text.gaps import find_lines, read_gap
from .state import SCORED, Stages, State, Text

_TIME = re.compile(r"\d\d?(?::\d\d){1,2}")
_MAX_LABEL_WORDS = 3
_MAX_CUE_WORDS = 6


def apply(text: Text, state: State) -> Stages:
    if not any(sign in text.edits.source for sign in ":(*"):
        return
    found = _find_labels(text.typed, text.gaps, text.language.lead_ins)
    labels = [label for label in found if label.start or not text.context.cut_start]
    labels = [label for label in labels if label.start not in state.fragments]
    aside = {label.start for label in labels if state.fixed[label.start]}
    for label in labels:
        state.set_aside(label)
    yield SCORED
    # One plain word before a colon, and no other speaker, is no dialogue unless it is a name.
    if len(labels) == 1 and text.gaps[(i := labels[0].start) + 1].startswith(":"):
        is_plain = text.prediction.shape_probs[i, LOWER] > 0.9 and text.typed[i].islower()
        if is_plain and i not in aside and not text.context.timings:
            state.fixed[i] = False
            state.ends[i] = False


def _find_labels(forms: list[str], gaps: list[str], lead_ins: Collection[str]) -> Iterator[range]:
    """Yield the words of each label, such as "ANNA LEE:", "speaker 2:", "(Driver)" or "*sighs*"."""
    in_dialogue = False
    for line in find_lines(gaps):
        opens_paragraph = line.start == 0 or read_gap(gaps[line.start]).breaks_paragraph
        in_dialogue = in_dialogue and not opens_paragraph
        if _is_sound_cue(gaps, line) or _is_header(forms, gaps, line):
            yield line
            continue
        if label := _find_round_label(forms, gaps, line, opens_paragraph):
            yield label
            continue
        ends = [i + 1 for i in line[:_MAX_LABEL_WORDS] if gaps[i + 1].startswith(":")]
        if not ends or (ends[0] < len(forms) and read_gap(gaps[ends[0]]).glued):
            continue
        words = forms[line.start : ends[0]]
        numbered = len(words) == 2 and (words[1].isdigit() or len(words[1]) == 1)
        if all(form[0].isupper() or form.isdigit() for form in words) or numbered:
            # In a line of capitals, "HE SAID: NO" is more likely than a name of three words.
            is_label = len(words) < 3 or not all(forms[i].isupper() for i in line)
        else:  # a wrapped line of prose can also start with a word and a colon
            is_label = len(words) == 1 and (opens_paragraph or in_dialogue)
        if is_label and " ".join(words).lower() not in lead_ins:
            in_dialogue = True
            yield range(line.start, ends[0])


def _is_header(forms: list[str], gaps: list[str], line: range) -> bool:
    """Say whether a line is a name and a time that is set off from it: "Anna Lee  0:07"."""
    gap = gaps[line[-1]]
    is_set_off = "  " in gap or "\t" in gap or gap.endswith("(")
    return 1 < len(line) <= _MAX_CUE_WORDS and is_set_off and bool(_TIME.fullmatch(forms[line[-1]]))


def _is_sound_cue(gaps: list[str], line: range) -> bool:
    """Say whether a short line stands wholly in round brackets, or between asterisks."""
    before = read_gap(gaps[line.start]).plain.rpartition("\n")[2].strip("-–> ")
    after = read_gap(gaps[line.stop]).plain.partition("\n")[0].strip()
    is_plain = not any(")" in gaps[i] or "*" in gaps[i] for i in line[1:])
    return (before, after) in (("(", ")"), ("*", "*")) and len(line) <= _MAX_CUE_WORDS and is_plain


def _find_round_label(
    forms: list[str], gaps: list[str], line: range, opens_paragraph: bool
) -> range | None:
    """Return the words of a label in round brackets, if the line opens with one."""
    if not gaps[line.start].endswith("("):
        return None
    end = next((i + 1 for i in line[:_MAX_LABEL_WORDS] if gaps[i + 1].startswith(")")), None)
    if end is None or end == len(forms):
        return None
    after = read_gap(gaps[end])
    # A wrapped line of prose can open with a bracket too, but not after a stop or before capitals.
    stands_apart = opens_paragraph or read_gap(gaps[line.start]).has_stop
    is_name = stands_apart and not forms[line.start].islower()
    is_caption = forms[end].isupper() and forms[line[-1]].isupper() != forms[end - 1].isupper()
    is_alone = end == line.stop and (stands_apart or forms[end].isupper())
    if (is_name or is_caption or is_alone) and not after.glued and "," not in after.plain:
        return range(line.start, end)
    return None
