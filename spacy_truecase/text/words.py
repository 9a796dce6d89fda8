"""The one word splitter, for training and for use.

A text is words and the gaps around them. A gap holds all else: spaces, punctuation, emoji,
markup. The split does not depend on case, but for the \\N that ends a line of a subtitle, and
brackets in a line of capitals.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise

from .code import Code, find_code, find_spans, hide_code
from .languages import DUTCH_GENITIVES
from .protected import DOTTED, IDENTIFIER, LINK, PROTECTED, is_address, is_two_sentences
from .references import REFERENCE, mask_references
from .scripts import COMBINING, UNSPACED, space_gaps

# Tags of HTML and of templates, subtitle styles and terminal colours belong to gaps.
TAG = (
    r"(?!<unk>)</?[a-z][\w.:-]{0,500}+(?:\s[^<>\n]{0,500})?/?>|<[\d:.]{5,15}>|<[?!][a-z][^<>]{0,500}>"
    r"|\{(?:\\|[a-z]:)[^{}\n]{1,300}\}|\x1b\[[\d;?]{0,40}[a-z]"
    r"|\{(?:%[^\n]{1,300}?%|# [^\n]{1,300}?#|/\*[^\n]{1,300}?\*/|\{[<%#/][^\n]{1,300}?\})\}"
)
# So do entities, emoticons, hard line breaks, and notes such as [music].
_NOTE = r"&lt;/?[a-z][a-z ]{0,40}&gt;"
# Several words of capitals in brackets, in a line of capitals, are a part of its sentence.
_SHOUTED = r"(?-i:(?:(?<=[A-Z]{2} )|(?<=[A-Z][.,] ))\[[A-Z]{1,30} [^a-z\[\]\r\n]{1,80}\])"
_BRACKETED = rf"(?=\[)(?!{_SHOUTED}|\[unk\])\[[^\[\]\r\n]{{1,80}}\]"
_SHORTCODE = r":[\w+-]{0,30}[a-z]\w{0,30}:|:[+-]1:"
_EMOTICON = rf"(?<!\S)(?:{_SHORTCODE}|[:;=]-?[dpo]|</?3+|\\o/|[otx]_+[otx])(?![\w`/]|[.,]\d)"
_HARD_BREAK = r"\\(?=\r?\n)"
MARKUP = rf"{TAG}|{_NOTE}|{REFERENCE}|{_BRACKETED}|{_EMOTICON}|{_HARD_BREAK}|(?<![:\\])\\(?-i:N)"

_JOINER = rf"[\u200c\u200d]{{1,3}}+(?=[\w{COMBINING}])"
_LETTERS = rf"(?:[^\W_]|(?-i:[{COMBINING}\u3099\u309a\u00ad])|{_JOINER})++"
# As tokenisers detach them.
_CLITIC = rf" (?:['’](?:s(?!-| (?:{DUTCH_GENITIVES})\b)|d|m|ll|re|ve)|n['’]t)(?![\w'’])"
_CENSORED = r"(?<!\*)[^\W\d_]{1,3}+(?:\*++[^\W\d_]++|\*\*++(?!\w))"  # d**n, d***
_BETWEEN_DIGITS = r"(?<=\d)[,:٫٬](?=\d)"
_TURNED_COMMA = "(?<=[og])‘"  # Uzbek's o‘ and g‘ are letters
_WORD = (
    rf"{_CENSORED}|(?:[$£€](?=\d))?(?=[^\W_]){_LETTERS}"
    rf"(?:(?:['’.]|(?!{REFERENCE})&|_++|{_BETWEEN_DIGITS}|{_TURNED_COMMA}){_LETTERS})*+(?:%|\+\+|#(?!\w))?(?:{_CLITIC})?"
)
# Most words are plain, which spares them the other branches.
_PLAIN = r"(?:[^\W\d_]++|[^\W_]{1,5}+)(?=[,.]?(?:\s(?!['’]|n['’])|$))"
_SPAN = "\ufdd0"  # no character, which stands for each of a span of code
_UNDOTTED = rf"(?P<identifier>{IDENTIFIER})|{_WORD}"
_TOKEN = re.compile(
    rf"(?=\S)(?:{_PLAIN}|(?P<link>{LINK})|(?P<markup>{MARKUP})|(?P<protected>{_SPAN}++|{PROTECTED})"
    rf"|(?P<dotted>{DOTTED})|{_UNDOTTED})",
    re.IGNORECASE,
)
_MARKUP = re.compile(MARKUP, re.IGNORECASE)
_NO_ADDRESS = re.compile(_UNDOTTED, re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Words:
    """The offsets of a text's words."""

    starts: list[int]
    ends: list[int]
    protected: set[int]  # the indices of addresses, handles, paths, variables and `code`
    code: list[Code]  # the blocks of it, which hold no words

    def __len__(self) -> int:
        return len(self.starts)

    def forms(self, text: str) -> list[str]:
        """Return the words, as `text` cases them."""
        return [text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]

    def spaced_gaps(self, text: str) -> list[str]:
        """Return the gaps as a model reads them: with no code, and spaced in any script."""
        return space_gaps(self.gaps(hide_code(text, self.code)), text, self.starts)

    def gaps(self, text: str) -> list[str]:
        """Return what stands before each word, and last what follows them all."""
        bounds = zip([0, *self.ends], [*self.starts, len(text)], strict=True)
        return [text[start:end] for start, end in bounds]


def split_words(text: str) -> Words:
    """Find the words. Each part of Jean-Paul is a word; O'Brien, U.S and 1,250.50 are whole."""
    words = Words([], [], set(), find_code(text))
    text, position = mask_references(hide_code(text, words.code)), 0
    if spans := list(find_spans(text)):
        bounds = pairwise([0, *chain(*spans), len(text)])
        text = "".join(_SPAN * (b - a) if i % 2 else text[a:b] for i, (a, b) in enumerate(bounds))
    unspaced = [] if text.isascii() else [char.span() for char in UNSPACED.finditer(text)]
    if unspaced:  # each such character is a word, and the others are found between them
        notes = [note.span() for note in _MARKUP.finditer(text)]
        inside = {i for start, end in notes for i in range(start, end)}
        unspaced = [span for span in unspaced if span[0] not in inside]
        text = UNSPACED.sub(lambda char: " " * len(char[0]), text)
    while True:
        for match in _TOKEN.finditer(text, position):
            if kind := match.lastgroup:
                if kind == "markup":
                    continue
                if kind == "dotted" and not is_address(match):
                    break
                words.protected.add(len(words))
            start, end = match.span()
            words.starts.append(start)
            words.ends.append(end)
        else:
            return _with_characters(words, unspaced) if unspaced else words
        # It only looked like an address. Read it again as a word, and go on from there.
        position = match.start() + 1
        limit = match.end("stem") if is_two_sentences(match) else len(text)
        if word := _NO_ADDRESS.match(text, match.start(), limit):
            if word.lastgroup:
                words.protected.add(len(words))
            words.starts.append(word.start())
            words.ends.append(position := word.end())


def _with_characters(words: Words, characters: list[tuple[int, int]]) -> Words:
    """Add those of the characters that are no part of an address."""
    spans = list(zip(words.starts, words.ends, strict=True))
    protected = {spans[i] for i in words.protected}
    merged = Words([], [], set(), words.code)
    for start, end in sorted(spans + characters):
        if not merged.ends or start >= merged.ends[-1]:
            merged.protected.update([len(merged)] if (start, end) in protected else [])
            merged.starts.append(start)
            merged.ends.append(end)
    return merged


def count_forms(texts: Iterable[str]) -> Counter[str]:
    """Count each word as it is cased. Splitting only what differs makes this quick."""
    chunks: Counter[str] = Counter()
    for text in texts:
        chunks.update(text.split())
    forms: Counter[str] = Counter()
    for chunk, count in chunks.items():
        for form in [chunk] if chunk.isalnum() else split_words(chunk).forms(chunk):
            forms[form] += count
    return forms
