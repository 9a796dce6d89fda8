"""This is the one word splitter, for training and for use.

A text is words and the gaps around them. A gap holds all else: spaces, punctuation, emoji,
markup. The split does not depend on case.
"""

import re
from dataclasses import dataclass

# Tags, subtitle styles, terminal colours, entities and notes such as [music] belong to gaps.
TAG = (
    r"</?[a-z][\w.:-]{0,60}(?:\s[^<>\n]{0,500})?/?>|<[\d:.]{5,15}>"
    r"|\{\\[^{}\n]{1,100}\}|\x1b\[[\d;?]{0,40}[a-z]"
)
MARKUP = rf"{TAG}|&(?:[a-z]{{2,8}}|#\w{{1,7}});|\[[^\[\]\r\n]{{1,80}}\]"

_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u00ad])++"
_CLITIC = r" (?:['’](?:s|d|m|ll|re|ve)|n['’]t)(?![\w'’])"  # as tokenisers detach them
_WORD = (
    rf"(?:[$£€](?=\d))?(?=[^\W_]){_LETTERS}(?:(?:['’.&]|_++|(?<=\d)[,:](?=\d)){_LETTERS})*+"
    rf"(?:%|\+\+|#(?!\w))?(?:{_CLITIC})?"
)
# The rest of an address, which leaves closing punctuation to the sentence.
_REST = r"""(?:[^\s<>"“”]*[^\s<>"“”.,;:!?…'’)\]}])?"""
_ENDINGS = (
    "com|org|net|edu|gov|io|dev|info|co\\.uk"
    "|txt|md|pdf|docx?|xlsx?|csv|json|ya?ml|toml|cfg|html?|py|sh|exe|zip|png|jpe?g"
)
# Repeats that can fail are bounded, which keeps the split linear in any text.
_PROTECTED = "|".join(
    [
        rf"(?:[a-z][a-z0-9+]{{1,15}}://|www\.|mailto:){_REST}",
        r"(?<!`)`[^\s`][^`'\r\n]{0,80}`(?!`)",
        r"\w[\w.+-]{0,63}+@[\w-]++(?:\.[\w-]++)*+",
        r"(?<!\w)(?:@\w|[#$][^\W\d])\w*+(?:\.\w++)*+|\$\{\w{1,64}\}",
        rf"(?<![\w/.)\]])(?:(?:~|\.\.?)?/\.?|[a-z]:[\\/]|\\\\)\w{_REST}",
        r"\w[\w.-]{0,63}+(?:[/\\][\w.-]{1,64}){1,12}(?<=\w\w)\.[a-z]\w{0,4}(?!\w)",
        rf"\w[\w.-]{{0,63}}+\\\w{_REST}",
        rf"\w[\w-]{{0,63}}+(?:\.[\w-]{{1,64}}){{0,5}}\.(?:{_ENDINGS})(?!\w)(?:/{_REST})?",
    ]
)
_PLAIN = r"[^\W_]++(?=[,.]?(?:\s(?!['’]|n['’])|$))"  # most words: spares them the other branches
_TOKEN = re.compile(
    rf"(?=\S)(?:{_PLAIN}|(?P<markup>{MARKUP})|(?P<protected>{_PROTECTED})|{_WORD})", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Words:
    """This says where a text's words are."""

    starts: list[int]
    ends: list[int]
    protected: set[int]  # the indices of addresses, handles, paths, variables and `code`

    def __len__(self) -> int:
        return len(self.starts)

    def forms(self, text: str) -> list[str]:
        """Return the words, as `text` cases them."""
        return [text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]

    def gaps(self, text: str) -> list[str]:
        """Return what stands before each word, and last what follows them all."""
        bounds = zip([0, *self.ends], [*self.starts, len(text)], strict=True)
        return [text[start:end] for start, end in bounds]


def split_words(text: str) -> Words:
    """Find the words. Each part of Jean-Paul is a word; O'Brien, U.S and 1,250.50 are whole."""
    words = Words([], [], set())
    for match in _TOKEN.finditer(text):
        if kind := match.lastgroup:
            if kind == "markup":
                continue
            words.protected.add(len(words))
        start, end = match.span()
        words.starts.append(start)
        words.ends.append(end)
    return words
