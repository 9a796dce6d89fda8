"""Find lines, and the speakers' labels that open them."""

from collections.abc import Iterator
from itertools import pairwise

from .gaps import read_gap

_MAX_LABEL_WORDS = 3


def find_lines(gaps: list[str]) -> Iterator[range]:
    """Yield the words of each line."""
    size = len(gaps) - 1
    breaks = [i for i in range(1, size) if gaps[i] != " " and read_gap(gaps[i]).breaks_line]
    return (range(start, end) for start, end in pairwise([0, *breaks, size]))


def find_speakers(forms: list[str], gaps: list[str]) -> Iterator[range]:
    """Yield the words of each label, such as "ANNA LEE:", "speaker 2:" or "anna:"."""
    in_dialogue = False
    for line in find_lines(gaps):
        opens_paragraph = line.start == 0 or read_gap(gaps[line.start]).breaks_paragraph
        in_dialogue = in_dialogue and not opens_paragraph
        ends = [i + 1 for i in line[:_MAX_LABEL_WORDS] if gaps[i + 1].startswith(":")]
        if not ends or (ends[0] < len(forms) and read_gap(gaps[ends[0]]).glued):
            continue
        label = forms[line.start : ends[0]]
        numbered = len(label) == 2 and (label[1].isdigit() or len(label[1]) == 1)
        if all(form[0].isupper() or form.isdigit() for form in label) or numbered:
            # In a line of capitals, "HE SAID: NO" is more likely than a name of three words.
            is_label = len(label) < 3 or not all(forms[i].isupper() for i in line)
        else:  # a wrapped line of prose can also start with a word and a colon
            is_label = len(label) == 1 and (opens_paragraph or in_dialogue)
        if is_label:
            in_dialogue = True
            yield range(line.start, ends[0])
