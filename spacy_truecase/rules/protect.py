"""What one of the user's patterns matches keeps its case, and takes no mark inside."""

from .state import State, Text


def apply(text: Text, state: State) -> None:
    edits = text.edits
    for start, end in text.options.find_protected(edits.source):
        words = edits.words_in(start, end)
        state.keep_case(words)
        state.no_mark_after.update(range(*edits.ends.searchsorted([start, end])))
        for i in words:
            state.force(i, edits.source[edits.starts[i] : edits.ends[i]], is_final=True)
