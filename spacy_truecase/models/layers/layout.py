"""Write a passage out as the text that an encoder reads."""

from typing import NamedTuple

from ...text.case import CaseMap, normalize
from ...text.gaps import read_gap
from ...text.passages import Passage


class Layout(NamedTuple):
    """The signs and limits with which a passage is spelt for an encoder.

    A saved model holds its own, so the defaults may change.
    """

    max_word: int = 30  # characters, so that one long word cannot fill the encoder
    max_gap: int = 4
    line_sign: str = "|"  # most tokenizers drop line ends, so signs stand for them
    paragraph_sign: str = "||"
    # At either end of a passage, if the text goes on there. Older files lack it, and mean none.
    cut_sign: str = ""

    def spell(self, passage: Passage, case: CaseMap) -> tuple[list[str], list[bool], list[bool]]:
        """Return the passage's tokens, whether a space follows each, and which are words."""
        tokens: list[str] = []
        spaces: list[bool] = []
        is_word: list[bool] = []
        pairs = zip(passage.typed, map(normalize, passage.words), strict=True)
        words = [case.apply(shape, word, {})[: self.max_word] for shape, word in pairs]
        for gap, word in zip(map(read_gap, passage.gaps), [*words, ""], strict=True):
            marks = "".join(filter(str.isprintable, gap.plain.replace(" ", "")))[: self.max_gap]
            line_sign = self.line_sign if gap.breaks_line else ""
            ends = self.paragraph_sign if gap.breaks_paragraph else line_sign
            for token, space in ((marks, not gap.glued), (ends, True), (word, False)):
                if token:
                    tokens.append(token)
                    spaces.append(space)
                    is_word.append(False)
                elif spaces:
                    spaces[-1] |= space and not gap.glued
            if word:
                is_word[-1] = True
        if self.cut_sign and not read_gap(passage.gaps[0]).breaks_paragraph:
            tokens, spaces, is_word = [self.cut_sign, *tokens], [True, *spaces], [False, *is_word]
        if self.cut_sign and not read_gap(passage.gaps[-1]).breaks_paragraph:
            tokens, spaces, is_word = [*tokens, self.cut_sign], [*spaces, False], [*is_word, False]
        return tokens, spaces, is_word
