"""`spoken_marks`: write the marks and the line breaks that a person dictates."""

from .draft import Draft

_COMMANDS = {
    ("comma",): ",",
    ("period",): ".",
    ("full", "stop"): ".",
    ("question", "mark"): "?",
    ("exclamation", "mark"): "!",
    ("exclamation", "point"): "!",
    ("colon",): ":",
    ("semicolon",): ";",
    ("semi", "colon"): ";",
    ("new", "line"): "\n",
    ("new", "paragraph"): "\n\n",
}
_FIRST_WORDS = {phrase[0] for phrase in _COMMANDS}
# After one of these, or before one of the next, the words are a noun.
_BEFORE_NOUN = frozenset(
    """a an the each every any no my your our their its another per big whole brand one first second
    third last next extra missing oxford serial inverted""".split()
)
_AFTER_NOUN = frozenset(
    "of ends ended ending begins began lasts lasted cancer separated between was is has".split()
)
_KINDS_OF_PERIOD = frozenset(
    """trial grace time long short same reporting waiting notice cooling probationary transition
    prior year month week day hour quarter this that given certain limited extended difficult brief
    comparable current previous billing accounting incubation recovery rest free study test fourth
    war her holding lock off""".split()
)
_MARKS = ",.?!:;"


def rewrite(draft: Draft) -> None:
    for i in (i for i, word in enumerate(draft.words) if i and word in _FIRST_WORDS):
        phrase = tuple(draft.phrase(i, 2))
        phrase = phrase if phrase in _COMMANDS else phrase[:1]
        if phrase in _COMMANDS and not _is_noun(draft, i, end := i + len(phrase)):
            # A recogniser may have put marks of its own around the words.
            mark, before, after = _COMMANDS[phrase], draft.gaps[i], draft.gaps[end]
            kept = len(before.rstrip() if mark.isspace() else before.rstrip().rstrip(_MARKS))
            gone = len(after) - len(after.lstrip(_MARKS + " " * mark.isspace()))
            draft.replace(range(i, end), draft.ends[i - 1] + kept, draft.ends[end - 1] + gone, mark)


def _is_noun(draft: Draft, start: int, end: int) -> bool:
    before, after = draft.before(start), draft.after(end - 1)
    if draft.words[start] == "period" and before in _KINDS_OF_PERIOD:
        # "See you next week period" ends there, and "a two week period" has its article.
        has_article = any(draft.word(start - n) in ("a", "an", "the") for n in (2, 3))
        is_time = before in ("year", "month", "week", "day", "hour", "time", "this", "that", "her")
        if has_article or not is_time or (after and before in ("this", "that", "time")):
            return True
    is_question = after in ("was", "is", "has") and draft.word(end + 1) in (
        "it",
        "he",
        "she",
        "there",
        "that",
        "this",
    )
    return before in _BEFORE_NOUN or (after in _AFTER_NOUN and not is_question)
